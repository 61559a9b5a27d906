//! Pets in the window.

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy::ManualDuration;
use bevy::window::{PrimaryWindow, WindowCloseRequested};
use bevy_egui::egui::{Pos2, pos2};

use super::rig::{Player, WIDE, retry};
use crate::activity::Doing;
use crate::app::Tab;
use crate::app::audio::Sound;
use crate::app::bridge::Prefs;
use crate::app::input::{Control, Device};
use crate::app::pacing::Pacing;
use crate::app::pets::{Bubble, News, Pet, Pets, Pictures};
use crate::app::scene::{Effects, Mote};
use crate::app::ui::Spot;
use crate::files::data_folder;
use crate::hub::PetUpdate;
use crate::pet::physics::State;
use crate::pet::{Place, Role, Work, WorkState};
use crate::store::settings;

impl Player {
    fn with_a_pet(home: &std::path::Path, device: Device) -> Self {
        let mut player = Self::start(home, device, WIDE);
        player.until("the pet", |player| !player.all::<Pet>().is_empty());
        player.frames(2);
        player
    }

    fn all<C: Component>(&self) -> Vec<&C> {
        let world = self.app.world();
        world.try_query::<&C>().map_or(Vec::new(), |mut query| query.iter(world).collect())
    }

    fn pet(&self) -> &Pet {
        self.all()[0]
    }

    fn plays(&self, role: Role) -> bool {
        self.pet().species.repertoire.clips[self.pet().director.clip()].roles.contains(&role)
    }

    fn body(&self) -> Pos2 {
        let centre = self.pet().body.centre();
        pos2(centre.x as f32, centre.y as f32)
    }

    fn says(&self) -> Option<String> {
        let card = self.all::<Bubble>()[0].card.as_ref()?;
        Some(format!("{}|{}|{}", card.caption, card.text, card.detail))
    }

    fn choose_entry(&mut self, start: &str) {
        let bubble = self.all::<Bubble>()[0];
        let index = bubble.card.as_ref().unwrap().buttons.iter().position(|button| button.label.starts_with(start));
        let at = self.all::<Pictures>()[0].card.origin + bubble.buttons[index.unwrap()].center().to_vec2();
        self.point_at(pos2(at.x as f32, at.y as f32));
        self.frames(2);
        self.click();
    }

    fn open_menu(&mut self) {
        self.point_at(self.body());
        self.frames(2);
        self.mouse(MouseButton::Right, true);
        self.mouse(MouseButton::Right, false);
        self.frames(8);
    }

    fn report(&mut self, state: Option<WorkState>) {
        let work = state.map(|state| Work {
            state,
            session: String::new(),
            project: "reef\u{1b}[2J".into(),
            doing: Doing::Tool { name: "edit".into(), detail: "a.rs".into() },
            todo: Some("Mend the net".into()),
            others: 0,
            since_ms: crate::clock::now_ms(),
        });
        self.app.world_mut().write_message(News::Hub(PetUpdate::Work(work)));
        self.frames(3);
    }
}

#[test]
fn a_pet_is_clicked_thrown_caught_and_sent_home() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    let start = player.body();
    player.point_at(start + [0.0, -140.0].into());
    player.frames(2);
    player.click();
    assert!(!player.plays(Role::Click), "an empty pixel of its picture was clicked");
    player.point_at(start);
    player.frames(2);
    player.click();
    assert!(player.plays(Role::Click));

    player.button(true);
    player.frames(2);
    for step in 1..=4 {
        player.point_at(start + [0.0, -45.0 * step as f32].into());
        player.frames(1);
    }
    assert!(player.plays(Role::Drag));
    player.button(false);
    player.frames(3);
    assert!(player.pet().body.state() == State::Flying && player.plays(Role::Flight));
    player.until("a splash", |player| player.get::<Effects>().emitters().any(|(it, ..)| it.mote == Mote::Dot));
    player.until("a fast fall", |player| (450.0..700.0).contains(&player.pet().body.velocity().y));
    player.point_at(player.body() + [0.0, 30.0].into());
    player.button(true);
    player.frames(2);
    assert!(player.says().unwrap().starts_with('+'));
    player.button(false);
    player.until("the score to go", |player| player.says().is_none() || player.pet().body.is_still());

    assert_ne!(player.body(), start);
    player.open_menu();
    player.choose_entry("Go home");
    assert_eq!(player.body(), start);
}

