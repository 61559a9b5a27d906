//! The desk's settings. Each change applies at once.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{Desk, Dialog};
use crate::app::bridge::Agent;
use crate::app::settings::{number, setting, switch};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::desk::route::{AUTO, PRESETS, preset_label};
use crate::desk::{AutoSettings, ReviewSettings, ReviewTool};
use crate::hub::Command;
use crate::text::{Lang, inert_line};
use crate::tr;

const WAITS: [u64; 5] = [1, 2, 3, 5, 10];
const TEMPERATURES: [f64; 4] = [0.0, 0.3, 0.7, 1.0];
const TOKENS: [u64; 6] = [64, 128, 256, 512, 1_024, 4_096];
const ROUTE_TIMEOUTS: [u64; 6] = [2, 5, 10, 30, 60, 120];
const REVIEW_TIMEOUTS: [u64; 7] = [30, 60, 120, 300, 600, 1_800, 3_600];

pub(super) fn dialogs(mut kit: Kit, mut desk: ResMut<Desk>, agent: Res<Agent>) {
    let (title, back) = match desk.dialog {
        Some(Dialog::Settings) => (tr!(kit.lang(), "desk-settings"), None),
        Some(Dialog::Classifier) => (tr!(kit.lang(), "desk-classifier"), Some(Dialog::Settings)),
        _ => return,
    };
    let (lang, height) = (kit.lang(), kit.viewport.content().height() - 76.0);
    let (mut edited, mut done) = (kit.prefs.settings.desk.clone(), false);
    let name = if back.is_some() { "desk-classifier" } else { "desk-settings" };
    let left = kit.dialog(name, 680.0, |kit, ui| {
        paint::heading(ui, title);
        kit.scroll(ui, name, height, |kit, ui| {
            if back.is_some() {
                done = classifiers(kit, ui, &agent, &mut edited.auto);
            } else {
                ui.spacing_mut().item_spacing.y = 3.0;
                let (name, about) = (tr!(lang, "desk-autostart"), tr!(lang, "desk-autostart-about"));
                switch(kit, ui, "desk-autostart", name, about, &mut edited.autostart);
                let words = (tr!(lang, "desk-wait"), tr!(lang, "desk-wait-about"));
                number(kit, ui, "desk-wait", words, &mut edited.wait_seconds, &WAITS);
                auto(kit, ui, &mut desk, &mut edited.auto);
                review(kit, ui, &mut edited.review);
            }
            ui.add_space(8.0);
            done |= kit.buttons(ui, &[("close", tr!(lang, "close"), Tone::Plain)]).is_some();
        });
        kit.focus.prefer(if back.is_some() { "desk-model" } else { "desk-autostart" });
    });
    if edited != kit.prefs.settings.desk {
        kit.prefs.change(&kit.bridge, |settings| settings.desk = edited);
    }
    if left || done {
        desk.dialog = back;
    }
}

fn subheading(ui: &mut Ui, text: String, colour: bevy_egui::egui::Color32) {
    ui.add_space(8.0);
    paint::prose(ui, text, theme::bold(15.0), colour);
}

