//! Our own format: a rigged SVG body, sheets of faces and props, and clips in TOML. See `docs/pet-format.md`.

mod drawing;
mod figure;
mod folder;
mod pose;
mod script;
mod track;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use kurbo::Rect;
use serde::Deserialize;

pub use self::figure::{Joint, Motion};
pub use self::pose::{Moment, Pose};

use self::figure::{Drawings, Figure};
use self::folder::Files;
use self::script::Script;
use super::pack::{LONGEST_NAME, LONGEST_PERSONA};
use super::{Look, Species, Stage};
use crate::msg;
use crate::pet::{Category, Name, Profile, Repertoire, Role};
use crate::text::{Message, inert_lines, shorten, tidy, within};

pub const MANIFEST: &str = "pet.toml";
const BODY: &str = "body.svg";
const MOST_CLIPS: usize = 2_000;
const MOST_ROLES: usize = 16;
const MOST_CATEGORIES: usize = 64;
/// Of a category that only a clip's role names.
const USUAL_WEIGHT: f64 = 15.0;
/// Where the underside of the body is, from its middle.
const FLOOR: f64 = 46.0;
const STAGE: Stage = Stage {
    canvas: Rect::new(-128.0, -150.0, 128.0, 58.0),
    body: Rect::new(-64.0, -FLOOR, 64.0, FLOOR),
    faces_right: true,
};

static PETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/pets");
static BUILT_IN: LazyLock<Vec<Species>> = LazyLock::new(|| {
    let mut folders: Vec<_> = PETS.dirs().collect();
    folders.sort_by_key(|folder| !folder.path().ends_with(Profile::WHALE));
    let mut known = Vec::new();
    for folder in folders {
        build(&Files::embedded(folder), &mut known).unwrap_or_else(|why| panic!("{why}"));
    }
    known
});

/// A species' drawings, and a script for each clip of its repertoire. Species share what they inherit.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    figure: Arc<Figure>,
    drawings: Drawings,
    scripts: Vec<Arc<Script>>,
    /// The clips that its latest pack brought, as against those that it inherited.
    pub own_clips: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    name: Option<Name>,
    persona: Option<String>,
    /// The species that a pack without a body adds to, or that one with a body starts from.
    like: Option<String>,
    #[serde(default)]
    weights: BTreeMap<String, f64>,
    #[serde(default)]
    categories: BTreeMap<String, Name>,
}

/// The whale first.
pub fn built_in() -> Vec<Species> {
    BUILT_IN.clone()
}

/// Reads a folder into a new species, or into more clips for a known one, and returns its index.
pub fn add(folder: &Path, known: &mut Vec<Species>) -> Result<usize, Message> {
    build(&Files::on_disk(folder)?, known)
}

fn build(files: &Files, known: &mut Vec<Species>) -> Result<usize, Message> {
    let manifest: Manifest = files.parse(MANIFEST, toml)?.ok_or_else(|| files.fault(MANIFEST, msg!("rig-missing")))?;
    let like = manifest.like.as_deref().unwrap_or(Profile::WHALE);
    let model = known.iter().enumerate().find_map(|(index, species)| match &species.look {
        Look::Rig(rig) if species.id.eq_ignore_ascii_case(like) => Some((index, species, rig)),
        _ => None,
    });
    if model.is_none() && !known.is_empty() {
        return Err(files.fault(MANIFEST, msg!("rig-no-species", name = like)));
    }
    let (mut repertoire, mut rig) =
        model.map(|(_, species, rig)| (species.repertoire.clone(), rig.clone())).unwrap_or_default();
    let figure = files.parse(BODY, Figure::read)?;
    let extended = model.filter(|_| figure.is_none()).map(|(index, species, _)| (index, species.clone()));
    rig.own_clips.clear();
    rig.figure = figure.map_or(rig.figure, Arc::new);
    for name in files.ending_in(".svg").filter(|&name| name != BODY) {
        files.parse(name, |text| figure::read_sheet(text, &mut rig.drawings))?;
    }
    for name in files.ending_in(".toml").filter(|&name| name != MANIFEST) {
        files.parse(name, |text| add_clips(text, &mut repertoire, &mut rig))?;
    }
    // Those that it inherits may now have heavier drawings.
    for (script, clip) in rig.scripts.iter().zip(&repertoire.clips) {
        let checked = script.check(&rig.figure, &rig.drawings);
        checked.map_err(|why| files.fault(MANIFEST, msg!("rig-in-clip", clip = clip.id).because(why)))?;
    }
    weigh(&manifest, &mut repertoire).map_err(|why| files.fault(MANIFEST, why))?;
    let look = Look::Rig(rig);
    let persona = manifest.persona.map(|persona| inert_lines(&shorten(&persona, LONGEST_PERSONA)));
    if let Some((index, species)) = extended {
        known[index] = Species { repertoire, look, persona: persona.unwrap_or(species.persona), ..species };
        return Ok(index);
    }
    let id = files.name();
    if known.iter().any(|species| species.id == id) {
        return Err(files.fault(BODY, msg!("rig-id-taken", name = id)));
    }
    let (name, persona) = (tidy_name(manifest.name.as_ref(), &id), persona.unwrap_or_default());
    known.push(Species {
        id,
        name,
        repertoire,
        stage: STAGE,
        persona,
        work_lines: Default::default(),
        look,
        pack: Default::default(),
    });
    Ok(known.len() - 1)
}

