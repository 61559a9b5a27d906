//! Choosing the players of a match.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Ui};

use super::{Arena, showing_match};
use crate::app::bridge::Agent;
use crate::app::input::Control;
use crate::app::ladder::Ladders;
use crate::app::records::{Page, Part};
use crate::app::replay::Replays;
use crate::app::shell::Toasts;
use crate::app::ui::{Kit, Spot, Tone, UiSystems, paint};
use crate::app::{Tab, connection, theme};
use crate::chess::bot::Skill;
use crate::chess::model::{match_estimate, system_prompt};
use crate::chess::table::Seat;
use crate::chess::{Effort, ModelChoice, PerSide, Player, Roster, Side};
use crate::hub::Command;
use crate::text::{Lang, estimate_tokens, grouped};
use crate::tr;

const PROMPT_CHARS: usize = 200_000;

static STANDARD_PROMPT: LazyLock<String> = LazyLock::new(|| system_prompt(&Roster::standard()));

const CARD_HEIGHT: f32 = 326.0;

#[derive(Resource, Default)]
enum Editing {
    #[default]
    Nothing,
    Model(Side),
    Prompt(Side, String),
}

pub(super) fn plugin(app: &mut App) {
    let systems = (draw.in_set(UiSystems::Screen), (pick_model, edit_prompt).chain().in_set(UiSystems::Dialog));
    app.init_resource::<Editing>();
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Tab::Arena)).run_if(not(showing_match)));
}

fn draw(
    mut kit: Kit,
    mut arena: ResMut<Arena>,
    mut editing: ResMut<Editing>,
    mut toasts: ResMut<Toasts>,
    agent: Res<Agent>,
    mut replays: ResMut<Replays>,
    (mut ladders, mut page, mut tab): (ResMut<Ladders>, ResMut<Page>, ResMut<NextState<Tab>>),
) {
    let column = kit.viewport.column(940.0);
    let column = column.with_min_y(column.top() + ((column.height() - CARD_HEIGHT - 170.0) / 2.0).max(0.0));
    let (mut ui, lang) = (kit.region("setup", column), kit.lang());
    let title = paint::row(&mut ui, 40.0);
    paint::line(&ui, title, Align2::CENTER_CENTER, &tr!(lang, "new-match"), theme::bold(24.0), theme::TEXT);
    let corner = title.with_min_x(title.right() - 120.0).shrink2(egui::vec2(0.0, 3.0));
    if kit.button_at(&ui, "ladder", corner, &tr!(lang, "ladder-from-arena"), Tone::Plain) {
        replays.close(&kit.bridge);
        ladders.begin(&kit.bridge);
        page.part = Part::Ladders;
        tab.set(Tab::Records);
    }
    for (side, rect) in Side::BOTH.into_iter().zip(paint::columns(paint::row(&mut ui, CARD_HEIGHT), 2, 14.0)) {
        paint::plate(&ui, rect, 14.0, theme::panel().fill, theme::RIM.lerp_to_gamma(theme::side(side), 0.5));
        let mut card = kit.region(side.id(), rect.shrink(14.0));
        seat(&mut kit, &mut card, side, &agent, &mut editing);
    }

    let settings = kit.prefs.settings.clone();
    let seats = PerSide::from_fn(|side| {
        Seat::new(settings.chess.seat(side).0.clone(), Some(settings.chess.seat(side).1.clone()))
    });
    let estimate = |seat: &Seat| {
        seat.player.model().map_or(0, |choice| {
            match_estimate(&Roster::standard(), choice, seat.prompt.as_ref().unwrap_or(&STANDARD_PROMPT))
        })
    };
    let tokens = estimate(&seats.blue) + estimate(&seats.red);
    let cost = match tokens {
        0 => tr!(lang, "setup-free"),
        tokens => {
            let rounded = grouped(tokens.next_multiple_of(10_000));
            tr!(lang, "setup-cost", tokens = rounded, cap = grouped(settings.models.match_tokens))
        }
    };
    let note = paint::row(&mut ui, 30.0);
    paint::line(&ui, note, Align2::CENTER_CENTER, &cost, theme::regular(14.0), theme::TEXT);
    let row = paint::row(&mut ui, 48.0);
    let can_return = arena.sitting.is_some();
    let row =
        egui::Rect::from_center_size(row.center(), egui::vec2(if can_return { 460.0 } else { 260.0 }, row.height()));
    let places: Vec<_> = paint::columns(row, 1 + usize::from(can_return), 10.0).collect();
    kit.focus.prefer("start");
    kit.hint(Control::Fight, tr!(lang, "setup-start"));
    // Start has the focus at once, and a double press of what opened this screen must not spend tokens.
    let may_start = kit.is_steady("start") || tokens == 0;
    let start = kit.button_at(&ui, "start", places[0], &tr!(lang, "setup-start"), Tone::Primary);
    if (start | kit.pressed(Control::Fight)) && may_start {
        Arena::start(&kit.bridge, seats).unwrap_or_else(|why| toasts.problem(why));
    }
    if can_return
        && (kit.button_at(&ui, "return", places[1], &tr!(lang, "setup-return"), Tone::Plain)
            | kit.pressed(Control::Back))
    {
        arena.setting_up = false;
    }
}

