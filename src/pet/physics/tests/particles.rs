use super::*;

fn spray(seed: u64) -> Spray {
    let mut spray = Spray::new(seed);
    spray.add(Jet::splash(MIDDLE, Vec2::new(0.0, -1.0), 300.0 * (seed + 1) as f64));
    spray.add(Jet::bubbles(MIDDLE, 8));
    spray.add(Jet::burst(MIDDLE));
    spray
}

#[test]
fn particles_stay_near_and_end() {
    for seed in 0..30 {
        let (mut spray, floor) = (spray(seed), MIDDLE.y + if seed % 2 == 0 { 0.0 } else { 500.0 });
        for _ in 0..60 {
            spray.step(1.0 / 24.0, floor);
            for Particle { kind, at, radius, life_left, .. } in spray.iter() {
                assert!(at.distance(MIDDLE) + radius <= Spray::REACH && (0.0..=1.0).contains(&life_left));
                assert!(kind != ParticleKind::Drop || at.y < floor);
                assert!(kind != ParticleKind::Bubble || at.y < MIDDLE.y);
            }
        }
        assert!(spray.is_empty());
    }
}

#[test]
fn particles_are_the_same_at_any_frame_rate() {
    let after_half_a_second = |rate: u32| {
        let mut spray = spray(5);
        (0..rate / 2).for_each(|_| spray.step(1.0 / f64::from(rate), MIDDLE.y));
        spray.iter().collect::<Vec<_>>()
    };
    assert!(after_half_a_second(10).len() > 30);
    for rate in [24, 60, 144] {
        assert_eq!(after_half_a_second(rate), after_half_a_second(10));
    }
}

#[test]
fn a_flood_gives_way_to_the_newest() {
    let mut spray = Spray::new(1);
    spray.add(Jet::bubbles(MIDDLE, usize::MAX));
    spray.add(Jet::burst(MIDDLE));
    assert_eq!(spray.iter().count(), Spray::MOST);
    assert_eq!(spray.iter().filter(|particle| particle.kind == ParticleKind::Spark).count(), 20);
}
