//! The Settings tab. Each change applies at once.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Rect, Ui};

use super::bridge::Agent;
use super::ui::{Kit, Spot, Tone, UiSystems, paint};
use super::{Tab, connection, controls, theme};
use crate::games::{self, CATALOGUE};
use crate::race::RaceSettings;
use crate::store::settings::{Language, Settings};
use crate::tr;

const SCALES: [u64; 10] = [50, 60, 70, 80, 90, 100, 110, 125, 150, 200];
const TIMEOUTS: [u64; 9] = [15, 30, 60, 120, 300, 600, 900, 1_800, 3_600];
const OUTPUT_TOKENS: [u64; 9] = [500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 128_000];
const ATTEMPTS: [u64; 7] = [1, 2, 3, 4, 5, 7, 10];
const MATCH_TOKENS: [u64; 8] = [50_000, 100_000, 250_000, 500_000, 1_000_000, 2_000_000, 5_000_000, 10_000_000];

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    General,
    Controls,
    Races,
    Models,
    Dsh,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>().add_plugins(controls::plugin);
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Screen).run_if(in_state(Tab::Settings)));
}

fn draw(
    mut kit: Kit,
    mut page: ResMut<Page>,
    agent: Res<Agent>,
    mut goals: ResMut<super::goals::Goals>,
    mut rebinding: ResMut<controls::Rebinding>,
) {
    let (column, lang) = (kit.viewport.column(960.0), kit.lang());
    let (rail, body) = column.split_left_right_at_x(column.left() + 164.0);
    let mut ui = kit.region("settings-pages", rail.with_max_x(rail.right() - 8.0).shrink(3.0));
    let pages = [
        (Page::General, tr!(lang, "settings-general")),
        (Page::Controls, tr!(lang, "controls-title")),
        (Page::Races, tr!(lang, "settings-races")),
        (Page::Models, tr!(lang, "settings-spending")),
        (Page::Dsh, "DSH".into()),
    ];
    for (item, label) in pages {
        let (row, tone) =
            (paint::row(&mut ui, 42.0), if item == *page { Tone::Tinted(theme::BLUE) } else { Tone::Plain });
        if kit.button_at(&ui, Spot("settings-page", item as usize), row, &label, tone) {
            *page = item;
        }
    }
    kit.focus.prefer(Spot("settings-page", *page as usize));
    let (mut ui, mut edited) = (kit.region("settings", body), kit.prefs.settings.clone());
    kit.scroll(&mut ui, &format!("settings-{:?}", *page), body.height(), |kit, ui| {
        if let Some(fault) = kit.prefs.fault.clone() {
            section(ui, tr!(lang, "settings-fault"), |ui| {
                paint::prose(ui, fault.in_lang(lang), theme::regular(13.0), theme::RED)
            });
        }
        match *page {
            Page::General => {
                section(ui, tr!(lang, "settings-general"), |ui| general(kit, ui, &mut edited));
                section(ui, tr!(lang, "settings-display"), |ui| display(kit, ui, &mut edited));
            }
            Page::Controls => controls::page(kit, ui, &mut rebinding),
            Page::Races => section(ui, tr!(lang, "settings-races"), |ui| races(kit, ui, &mut edited.race)),
            Page::Models => {
                section(ui, tr!(lang, "settings-models"), |ui| models(kit, ui, &mut edited));
                section(ui, tr!(lang, "settings-goals"), |ui| goals.settings(kit, ui, &mut edited.goals));
            }
            Page::Dsh => section(ui, tr!(lang, "settings-dsh"), |ui| connection::panel(kit, ui, &agent)),
        }
    });
    if edited != kit.prefs.settings {
        kit.prefs.change(&kit.bridge, |settings| *settings = edited);
    }
}

pub fn section(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui)) {
    theme::panel().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(|ui| {
            paint::heading(ui, title);
            contents(ui);
        });
    });
}

/// Writes a setting's name and what it does, and returns the place for its control.
pub fn setting(ui: &mut Ui, name: String, about: String) -> Rect {
    let row = paint::row(ui, 42.0);
    let (words, control) = row.split_left_right_at_x(row.right() - 240.0);
    let (top, bottom) = words.with_max_x(words.right() - 10.0).split_top_bottom_at_fraction(0.52);
    paint::line(ui, top, Align2::LEFT_BOTTOM, &name, theme::bold(14.0), theme::TEXT);
    paint::line(ui, bottom, Align2::LEFT_CENTER, &about, theme::regular(12.0), theme::QUIET);
    control.shrink2([0.0, 4.0].into())
}

fn general(kit: &mut Kit, ui: &mut Ui, settings: &mut Settings) {
    let lang = kit.lang();
    let mut languages =
        vec![(Language::System, tr!(lang, "settings-language-system")), (Language::En, "English".into())];
    let about = if kit.prefs.lacks_chinese {
        tr!(lang, "settings-no-chinese-font")
    } else {
        languages.push((Language::Zh, "中文".into()));
        tr!(lang, "settings-language-about")
    };
    let place = setting(ui, tr!(lang, "settings-language-name"), about);
    settings.language = kit.choice(ui, "language", place, &languages, &settings.language).unwrap_or(settings.language);
    super::audio::settings(kit, ui, settings);
}

