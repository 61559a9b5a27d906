//! One ladder: how far it has come, what can be done with it, its table and its matches.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align2, Color32, Id, Rect, Ui, vec2};

use super::{Dialog, Ladders, Shown, View, games, order, table};
use crate::app::input::Control;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::chess::ladder::Halt;
use crate::hub::{LadderOrder, LadderReport, LadderState};
use crate::race::Format;
use crate::text::{Lang, grouped, shorten};
use crate::tr;

/// What one press adds to a cap that has been reached.
const MORE_TOKENS: u64 = 1_000_000;

pub(super) fn draw(mut kit: Kit, mut ladders: ResMut<Ladders>) {
    let View::Board(id) = ladders.showing else { return };
    let (mut ui, lang) = (kit.region("ladder", kit.viewport.column(1120.0)), kit.lang());
    let top = paint::row(&mut ui, 36.0).shrink2(vec2(3.0, 0.0));
    let (back, rest) = top.split_left_right_at_x(top.left() + 104.0);
    let (title, buttons) = rest.split_left_right_at_x(rest.right() - 356.0);
    kit.hint(Control::Back, tr!(lang, "back"));
    if kit.button_at(&ui, "back", back, &tr!(lang, "back"), Tone::Plain) | kit.pressed(Control::Back) {
        return ladders.go_to(View::List, &kit.bridge);
    }
    let Ladders { shown: Some(shown), dialog, .. } = &mut *ladders else {
        return paint::quiet(&mut ui, tr!(lang, "records-loading"));
    };
    let (report, title) = (shown.report.clone(), title.shrink2(vec2(14.0, 0.0)));
    let plan = &report.ladder.plan;
    let taken = paint::line(
        &ui,
        title,
        Align2::LEFT_CENTER,
        &tr!(lang, "ladder-title", id = id),
        theme::bold(21.0),
        theme::TEXT,
    );
    let detail = tr!(lang, "ladder-detail", pairs = grouped(plan.pairs.into()), seed = plan.seed);
    paint::line(
        &ui,
        title.with_min_x(taken.right() + 12.0),
        Align2::LEFT_CENTER,
        &detail,
        theme::regular(13.0),
        theme::TEXT.gamma_multiply(0.8),
    );

    let places: Vec<_> = paint::columns(buttons, 3, 6.0).collect();
    for (index, format, name) in [(0, Format::Json, "JSON"), (1, Format::Csv, "CSV")] {
        if kit.button_at(
            &ui,
            Spot("export", index),
            places[index],
            &tr!(lang, "book-export", format = name),
            Tone::Plain,
        ) {
            order(&kit.bridge, LadderOrder::Export(id, format));
        }
    }
    let is_free = matches!(report.state, LadderState::Stopped(_) | LadderState::Finished);
    if kit.button_at(
        &ui,
        "delete",
        places[2],
        &tr!(lang, "ladder-delete"),
        if is_free { Tone::Plain } else { Tone::Dim },
    ) && is_free
    {
        *dialog = Some(Dialog::Delete(id));
    }
    let has_button = !matches!(report.state, LadderState::Elsewhere | LadderState::Finished);
    kit.focus.prefer(if has_button { "go" } else { "back" });

    let (height, mut only) = (ui.available_height(), shown.only);
    kit.scroll(&mut ui, &format!("ladder-{id}"), height, |kit, ui| {
        theme::panel().inner_margin(12).show(ui, |ui| progress(kit, ui, shown));
        theme::panel().inner_margin(12).show(ui, |ui| table::draw(kit, ui, &report, &mut only));
        games::draw(kit, ui, shown);
    });
    if only != shown.only {
        *shown = Shown::new(report, only);
    }
}

fn headline(lang: Lang, state: &LadderState) -> (String, Color32) {
    match state {
        LadderState::Playing => (tr!(lang, "ladder-state-playing"), theme::MINT),
        LadderState::BackingOff => (tr!(lang, "ladder-backing-off"), theme::GOLD),
        LadderState::Stopping => (tr!(lang, "ladder-state-stopping"), theme::GOLD),
        LadderState::Elsewhere => (tr!(lang, "ladder-state-elsewhere"), theme::MINT),
        LadderState::Stopped(Halt::Paused) => (tr!(lang, "halt-paused"), theme::GOLD),
        LadderState::Stopped(Halt::TokenCap) => (tr!(lang, "halt-token-cap"), theme::GOLD),
        LadderState::Stopped(_) => (tr!(lang, "ladder-state-stopped"), theme::RED),
        LadderState::Finished => (tr!(lang, "ladder-state-finished"), theme::BLUE),
    }
}

