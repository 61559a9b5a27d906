//! The form for a new session.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::{emblem, screen};
use crate::activity::project_of;
use crate::app::audio::Sound;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::desk::route::preset_label;
use crate::desk::{Listing, Mode};
use crate::hub::To;
use crate::text::Lang;
use crate::tr;

const RECENT_FOLDERS: usize = 4;
const PRESETS_A_ROW: usize = 5;
const FOLDER_CHARS: usize = 4_096;

#[derive(Default)]
pub(super) struct NewSession {
    /// None until one has been suggested or typed.
    folder: Option<String>,
    preset: Option<String>,
    mode: Mode,
}

impl NewSession {
    pub fn suggest(&mut self, folder: &str) {
        self.folder.get_or_insert_with(|| folder.to_owned());
    }

    pub fn destination(&self) -> To {
        To::New { folder: self.folder.clone().unwrap_or_default(), preset: self.preset.clone(), mode: self.mode }
    }
}

pub(super) fn form(kit: &mut Kit, place: Rect, new: &mut NewSession, listing: &Listing) {
    let (lang, mut ui) = (kit.lang(), kit.region("desk-form", place.expand2(vec2(3.0, 0.0))));
    let is_roomy = place.height() > 440.0;
    kit.scroll(&mut ui, "desk-form", place.height(), |kit, ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let label = |ui: &mut Ui, text| {
            ui.add_space(if is_roomy { 10.0 } else { 0.0 });
            paint::prose(ui, text, theme::bold(14.0), theme::TEXT);
        };
        label(ui, tr!(lang, "desk-folder"));
        folder(kit, ui, new, listing);
        label(ui, tr!(lang, "desk-preset"));
        presets(kit, ui, new, listing, if is_roomy { 104.0 } else { 78.0 });
        label(ui, tr!(lang, "desk-mode"));
        let row = paint::row(ui, 32.0);
        new.mode = screen::mode_switch(kit, ui, row, new.mode).unwrap_or(new.mode);
        paint::quiet(ui, new.mode.meaning().in_lang(lang));
    });
}

fn folder(kit: &mut Kit, ui: &mut Ui, new: &mut NewSession, listing: &Listing) {
    let (row, mut typed) = (paint::row(ui, 36.0), new.folder.clone().unwrap_or_default());
    let hint = tr!(kit.lang(), "desk-folder-hint");
    if kit.text_field(ui, "desk-folder", row, &mut typed, &hint, FOLDER_CHARS).changed {
        new.folder = Some(typed.clone());
    }
    let mut recent = Vec::new();
    for folder in listing.rows.iter().map(|row| &row.session.folder) {
        if recent.len() < RECENT_FOLDERS && !recent.contains(&folder) {
            recent.push(folder);
        }
    }
    if recent.is_empty() {
        return;
    }
    let places = paint::columns(paint::row(ui, 26.0), RECENT_FOLDERS, 6.0);
    for (folder, rect) in recent.into_iter().zip(places) {
        let tone = if *folder == typed { Tone::Tinted(theme::BLUE) } else { Tone::Plain };
        if kit.button_at(ui, Spot::of("desk-recent", folder), rect, project_of(folder), tone) {
            new.folder = Some(folder.clone());
        }
    }
}

fn presets(kit: &mut Kit, ui: &mut Ui, new: &mut NewSession, listing: &Listing, height: f32) {
    let default = listing.presets.iter().find(|preset| preset.is_default).map(|preset| &preset.id);
    let chosen = new.preset.as_ref().or(default).cloned().unwrap_or_default();
    for (line, presets) in listing.presets.chunks(PRESETS_A_ROW).enumerate() {
        let places = paint::columns(paint::row(ui, height), PRESETS_A_ROW, 6.0);
        for (index, (preset, rect)) in presets.iter().zip(places).enumerate() {
            let hit = kit.spot(ui, Spot("desk-preset", line * PRESETS_A_ROW + index), rect, Sense::CLICK);
            let (tint, rim, tick) =
                if preset.id == chosen { (0.24, theme::BLUE, "✓ ") } else { (0.0, theme::RIM, "") };
            let fill = theme::RAISED.gamma_multiply(0.6).blend(theme::BLUE.gamma_multiply(tint + 0.1 * hit.glow));
            paint::plate(ui, rect, theme::RADIUS, fill, rim);
            let (picture, name) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 26.0);
            kit.portrait(ui, emblem(&preset.id), picture.shrink(2.0 - 2.0 * hit.glow), Color32::WHITE);
            let label = format!("{tick}{}", preset_label(&preset.id));
            paint::line(ui, name, Align2::CENTER_CENTER, &label, theme::bold(14.0), theme::TEXT);
            hit.response.on_hover_cursor(CursorIcon::PointingHand);
            if hit.activated {
                kit.sound(Sound::Click);
                new.preset = Some(preset.id.clone());
            }
        }
    }
    paint::quiet(ui, about(&chosen, kit.lang()));
}

fn about(preset: &str, lang: Lang) -> String {
    match preset {
        "standard" => tr!(lang, "desk-about-standard"),
        "ptc" => tr!(lang, "desk-about-ptc"),
        "minimal" => tr!(lang, "desk-about-minimal"),
        "cordis" => tr!(lang, "desk-about-cordis"),
        "auto" => tr!(lang, "desk-about-auto"),
        _ => tr!(lang, "desk-about-own"),
    }
}
