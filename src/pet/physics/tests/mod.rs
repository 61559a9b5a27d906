mod flying;
mod handling;
mod particles;

use kurbo::{Point, Rect, Size, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::pet::{Corner, Physics};

const SCREEN: Rect = Rect::new(0.0, 0.0, 1920.0, 1040.0);
const SIZE: Size = Size::new(160.0, 120.0);
const MIDDLE: Point = Point::new(900.0, 500.0);

struct Scene {
    bodies: Vec<Body>,
    bounds: Bounds,
    physics: Physics,
    pool: Pool,
}

impl Scene {
    fn new(bodies: impl Into<Vec<Body>>) -> Self {
        let (physics, pool) = Default::default();
        Self { bodies: bodies.into(), bounds: Bounds::new(vec![SCREEN]), physics, pool }
    }

    fn step(&mut self, seconds: f64) -> Vec<Impact> {
        self.pool.step(&mut self.bodies.iter_mut().collect::<Vec<_>>(), seconds, &self.bounds, &self.physics)
    }

    /// Runs until all is still, which must be within 40 seconds.
    fn settle(&mut self, mut frame: impl FnMut(&Self) -> f64) -> Vec<Impact> {
        let (mut impacts, mut elapsed) = (Vec::new(), 0.0);
        while !self.bodies.iter().all(Body::is_still) {
            let seconds = frame(self);
            impacts.extend(self.step(seconds));
            elapsed += seconds;
            assert!(elapsed < 40.0, "{:?} {:?}", self.physics, self.bodies);
        }
        impacts
    }
}

fn flying(centre: impl Into<Point>, velocity: impl Into<Vec2>) -> Body {
    let mut body = Body::new(centre.into(), SIZE);
    body.launch(velocity.into(), 0.0);
    body
}

#[test]
fn a_stale_place_moves_into_the_closest_area() {
    let right = Rect::new(1920.0, 200.0, 3200.0, 900.0);
    let bounds = Bounds::new(vec![SCREEN, right]);
    let at = |x, y| Rect::from_origin_size((x, y), SIZE);
    assert_eq!(bounds.nearest(at(50.0, 60.0)), at(50.0, 60.0));
    assert_eq!(bounds.nearest(at(5000.0, 0.0)), at(3040.0, 200.0));
    assert_eq!(bounds.nearest(at(1800.0, 400.0)), at(1760.0, 400.0));
    assert_eq!(bounds.area_at(Point::new(2500.0, 0.0)), right);
    assert_eq!(bounds.corner(Corner::BottomRight, SIZE, Vec2::new(60.0, 0.0)), Point::new(1780.0, 980.0));
    assert_eq!(bounds.corner(Corner::TopLeft, SIZE, Vec2::new(1e6, 10.0)), Point::new(1840.0, 70.0));
    assert!(Bounds::new(Vec::new()).nearest(at(1.0, 1.0)).is_finite());
}

#[test]
fn an_edge_is_open_only_where_the_body_fits_through() {
    let ends_at = |y, other: Rect| {
        let mut body = Body::new(Point::new(900.0, y), SIZE);
        body.walk(1e5, &Bounds::new(vec![SCREEN, other]));
        body.rect().x1
    };
    let past_a_panel = Rect::new(1968.0, 200.0, 3200.0, 900.0);
    assert_eq!(ends_at(500.0, past_a_panel), 3200.0);
    assert_eq!(ends_at(850.0, past_a_panel), 1920.0);
    assert_eq!(ends_at(980.0, Rect::new(1920.0, 940.0, 3200.0, 2000.0)), 1920.0);
    assert_eq!(ends_at(500.0, SCREEN + Vec2::new(2400.0, 0.0)), 1920.0);

    let grid = [(0.0, 0.0), (1920.0, 0.0), (0.0, 1080.0), (1920.0, 1080.0)].map(|by| SCREEN + Vec2::from(by));
    let mut body = Body::new(Point::new(900.0, 1060.0), SIZE);
    body.walk(1e5, &Bounds::new(grid.into()));
    assert_eq!(body.centre(), Point::new(3760.0, 1060.0));
}
