//! The open match as the window has it: the hub's last word, and what only the screen cares about.

use std::sync::Arc;

use super::Playback;
use crate::app::bridge::Bridge;
use crate::chess::table::{LogEntry, Table, Ticket};
use crate::chess::{Action, PerSide, Phase, Side, SpeciesId, UnitId};
use crate::dsh::Delta;
use crate::hub::{Command, MatchUpdate, Order};
use crate::store::MatchId;
use crate::text::{Lang, Message};

pub struct Sitting {
    pub id: MatchId,
    pub table: Arc<Table>,
    pub log: Vec<LogEntry>,
    pub live: PerSide<Option<Live>>,
    pub playback: Option<Playback>,
    pub hand: Option<Hand>,
    /// The person's shop as shown. The rules empty the first slot of a species; this empties the one that was pressed.
    pub shop: Vec<Option<SpeciesId>>,
    pressed_slot: Option<usize>,
    pub dialog: Option<Dialog>,
    pub page: Page,
    /// The round that the player unfolded in the side panel, after the count of those that were listed then.
    pub unfolded: Option<(usize, u32)>,
    /// The table is one round of a replay, with only its boards, levels and HP.
    pub is_replay: bool,
    /// Of its roster, only the names are true.
    pub lacks_stats: bool,
    pub is_by_these_rules: bool,
}

/// A request that is still being answered.
pub struct Live {
    pub ticket: Ticket,
    pub reasoning: String,
    pub text: String,
}

/// The unit that the person has picked up, and where they hold it.
#[derive(Clone, Copy)]
pub struct Hand {
    pub unit: UnitId,
    pub at: bevy_egui::egui::Pos2,
    pub dragged: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Resign,
    /// The side panel, where there is no room for it.
    Drawer,
    /// A request in full, by its place in the log or, while it is live, by its side.
    Logged(usize),
    Live(Side),
}

/// What the side panel lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// Of one side, or of both.
    Reasoning(Option<Side>),
    Rounds,
}

impl Sitting {
    pub fn new(id: MatchId, table: Arc<Table>, log: Vec<LogEntry>) -> Self {
        let mut sitting = Self {
            id,
            page: if table.has_model() { Page::Reasoning(None) } else { Page::Rounds },
            table: table.clone(),
            log,
            live: PerSide::default(),
            playback: None,
            hand: None,
            shop: Vec::new(),
            pressed_slot: None,
            dialog: None,
            unfolded: None,
            is_replay: false,
            lacks_stats: false,
            is_by_these_rules: true,
        };
        sitting.adopt(table);
        sitting
    }

    /// Shows another round of a replay, from its start.
    pub fn restage(&mut self, table: Table, can_play_back: bool) {
        self.playback = can_play_back.then(|| Playback::of_last_battle(&table.game)).flatten();
        self.table = Arc::new(table);
    }

    /// The side whose bench is laid out under the field.
    pub fn bench_side(&self) -> Option<Side> {
        self.table.person().filter(|_| !self.is_replay)
    }

    pub fn receive(&mut self, update: MatchUpdate, lang: Lang) -> Option<Message> {
        match update {
            MatchUpdate::Changed(table) => self.adopt(table),
            MatchUpdate::Refused(why) => return Some(why.describe(&self.table.game.roster, lang)),
            MatchUpdate::Asked(ticket) => {
                self.live[ticket.side] = Some(Live { ticket, reasoning: String::new(), text: String::new() });
            }
            MatchUpdate::Said(side, Delta::Reasoning(text)) => self.live[side].as_mut()?.reasoning += &text,
            MatchUpdate::Said(side, Delta::Text(text)) => self.live[side].as_mut()?.text += &text,
            MatchUpdate::Answered(side, entry) => {
                self.live[side] = None;
                if self.dialog == Some(Dialog::Live(side)) {
                    self.dialog = entry.as_ref().map(|_| Dialog::Logged(self.log.len()));
                }
                self.log.extend(entry.map(|entry| *entry));
            }
            MatchUpdate::Opened(..) | MatchUpdate::Closed => {}
        }
        None
    }

    fn adopt(&mut self, table: Arc<Table>) {
        let game = &table.game;
        if game.phase() != Phase::Battle {
            self.playback = None;
        } else if self.playback.as_ref().is_none_or(|playback| playback.round.number != game.round()) {
            self.playback = Playback::of_last_battle(game);
        }
        if let Some(team) = table.person().map(|side| game.team(side)) {
            if let Some(slot) = self.pressed_slot.take().and_then(|slot| self.shop.get_mut(slot)) {
                *slot = None;
            }
            let sorted = |shop: &[Option<SpeciesId>]| {
                let mut shop = shop.to_vec();
                shop.sort();
                shop
            };
            if sorted(&self.shop) != sorted(&team.shop) {
                self.shop.clone_from(&team.shop);
            }
            self.hand.take_if(|hand| team.unit(hand.unit).is_none());
        }
        self.table = table;
        if self.acting().is_none() {
            self.hand = None;
        }
    }

    pub fn order(&self, bridge: &Bridge, order: Order) {
        bridge.send(Command::Play(self.id, order));
    }

    pub fn act(&self, bridge: &Bridge, action: Action) {
        self.order(bridge, Order::Act(action));
    }

    pub fn buy(&mut self, bridge: &Bridge, slot: usize) {
        if let Some(species) = self.shop[slot] {
            self.pressed_slot = Some(slot);
            self.act(bridge, Action::Buy(species));
        }
    }

    /// The person's side, while they can act.
    pub fn acting(&self) -> Option<Side> {
        self.table.person().filter(|&side| self.table.game.is_preparing(side) && self.table.halt.is_none())
    }

    /// Whether a side's team can be shown as it is. A person sees their opponent's only once it fights.
    pub fn reveals(&self, side: Side) -> bool {
        self.table.person() != Some(side.other()) || self.table.game.phase() != Phase::Prep
    }

    /// Whether a round's reasoning must stay folded, because it would tell the person what they are up against.
    pub fn folds(&self, round: u32) -> bool {
        round == self.table.game.round() && self.table.person().is_some_and(|side| self.table.game.is_preparing(side))
    }

    /// The side whose model has run out of attempts, once that can be shown.
    pub fn stuck(&self) -> Option<Side> {
        let game = &self.table.game;
        let stuck = Side::BOTH.into_iter().find(|&side| self.table.seats[side].stuck && game.is_preparing(side));
        stuck.filter(|_| !self.folds(game.round()))
    }

    /// Whether a card lies over the field.
    pub fn has_card(&self) -> bool {
        self.table.halt.is_some() || self.table.game.ending().is_some() || self.stuck().is_some()
    }
}
