//! Under the field: the tick, the rounds, and the buttons.

use std::sync::Arc;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, CursorIcon, Rect, Sense, Ui, pos2, vec2};

use super::{Replays, Viewer};
use crate::app::arena::{Arena, Layout, SPEEDS, Sitting, banner};
use crate::app::input::{Control, Device};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::chess::replay::Replay;
use crate::chess::{PerSide, RULES_VERSION, Side};
use crate::hub::{Command, ReplayOrder, Source};
use crate::text::{Lang, inert_line};
use crate::tr;

/// Ticks for each repeat of a held key.
const STRIDE: u32 = 5;

pub(super) fn draw(mut kit: Kit, mut arena: ResMut<Arena>, mut replays: ResMut<Replays>, layout: Res<Layout>) {
    let Arena { sitting: Some(sitting), speed, .. } = &mut *arena else { return };
    let Some(viewer) = &mut replays.viewer else { return };
    let area = layout.bench.union(layout.shop);
    let (ui, lang) = (kit.region("timeline", area), kit.lang());
    banner(&kit, &ui, sitting, layout.field);
    let (deck, buttons) = area.split_top_bottom_at_y(area.bottom() - 36.0);
    let deck = deck.with_max_y(deck.bottom() - 7.0);
    paint::panel(&ui, deck);
    let inner = deck.shrink2(vec2(12.0, 7.0));
    let (slider, rest) = inner.split_top_bottom_at_y(inner.top() + 26.0);
    let (strip, note) = rest.split_top_bottom_at_y(rest.bottom() - 20.0);

    kit.focus.prefer("tick");
    let mut toggled = ticks(&mut kit, &ui, slider, viewer, sitting) | kit.pressed(Control::Pause);
    let mut round = rounds(&mut kit, &ui, strip.shrink2(vec2(0.0, 5.0)), viewer);
    caption(&ui, lang, note, viewer);

    let place = |from_centre: f32, width: f32| {
        Rect::from_center_size(buttons.center() + vec2(from_centre - 70.0, 0.0), vec2(width, buttons.height()))
    };
    for (spot, control, sign, offset, to) in [
        ("previous", Control::PreviousRound, "←", -82.0, viewer.round - 1),
        ("next", Control::NextRound, "→", 82.0, viewer.round + 1),
    ] {
        let exists = (1..=viewer.last_round()).contains(&to);
        let tone = if exists { Tone::Plain } else { Tone::Dim };
        if (kit.button_at(&ui, spot, place(offset, 48.0), sign, tone) | kit.pressed(control)) && exists {
            round = Some(to);
        }
    }
    let is_still = sitting.playback.is_none() && (viewer.round < viewer.last_round() || viewer.replay.ending.is_some());
    let (label, tone) = match viewer.is_held {
        _ if is_still => (tr!(lang, "replay-play"), Tone::Dim),
        true => (tr!(lang, "replay-play"), Tone::Primary),
        false => (tr!(lang, "pause"), Tone::Plain),
    };
    toggled |= kit.button_at(&ui, "play", place(0.0, 104.0), &label, tone);
    let speeds = SPEEDS.map(|step| (step, format!("{step}×")));
    *speed = kit.choice(&ui, "speed", place(192.0, 144.0), &speeds, speed).unwrap_or(*speed);
    if kit.button_at(
        &ui,
        "export",
        buttons.with_min_x(buttons.right() - 104.0),
        &tr!(lang, "replay-export"),
        Tone::Plain,
    ) {
        let whole = Replay { log: sitting.log.clone(), ..viewer.replay.clone() };
        kit.bridge.send(Command::Replay(ReplayOrder::Export(Arc::new(whole))));
    }

    if kit.intents.unplugged {
        viewer.hold(true, sitting);
    } else if toggled && !is_still {
        viewer.hold(!viewer.is_held, sitting);
        let is_at_end =
            viewer.round == viewer.last_round() && sitting.playback.as_ref().is_some_and(|it| it.has_been_seen());
        round = round.or(is_at_end.then_some(1));
    }
    round.into_iter().for_each(|round| viewer.show(round, sitting));

    kit.hint_all(&[Control::PreviousRound, Control::NextRound], tr!(lang, "log-rounds"));
    kit.hint(Control::Pause, label);
    kit.hint(Control::Back, tr!(lang, "back"));
    let back = buttons.with_max_x(buttons.left() + 104.0);
    if kit.button_at(&ui, "back", back, &tr!(lang, "back"), Tone::Plain) | kit.pressed(Control::Back) {
        replays.close(&kit.bridge);
    }
}

