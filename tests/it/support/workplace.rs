//! A display with a window manager and an editor's window on it, and Tidepool's real window beside that.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, CreateWindowAux, ImageFormat, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::{Home, PATIENCE, Ran, wait_for};

/// Killed when the test ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A new X server of this size, and its name.
pub fn display_of(size: &str) -> (Running, String) {
    let mut server = Command::new("Xvfb");
    // It would otherwise restart whenever its last client leaves, and refuse one that comes just then.
    server
        .args(["-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &format!("{size}x24")])
        .stdout(Stdio::piped());
    let mut server = Running(server.spawn().expect("Xvfb on PATH"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

pub struct Workplace {
    pub name: String,
    pub x: RustConnection,
    pub editor: u32,
    _manager: Running,
    _server: Running,
}

/// A whole frame, as the window traced it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub is_drawn: bool,
    #[allow(dead_code, reason = "the benchmark reads it")]
    pub millis: f64,
}

pub struct Shown {
    #[allow(dead_code, reason = "the benchmark reads it")]
    pub process: Running,
    pub id: u32,
    frames: Arc<Mutex<Vec<Frame>>>,
}

impl Workplace {
    pub fn new() -> Self {
        let (server, name) = display_of("1600x900");
        let x = x11rb::connect(Some(&name)).unwrap().0;
        let mut manager = Command::new("openbox");
        manager.env("DISPLAY", &name).arg("--sm-disable").stdout(Stdio::null()).stderr(Stdio::null());
        let manager = Running(manager.spawn().expect("openbox on PATH"));
        let (editor, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
        let place = Self { name, x, editor, _manager: manager, _server: server };
        wait_for("the window manager", || place.property(root, "_NET_CURRENT_DESKTOP").pop());
        let paper = CreateWindowAux::new().background_pixel(0xff_ffff);
        place.x.create_window(0, editor, root, 0, 0, 60, 40, 0, WindowClass::INPUT_OUTPUT, 0, &paper).unwrap();
        // Openbox can overlook a request that comes while it starts.
        wait_for("the editor", || {
            place.x.map_window(editor).unwrap().check().unwrap();
            place.property(root, "_NET_CLIENT_LIST").pop()
        });
        place.xdotool(&format!("windowmove {editor} 1530 830 mousemove 1599 899"));
        place
    }

    pub fn property(&self, window: u32, name: &str) -> Vec<u32> {
        let name = self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let reply = self.x.get_property(false, window, name, AtomEnum::ANY, 0, 1 << 16).unwrap().reply().unwrap();
        reply.value32().into_iter().flatten().collect()
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        Ran::from(Command::new("xdotool").env("DISPLAY", &self.name).args(line.split(' ')).output().unwrap()).ok()
    }

    pub fn activate(&self, window: u32) {
        self.xdotool(&format!("windowactivate --sync {window}"));
    }

    /// What the screen shows of a part of a window.
    pub fn pixels(&self, window: u32, (x, y, width, height): (i16, i16, u16, u16)) -> Option<Vec<u8>> {
        Some(self.x.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, !0).ok()?.reply().ok()?.data)
    }

    pub fn open(&self, home: &Home, args: &[&str]) -> Shown {
        self.show(home.tidepool().args(args))
    }

    /// Returns as soon as the command has a window.
    pub fn show(&self, command: &mut Command) -> Shown {
        let clients = || self.property(self.x.setup().roots[0].root, "_NET_CLIENT_LIST");
        wait_for("the last window to go", || (clients() == [self.editor]).then_some(()));
        command.env("DISPLAY", &self.name).env("TIDEPOOL_TRACE_FRAMES", "1").stderr(Stdio::piped());
        let mut process = Running(command.spawn().unwrap());
        let (frames, lines) =
            (Arc::<Mutex<Vec<_>>>::default(), BufReader::new(process.0.stderr.take().unwrap()).lines());
        let traced = frames.clone();
        std::thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                if let ["frame", kind, millis] = line.split(' ').collect::<Vec<_>>()[..] {
                    traced.lock().unwrap().push(Frame { is_drawn: kind == "drawn", millis: millis.parse().unwrap() });
                }
            }
        });
        let id = wait_for("the window", || clients().into_iter().find(|&id| id != self.editor));
        Shown { process, id, frames }
    }
}

impl Shown {
    /// Those since the last call.
    pub fn frames(&self) -> Vec<Frame> {
        std::mem::take(&mut self.frames.lock().unwrap())
    }

    /// Returns once a frame has been drawn.
    #[track_caller]
    pub fn until_drawn(&self) {
        wait_for("a frame", || self.frames().iter().any(|frame| frame.is_drawn).then_some(()));
    }

    /// Returns once it has drawn nothing for this long.
    #[track_caller]
    pub fn until_still_for(&self, time: Duration) {
        let (began, mut last) = (Instant::now(), Instant::now());
        while last.elapsed() < time {
            assert!(began.elapsed() < PATIENCE, "it never stops drawing");
            std::thread::sleep(Duration::from_millis(50));
            if self.frames().iter().any(|frame| frame.is_drawn) {
                last = Instant::now();
            }
        }
    }
}
