//! The Pets tab: the pets on one side, and a page about the chosen one on the other.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::cast::name_of;
use super::clips::{self, Thumbnails};
use super::menu::Deed;
use super::{Pet, Pets, Site, Sites, Talk, chat, memory, options, purse, reach};
use crate::app::bridge::Agent;
use crate::app::input::Device;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::app::viewport::Viewport;
use crate::hub::{Command, PetOrder};
use crate::pet::{Place, Profile, Settings};
use crate::text::{Lang, inert_line};
use crate::tr;

const ROW: f32 = 34.0;
const GAP: f32 = 10.0;

#[derive(Resource, Default)]
pub struct Showing {
    /// An id in the settings. The first pet stands in for one that is not there.
    pub pet: String,
    pub page: Page,
    /// The pet that the user is being asked about.
    pub(super) removing: Option<String>,
    pub(super) has_menu: bool,
    /// The chat was called up with the mouse, so the next keys are meant for it.
    pub(super) begins_typing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Clips,
    Chat,
    Memory,
    Purse,
    Profile,
    Shared,
}

pub struct Areas {
    roll: Rect,
    pub tank: Rect,
    deeds: Rect,
    pages: Rect,
    page: Rect,
}

impl Areas {
    pub fn of(viewport: &Viewport) -> Self {
        let whole = viewport.column(1240.0);
        let (pets, about) = if whole.height() > whole.width() {
            let (top, bottom) = whole.split_top_bottom_at_fraction(0.4);
            (top, bottom.with_min_y(bottom.top() + GAP))
        } else {
            let (left, right) = whole.split_left_right_at_x(whole.left() + (whole.width() * 0.36).max(260.0));
            (left, right.with_min_x(right.left() + GAP))
        };
        Self {
            roll: pets.with_max_y(pets.top() + ROW),
            tank: pets.shrink2(vec2(0.0, ROW + GAP)),
            deeds: pets.with_min_y(pets.bottom() - ROW),
            pages: about.with_max_y(about.top() + ROW),
            page: about.with_min_y(about.top() + ROW + GAP),
        }
    }
}

impl Page {
    const ALL: [Self; 6] = [Self::Clips, Self::Chat, Self::Memory, Self::Purse, Self::Profile, Self::Shared];

    fn label(self, lang: Lang) -> String {
        match self {
            Self::Clips => tr!(lang, "pet-page-clips"),
            Self::Chat => tr!(lang, "pet-page-chat"),
            Self::Memory => tr!(lang, "pet-page-memory"),
            Self::Purse => tr!(lang, "pet-page-purse"),
            Self::Profile => tr!(lang, "pet-page-profile"),
            Self::Shared => tr!(lang, "pet-page-shared"),
        }
    }
}

pub(super) fn draw(
    mut kit: Kit,
    mut showing: ResMut<Showing>,
    mut pets: ResMut<Pets>,
    mut thumbnails: ResMut<Thumbnails>,
    mut talk: ResMut<Talk>,
    cast: Query<(Entity, &Pet)>,
    sites: Res<Sites>,
    agent: Res<Agent>,
) {
    let (areas, lang) = (Areas::of(&kit.viewport), kit.lang());
    let ui = kit.region("pets-frame", kit.viewport.content());
    paint::plate(&ui, areas.tank, 14.0, theme::SHALLOW.gamma_multiply(0.25), theme::RIM);
    paint::panel(&ui, areas.page);
    let Some(library) = pets.library.clone() else {
        paint::line(&ui, areas.tank, Align2::CENTER_CENTER, &tr!(lang, "pet-loading"), theme::bold(14.0), theme::QUIET);
        return;
    };
    let mut edited = kit.prefs.settings.pet.clone();
    if !edited.pets().contains_key(&showing.pet) {
        showing.pet = edited.pets().keys().next().cloned().unwrap_or_default();
    }
    let (id, profile) = (showing.pet.clone(), edited.pets()[&showing.pet].clone());
    let species = library.find(&profile.species);
    let name = inert_line(name_of(&profile, species, lang));
    let bodies: Vec<_> = cast.iter().filter(|(_, pet)| pet.id == id).collect();
    let mut deed = None;

    roll(&mut kit, &ui, areas.roll, &name, &mut showing, &mut edited);
    let at_home = bodies.iter().find(|(_, pet)| pet.site == Site::Home);
    if at_home.is_some() {
        showing.has_menu |= reach::tank(&mut kit, &ui, areas.tank);
    } else {
        showing.has_menu = false;
        let is_hidden = profile.place == Place::Hidden || pets.tucked_away.contains(&id);
        if absence(&mut kit, &ui, areas.tank, &name, is_hidden) {
            pets.tucked_away.remove(&id);
            edited.pets_mut().entry(id.clone()).and_modify(|pet| pet.place = pet.place.with_home());
        }
    }
    let places: Vec<_> = paint::columns(areas.deeds, 3, 6.0).collect();
    if kit.button_at(&ui, "murmur", places[0], &tr!(lang, "pet-murmur"), Tone::Plain) {
        kit.bridge.send(Command::Pet(PetOrder::Murmur(id.clone())));
    }
    if kit.button_at(&ui, "go-home", places[1], &tr!(lang, "pet-go-home"), Tone::Plain) {
        deed = Some(Deed::GoHome);
    }
    let tone = if edited.do_not_disturb { Tone::Tinted(theme::VIOLET) } else { Tone::Plain };
    edited.do_not_disturb ^= kit.button_at(&ui, "quiet", places[2], &super::menu::quiet_label(&edited, lang), tone);

    kit.focus.prefer(Spot("pet-page", 0));
    let pages = Page::ALL.map(|page| (page, page.label(lang)));
    if std::mem::take(&mut showing.begins_typing) && showing.page == Page::Chat {
        kit.start_typing("chat-field");
    }
    if let Some(page) = kit.choice(&ui, "pet-page", areas.pages, &pages, &showing.page) {
        (showing.page, showing.begins_typing) = (page, kit.intents.device == Device::Mouse);
    }
    let room = areas.page.shrink(12.0);
    let mut ui = kit.region("pets-page", room);
    match showing.page {
        Page::Clips => kit.scroll(&mut ui, "clips", room.height(), |kit, ui| {
            let playing = bodies.first().map(|(_, pet)| pet.director.clip());
            deed = clips::gallery(kit, ui, species, playing, &mut thumbnails).map(Deed::Play).or(deed.take());
        }),
        Page::Chat => chat::panel(&mut kit, &mut ui, &mut talk, (&id, &name), &agent),
        Page::Memory => memory::panel(&mut kit, &mut ui, &mut talk, (&id, &name)),
        Page::Purse => purse::panel(&mut kit, &mut ui, &mut talk),
        Page::Profile => kit.scroll(&mut ui, "profile", room.height(), |kit, ui| {
            let whereabouts = (&mut *pets, &*sites);
            if options::profile(kit, ui, &id, &mut edited, &library, whereabouts, &mut thumbnails) {
                showing.removing = Some(id.clone());
            }
        }),
        Page::Shared => kit.scroll(&mut ui, "shared", room.height(), |kit, ui| {
            let models = agent.known_models().iter().map(|model| format!("{}/{}", model.provider, model.id));
            options::shared(kit, ui, &mut edited, &library, &models.collect::<Vec<_>>());
        }),
    }
    talk.confirm(&mut kit);
    if let Some((entity, pet)) = at_home.filter(|_| showing.has_menu)
        && let Some(chosen) = reach::menu(&mut kit, pet)
    {
        showing.has_menu = false;
        pets.deeds.extend(chosen.map(|deed| (*entity, deed)));
    }
    showing.removing.take_if(|pet| *pet != id);
    if showing.removing.is_some() {
        let question = tr!(lang, "pet-remove-question", name = name);
        let answer = kit.confirm(question, tr!(lang, "pet-remove-consequence"), tr!(lang, "pet-remove"));
        showing.removing.take_if(|_| answer.is_some());
        if answer == Some(true) {
            edited.pets_mut().remove(&id);
            kit.bridge.send(Command::Pet(PetOrder::Forget(id)));
        }
    }
    pets.deeds.extend(bodies.iter().filter_map(|(entity, _)| Some((*entity, deed.clone()?))));
    if edited != kit.prefs.settings.pet {
        kit.prefs.change(&kit.bridge, |settings| settings.pet = edited);
    }
}

