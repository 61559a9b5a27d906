use std::sync::Arc;

use kurbo::Vec2;
use tidepool::packs::Frame;
use tidepool::pet::WorkState;

use super::*;
use crate::support::wait_for;

/// Row and column.
fn cell(frame: &Frame) -> (u8, u8) {
    (frame.pixmap.sample(0, 0).r, frame.pixmap.sample(0, 0).g)
}

fn cell_at(species: &Species, clip: usize, seconds: f64, gaze: Option<Vec2>) -> (u8, u8) {
    cell(&film(species).stills(clip, &[seconds], gaze).unwrap()[0])
}

fn load_sheet(home: &Home, image: &RgbaImage) -> Library {
    write(pets(home).join("fox/pet.json"), r#"{"spritesheetPath": ".\\art\\fox.png", "spriteVersionNumber": "2"}"#);
    write(pets(home).join("fox/art/fox.png"), encoded(image, ImageFormat::Png));
    load(home)
}

#[test]
fn rows_become_clips_with_the_players_timing() {
    let home = Home::new();
    let manifest = r#"{"id": "fox", "displayName": "小狐", "description": "A quick fox.", "kind": 7}"#;
    write_codex(&sources(&home).codex.unwrap().join("any"), manifest);
    let library = load(&home);
    let fox = species(&library, "codex:fox");
    assert_eq!((&*fox.name.en, &*fox.persona, fox.stage.faces_right), ("小狐", "A quick fox.", true));
    let millis: Vec<_> = fox.repertoire.clips.iter().map(|clip| (clip.seconds * 1e3).round()).collect();
    assert_eq!(millis, [1100.0, 1060.0, 1060.0, 700.0, 840.0, 1220.0, 1010.0, 820.0, 1030.0]);
    assert_eq!(having(fox, Role::Travel), ["running-right"]);
    assert_eq!(having(fox, Role::Work(WorkState::Working)), ["running"]);
    assert!(WorkState::ALL.into_iter().all(|state| having(fox, Role::Work(state)).len() == 1));

    let idle = film(fox).stills(0, &[0.0, 0.27, 0.29, 1.09, 1.11], Some(Vec2::new(1.0, 0.0))).unwrap();
    assert_eq!(idle.iter().map(cell).collect::<Vec<_>>(), [(0, 0), (0, 0), (0, 1), (0, 5), (0, 0)]);
    assert_eq!(cell_at(fox, 8, 1.0, None), (8, 5));
    assert_eq!((idle[0].pixmap.width(), idle[0].pixmap.height()), (24, 30));
    assert!(
        (idle[0].place.width() - fox.stage.canvas.width() / 2.0).abs() < 1e-6 && idle[0].place.center().x.abs() < 1e-6
    );
}

#[test]
fn an_idle_pet_gazes_if_it_has_the_stills() {
    let home = Home::new();
    let library = load_sheet(&home, &sheet(11, 11));
    let fox = species(&library, "codex:fox");
    let gazes =
        [(0.0, -1.0), (1.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (-0.4, -1.0), (-0.01, -1.0), (0.0, 0.0)];
    let cells = gazes.map(|gaze| cell_at(fox, 0, 0.3, Some(gaze.into())));
    assert_eq!(cells, [(9, 0), (9, 2), (9, 4), (10, 0), (10, 4), (10, 7), (9, 0), (0, 1)]);
    assert_eq!(cell_at(fox, 3, 0.0, Some(Vec2::new(1.0, 0.0))), (3, 0));

    let library = load_sheet(&home, &sheet(11, 5));
    assert_eq!(cell_at(species(&library, "codex:fox"), 0, 0.3, Some(Vec2::new(1.0, 0.0))), (0, 1));
    assert_eq!(cell_at(species(&library, "codex:fox"), 7, 0.0, None), (0, 0), "an empty row idles");
    says(&film(species(&load_sheet(&home, &sheet(9, 0)), "codex:fox")).verify(), &["fox.png", "first row"]);
    says(&load_sheet(&home, &sheet(4, 4)).problems, &["fox.png", "384×208"]);
}

#[test]
fn reels_share_a_sheet_and_the_last_one_frees_it() {
    let home = Home::new();
    write_codex(&pets(&home).join("fox"), "{}");
    let library = load(&home);
    let film = film(species(&library, "codex:fox"));
    let mut first = film.play(3);
    let pixmap = Arc::downgrade(&wait_for("the sheet", || first.frame(0.0, None).unwrap().cloned()).pixmap);
    let mut second = film.play(3);
    drop(first);
    assert_eq!(Arc::as_ptr(&second.frame(0.0, None).unwrap().unwrap().pixmap), pixmap.as_ptr());
    drop(second);
    wait_for("the sheet to be freed", || pixmap.upgrade().is_none().then_some(()));
}

#[test]
fn zips_load_as_people_make_them() {
    let home = Home::new();
    let (sheet, junk) = (&webp()[..], &b"\0\x05"[..]);
    write(pets(&home).join("flat.ZIP"), zipped(&[("pet.json", b"\xEF\xBB\xBF{}"), ("Spritesheet.webp", sheet)]));
    let mac = [
        ("__MACOSX/狐/pet.json", junk),
        ("狐/._pet.json", junk),
        ("狐/pet.json", b"{}"),
        ("狐/spritesheet.webp", sheet),
    ];
    write(pets(&home).join("mac.zip"), zipped(&mac));
    write(pets(&home).join("windows.zip"), zipped(&[("a\\owl\\pet.json", b"{}"), ("a\\owl\\spritesheet.webp", sheet)]));
    write_codex(&pets(&home).join("unzipped-animation/wrapper/elk"), "{}");
    let library = load(&home);
    assert_eq!(added(&library), ["codex:flat", "codex:狐", "codex:elk", "codex:owl"]);
    assert_eq!(library.problems, []);
    assert_eq!(cell_at(species(&library, "codex:owl"), 4, 0.15, None), (4, 1));
}

#[test]
fn the_first_to_claim_an_id_keeps_it() {
    let home = Home::new();
    write_codex(&pets(&home).join("mine"), r#"{"id": "whale", "displayName": "Mine"}"#);
    write_codex(&sources(&home).codex.unwrap().join("theirs"), r#"{"id": "whale"}"#);
    let library = load(&home);
    assert_eq!(species(&library, "codex:whale").name.en, "Mine");
    says(&library.problems, &["theirs", "mine", "codex:whale"]);
    assert!(matches!(library.find("codex:gone").look, Look::Rig(_)) && library.find("codex:gone").id == "whale");
}
