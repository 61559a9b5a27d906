//! `tidepool pet` on a display of the test's own.

use std::process::{Command, Stdio};

use serde_json::Value;
use tidepool::store::Store;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, ImageFormat, InputFocus, MapState, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::workplace::Running;
use crate::support::{BIG_TASK, Home, Ran, wait_for};
use crate::window::display;

const PAPER: u32 = 0x00c8_f0c8;
/// A pet that stays where it is put.
const SETTINGS: &str = "reduce_motion = true\n";
/// The middle of the default pet, in its corner of the display.
const BODY: (i16, i16) = (1_150, 670);

/// An editor that fills the screen and has the focus.
struct Desk {
    x: RustConnection,
    name: String,
    editor: u32,
    _server: Running,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    id: u32,
    x: i16,
    y: i16,
    width: i16,
    height: i16,
}

impl Desk {
    fn new() -> Self {
        let (server, name) = display();
        let x = x11rb::connect(Some(&name)).unwrap().0;
        let (editor, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
        let paper = CreateWindowAux::new().background_pixel(PAPER);
        x.create_window(0, editor, root, 0, 0, 1280, 720, 0, WindowClass::INPUT_OUTPUT, 0, &paper).unwrap();
        x.map_window(editor).unwrap();
        x.set_input_focus(InputFocus::PARENT, editor, x11rb::CURRENT_TIME).unwrap().check().unwrap();
        Self { x, name, editor, _server: server }
    }

    fn root(&self) -> u32 {
        self.x.setup().roots[0].root
    }

    fn compose(&self) -> Running {
        let compositor =
            Running(Command::new("xcompmgr").env("DISPLAY", &self.name).spawn().expect("xcompmgr on PATH"));
        let selection = self.x.intern_atom(false, b"_NET_WM_CM_S0").unwrap().reply().unwrap().atom;
        wait_for("the compositor", || {
            (self.x.get_selection_owner(selection).ok()?.reply().ok()?.owner != 0).then_some(())
        });
        compositor
    }

    fn launch(&self, home: &Home, args: &[&str]) -> Running {
        Running(home.tidepool().args(args).env("DISPLAY", &self.name).stderr(Stdio::null()).spawn().unwrap())
    }

    fn mouse(&self, script: &str) {
        Ran::from(Command::new("xdotool").env("DISPLAY", &self.name).args(script.split(' ')).output().unwrap()).ok();
    }

    fn shown(&self, title: &str) -> Vec<Place> {
        let place = |id| {
            let name = self.x.get_property(false, id, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 64).ok()?.reply().ok()?;
            let is_shown = self.x.get_window_attributes(id).ok()?.reply().ok()?.map_state == MapState::VIEWABLE;
            let at = self.x.get_geometry(id).ok()?.reply().ok()?;
            let place = Place { id, x: at.x, y: at.y, width: at.width as i16, height: at.height as i16 };
            (is_shown && name.value == title.as_bytes()).then_some(place)
        };
        self.x.query_tree(self.root()).unwrap().reply().unwrap().children.into_iter().filter_map(place).collect()
    }

    fn pane(&self, what: &str, is_it: impl Fn(&Place) -> bool) -> Place {
        wait_for(what, || self.shown("Tidepool pet").into_iter().find(&is_it))
    }

    fn pixel(&self, (x, y): (i16, i16)) -> u32 {
        let image = self.x.get_image(ImageFormat::Z_PIXMAP, self.root(), x, y, 1, 1, !0).unwrap().reply().unwrap();
        u32::from_le_bytes(image.data[..4].try_into().unwrap()) & 0xff_ffff
    }

    /// The window that a click there would reach.
    fn window_at(&self, (x, y): (i16, i16)) -> u32 {
        self.x.translate_coordinates(self.root(), self.root(), x, y).unwrap().reply().unwrap().child
    }

    fn choose_from_menu(&self, body: (i16, i16), from_last: i16) {
        self.mouse(&format!("mousemove {} {} click 3", body.0, body.1));
        let menu = self.pane("the menu", |pane| pane.width == 190);
        self.mouse(&format!("mousemove {} {} click 1", menu.x + 90, menu.y + menu.height - 42 - 26 * from_last));
    }
}

fn home_with_a_calm_pet(home: Home) -> Home {
    std::fs::create_dir_all(home.data()).unwrap();
    std::fs::write(home.data().join("settings.toml"), SETTINGS).unwrap();
    home
}

#[test]
fn a_pet_alone_is_see_through_takes_no_focus_and_can_be_carried_hidden_and_dismissed() {
    let (home, desk) = (home_with_a_calm_pet(Home::new()), Desk::new());
    let _compositor = desk.compose();
    let mut tidepool = desk.launch(&home, &["pet"]);
    let pane = desk.pane("the pet", |_| true);
    wait_for("its body", || (desk.pixel(BODY) != PAPER && desk.window_at(BODY) == pane.id).then_some(()));
    let corner = (pane.x + 9, pane.y + 9);
    assert_eq!((desk.pixel(corner), desk.window_at(corner)), (PAPER, desk.editor));
    assert!(desk.shown("Tidepool").is_empty());

    desk.mouse(&format!("mousemove {} {} mousedown 1 sleep 0.2 mousemove 400 300", BODY.0, BODY.1));
    let is_there =
        |moved: &Place| (moved.x - pane.x - (400 - BODY.0)).abs() + (moved.y - pane.y - (300 - BODY.1)).abs() < 3;
    let moved = desk.pane("it to follow", is_there);
    desk.mouse("sleep 0.3 mouseup 1");
    wait_for("the old place to clear", || (desk.pixel(BODY) == PAPER && desk.pixel((400, 300)) != PAPER).then_some(()));
    assert_eq!(desk.pixel((moved.x + 9, moved.y + 9)), PAPER);

    desk.choose_from_menu((400, 300), 1);
    wait_for("it to hide", || desk.shown("Tidepool pet").is_empty().then_some(()));
    assert!(desk.launch(&home, &["pet"]).0.wait().unwrap().success());
    wait_for("it to come back", || (desk.pixel(BODY) != PAPER && desk.window_at(BODY) != desk.editor).then_some(()));
    assert_eq!(desk.x.get_input_focus().unwrap().reply().unwrap().focus, desk.editor);
    assert!(desk.shown("Tidepool").is_empty() && desk.shown("Tidepool pet").len() == 1);

    desk.choose_from_menu(BODY, 0);
    assert!(wait_for("it to quit", || tidepool.0.try_wait().unwrap()).success());
}

#[test]
fn with_no_compositor_the_window_opens_and_the_pet_goes_out_once_there_is_one() {
    let (home, desk) = (home_with_a_calm_pet(Home::new()), Desk::new());
    let _tidepool = desk.launch(&home, &["pet"]);
    wait_for("the window", || desk.shown("Tidepool").pop());
    assert!(desk.shown("Tidepool pet").is_empty());
    let compositor = desk.compose();
    desk.pane("the pet", |_| true);
    drop(compositor);
    wait_for("its black box to go", || desk.shown("Tidepool pet").is_empty().then_some(()));
}

#[test]
fn a_race_is_accepted_from_the_bubble_of_a_pet_alone() {
    let (home, desk, gate) = (home_with_a_calm_pet(Home::connected()), Desk::new(), Gate::default());
    let _compositor = desk.compose();
    let held = gate.clone();
    let provider = Provider::start(move |_| Answer::text("Done.").until(&held));
    let dsh = Dsh::start(&home, &provider);
    let _tidepool = desk.launch(&home, &["pet"]);
    let body = desk.pane("the pet", |_| true);
    dsh.prompt(&dsh.create_session(), BIG_TASK);
    wait_for("the window", || {
        let bubble = desk.pane("the offer", |pane| pane.id != body.id);
        let accept = (bubble.x + 20, bubble.y + bubble.height - 46);
        // The gold button is drawn only with the offer.
        if desk.pixel(accept) >> 16 > 0xf0 {
            desk.mouse(&format!("mousemove {} {} click 1", accept.0, accept.1));
        }
        desk.shown("Tidepool").pop()
    });
    wait_for("the board", || Store::open(&home.data()).unwrap().board().unwrap());
    gate.open();
    let record = wait_for("the record", || {
        serde_json::from_str::<Vec<Value>>(&home.run(&["records", "--json"]).ok()).unwrap().pop()
    });
    assert_eq!(record["outcome"], "lost");
}
