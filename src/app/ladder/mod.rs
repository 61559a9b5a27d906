//! The ladders of the Records tab: past ones, setting one up, and its table.

mod board;
pub mod demo;
mod games;
mod list;
mod setup;
mod table;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::list::draw as draw_list;

use self::setup::Draft;
use super::Tab;
use super::bridge::Bridge;
use super::pacing::Lookout;
use super::replay;
use super::shell::Toasts;
use super::ui::UiSystems;
use crate::chess::Player;
use crate::chess::ladder::Halt;
use crate::hub::{Command, LadderOrder, LadderReport, LadderState, LadderUpdate};
use crate::msg;
use crate::store::{LadderId, LadderSummary};
use crate::text::Lang;

#[derive(Resource, Default)]
pub struct Ladders {
    pub view: View,
    /// The view as the frame began, so that no frame draws two.
    pub showing: View,
    pub list: Option<Vec<LadderSummary>>,
    /// The one that this window is playing.
    pub playing: Option<LadderId>,
    pub shown: Option<Shown>,
    draft: Draft,
    dialog: Option<Dialog>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    List,
    Setup,
    /// The set-up, until the hub has started the ladder.
    Starting,
    Board(LadderId),
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    AddModel,
    Confirm,
    Delete(LadderId),
}

/// A report, with what would be too slow to work out in every frame.
pub struct Shown {
    pub report: Arc<LadderReport>,
    played: usize,
    tokens: u64,
    /// The place in the plan of the player whose matches alone are listed.
    only: Option<usize>,
    /// The listed fixtures: those under way, and then the newest first.
    fixtures: Vec<usize>,
}

impl Shown {
    fn new(report: Arc<LadderReport>, only: Option<usize>) -> Self {
        let ladder = &report.ladder;
        let listed = ladder
            .begun()
            .rev()
            .filter(|(fixture, _)| only.is_none_or(|only| [fixture.seats.blue, fixture.seats.red].contains(&only)));
        let mut listed: Vec<_> = listed.map(|(fixture, game)| (game.ending.is_some(), fixture.index)).collect();
        listed.sort_by_key(|(is_over, _)| *is_over);
        let fixtures = listed.into_iter().map(|(_, index)| index).collect();
        Self { played: ladder.played(), tokens: ladder.tokens(), only, fixtures, report }
    }
}

impl Ladders {
    pub fn receive(&mut self, update: LadderUpdate, bridge: &Bridge, toasts: &mut Toasts, lang: Lang) {
        let report = match update {
            LadderUpdate::List(list) => return self.list = Some(list),
            LadderUpdate::Report(report) => report,
        };
        let id = report.id;
        if report.state.is_playing_here() {
            if self.playing.replace(id).is_none() && self.view == View::Starting {
                self.view = View::Board(id);
            }
        } else if self.playing.take_if(|playing| *playing == id).is_some() {
            match &report.state {
                LadderState::Finished => toasts.notice(msg!("ladder-finished-notice", id = id)),
                LadderState::Stopped(Halt::Paused) => {}
                LadderState::Stopped(halt) => toasts.problem(halt.describe(lang)),
                _ => {}
            }
        }
        match self.list.iter_mut().flatten().find(|entry| entry.id == id) {
            Some(entry) => entry.played = report.ladder.played(),
            None => order(bridge, LadderOrder::List),
        }
        if self.view == View::Board(id) {
            self.shown = Some(Shown::new(report, self.shown.as_ref().and_then(|shown| shown.only)));
        }
    }

    fn go_to(&mut self, view: View, bridge: &Bridge) {
        (self.view, self.shown) = (view, None);
        match view {
            View::List => order(bridge, LadderOrder::List),
            View::Board(id) => order(bridge, LadderOrder::Show(id)),
            View::Setup | View::Starting => bridge.send(Command::ListModels),
        }
    }

    /// Opens the set-up, or the ladder that is being played.
    pub fn begin(&mut self, bridge: &Bridge) {
        self.go_to(self.playing.map_or(View::Setup, View::Board), bridge);
    }
}

/// One model may play at several thinking levels.
fn name(player: &Player, lang: Lang) -> String {
    let effort = player.model().and_then(|choice| choice.effort);
    player.title(lang) + &effort.map(|effort| format!(" · {}", effort.id())).unwrap_or_default()
}

fn order(bridge: &Bridge, order: LadderOrder) {
    bridge.send(Command::Ladder(order));
}

pub(super) fn plugin(app: &mut App) {
    let screens = (setup::draw, board::draw).chain().in_set(UiSystems::Screen);
    let dialogs = (setup::draw_dialogs, board::confirm_delete).chain().in_set(UiSystems::Dialog);
    app.init_resource::<Ladders>();
    app.add_systems(Update, (turn_page, follow_another_process.run_if(in_state(Tab::Records))));
    app.add_systems(
        EguiPrimaryContextPass,
        (screens, dialogs).run_if(in_state(Tab::Records)).run_if(not(replay::is_showing)),
    );
}

fn turn_page(mut ladders: ResMut<Ladders>) {
    ladders.showing = ladders.view;
}

fn follow_another_process(ladders: Res<Ladders>, bridge: Res<Bridge>, mut lookout: Lookout) {
    let Some(shown) = ladders.shown.as_ref().filter(|shown| shown.report.state == LadderState::Elsewhere) else {
        return;
    };
    if lookout.is_due() {
        order(&bridge, LadderOrder::Show(shown.report.id));
    }
}
