//! The buttons that connect Tidepool to DSH, and what the doctor finds.

use bevy_egui::egui::{Align2, Ui, vec2};

use super::bridge::Agent;
use super::theme;
use super::ui::{Kit, Tone, paint};
use crate::dsh::doctor::Verdict;
use crate::hub::Command;
use crate::tr;

pub fn panel(kit: &mut Kit, ui: &mut Ui, agent: &Agent) {
    let lang = kit.lang();
    paint::quiet(ui, if agent.installed { tr!(lang, "link-installed") } else { tr!(lang, "link-not-installed") });
    ui.horizontal(|ui| {
        // One spot for both, so that the focus stays when the button changes.
        if agent.installed {
            kit.button(ui, "connect", &tr!(lang, "link-disconnect"), Tone::Plain)
                .then(|| kit.bridge.send(Command::Disconnect));
        } else {
            kit.button(ui, "connect", &tr!(lang, "link-connect"), Tone::Tinted(theme::MINT))
                .then(|| kit.bridge.send(Command::Connect));
        }
        if kit.button(ui, "examine", &tr!(lang, "link-check"), Tone::Plain) {
            kit.bridge.send(Command::Examine);
            kit.bridge.send(Command::ListModels);
        }
    });
    for check in agent.report.iter().flat_map(|report| &report.checks) {
        let (mark, colour) = match check.verdict {
            Verdict::Good => ("✓", theme::MINT),
            Verdict::Warning => ("!", theme::GOLD),
            Verdict::Bad => ("✗", theme::RED),
        };
        ui.horizontal_top(|ui| {
            let rect = ui.allocate_space(vec2(14.0, 16.0)).1;
            paint::line(ui, rect, Align2::CENTER_CENTER, mark, theme::bold(14.0), colour);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                paint::prose(ui, check.finding.in_lang(lang), theme::regular(13.0), theme::TEXT);
                check.remedy.iter().for_each(|remedy| paint::quiet(ui, remedy.in_lang(lang)));
            });
        });
    }
}
