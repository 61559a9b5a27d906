//! `settings.toml` as people edit it, and when it is damaged.

use std::fs;

use tidepool::hub::Update;
use tidepool::pet::{Corner, Place};
use tidepool::store::settings::{self, Language, Settings};

use super::{BOTS, Face, encodings, write};
use crate::support::Home;

#[test]
fn saving_one_setting_keeps_comments_unknown_keys_and_edits_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let file = settings::path(folder.path());
    let before = settings::load(folder.path()).unwrap();
    fs::write(
        &file,
        "\u{feff}# mine\r\nvolume = 10 # quiet\r\nlanguage = 'ZH-cn'\r\nfuture = 1\r\n\r\n[models]\r\nattempts = 7\r\n",
    )
    .unwrap();
    let mut after = Settings { volume: 30, ..before.clone() };
    after.chess.red_prompt = "two\n\"lines\" '''".into();
    after.models.timeout_seconds = 60;
    let saved = settings::Unsaved::default().save(folder.path(), &before, &after).unwrap();
    assert_eq!(
        (saved.volume, saved.language, saved.models.attempts, saved.models.timeout_seconds),
        (30, Language::Zh, 7, 60)
    );
    assert_eq!(saved.chess, after.chess);
    let text = fs::read_to_string(&file).unwrap();
    assert!(["# mine", "volume = 30 # quiet", "future = 1"].iter().all(|kept| text.contains(kept)), "{text}");
}

#[test]
fn a_bad_settings_file_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = settings::path(folder.path());
    for (text, named) in [
        ("volume = 10\nlangu", "line 2"),
        ("music_volume = 101", "music_volume"),
        ("[models]\nattempts = 0", "models.attempts"),
        ("[chess]\nred = 'bot:eazy'", "eazy"),
    ] {
        fs::write(&file, text).unwrap();
        let why = settings::Unsaved::default()
            .save(folder.path(), &Settings::default(), &Settings { volume: 1, ..Settings::default() })
            .unwrap_err();
        assert!(why.to_string().contains(named), "{why}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

const CLEAN: &str = "language = \"zh\"\nvolume = 30\nreduce_motion = true\n\n[chess]\nred_prompt = \"\"\"获胜\nnow\"\"\"\n\n\
    [race]\ngames_off = [\"mines\"]\n\n[pet.pets.Mine]\nplace = \"desktop\"\ncorner = \"top-left\"\n";

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one_and_is_edited_in_their_spelling() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), settings::path(folder.path()));
    fs::write(&file, CLEAN).unwrap();
    let clean = settings::load(folder).unwrap();
    let pet = &clean.pet.pets()["Mine"];
    assert_eq!((&*clean.chess.red_prompt, pet.place, pet.corner), ("获胜\nnow", Place::Desktop, Corner::TopLeft));
    let loose = "Language = ' ZH '\nVOLUME = '30'\nreduce-motion = 'True'\n[Chess]\nredPrompt = \"获胜\\nnow\"\n\
        [Race]\ngames_off = ['Mines']\n[PET.Pets.Mine]\nPlace = 'Desktop'\ncorner = 'Top Left'\nsize = 160.0\n";
    for bytes in encodings(CLEAN).into_iter().chain([loose.into()]) {
        fs::write(&file, &bytes).unwrap();
        assert_eq!((settings::load(folder), settings::remarks(folder)), (Ok(clean.clone()), Ok(Vec::new())));
        assert_eq!(settings::language(folder), Language::Zh);
    }
    let mut after = Settings { volume: 31, ..clean.clone() };
    after.chess.red_prompt = "Lose".into();
    assert_eq!(settings::Unsaved::default().save(folder, &clean, &after), Ok(after));
    let edited = loose.replace("'30'", "31").replace("获胜\\nnow", "Lose");
    assert_eq!(fs::read_to_string(&file).unwrap(), edited);
}