fn auto(kit: &mut Kit, ui: &mut Ui, desk: &mut Desk, auto: &mut AutoSettings) {
    let lang = kit.lang();
    subheading(ui, tr!(lang, "desk-auto"), theme::GOLD);
    let place = setting(ui, tr!(lang, "desk-classifier"), tr!(lang, "desk-classifier-about"));
    if kit.button_at(ui, "desk-classifier", place, &classifier_name(&auto.provider, &auto.model, lang), Tone::Plain) {
        kit.bridge.send(Command::ListModels);
        desk.dialog = Some(Dialog::Classifier);
    }
    let place = setting(ui, tr!(lang, "desk-temperature"), tr!(lang, "desk-temperature-about"));
    let temperatures = TEMPERATURES.map(|value| (value, value.to_string()));
    auto.temperature =
        kit.choice(ui, "desk-temperature", place, &temperatures, &auto.temperature).unwrap_or(auto.temperature);
    let words = (tr!(lang, "desk-tokens"), tr!(lang, "desk-tokens-about"));
    number(kit, ui, "desk-tokens", words, &mut auto.max_tokens, &TOKENS);
    let words = (tr!(lang, "desk-timeout"), tr!(lang, "desk-route-timeout-about"));
    number(kit, ui, "desk-route-timeout", words, &mut auto.timeout_seconds, &ROUTE_TIMEOUTS);

    let listing = desk.listed().unwrap_or_default();
    let own = listing.presets.iter().map(|preset| preset.id.as_str()).filter(|id| *id != AUTO && !PRESETS.contains(id));
    let presets: Vec<_> = PRESETS.into_iter().chain(own).collect();
    let place = setting(ui, tr!(lang, "desk-fallback"), tr!(lang, "desk-fallback-about"));
    if kit.button_at(ui, "desk-fallback", place, &format!("{}  ›", preset_label(auto.fallback_preset())), Tone::Plain)
    {
        let next = presets.iter().position(|id| *id == auto.fallback_preset()).map_or(0, |index| index + 1);
        auto.fallback = presets[next % presets.len()].to_owned();
    }
}

fn review(kit: &mut Kit, ui: &mut Ui, review: &mut ReviewSettings) {
    let lang = kit.lang();
    subheading(ui, tr!(lang, "mode-adversarial-review"), theme::VIOLET);
    let words = (tr!(lang, "desk-timeout"), tr!(lang, "desk-review-timeout-about"));
    number(kit, ui, "desk-review-timeout", words, &mut review.timeout_seconds, &REVIEW_TIMEOUTS);
    paint::quiet(ui, tr!(lang, "desk-tools"));
    let places = paint::columns(paint::row(ui, 34.0), ReviewTool::ALL.len(), 6.0);
    for (index, (tool, rect)) in ReviewTool::ALL.into_iter().zip(places).enumerate() {
        let is_on = review.tools.contains(&tool);
        let (tick, tone) = if is_on { ("✓ ", Tone::Tinted(theme::BLUE)) } else { ("", Tone::Plain) };
        if kit.button_at(ui, Spot("desk-tool", index), rect, &format!("{tick}{}", tool.id()), tone) {
            review.tools =
                ReviewTool::ALL.into_iter().filter(|other| review.tools.contains(other) != (*other == tool)).collect();
        }
    }
}

/// Returns whether one was picked.
fn classifiers(kit: &mut Kit, ui: &mut Ui, agent: &Agent, auto: &mut AutoSettings) -> bool {
    let models = agent.known_models();
    let mut choices = vec![("", "")];
    for of_one in models.chunk_by(|one, next| one.provider == next.provider) {
        choices.push((&of_one[0].provider, ""));
        choices.extend(of_one.iter().map(|model| (model.provider.as_str(), model.id.as_str())));
    }
    let mut picked = false;
    for (index, (provider, model)) in choices.into_iter().enumerate() {
        let tone =
            if (provider, model) == (&auto.provider, &auto.model) { Tone::Tinted(theme::BLUE) } else { Tone::Plain };
        let (row, name) = (paint::row(ui, 36.0), classifier_name(provider, model, kit.lang()));
        if kit.button_at(ui, Spot("desk-model", index), row, &name, tone) {
            (auto.provider, auto.model, picked) = (provider.into(), model.into(), true);
        }
    }
    if let Some(Err(why)) = &agent.models {
        paint::quiet(ui, why.in_lang(kit.lang()));
    }
    picked
}

fn classifier_name(provider: &str, model: &str, lang: Lang) -> String {
    inert_line(&match (provider, model) {
        ("", "") => tr!(lang, "desk-classifier-automatic"),
        ("", model) => model.to_owned(),
        (provider, "") => tr!(lang, "desk-classifier-flash", provider = provider),
        (provider, model) => format!("{model} · {provider}"),
    })
}
