//! What is seen and heard, as far as it can be told with no GPU or sound device.

use std::collections::HashSet;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::rig::{Player, WIDE};
use crate::app::arena::Arena;
use crate::app::audio::Sound;
use crate::app::bridge::Prefs;
use crate::app::input::{Control, Device};
use crate::app::pets::{Pet, Pictures};
use crate::app::scene::{Effects, Layer, Puppet};
use crate::app::ui::{Kit, UiSystems};
use crate::app::viewport::Viewport;
use crate::app::{Screen, demo};
use crate::store::settings;
use crate::text::Lang;

/// Every sound that was asked for.
#[derive(Resource, Default)]
struct Heard(Vec<Sound>);

impl Player {
    fn listen(&mut self) {
        let hear = |mut sounds: MessageReader<Sound>, mut heard: ResMut<Heard>| heard.0.extend(sounds.read());
        self.app.init_resource::<Heard>().add_systems(Last, hear);
    }

    pub fn is_celebrating(&self) -> bool {
        self.get::<Effects>().emitters().any(|(_, layer, _)| layer == Layer::Party)
    }

    fn staged(home: &std::path::Path, screen: Screen, is_calm: bool) -> Self {
        let mut player = Self::start(home, Device::Keyboard, WIDE);
        player.until("the pets", |player| player.get::<crate::app::pets::Pets>().library.is_some());
        player.app.world_mut().resource_mut::<Prefs>().settings.reduce_motion = is_calm;
        demo::stage(player.app.world_mut(), screen, Lang::En);
        player.frames(4);
        player.listen();
        player
    }
}

#[test]
fn the_stress_screen_keeps_twenty_fighters_eight_pets_and_fifty_thousand_particles() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::staged(home.path(), Screen::Stress, false);
    // Long enough for the battle to begin again.
    player.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(150)));
    let (mut restarts, mut last_clock) = (0, 0.0);
    for frame in 0..240 {
        player.frames(1);
        let screen = player.get::<Viewport>().whole();
        // Only those that are all born, none dead or fading, and unable to drift off the screen.
        let surely_seen = player.get::<Effects>().emitters().filter(|&(it, _, age)| {
            let reach = (it.area + egui::Vec2::splat(it.speed.1 / it.drag + it.wobble + it.radius.1)) * it.unit;
            let bounds = egui::Rect::from_center_size(it.from, 2.0 * reach);
            (it.delay + it.stagger..it.life.0 * (1.0 - it.fade)).contains(&age) && screen.contains_rect(bounds)
        });
        assert!(surely_seen.map(|(it, ..)| u32::from(it.count)).sum::<u32>() >= 50_000, "frame {frame}");
        let playback = player.get::<Arena>().sitting.as_ref().unwrap().playback.as_ref().unwrap();
        assert_eq!(playback.actors.iter().filter(|actor| actor.is_alive()).count(), 20);
        assert!(playback.result_shown().is_none() && playback.clock != last_clock);
        restarts += u32::from(playback.clock < std::mem::replace(&mut last_clock, playback.clock));
        let world = player.app.world_mut();
        assert_eq!(world.query::<&Puppet>().iter(world).count(), 20);
        let is_seen = |(pet, pictures): &(&Pet, &Pictures)| {
            let centre = pet.body.centre();
            pictures.body.is_shown && screen.contains([centre.x as f32, centre.y as f32].into())
        };
        assert_eq!(world.query::<(&Pet, &Pictures)>().iter(world).filter(is_seen).count(), 8);
    }
    assert!(restarts > 0);
    let mut casts: Vec<_> = player.get::<Heard>().0.iter().map(|sound| format!("{sound:?}")).collect();
    casts.retain(|sound| sound.starts_with("Cast"));
    casts.sort();
    casts.dedup();
    assert_eq!(casts.len(), 11, "{casts:?}");
}

#[test]
fn reduce_motion_leaves_every_effect_with_fewer_particles_and_no_shake() {
    let [lively, calm] = [false, true].map(|is_calm| {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::staged(home.path(), Screen::Abilities, is_calm);
        player.until("the casts", |player| player.get::<Effects>().emitters().count() > 30);
        let mut effects = player.app.world_mut().resource_mut::<Effects>();
        effects.shake(5.0);
        let particles: u32 = effects.emitters().map(|(it, ..)| u32::from(it.count)).sum();
        let seen = (effects.emitters().count(), particles, effects.shaken().length());
        player.until("them to end", |player| player.get::<Effects>().emitters().count() == 0);
        seen
    });
    assert!(calm.0 == lively.0 && calm.1 < lively.1 / 2 && calm.2 == 0.0 && lively.2 > 0.0, "{calm:?} {lively:?}");
}

#[test]
fn reduce_motion_shows_a_dialog_and_a_tip_with_no_fade() {
    /// Each opacity that a part has had.
    #[derive(Resource, Default)]
    struct Seen(HashSet<(&'static str, u8)>);

    fn show(mut kit: Kit, mut seen: ResMut<Seen>) {
        let mut note =
            |part, ui: &egui::Ui| seen.0.extend(ui.is_visible().then(|| (part, (ui.opacity() * 255.0) as u8)));
        kit.dialog("test", 200.0, |_, ui| note("dialog", ui));
        kit.floating("test", egui::pos2(50.0, 50.0), egui::Align2::LEFT_TOP, 100.0, |_, ui| note("tip", ui));
        kit.canvas.0.graphics(|graphics| {
            let shade = graphics.get(egui::LayerId::new(egui::Order::Middle, egui::Id::new("shade")));
            for entry in shade.into_iter().flat_map(|list| list.all_entries()) {
                if let egui::Shape::Rect(rect) = &entry.shape {
                    seen.0.insert(("shade", rect.fill.a()));
                }
            }
        });
    }

    let looks = |is_calm| {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::staged(home.path(), Screen::Home, false);
        player.app.world_mut().resource_scope(|world, mut prefs: Mut<Prefs>| {
            prefs.change(world.resource(), |settings| settings.reduce_motion = is_calm);
        });
        player.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)));
        player.app.init_resource::<Seen>().add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Dialog));
        player.frames(20);
        ["dialog", "tip", "shade"].map(|part| player.get::<Seen>().0.iter().filter(|it| it.0 == part).count())
    };
    assert_eq!(looks(true), [1; 3]);
    assert!(looks(false).iter().all(|&count| count > 2));
}

#[test]
fn every_direction_in_every_game_is_answered() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::staged(home.path(), Screen::Home, false);
    for screen in [Screen::Mines, Screen::Sudoku, Screen::Fifteen, Screen::Doubling, Screen::Blocks, Screen::Snake] {
        demo::stage(player.app.world_mut(), screen, Lang::En);
        player.frames(3);
        // More than once, so that some go against a wall.
        for control in [Control::Left, Control::Left, Control::Left, Control::Left, Control::Down, Control::Right] {
            player.app.insert_resource(Heard::default());
            player.press(control);
            assert!(!player.get::<Heard>().0.is_empty(), "{control:?} on {screen:?}");
        }
    }
}

#[test]
fn a_key_mutes_for_good_and_keeps_the_volume() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    let saved = || settings::load(&crate::files::data_folder(home.path())).unwrap();
    player.press(Control::Mute);
    player.until("the setting to be saved", |_| saved().mute);
    assert_eq!(saved().volume, 60);
    player.press(Control::Mute);
    assert!(!player.get::<Prefs>().settings.mute);
}
