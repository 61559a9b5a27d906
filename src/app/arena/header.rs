//! Above the field: the players, their traits and the round.

use bevy::prelude::{NextState, Res, ResMut};
use bevy_egui::egui::{Align2, Id, Rect, Sense, Ui, pos2, vec2};

use super::layout::Layout;
use super::sitting::Dialog;
use super::{Arena, Oracle, Sitting, inspect, odds};
use crate::app::codex::Codex;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::app::{Tab, theme};
use crate::chess::{Phase, Side, TraitCounts};
use crate::hub::Order;
use crate::text::Lang;
use crate::tr;

pub(super) fn draw(
    mut kit: Kit,
    mut arena: ResMut<Arena>,
    layout: Res<Layout>,
    mut oracle: ResMut<Oracle>,
    mut codex: ResMut<Codex>,
    mut tab: ResMut<NextState<Tab>>,
) {
    let Some(sitting) = &mut arena.sitting else { return };
    let (ui, lang) = (kit.region("header", layout.header), kit.lang());
    for side in Side::BOTH {
        player(&ui, lang, sitting, side, Layout::end(layout.header, side, 0.37));
        if !sitting.lacks_stats {
            traits(&mut kit, &ui, sitting, side, Layout::end(layout.traits, side, 0.38));
        }
    }
    let middle =
        Rect::from_center_size(layout.header.center(), vec2(layout.header.width() * 0.24, layout.header.height()));
    let question = odds::question(sitting, &layout).filter(|_| oracle.applies);
    // The words move up to make room for the odds.
    let raised = ui.ctx().animate_bool_with_time(Id::new("has-odds"), question.is_some(), 0.15);
    let words = middle.with_max_y(middle.bottom() - raised * odds::GAUGE_HEIGHT).translate(vec2(0.0, -3.0 * raised));
    let (title, status) = words.split_top_bottom_at_y(words.center().y + 5.0 - 2.0 * raised);
    if let Some(question) = question {
        let rect = middle.with_min_y(middle.bottom() - odds::GAUGE_HEIGHT).translate(vec2(0.0, 2.0));
        odds::gauge(&mut kit, &ui, sitting, rect.shrink2(vec2(4.0, 0.0)), oracle.odds(question));
    }
    let round = tr!(lang, "round-number", number = sitting.table.game.round());
    paint::line(&ui, title, Align2::CENTER_CENTER, &round, theme::bold(21.0), theme::TEXT);
    paint::line(
        &ui,
        status,
        Align2::CENTER_TOP,
        &phase(lang, sitting),
        theme::regular(13.0),
        theme::TEXT.gamma_multiply(0.8),
    );

    odds::result_luck(&ui, lang, &mut oracle, sitting, layout.field);

    let count = 2 * usize::from(!sitting.is_replay) + usize::from(layout.panel.is_none());
    let width = (72.0 * count as f32).min(layout.traits.width() * 0.23);
    let row = Rect::from_center_size(layout.traits.center(), vec2(width, layout.traits.height()));
    let places: Vec<_> = paint::columns(row, count, 5.0).collect();
    if !sitting.is_replay && kit.button_at(&ui, "codex", places[1], &tr!(lang, "codex"), Tone::Plain) {
        codex.open(Tab::Arena, &mut tab);
    }
    if !sitting.has_card()
        && !sitting.is_replay
        && kit.button_at(&ui, "pause", places[0], &tr!(lang, "pause"), Tone::Plain)
    {
        sitting.order(&kit.bridge, Order::Pause);
    }
    if places
        .last()
        .filter(|_| layout.panel.is_none())
        .is_some_and(|&rect| kit.button_at(&ui, "drawer", rect, &tr!(lang, "log-open"), Tone::Plain))
    {
        sitting.dialog = Some(Dialog::Drawer);
    }
}

fn phase(lang: Lang, sitting: &Sitting) -> String {
    let (game, rules) = (&sitting.table.game, &sitting.table.game.roster.combat);
    match (game.phase(), &sitting.playback, sitting.table.person()) {
        (Phase::Over(_), ..) => tr!(lang, "phase-over"),
        (_, Some(playback), _) if playback.clock >= rules.overtime_tick as f32 => tr!(lang, "phase-overtime"),
        (_, Some(playback), _) => tr!(lang, "phase-battle", seconds = playback.clock as u32 / rules.ticks_per_second),
        (Phase::Battle, ..) => tr!(lang, "replay-as-set"),
        (_, _, Some(side)) if !sitting.is_replay => {
            tr!(lang, "phase-your-prep", fielded = game.team(side).fielded().count(), cap = game.team(side).level)
        }
        _ => tr!(lang, "phase-prep"),
    }
}