#[test]
fn the_lowest_visible_pixel_of_every_clip_can_be_grabbed() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    for clip in 0..player.pet().species.repertoire.clips.len() {
        let world = player.app.world_mut();
        world.query::<&mut Pet>().single_mut(world).unwrap().director.request(clip);
        player.app.insert_resource(ManualDuration(Duration::from_millis(100)));
        player.frames(4);
        // The pose holds while it is aimed at.
        player.app.insert_resource(ManualDuration(Duration::ZERO));
        player.frames(1);
        let picture = &player.all::<Pictures>()[0].body;
        let (index, width) = (picture.pixmap.data().iter().rposition(|it| it.a > 200).unwrap(), picture.pixmap.width());
        let pixel = kurbo::Vec2::new((index % usize::from(width)) as f64, (index / usize::from(width)) as f64);
        let at = picture.origin + pixel * (picture.rect().width() / f64::from(width));
        player.point_at(pos2(at.x as f32, at.y as f32));
        player.button(true);
        player.frames(2);
        assert_eq!(player.pet().body.state(), State::Pressed, "{}", player.pet().species.repertoire.clips[clip].id);
        player.button(false);
        player.frames(1);
    }
}

#[test]
fn a_drag_ends_when_another_window_takes_the_release() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    player.point_at(player.body());
    player.button(true);
    player.frames(2);
    player.point_at(player.body() + [-90.0, -90.0].into());
    player.frames(3);
    assert_eq!(player.pet().body.state(), State::Held);
    player.set_focused(false);
    player.frames(40);
    assert_ne!(player.pet().body.state(), State::Held);
}

#[test]
fn with_a_stale_place_in_any_corner_the_pet_its_bubble_and_its_menu_stay_in_view() {
    for corner in ["top-left", "top-right", "bottom-left", "bottom-right"] {
        let home = tempfile::tempdir().unwrap();
        let folder = data_folder(home.path());
        fs::create_dir_all(&folder).unwrap();
        let place = format!("[pet.pets.whale]\ncorner = '{corner}'\nmargin_x = 9000\nmargin_y = 9000\n");
        fs::write(settings::path(&folder), place).unwrap();
        let mut player = Player::with_a_pet(home.path(), Device::Mouse);
        let check = |player: &Player, what| {
            let (view, card) =
                (kurbo::Rect::new(0.0, 0.0, WIDE.0.into(), WIDE.1.into()), &player.all::<Pictures>()[0].card);
            let solid = card.pixmap.data().iter().enumerate().filter(|(_, pixel)| pixel.a > 200);
            let width = usize::from(card.pixmap.width());
            let mut points = solid.map(|(at, _)| card.origin + ((at % width) as f64, (at / width) as f64));
            assert!(card.is_shown && points.all(|point| view.contains(point)), "{corner}: {what} at {:?}", card.rect());
            assert!(view.contains_rect(player.pet().body.rect()), "{corner}");
        };
        player.report(Some(WorkState::Working));
        player.frames(10);
        check(&player, "the bubble");
        player.open_menu();
        assert!(player.all::<Bubble>()[0].menu.is_some());
        check(&player, "the menu");
    }
}

#[test]
fn the_menu_plays_any_clip_and_keeps_its_clicks_from_the_screen() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Mouse, (800, 600));
    player.until("the pet", |player| !player.all::<Pet>().is_empty());
    player.open_menu();
    player.choose_entry("Play a clip");
    player.choose_entry("Play ·");
    let bubble = player.all::<Bubble>()[0];
    let origin = player.all::<Pictures>()[0].card.origin;
    let beneath = [Spot("set-up", 0), Spot("minigames", 0)].map(|spot| player.rect_of(spot));
    let covering = bubble.buttons.iter().position(|button| {
        let at = origin + button.center().to_vec2();
        beneath.iter().any(|rect| rect.contains(pos2(at.x as f32, at.y as f32)))
    });
    let name = bubble.card.as_ref().unwrap().buttons[covering.expect("an entry over a button")].label.clone();
    player.choose_entry(&name);
    assert_eq!(player.pet().species.repertoire.clips[player.pet().director.clip()].name.en, name);
    assert_eq!((*player.get::<bevy::prelude::State<Tab>>().get(), player.says()), (Tab::Home, None));
}