fn display(kit: &mut Kit, ui: &mut Ui, settings: &mut Settings) {
    let lang = kit.lang();
    let about =
        if kit.viewport.is_cramped { tr!(lang, "settings-scale-cramped") } else { tr!(lang, "settings-scale-about") };
    number(kit, ui, "scale", (tr!(lang, "settings-scale"), about), &mut settings.scale, &SCALES);
    for (spot, name, about, value) in [
        (
            "fullscreen",
            tr!(lang, "settings-fullscreen"),
            tr!(lang, "settings-fullscreen-about"),
            &mut settings.fullscreen,
        ),
        ("motion", tr!(lang, "settings-motion"), tr!(lang, "settings-motion-about"), &mut settings.reduce_motion),
        ("symbols", tr!(lang, "settings-symbols"), tr!(lang, "settings-symbols-about"), &mut settings.colour_blind),
    ] {
        switch(kit, ui, spot, name, about, value);
    }
}

pub fn number(
    kit: &mut Kit,
    ui: &mut Ui,
    spot: &'static str,
    (name, about): (String, String),
    value: &mut u64,
    steps: &[u64],
) {
    let place = setting(ui, name, about);
    *value = kit.stepper(ui, spot, place, *value, steps).unwrap_or(*value);
}

pub fn switch(kit: &mut Kit, ui: &mut Ui, spot: &'static str, name: String, about: String, value: &mut bool) {
    let (lang, place) = (kit.lang(), setting(ui, name, about));
    *value =
        kit.choice(ui, spot, place, &[(false, tr!(lang, "off")), (true, tr!(lang, "on"))], value).unwrap_or(*value);
}

fn races(kit: &mut Kit, ui: &mut Ui, race: &mut RaceSettings) {
    let lang = kit.lang();
    switch(kit, ui, "offers", tr!(lang, "settings-offers"), tr!(lang, "settings-offers-about"), &mut race.offers);
    if let Some(until) = race.snoozed_until.filter(|_| race.is_snoozed(crate::clock::now_ms())) {
        let place = setting(ui, tr!(lang, "settings-snoozed"), paint::local_time(until, "%F %R"));
        race.snoozed_until
            .take_if(|_| kit.button_at(ui, "wake", place, &tr!(lang, "settings-offer-again"), Tone::Plain));
    }
    let mut index = 0..;
    race.muted_projects.retain(|folder| {
        let place = setting(ui, tr!(lang, "offer-never"), folder.clone());
        !kit.button_at(
            ui,
            Spot("unmute", index.next().unwrap_or(0)),
            place,
            &tr!(lang, "settings-offer-again"),
            Tone::Plain,
        )
    });
    switch(
        kit,
        ui,
        "prompts",
        tr!(lang, "settings-prompts"),
        tr!(lang, "settings-prompts-about"),
        &mut race.keep_prompts,
    );
    switch(
        kit,
        ui,
        "notify",
        tr!(lang, "settings-notify"),
        tr!(lang, "settings-notify-about"),
        &mut race.notifications,
    );
    paint::quiet(ui, tr!(lang, "settings-games"));
    let on: Vec<_> = race.enabled(CATALOGUE).into_iter().map(|game| game.id).collect();
    for (line, entries) in CATALOGUE.chunks(3).enumerate() {
        for (index, (game, rect)) in entries.iter().zip(paint::columns(paint::row(ui, 34.0), 3, 6.0)).enumerate() {
            let (is_on, title) = (on.contains(&game.id), games::title(game.id).in_lang(lang));
            let (label, tone) =
                if is_on { (format!("✓ {title}"), Tone::Tinted(theme::BLUE)) } else { (title, Tone::Plain) };
            if kit.button_at(ui, Spot("game", line * 3 + index), rect, &label, tone) && on != [game.id] {
                let off = CATALOGUE.iter().filter(|other| on.contains(&other.id) == (other.id == game.id));
                race.games_off = off.map(|other| other.id.to_owned()).collect();
            }
        }
    }
}

fn models(kit: &mut Kit, ui: &mut Ui, settings: &mut Settings) {
    let (lang, models) = (kit.lang(), &mut settings.models);
    for (spot, name, about, value, steps) in [
        (
            "timeout",
            tr!(lang, "settings-timeout"),
            tr!(lang, "settings-timeout-about"),
            &mut models.timeout_seconds,
            &TIMEOUTS[..],
        ),
        (
            "output",
            tr!(lang, "settings-output"),
            tr!(lang, "settings-output-about"),
            &mut models.output_tokens,
            &OUTPUT_TOKENS,
        ),
        (
            "attempts",
            tr!(lang, "settings-attempts"),
            tr!(lang, "settings-attempts-about"),
            &mut models.attempts,
            &ATTEMPTS,
        ),
        ("cap", tr!(lang, "settings-cap"), tr!(lang, "settings-cap-about"), &mut models.match_tokens, &MATCH_TOKENS),
    ] {
        number(kit, ui, spot, (name, about), value, steps);
    }
}
