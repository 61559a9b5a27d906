//! The guided first match: the whale's card under the shop, and a ring round the control that it speaks of.

mod farewell;
pub(super) mod pointing;
mod words;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32, Id, Rect, Ui, pos2, vec2};

use super::arena::{Arena, Layout, Sitting};
use super::audio::Sound;
use super::pacing::Pacing;
use super::shell::Toasts;
use super::ui::{Kit, Tone, UiSystems, paint};
use super::{Tab, theme};
use crate::chess::Match;
use crate::chess::guide::{self, COURSE, Lesson, Step};
use crate::hub::{Command, Order};
use crate::{msg, tr};

/// The arena keeps this much free for the card, so that it covers nothing.
pub const HEIGHT: f32 = 68.0;
const SKIP_WIDTH: f32 = 104.0;

pub(super) fn plugin(app: &mut App) {
    let card = draw.after(UiSystems::Screen).before(UiSystems::Dialog);
    app.add_systems(
        EguiPrimaryContextPass,
        (card, farewell::draw.in_set(UiSystems::Dialog)).run_if(in_state(Tab::Arena)),
    );
}

/// Starts it afresh. A match that was open stays in the record book.
pub fn start(kit: &mut Kit, arena: &Arena, toasts: &mut Toasts, tab: &mut NextState<Tab>) {
    if arena.has_unfinished_match() {
        toasts.notice(msg!("guide-match-kept"));
    }
    end_first_run(kit);
    kit.bridge.send(Command::NewMatch(Box::new(guide::table())));
    tab.set_if_neq(Tab::Arena);
}

/// Plays as asked up to a lesson, for a picture of it.
pub(super) fn stage(world: &mut World, lesson: Lesson) {
    let mut table = guide::table();
    loop {
        table.advance();
        match guide::next_step(&table.game) {
            step if [lesson, Lesson::Farewell].contains(&step.lesson) => break,
            Step { action: Some(action), .. } => table.game.act(guide::PUPIL, action).expect("it asks what is legal"),
            _ => table.game.settle(),
        }
    }
    world.resource_mut::<Arena>().sitting = Some(Sitting::new(1, table.into(), Vec::new()));
}

pub fn end_first_run(kit: &mut Kit) {
    if kit.prefs.settings.first_run {
        kit.prefs.change(&kit.bridge, |settings| settings.first_run = false);
    }
}

fn draw(
    mut kit: Kit,
    arena: Res<Arena>,
    layout: Res<Layout>,
    pacing: Res<Pacing>,
    mut toasts: ResMut<Toasts>,
    mut learnt_before: Local<Option<usize>>,
) {
    let Some((sitting, rect)) = arena.guided().zip(layout.guide) else { return };
    let (ui, lang, game) = (kit.region("guide", rect), kit.lang(), &sitting.table.game);
    let step = guide::next_step(game);
    let step = sitting.hand.map_or(step, |hand| step.with_unit(game, hand.unit));
    let learnt = COURSE.iter().filter(|(lesson, _)| lesson.is_learnt(game)).count();
    if learnt_before.replace(learnt).is_some_and(|before| before < learnt) {
        kit.sound(Sound::Blessing);
    }
    // The card lights up and the whale hops as a lesson is ticked off.
    let cheer =
        (learnt as f32 - ui.ctx().animate_value_with_time(Id::new("learnt"), learnt as f32, 0.6)).clamp(0.0, 1.0);
    let cheer = if kit.is_calm() { 0.0 } else { cheer };
    paint::plate(&ui, rect, 14.0, theme::PANEL.blend(theme::MINT.gamma_multiply(0.08 + 0.2 * cheer)), theme::MINT);
    let lift = 2.0 * (pacing.ambient * 2.0).sin() + 12.0 * (cheer * std::f32::consts::PI).sin();
    let whale = Rect::from_center_size(pos2(rect.left() + 40.0, rect.center().y - lift), vec2(58.0, 58.0));
    kit.portrait(&ui, "blue_whale", whale, Color32::WHITE);

    let end = rect.shrink2(vec2(10.0, 8.0)).with_min_x(rect.right() - 10.0 - SKIP_WIDTH);
    let (title, text) = words::of(&kit, sitting, step);
    speak(&ui, rect.shrink(5.0).with_min_x(rect.left() + 80.0).with_max_x(end.left() - 12.0), &title, text);
    progress(&ui, end.with_max_y(end.top() + 14.0), game, step.lesson);
    if kit.button_at(&ui, "skip-guide", end.with_min_y(end.top() + 20.0), &tr!(lang, "guide-skip"), Tone::Plain) {
        dismiss(&kit, sitting);
        toasts.notice(msg!("guide-skipped"));
    }
    if !sitting.has_card() && !kit.focus.covered {
        pointing::draw(&kit, &layout, sitting, step, pacing.ambient);
    }
}

/// The match goes on without the guide.
fn dismiss(kit: &Kit, sitting: &Sitting) {
    sitting.order(&kit.bridge, Order::EndGuide);
}

/// A title, and under it the text in the largest type that fits.
fn speak(ui: &Ui, rect: Rect, title: &str, text: String) {
    const TITLE: f32 = 21.0;
    let set = |size: f32| paint::wrapped(ui, &text, theme::regular(size), theme::TEXT, rect.width());
    let fits = [15.0, 14.0, 13.0, 12.0].into_iter().map(set).find(|lines| TITLE + lines.size().y <= rect.height());
    let lines = fits.unwrap_or_else(|| set(11.0));
    let top = rect.center().y - (TITLE + lines.size().y) / 2.0;
    paint::line(ui, rect.with_min_y(top), Align2::LEFT_TOP, title, theme::bold(16.0), theme::MINT);
    ui.painter().galley(pos2(rect.left(), top + TITLE), lines, theme::TEXT);
}

/// A pearl for each lesson: full once it is learnt, and ringed while it is taught.
fn progress(ui: &Ui, rect: Rect, game: &Match, now: Lesson) {
    for ((lesson, _), place) in COURSE.into_iter().zip(paint::columns(rect, COURSE.len(), 0.0)) {
        if lesson == now {
            ui.painter().circle_stroke(place.center(), 3.8, (1.6, theme::GOLD));
        } else if lesson.is_learnt(game) {
            ui.painter().circle_filled(place.center(), 3.8, theme::MINT);
        } else {
            ui.painter().circle_filled(place.center(), 2.2, theme::QUIET);
        }
    }
}
