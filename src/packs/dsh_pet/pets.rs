//! The pets that a dsh-pet config sets up, as profiles of ours.

use std::collections::HashSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::config::{Amount, Config};
use super::{BODY, CANVAS, USUAL_SIZE};
use crate::msg;
use crate::packs::folder::{Number, Object, field};
use crate::packs::pack::LONGEST_NAME;
use crate::pet::{Corner, Place, Profile, Settings};
use crate::text::tidy;

const WIDEST_MARGIN: f64 = 10_000.0;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Display {
    Web,
    Desktop,
    Both,
    None,
}

/// `taken` has the ids of earlier files.
pub(super) fn read(config: &mut Config, species: &str, taken: &mut HashSet<String>) -> Vec<Profile> {
    let usual = config.defaults.get("pets").and_then(|pets| pets.get(0)?.as_object().cloned()).unwrap_or_default();
    let own: Vec<Value> = field(config.own, "pets").unwrap_or_else(|why| config.ignore(why)).unwrap_or_default();
    let mut pets = Vec::new();
    for pet in &own {
        let id = pet["id"].as_str().unwrap_or_default().trim();
        let is_forbidden = |c: char| c.is_control() || "/\\:".contains(c);
        let is_valid = (1..=LONGEST_NAME).contains(&id.chars().count()) && !id.contains(is_forbidden);
        match pet.as_object() {
            Some(_) if pets.len() == Settings::MOST_PETS => break,
            Some(pet) if is_valid && taken.insert(id.into()) => pets.push(profile(config, species, id, pet, &usual)),
            _ => config.note(msg!("pack-bad-pet", path = config.path.display(), id = tidy(id, LONGEST_NAME))),
        }
    }
    if pets.is_empty() {
        // Only the plugin's own species is the character whom the default pet is named after.
        let own = if species == super::NAME { usual.clone() } else { Object::new() };
        pets.push(profile(config, species, "", &own, &usual));
    }
    pets
}

fn profile(config: &mut Config, species: &str, id: &str, own: &Object, usual: &Object) -> Profile {
    let name = field::<String>(own, "name").ok().flatten().filter(|name| !name.trim().is_empty());
    let mut pet = Fields::new(config, own, usual);
    let size = pet.get("size").map_or(USUAL_SIZE, |Amount(size)| size);
    let place = match pet.get("display").unwrap_or(Display::Both) {
        Display::Web => Place::Home,
        Display::Desktop => Place::Desktop,
        Display::Both => Place::Both,
        Display::None => Place::Hidden,
    };
    let (work_status, balance) =
        (pet.get("workStatusEnabled").unwrap_or(false), pet.get("balanceEnabled").unwrap_or(true));
    let (own, usual) =
        (pet.get("position").unwrap_or_default(), field(usual, "position").ok().flatten().unwrap_or_default());
    let mut position = Fields::new(config, &own, &usual);
    let corner = position.get("corner").unwrap_or(Corner::TopRight);
    // Its margins are to the edges of the video, which is lowered until the feet stand where its bottom was.
    let scale = size / CANVAS.width();
    let above =
        if matches!(corner, Corner::TopLeft | Corner::TopRight) { CANVAS.height() - BODY.height() } else { 0.0 };
    let mut margin = |key, usual: f64, empty: f64| {
        (position.get(key).map_or(usual, |Number(margin)| margin) + empty * scale).min(WIDEST_MARGIN).round() as u64
    };
    Profile {
        name: tidy(name.as_deref().unwrap_or(id), LONGEST_NAME),
        species: species.into(),
        size: ((BODY.width() * scale).round() as u64).clamp(*Profile::SIZES.start(), *Profile::SIZES.end()),
        place,
        corner,
        margin_x: margin("marginX", 24.0, BODY.x0),
        margin_y: margin("marginY", 100.0, above),
        work_status,
        balance,
        murmurs: false,
        ..Profile::default()
    }
}

/// Unlike the top level, a pet is merged field by field.
struct Fields<'a, 'b> {
    config: &'a mut Config<'b>,
    own: Object,
    usual: &'a Object,
}

impl<'a, 'b> Fields<'a, 'b> {
    /// The texts that are read here are keywords, in any letter case.
    fn new(config: &'a mut Config<'b>, own: &Object, usual: &'a Object) -> Self {
        let plain =
            |value: &Value| value.as_str().map_or_else(|| value.clone(), |word| word.trim().to_lowercase().into());
        Self { config, own: own.iter().map(|(key, value)| (key.clone(), plain(value))).collect(), usual }
    }

    fn get<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let own = field(&self.own, key)
            .unwrap_or_else(|why| self.config.ignore(msg!("field-bad", field = "pets").because(why)));
        own.or_else(|| field(self.usual, key).ok()?)
    }
}
