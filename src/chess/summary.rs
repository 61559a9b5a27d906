//! A match in one line of the record book.

use serde::{Deserialize, Serialize};

use super::table::{Spent, Table};
use super::{Ending, PerSide, Player};
use crate::text::Lang;
use crate::tr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub seed: u32,
    pub players: PerSide<Player>,
    /// The thinking levels as they were really sent.
    pub efforts: PerSide<Option<String>>,
    pub ending: Option<Ending>,
    /// The person had the coach on at some time.
    #[serde(default)]
    pub coached: bool,
    /// Battles fought and settled.
    pub rounds: u32,
    pub hp: PerSide<i32>,
    pub spent: PerSide<Spent>,
}

impl Summary {
    pub fn of(table: &Table) -> Self {
        Self {
            seed: table.game.seed,
            players: PerSide::from_fn(|side| table.seats[side].player.clone()),
            efforts: PerSide::from_fn(|side| table.seats[side].effort_sent.clone()),
            ending: table.game.ending(),
            coached: table.is_coached(),
            rounds: table.game.settled().len() as u32,
            hp: PerSide::from_fn(|side| table.game.team(side).hp),
            spent: PerSide::from_fn(|side| table.seats[side].spent),
        }
    }

    pub fn total<T: std::ops::Add<Output = T>>(&self, of: impl Fn(&Spent) -> T) -> T {
        of(&self.spent.blue) + of(&self.spent.red)
    }

    pub fn verdict(&self, lang: Lang) -> String {
        match self.ending {
            None => tr!(lang, "result-unfinished"),
            Some(Ending { winner: None, .. }) => tr!(lang, "result-draw"),
            Some(Ending { winner: Some(side), resigned: false }) => {
                tr!(lang, "result-wins", side = side.label().in_lang(lang))
            }
            Some(Ending { winner: Some(side), resigned: true }) => {
                tr!(lang, "result-resigned", side = side.other().label().in_lang(lang))
            }
        }
    }
}
