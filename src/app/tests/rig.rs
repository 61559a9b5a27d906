//! A player at a keyboard, a gamepad or a mouse, who finds controls as one would: by where they are.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::reflect::enums::DynamicEnum;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowEvent, WindowFocused};
use bevy_egui::egui;

use crate::app::arena::Oracle;
use crate::app::bridge::{self, Agent, Bridge, Prefs};
use crate::app::input::pads::{Change, Pads, Part};
use crate::app::input::{Control, Device};
use crate::app::pets::Pets;
use crate::app::race::Racing;
use crate::app::ui::steady::Ages;
use crate::app::ui::{DIRECTIONS, Focus, Spot};
use crate::app::viewport::Viewport;
use crate::files::data_folder;
use crate::hub::Command;
use crate::os::handover::{Request, claim_or_hand_over};
use crate::store::controls::Input;

pub const WIDE: (u32, u32) = (1280, 720);
const FRAME: Duration = Duration::from_millis(50);
/// Only there to end a hang.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Player {
    pub app: App,
    device: Device,
    pub window: Entity,
}

impl Player {
    pub fn start(home: &Path, device: Device, size: (u32, u32)) -> Self {
        let mut player = Self::launch(home, device, size);
        player.set_focused(true);
        player.hear_the_hub_out();
        player.frames(4);
        player
    }

