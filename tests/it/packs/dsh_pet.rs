use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidepool::pet::{Corner, Place, Settings, WorkState};

use super::*;

const DEFAULTS: &str = r#"// The plugin's own
{
  "whisperPrompt": "A square.",
  "memes": {"wave": "Says hello", "lost": "Has no picture", "../outside": "Is not in memes"},
  "workStatusTexts": [["Hm"], ["Busy", "Very busy"]],
  "physics": {"gravity": 900, "restitution": 0.5, "groundFriction": 1, "ceilingBounce": false, "throwPower": 2,
    "petCollision": true},
  "pets": [{"id": "main", "name": "Square", "size": 640, "position": {"corner": "top-left", "marginX": 10, "marginY": 5}}],
  "animations": {
    "idle": ["rest"], "turn": ["look"], "drag": [], "clicks": ["跳 一跳，好！"],
    "moves": {"default": {"minDist": 173.25, "maxDist": 693, "margin": 9, "leadSec": 0.1, "tailSec": 0.2},
      "actions": [{"name": "walk", "params": {"maxDist": "346.5"}}]},
    "categories": [{"id": "play", "weight": 3, "actions": ["跳 一跳，好！"]},
      {"id": "words", "weight": 1, "noMirror": true, "actions": ["sign"]}, {"id": "gone", "weight": 9, "actions": ["lost"]}],
    "events": {"balance": ["rich", ["rest", "look"]], "workStatus": ["look", "walk"]}
  },
  "animationWeights": {"idle": 30, "turn": 20, "move": 10}
}"#;

/// `clips` is `webm` in 0.2.11 and `thumb` in 0.1.7.
pub fn write_plugin(package: &Path, clips: &str) {
    write(package.join("assets/config.jsonc"), DEFAULTS);
    write_clips(&package.join("assets").join(clips), &["rest", "look", "walk", "sign", "跳 一跳，好！"]);
    write(package.join("assets/memes/wave.png"), encoded(&sheet(1, 1), ImageFormat::Png));
    write(package.join("assets/outside.png"), "");
}

pub fn installed(home: &Home) -> PathBuf {
    home.path().join("profiles/web/node_modules/dsh-pet")
}

fn width_of(species: &Species, id: &str) -> u16 {
    let index = species.repertoire.clips.iter().position(|clip| clip.id == id).unwrap();
    film(species).stills(index, &[0.0], None).unwrap()[0].pixmap.width()
}

#[test]
fn the_installed_plugin_is_a_species() {
    let home = Home::new();
    write_plugin(&installed(&home), "webm");
    let library = load(&home);
    assert_eq!(library.problems, []);
    let main = species(&library, "dsh-pet");
    assert_eq!(having(main, Role::Click), ["跳 一跳，好！"]);
    assert_eq!(having(main, Role::Balance(1)), ["rest", "look"]);
    assert_eq!(having(main, Role::Work(WorkState::Working)), ["walk"]);
    says(&main.pack.notes, &["lost, rich"]);

    let repertoire = &main.repertoire;
    assert_eq!((repertoire.idle, repertoire.turn, repertoire.travel), (30.0, 20.0, 10.0));
    let categories: Vec<_> = repertoire.categories.iter().map(|one| (&*one.name.en, one.weight)).collect();
    assert_eq!(categories, [("play", 30.0), ("words", 10.0)]);
    assert_eq!(having(main, Role::Pastime(repertoire.categories[1].id.clone())), ["sign"]);
    assert!(repertoire.clips.iter().all(|clip| clip.mirrors == (clip.id != "sign")));
    let stride = repertoire.clips.iter().find(|clip| clip.id == "walk").unwrap().stride;
    assert_eq!([stride.shortest, stride.longest, stride.lead, stride.tail, stride.margin], [1.0, 2.0, 0.1, 0.2, 9.0]);

    assert_eq!((&*main.persona, main.work_lines[1].len(), main.stage.faces_right), ("A square.", 2, false));
    assert_eq!(main.pack.physics.map(|physics| (physics.gravity, physics.ceiling)), Some((900.0, false)));
    let picture = installed(&home).join("assets/memes/wave.png");
    assert_eq!(main.pack.stickers, [("Says hello".into(), picture)]);
    let [pet] = &main.pack.pets[..] else { panic!() };
    assert_eq!(
        (&*pet.name, pet.size, pet.corner, pet.margin_x, pet.margin_y),
        ("Square", 240, Corner::TopLeft, 210, 85)
    );
}

#[test]
fn the_users_clips_come_before_the_plugins_in_either_layout() {
    for (theirs, ours) in [("webm", "main-animation/webm"), ("thumb", "main-animation")] {
        let home = Home::new();
        write_plugin(&installed(&home), theirs);
        let user = home.path().join("dsh-pet");
        write(user.join(ours).join("Rest.WEBM"), clip("opaque.webm"));
        write(user.join(ours).join("look.webm"), clip("vp8.webm"));
        write_clips(&user.join(ours), &["extra"]);
        write(user.join("main-animation/mov/walk.mov"), clip("hevc.mov"));
        write_kind(&user.join("backup"), "loner", RESTING, &["rest"]);
        write(user.join("pet/borrower-config.jsonc"), "{}");
        write_kind(&user.join("pet"), "loner", "{}", &["walk"]);
        let library = load(&home);
        for id in ["dsh-pet", "dsh-pet:borrower"] {
            assert_eq!([width_of(species(&library, id), "rest"), width_of(species(&library, id), "look")], [64, 16]);
        }
        let extra = species(&library, "dsh-pet").repertoire.clips.last().unwrap();
        assert_eq!((&*extra.id, extra.roles.len()), ("extra", 0));
        assert_eq!(library.problems.len(), 1);
        says(&library.problems, &["look.webm", "VP8"]);

        let loner = species(&library, "dsh-pet:loner");
        assert_eq!((loner.repertoire.clips.len(), having(loner, Role::Idle)), (1, vec!["walk"]));
    }
}

