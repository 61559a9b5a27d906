//! A match as it happened, to be checked, shown or kept in a file.

mod file;
mod soundness;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::file::{EXTENSION, MAX_FILE_BYTES};

use super::table::{Coach, LogEntry, Seat, Spent, Table};
use super::{Ending, Match, PerSide, Player, RULES_VERSION, Roster, Round, Side, Summary};
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The version of the rules that it was played by.
    pub rules: u32,
    pub seed: u32,
    pub seats: PerSide<Entrant>,
    /// `None` if it is unfinished.
    pub ending: Option<Ending>,
    /// The person had the coach on at some time.
    pub coached: bool,
    /// Read apart, as it has checks of its own.
    #[serde(skip_deserializing, default = "Roster::standard")]
    pub roster: Arc<Roster>,
    /// The file's roster, if it is beyond these rules. Then only the names in `roster` are true.
    #[serde(skip)]
    pub foreign_roster: Option<serde_json::Value>,
    pub rounds: Vec<Round>,
    pub log: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub player: Player,
    /// The thinking level as it was really sent.
    pub effort: Option<String>,
    /// The system prompt, if it was not the standard one.
    pub prompt: Option<String>,
    pub spent: Spent,
}

impl Replay {
    /// While a person prepares, that round's requests are left out: they tell what the person is up against.
    pub fn of(table: &Table, mut log: Vec<LogEntry>, rules: u32) -> Self {
        if table.person().is_some_and(|side| table.game.is_preparing(side)) {
            log.retain(|entry| entry.ticket.round != table.game.round());
        }
        let entrant = |seat: &Seat| Entrant {
            player: seat.player.clone(),
            effort: seat.effort_sent.clone(),
            prompt: seat.prompt.clone(),
            spent: seat.spent,
        };
        Self {
            rules,
            seed: table.game.seed,
            seats: PerSide::from_fn(|side| entrant(&table.seats[side])),
            ending: table.game.ending(),
            coached: table.is_coached(),
            roster: table.game.roster.clone(),
            foreign_roster: None,
            rounds: table.game.settled().to_vec(),
            log,
        }
    }

    pub fn is_by_these_rules(&self) -> bool {
        self.rules == RULES_VERSION
    }

    /// Plays the actions again from the seed, and compares every round and the ending. One by other rules cannot be
    /// checked, and passes.
    pub fn check(&self) -> Result<(), Message> {
        if !self.is_by_these_rules() {
            return Ok(());
        }
        let mut game = Match::new(self.roster.clone(), self.seed);
        for stored in &self.rounds {
            let round = stored.number;
            for side in Side::BOTH {
                for (number, &action) in (1..).zip(&stored.actions[side]) {
                    let illegal = |_| msg!("replay-illegal-action", round = round, side = side.id(), number = number);
                    game.play(side, action).map_err(illegal)?;
                }
            }
            game.fight();
            match game.battles().get(round as usize - 1) {
                Some(played) if played == stored => game.settle(),
                Some(played) if played.boards == stored.boards => {
                    return Err(msg!("replay-other-result", round = round));
                }
                _ => return Err(msg!("replay-other-boards", round = round)),
            }
        }
        if let Some(Ending { winner: Some(winner), resigned: true }) = self.ending {
            game.resign(winner.other());
        }
        if game.ending() == self.ending { Ok(()) } else { Err(msg!("replay-other-ending")) }
    }

    /// Whether today's engine fights this round to the very result that is stored, so that it can be played back.
    pub fn can_play_back(&self, round: &Round) -> bool {
        self.foreign_roster.is_none() && round.repeats(&self.roster)
    }

    /// Each side's HP after this many rounds.
    pub fn hp_after(&self, rounds: usize) -> PerSide<i32> {
        Round::hp_after(&self.rounds[..rounds], &self.roster)
    }

    /// The table as the battle of round `number` starts or, for the round after the last, as its prep did.
    pub fn scene(&self, number: usize) -> Table {
        let seat = |entrant: &Entrant| Seat {
            effort_sent: entrant.effort.clone(),
            spent: entrant.spent,
            ..Seat::new(entrant.player.clone(), None)
        };
        let fought = &self.rounds[..number.min(self.rounds.len())];
        Table {
            game: Match::restage(self.roster.clone(), self.seed, number as u32, fought, self.hp_after(number - 1)),
            seats: PerSide::from_fn(|side| seat(&self.seats[side])),
            halt: None,
            extra_tokens: 0,
            coach: if self.coached { Coach::Off } else { Coach::Unused },
            is_guided: false,
        }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            ending: self.ending,
            rounds: self.rounds.len() as u32,
            ..Summary::of(&self.scene(self.rounds.len() + 1))
        }
    }
}