/// The creature that stands for a player.
pub fn emblem(player: &Player) -> &'static str {
    match player {
        Player::Person => "dolphin",
        Player::Bot(Skill::Easy) => "hermit_crab",
        Player::Bot(Skill::Normal) => "mantis_shrimp",
        Player::Bot(Skill::Hard) => "giant_squid",
        Player::Model(_) => "blue_whale",
    }
}

/// Five of them share a row.
fn short_title(player: &Player, lang: Lang) -> String {
    match player {
        Player::Bot(Skill::Easy) => tr!(lang, "setup-easy"),
        Player::Bot(Skill::Normal) => tr!(lang, "setup-normal"),
        Player::Bot(Skill::Hard) => tr!(lang, "setup-hard"),
        _ => player.title(lang),
    }
}

fn set_player(kit: &mut Kit, side: Side, player: Player) {
    kit.prefs.change(&kit.bridge, |settings| {
        let (other, _) = settings.chess.seat_mut(side.other());
        if player == Player::Person && *other == Player::Person {
            *other = Player::Bot(Skill::Easy);
        }
        *settings.chess.seat_mut(side).0 = player;
    });
}

fn seat(kit: &mut Kit, ui: &mut Ui, side: Side, agent: &Agent, editing: &mut Editing) {
    let (lang, blue) = (kit.lang(), side == Side::Blue);
    let (player, prompt) = kit.prefs.settings.chess.seat(side);
    let (player, prompt) = (player.clone(), prompt.clone());
    paint::prose(ui, side.label().in_lang(lang), theme::bold(18.0), theme::side(side));
    let fixed = [Player::Person].into_iter().chain(Skill::ALL.map(Player::Bot));
    let mut kinds: Vec<_> = fixed.map(|kind| (Some(kind.clone()), short_title(&kind, lang))).collect();
    kinds.push((None, tr!(lang, "setup-model")));
    let (row, current) = (paint::row(ui, 36.0), Some(player.clone()).filter(|player| player.model().is_none()));
    let mut choose_model = false;
    match kit.choice(ui, if blue { "blue-kind" } else { "red-kind" }, row, &kinds, &current) {
        Some(Some(kind)) => set_player(kit, side, kind),
        Some(None) => choose_model = true,
        None => {}
    }
    if let Some(choice) = player.model() {
        ui.add_space(2.0);
        let row = paint::row(ui, 40.0);
        let name = format!("{} / {}", choice.provider, choice.model);
        choose_model |= kit.button_at(ui, Spot("model", side as usize), row, &name, Tone::Tinted(theme::side(side)));
        paint::quiet(ui, tr!(lang, "setup-effort"));
        let lowest = [(None, tr!(lang, "setup-effort-lowest"))];
        let levels: Vec<_> =
            lowest.into_iter().chain(Effort::ALL.map(|effort| (Some(effort), effort.id().to_owned()))).collect();
        let row = paint::row(ui, 32.0);
        if let Some(effort) =
            kit.choice(ui, if blue { "blue-effort" } else { "red-effort" }, row, &levels, &choice.effort)
        {
            set_player(kit, side, Player::Model(ModelChoice { effort, ..choice.clone() }));
        }
        let (note, colour) = availability(lang, choice, agent);
        let row = paint::row(ui, 30.0);
        paint::line(ui, row, Align2::LEFT_CENTER, &note, theme::regular(13.0), colour);
        let label =
            if prompt.is_empty() { tr!(lang, "setup-prompt-standard") } else { tr!(lang, "setup-prompt-edited") };
        let row = paint::row(ui, 36.0);
        if kit.button_at(ui, Spot("prompt", side as usize), row, &label, Tone::Plain) {
            *editing = Editing::Prompt(side, if prompt.is_empty() { STANDARD_PROMPT.clone() } else { prompt });
        }
    } else {
        ui.add_space(4.0);
        let picture = paint::row(ui, 112.0);
        kit.portrait(ui, emblem(&player), picture, Color32::WHITE);
        let about = match player {
            Player::Bot(Skill::Easy) => tr!(lang, "setup-about-easy"),
            Player::Bot(Skill::Normal) => tr!(lang, "setup-about-normal"),
            Player::Bot(Skill::Hard) => tr!(lang, "setup-about-hard"),
            _ => tr!(lang, "setup-about-person"),
        };
        ui.vertical_centered(|ui| {
            paint::prose(ui, player.title(lang), theme::bold(16.0), theme::TEXT);
            paint::prose(ui, about, theme::regular(14.0), theme::QUIET);
        });
    }
    if choose_model {
        kit.bridge.send(Command::ListModels);
        *editing = Editing::Model(side);
    }
}

