//! Our own format, and the pets that are built in.

use std::collections::HashSet;

use jiff::ToSpan;
use tidepool::packs::contact::stills;
use tidepool::pet::WorkState;

use super::*;

const BODY: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128">
<g id="body"><rect x="44" y="52" width="40" height="40" fill="#ff0000"/></g>
<g data-anchor="head" data-pivot="64 32"/></svg>"##;
const PROPS: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">
<g id="hat" transform="translate(50 50)"><circle r="8" fill="#00ff00"/></g></svg>"##;
const CLIPS: &str = "[nod]\nrole = \"Party, click\"\nseconds = 2\nbody.x = \"0:0 1:60 linear\"\n\n\
    [[nod.props]]\nart = \"hat\"\non = \"head\"\nfrom = 0.3\n";

fn write_pack(folder: &Path, files: &[(&str, &str)]) {
    [("pet.toml", "")].iter().chain(files).for_each(|(name, text)| write(folder.join(name), text));
}

/// How opaque each pixel is, at moments spread over the clip. Neither colour nor speed shows in it.
fn shadows(species: &Species, clip: usize, moments: u32) -> Vec<u8> {
    let seconds = species.repertoire.clips[clip].seconds;
    let times: Vec<_> = (0..moments).map(|step| (f64::from(step) + 0.5) / f64::from(moments) * seconds).collect();
    let stills = stills(species, clip, &times, species.stage.canvas, 48).unwrap();
    stills.iter().flat_map(|still| still.data()).map(|pixel| pixel.a).collect()
}

#[test]
fn the_whale_has_over_106_clips_whose_shadows_all_differ() {
    let library = Library::built_in();
    let (whale, clips) = (&library.species[0], &library.species[0].repertoire.clips);
    assert!(whale.id == "whale" && clips.len() >= 106);
    let shadows: Vec<_> = (0..clips.len()).map(|clip| shadows(whale, clip, 6)).collect();
    for (index, (clip, shadow)) in clips.iter().zip(&shadows).enumerate() {
        assert!(!clip.roles.is_empty() && !clip.name.zh.is_ascii(), "{}", clip.id);
        for (other, its) in clips.iter().zip(&shadows).take(index) {
            let either = shadow.iter().zip(its).filter(|&(&a, &b)| a.max(b) > 127);
            let (all, apart) =
                either.fold((0, 0), |(all, apart), (a, b)| (all + 1, apart + u32::from(*a.min(b) < 128)));
            assert!(apart * 100 >= all * 10, "{} and {} differ by {apart} of {all}", clip.id, other.id);
            assert!(clip.name.en != other.name.en && clip.name.zh != other.name.zh, "{}", clip.id);
        }
    }
}

#[test]
fn every_built_in_species_has_each_role_a_season_each_day_and_shows_in_every_clip() {
    let library = Library::built_in();
    assert!(library.species.len() >= 5);
    let fixed = [Role::Idle, Role::Turn, Role::Travel, Role::Drag, Role::Flight, Role::Click, Role::Sleep, Role::Wake];
    let roles = fixed.into_iter().chain([Role::Murmur, Role::Cheer, Role::Sulk]).chain(WorkState::ALL.map(Role::Work));
    for species in &library.species {
        for role in roles.clone().chain((0..6).map(Role::Balance)) {
            assert!(!having(species, role.clone()).is_empty(), "{role:?}");
        }
        for (index, clip) in species.repertoire.clips.iter().enumerate() {
            let covered = shadows(species, index, 2).iter().filter(|&&alpha| alpha > 127).count();
            assert!(covered > 150, "{} in {}", species.id, clip.id);
        }
    }
    let seasons: Vec<_> = library.species[0].repertoire.clips.iter().filter_map(|clip| clip.season).collect();
    for day in (0..366).map(|days| jiff::civil::date(2028, 1, 1) + days.days()) {
        assert!(seasons.iter().any(|season| season.contains(day)), "{day}");
    }
}

#[test]
fn no_built_in_clip_or_drawing_hides_another_of_its_name() {
    let mut ids = HashSet::new();
    for file in crate::support::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/pets/whale")) {
        for line in std::fs::read_to_string(&file).unwrap().lines() {
            let drawing = line.strip_prefix("<g id=\"").and_then(|rest| rest.split('"').next());
            let clip = Some(line).filter(|line| line.starts_with('[') && !line.contains('.'));
            assert!(drawing.or(clip).is_none_or(|id| ids.insert(id.to_owned())), "{line} in {file:?}");
        }
    }
    assert!(ids.len() > 300);
}

