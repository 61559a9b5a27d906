//! Long lists that cost only what is on screen.

use bevy_egui::egui::{Id, Rect, Ui, UiBuilder, vec2};

/// Rows just out of sight are drawn too, so that the focus can move on to them.
const MARGIN: f32 = 60.0;

/// Draws the rows that a scroll area shows. `rows` gives a lasting key and a guess at the height of each; the real
/// height is remembered once it has been seen.
pub fn lazy_list(ui: &mut Ui, rows: impl Iterator<Item = (usize, f32)>, mut draw: impl FnMut(&mut Ui, usize)) {
    let id = ui.id().with("heights");
    let mut heights = ui.data_mut(|data| data.remove_temp::<Vec<f32>>(id)).unwrap_or_default();
    let (visible, gap) = (ui.clip_rect().y_range().expand(MARGIN), ui.spacing().item_spacing.y);
    let mut skipped = 0.0;
    for (key, guess) in rows {
        let height = heights.get(key).copied().filter(|&known| known > 0.0).unwrap_or(guess);
        let top = ui.cursor().top() + skipped;
        if top > visible.max || top + height < visible.min {
            skipped += height + gap;
            continue;
        }
        ui.add_space(std::mem::take(&mut skipped));
        let drawn = ui.scope_builder(UiBuilder::new().id(Id::new((id, key))), |ui| draw(ui, key));
        heights.resize(heights.len().max(key + 1), 0.0);
        heights[key] = drawn.response.rect.height();
    }
    ui.add_space(skipped);
    ui.data_mut(|data| data.insert_temp(id, heights));
}

/// The same for rows of one height, of which there may be any number.
pub fn even_list(ui: &mut Ui, count: usize, height: f32, mut draw: impl FnMut(&Ui, usize, Rect)) {
    let pitch = height + 6.0;
    let list = super::paint::row(ui, count as f32 * pitch);
    let index_at = |y: f32| ((y - list.top()) / pitch) as usize;
    for index in index_at(ui.clip_rect().top() - MARGIN)..count.min(index_at(ui.clip_rect().bottom() + MARGIN) + 1) {
        draw(ui, index, Rect::from_min_size(list.min + vec2(0.0, index as f32 * pitch), vec2(list.width(), height)));
    }
}
