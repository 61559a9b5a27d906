use super::*;

fn any_pet(rng: &mut Pcg32, fastest: f64) -> Body {
    let centre = (rng.random_range(250.0..1600.0), rng.random_range(200.0..800.0));
    let mut body = flying(centre, Vec2::from_angle(rng.random_range(0.0..6.3)) * rng.random_range(0.0..fastest));
    body.resize(SIZE * rng.random_range(0.3..3.0));
    body
}

fn any_physics(rng: &mut Pcg32) -> Physics {
    let mut one_of = |values: &[f64]| values[rng.random_range(0..values.len())];
    Physics {
        gravity: one_of(&[0.0, 1.0, 100.0, 1_400.0, 20_000.0]),
        restitution: one_of(&[0.0, 0.78, 1.0]),
        friction: one_of(&[0.0, 2.5, 100.0]),
        ceiling: rng.random(),
        ..Physics::default()
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    for seed in 0..8 {
        let run = |frame: &mut dyn FnMut() -> f64| {
            let mut rng = Pcg32::seed_from_u64(seed);
            let mut scene = Scene::new([(); 3].map(|()| any_pet(&mut rng, 3_600.0)));
            (scene.settle(|_| frame()), scene.bodies.iter().map(Body::centre).collect::<Vec<_>>())
        };
        let mut rng = Pcg32::seed_from_u64(seed);
        let jittered = run(&mut || rng.random_range(0.0..0.2));
        assert!(!jittered.0.is_empty());
        for rate in [10.0, 24.0, 60.0, 144.0] {
            assert_eq!(run(&mut || 1.0 / rate), jittered);
        }
    }
}

#[test]
fn any_flight_stays_in_bounds_and_ends_on_a_screen() {
    let areas = [SCREEN, Rect::new(1960.0, 200.0, 3200.0, 900.0), Rect::new(-900.0, -300.0, 0.0, 1400.0)];
    let on_screen = |body: &Body| {
        let Rect { x0, y0, x1, y1 } = body.rect().inset(-1e-6);
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)];
        let panel = Rect::new(1920.0, 200.0, 1960.0, 900.0);
        corners.into_iter().all(|corner| areas.iter().chain([&panel]).any(|area| area.contains(corner)))
    };
    for seed in 0..120 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let fastest = if seed % 2 == 0 { 3_600.0 } else { 100_000.0 };
        let mut scene = Scene::new((0..=seed % 3).map(|_| any_pet(&mut rng, fastest)).collect::<Vec<_>>());
        (scene.bounds, scene.physics) = (Bounds::new(areas.into()), any_physics(&mut rng));
        scene.step(STEP);
        scene.settle(|scene| {
            assert!(!scene.physics.ceiling || scene.bodies.iter().all(on_screen), "{seed}: {:?}", scene.bodies);
            0.05
        });
        assert!(scene.bodies.iter().all(on_screen), "{seed}");
    }
}

#[test]
fn energy_never_grows() {
    for seed in 0..40 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut scene = Scene::new([any_pet(&mut rng, 3_600.0)]);
        scene.physics = any_physics(&mut rng);
        scene.step(STEP);
        let mut last = f64::INFINITY;
        scene.settle(|Scene { bodies, physics, .. }| {
            let energy = bodies[0].velocity().hypot2() / 2.0 - physics.gravity * bodies[0].centre().y;
            // Weak gravity lets go of a tired pet, which then drifts to a stop.
            let drifting = physics.gravity == 1.0 && bodies[0].flight_age() > Some(flight::TIRES_AFTER);
            assert!(energy <= last + 1e-3 || drifting, "{seed}: {last} to {energy}");
            last = energy;
            STEP
        });
    }
}