#[test]
fn what_is_ignored_is_pointed_out_in_the_terminal_and_once_in_the_window() {
    for (text, words) in [
        (
            "[models]\nmatch_token = 5",
            "models.match_token is not known, and is ignored. Did you mean models.match_tokens?",
        ),
        ("[modles]\nattempts = 5", "Did you mean models?"),
        ("[chess]\nvolume = 5", "chess.volume is not known, and is ignored. Did you mean volume?"),
        ("future = 1", "future is not known, and is ignored.\n"),
        ("[race]\ngames_off = ['tetris']", "\"tetris\", which is not a game"),
        ("", "is empty"),
    ] {
        let home = Home::new();
        write(settings::path(&home.data()), text);
        let ran = home.run(&["records"]);
        assert!(ran.code == Some(0) && ran.stderr.contains(words), "{ran:?}");
        assert!(home.run(&["doctor"]).stdout.contains(words));
        let mut face = Face::open(&home.path());
        face.reload_settings().unwrap();
        assert!(matches!(&face.problems[..], [only] if format!("{only}\n").contains(words)), "{:?}", face.problems);
    }
}

#[test]
fn the_window_points_out_each_mistake() {
    let home = Home::new();
    write(settings::path(&home.data()), "[race]\nkeep_promts = false\nnotifcations = false");
    assert_eq!(Face::open(&home.path()).problem_keys(), ["key-misspelt"; 2]);
}

#[test]
fn one_bad_value_leaves_the_window_the_others_and_is_not_reported_at_each_step_of_a_slider() {
    let home = Home::new();
    let file = settings::path(&home.data());
    write(&file, format!("Mute = true\nfuture = 1\n{CLEAN}"));
    let clean = settings::load(&home.data()).unwrap();
    write(&file, format!("Mute = true\nscale = 250\n{CLEAN}[models]\nattempts = 'many'\n"));
    assert!(clean.mute && settings::load(&home.data()).is_err());
    assert_eq!(settings::load_what_is_sound(&home.data()), clean);

    let mut face = Face::open(&home.path());
    (1..4).for_each(|volume| face.set_volume(volume));
    face.records();
    assert_eq!(face.problem_keys(), ["settings-bad"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_follows_the_system_unless_one_is_chosen() {
    let home = Home::new();
    let is_chinese = |locale: &str| {
        let help = home.tidepool().env("LANG", locale).arg("--help").output().unwrap();
        crate::support::Ran::from(help).ok().contains("用法")
    };
    assert_eq!(["zh_CN.UTF-8", "zh_TW.UTF-8", "de_DE.UTF-8", "C"].map(is_chinese), [true, true, false, false]);
    write(settings::path(&home.data()), "language = 'en'");
    assert!(!is_chinese("zh_CN.UTF-8"));
}

#[test]
fn a_damaged_file_is_explained_everywhere_in_its_own_language_and_never_written() {
    let in_gbk = encoding_rs::GBK.encode(CLEAN).0.into_owned();
    for (bytes, words) in [
        (CLEAN.as_bytes()[..CLEAN.len() - 4].to_vec(), "line 14"),
        (in_gbk, "第 6 行不是 UTF-8"),
        (CLEAN.replace("30", "300").into(), "volume 是 300"),
        (vec![0; 4096], "line 1 is not UTF-8"),
        ((0..=255).rev().collect(), "not UTF-8"),
    ] {
        let home = Home::new();
        let file = settings::path(&home.data());
        write(&file, &bytes);
        let ladder = ["ladder", "bot:easy", "bot:normal", "--pairs", "1"];
        for (args, code) in [(&BOTS[..], 1), (&ladder, 1), (&["records"], 0), (&["connect"], 0), (&["doctor"], 1)] {
            let ran = home.run(args);
            let said = format!("{}{}", ran.stdout, ran.stderr);
            assert!(ran.code == Some(code) && said.contains(words), "{args:?}: {ran:?}");
            assert_eq!(said.matches("settings.toml").count(), 1, "{said}");
        }
        let is_chinese = settings::load_what_is_sound(&home.data()).language == Language::Zh;
        assert!(is_chinese || words.is_ascii(), "the window starts in the file's language");
        let mut face = Face::open(&home.path());
        face.set_volume(1);
        let why = face.until(|update| if let Update::Settings(Err(why)) = update { Some(why) } else { None });
        assert_eq!(why.key, "settings-bad");
        face.play();
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}
