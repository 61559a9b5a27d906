use jiff::civil::date;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::pet::{Category, Clip, Name, Stride};

const FRAME: f64 = 1.0 / 24.0;

fn clip(id: &str, role: Role) -> Clip {
    let (name, stride) = (Name::new(id), Stride::default());
    Clip { id: id.into(), name, seconds: 4.0, roles: vec![role], season: None, mirrors: true, stride }
}

fn repertoire() -> Repertoire {
    let play = || Role::Pastime("play".into());
    let mut clips = vec![
        clip("idle", Role::Idle),
        clip("turn", Role::Turn),
        clip("swim", Role::Travel),
        clip("ball", play()),
        clip("kite", play()),
        Clip { season: "12-24..12-26".parse().ok(), ..clip("tree", play()) },
        Clip { mirrors: false, ..clip("sign", play()) },
        clip("drag", Role::Drag),
        clip("giggle", Role::Click),
        clip("sleep", Role::Sleep),
        clip("wake", Role::Wake),
    ];
    clips.extend(WorkState::ALL.map(|state| clip(&format!("{state:?}"), Role::Work(state))));
    let categories = vec![Category { id: "play".into(), name: Name::default(), weight: 60.0 }];
    Repertoire { clips, idle: 20.0, turn: 10.0, travel: 10.0, categories }
}

struct Stage {
    director: Director,
    repertoire: Repertoire,
    around: Situation,
}

impl Stage {
    fn new(seed: u64) -> Self {
        let around = Situation {
            grip: Grip::Free,
            work: None,
            date: date(2027, 6, 1),
            room_left: 300.0,
            room_right: 300.0,
            width: 160.0,
            sleep_after: None,
            calm: false,
        };
        Self { director: Director::new(seed, true, true), repertoire: repertoire(), around }
    }

    fn step(&mut self, seconds: f64) -> Step {
        let step = self.director.step(seconds, &self.repertoire, &self.around);
        self.around.room_left += step.walked;
        self.around.room_right -= step.walked;
        step
    }

    fn playing(&self) -> &str {
        &self.repertoire.clips[self.director.clip()].id
    }

    /// The clips that began.
    fn run(&mut self, seconds: f64) -> Vec<String> {
        let mut began = Vec::new();
        for _ in 0..(seconds / FRAME) as u32 {
            if self.step(FRAME).began {
                began.push(self.playing().into());
            }
        }
        began
    }
}

#[test]
fn the_chain_keeps_to_its_weights_and_the_date() {
    let mut stage = Stage::new(1);
    let played = stage.run(12_000.0);
    let share = |ids: &[&str]| played.iter().filter(|id| ids.contains(&id.as_str())).count() * 100 / played.len();
    assert!((17..=23).contains(&share(&["idle"])) && (56..=64).contains(&share(&["ball", "kite", "sign"])));
    assert!(!played.contains(&"tree".into()));
    assert!(played.windows(2).all(|pair| pair[0] != pair[1] || !["ball", "kite"].contains(&pair[0].as_str())));
    stage.around.date = date(2027, 12, 25);
    assert!(stage.run(200.0).contains(&"tree".into()));
}

#[test]
fn a_work_state_loops_without_restarting_and_its_end_plays_once() {
    let mut stage = Stage::new(2);
    stage.around.work = Some(WorkState::Working);
    stage.around.sleep_after = Some(60.0);
    assert_eq!(stage.run(3_600.0), ["Working"]);
    stage.director.react(Role::Click);
    assert_eq!(stage.run(10.0), ["giggle", "Working"]);
    stage.around.work = Some(WorkState::Success);
    let after = stage.run(40.0);
    assert_eq!(after[..2], ["Success", "idle"]);
    assert!(!after[1..].contains(&"Success".into()));
}

#[test]
fn it_falls_asleep_goes_still_and_wakes() {
    let mut stage = Stage::new(3);
    stage.around.sleep_after = Some(30.0);
    assert_eq!(stage.run(45.0).last().unwrap(), "sleep");
    assert!(stage.director.is_still() && stage.step(1_000.0) == Step::default());
    stage.director.stir();
    assert_eq!(stage.run(5.0), ["wake", "idle"]);
}

#[test]
fn a_hand_comes_before_everything() {
    let mut stage = Stage::new(4);
    (stage.around.work, stage.around.grip) = (Some(WorkState::Waiting), Grip::Held);
    stage.director.react(Role::Click);
    assert_eq!(stage.run(30.0), ["drag"]);
    stage.around.grip = Grip::Free;
    assert_eq!(stage.run(1.0), ["Waiting"]);
}

#[test]
fn a_calm_pet_moves_only_when_something_happens() {
    let mut stage = Stage::new(5);
    stage.around.calm = true;
    assert!(stage.run(600.0) == ["idle"] && stage.director.is_still());
    stage.director.react(Role::Cheer);
    assert_eq!(stage.run(10.0), ["Success", "idle"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn it_walks_the_way_it_faces_within_its_room_and_never_mirrors_lettering(seed: u64, frame in 0.004..0.2) {
        let mut stage = Stage::new(seed);
        let mut travelled = 0.0;
        for _ in 0..(600.0 / frame) as u32 {
            let (faced_left, was) = (stage.director.is_mirrored(), stage.playing().to_owned());
            let step = stage.step(frame);
            travelled += step.walked.abs();
            prop_assert!(step.walked == 0.0 || (step.walked < 0.0) == faced_left);
            prop_assert!(stage.around.room_left.min(stage.around.room_right) > 19.99);
            prop_assert!(stage.playing() != "sign" || !stage.director.is_mirrored());
            if step.began && stage.playing() != "swim" {
                let (left, right) = (stage.around.room_left, stage.around.room_right);
                let should_face_left = if left.min(right) < 72.0 { right < left } else { faced_left != (was == "turn") };
                prop_assert_eq!(stage.director.is_mirrored(), should_face_left);
            }
        }
        prop_assert!(travelled > 100.0);
    }

    #[test]
    fn any_part_of_a_repertoire_can_be_played(seed: u64, kept in 1..1u32 << 17) {
        let mut stage = Stage::new(seed);
        let mut bits = (0..).map(|bit| kept >> bit & 1 == 1);
        stage.repertoire.clips.retain(|_| bits.next().unwrap());
        let mut dice = Pcg32::seed_from_u64(seed);
        for _ in 0..50 {
            stage.around.grip = *[Grip::Free, Grip::Free, Grip::Held, Grip::Flying].choose(&mut dice).unwrap();
            stage.around.work = WorkState::ALL.get(dice.random_range(0..12)).copied();
            stage.around.sleep_after = dice.random::<bool>().then_some(1.0);
            stage.director.request(dice.random_range(0..40));
            prop_assert!(stage.run(3.0).len() <= 3);
            prop_assert!(stage.around.room_left.is_finite());
        }
    }
}
