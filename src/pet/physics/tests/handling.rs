use super::*;

/// Drags to the right for 0.4 s, `along` giving the distance by then, and releases after `pause`.
fn throw(rate: f64, pause: f64, throw_power: f64, along: impl Fn(f64) -> f64) -> (Release, Vec2) {
    let mut body = Body::new(MIDDLE, SIZE);
    body.press(MIDDLE, 7.0);
    for frame in 1..=((0.4 + pause) * rate).round() as u32 {
        let seconds = f64::from(frame) / rate;
        body.drag(MIDDLE + Vec2::new(along(seconds.min(0.4)), 0.0), 7.0 + seconds);
    }
    (body.release(7.4 + pause, &Physics { throw_power, ..Physics::default() }), body.velocity())
}

#[test]
fn a_throw_follows_the_hand() {
    let eased = |speed: f64| 3_600.0 * (speed / 3_600.0).tanh();
    for rate in [10.0, 25.0, 60.0, 1_000.0] {
        let steady = |speed, pause, power| throw(rate, pause, power, |seconds| speed * seconds);
        assert_eq!(steady(490.0, 0.0, 1.0).0, Release::PutDown);
        assert_eq!(steady(510.0, 0.1, 1.0).0, Release::Thrown);
        assert_eq!(steady(2_000.0, 0.2, 1.0).0, Release::PutDown);
        assert!((steady(1_000.0, 0.0, 1.0).1 - Vec2::new(eased(1_000.0), 0.0)).length() < 1e-3);
        assert!((steady(-1_000.0, 0.0, 2.0).1.x + 2.0 * eased(1_000.0)).abs() < 1e-3);
        assert!((3_590.0..=3_600.0).contains(&steady(50_000.0, 0.0, 1.0).1.x));
    }
    // Still, then 2,000 a second for the last 60 ms: a mean of 800, and the whole bonus.
    let flick = throw(100.0, 0.0, 1.0, |seconds| 2_000.0 * (seconds - 0.34).max(0.0));
    assert!((flick.1.x - eased(1_400.0 * 1.6)).abs() < 1e-3, "{flick:?}");
}

#[test]
fn a_small_movement_is_a_click_that_squashes() {
    let mut scene = Scene::new([Body::new(MIDDLE, SIZE)]);
    assert_eq!(scene.bodies[0].press(MIDDLE, 0.0), None);
    scene.bodies[0].drag(MIDDLE + Vec2::new(4.0, 0.0), 0.001);
    assert_eq!(scene.bodies[0].state(), State::Pressed);
    assert_eq!(scene.bodies[0].release(0.002, &scene.physics), Release::Click);
    let mut heights = Vec::new();
    scene.settle(|scene| {
        heights.push(scene.bodies[0].squash().y);
        STEP
    });
    heights.sort_by(f64::total_cmp);
    assert!((heights.len() as f64 * STEP - 0.22).abs() < 0.01);
    assert!((heights[0] - 0.55).abs() < 0.01 && (1.01..1.1).contains(heights.last().unwrap()));
    assert_eq!(scene.bodies[0].centre(), MIDDLE);
}

#[test]
fn the_spring_never_overshoots_and_a_lost_release_ends_under_the_pointer() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..50 {
        let mut scene = Scene::new([Body::new(MIDDLE, SIZE)]);
        let (grip, way) = (MIDDLE + Vec2::new(30.0, -20.0), Vec2::new(rng.random_range(50.0..900.0), 0.0));
        scene.bodies[0].press(grip, 0.0);
        scene.bodies[0].drag(grip + way, 0.0);
        let mut last = MIDDLE.x;
        for _ in 0..rng.random_range(1..20) {
            scene.step(rng.random_range(0.01..0.1));
            assert!((last..=MIDDLE.x + way.x).contains(&scene.bodies[0].centre().x));
            last = scene.bodies[0].centre().x;
        }
        assert_ne!(scene.bodies[0].lean(), 0.0);
        scene.bodies[0].let_go();
        scene.settle(|_| 0.05);
        assert!(scene.bodies[0].centre().distance(MIDDLE + way) < 1e-9);
    }
}

#[test]
fn a_catch_scores_by_speed_and_smallness() {
    assert_eq!(flying(MIDDLE, (399.0, 0.0)).press(MIDDLE, 0.0), None);
    for (width, score) in [(462.0, 10), (231.0, 20), (160.0, 29)] {
        let mut body = flying(MIDDLE, (600.0, 800.0));
        body.resize(Size::new(width, 100.0));
        assert_eq!(body.press(MIDDLE, 0.0), Some(Catch { score, speed: 1_000.0 }));
        assert_eq!((body.release(0.1, &Physics::default()), body.velocity()), (Release::PutDown, Vec2::ZERO));
    }
}