fn progress(kit: &mut Kit, ui: &mut Ui, Shown { report, played, tokens, .. }: &Shown) {
    let (lang, LadderReport { id, ladder, state, .. }) = (kit.lang(), &**report);
    let (mut row, cap, matches) = (paint::row(ui, 42.0), ladder.allowance.max_tokens, ladder.games.len());
    let resume = |max_tokens| LadderOrder::Resume { id: *id, max_tokens, concurrency: None };
    let action = match state {
        LadderState::Playing | LadderState::BackingOff => Some((tr!(lang, "pause"), Tone::Plain, LadderOrder::Pause)),
        LadderState::Stopping => Some((tr!(lang, "ladder-stop-now"), Tone::Tinted(theme::RED), LadderOrder::Abandon)),
        LadderState::Stopped(Halt::TokenCap) => {
            let label = tr!(lang, "ladder-allow", tokens = grouped(MORE_TOKENS));
            Some((label, Tone::Primary, resume(Some(cap.max(*tokens).saturating_add(MORE_TOKENS)))))
        }
        LadderState::Stopped(_) => Some((tr!(lang, "resume"), Tone::Primary, resume(None))),
        LadderState::Elsewhere | LadderState::Finished => None,
    };
    if let Some((label, tone, does)) = action {
        let pauses = matches!(does, LadderOrder::Pause);
        if pauses {
            kit.hint(Control::Pause, label.clone());
        }
        // Pause turns into a button that spends, under a double click or by itself.
        let is_pressed = kit.button_at(ui, "go", row.with_min_x(row.right() - 176.0), &label, tone)
            & kit.is_steady(("ladder-go", id, &label));
        if is_pressed | (pauses && kit.pressed(Control::Pause)) {
            order(&kit.bridge, does);
        }
        row.max.x -= 192.0;
    }
    let gauge = |rect: Rect, (name, colour): (String, Color32), done: u64, whole: u64| {
        let (words, bar) = rect.split_top_bottom_at_fraction(0.6);
        let count = format!("{} / {}", grouped(done), grouped(whole));
        let beside_name = words.with_min_x(words.left() + 54.0);
        let taken = paint::line(ui, beside_name, Align2::RIGHT_CENTER, &count, theme::regular(13.0), theme::TEXT);
        paint::line(ui, words.with_max_x(taken.left() - 8.0), Align2::LEFT_CENTER, &name, theme::bold(14.0), colour);
        let share =
            ui.ctx().animate_value_with_time(Id::new(("gauge", id, whole)), done as f32 / whole.max(1) as f32, 0.2);
        paint::bar(ui, bar.shrink2(vec2(0.0, 3.0)), share, colour);
    };
    if ladder.plan.players.iter().any(|player| player.model().is_some()) {
        gauge(paint::part(row, 0.55, 1.0), (tr!(lang, "ladder-tokens"), theme::VIOLET), *tokens, cap);
        row = paint::part(row, 0.0, 0.52);
    }
    gauge(row, headline(lang, state), *played as u64, matches as u64);
    if let LadderState::Stopped(halt @ (Halt::Provider(..) | Halt::Failed(_))) = state {
        paint::prose(ui, shorten(&halt.describe(lang).in_lang(lang), 500), theme::regular(14.0), theme::RED);
        paint::quiet(ui, tr!(lang, "ladder-mend"));
    }
}

pub(super) fn confirm_delete(mut kit: Kit, mut ladders: ResMut<Ladders>) {
    let (Some(Dialog::Delete(id)), lang) = (ladders.dialog, kit.lang()) else { return };
    let question = tr!(lang, "ladder-delete-ask", id = id);
    let Some(sure) = kit.confirm(question, tr!(lang, "ladder-delete-text"), tr!(lang, "ladder-delete")) else { return };
    ladders.dialog = None;
    if sure {
        order(&kit.bridge, LadderOrder::Delete(id));
        (ladders.view, ladders.shown) = (View::List, None);
    }
}
