//! Where a pet may be.

use kurbo::{Axis, Point, Rect, Size, Vec2};

use crate::pet::Corner;

/// Work areas this close adjoin: what lies between them is a panel.
const WIDEST_PANEL: f64 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    /// Never empty.
    areas: Vec<Rect>,
    /// Rectangles that reach across adjoining areas.
    passages: Vec<Rect>,
}

impl Bounds {
    /// From the monitors' work areas, the primary one first.
    pub fn new(mut areas: Vec<Rect>) -> Self {
        areas.retain(|area| area.is_finite() && area.width() > 0.0 && area.height() > 0.0);
        if areas.is_empty() {
            areas.push(Rect::ZERO);
        }
        let mut all = areas.clone();
        // The second round joins passages too, which opens the point where four monitors meet.
        for axis in [Axis::Horizontal, Axis::Vertical] {
            let pairs = all.iter().enumerate().flat_map(|(i, a)| all[..i].iter().map(move |b| (*a, *b)));
            let joined: Vec<_> = pairs.filter_map(|(a, b)| passage(a, b, axis)).collect();
            all.extend(joined);
        }
        Self { passages: all.split_off(areas.len()), areas }
    }

    /// Moves `rect` wholly into the closest area. One too large for it is centred, and stands on its floor.
    pub fn nearest(&self, rect: Rect) -> Rect {
        let centres = self.areas.iter().map(|area| centres_in(*area, rect.size()));
        rect + (closest(centres, rect.center()) - rect.center())
    }

    /// The area that holds `point`, or else the closest.
    pub fn area_at(&self, point: Point) -> Rect {
        let distance = |area: &Rect| clamp(point, *area).distance_squared(point);
        self.areas.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// The centre of a body in a corner of the first area.
    pub fn corner(&self, corner: Corner, size: Size, margins: Vec2) -> Point {
        let room = centres_in(self.areas[0], size);
        let at = match corner {
            Corner::TopLeft => (room.x0 + margins.x, room.y0 + margins.y),
            Corner::TopRight => (room.x1 - margins.x, room.y0 + margins.y),
            Corner::BottomLeft => (room.x0 + margins.x, room.y1 - margins.y),
            Corner::BottomRight => (room.x1 - margins.x, room.y1 - margins.y),
        };
        clamp(at.into(), room)
    }

    /// For a body of `size` that may rise `sky` above the top edges.
    pub(super) fn space(&self, size: Size, sky: f64) -> Space<'_> {
        Space { bounds: self, size, sky }
    }
}

/// Where the centre of one body may be.
#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    bounds: &'a Bounds,
    size: Size,
    sky: f64,
}

impl Space<'_> {
    fn rooms(self) -> impl Iterator<Item = Rect> {
        let fits = move |way: &&Rect| way.width() >= self.size.width && way.height() >= self.size.height;
        let all = self.bounds.areas.iter().chain(self.bounds.passages.iter().filter(fits));
        all.map(move |rect| centres_in(*rect, self.size)).map(move |room| Rect { y0: room.y0 - self.sky, ..room })
    }

    pub fn confine(self, centre: Point) -> Point {
        closest(self.rooms(), centre)
    }

    /// How far a confined centre can go each way along `axis`.
    pub fn span(self, centre: Point, axis: Axis) -> (f64, f64) {
        let (along, aside) = (centre.get_coord(axis), centre.get_coord(axis.cross()));
        let mut span = (along, along);
        loop {
            let before = span;
            for room in self.rooms() {
                let ((low, high), (left, right)) = (extent(room, axis), extent(room, axis.cross()));
                if (left..=right).contains(&aside) && low <= span.1 && high >= span.0 {
                    span = (span.0.min(low), span.1.max(high));
                }
            }
            if span == before {
                return span;
            }
        }
    }
}

fn extent(rect: Rect, axis: Axis) -> (f64, f64) {
    match axis {
        Axis::Horizontal => (rect.x0, rect.x1),
        Axis::Vertical => (rect.y0, rect.y1),
    }
}

/// The length of both rectangles along `axis`, by the breadth that they share.
fn passage(a: Rect, b: Rect, axis: Axis) -> Option<Rect> {
    let shared = Rect { x0: a.x0.max(b.x0), y0: a.y0.max(b.y0), x1: a.x1.min(b.x1), y1: a.y1.min(b.y1) };
    let both = a.union(b);
    let (gap, way) = match axis {
        Axis::Horizontal => (-shared.width(), Rect { x0: both.x0, x1: both.x1, ..shared }),
        Axis::Vertical => (-shared.height(), Rect { y0: both.y0, y1: both.y1, ..shared }),
    };
    let adds = !a.contains_rect(way) && !b.contains_rect(way);
    (gap <= WIDEST_PANEL && way.width() > 0.0 && way.height() > 0.0 && adds).then_some(way)
}

fn centres_in(area: Rect, size: Size) -> Rect {
    let (middle, floor) = (area.center().x, area.y1 - size.height / 2.0);
    Rect {
        x0: (area.x0 + size.width / 2.0).min(middle),
        y0: (area.y0 + size.height / 2.0).min(floor),
        x1: (area.x1 - size.width / 2.0).max(middle),
        y1: floor,
    }
}

fn clamp(point: Point, rect: Rect) -> Point {
    Point::new(point.x.max(rect.x0).min(rect.x1), point.y.max(rect.y0).min(rect.y1))
}

fn closest(rooms: impl Iterator<Item = Rect>, point: Point) -> Point {
    let candidates = rooms.map(|room| clamp(point, room));
    candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
}
