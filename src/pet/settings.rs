//! The `[pet]` section of `settings.toml`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::{Message, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// By id. Read it through [`Settings::pets`], as none stands for one whale.
    pets: BTreeMap<String, Profile>,
    pub do_not_disturb: bool,
    /// With nothing happening for this long, pets fall asleep. 0 is never.
    pub sleep_seconds: u64,
    /// `PROVIDER/MODEL` for chat and murmurs, or empty for DSH's default.
    pub model: String,
    pub memory_rounds: u64,
    pub murmur_seconds: u64,
    pub murmurs_a_day: u64,
    pub stickers: bool,
    pub balance_seconds: u64,
    /// In the account's currency.
    pub full_balance: u64,
    pub low_balance: u64,
    pub physics: Physics,
}

/// One pet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Empty for the name of its species.
    pub name: String,
    pub species: String,
    /// The width of its body, in points.
    pub size: u64,
    pub place: Place,
    pub corner: Corner,
    pub margin_x: u64,
    pub margin_y: u64,
    pub work_status: bool,
    pub balance: bool,
    /// Spends tokens on a timer, so only the user turns it on.
    pub murmurs: bool,
    /// Empty for that of its species.
    pub persona: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// In the window. `tidepool pet` sends it out as well.
    Home,
    Desktop,
    Both,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Physics {
    /// Points a second squared.
    pub gravity: f64,
    pub restitution: f64,
    /// The rate at which sliding slows, a second.
    pub friction: f64,
    pub ceiling: bool,
    pub throw_power: f64,
    pub collisions: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pets: BTreeMap::new(),
            do_not_disturb: false,
            sleep_seconds: 300,
            model: String::new(),
            memory_rounds: 5,
            murmur_seconds: 300,
            murmurs_a_day: 100,
            stickers: false,
            balance_seconds: 1_800,
            full_balance: 20,
            low_balance: 2,
            physics: Physics::default(),
        }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            species: Self::WHALE.into(),
            size: 160,
            place: Place::Home,
            corner: Corner::BottomRight,
            margin_x: 60,
            margin_y: 0,
            work_status: true,
            balance: true,
            murmurs: false,
            persona: String::new(),
        }
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self { gravity: 1_400.0, restitution: 0.78, friction: 2.5, ceiling: true, throw_power: 1.0, collisions: true }
    }
}

impl Profile {
    /// The id of the species that stands in for a missing one, and of the first pet.
    pub const WHALE: &str = "whale";
    pub const SIZES: RangeInclusive<u64> = 48..=480;
}

impl Physics {
    /// With each number brought into its range.
    pub fn clamped(mut self) -> Self {
        for (_, value, range) in self.numbers() {
            *value = value.clamp(*range.start(), *range.end());
        }
        self
    }

    fn check(mut self) -> Result<(), Message> {
        let mut numbers = self.numbers().into_iter();
        numbers.try_for_each(|(name, value, range)| within(format_args!("pet.physics.{name}"), *value, range))
    }

    fn numbers(&mut self) -> [(&'static str, &mut f64, RangeInclusive<f64>); 4] {
        [
            ("gravity", &mut self.gravity, 0.0..=20_000.0),
            ("restitution", &mut self.restitution, 0.0..=1.0),
            ("friction", &mut self.friction, 0.0..=100.0),
            ("throw_power", &mut self.throw_power, 0.05..=10.0),
        ]
    }
}

impl Place {
    /// The same, but in the window too.
    pub fn with_home(self) -> Self {
        if matches!(self, Self::Desktop | Self::Both) { Self::Both } else { Self::Home }
    }
}

impl Corner {
    pub fn is_left(self) -> bool {
        matches!(self, Self::TopLeft | Self::BottomLeft)
    }
}

impl Settings {
    pub const MOST_PETS: usize = 16;

    /// Never empty.
    pub fn pets(&self) -> Cow<'_, BTreeMap<String, Profile>> {
        match self.pets.is_empty() {
            true => Cow::Owned([(Profile::WHALE.into(), Profile::default())].into()),
            false => Cow::Borrowed(&self.pets),
        }
    }

