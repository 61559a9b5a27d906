//! The stored ladders.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::{Ladders, View, name};
use crate::app::arena::emblem;
use crate::app::ui::{Kit, Spot, Tone, even_list, paint};
use crate::app::{records, theme};
use crate::store::LadderSummary;
use crate::text::grouped;
use crate::tr;

/// `corner` is the free end of the book's top row.
pub fn draw(kit: &mut Kit, ui: &mut Ui, corner: Rect, ladders: &mut Ladders) {
    let lang = kit.lang();
    let Some(list) = &ladders.list else { return paint::quiet(ui, tr!(lang, "records-loading")) };
    let mut button = corner;
    if list.is_empty() {
        records::empty(kit, ui, "nautilus", tr!(lang, "ladder-empty"));
        ui.vertical_centered(|ui| {
            ui.set_max_width(520.0);
            paint::prose(ui, tr!(lang, "ladder-about"), theme::regular(14.0), theme::TEXT);
        });
        button = Rect::from_center_size(paint::row(ui, 60.0).center(), vec2(220.0, 44.0));
    }
    let mut next =
        kit.button_at(ui, "new-ladder", button, &tr!(lang, "ladder-new"), Tone::Primary).then_some(View::Setup);
    let height = ui.available_height();
    kit.scroll(ui, "ladders", height, |kit, ui| {
        even_list(ui, list.len(), 62.0, |ui, index, rect| {
            if row(kit, ui, index, &list[index], ladders.playing == Some(list[index].id), rect) {
                next = Some(View::Board(list[index].id));
            }
        });
    });
    next.into_iter().for_each(|view| ladders.go_to(view, &kit.bridge));
}

fn row(kit: &mut Kit, ui: &Ui, index: usize, entry: &LadderSummary, is_playing: bool, rect: Rect) -> bool {
    let (lang, hit) = (kit.lang(), kit.spot(ui, Spot("ladder", index), rect, Sense::CLICK));
    let LadderSummary { id, at, plan, played } = entry;
    paint::row_plate(ui, rect, hit.glow);
    let part = |from: f32, to: f32| paint::part(rect.shrink2(vec2(16.0, 10.0)), from, to);
    let when = paint::local_time(at.as_millisecond(), "%F %R");
    paint::two_lines(ui, part(0.0, 0.18), &tr!(lang, "ladder-title", id = id), theme::TEXT, &when);

    let (faces, names) = part(0.19, 0.74).split_top_bottom_at_fraction(0.62);
    for (player, place) in plan.players.iter().zip(paint::columns(faces, (faces.width() / 30.0) as usize, 2.0)) {
        kit.portrait(ui, emblem(player), place, Color32::WHITE);
    }
    let titles: Vec<_> = plan.players.iter().map(|player| name(player, lang)).collect();
    paint::line(ui, names, Align2::LEFT_CENTER, &titles.join(" · "), theme::regular(12.0), theme::QUIET);

    let (state, colour) = match is_playing {
        true => (tr!(lang, "ladder-state-playing"), theme::MINT),
        false if *played == plan.matches() => (tr!(lang, "ladder-state-finished"), theme::BLUE),
        false => (tr!(lang, "result-unfinished"), theme::GOLD),
    };
    let (words, gauge) = part(0.77, 1.0).split_top_bottom_at_fraction(0.6);
    let count = format!("{} / {}", grouped(*played as u64), grouped(plan.matches() as u64));
    let taken = paint::line(ui, words, Align2::LEFT_CENTER, &state, theme::bold(13.0), colour);
    paint::line(
        ui,
        words.with_min_x(taken.right() + 6.0),
        Align2::RIGHT_CENTER,
        &count,
        theme::regular(12.0),
        theme::QUIET,
    );
    paint::bar(ui, gauge.shrink2(vec2(0.0, 4.5)), *played as f32 / plan.matches() as f32, colour);
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    hit.activated
}
