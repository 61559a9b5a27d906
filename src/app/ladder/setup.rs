//! Choosing a ladder's players and limits, and agreeing to what it will cost.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::{Dialog, Ladders, View, order};
use crate::app::arena::{availability, emblem, model_picker};
use crate::app::bridge::Agent;
use crate::app::input::Control;
use crate::app::settings::section;
use crate::app::shell::Toasts;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::chess::ladder::{Allowance, BOTS, Estimate, MAX_CONCURRENCY, MAX_PLAYERS, Plan};
use crate::chess::{Effort, Player, Roster};
use crate::hub::LadderOrder;
use crate::text::{Lang, Message, grouped};
use crate::tr;

const PAIRS: [u64; 12] = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1_000];
const CAPS: [u64; 10] =
    [100_000, 200_000, 500_000, 1_000_000, 2_000_000, 5_000_000, 10_000_000, 20_000_000, 50_000_000, 100_000_000];
const CONCURRENCY: [u64; 7] = [1, 2, 3, 4, 6, 8, MAX_CONCURRENCY as u64];

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub players: Vec<Player>,
    pairs: u32,
    allowance: Allowance,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            players: BOTS[..2].iter().map(|&(skill, _)| Player::Bot(skill)).collect(),
            pairs: 3,
            allowance: Allowance::default(),
        }
    }
}

impl Draft {
    fn plan(&self) -> Result<Plan, Message> {
        Plan::new(self.players.clone(), self.pairs, rand::random())
    }

    fn estimate(&self) -> Result<Estimate, Message> {
        self.plan().map(|plan| plan.estimate(&Roster::standard(), plan.fixtures()))
    }
}

pub(super) fn draw(
    mut kit: Kit,
    mut ladders: ResMut<Ladders>,
    mut toasts: ResMut<Toasts>,
    agent: Res<Agent>,
    mut estimated: bevy::prelude::Local<Option<(Draft, Result<Estimate, Message>)>>,
) {
    if !matches!(ladders.showing, View::Setup | View::Starting) {
        return;
    }
    let column = kit.viewport.column(980.0);
    let (mut ui, lang) = (kit.region("ladder-setup", column), kit.lang());
    let top = paint::row(&mut ui, 36.0).shrink2(vec2(3.0, 0.0));
    paint::line(&ui, top, Align2::CENTER_CENTER, &tr!(lang, "ladder-new"), theme::bold(24.0), theme::TEXT);
    let back = kit.button_at(&ui, "back", top.with_max_x(top.left() + 104.0), &tr!(lang, "back"), Tone::Plain);
    let Ladders { draft, dialog, .. } = &mut *ladders;
    estimated.take_if(|(of, _)| of != draft);
    let (_, estimate) = estimated.get_or_insert_with(|| (draft.clone(), draft.estimate()));
    let (height, mut start) = (ui.available_height(), false);
    kit.focus.prefer("add-model");
    kit.scroll(&mut ui, "ladder-setup", height, |kit, ui| {
        ui.columns(if column.height() > column.width() { 1 } else { 2 }, |columns| {
            section(&mut columns[0], tr!(lang, "ladder-players"), |ui| {
                players(kit, ui, &mut draft.players, dialog, &agent)
            });
            let last = columns.len() - 1;
            section(&mut columns[last], tr!(lang, "ladder-limits"), |ui| limits(kit, ui, draft));
            section(&mut columns[last], tr!(lang, "ladder-cost"), |ui| {
                match estimate {
                    Ok(estimate) => cost(ui, lang, estimate, draft.allowance),
                    Err(why) => paint::prose(ui, why.in_lang(lang), theme::regular(14.0), theme::RED),
                }
                let (row, tone) = (paint::row(ui, 44.0), if estimate.is_ok() { Tone::Primary } else { Tone::Dim });
                start = kit.button_at(ui, "start", row, &tr!(lang, "setup-start"), tone);
            });
        });
    });
    kit.hint(Control::Back, tr!(lang, "back"));
    if back | kit.pressed(Control::Back) {
        ladders.go_to(View::List, &kit.bridge);
    } else if start {
        match estimate {
            Ok(Estimate { requests: 0, .. }) => begin(&kit, &mut ladders),
            Ok(_) => ladders.dialog = Some(Dialog::Confirm),
            Err(why) => toasts.refusal(why.clone()),
        }
    }
}