/// The slider. Returns whether it was confirmed, which plays or pauses.
fn ticks(kit: &mut Kit, ui: &Ui, row: Rect, viewer: &mut Viewer, sitting: &mut Sitting) -> bool {
    let (lang, hit) = (kit.lang(), kit.spot(ui, "tick", row, Sense::CLICK | Sense::DRAG));
    let Some(playback) = &sitting.playback else {
        let (text, colour) = match viewer.replay.rounds.get(viewer.round - 1) {
            Some(round) => (format!("{} {}", round.describe(lang), tr!(lang, "replay-no-playback")), theme::TEXT),
            None if Side::BOTH.iter().any(|&side| sitting.live[side].is_some()) => {
                (tr!(lang, "replay-waiting"), theme::MINT)
            }
            None => (tr!(lang, "replay-not-fought"), theme::QUIET),
        };
        paint::line(ui, row, Align2::CENTER_CENTER, &text, theme::regular(13.0), colour);
        return false;
    };
    let (last, rate) = (playback.round.outcome.ticks, viewer.replay.roster.combat.ticks_per_second);
    let (now, is_by_mouse) = ((playback.clock as u32).min(last), kit.intents.device == Device::Mouse);
    let track = row.with_min_x(row.left() + 12.0).with_max_x(row.right() - 132.0);
    let mut wanted = hit
        .response
        .interact_pointer_pos()
        .map(|at| ((at.x - track.left()) / track.width() * last as f32).round() as u32);
    if hit.pointed && !is_by_mouse {
        kit.hint_all(&[Control::Left, Control::Right], tr!(lang, "replay-hint-tick"));
        for press in kit.intents.drain(|control| matches!(control, Control::Left | Control::Right)) {
            let (from, step) = (
                wanted.unwrap_or(now),
                if press.shift {
                    rate
                } else if press.repeated {
                    STRIDE
                } else {
                    1
                },
            );
            wanted = Some(if press.control == Control::Left { from.saturating_sub(step) } else { from + step });
        }
    }

    let now = wanted.unwrap_or(now).min(last);
    let at = |tick: u32| pos2(track.left() + track.width() * tick as f32 / last.max(1) as f32, track.center().y);
    paint::bar(ui, track.shrink2(vec2(0.0, 10.0)), now as f32 / last.max(1) as f32, theme::BLUE);
    for (tick, side) in playback.deaths() {
        // Blue's above the track and red's below it.
        let offset = if side == Side::Blue { -8.0 } else { 8.0 };
        ui.painter().circle_filled(at(tick) + vec2(0.0, offset), 2.5, theme::side(side));
    }
    ui.painter().circle(at(now), 7.0 + 2.0 * hit.glow, theme::TEXT, (2.0, theme::INK));
    let count = tr!(lang, "replay-tick", tick = now, last = last);
    paint::line(
        ui,
        row.with_min_x(track.right() + 14.0).with_max_x(row.right() - 6.0),
        Align2::RIGHT_CENTER,
        &count,
        theme::bold(13.0),
        theme::TEXT,
    );
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    if wanted.is_some() {
        viewer.seek(now, sitting);
    }
    hit.activated && !is_by_mouse
}

