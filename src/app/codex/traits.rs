//! Each trait, with its tiers and its members.

use bevy_egui::egui::{Align2, Rect, Ui};

use super::{Codex, Page, units};
use crate::app::arena::inspect;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, paint};
use crate::chess::{Roster, TraitKind};
use crate::tr;

pub fn draw(kit: &mut Kit, codex: &mut Codex, roster: &Roster, rect: Rect) {
    let (mut ui, lang) = (kit.region("codex-traits", rect), kit.lang());
    let (count, first_spot) = (if rect.width() > 1100.0 { 3 } else { 2 }, kit.focus.registered());
    kit.scroll(&mut ui, "codex-traits", rect.height(), |kit, ui| {
        paint::prose(ui, tr!(lang, "codex-traits-about"), theme::regular(14.0), theme::TEXT);
        for first in (0..roster.traits.len()).step_by(count) {
            ui.columns(count, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..roster.traits.len()) {
                    theme::panel()
                        .inner_margin(12)
                        .show(ui, |ui| ui.vertical(|ui| card(kit, ui, codex, roster, index)));
                }
            });
        }
    });
    // The rows just out of sight stay, so that the focus can scroll on to them.
    kit.focus.confine(first_spot, rect.expand2((0.0, 200.0).into()));
}

fn card(kit: &mut Kit, ui: &mut Ui, codex: &mut Codex, roster: &Roster, index: usize) {
    let (lang, entry) = (kit.lang(), &roster.traits[index]);
    ui.spacing_mut().item_spacing.y = 5.0;
    let head = paint::row(ui, 22.0);
    let kind = if entry.kind == TraitKind::Race { tr!(lang, "codex-race") } else { tr!(lang, "codex-class") };
    paint::line(ui, head, Align2::LEFT_CENTER, entry.name_in(lang), theme::bold(18.0), theme::GOLD);
    paint::line(ui, head, Align2::RIGHT_CENTER, &kind, theme::regular(13.0), theme::QUIET);
    let members: Vec<_> = roster.species().filter(|(_, species)| species.traits.contains(&index)).collect();
    for ((id, _), rect) in members.iter().zip(paint::columns(paint::row(ui, 76.0), members.len(), 4.0)) {
        if units::tile(kit, ui, Spot("codex-member", 256 * index + usize::from(id.0)), rect, roster, *id, false) {
            (codex.page, codex.chosen, codex.cost, codex.of_trait) = (Page::Units, *id, None, Some(index));
            kit.focus.jump(Spot("codex-unit", id.0.into()));
        }
    }
    paint::prose(ui, lang.pick(&entry.text, &entry.text_zh), theme::regular(13.0), theme::TEXT);
    inspect::tiers(ui, lang, roster, index, 0);
}