#[test]
fn a_fall_lands_squashes_and_bounces_by_the_settings() {
    let mut scene = Scene::new([flying((900.0, 80.0), Vec2::ZERO)]);
    let (mut flattest, mut tallest) = (1.0_f64, 1.0_f64);
    let impacts = scene.settle(|scene| {
        (flattest, tallest) = (flattest.min(scene.bodies[0].squash().y), tallest.max(scene.bodies[0].squash().y));
        STEP
    });
    assert_eq!((impacts[0].kind, impacts[0].at), (ImpactKind::Floor, Point::new(900.0, 1040.0)));
    assert!((impacts[0].speed - (2.0 * 1400.0 * 900.0_f64).sqrt()).abs() < 1e-6);
    assert!((impacts[1].speed / impacts[0].speed - 0.78).abs() < 1e-6);
    assert!((flattest - 0.55).abs() < 0.01 && tallest > 1.05, "{flattest} {tallest}");
    assert_eq!((scene.bodies[0].squash(), scene.bodies[0].lean()), (Vec2::new(1.0, 1.0), 0.0));
}

#[test]
fn without_a_ceiling_it_leaves_and_comes_back() {
    let mut scene = Scene::new([flying(MIDDLE, (0.0, -3_000.0))]);
    scene.physics.ceiling = false;
    let mut highest = 0.0_f64;
    scene.settle(|scene| {
        highest = highest.min(scene.bodies[0].rect().y1);
        0.1
    });
    assert!(highest < 0.0);
    assert_eq!(scene.bodies[0].rect().y1, SCREEN.y1);
}

#[test]
fn a_stall_is_not_made_up_for() {
    let after = |seconds| {
        let mut scene = Scene::new([flying(MIDDLE, (500.0, 0.0))]);
        scene.step(seconds);
        scene.bodies[0].centre()
    };
    assert_eq!(after(3_600.0), after(LONGEST_FRAME));
    assert_eq!([after(-1.0), after(f64::NAN)], [MIDDLE; 2]);
}

#[test]
fn a_collision_keeps_momentum_at_any_speed() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..100 {
        let speed = rng.random_range(500.0..80_000.0);
        let mut target =
            Body::new(Point::new(900.0, rng.random_range(470.0..530.0)), SIZE * rng.random_range(0.3..2.0));
        target.walk(rng.random_range(0.0..300.0), &Bounds::new(vec![SCREEN]));
        let mut scene = Scene::new([flying((300.0, 500.0), (speed, 0.0)), target]);
        scene.physics.gravity = 0.0;
        let impacts = (0..1_000).map(|_| scene.step(STEP)).find(|impacts| !impacts.is_empty()).unwrap();
        assert_eq!(
            impacts.iter().map(|hit| (hit.body, hit.kind)).collect::<Vec<_>>(),
            [0, 1].map(|i| (i, ImpactKind::Pet))
        );
        let weighed = || scene.bodies.iter().map(|body| ((body.size().width / SIZE.width).powi(2), body.velocity()));
        let momentum: Vec2 = weighed().map(|(mass, velocity)| velocity * mass).sum();
        let energy: f64 = weighed().map(|(mass, velocity)| velocity.hypot2() * mass).sum();
        assert!((momentum - Vec2::new(speed, 0.0)).length() < 1e-6);
        assert!((0.99..1.0).contains(&(energy / speed.powi(2))));
        assert_eq!(scene.bodies[1].state(), State::Flying);
    }
}

#[test]
fn a_held_pet_knocks_others_but_a_walking_one_does_not() {
    let is_knocked = |held: bool, collisions: bool| {
        let mut scene = Scene::new([Body::new(Point::new(600.0, 500.0), SIZE), Body::new(MIDDLE, SIZE)]);
        scene.physics.collisions = collisions;
        if held {
            scene.bodies[0].press(Point::new(600.0, 500.0), 0.0);
            scene.bodies[0].drag(MIDDLE, 0.1);
        }
        for _ in 0..60 {
            scene.bodies[0].walk(5.0, &scene.bounds);
            scene.step(1.0 / 60.0);
        }
        assert!(scene.bodies[0].centre().distance(MIDDLE) < 1.0);
        scene.bodies[1].centre() != MIDDLE
    };
    assert_eq!([is_knocked(true, true), is_knocked(true, false), is_knocked(false, true)], [true, false, false]);
}