/// A cell for each round, with both sides' HP after it. Returns one that was chosen or dragged to.
fn rounds(kit: &mut Kit, ui: &Ui, strip: Rect, viewer: &Viewer) -> Option<usize> {
    let (replay, count) = (&viewer.replay, viewer.last_round());
    // A short match leaves room for the rounds that a live one may yet have.
    let places = count.max(12);
    let mut chosen = None;
    for (number, rect) in (1..=count).zip(paint::columns(strip, places, if places > 40 { 0.0 } else { 4.0 })) {
        let hit = kit.spot(ui, Spot("round", number), rect, Sense::CLICK | Sense::DRAG);
        let (round, is_current) = (replay.rounds.get(number - 1), number == viewer.round);
        let colour = round.and_then(|round| round.outcome.winner).map_or(theme::QUIET, theme::side);
        let fill = theme::RAISED.gamma_multiply(0.75).blend(colour.gamma_multiply(0.12 + 0.12 * hit.glow));
        paint::plate(ui, rect, 8.0, fill, if is_current { theme::GOLD } else { theme::RIM.gamma_multiply(0.5) });
        let (label, bars) = rect.shrink(4.0).split_top_bottom_at_y(rect.top() + 20.0);
        paint::line(
            ui,
            label,
            Align2::CENTER_CENTER,
            &number.to_string(),
            theme::bold(12.0),
            if is_current { theme::GOLD } else { colour },
        );
        if round.is_none() {
            paint::line(ui, bars, Align2::CENTER_CENTER, "…", theme::bold(14.0), theme::QUIET);
        }
        let hp = round.map(|_| replay.hp_after(number));
        for ((side, lean), hp) in [(Side::Blue, -1.0), (Side::Red, 1.0)].into_iter().zip(hp.into_iter().cycle()) {
            let (width, share) =
                ((bars.width() * 0.3).min(9.0), hp[side].max(0) as f32 / replay.roster.economy.start_hp as f32);
            let whole = Rect::from_center_size(
                bars.center() + vec2(lean * (width / 2.0 + 1.0), 1.0),
                vec2(width, bars.height() - 4.0),
            );
            ui.painter().rect_filled(whole, 2.0, theme::INK.gamma_multiply(0.6));
            ui.painter().rect_filled(whole.with_min_y(whole.bottom() - whole.height() * share), 2.0, theme::side(side));
        }
        let dragged_to = hit.response.interact_pointer_pos().filter(|_| hit.response.dragged());
        let dragged_to =
            dragged_to.map(|at| (((at.x - strip.left()) / strip.width() * places as f32) as usize + 1).min(count));
        chosen = dragged_to.filter(|&to| to != viewer.round).or(hit.activated.then_some(number)).or(chosen);
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
    }
    chosen
}

fn caption(ui: &Ui, lang: Lang, row: Rect, Viewer { source, replay, .. }: &Viewer) {
    let (mark, colour) = match replay.is_by_these_rules() {
        true => (tr!(lang, "replay-mark-checked"), theme::MINT),
        false => (tr!(lang, "replay-mark-other-rules", theirs = replay.rules, ours = RULES_VERSION), theme::GOLD),
    };
    let taken = paint::line(ui, row, Align2::RIGHT_CENTER, &mark, theme::bold(12.0), colour);
    let name = match source {
        Source::Match(id) => format!("#{id}"),
        Source::File(path) => {
            inert_line(&crate::text::shorten(&path.file_name().unwrap_or_default().to_string_lossy(), 32))
        }
    };
    let summary = replay.summary();
    let (verdict, hp) = (summary.verdict(lang), PerSide::from_fn(|side| summary.hp[side].max(0)));
    let result = tr!(lang, "match-result", verdict = verdict, rounds = summary.rounds, blue = hp.blue, red = hp.red);
    let text = tr!(lang, "replay-caption", name = name, seed = replay.seed, result = result);
    paint::line(
        ui,
        row.with_max_x(taken.left() - 10.0),
        Align2::LEFT_CENTER,
        &text,
        theme::regular(12.0),
        theme::QUIET,
    );
}