fn player(ui: &Ui, lang: Lang, sitting: &Sitting, side: Side, rect: Rect) {
    let (game, seat) = (&sitting.table.game, &sitting.table.seats[side]);
    let (team, economy) = (game.team(side), &game.roster.economy);
    let detail = if sitting.table.person() == Some(side.other()) || sitting.is_replay {
        let level = game.battles().last().map_or(economy.start_level, |round| round.levels[side]);
        tr!(lang, "level", level = level)
    } else if let Some(needed) = economy.exp_needed(team.level) {
        tr!(lang, "level-and-exp", level = team.level, exp = team.exp, needed = needed)
    } else {
        tr!(lang, "level", level = team.level)
    };
    let effort = seat.effort_sent.as_ref().map(|effort| format!(" · {effort}")).unwrap_or_default();
    paint::panel(ui, rect);
    let (top, bottom) = rect.shrink2(vec2(14.0, 8.0)).split_top_bottom_at_fraction(0.5);
    let taken = paint::line(ui, top, Align2::RIGHT_CENTER, &detail, theme::regular(12.0), theme::QUIET);
    let name = seat.player.title(lang) + &effort;
    paint::line(
        ui,
        top.with_max_x(taken.left() - 8.0),
        Align2::LEFT_CENTER,
        &name,
        theme::bold(16.0),
        theme::side(side),
    );

    // The blow lands as the result shows, a little before the hub settles it.
    let shown = sitting.playback.as_ref().filter(|playback| playback.result_shown().is_some());
    let hp = (team.hp - shown.map_or(0, |playback| playback.round.hp_lost[side] as i32)).max(0);
    let eased = ui.ctx().animate_value_with_time(Id::new(("hp", sitting.id, side)), hp as f32, 0.5);
    let gauge =
        Rect::from_x_y_ranges(bottom.left()..=bottom.right() - 46.0, bottom.center().y - 7.0..=bottom.center().y + 7.0);
    paint::bar(ui, gauge, eased / economy.start_hp as f32, theme::side(side));
    paint::line(ui, bottom, Align2::RIGHT_CENTER, &format!("{eased:.0}"), theme::bold(20.0), theme::TEXT);
}

fn traits(kit: &mut Kit, ui: &Ui, sitting: &Sitting, side: Side, row: Rect) {
    const OVERFLOW: f32 = 36.0;
    let (game, lang) = (&sitting.table.game, kit.lang());
    let roster = &game.roster;
    let board = match sitting.reveals(side) {
        true => game.team(side).board(),
        false => game.battles().last().map(|round| round.boards[side].clone()).unwrap_or_default(),
    };
    let ranked = TraitCounts::of(roster, board.iter().map(|unit| unit.species)).ranked();
    let mut used = 0.0;
    for (place, &(index, count)) in ranked.iter().enumerate() {
        let entry = &roster.traits[index];
        let label = match entry.tiers.iter().find(|tier| tier.count > count) {
            Some(next) => format!("{} {count}/{}", entry.name_in(lang), next.count),
            None => format!("{} {count}", entry.name_in(lang)),
        };
        let width = paint::width_of(ui, &label, theme::bold(12.0)) + 18.0;
        let fits = used + width + if place + 1 < ranked.len() { OVERFLOW } else { 0.0 } <= row.width();
        let (label, width) = if fits { (label, width) } else { (format!("+{}", ranked.len() - place), OVERFLOW - 4.0) };
        let left = if side == Side::Blue { row.left() + used } else { row.right() - used - width };
        let rect = Rect::from_min_size(pos2(left, row.top()), vec2(width, row.height()));
        let active = entry.tier_at(count).is_some();
        paint::pill(ui, rect, &label, if active { theme::GOLD } else { theme::QUIET }, if active { 1.0 } else { 0.1 });
        if kit.spot(ui, Spot("trait", 100 * side as usize + place), rect, Sense::HOVER).pointed {
            let at = rect.left_bottom() + vec2(0.0, 8.0);
            match fits {
                true => inspect::trait_tip(kit, at, roster, index, count, &board),
                false => inspect::trait_list(kit, at, roster, &ranked[place..]),
            }
        }
        if !fits {
            break;
        }
        used += width + 4.0;
    }
}