#[test]
fn a_click_straight_after_back_chooses_nothing_from_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    player.open_menu();
    for entry in ["Play a clip", "← Back", "Hide"] {
        player.choose_entry(entry);
    }
    assert!(player.get::<Pets>().tucked_away.is_empty());
    player.frames(14);
    player.choose_entry("Hide");
    assert_eq!(player.get::<Pets>().tucked_away.len(), 1);
}

#[test]
fn work_shows_with_its_project_and_to_do_unless_it_would_disturb() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    player.report(Some(WorkState::Working));
    assert!(player.plays(Role::Work(WorkState::Working)));
    assert_eq!(player.says().unwrap(), "reef [2J|Mend the net|Agent working · edit a.rs");
    player.app.world_mut().write_message(Sound::Won);
    player.frames(2);
    assert!(player.plays(Role::Cheer));

    player.open_menu();
    player.choose_entry("Do not disturb");
    player.report(Some(WorkState::Waiting));
    player.until("sleep", |player| player.plays(Role::Sleep));
    assert_eq!(player.says(), None);
}

#[test]
fn an_unfocused_window_draws_for_its_pet_only_while_the_agent_works() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Keyboard);
    player.set_focused(false);
    let rests = |player: &Player| player.get::<Pacing>().wait.as_secs() > 60;
    player.until("rest", rests);
    player.report(Some(WorkState::Thinking));
    player.frames(100);
    assert!(player.get::<Pacing>().wait.as_millis() < 100);
    player.report(None);
    player.until("rest again", rests);
}

#[test]
fn a_menu_waits_for_the_pointer_with_no_frames_and_goes_when_that_leaves() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    player.open_menu();
    player.set_focused(false);
    player.until("rest", |player| player.get::<Pacing>().wait.as_secs() > 60);
    let has_menu = |player: &Player| player.all::<Bubble>()[0].menu.is_some();
    assert!(has_menu(&player));
    player.point_at(pos2(10.0, 300.0));
    player.frames(30);
    assert!(has_menu(&player) && player.get::<Pacing>().wait.as_millis() < 100);
    player.until("the menu to go", |player| !has_menu(player));
}

#[test]
fn a_gamepad_adds_and_changes_pets_at_once_and_for_good() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Gamepad);
    player.choose(Spot("tab", Tab::Pets as usize));
    player.choose("pet-add");
    player.choose(Spot("species", 2));
    player.choose(Spot("pet-size", 0));
    let looks = |player: &Player| {
        let mut pets = player.all::<Pet>();
        pets.sort_by_key(|pet| &pet.id);
        pets.iter().map(|pet| (pet.species.id.clone(), pet.body.size().width)).collect::<Vec<_>>()
    };
    let wanted = [("whale".to_owned(), 160.0), ("dumbo_octopus".to_owned(), 140.0)];
    player.until("the change", |player| looks(player) == wanted);
    drop(player);
    assert_eq!(looks(&Player::with_a_pet(home.path(), Device::Gamepad)), wanted);

    let mut player = Player::with_a_pet(home.path(), Device::Gamepad);
    player.choose(Spot("tab", Tab::Pets as usize));
    player.choose(Spot("pet-page", 4));
    for _ in 0..30 {
        player.press(Control::Down);
    }
    player.choose("pet-remove");
    player.choose("sure");
    player.until("one pet", |player| looks(player) == wanted[1..]);
    retry(|| (settings::load(&data_folder(home.path())).unwrap().pet.pets().len() == 1).then_some(()));
}

#[test]
fn only_the_pet_that_was_meant_can_be_removed() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Keyboard);
    player.choose(Spot("tab", Tab::Pets as usize));
    player.choose("pet-add");
    player.choose("pet-remove");
    player.until("the question", |player| player.sees("sure"));
    player.app.world_mut().resource_mut::<crate::app::pets::Showing>().pet = "whale".into();
    player.frames(3);
    assert!(!player.sees("sure") && player.sees("pet-remove") && player.sees("pet-add"));
    drop(player);

    let file = settings::path(&data_folder(home.path()));
    fs::write(&file, fs::read_to_string(&file).unwrap() + "\n[oops").unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Keyboard);
    player.choose(Spot("tab", Tab::Pets as usize));
    player.go_to("murmur");
    assert!(!player.sees("pet-add"), "it would get the id of the pet in the file");
}

