//! The goals' section of the Settings tab.

use bevy_egui::egui::Ui;

use super::Goals;
use crate::app::settings::{number, setting};
use crate::app::ui::{Kit, Tone};
use crate::desk::goal::Settings;
use crate::tr;

const ROUNDS: [u64; 9] = [1, 3, 5, 10, 20, 30, 50, 100, 200];
const TOKENS: [u64; 8] = [250_000, 500_000, 1_000_000, 2_000_000, 5_000_000, 10_000_000, 20_000_000, 50_000_000];
const STALLS: [u64; 6] = [1, 2, 3, 5, 7, 10];

impl Goals {
    pub fn settings(&mut self, kit: &mut Kit, ui: &mut Ui, caps: &mut Settings) {
        let lang = kit.lang();
        let (about, label) = match self.view.setup.is_ready {
            true => (tr!(lang, "loopx-ready"), tr!(lang, "loopx-manage")),
            false => (tr!(lang, "loopx-not-set-up"), tr!(lang, "loopx-setup-title")),
        };
        let place = setting(ui, "LoopX".into(), about);
        if kit.button_at(ui, "loopx", place, &label, Tone::Plain) {
            self.open_setup(None, &kit.bridge);
        }
        let rounds = (tr!(lang, "goal-rounds"), tr!(lang, "settings-goal-rounds"));
        let tokens = (tr!(lang, "goal-tokens"), tr!(lang, "settings-goal-tokens"));
        let stalls = (tr!(lang, "settings-goal-stalls"), tr!(lang, "settings-goal-stalls-about"));
        for (spot, words, value, steps) in [
            ("goal-rounds", rounds, &mut caps.rounds, &ROUNDS[..]),
            ("goal-tokens", tokens, &mut caps.tokens, &TOKENS),
            ("goal-stalls", stalls, &mut caps.rounds_without_progress, &STALLS),
        ] {
            number(kit, ui, spot, words, value, steps);
        }
    }
}
