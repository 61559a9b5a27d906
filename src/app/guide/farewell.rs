//! The guide's last word: what DSH adds, and the button that connects it.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Align2, Color32, vec2};

use crate::app::arena::{Arena, Sitting};
use crate::app::audio::Sound;
use crate::app::bridge::Agent;
use crate::app::input::Control;
use crate::app::ui::{Kit, Tone, paint};
use crate::app::{home, theme};
use crate::chess::guide::{Lesson, next_step};
use crate::hub::Command;
use crate::store::MatchId;
use crate::tr;

pub(super) fn draw(mut kit: Kit, arena: Res<Arena>, agent: Res<Agent>, mut greeted: Local<Option<MatchId>>) {
    let is_due = |sitting: &&Sitting| next_step(&sitting.table.game).lesson == Lesson::Farewell;
    let Some(sitting) = arena.guided().filter(is_due).filter(|sitting| sitting.dialog.is_none()) else { return };
    if greeted.replace(sitting.id) != Some(sitting.id) {
        kit.sound(Sound::Won);
    }
    let (lang, height) = (kit.lang(), kit.viewport.content().height() - 92.0);
    let (mut is_steady, mut connects, mut is_read) = (false, false, false);
    let left = kit.dialog("farewell", 620.0, |kit, ui| {
        // It comes by itself, under the presses that hurry a battle along, and does not come again.
        is_steady = kit.is_steady("farewell");
        kit.scroll(ui, "farewell", height, |kit, ui| {
            ui.horizontal(|ui| {
                let picture = ui.allocate_space(vec2(64.0, 64.0)).1;
                kit.portrait(ui, "blue_whale", picture, Color32::WHITE);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    paint::prose(ui, tr!(lang, "guide-done"), theme::bold(22.0), theme::GOLD);
                    let text = tr!(lang, "guide-farewell", key = kit.label(Control::Help));
                    paint::prose(ui, text, theme::regular(14.0), theme::TEXT);
                });
            });
            for (creature, title, text) in [
                ("lanternfish", tr!(lang, "guide-dsh-status"), tr!(lang, "guide-dsh-status-text")),
                ("mantis_shrimp", tr!(lang, "guide-dsh-race"), tr!(lang, "guide-dsh-race-text")),
                ("dumbo_octopus", tr!(lang, "guide-dsh-models"), tr!(lang, "guide-dsh-models-text")),
            ] {
                let row = paint::row(ui, 40.0);
                let picture = Align2::LEFT_CENTER.align_size_within_rect(vec2(64.0, 40.0), row);
                kit.portrait(ui, creature, picture, Color32::WHITE);
                paint::two_lines(ui, row.with_min_x(picture.right() + 8.0), &title, theme::TEXT, &text);
            }
            connects = home::link(kit, ui, &agent);
        });
        is_read = kit.buttons(ui, &[("play-on", tr!(lang, "guide-play-on"), Tone::Primary)]).is_some();
    });
    if is_steady && connects {
        kit.bridge.send(Command::Connect);
    }
    if is_steady && (left || is_read) {
        super::dismiss(&kit, sitting);
    }
}