#[test]
fn a_pack_that_is_dropped_in_dresses_the_pet_that_waited_for_it() {
    let home = tempfile::tempdir().unwrap();
    let folder = data_folder(home.path());
    fs::create_dir_all(&folder).unwrap();
    fs::write(settings::path(&folder), "[pet.pets.mine]\nspecies = \"cube\"\n").unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    assert_eq!(player.pet().species.id, "whale");
    let (pack, place) = (folder.join("pets/cube"), player.body());
    fs::create_dir_all(&pack).unwrap();
    let body = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128"><g id="body"><path d="M9 9H99V99Z"/></g></svg>"#;
    fs::write(pack.join("body.svg"), body).unwrap();
    fs::write(pack.join("pet.toml"), "").unwrap();
    player.until("the new species", |player| player.pet().species.id == "cube");
    assert_eq!(player.body().y, place.y);
    fs::write(pack.join("pet.toml"), "=").unwrap();
    player.until("the whale to stand in", |player| player.pet().species.id == "whale");
    assert_eq!(player.get::<Pets>().library.as_ref().unwrap().problems.len(), 1);
}

#[test]
fn where_there_is_no_desktop_a_pet_stays_in_the_window_and_closing_that_quits() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Keyboard);
    player.choose(Spot("tab", Tab::Pets as usize));
    player.choose(Spot("pet-page", 4));
    player.choose(Spot("pet-place", 1));
    player.frames(3);
    assert_eq!(player.get::<Prefs>().settings.pet.pets()["whale"].place, Place::Desktop);
    assert!(player.all::<Pet>().len() == 1 && player.get::<crate::app::pets::Sites>().no_desktop.is_some());
    let world = player.app.world_mut();
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
    world.write_message(WindowCloseRequested { window });
    player.frames(1);
    assert!(player.app.should_exit().is_some());
}

#[test]
fn a_species_that_shows_nothing_gives_way_to_the_whale_and_says_why() {
    let home = tempfile::tempdir().unwrap();
    let (folder, mut sheet) = (data_folder(home.path()), std::io::Cursor::new(Vec::new()));
    fs::create_dir_all(folder.join("pets/cut")).unwrap();
    image::RgbaImage::new(1536, 1872).write_to(&mut sheet, image::ImageFormat::Png).unwrap();
    fs::write(folder.join("pets/cut/sheet.png"), &sheet.get_ref()[..2_000]).unwrap();
    fs::write(folder.join("pets/cut/pet.json"), r#"{"id": "cut", "spritesheetPath": "sheet.png"}"#).unwrap();
    fs::write(settings::path(&folder), "[pet.pets.mine]\nspecies = \"codex:cut\"\n").unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    player.until("the reason", |player| player.says().is_some_and(|text| text.contains("sheet.png")));
    player.until("the whale", |player| player.pet().species.id == "whale");
}

#[test]
fn quick_typing_in_a_setting_loses_no_letter_to_the_hubs_answers() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    let name = "Wilhelmina the Wet of Westerly Sound";
    for letter in name.chars() {
        player.app.world_mut().resource_scope(|world, mut prefs: Mut<Prefs>| {
            prefs.change(world.resource(), |settings| {
                settings.pet.pets_mut().get_mut("whale").unwrap().name.push(letter)
            });
        });
        // Only the part of a frame that hears the hub, so that typing outruns saving.
        player.app.world_mut().run_schedule(PreUpdate);
    }
    drop(player);
    assert_eq!(settings::load(&data_folder(home.path())).unwrap().pet.pets()["whale"].name, name);
}

#[test]
fn keys_go_to_a_chat_that_was_opened_from_the_menu_or_clicked_at_its_rim() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_a_pet(home.path(), Device::Mouse);
    let is_typing = |player: &Player| player.get::<bevy_egui::input::EguiWantsInput>().wants_keyboard_input();
    player.open_menu();
    player.choose_entry("Chat");
    player.frames(4);
    assert!(is_typing(&player));
    player.press(Control::NextTab);
    assert_eq!(*player.get::<bevy::prelude::State<Tab>>().get(), Tab::Pets);
    player.choose(Spot("pet-page", 1));
    assert!(!is_typing(&player));
    player.point_at(player.rect_of("chat-field".into()).left_center() + [4.0, 0.0].into());
    player.frames(2);
    player.click();
    assert!(is_typing(&player));
}