/// What will really be sent to a model, or why it cannot be asked now.
pub fn availability(lang: Lang, choice: &ModelChoice, agent: &Agent) -> (String, Color32) {
    let Some(Ok(models)) = &agent.models else { return (tr!(lang, "setup-no-dsh"), theme::RED) };
    let Some(info) = models.iter().find(|info| info.provider == choice.provider && info.id == choice.model) else {
        return (tr!(lang, "setup-not-listed"), theme::RED);
    };
    match choice.effort_to_send(&info.efforts, info.default_effort.as_deref()) {
        Some(level) => (tr!(lang, "setup-sends", level = level), theme::MINT),
        None => (tr!(lang, "setup-sends-none"), theme::QUIET),
    }
}

fn pick_model(mut kit: Kit, mut editing: ResMut<Editing>, agent: Res<Agent>) {
    let Editing::Model(side) = *editing else { return };
    let title = tr!(kit.lang(), "setup-pick", side = side.label().in_lang(kit.lang()));
    let Some(picked) = model_picker(&mut kit, &agent, title) else { return };
    if let Some(choice) = picked {
        let effort = kit.prefs.settings.chess.seat(side).0.model().and_then(|choice| choice.effort);
        set_player(&mut kit, side, Player::Model(ModelChoice { effort, ..choice }));
    }
    *editing = Editing::Nothing;
}

/// A dialog of DSH's models. `None` until it is closed, with a choice or without.
pub fn model_picker(kit: &mut Kit, agent: &Agent, title: String) -> Option<Option<ModelChoice>> {
    let (lang, height) = (kit.lang(), kit.viewport.content().height() - 150.0);
    let (mut picked, mut closed) = (None, false);
    closed |= kit.dialog("models", 520.0, |kit, ui| {
        paint::heading(ui, title);
        let models = agent.known_models();
        kit.scroll(ui, "models", height, |kit, ui| {
            if models.is_empty() {
                paint::quiet(
                    ui,
                    if agent.models.is_none() { tr!(lang, "setup-asking") } else { tr!(lang, "setup-no-models") },
                );
                connection::panel(kit, ui, agent);
            }
            for (index, info) in models.iter().enumerate() {
                let (row, label) = (paint::row(ui, 38.0), format!("{} · {}", info.name, info.provider));
                if kit.button_at(ui, Spot("pick", index), row, &label, Tone::Plain) {
                    picked =
                        Some(ModelChoice { provider: info.provider.clone(), model: info.id.clone(), effort: None });
                }
            }
        });
        closed = kit.buttons(ui, &[("close", tr!(lang, "close"), Tone::Plain)]).is_some();
        if !models.is_empty() {
            kit.focus.prefer("pick");
        }
    });
    (closed || picked.is_some()).then_some(picked)
}

fn edit_prompt(mut kit: Kit, mut editing: ResMut<Editing>) {
    let Editing::Prompt(side, text) = &mut *editing else { return };
    let (lang, side, height) = (kit.lang(), *side, kit.viewport.content().height() - 170.0);
    let (mut pressed, mut typed) = (None, false);
    let left = kit.dialog("prompt", 820.0, |kit, ui| {
        paint::heading(ui, tr!(lang, "setup-prompt-title", side = side.label().in_lang(lang)));
        paint::quiet(ui, tr!(lang, "setup-prompt-size", tokens = grouped(estimate_tokens(text))));
        let place = paint::row(ui, height);
        typed = kit.list_field(ui, "prompt-field", place, text, "", PROMPT_CHARS).changed;
        pressed = kit.buttons(
            ui,
            &[("done", tr!(lang, "done"), Tone::Primary), ("reset", tr!(lang, "setup-prompt-reset"), Tone::Plain)],
        );
    });
    // Typing is saved as it goes, so that nothing loses it. A reset waits for Done.
    if typed || pressed == Some("done") {
        let standard = text.trim().is_empty() || *text == *STANDARD_PROMPT;
        let custom = if standard { String::new() } else { text.clone() };
        kit.prefs.change(&kit.bridge, |settings| *settings.chess.seat_mut(side).1 = custom);
    }
    if pressed == Some("reset") {
        *text = STANDARD_PROMPT.clone();
    } else if left || pressed.is_some() {
        *editing = Editing::Nothing;
    }
}