#[test]
fn a_config_is_laid_over_the_defaults_key_by_key() {
    let home = Home::new();
    write_plugin(&installed(&home), "webm");
    let config = "\u{feff}{ /* mine */\r\n".to_owned()
        + r#""whisperPrompt": "See a // b", "physics": {"gravity": 5}, // not all six
        "animations": {"idle": ["look"], "events": {"balance": ["rich"]},},
        "animationWeights": {"idle": -1, "turn": 0, "move": 0},
        "pets": [
          {"id": "one", "size": "320", "display": " Web", "whisperEnabled": true, "position": {"marginY": "0",},},
          {"id": "a/b"}, {"id": "one"}, {"id": "two", "name": "Two", "size": 99999, "display": "everywhere"},
        ],}"#;
    write(home.path().join("dsh-pet/main-config.json"), config);
    write(home.path().join("dsh-pet/pet/pig-config.json"), r#"{"pets": [{"id": "two"}, {"id": "three"}]}"#);
    let library = load(&home);
    let main = species(&library, "dsh-pet");
    assert_eq!((&*main.persona, main.pack.physics.unwrap().gravity), ("See a // b", 900.0));
    assert_eq!((main.repertoire.clips.len(), main.repertoire.idle, main.repertoire.turn), (1, 70.0, 20.0));
    let pets: Vec<_> = main.pack.pets.iter().map(|pet| (&*pet.name, pet.size, pet.place, pet.murmurs)).collect();
    assert_eq!(pets, [("one", 120, Place::Home, false), ("Two", 480, Place::Both, false)]);
    assert_eq!((main.pack.pets[0].corner, main.pack.pets[0].margin_x), (Corner::TopLeft, 110));
    for words in ["physics: missing", "animationWeights.idle", "\"a/b\"", "\"one\"", "everywhere"] {
        says(&main.pack.notes, &["main-config.json", words]);
    }
    let pig = species(&library, "dsh-pet:pig");
    assert_eq!((&*pig.persona, pig.pack.pets.len(), &*pig.pack.pets[0].name), ("A square.", 1, "three"));

    write(home.path().join("dsh-pet/main-config.json"), "{\n\"pets\": [");
    let library = load(&home);
    says(&library.problems, &["main-config.json", "line 2"]);
    assert_eq!(having(species(&library, "dsh-pet"), Role::Idle), ["rest"]);
}

#[test]
fn packs_need_no_plugin_and_may_be_dropped_in() {
    let home = Home::new();
    write(home.path().join("dsh-pet/main-config.json"), "{}");
    write_kind(&pets(&home), "loose", RESTING, &["rest"]);
    write_kind(
        &pets(&home).join("download/pet"),
        "deep",
        r#"{"animations": {"moves": {"actions": [{"name": "go"}]}}}"#,
        &["go"],
    );
    let library = load(&home);
    assert_eq!((added(&library), &library.problems[..]), (vec!["dsh-pet:deep", "dsh-pet:loose"], &[][..]));
    let walk = &species(&library, "dsh-pet:deep").repertoire.clips[0];
    assert!(walk.stride.lead + walk.stride.tail < walk.seconds);

    write_plugin(&pets(&home).join("package"), "webm");
    assert_eq!(added(&load(&home)), ["dsh-pet", "dsh-pet:deep", "dsh-pet:loose"]);
}

#[test]
fn mutated_configs_give_a_sound_species_or_a_reason() {
    let (home, mut dice) = (Home::new(), Pcg32::seed_from_u64(4));
    let user = home.path().join("dsh-pet");
    write_clips(&user.join("main-animation"), &["rest", "look", "walk", "sign"]);
    let strays = ["-1", "0", "1e308", "\"NaN\"", "null", "[]", "{}", "\"\"", "true", "\"\\u0000\""];
    for case in 0..400 {
        let mut words: Vec<_> = DEFAULTS.split_inclusive([':', ',', '[', '{']).map(String::from).collect();
        for _ in 0..dice.random_range(1..6) {
            let at = dice.random_range(1..words.len());
            if words[at - 1].ends_with(':') && words[at].ends_with(',') {
                let closers: String = words[at].matches(['}', ']']).collect();
                words[at] = format!("{}{closers},", strays[dice.random_range(0..strays.len())]);
            } else if dice.random_ratio(1, 8) {
                words.remove(at);
            }
        }
        write(user.join(format!("pet/{case}-config.json")), words.concat());
    }
    let library = load(&home);
    assert!(added(&library).len() > 200 && library.problems.len() > 20, "{}", library.problems.len());
    for species in library.species.iter().filter(|species| species.id.starts_with("dsh-pet:")) {
        let repertoire = &species.repertoire;
        let pastimes: f64 = repertoire.categories.iter().map(|category| category.weight).sum();
        assert!((repertoire.idle + repertoire.turn + repertoire.travel + pastimes - 100.0).abs() < 1e-6);
        assert!(!having(species, Role::Idle).is_empty());
        assert!(repertoire.clips.iter().all(|clip| (0.0..=clip.stride.longest).contains(&clip.stride.shortest)));
        let mut settings = Settings::default();
        settings.physics = species.pack.physics.unwrap_or_default();
        settings.pets_mut().extend(species.pack.pets.iter().map(|pet| (pet.name.clone(), pet.clone())));
        assert_eq!(settings.check(), Ok(()));
    }
}
