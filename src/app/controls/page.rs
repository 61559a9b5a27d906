//! The table of controls.

use bevy_egui::egui::{Align2, Rect, Ui};

use super::titles::{heading, title};
use super::{PATIENCE, Rebinding, Wish, cell, names};
use crate::app::input::{Control, Device};
use crate::app::settings::section;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::store::controls::Group;
use crate::tr;

const ROW: f32 = 30.0;

pub fn page(kit: &mut Kit, ui: &mut Ui, rebinding: &mut Rebinding) {
    let lang = kit.lang();
    section(ui, tr!(lang, "controls-title"), |ui| {
        paint::quiet(ui, tr!(lang, "controls-about"));
        let is_changed = Control::all().any(|control| kit.prefs.settings.controls.is_changed(control));
        let tone = if is_changed { Tone::Plain } else { Tone::Dim };
        if kit.button(ui, "reset-controls", &tr!(lang, "controls-reset-all"), tone) && is_changed {
            rebinding.wish = Some(Wish::ResetAll);
        }
    });
    for group in Group::ALL {
        theme::panel().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            let [name, key, button, _] = columns(paint::row(ui, 24.0));
            paint::line(ui, name, Align2::LEFT_CENTER, &heading(group, lang), theme::bold(18.0), theme::TEXT);
            for (place, device) in [(key, tr!(lang, "controls-keyboard")), (button, tr!(lang, "controls-gamepad"))] {
                paint::line(ui, place, Align2::CENTER_CENTER, &device, theme::bold(12.0), theme::QUIET);
            }
            for control in Control::all().filter(|control| control.group() == group) {
                let place = paint::row(ui, ROW);
                row(kit, ui, place, control, rebinding);
            }
        });
    }
}

/// For the name, the keys, the button, and Reset.
fn columns(row: Rect) -> [Rect; 4] {
    [(0.0, 0.39), (0.4, 0.66), (0.67, 0.85), (0.86, 1.0)].map(|(from, to)| paint::part(row, from, to))
}

fn row(kit: &mut Kit, ui: &Ui, place: Rect, control: Control, rebinding: &mut Rebinding) {
    let (lang, [name, key, button, reset]) = (kit.lang(), columns(place));
    paint::line(ui, name, Align2::LEFT_CENTER, &title(control, lang), theme::regular(14.0), theme::TEXT);
    for (device, rect) in Device::BOUND.into_iter().zip([key, button]) {
        let bindings = &kit.prefs.settings.controls;
        let label = names(bindings, control, device);
        let tone = match label {
            _ if rebinding.displaced.contains(&(control, device)) => Tone::Tinted(theme::GOLD),
            _ if bindings.is_changed_on(control, device) => Tone::Tinted(theme::BLUE),
            Some(_) => Tone::Plain,
            None => Tone::Dim,
        };
        let label = label.unwrap_or_else(|| tr!(lang, "controls-none"));
        if kit.button_at(ui, cell(control, device), rect, &label, tone) {
            rebinding.wish = Some(Wish::Bind(control, device, PATIENCE));
        }
    }
    let beside = cell(control, Device::Gamepad);
    if kit.prefs.settings.controls.is_changed(control)
        && kit.button_at(ui, Spot("reset-control", beside.1), reset, &tr!(lang, "controls-reset"), Tone::Plain)
    {
        rebinding.wish = Some(Wish::Reset(control));
        kit.focus.jump(beside);
    }
}