fn begin(kit: &Kit, ladders: &mut Ladders) {
    if let Ok(plan) = ladders.draft.plan() {
        order(&kit.bridge, LadderOrder::Start(plan, ladders.draft.allowance));
        ladders.view = View::Starting;
    }
}

fn players(kit: &mut Kit, ui: &mut Ui, players: &mut Vec<Player>, dialog: &mut Option<Dialog>, agent: &Agent) {
    let lang = kit.lang();
    paint::quiet(ui, tr!(lang, "ladder-bots-about"));
    for (index, ((skill, rating), rect)) in
        BOTS.into_iter().zip(paint::columns(paint::row(ui, 112.0), BOTS.len(), 8.0)).enumerate()
    {
        let bot = Player::Bot(skill);
        let (is_in, hit) = (players.contains(&bot), kit.spot(ui, Spot("bot", index), rect, Sense::CLICK));
        let tint = theme::BLUE.gamma_multiply(if is_in { 0.2 } else { 0.03 } + 0.1 * hit.glow);
        paint::plate(
            ui,
            rect,
            theme::RADIUS,
            theme::PANEL.gamma_multiply(0.8).blend(tint),
            if is_in { theme::BLUE } else { theme::RIM },
        );
        let (picture, words) = rect.shrink(6.0).split_top_bottom_at_y(rect.top() + 68.0);
        kit.portrait(ui, emblem(&bot), picture, Color32::WHITE.gamma_multiply(if is_in { 1.0 } else { 0.4 }));
        let (name, figure) = words.split_top_bottom_at_fraction(0.55);
        let title = format!("{}{}", if is_in { "✓ " } else { "" }, bot.title(lang));
        paint::line(
            ui,
            name,
            Align2::CENTER_CENTER,
            &title,
            theme::bold(13.0),
            if is_in { theme::TEXT } else { theme::QUIET },
        );
        paint::line(ui, figure, Align2::CENTER_CENTER, &format!("{rating:.0}"), theme::regular(12.0), theme::QUIET);
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
        match (hit.activated, is_in) {
            (true, true) => players.retain(|player| *player != bot),
            (true, false) => players.push(bot),
            (false, _) => {}
        }
    }
    let mut places = 0..;
    players.retain_mut(|player| {
        let (Player::Model(choice), Some(place)) = (player, places.next()) else { return true };
        let row = paint::row(ui, 46.0);
        paint::plate(ui, row, 10.0, theme::RAISED.gamma_multiply(0.75), Color32::TRANSPARENT);
        let (words, controls) = row.shrink2(vec2(10.0, 6.0)).split_left_right_at_x(row.right() - 124.0);
        let (name, note) = words.with_max_x(words.right() - 6.0).split_top_bottom_at_fraction(0.55);
        let (sends, colour) = availability(lang, choice, agent);
        paint::line(
            ui,
            name,
            Align2::LEFT_CENTER,
            &format!("{} · {}", choice.model, choice.provider),
            theme::bold(14.0),
            theme::TEXT,
        );
        paint::line(ui, note, Align2::LEFT_CENTER, &sends, theme::regular(12.0), colour);
        let level = choice.effort.map_or_else(|| tr!(lang, "setup-effort-lowest"), |effort| effort.id().into());
        if kit.button_at(ui, Spot("effort", place), controls.with_max_x(controls.right() - 40.0), &level, Tone::Plain) {
            choice.effort = Effort::ALL.get(choice.effort.map_or(0, |effort| effort as usize + 1)).copied();
        }
        !kit.button_at(ui, Spot("remove", place), controls.with_min_x(controls.right() - 34.0), "×", Tone::Plain)
    });
    let (row, tone) = (paint::row(ui, 38.0), Tone::Tinted(theme::BLUE));
    if players.len() < MAX_PLAYERS && kit.button_at(ui, "add-model", row, &tr!(lang, "ladder-add-model"), tone) {
        kit.bridge.send(crate::hub::Command::ListModels);
        *dialog = Some(Dialog::AddModel);
    }
}

