//! The list of units, and its filters.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::Codex;
use crate::app::audio::Sound;
use crate::app::input::Device;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::chess::{Roster, Species, SpeciesId, TraitKind};
use crate::tr;

const FILTER: f32 = 26.0;
const COLUMNS: usize = 6;
const GAP: f32 = 5.0;

pub fn draw(kit: &mut Kit, codex: &mut Codex, roster: &Roster, rect: Rect) {
    let mut ui = kit.region("codex-units", rect);
    ui.spacing_mut().item_spacing.y = GAP;
    filters(kit, &mut ui, codex, roster);
    ui.add_space(3.0);
    let passes = |species: &Species| {
        codex.cost.is_none_or(|cost| species.cost == cost)
            && codex.of_trait.is_none_or(|id| species.traits.contains(&id))
    };
    let listed: Vec<_> = roster.species().filter(|(_, species)| passes(species)).map(|(id, _)| id).collect();
    let Some(&first) = listed.first() else {
        return crate::app::records::empty(kit, &mut ui, "hermit_crab", tr!(kit.lang(), "codex-none"));
    };
    if !listed.contains(&codex.chosen) {
        codex.chosen = first;
    }
    // The whole roster fits, so nothing scrolls and a tile keeps its size under any filter.
    let lines = roster.units.len().div_ceil(COLUMNS) as f32;
    let height = (ui.available_height() - GAP * (lines - 1.0)) / lines;
    for line in listed.chunks(COLUMNS) {
        for (&id, rect) in line.iter().zip(paint::columns(paint::row(&mut ui, height), COLUMNS, GAP)) {
            let spot = Spot("codex-unit", id.0.into());
            let is_browsed = kit.intents.device != Device::Mouse && kit.focus.moved && kit.focus.current == Some(spot);
            if tile(kit, &ui, spot, rect, roster, id, id == codex.chosen) || is_browsed {
                codex.chosen = id;
            }
        }
    }
}

/// Pressing a filter that is on takes it off.
fn filters(kit: &mut Kit, ui: &mut Ui, codex: &mut Codex, roster: &Roster) {
    let lang = kit.lang();
    let tone = |is_on, colour| if is_on { Tone::Tinted(colour) } else { Tone::Plain };
    for (cost, rect) in (0..).zip(paint::columns(paint::row(ui, FILTER), COLUMNS, GAP)) {
        let spot = Spot("codex-cost", cost as usize);
        if cost == 0 {
            let is_all = codex.cost.is_none() && codex.of_trait.is_none();
            if kit.button_at(ui, spot, rect, &tr!(lang, "codex-all"), tone(is_all, theme::BLUE)) {
                (codex.cost, codex.of_trait) = (None, None);
            }
        } else {
            let is_on = codex.cost == Some(cost);
            if kit.button_at(ui, spot, rect, &tr!(lang, "stat-cost", cost = cost), tone(is_on, theme::cost(cost))) {
                codex.cost = (!is_on).then_some(cost);
            }
        }
    }
    for kind in [TraitKind::Race, TraitKind::Class] {
        let traits: Vec<_> = roster.traits.iter().enumerate().filter(|(_, entry)| entry.kind == kind).collect();
        for (&(index, entry), rect) in traits.iter().zip(paint::columns(paint::row(ui, FILTER), traits.len(), GAP)) {
            let is_on = codex.of_trait == Some(index);
            if kit.button_at(ui, Spot("codex-trait", index), rect, entry.name_in(lang), tone(is_on, theme::GOLD)) {
                codex.of_trait = (!is_on).then_some(index);
            }
        }
    }
}

/// A unit's picture over its name, with its cost in the corner. Returns whether it was pressed.
pub fn tile(kit: &mut Kit, ui: &Ui, spot: Spot, rect: Rect, roster: &Roster, id: SpeciesId, is_chosen: bool) -> bool {
    let (species, hit) = (&roster[id], kit.spot(ui, spot, rect, Sense::CLICK));
    let colour = theme::cost(species.cost);
    let fill = theme::PANEL
        .gamma_multiply(0.8)
        .blend(colour.gamma_multiply(0.06 + 0.12 * hit.glow + 0.2 * f32::from(is_chosen)));
    paint::plate(ui, rect, 10.0, fill, if is_chosen { theme::TEXT } else { theme::RIM.lerp_to_gamma(colour, 0.5) });
    let font = theme::bold(if rect.width() > 100.0 { 13.0 } else { 11.0 });
    let mut name = LayoutJob::simple(species.name_in(kit.lang()).into(), font, theme::TEXT, rect.width() - 2.0);
    name.halign = Align::Center;
    let name = ui.painter().layout_job(name);
    let picture = rect.shrink(3.0).with_max_y(rect.bottom() - 3.0 - name.size().y);
    kit.portrait(ui, &species.id, picture.expand(3.0 * hit.glow), Color32::WHITE);
    ui.painter().galley(picture.center_bottom(), name, theme::TEXT);
    paint::line(
        ui,
        rect.shrink2(vec2(7.0, 4.0)),
        Align2::RIGHT_TOP,
        &species.cost.to_string(),
        theme::bold(12.0),
        colour,
    );
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    if hit.activated {
        kit.sound(Sound::Click);
    }
    hit.activated
}