    pub fn pets_mut(&mut self) -> &mut BTreeMap<String, Profile> {
        self.pets = self.pets().into_owned();
        &mut self.pets
    }

    /// Returns its id, which sorts after those of the pets that were added before, until two digits run out.
    pub fn add(&mut self, pet: Profile) -> String {
        let pets = self.pets_mut();
        let numbered = |number: u32| format!("{}-{number:02}", Profile::WHALE);
        let is_free = |id: &String| !pets.contains_key(id);
        let after_all = (2..100).rev().map(numbered).take_while(is_free).last();
        let id = after_all.or_else(|| (2..).map(numbered).find(is_free)).expect("there is no end to them");
        pets.insert(id.clone(), pet);
        id
    }

    /// Gives a pet the first set-up of a pack, and adds a pet for each of the others. Its persona and murmurs stay.
    pub fn adopt(&mut self, id: &str, pack: &[Profile]) {
        for (index, theirs) in pack.iter().enumerate() {
            let is_here = |pet: &Profile| (&pet.name, &pet.species) == (&theirs.name, &theirs.species);
            if let Some(pet) = self.pets_mut().get_mut(id).filter(|_| index == 0) {
                *pet = Profile { murmurs: pet.murmurs, persona: std::mem::take(&mut pet.persona), ..theirs.clone() };
            } else if self.pets.len() < Self::MOST_PETS && !self.pets.values().any(is_here) {
                self.add(Profile { murmurs: false, ..theirs.clone() });
            }
        }
    }

    /// None is never.
    pub fn sleep_after(&self) -> Option<f64> {
        if self.do_not_disturb { Some(0.0) } else { (self.sleep_seconds > 0).then_some(self.sleep_seconds as f64) }
    }

    /// Names the first value that is out of its range.
    pub fn check(&self) -> Result<(), Message> {
        within("pet.pets", self.pets.len(), 0..=Self::MOST_PETS)?;
        within("pet.sleep_seconds", self.sleep_seconds, 0..=86_400)?;
        within("pet.memory_rounds", self.memory_rounds, 0..=100)?;
        within("pet.murmur_seconds", self.murmur_seconds, 1..=86_400)?;
        within("pet.murmurs_a_day", self.murmurs_a_day, 1..=10_000)?;
        within("pet.balance_seconds", self.balance_seconds, 1..=86_400)?;
        within("pet.full_balance", self.full_balance, 1..=1_000_000)?;
        self.physics.check()?;
        self.pets.iter().try_for_each(|(id, pet)| within(format_args!("pet.pets.{id}.size"), pet.size, Profile::SIZES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pet_comes_last_though_an_earlier_one_has_gone() {
        let mut settings = Settings::default();
        let [gone, kept] = [(); 2].map(|()| settings.add(Profile::default()));
        settings.pets_mut().remove(&gone);
        assert!(settings.add(Profile::default()) > kept);
        settings.pets_mut().insert("whale-99".into(), Profile::default());
        assert_eq!(settings.add(Profile::default()), gone);
    }

    #[test]
    fn a_packs_set_up_keeps_the_persona_that_the_user_wrote() {
        let mut settings = Settings::default();
        let id = settings.add(Profile { persona: "Shy".into(), ..Profile::default() });
        settings.adopt(&id, &[Profile { name: "Pig".into(), ..Profile::default() }]);
        assert_eq!((&*settings.pets[&id].name, &*settings.pets[&id].persona), ("Pig", "Shy"));
    }

    #[test]
    fn physics_may_be_fractional_and_is_usable_once_clamped() {
        let physics = Physics { restitution: 1.5, throw_power: 0.0, ..Physics::default() };
        let check = |physics| Settings { physics, ..Settings::default() }.check().map_err(|why| why.to_string());
        assert_eq!(check(physics), Err("pet.physics.restitution is 1.5, but must be from 0 to 1".into()));
        assert_eq!(check(physics.clamped()), Ok(()));
    }
}
