use super::*;
use crate::support::{Ran, files_under};

fn check(home: &Home, path: impl AsRef<Path>) -> Ran {
    home.run(&["pet", "--check", path.as_ref().to_str().unwrap()])
}

#[test]
fn each_format_is_listed_by_its_folder_or_its_config() {
    let home = Home::new();
    let (here, user) = (home.project(), home.path().join("dsh-pet"));
    dsh_pet::write_plugin(&here.join("package"), "webm");
    write_kind(&user.join("pet"), "pig", r#"{"animations": {"idle": ["rest"], "clicks": ["oink"]}}"#, &["rest"]);
    write_kind(&here.join("download"), "main", RESTING, &["rest"]);
    write(here.join("download/pet/twin-config.jsonc"), RESTING);
    write_codex(&here.join("fox"), r#"{"displayName": "Fox\u001b[31m\nred"}"#);
    write(here.join("owl.zip"), zipped(&[("pet.json", b"{}"), ("spritesheet.webp", &webp())]));
    write(here.join("ours/pet.toml"), "");
    let contents =
        || [&here, &user].map(|top| files_under(top).iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>());
    let before = contents();

    for path in [user.clone(), user.join("pet"), user.join("pet/pig-config.json")] {
        let listing = check(&home, path).ok();
        assert!(listing.starts_with("pig (dsh-pet:pig), dsh-pet format, clips: 1\n"), "{listing}");
        assert!(listing.contains("0.80 s  rest  (idle)") && listing.contains("skipped: oink"), "{listing}");
    }
    for (path, words) in [
        ("package", "(dsh-pet), dsh-pet format, clips: 5"),
        ("package/assets/config.jsonc", "walk  (travel, working)"),
        ("download", "(dsh-pet:twin)"),
        ("download/pet/twin-config.jsonc", "(dsh-pet:twin)"),
        ("download/main-config.json", "(dsh-pet), dsh-pet format, clips: 1"),
        ("fox", "Fox [31m red (codex:fox), Codex format, clips: 9"),
        ("fox/pet.json", "(codex:fox)"),
        ("fox/../fox/.", "(codex:fox)"),
        ("owl.zip", "1.06 s  Run left  (menu only)"),
        ("ours", "(whale), Tidepool format"),
        ("ours/pet.toml", "(whale), Tidepool format"),
    ] {
        let listing = check(&home, path).ok();
        assert!(listing.contains(words), "{path}: {listing}");
    }
    assert!(contents() == before);
}

#[test]
fn a_pack_that_cannot_be_used_fails_with_the_file_and_the_cause() {
    let home = Home::new();
    let here = home.project();
    write(here.join("empty/notes.txt"), "");
    write_kind(&here, "typo", "{\n\n\"animations\": ]", &["rest"]);
    write_kind(&here, "bare", RESTING, &[]);
    write_kind(&here, "safari", RESTING, &[]);
    write(here.join("safari-animation/rest.mov"), clip("hevc.mov"));
    // Only decoding finds these two.
    let mut scrambled = clip("square.webm");
    let sync_code = scrambled.windows(3).position(|bytes| bytes == [0x49, 0x83, 0x42]).unwrap();
    scrambled[sync_code] = 0;
    write_kind(&here, "scrambled", RESTING, &["rest"]);
    write(here.join("scrambled-animation/bad.webm"), scrambled);
    let png = encoded(&sheet(9, 9), ImageFormat::Png);
    write(here.join("torn/pet.json"), "{}");
    write(here.join("torn/spritesheet.png"), &png[..png.len() / 2]);
    write(here.join("blank/pet.json"), "{}");
    write_codex(&here.join("future"), r#"{"spriteVersionNumber": 3}"#);
    write(here.join("ours/pet.toml"), "name = ");
    write(here.join("other.zip"), zipped(&[("pig-config.json", b"{}")]));
    for (path, file, cause) in [
        ("nowhere", "nowhere", "Cannot read"),
        ("empty", "empty", "not a pet pack"),
        ("empty/notes.txt", "notes.txt", "not a pet pack"),
        ("typo-config.json", "typo-config.json", "line 3"),
        ("bare-config.json", "bare-config.json", "Not found: rest"),
        ("safari-config.json", "rest.mov", "HEVC"),
        ("scrambled-config.json", "bad.webm", "damaged"),
        ("torn", "spritesheet.png", "cannot be read as a picture"),
        ("blank", "pet.json", "\"spritesheet.webp\" is missing"),
        ("future", "pet.json", "spriteVersionNumber 3"),
        ("ours", "pet.toml", "line 1"),
        ("other.zip", "other.zip", "no pet.json"),
    ] {
        let ran = check(&home, path);
        assert!(ran.code == Some(1) && ran.stderr.contains(file) && ran.stderr.contains(cause), "{path}: {ran:#?}");
    }
}
