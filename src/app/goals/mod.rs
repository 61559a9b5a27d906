//! LoopX's goals: the GoalBar on every screen, and the dialogs that set up, make and steer a goal.

mod bar;
mod demo;
mod detail;
mod lists;
mod look;
mod new;
mod settings;
mod setup;

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use self::demo::stage;
use super::bridge::Bridge;
use super::ui::{Kit, UiSystems};
use super::viewport::{GOAL_BAR, Viewport};
use crate::hub::{Command, Creation, GoalAct, GoalOrder, GoalView, GoalsView};
use crate::store::GoalId;
use crate::text::Message;

#[derive(Resource, Default)]
pub struct Goals {
    pub view: Arc<GoalsView>,
    open: Option<Dialog>,
    /// The one of several goals that the bar shows.
    shown: Option<GoalId>,
    page: lists::Page,
    /// What has been typed outlasts its dialog, until a goal has taken it.
    form: new::Form,
    pub(super) todos: HashMap<GoalId, detail::NewTodo>,
}

#[derive(Clone, PartialEq)]
enum Dialog {
    /// On the way to a new goal for this session, if any.
    Setup(Option<String>),
    Uninstall,
    New(String),
    Detail(GoalId),
    HandOff(GoalId),
    Unbind(GoalId),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Goals>().add_systems(Update, make_room);
    let bar = bar::draw.after(UiSystems::TopBar).before(UiSystems::Screen);
    app.add_systems(EguiPrimaryContextPass, (bar, dialogs.in_set(UiSystems::Dialog)));
}

impl Goals {
    pub fn of_session(&self, session: &str) -> Option<&GoalView> {
        self.view.goals.iter().find(|view| view.goal.binding.session == session)
    }

    /// The session's goal, or else the way to a new one.
    pub fn open_for(&mut self, session: &str, bridge: &Bridge) {
        match self.of_session(session) {
            Some(view) => self.open_detail(view.id, bridge),
            None if self.view.setup.is_ready => self.open = Some(Dialog::New(session.into())),
            None => self.open_setup(Some(session.into()), bridge),
        }
    }

    pub fn open_setup(&mut self, session: Option<String>, bridge: &Bridge) {
        bridge.send(Command::Goal(GoalOrder::Survey));
        self.open = Some(Dialog::Setup(session));
    }

    /// Returns why a new goal was refused, if its dialog is no longer there to say so.
    pub fn adopt(&mut self, view: Arc<GoalsView>) -> Option<Message> {
        let mut unseen = None;
        let known = |id| self.view.goals.iter().find(|view| view.id == id);
        let is_news = |new: &&GoalView| known(new.id).is_none_or(|old| new.goal.needs_user() && !old.goal.needs_user());
        let news = view.goals.iter().filter(is_news).max_by_key(|new| new.goal.needs_user());
        self.shown = news.map(|new| new.id).or(self.shown);
        if self.view.creation == Creation::Busy && view.creation != Creation::Busy {
            self.form.answer(&view.creation);
            unseen = self.form.refusal.clone().filter(|_| !matches!(self.open, Some(Dialog::New(_))));
            self.open.take_if(|open| matches!((open, &view.creation), (Dialog::New(_), Creation::Done(_))));
        }
        self.view = view;
        unseen
    }

    /// The help on the dialog that is open, if one is.
    pub fn help(&self) -> Option<Message> {
        Some(match (self.open.as_ref()?, self.page) {
            (Dialog::Setup(_) | Dialog::Uninstall, _) => crate::msg!("help-loopx"),
            (Dialog::New(_), _) => crate::msg!("help-new-goal"),
            (Dialog::Detail(_), lists::Page::Evidence) => crate::msg!("help-goal-evidence"),
            (Dialog::Detail(_), lists::Page::History) => crate::msg!("help-goal-history"),
            _ => crate::msg!("help-goal"),
        })
    }

    fn open_detail(&mut self, id: GoalId, bridge: &Bridge) {
        act(bridge, id, GoalAct::Refresh);
        (self.open, self.shown) = (Some(Dialog::Detail(id)), Some(id));
    }
}

fn act(bridge: &Bridge, id: GoalId, act: GoalAct) {
    bridge.send(Command::Goal(GoalOrder::For(id, act)));
}

fn make_room(goals: Res<Goals>, mut viewport: ResMut<Viewport>) {
    let goal_bar = if goals.view.goals.is_empty() { 0.0 } else { GOAL_BAR };
    viewport.set_if_neq(Viewport { goal_bar, ..*viewport });
}

fn dialogs(mut kit: Kit, mut goals: ResMut<Goals>) {
    let Some(open) = goals.open.clone() else { return };
    let (kit, goals) = (&mut kit, &mut *goals);
    let view = goals.view.clone();
    let find = |id| view.goals.iter().find(|view| view.id == id);
    goals.open = match open {
        Dialog::Setup(session) => setup::dialog(kit, &view.setup, session),
        Dialog::Uninstall => setup::confirm_uninstall(kit),
        Dialog::New(session) => new::dialog(kit, &mut goals.form, view.creation == Creation::Busy, session),
        Dialog::Detail(id) => find(id).and_then(|view| detail::dialog(kit, goals, view)),
        Dialog::HandOff(id) => find(id).and_then(|view| detail::hand_off(kit, view)),
        Dialog::Unbind(id) => find(id).and_then(|view| detail::confirm_unbind(kit, view)),
    };
}
