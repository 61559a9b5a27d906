//! A review, folded under its answer.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Margin, ScrollArea, Sense, Ui, vec2};

use super::transcript::card;
use crate::app::audio::Sound;
use crate::app::input::Control;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, lazy_list, markdown, paint};
use crate::desk::{Report, Review};
use crate::text::markdown::Block;
use crate::tr;

const HEIGHT: f32 = 220.0;
const SPOTS: [&str; 2] = ["desk-review", "desk-findings"];

/// Returns whether its findings are to be sent back.
pub(super) fn draw(
    kit: &mut Kit,
    ui: &mut Ui,
    review: &Review,
    blocks: &[Block],
    is_unfolded: &mut bool,
    room: f32,
) -> bool {
    let (lang, turn, mut send) = (kit.lang(), review.turn as usize, false);
    let is_ready = matches!(review.report, Report::Ready(_));
    let colour = if matches!(review.report, Report::Unavailable(_)) { theme::QUIET } else { theme::VIOLET };
    ui.add_space(8.0);
    let whole = card(colour).inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| {
        let mut row = paint::row(ui, 30.0);
        if is_ready {
            let button = row.with_min_x(row.right() - 150.0);
            row.max.x = button.left() - 8.0;
            let hit = kit.spot(ui, Spot(SPOTS[0], turn), row, Sense::CLICK);
            ui.painter().rect_filled(row, 8.0, colour.gamma_multiply(0.12 * hit.glow));
            hit.response.on_hover_cursor(CursorIcon::PointingHand);
            if hit.activated {
                kit.sound(Sound::Click);
                *is_unfolded ^= true;
            }
            let (label, tone) = match review.sent {
                true => (tr!(lang, "desk-findings-sent"), Tone::Dim),
                false => (tr!(lang, "desk-send-findings"), Tone::Tinted(colour)),
            };
            let spot = Spot(SPOTS[1], turn);
            send = kit.button_at(ui, spot, button, &label, tone) & kit.is_steady(spot) && !review.sent;
        }
        kit.portrait(ui, "anglerfish", row.with_max_x(row.left() + 34.0), Color32::WHITE);
        let fold = match (is_ready, *is_unfolded) {
            (false, _) => "",
            (true, false) => " ▶",
            (true, true) => " ▼",
        };
        let name = format!("{}{fold}", tr!(lang, "desk-review"));
        let name =
            paint::line(ui, row.with_min_x(row.left() + 40.0), Align2::LEFT_CENTER, &name, theme::bold(13.0), colour);
        if is_ready && *is_unfolded {
            body(kit, ui, turn, blocks, HEIGHT.min(room - 70.0));
        } else {
            let (place, summary) = (row.with_min_x(name.right() + 10.0), review.report.summary(lang));
            paint::cut_line(ui, place, Align2::LEFT_CENTER, &summary, theme::regular(13.0), theme::QUIET);
        }
    });
    // It has grown since the last frame, so it was unfolded just now.
    let height = whole.response.rect.height();
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id().with("height"), height), height));
    if height > before + 1.0 {
        ui.scroll_to_rect(whole.response.rect, None);
    }
    send
}

fn body(kit: &mut Kit, ui: &mut Ui, turn: usize, blocks: &[Block], height: f32) {
    let has_focus = SPOTS.iter().any(|name| kit.focus.current == Some(Spot(name, turn)));
    let area = ScrollArea::vertical().id_salt(turn).max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).content_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
        let width = ui.available_width();
        let guesses = blocks.iter().map(|block| markdown::guess_height(block, width));
        lazy_list(ui, guesses.enumerate(), |ui, index| markdown::block(ui, &blocks[index]));
        let (all, shown) = (ui.min_rect(), ui.clip_rect());
        let up = has_focus && all.top() < shown.top() - 4.0 && kit.pressed(Control::ScrollUp);
        let down = has_focus && all.bottom() > shown.bottom() + 4.0 && kit.pressed(Control::ScrollDown);
        if up != down {
            ui.scroll_with_delta(vec2(0.0, if up { height } else { -height } / 2.0));
        }
    });
}
