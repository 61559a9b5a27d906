//! Settings and the database: what is kept, and what is never overwritten.

use std::fs;

use tidepool::store::Store;
use tidepool::store::settings::{self, Language, Settings};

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
    let saved = settings::save(folder.path(), &before, &after).unwrap();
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
        let why = settings::save(folder.path(), &Settings::default(), &Settings { volume: 1, ..Settings::default() })
            .unwrap_err();
        assert!(why.to_string().contains(named), "{why}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_damaged_or_newer_database_is_explained_and_left_alone() {
    let home = Home::new();
    let file = home.path().join("tidepool/tidepool.db");
    drop(Store::open(file.parent().unwrap()).unwrap());
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 999).unwrap();
    for (bytes, named) in [(fs::read(&file).unwrap(), "newer"), (vec![7; 4096], "damaged")] {
        fs::write(&file, &bytes).unwrap();
        let ran = home.run(&["records"]);
        assert!(ran.code == Some(1) && ran.stderr.contains(named), "{ran:?}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn several_first_runs_at_once_all_get_recorded_in_a_private_folder() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| home.run(&["match", "--blue", "bot:easy", "--red", "bot:easy"]).ok());
        }
    });
    assert_eq!(home.run(&["records"]).ok().lines().count(), 6);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&home.path().join("tidepool").metadata().unwrap()) & 0o777, 0o700);
}
