//! Keeps one entity for each pet in each place that its settings give it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bevy::prelude::*;
use kurbo::{Point, Size, Vec2};

use super::bubble::Bubble;
use super::picture::Pictures;
use super::{Pets, Site, Sites};
use crate::app::bridge::Prefs;
use crate::packs::{BODY_WIDTH, Performer, Species};
use crate::pet::physics::{Body, Bounds, Jet, Spray};
use crate::pet::{Corner, Director, Place, Profile};
use crate::text::Lang;

#[derive(Component)]
#[require(Bubble, Pictures)]
pub struct Pet {
    pub id: String,
    pub site: Site,
    pub profile: Profile,
    pub species: Arc<Species>,
    pub body: Body,
    pub director: Director,
    pub performer: Performer,
    /// In the window, what it has thrown up for the GPU to draw.
    pub jets: Vec<Jet>,
    /// On the desktop. Each stays near where it began, so that it fits a small window. The latest is first.
    pub sprays: [Spray; 3],
    /// Its picture is out of date.
    pub has_moved: bool,
    /// Whether a game was won, and when. It has yet to show it.
    pub verdict: Option<(bool, f64)>,
    /// The bounds that it was last fitted to.
    bounds: Option<Bounds>,
    /// How many pets before it share its place, and how many do in all.
    rank: (usize, usize),
}

impl Pet {
    fn new(id: &str, site: Site, profile: &Profile, species: &Arc<Species>) -> Self {
        let mut hasher = DefaultHasher::new();
        id.hash(&mut hasher);
        // A picture of the home screen is the same in every run.
        let seed = if site == Site::Home { hasher.finish() } else { rand::random() };
        let is_on_left = site == Site::Home || profile.corner.is_left();
        let director = Director::new(seed, species.stage.faces_right, is_on_left);
        Self {
            id: id.into(),
            site,
            profile: profile.clone(),
            species: species.clone(),
            body: Body::new(Point::ZERO, Size::ZERO),
            performer: Performer::new(species.clone(), 0, director.is_mirrored()),
            director,
            jets: Vec::new(),
            sprays: [0, 1, 2].map(|index| Spray::new(seed ^ index)),
            has_moved: true,
            verdict: None,
            bounds: None,
            rank: (0, 1),
        }
    }

    /// Points to a unit of its stage.
    pub fn scale(&self) -> f64 {
        self.body.size().width / BODY_WIDTH
    }

    /// Its body or its particles are on their way, and want a higher frame rate than its clips do.
    pub fn is_in_motion(&self) -> bool {
        !self.body.is_still() || self.sprays.iter().any(|spray| !spray.is_empty())
    }

    /// On the desktop, it joins a spray that is near, or else the oldest, started afresh.
    pub fn spray(&mut self, jet: Jet) {
        if self.site == Site::Home {
            return self.jets.push(jet);
        }
        let at = jet.at;
        let is_near = |spray: &Spray| spray.iter().all(|particle| particle.at.distance(at) < Spray::REACH);
        if !is_near(&self.sprays[0]) {
            self.sprays.rotate_right(1);
            self.sprays[0] = Spray::new(at.x.to_bits());
        }
        self.sprays[0].add(jet);
    }

    /// Its corner of the desktop, or its share of the window. Pets that would overlap stand in a row.
    pub fn go_home(&mut self, bounds: &Bounds) {
        let (size, (before, count)) = (self.body.size(), self.rank);
        let centre = match self.site {
            Site::Desktop => {
                let margins = Vec2::new(self.profile.margin_x as f64, self.profile.margin_y as f64);
                // At the top it needs room for hats and jumps.
                let is_at_top = matches!(self.profile.corner, Corner::TopLeft | Corner::TopRight);
                let room = Vec2::new(before as f64 * 1.15, if is_at_top { 0.6 } else { 0.0 }) * size.width;
                bounds.corner(self.profile.corner, size, margins + room)
            }
            Site::Home => {
                let area = bounds.area_at(Point::ZERO);
                let ring = Vec2::from_angle(std::f64::consts::TAU * before as f64 / count as f64 + 2.6);
                let reach = if count > 1 { 0.27 } else { 0.0 };
                area.center() + Vec2::new(ring.x * area.width(), ring.y * area.height()) * reach + (0.0, 20.0)
            }
        };
        self.body.place(bounds.nearest(kurbo::Rect::from_center_size(centre, size)).center());
        self.has_moved = true;
    }

