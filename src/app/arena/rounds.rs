//! The side panel's past rounds. One of them is unfolded, to show what each unit dealt, took and healed.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Id, Rect, Sense, Ui, pos2, vec2};

use super::log::card;
use super::{Oracle, Sitting, cards, odds};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, paint};
use crate::chess::{Deeds, Round, Side};
use crate::text::grouped;
use crate::tr;

const ROW: f32 = 24.0;
/// From this width on, the sides stand next to each other.
const SIDE_BY_SIDE: f32 = 460.0;

/// The newest first.
pub fn list(kit: &mut Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &mut Sitting) {
    let table = sitting.table.clone();
    let rounds = table.game.settled();
    if rounds.is_empty() {
        paint::quiet(ui, tr!(kit.lang(), "log-no-rounds"));
    }
    // A choice lasts until the next battle is over.
    let unfolded = sitting.unfolded.filter(|&(count, _)| count == rounds.len());
    let unfolded = unfolded.map_or(rounds.len() as u32, |(_, number)| number);
    for round in rounds.iter().rev() {
        let open = round.number == unfolded && oracle.applies;
        let drawn = card().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            heading(kit, ui, oracle, sitting, round);
            if open { deeds(kit, ui, oracle, sitting, round) } else { boards(kit, ui, sitting, round) }
        });
        let rect = drawn.response.rect;
        let hit = kit.spot(ui, Spot("round", round.number as usize), rect, Sense::CLICK);
        ui.painter().rect_filled(rect, 10.0, theme::TEXT.gamma_multiply(0.05 * hit.glow));
        if hit.activated {
            sitting.unfolded = Some((rounds.len(), if open { 0 } else { round.number }));
        }
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
    }
}

/// The battle that a replay is playing back, unfolded.
pub fn on_the_field(kit: &mut Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &Sitting) {
    let Some(playback) = &sitting.playback else { return };
    card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        heading(kit, ui, oracle, sitting, &playback.round);
        if oracle.applies {
            deeds(kit, ui, oracle, sitting, &playback.round);
        }
    });
}

fn heading(kit: &Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &Sitting, round: &Round) {
    let (lang, top) = (kit.lang(), paint::row(ui, 18.0));
    let (verdict, colour) = cards::headline(lang, sitting.table.person(), round.outcome.winner);
    let text = format!("{} · {verdict}", tr!(lang, "round-number", number = round.number));
    paint::line(ui, top, Align2::LEFT_CENTER, &text, theme::bold(13.0), colour);
    let lost = tr!(lang, "log-hp-lost", hp = round.hp_lost.blue.max(round.hp_lost.red));
    paint::line(ui, top, Align2::RIGHT_CENTER, &lost, theme::regular(12.0), theme::QUIET);
    if oracle.applies {
        let row = paint::row(ui, 17.0);
        let (luck, colour) = odds::round_luck(lang, oracle, sitting, round).unwrap_or(("…".into(), theme::QUIET));
        paint::line(ui, row, Align2::LEFT_TOP, &luck, theme::regular(12.0), colour);
    }
}

/// Marks a side's rows, and returns what is left of them.
fn stripe(ui: &Ui, rect: Rect, side: Side) -> Rect {
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 3.0)), 2.0, theme::side(side));
    rect.with_min_x(rect.left() + 8.0)
}

/// The fallen are faded.
fn portrait(kit: &mut Kit, ui: &Ui, sitting: &Sitting, round: &Round, (side, index): (Side, usize), rect: Rect) {
    let outcome = &round.outcome;
    let survived =
        outcome.winner == Some(side) && outcome.survivors.iter().any(|left| usize::from(left.index) == index);
    let species = &sitting.table.game.roster[round.boards[side][index].species];
    kit.portrait(ui, &species.id, rect, Color32::WHITE.gamma_multiply(if survived { 1.0 } else { 0.65 }));
}