    /// Before the first frame, and before any word from the desktop.
    pub fn launch(home: &Path, device: Device, size: (u32, u32)) -> Self {
        let mut app = App::new();
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(Window { resolution: size.into(), ..default() }), ..default() })
            .set(RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() })
            .disable::<bevy::winit::WinitPlugin>();
        app.add_plugins((plugins, crate::app::plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        // A debug build fights slowly.
        app.world_mut().resource_mut::<Oracle>().battles = 200;
        let bridge = Bridge::start(&app, home).unwrap();
        let controller = claim_or_hand_over(&data_folder(home), Request::Show).unwrap().unwrap();
        bridge.send(Command::BecomeWindow(controller, Request::Show));
        app.insert_resource(bridge).finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        Self { app, device, window }
    }

    /// Its first reports replace whatever a test has staged. The clock stands still, however long they take.
    fn hear_the_hub_out(&mut self) {
        // The first frame asks for the models, which the hub takes up after all else. Only the packs are read aside.
        self.frames(1);
        retry(|| {
            self.app.world_mut().run_system_cached(bridge::receive).unwrap();
            (self.get::<Agent>().models.is_some() && self.get::<Pets>().library.is_some()).then_some(())
        });
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            // A stall of the test's machine must not pass for a suspend.
            let mut racing = self.app.world_mut().resource_mut::<Racing>();
            racing.bypass_change_detection().play.iter_mut().for_each(|play| play.driven_ms = None);
            self.app.update();
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
            self.frames(1);
        }
    }

    /// For another thread's work that must be done before something on the screen runs out.
    #[track_caller]
    pub fn until_with_no_time_passing(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.until(what, done);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.app.world_mut().write_message(WindowFocused { window: self.window, focused });
    }

    /// Down and up within one frame, as a quick tap reaches a resting window.
    pub fn press(&mut self, control: Control) {
        self.hold(control, true);
        self.hold(control, false);
        self.frames(2);
    }

    pub fn hold(&mut self, control: Control, down: bool) {
        let input = self.get::<Prefs>().settings.controls.inputs(control, self.device).first().copied();
        match (self.device, input) {
            (Device::Gamepad, input) => self.hold_on_pad(input.map_or(Part::Stick(control), Part::Button), down),
            (_, input) => self.hold_key(input.unwrap().name(), down),
        }
    }

    /// A key or a button by its name, whatever it is bound to.
    pub fn tap(&mut self, device: Device, name: &str) {
        for down in [true, false] {
            match device {
                Device::Gamepad => self.hold_on_pad(Part::Button(Input::find(device, name).unwrap()), down),
                _ => self.hold_key(name, down),
            }
        }
        self.frames(2);
    }

    fn hold_on_pad(&mut self, part: Part, down: bool) {
        self.pad(0, if down { Change::Down(part) } else { Change::Up(part) });
    }

    /// Returns whether it would wake the window.
    pub fn pad(&mut self, pad: usize, change: Change) -> bool {
        self.get::<Pads>().inbox.post(pad, change)
    }

    pub fn hold_key(&mut self, name: &str, down: bool) {
        let code = match name {
            "Up" | "Down" | "Left" | "Right" => format!("Arrow{name}"),
            _ if name.parse::<u8>().is_ok() => format!("Digit{name}"),
            _ if name.len() == 1 => format!("Key{name}"),
            _ => name.into(),
        };
        let key_code = KeyCode::from_reflect(&DynamicEnum::new(code, ())).unwrap();
        let logical_key = match key_code {
            KeyCode::Tab => Key::Tab,
            KeyCode::Enter => Key::Enter,
            KeyCode::ShiftLeft => Key::Shift,
            KeyCode::ControlLeft => Key::Control,
            KeyCode::KeyZ => Key::Character("z".into()),
            _ => Key::Unidentified(NativeKey::Unidentified),
        };
        let (state, window) = (state(down), self.window);
        let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        self.app.world_mut().write_message(input.clone());
        self.app.world_mut().write_message(WindowEvent::KeyboardInput(input));
    }

    pub fn type_text(&mut self, text: &str) {
        let (key_code, logical_key) = (KeyCode::F20, Key::Character(text.into()));
        let input = KeyboardInput {
            key_code,
            logical_key,
            state: state(true),
            text: Some(text.into()),
            repeat: false,
            window: self.window,
        };
        self.app.world_mut().write_message(input.clone());
        self.app.world_mut().write_message(WindowEvent::KeyboardInput(input));
        self.frames(2);
    }

    pub fn focus(&self) -> &'static str {
        self.get::<Focus>().current.unwrap().0
    }

    pub fn sees(&self, spot: impl Into<Spot>) -> bool {
        self.place(spot.into()).is_some()
    }

    fn place(&self, spot: Spot) -> Option<usize> {
        self.get::<Focus>().spots.iter().position(|(known, _)| *known == spot)
    }

    /// The first step towards each spot that the direction controls can reach.
    pub fn routes(&self) -> Vec<Option<Control>> {
        let focus = self.get::<Focus>();
        let start = self.place(focus.current.unwrap()).unwrap();
        let mut first_steps = vec![None; focus.spots.len()];
        first_steps[start] = Some(Control::Confirm);
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            for (control, direction) in DIRECTIONS {
                if let Some(next) = focus.neighbour(at, direction).filter(|&next| first_steps[next].is_none()) {
                    first_steps[next] = if at == start { Some(control) } else { first_steps[at] };
                    queue.push_back(next);
                }
            }
        }
        first_steps
    }

    #[track_caller]
    pub fn go_to(&mut self, spot: impl Into<Spot>) {
        let spot = spot.into();
        self.until(&format!("{spot:?}"), |player| player.sees(spot));
        // A card takes a frame to find its size and place, and the hub's answers may hide a control for a while.
        self.frames(2);
        self.until(&format!("{spot:?} again"), |player| player.sees(spot));
        if self.device == Device::Mouse {
            self.point_at(self.rect_of(spot).center());
            return self.frames(2);
        }
        for _ in 0..60 {
            if self.get::<Focus>().current == Some(spot) {
                return;
            }
            self.until(&format!("{spot:?} again"), |player| player.sees(spot));
            self.press(self.routes()[self.place(spot).unwrap()].unwrap_or_else(|| panic!("no way to {spot:?}")));
        }
        panic!("never got to {spot:?}");
    }

    #[track_caller]
    pub fn choose(&mut self, spot: impl Into<Spot>) {
        self.go_to(spot);
        self.until("new buttons to take presses", |player| player.get::<Ages>().are_all_steady());
        self.activate();
    }

    pub fn activate(&mut self) {
        if self.device == Device::Mouse { self.click() } else { self.press(Control::Confirm) }
    }

    /// From here on the hub hears nothing, and `sent` tells what it would have.
    pub fn hold_back_commands(&mut self) {
        self.app.world_mut().resource_mut::<Bridge>().held_back = Some(default());
    }

    pub fn sent(&self) -> Vec<Command> {
        std::mem::take(&mut self.get::<Bridge>().held_back.as_ref().unwrap().lock().unwrap())
    }

    pub fn undo(&mut self) {
        for down in [true, false] {
            ["ControlLeft", "Z"].into_iter().for_each(|key| self.hold_key(key, down));
            self.frames(3);
        }
    }

    #[track_caller]
    pub fn open_settings(&mut self, page: crate::app::settings::Page) {
        self.choose(Spot("tab", crate::app::Tab::Settings as usize));
        self.choose(Spot("settings-page", page as usize));
    }

    /// Drags with a mouse, and otherwise picks up and puts down.
    #[track_caller]
    pub fn carry(&mut self, from: Spot, to: Spot) {
        if self.device != Device::Mouse {
            self.choose(from);
            return self.choose(to);
        }
        // A flick: the press and the pull away land in one frame.
        self.go_to(from);
        self.button(true);
        self.point_at(self.rect_of(Spot("cell", 7)).center());
        self.frames(2);
        self.go_to(to);
        self.button(false);
        self.frames(2);
    }

    pub fn rect_of(&self, spot: Spot) -> egui::Rect {
        self.get::<Focus>().spots[self.place(spot).unwrap()].1
    }

    pub fn point_at(&mut self, point: egui::Pos2) {
        let at = point * self.get::<Viewport>().zoom;
        let moved = CursorMoved { window: self.window, position: Vec2::new(at.x, at.y), delta: None };
        self.app.world_mut().write_message(moved.clone());
        self.app.world_mut().write_message(WindowEvent::CursorMoved(moved));
    }

    pub fn click(&mut self) {
        self.button(true);
        self.button(false);
        self.frames(4);
    }

    pub fn button(&mut self, down: bool) {
        self.mouse(MouseButton::Left, down);
    }

    pub fn mouse(&mut self, button: MouseButton, down: bool) {
        let input = MouseButtonInput { button, state: state(down), window: self.window };
        self.app.world_mut().write_message(input);
        self.app.world_mut().write_message(WindowEvent::MouseButtonInput(input));
    }
}

fn state(down: bool) -> ButtonState {
    if down { ButtonState::Pressed } else { ButtonState::Released }
}

#[track_caller]
pub fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(done) = attempt() {
            return done;
        }
        assert!(started.elapsed() < PATIENCE, "gave up trying");
        std::thread::sleep(Duration::from_millis(5));
    }
}