    /// Every species is read again when any pack changes, which most pets should not notice.
    fn recast(&mut self, species: &Arc<Species>) {
        if (&self.species.repertoire, self.species.stage) != (&species.repertoire, species.stage) {
            self.director = Director::new(rand::random(), species.stage.faces_right, self.director.faces_right());
            // So that it is measured again.
            self.profile.size = 0;
        }
        (self.species, self.has_moved) = (species.clone(), true);
        self.performer.recast(species.clone(), self.director.clip(), self.director.is_mirrored());
    }

    /// Follows its settings and its walls.
    fn fit(&mut self, profile: &Profile, rank: (usize, usize), bounds: &Bounds) {
        let is_rehoused = match self.site {
            Site::Home => self.bounds.as_ref() != Some(bounds) || self.rank != rank,
            Site::Desktop => self.bounds.is_none() || spot(&self.profile) != spot(profile),
        };
        if !is_rehoused && self.profile == *profile && self.bounds.as_ref() == Some(bounds) {
            return;
        }
        (self.profile, self.rank, self.bounds) = (profile.clone(), rank, Some(bounds.clone()));
        let width = (profile.size as f64).min(bounds.area_at(self.body.centre()).size().min_side() * 0.6);
        self.body.resize(self.species.stage.body.size() * (width / BODY_WIDTH));
        self.body.place(bounds.nearest(self.body.rect()).center());
        self.has_moved = true;
        if is_rehoused {
            self.go_home(bounds);
        }
    }
}

fn spot(profile: &Profile) -> (Corner, u64, u64) {
    (profile.corner, profile.margin_x, profile.margin_y)
}

pub fn name_of<'a>(profile: &'a Profile, species: &'a Species, lang: Lang) -> &'a str {
    if profile.name.trim().is_empty() { species.name.get(lang) } else { &profile.name }
}

pub(super) fn assemble(
    mut commands: Commands,
    mut cast: Query<(Entity, &mut Pet)>,
    pets: Res<Pets>,
    prefs: Res<Prefs>,
    sites: Res<Sites>,
) {
    let Some(library) = &pets.library else { return };
    let profiles = prefs.settings.pet.pets();
    let lives_at = |site, id: &String, profile: &Profile| match (site, pets.place(profile.place)) {
        (_, Place::Hidden) => false,
        _ if pets.tucked_away.contains(id) => false,
        (Site::Home, place) => place != Place::Desktop || sites.no_desktop.is_some(),
        (Site::Desktop, place) => place != Place::Home && sites.no_desktop.is_none(),
    };
    for (entity, pet) in &cast {
        if !profiles.get(&pet.id).is_some_and(|profile| lives_at(pet.site, &pet.id, profile)) {
            commands.entity(entity).despawn();
        }
    }
    for site in Site::BOTH.into_iter().filter(|&site| sites[site].is_open) {
        let here: Vec<_> = profiles.iter().filter(|(id, profile)| lives_at(site, id, profile)).collect();
        for (index, &(id, profile)) in here.iter().enumerate() {
            let sharing = here[..index].iter().filter(|(_, other)| site == Site::Home || spot(other) == spot(profile));
            let (rank, species) = ((sharing.count(), here.len()), library.find(&profile.species));
            let is_unfit = pets.unfit.iter().any(|unfit| unfit.as_ptr() == Arc::as_ptr(species));
            let species = if is_unfit { library.find(Profile::WHALE) } else { species };
            let Some((_, mut pet)) = cast.iter_mut().find(|(_, pet)| pet.site == site && pet.id == *id) else {
                let mut pet = Pet::new(id, site, profile, species);
                pet.fit(profile, rank, &sites[site].bounds);
                let centre = pet.body.centre();
                pet.spray(Jet::bubbles(centre, 8));
                commands.spawn(pet);
                continue;
            };
            if !Arc::ptr_eq(&pet.species, species) {
                pet.recast(species);
            }
            pet.fit(profile, rank, &sites[site].bounds);
        }
    }
}
