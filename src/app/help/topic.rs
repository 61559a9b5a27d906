//! Which help fits what is showing.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::controls::{self, Scheme};
use crate::app::arena::{Arena, Dialog, Sitting};
use crate::app::codex::{self, Codex};
use crate::app::desk::Desk;
use crate::app::goals::Goals;
use crate::app::ladder::{Ladders, View};
use crate::app::race::Racing;
use crate::app::records::{self, Part};
use crate::app::ui::Kit;
use crate::app::{Tab, pets, settings};
use crate::chess::table::Coach;
use crate::text::{Lang, Message};
use crate::{games, msg};

#[derive(SystemParam)]
pub struct Whereabouts<'w> {
    pub tab: Res<'w, State<Tab>>,
    pub arena: Res<'w, Arena>,
    pub racing: Res<'w, Racing>,
    codex: Res<'w, Codex>,
    desk: Res<'w, Desk>,
    goals: Res<'w, Goals>,
    pets: Res<'w, pets::Showing>,
    records: Res<'w, records::Page>,
    ladders: Res<'w, Ladders>,
    settings: Res<'w, settings::Page>,
}

pub struct Topic {
    /// The title, and then a paragraph on each line.
    pub words: String,
    scheme: Scheme,
}

impl Topic {
    pub fn controls(&self, kit: &Kit, here: &Whereabouts) -> Vec<(String, String)> {
        controls::rows(kit, self.scheme, here)
    }
}

impl Whereabouts<'_> {
    pub fn topic(&self, lang: Lang) -> Topic {
        let (words, scheme) = self.goals.help().map_or_else(|| self.of_tab(lang), |words| (words, Scheme::Form));
        Topic { words: words.in_lang(lang), scheme }
    }

    fn of_tab(&self, lang: Lang) -> (Message, Scheme) {
        match self.tab.get() {
            Tab::Home => (msg!("help-home"), Scheme::Menu),
            Tab::Arena => self.arena.on_show().map_or((msg!("help-setup"), Scheme::Setup), of_match),
            Tab::Race => self.racing.play.as_ref().map_or((msg!("help-race"), Scheme::Menu), |play| {
                let (title, rules) = (games::title(play.game.id), games::rules(play.game.id));
                (msg!("help-game", title = title.in_lang(lang), rules = rules.in_lang(lang)), Scheme::Game)
            }),
            Tab::Desk => (self.desk.help(), Scheme::Form),
            Tab::Pets => match self.pets.page {
                pets::Page::Clips => (msg!("help-pets"), Scheme::Pets),
                pets::Page::Chat => (msg!("help-chat"), Scheme::Form),
                pets::Page::Memory => (msg!("help-memory"), Scheme::Form),
                pets::Page::Purse => (msg!("help-balance"), Scheme::Menu),
                pets::Page::Profile => (msg!("help-pet"), Scheme::Form),
                pets::Page::Shared => (msg!("help-all-pets"), Scheme::Menu),
            },
            Tab::Records => match (self.ladders.showing, self.records.part) {
                _ if self.arena.shows_replay() => (msg!("help-replay"), Scheme::Replay),
                (View::Setup | View::Starting, _) => (msg!("help-new-ladder"), Scheme::Menu),
                (View::Board(_), _) => (msg!("help-ladder"), Scheme::Ladder),
                (View::List, Part::Matches) => (msg!("help-records"), Scheme::Menu),
                (View::List, Part::Races) => (msg!("help-races"), Scheme::Menu),
                (View::List, Part::Ladders) => (msg!("help-ladders"), Scheme::Menu),
            },
            Tab::Settings => match *self.settings {
                settings::Page::General => (msg!("help-settings"), Scheme::Menu),
                settings::Page::Controls => (msg!("help-controls"), Scheme::Menu),
                settings::Page::Races => (msg!("help-race-settings"), Scheme::Menu),
                settings::Page::Models => (msg!("help-spending"), Scheme::Menu),
                settings::Page::Dsh => (msg!("help-link"), Scheme::Menu),
            },
            Tab::Codex => match self.codex.page {
                codex::Page::Units => (msg!("help-codex-units"), Scheme::Menu),
                codex::Page::Traits => (msg!("help-codex-traits"), Scheme::Menu),
                codex::Page::Rules => (msg!("help-codex-rules"), Scheme::Menu),
            },
        }
    }
}

fn of_match(sitting: &Sitting) -> (Message, Scheme) {
    let table = &sitting.table;
    match table.person() {
        _ if sitting.dialog == Some(Dialog::Drawer) => (msg!("help-rounds"), Scheme::Menu),
        _ if table.game.ending().is_some() => (msg!("help-result"), Scheme::Menu),
        None => (msg!("help-spectate"), Scheme::Battle),
        Some(side) if !table.game.is_preparing(side) => (msg!("help-battle"), Scheme::Battle),
        Some(_) if table.coach == Coach::On => (msg!("help-coach"), Scheme::Prep),
        Some(_) if table.is_guided => (msg!("help-guide"), Scheme::Prep),
        Some(_) => (msg!("help-prep"), Scheme::Prep),
    }
}