/// What a pack calls a thing, or else its id.
fn tidy_name(written: Option<&Name>, id: &str) -> Name {
    let [en, zh] = written.map_or([id, id], |name| [&name.en, &name.zh]).map(|name| tidy(name, LONGEST_NAME));
    Name { en, zh }
}

fn toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Message> {
    toml_edit::de::from_str(text).map_err(|why| msg!("rig-bad-toml", why = why.to_string().trim_end()))
}

/// A clip replaces an earlier one of the same id.
fn add_clips(text: &str, repertoire: &mut Repertoire, rig: &mut Rig) -> Result<(), Message> {
    for (id, script) in toml::<BTreeMap<String, Script>>(text)? {
        let checked = script.check(&rig.figure, &rig.drawings).and(script.check_anchors(&rig.figure));
        let clip = checked.and_then(|()| script.clip(&id));
        let clip = clip.map_err(|why| msg!("rig-in-clip", clip = id).because(why))?;
        let known = repertoire.clips.iter().position(|clip| clip.id == id);
        rig.own_clips.push(known.unwrap_or(rig.scripts.len()));
        match known {
            Some(index) => (repertoire.clips[index], rig.scripts[index]) = (clip, script.into()),
            None if rig.scripts.len() == MOST_CLIPS => return Err(msg!("rig-too-many-clips", most = MOST_CLIPS)),
            None => {
                repertoire.clips.push(clip);
                rig.scripts.push(script.into());
            }
        }
    }
    Ok(())
}

/// Gives every category that a clip names its place in the chain.
fn weigh(manifest: &Manifest, repertoire: &mut Repertoire) -> Result<(), Message> {
    for clip in &repertoire.clips {
        if clip.roles.len() > MOST_ROLES || repertoire.categories.len() > MOST_CATEGORIES {
            return Err(msg!("rig-too-many-roles", roles = MOST_ROLES, categories = MOST_CATEGORIES));
        }
        for role in &clip.roles {
            if let Role::Pastime(id) = role
                && !repertoire.categories.iter().any(|category| category.id == *id)
            {
                repertoire.categories.push(Category {
                    id: id.clone(),
                    name: tidy_name(None, id),
                    weight: USUAL_WEIGHT,
                });
            }
        }
    }
    for category in &mut repertoire.categories {
        manifest.categories.get(&category.id).into_iter().for_each(|name| category.name = tidy_name(Some(name), ""));
    }
    for (id, &weight) in &manifest.weights {
        within(format_args!("weights.{id}"), weight, 0.0..=1_000.0)?;
        *match id.as_str() {
            "idle" => &mut repertoire.idle,
            "turn" => &mut repertoire.turn,
            "travel" => &mut repertoire.travel,
            _ => {
                let category = repertoire.categories.iter_mut().find(|category| category.id == *id);
                &mut category.ok_or_else(|| msg!("rig-no-category", name = id))?.weight
            }
        } = weight;
    }
    Ok(())
}