fn boards(kit: &mut Kit, ui: &mut Ui, sitting: &Sitting, round: &Round) {
    for side in Side::BOTH {
        let (row, count) = (paint::row(ui, 26.0), round.boards[side].len());
        let places = stripe(ui, row, side).with_max_x(row.right().min(row.left() + 300.0));
        for (index, rect) in paint::columns(places, count.max(8), 1.0).take(count).enumerate() {
            portrait(kit, ui, sitting, round, (side, index), rect);
        }
    }
}

/// A row of three bars for each unit, the hardest hitter first. All bars have one scale.
fn deeds(kit: &mut Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &Sitting, round: &Round) {
    const PICTURE: f32 = 47.0;
    let (lang, all) = (kit.lang(), oracle.deeds(&sitting.table.game.roster, round));
    let amounts = |deeds: &Deeds| [deeds.dealt, deeds.taken, deeds.healed];
    let most = all.blue.iter().chain(&all.red).flat_map(amounts).max().unwrap_or(0).max(1);
    let kinds = [
        (tr!(lang, "deeds-dealt"), theme::GOLD),
        (tr!(lang, "deeds-taken"), theme::VIOLET),
        (tr!(lang, "deeds-healed"), theme::MINT),
    ];
    let grown = grown(ui, Id::new((sitting.id, round.number)));
    let groups: &[&[Side]] =
        if ui.available_width() >= SIDE_BY_SIDE { &[&Side::BOTH] } else { &[&[Side::Blue], &[Side::Red]] };
    let bars = |row: Rect| paint::columns(row.with_min_x(row.left() + PICTURE), kinds.len(), 7.0);
    for block in paint::columns(paint::row(ui, 15.0), groups[0].len(), 16.0) {
        for ((name, colour), rect) in kinds.iter().zip(bars(block.with_min_x(block.left() + 8.0))) {
            paint::line(ui, rect, Align2::LEFT_CENTER, name, theme::bold(11.0), *colour);
        }
    }
    for sides in groups {
        let rows = sides.iter().map(|&side| all[side].len()).max().unwrap_or(0);
        for (&side, block) in
            sides.iter().zip(paint::columns(paint::row(ui, rows as f32 * ROW + 3.0), sides.len(), 16.0))
        {
            let mut ranked: Vec<_> = all[side].iter().enumerate().collect();
            ranked.sort_by_key(|(_, deeds)| std::cmp::Reverse(deeds.dealt));
            let block = stripe(ui, block.with_max_y(block.top() + (ranked.len() as f32 * ROW).max(6.0)), side);
            for (place, (index, deeds)) in ranked.into_iter().enumerate() {
                let row =
                    Rect::from_min_size(pos2(block.left(), block.top() + place as f32 * ROW), vec2(block.width(), ROW));
                let (picture, stars) =
                    row.with_max_x(row.left() + PICTURE).split_left_right_at_x(row.left() + ROW + 2.0);
                portrait(kit, ui, sitting, round, (side, index), picture);
                let star = format!("{}★", round.boards[side][index].star);
                paint::line(ui, stars, Align2::LEFT_CENTER, &star, theme::regular(9.0), theme::QUIET);
                for ((amount, (_, colour)), rect) in amounts(deeds).into_iter().zip(&kinds).zip(bars(row)) {
                    bar(ui, rect.shrink2(vec2(0.0, 3.0)), amount, grown * amount as f32 / most as f32, *colour);
                }
            }
        }
    }
}

/// Goes from 0 to 1 each time another round is unfolded.
fn grown(ui: &Ui, round: Id) -> f32 {
    let id = Id::new("deeds");
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, id), round)) != round {
        ui.ctx().animate_value_with_time(id, 0.0, 0.0);
    }
    ui.ctx().animate_value_with_time(id, 1.0, 0.35)
}

fn bar(ui: &Ui, rect: Rect, amount: u64, share: f32, colour: Color32) {
    let (figure, gauge) = rect.split_top_bottom_at_y(rect.bottom() - 5.0);
    let ink = if amount > 0 { theme::TEXT } else { theme::QUIET.gamma_multiply(0.6) };
    paint::line(ui, figure, Align2::LEFT_BOTTOM, &grouped(amount), theme::regular(11.0), ink);
    paint::bar(ui, gauge, share, colour);
}
