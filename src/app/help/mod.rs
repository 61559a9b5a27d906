//! Help on whatever is showing: a few sentences, and its controls on the device in use.

mod controls;
mod topic;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, CursorIcon, Id, Order, Sense, Ui, vec2};

pub use self::topic::Whereabouts;

use super::audio::Sound;
use super::codex::Codex;
use super::input::{Control, Device, Intents};
use super::shell::Toasts;
use super::ui::{Focus, Kit, Spot, Tone, UiSystems, paint};
use super::viewport::HINT_LINE;
use super::{SceneSystems, Tab, guide, theme};
use crate::tr;

const WIDTH: f32 = 720.0;
/// What its button takes from the right end of the hint line.
pub const CORNER: f32 = 74.0;
const KEY_COLUMN: f32 = 104.0;

#[derive(Resource, Default)]
pub struct Help {
    pub is_open: bool,
    /// Set while it is open.
    beneath: Option<Beneath>,
}

#[derive(Clone, Copy)]
struct Beneath {
    focus: Option<Spot>,
    is_dialog: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>().add_systems(Update, listen.before(SceneSystems::Advance));
    // Another dialog stands back while help is open, and returns as it was.
    app.configure_sets(EguiPrimaryContextPass, UiSystems::Dialog.run_if(|help: Res<Help>| help.beneath.is_none()));
    let systems = (corner, dialog).chain().after(UiSystems::Dialog).before(UiSystems::Overlay);
    app.add_systems(EguiPrimaryContextPass, systems);
}

/// Whether the player is reading, so that a battle should wait.
pub fn is_reading(help: Res<Help>, tab: Res<State<Tab>>) -> bool {
    help.is_open || *tab.get() == Tab::Codex
}

/// It comes before anything else that takes presses, as a minigame takes them all.
fn listen(
    mut help: ResMut<Help>,
    mut intents: ResMut<Intents>,
    mut focus: ResMut<Focus>,
    mut sounds: MessageWriter<Sound>,
) {
    if intents.take(Control::Help) || (help.is_open && intents.take(Control::Back)) {
        help.is_open = !help.is_open;
        sounds.write(Sound::Click);
    }
    if help.is_open && help.beneath.is_none() {
        help.beneath = Some(Beneath { focus: focus.current, is_dialog: focus.covered });
    } else if !help.is_open {
        focus.current = help.beneath.take().and_then(|beneath| beneath.focus).or(focus.current);
    }
}

