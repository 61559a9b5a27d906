//! A repertoire sorted for a menu.

use super::{Name, Repertoire, Role};
use crate::text::Lang;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub struct Shelf<'a> {
    kind: Kind<'a>,
    pub clips: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind<'a> {
    Idle,
    Category(&'a Name),
    Moving,
    Touch,
    Work,
    Balance,
    Mood,
    Other,
}

impl Shelf<'_> {
    pub fn title(&self, lang: Lang) -> String {
        match self.kind {
            Kind::Idle => tr!(lang, "pet-shelf-idle"),
            Kind::Category(name) => name.get(lang).into(),
            Kind::Moving => tr!(lang, "pet-shelf-moving"),
            Kind::Touch => tr!(lang, "pet-shelf-touch"),
            Kind::Work => tr!(lang, "pet-shelf-work"),
            Kind::Balance => tr!(lang, "pet-page-purse"),
            Kind::Mood => tr!(lang, "pet-shelf-mood"),
            Kind::Other => tr!(lang, "pet-shelf-other"),
        }
    }
}

impl Repertoire {
    /// Each clip is on one shelf, by its first role.
    pub fn shelves(&self) -> Vec<Shelf<'_>> {
        let categories = self.categories.iter().map(|category| Kind::Category(&category.name));
        let fixed = [Kind::Idle, Kind::Moving, Kind::Touch, Kind::Work, Kind::Balance, Kind::Mood, Kind::Other];
        let mut shelves: Vec<_> = categories.chain(fixed).map(|kind| Shelf { kind, clips: Vec::new() }).collect();
        for (index, clip) in self.clips.iter().enumerate() {
            let kind = clip.roles.first().map_or(Kind::Other, |role| self.kind_of(role));
            shelves.iter_mut().find(|shelf| shelf.kind == kind).into_iter().for_each(|shelf| shelf.clips.push(index));
        }
        shelves.retain(|shelf| !shelf.clips.is_empty());
        shelves
    }

    fn kind_of(&self, role: &Role) -> Kind<'_> {
        match role {
            Role::Idle | Role::Sleep | Role::Wake => Kind::Idle,
            Role::Pastime(id) => {
                let category = self.categories.iter().find(|category| category.id == *id);
                category.map_or(Kind::Other, |category| Kind::Category(&category.name))
            }
            Role::Turn | Role::Travel => Kind::Moving,
            Role::Drag | Role::Flight | Role::Click => Kind::Touch,
            Role::Work(_) => Kind::Work,
            Role::Balance(_) => Kind::Balance,
            Role::Murmur | Role::Cheer | Role::Sulk => Kind::Mood,
        }
    }
}
