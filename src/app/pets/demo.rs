//! Pets in a state worth looking at.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Page, Pets, Showing};
use crate::activity::Doing;
use crate::packs::Library;
use crate::pet::{Work, WorkState};

pub fn stage(world: &mut World, page: Option<Page>) {
    let mut pets = world.resource_mut::<Pets>();
    pets.library.get_or_insert_with(|| Arc::new(Library::built_in()));
    pets.work = (page == Some(Page::Clips)).then(|| Work {
        state: WorkState::Working,
        session: String::new(),
        project: "reef-api".into(),
        doing: Doing::Tool { name: "edit".into(), detail: "src/tides.rs".into() },
        todo: None,
        others: 0,
        since_ms: 0,
    });
    world.insert_resource(Showing { page: page.unwrap_or_default(), ..default() });
}