fn corner(mut kit: Kit) {
    let whole = kit.viewport.whole();
    let line = whole.with_min_y(whole.bottom() - HINT_LINE).shrink2(vec2(14.0, 4.0));
    let rect = line.with_min_x(line.right() + 6.0 - CORNER);
    // Above a dialog's shade. It needs no spot, as it shows its own key.
    let (key, context) = (kit.label(Control::Help), kit.canvas.0.clone());
    let area = egui::Area::new(Id::new("help-button")).order(Order::Foreground).fixed_pos(rect.min).constrain(false);
    area.fade_in(false).show(&context, |ui| {
        let response = ui.allocate_rect(rect, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        let glow = ui.ctx().animate_bool_with_time(response.id, response.hovered(), 0.1);
        paint::plate(ui, rect, 12.0, theme::PANEL.blend(theme::BLUE.gamma_multiply(0.15 + 0.2 * glow)), theme::BLUE);
        let (mark, name) = rect.split_left_right_at_x(rect.left() + rect.height());
        ui.painter().circle_filled(mark.center(), 9.0, theme::BLUE);
        paint::line(ui, mark, Align2::CENTER_CENTER, "?", theme::bold(14.0), theme::INK);
        paint::line(
            ui,
            name.with_max_x(name.right() - 8.0),
            Align2::CENTER_CENTER,
            key,
            theme::bold(12.0),
            theme::TEXT,
        );
        if response.clicked() {
            kit.intents.press_later(Control::Help);
        }
    });
}

fn dialog(
    mut kit: Kit,
    mut help: ResMut<Help>,
    mut whereabouts: ParamSet<(Whereabouts, ResMut<Codex>)>,
    mut toasts: ResMut<Toasts>,
    mut next: ResMut<NextState<Tab>>,
) {
    let Some(beneath) = help.beneath else { return };
    let (lang, height, here) = (kit.lang(), kit.viewport.content().height() - 144.0, whereabouts.p0());
    let (topic, tab) = (here.topic(lang), *here.tab.get());
    let rows = topic.controls(&kit, &here);
    let (title, text) = topic.words.split_once('\n').unwrap_or((&topic.words, ""));
    let mut buttons = vec![("close-help", tr!(lang, "close"), Tone::Primary)];
    // Either would leave a dialog's question unanswered.
    if !beneath.is_dialog {
        buttons.extend((tab != Tab::Codex).then(|| ("help-codex", tr!(lang, "codex"), Tone::Plain)));
        buttons.push(("help-guide", tr!(lang, "guide-again"), Tone::Plain));
    }
    let mut pressed = None;
    let left = kit.dialog("help", WIDTH, |kit, ui| {
        let head = paint::row(ui, 44.0);
        let (picture, words) = head.split_left_right_at_x(head.left() + 54.0);
        kit.portrait(ui, "blue_whale", picture.with_max_x(picture.right() - 10.0), Color32::WHITE);
        paint::line(ui, words, Align2::LEFT_CENTER, title, theme::bold(22.0), theme::TEXT);
        kit.scroll(ui, &format!("help-{title}"), height, |kit, ui| {
            text.lines().for_each(|paragraph| paint::prose(ui, paragraph, theme::regular(14.0), theme::TEXT));
            ui.add_space(2.0);
            let device = match kit.intents.device {
                Device::Mouse => tr!(lang, "help-with-mouse"),
                Device::Keyboard => tr!(lang, "help-with-keyboard"),
                Device::Gamepad => tr!(lang, "help-with-gamepad"),
            };
            paint::prose(ui, device, theme::bold(14.0), theme::MINT);
            table(ui, &rows);
        });
        // Not by `prefer`, which would have a dialog beneath forget where its focus was.
        ui.add_space(2.0);
        if buttons.iter().all(|(name, ..)| kit.focus.current != Some((*name).into())) {
            kit.focus.jump(buttons[0].0);
        }
        let places = paint::columns(paint::row(ui, 40.0), buttons.len(), 8.0);
        for ((name, label, tone), rect) in buttons.iter().zip(places) {
            pressed = pressed.or(kit.button_at(ui, *name, rect, label, *tone).then_some(*name));
        }
    });
    help.is_open &= !left && pressed.is_none();
    match pressed {
        Some("help-codex") => whereabouts.p1().open(tab, &mut next),
        Some("help-guide") => guide::start(&mut kit, &here.arena, &mut toasts, &mut next),
        _ => {}
    }
}

/// Down the left column, and then the right.
fn table(ui: &mut Ui, rows: &[(String, String)]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let lines = rows.len().div_ceil(2);
    for line in 0..lines {
        let pair = rows.iter().skip(line).step_by(lines);
        for ((key, does), rect) in pair.zip(paint::columns(paint::row(ui, 21.0), 2, 14.0)) {
            let (cap, words) = rect.split_left_right_at_x(rect.left() + KEY_COLUMN);
            ui.painter().rect_filled(cap, 11.0, theme::TEXT.gamma_multiply(0.12));
            paint::line(ui, cap.shrink2(vec2(5.0, 0.0)), Align2::CENTER_CENTER, key, theme::bold(12.0), theme::TEXT);
            let words = words.with_min_x(words.left() + 8.0);
            paint::line(ui, words, Align2::LEFT_CENTER, does, theme::regular(13.0), theme::TEXT);
        }
    }
}