#[test]
fn a_folder_adds_a_species_or_clips_however_it_was_saved() {
    let home = Home::new();
    let from_windows = format!("\u{feff}{}", CLIPS.replace('\n', "\r\n"));
    write_pack(
        &pets(&home).join("方块"),
        &[("Body.SVG", BODY), ("props/hats.svg", PROPS), ("clips.toml", &from_windows)],
    );
    write_pack(&pets(&home).join("more"), &[("more.toml", "[idle]\nseconds = 9\n[new]\nseconds = 1")]);
    let library = load(&home);
    assert_eq!(library.problems, []);

    let (whale, built_in) = (species(&library, "whale"), Library::built_in());
    assert_eq!(whale.repertoire.clips.len(), built_in.species[0].repertoire.clips.len() + 1);
    assert_eq!(whale.repertoire.clips.iter().find(|clip| clip.id == "idle").unwrap().seconds, 9.0);

    let block = species(&library, "方块");
    assert_eq!(having(block, Role::Pastime("party".into())), ["nod"]);
    let nod = block.repertoire.clips.iter().position(|clip| clip.id == "nod").unwrap();
    let stills = stills(block, nod, &[0.0, 1.5], block.stage.canvas, 256).unwrap();
    let colour = |still: usize, x: i16, y: i16| {
        let pixel = stills[still].sample((128 + x) as u16, (150 + y) as u16);
        [pixel.r, pixel.g, pixel.a]
    };
    assert_eq!([colour(0, 0, 0), colour(0, 0, -40), colour(0, 60, 0)], [[255, 0, 255], [0; 3], [0; 3]]);
    assert_eq!([colour(1, 0, 0), colour(1, 60, -40), colour(1, 60, 0)], [[0; 3], [0, 255, 255], [255, 0, 255]]);

    let folder = pets(&home).join("方块");
    let listing = home.run(&["pet", "--check", folder.to_str().unwrap(), "--sheet", "out.png"]).ok();
    assert!(listing.contains("nod") && !listing.contains("Float"), "{listing}");
    assert_eq!(image::open(home.project().join("out.png")).unwrap().height(), 163);
}

#[test]
fn a_fault_is_named_with_its_file_and_costs_only_that_pack() {
    let crowd = "[[a.sprays]]\nart = \"drop\"\ncount = 255\n".repeat(3);
    for (name, text, cause) in [
        ("a.toml", "[a]\nseconds = 0", "seconds"),
        ("a.toml", "[a]\nseconds = 1\nbody.z = 1", "unknown field `z`"),
        ("a.toml", "[a]\nseconds = 1\nfin.turn = \"1:0 0:1\"", "\"1:0 0:1\" is not a track"),
        ("a.toml", "[a]\nseconds = 1\neyes.art = \"shut\"", "eye-shut"),
        ("a.toml", "[a]\nseconds = 1\ndates = \"June\"", "June"),
        ("a.toml", &format!("[a]\nseconds = 1\n{crowd}"), "600"),
        ("pet.toml", "like = \"otter\"", "otter"),
        ("pet.toml", "weights.idle = -1", "weights.idle"),
        ("a.svg", &format!("<!DOCTYPE svg [<!ENTITY a \"b\">]>{PROPS}"), "ENTITY"),
        ("a.svg", &PROPS.replace("<g", &format!("{}<g", "<clipPath/>".repeat(101))), "clip paths"),
        ("a.svg", &PROPS.replace("<circle", "<use href=\"#hat\"/><use href=\"#hat\"/><circle"), "its copies"),
        ("a.svg", &PROPS.replace("<circle", &format!("{}<circle", "<path d=\"M0 0H9V9Z\"/>".repeat(300))), "points"),
        ("body.svg", "<svg", "SVG"),
        ("body.svg", &BODY.replace("\"body\"", "\"torso\""), "\"body\""),
        ("body.svg", &BODY.replace("width=\"40\"", "width=\"4e9\""), "units"),
    ] {
        let home = Home::new();
        write_pack(&pets(&home).join("bad"), &[(name, text)]);
        write_pack(&pets(&home).join("good"), &[("body.svg", BODY)]);
        let library = load(&home);
        says(&library.problems, &[name, cause]);
        assert_eq!(added(&library), ["good"]);
    }
}

#[test]
fn wild_numbers_in_a_clip_paint_without_harm() {
    let home = Home::new();
    let wild = ["0", "-10000", "10000", "1e-9"];
    let sprays = ["nan", "inf", "-1e300", "0"].iter().flat_map(|value| {
        let keys = ["life", "x", "speed", "scale", "grow", "from", "until", "spin", "gravity"];
        keys.map(|key| format!("seconds = 1\nsprays = [{{ art = \"drop\", on = \"fin\", {key} = {value} }}]"))
    });
    let tracks = wild.iter().flat_map(|value| {
        let keys =
            ["body.scale", "body.squash", "body.nod", "body.opacity", "fin.scale_x", "face.scale", "eyes.look_x"];
        keys.map(|key| format!("seconds = 1\n{key} = \"{value} + {value}\"\nbody.scale_y = {value}"))
    });
    let mut painted = 0;
    for clip in sprays.chain(tracks) {
        write_pack(&pets(&home).join("wild"), &[("a.toml", &format!("[wild]\n{clip}"))]);
        let library = load(&home);
        let last = library.species[0].repertoire.clips.len() - 1;
        painted += usize::from(library.problems.is_empty() && !shadows(&library.species[0], last, 3).is_empty());
    }
    assert!(painted >= 28);
}