/// Goes from one pet to the next, and adds one.
fn roll(kit: &mut Kit, ui: &Ui, row: Rect, name: &str, showing: &mut Showing, settings: &mut Settings) {
    let ids: Vec<_> = settings.pets().keys().cloned().collect();
    let at = ids.iter().position(|id| *id == showing.pet).unwrap_or(0);
    let (picker, add) = row.split_left_right_at_x(row.right() - 84.0);
    let mut title = picker.with_max_x(picker.right() - 6.0);
    if ids.len() > 1 {
        let ends = [title.with_max_x(title.left() + ROW), title.with_min_x(title.right() - ROW)];
        for (index, (label, step)) in [("←", ids.len() - 1), ("→", 1)].into_iter().enumerate() {
            if kit.button_at(ui, Spot("pet-next", index), ends[index], label, Tone::Plain) {
                showing.pet = ids[(at + step) % ids.len()].clone();
            }
        }
        title = title.shrink2(vec2(ROW + 4.0, 0.0));
        let counted = format!("{name} · {}/{}", at + 1, ids.len());
        paint::line(ui, title, Align2::CENTER_CENTER, &counted, theme::bold(16.0), theme::TEXT);
    } else {
        paint::line(ui, title.shrink2(vec2(6.0, 0.0)), Align2::LEFT_CENTER, name, theme::bold(20.0), theme::TEXT);
    }
    // A new pet could get the id, and so the memory, of one in a settings file that cannot be read.
    if ids.len() < Settings::MOST_PETS
        && kit.prefs.fault.is_none()
        && kit.button_at(ui, "pet-add", add, &tr!(kit.lang(), "pet-add"), Tone::Tinted(theme::MINT))
    {
        let place = settings.pets()[&ids[at]].place;
        let place = if place == Place::Hidden { Place::Home } else { place };
        (showing.pet, showing.page) = (settings.add(Profile { place, ..default() }), Page::Profile);
    }
}

/// Says where a pet is that is not in the tank. Returns whether it was called in.
fn absence(kit: &mut Kit, ui: &Ui, tank: Rect, name: &str, is_hidden: bool) -> bool {
    let lang = kit.lang();
    let text = if is_hidden { tr!(lang, "pet-is-hidden", name = name) } else { tr!(lang, "pet-is-out", name = name) };
    let line = Rect::from_center_size(tank.center_top() + vec2(0.0, 28.0), vec2(tank.width() - 24.0, 24.0));
    paint::line(ui, line, Align2::CENTER_CENTER, &text, theme::bold(14.0), theme::QUIET);
    let button = Rect::from_center_size(line.center() + vec2(0.0, 36.0), vec2(170.0, ROW));
    kit.button_at(ui, "pet-call", button, &tr!(lang, "pet-call"), Tone::Tinted(theme::BLUE))
}
