use super::*;

/// Asserts that a sound pack loads beside whatever else is there, and that nothing else does.
#[track_caller]
fn problems_beside_a_sound_pack(home: &Home) -> Vec<Message> {
    write_kind(&pets(home).join("sound"), "sound", RESTING, &["rest"]);
    let library = load(home);
    assert_eq!(added(&library), ["dsh-pet:sound"]);
    library.problems
}

#[test]
fn no_path_leads_out_of_a_pack() {
    let home = Home::new();
    let pets = pets(&home);
    write(pets.join("secret.webp"), webp());
    write_clips(&pets, &["secret"]);
    let sheet_at = |path: &str| serde_json::json!({"spritesheetPath": path}).to_string();
    write(pets.join("up/pet.json"), sheet_at("../secret.webp"));
    write(pets.join("back/pet.json"), sheet_at("..\\secret.webp"));
    write(pets.join("absolute/pet.json"), sheet_at(pets.join("secret.webp").to_str().unwrap()));
    write(pets.join("up.zip"), zipped(&[("a/pet.json", sheet_at("../s.webp").as_bytes()), ("s.webp", &webp())]));
    write(pets.join("slip.zip"), zipped(&[("../pet.json", b"{}"), ("../spritesheet.webp", &webp())]));
    write_kind(&pets, "climber", r#"{"animations": {"idle": ["../secret"]}}"#, &[]);
    fs::create_dir(pets.join("climber-animation")).unwrap();
    let problems = problems_beside_a_sound_pack(&home);
    for pack in ["up:", "back:", "absolute:", "up.zip", "slip.zip", "climber-animation"] {
        says(&problems, &[pack, "leads outside"]);
    }
}

#[cfg(unix)]
#[test]
fn links_out_pipes_and_devices_are_refused() {
    use std::os::unix::fs::symlink;
    let home = Home::new();
    let (pets, outside) = (pets(&home), home.project());
    write_codex(&outside, "{}");
    write_kind(&outside, "far", RESTING, &["rest"]);
    for pack in ["sheet/pet.json", "folder/folder-config.json", "clip/clip-config.json", "pipe/pipe-config.json"] {
        write(pets.join(pack), RESTING);
    }
    for folder in ["clip/clip-animation", "pipe/pipe-animation", "manifest", "stuck", "ring"] {
        fs::create_dir(pets.join(folder)).unwrap();
    }
    symlink(outside.join("spritesheet.webp"), pets.join("sheet/spritesheet.webp")).unwrap();
    symlink(outside.join("pet.json"), pets.join("manifest/pet.json")).unwrap();
    symlink(outside.join("far-animation"), pets.join("folder/folder-animation")).unwrap();
    symlink(outside.join("far-animation/rest.webm"), pets.join("clip/clip-animation/rest.webm")).unwrap();
    symlink("/dev/zero", pets.join("zero-config.json")).unwrap();
    symlink(".", pets.join("ring/again")).unwrap();
    let pipes = ["pipe/pipe-animation/rest.webm", "stuck/pet.json", "stuck.zip"].map(|pipe| pets.join(pipe));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    let problems = problems_beside_a_sound_pack(&home);
    for name in ["spritesheet.webp", "pet.json", "folder-animation", "rest.webm"] {
        says(&problems, &[name, "leads outside"]);
    }
    for name in ["zero-config.json", "rest.webm", "stuck/pet.json", "stuck.zip"] {
        says(&problems, &[name, "not a plain file"]);
    }
    says(&problems, &["ring is not a pet pack"]);
}

#[cfg(unix)]
#[test]
fn the_links_of_users_and_of_pnpm_are_followed() {
    use std::os::unix::fs::symlink;
    let home = Home::new();
    let (outside, plugin, user) = (home.project(), dsh_pet::installed(&home), home.path().join("dsh-pet/pet"));
    write_codex(&outside.join("fox"), "{}");
    write_kind(&outside, "pig", RESTING, &["rest"]);
    dsh_pet::write_plugin(&plugin.with_file_name(".pnpm/dsh-pet@1/node_modules/dsh-pet"), "webm");
    [&pets(&home), &user].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    symlink(outside.join("fox"), pets(&home).join("fox")).unwrap();
    ["pig-config.json", "pig-animation"]
        .into_iter()
        .for_each(|name| symlink(outside.join(name), user.join(name)).unwrap());
    symlink(".pnpm/dsh-pet@1/node_modules/dsh-pet", plugin).unwrap();
    let library = load(&home);
    assert_eq!((added(&library), &library.problems[..]), (vec!["dsh-pet", "dsh-pet:pig", "codex:fox"], &[][..]));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let home = Home::new();
    let pets = pets(&home);
    let bomb = zipped(&[("pet.json", &vec![b' '; 5 << 20])]);
    write(pets.join("bomb.zip"), &bomb);
    // The same, with each of its records of the size made small.
    let mut liar = bomb;
    while let Some(at) = liar.windows(4).position(|size| size == (5_u32 << 20).to_le_bytes()) {
        liar[at + 2] = 1;
    }
    write(pets.join("liar.zip"), liar);
    write(pets.join("vast/pet.json"), "{}");
    write(pets.join("vast/spritesheet.png"), encoded(&RgbaImage::new(20_000, 1), ImageFormat::Png));
    write(pets.join("fat-config.json"), vec![b' '; 5 << 20]);
    write(pets.join("deep-config.json"), "[".repeat(100_000));
    write(pets.join("deeper-config.json"), "{\"pets\":".repeat(50_000));
    write(pets.join("deepest-config.json"), "{\"pets\":".repeat(100_000));
    let names: Vec<_> = (0..1_001).map(|name| name.to_string()).collect();
    write(pets.join("busy-config.json"), serde_json::json!({"animations": {"idle": names}}).to_string());
    (0..10_001).for_each(|name| write(pets.join(format!("crowd/{name}")), ""));
    (0..600).for_each(|name| write(pets.join(format!("herd/{name}-config.json")), "{}"));
    (0..600).for_each(|name| write(pets.join(format!("maze/a/{name}/file")), ""));
    let problems = problems_beside_a_sound_pack(&home);
    for words in [
        ["bomb.zip/pet.json", "4 MiB"],
        ["liar.zip/pet.json", ""],
        ["spritesheet.png", "20000×1 pixels, and the limit"],
        ["fat-config.json", "4 MiB"],
        ["deep-config.json", "depth"],
        ["deeper-config.json", "depth"],
        ["deepest-config.json", "100000 keys and values"],
        ["busy-config.json", "1000 clips"],
        ["crowd", "10000 files"],
        ["herd", "256 packs"],
        ["maze", "256 packs"],
    ] {
        says(&problems, &words);
    }
}

#[test]
fn packs_that_are_each_within_the_limits_do_not_crowd_out_a_later_one() {
    let home = Home::new();
    (0..600).for_each(|name| write(pets(&home).join(format!("herd{}/{name}-config.json", name % 3)), ""));
    assert_eq!(problems_beside_a_sound_pack(&home).len(), 600);
}