fn limits(kit: &mut Kit, ui: &mut Ui, Draft { pairs, allowance, .. }: &mut Draft) {
    let lang = kit.lang();
    let mut step = |spot, name: String, about: String, value: u64, steps: &[u64]| {
        let row = paint::row(ui, 42.0);
        let (words, control) = row.split_left_right_at_x(row.right() - 212.0);
        paint::two_lines(ui, words.with_max_x(words.right() - 8.0), &name, theme::TEXT, &about);
        kit.stepper(ui, spot, control.shrink2(vec2(0.0, 4.0)), value, steps).unwrap_or(value)
    };
    *pairs = step("pairs", tr!(lang, "ladder-pairs"), tr!(lang, "ladder-pairs-about"), (*pairs).into(), &PAIRS) as u32;
    let Allowance { max_tokens, concurrency } = allowance;
    *max_tokens = step("cap", tr!(lang, "ladder-cap"), tr!(lang, "ladder-cap-about"), *max_tokens, &CAPS);
    let (name, about) = (tr!(lang, "ladder-concurrency"), tr!(lang, "ladder-concurrency-about"));
    *concurrency = step("concurrency", name, about, (*concurrency).into(), &CONCURRENCY) as u32;
}

fn cost(ui: &mut Ui, lang: Lang, estimate: &Estimate, allowance: Allowance) {
    let roughly = |count: u64| format!("{}{}", if count > 0 { "≈" } else { "" }, grouped(count));
    let figures = [
        (grouped(estimate.matches), tr!(lang, "records-matches")),
        (roughly(estimate.requests), tr!(lang, "ladder-requests")),
        (roughly(estimate.tokens.next_multiple_of(10_000)), tr!(lang, "ladder-tokens")),
    ];
    for ((value, name), place) in figures.into_iter().zip(paint::columns(paint::row(ui, 52.0), 3, 6.0)) {
        let (above, below): (Rect, Rect) = place.split_top_bottom_at_fraction(0.62);
        paint::line(ui, above, Align2::CENTER_CENTER, &value, theme::bold(21.0), theme::GOLD);
        paint::line(ui, below, Align2::CENTER_TOP, &name, theme::regular(12.0), theme::QUIET);
    }
    for warning in estimate.describe(allowance.max_tokens, lang).into_iter().skip(1) {
        paint::prose(ui, warning, theme::regular(13.0), theme::GOLD);
    }
}

pub(super) fn draw_dialogs(mut kit: Kit, mut ladders: ResMut<Ladders>, agent: Res<Agent>) {
    let lang = kit.lang();
    match ladders.dialog {
        Some(Dialog::AddModel) => {
            let Some(picked) = model_picker(&mut kit, &agent, tr!(lang, "ladder-add-model")) else { return };
            ladders.draft.players.extend(picked.map(Player::Model));
            ladders.dialog = None;
        }
        Some(Dialog::Confirm) => {
            let draft = &ladders.draft;
            let lines = draft.estimate().map(|estimate| estimate.describe(draft.allowance.max_tokens, lang));
            let buttons =
                [("keep", tr!(lang, "cancel"), Tone::Plain), ("sure", tr!(lang, "ladder-spend"), Tone::Primary)];
            let mut pressed = None;
            let left = kit.dialog("spend", 460.0, |kit, ui| {
                paint::heading(ui, tr!(lang, "ladder-confirm"));
                for (line, colour) in lines.into_iter().flatten().zip([theme::TEXT, theme::GOLD]) {
                    paint::prose(ui, line, theme::regular(14.0), colour);
                }
                paint::quiet(ui, tr!(lang, "ladder-confirm-about"));
                // The second click of a double click on Start may land on it.
                let is_steady = kit.is_steady("ladder-spend");
                pressed = kit.buttons(ui, &buttons).filter(|_| is_steady);
            });
            if pressed == Some("sure") {
                begin(&kit, &mut ladders);
            }
            ladders.dialog.take_if(|_| left || pressed.is_some());
        }
        Some(Dialog::Delete(_)) | None => {}
    }
}
