//! Where everything in a match goes, for the window's size. Entities and egui both follow it.

use bevy::prelude::{DetectChanges, Res, ResMut, Resource};
use bevy_egui::egui::{Pos2, Rect, vec2};

use crate::app::viewport::Viewport;
use crate::chess::combat::{Cell, WIDTH};
use crate::chess::{ROWS, Side};

const FIELD_PADDING: f32 = 6.0;
const HEADER: f32 = 64.0;
const TRAITS: f32 = 26.0;
const BENCH: f32 = 54.0;
const SHOP: f32 = 104.0;
/// Beside the guide's card, so that the field keeps some height in a small window.
const LOW_SHOP: f32 = 84.0;
const GAP: f32 = 7.0;
const BENCH_GAP: f32 = 5.0;
const PANEL_WIDTH: f32 = 286.0;
const PANEL_HEIGHT: f32 = 220.0;

#[derive(Resource, Clone, Copy)]
pub struct Layout {
    pub header: Rect,
    pub traits: Rect,
    pub field: Rect,
    pub bench: Rect,
    pub shop: Rect,
    /// `None` when it has to fold into a drawer.
    pub panel: Option<Rect>,
    /// The card of the guided match.
    pub guide: Option<Rect>,
    /// The side of a cell.
    pub cell: f32,
}

impl Default for Layout {
    fn default() -> Self {
        Self::within(Rect::from_min_size(Pos2::ZERO, vec2(1252.0, 626.0)), SHOP)
    }
}

pub(super) fn update(viewport: Res<Viewport>, arena: Res<super::Arena>, mut layout: ResMut<Layout>) {
    let is_guided = arena.guided().is_some();
    if viewport.is_changed() || is_guided != layout.guide.is_some() {
        *layout = if is_guided { Layout::guided(viewport.content()) } else { Layout::within(viewport.content(), SHOP) };
    }
}

impl Layout {
    /// With room for the guide's card right under the shop.
    fn guided(content: Rect) -> Self {
        let room = GAP + crate::app::guide::HEIGHT;
        let layout = Self::within(content.with_max_y(content.bottom() - room), LOW_SHOP);
        let (shop, is_below) = (layout.shop, |panel: &Rect| panel.top() > layout.shop.bottom());
        let panel = layout.panel.map(|panel| match is_below(&panel) {
            true => panel.translate(vec2(0.0, room)),
            false => panel.with_max_y(panel.bottom() + room),
        });
        let guide = Rect::from_x_y_ranges(shop.x_range(), shop.bottom() + GAP..=shop.bottom() + room);
        Self { panel, guide: Some(guide), ..layout }
    }

    fn within(content: Rect, shop: f32) -> Self {
        let fixed = HEADER + TRAITS + BENCH + shop + 2.0 * FIELD_PADDING + 4.0 * GAP;
        let cell_for = |width: f32| {
            ((width - 2.0 * FIELD_PADDING) / f32::from(WIDTH)).min((content.height() - fixed) / f32::from(ROWS))
        };
        let room_below = content.height() - fixed - 4.0 * cell_for(content.width()) - 12.0;
        let beside = room_below < PANEL_HEIGHT && content.width() >= 772.0 + PANEL_WIDTH;
        let cell = cell_for(content.width() - if beside { PANEL_WIDTH + 12.0 } else { 0.0 });
        let width = (cell * f32::from(WIDTH) + 2.0 * FIELD_PADDING).max(content.width().min(772.0));
        let panel_width = if beside { (content.width() - width).min(480.0) } else { 0.0 };
        let left = content.center().x - (width + panel_width) / 2.0;

        // Spare height goes to the panel if it is below, and otherwise a little to each row.
        let below = room_below >= PANEL_HEIGHT;
        let spare = content.height() - fixed - 4.0 * cell;
        let slack = spare.min(if below { (room_below - PANEL_HEIGHT).min(48.0) } else { 80.0 });
        let first = content.top() + if below { 0.0 } else { (spare - slack) / 2.0 };
        let mut top = first;
        let mut row = |height: f32| {
            let rect = Rect::from_min_size(Pos2::new(left, top), vec2(width, height));
            top += height + GAP + slack * 0.14;
            rect
        };
        let (header, traits) = (row(HEADER + slack * 0.12), row(TRAITS));
        let field = row(4.0 * cell + 2.0 * FIELD_PADDING);
        let (bench, shop) = (row(BENCH + slack * 0.12), row(shop + slack * 0.2));
        let panel = if below {
            Some(Rect::from_x_y_ranges(shop.x_range(), top..=content.bottom()))
        } else {
            beside
                .then(|| Rect::from_x_y_ranges(shop.right() + 12.0..=shop.right() + panel_width, first..=shop.bottom()))
        };
        Self { header, traits, field, bench, shop, panel, guide: None, cell }
    }

    pub fn cell(&self, cell: Cell) -> Rect {
        let from_centre = vec2(f32::from(cell.x()) - 6.5, f32::from(cell.row()) - 1.5) * self.cell;
        Rect::from_center_size(self.field.center() + from_centre, vec2(self.cell, self.cell))
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        cells().find(|&cell| self.cell(cell).contains(point))
    }

    pub fn bench_slot(&self, index: usize) -> Rect {
        let side = self.bench.height().min(self.bench.width() / 14.5 - BENCH_GAP + 2.0);
        let left = self.bench.left() + index as f32 * (side + BENCH_GAP);
        Rect::from_min_size(Pos2::new(left, self.bench.center().y - side / 2.0), vec2(side, side))
    }

    /// A side's end of a row, this share of its width.
    pub fn end(row: Rect, side: Side, share: f32) -> Rect {
        match side {
            Side::Blue => row.with_max_x(row.left() + row.width() * share),
            Side::Red => row.with_min_x(row.right() - row.width() * share),
        }
    }
}

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS).flat_map(|row| (0..WIDTH).filter_map(move |x| Cell::new(row, x)))
}
