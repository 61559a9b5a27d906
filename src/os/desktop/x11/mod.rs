//! X11, over a connection of our own, whose replies and errors never wake winit.

mod frame;
mod pane;
mod screens;

use std::rc::Rc;

use kurbo::{Point, Rect};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle, XlibDisplayHandle};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, KeyButMask, Window};
use x11rb::rust_connection::RustConnection;

pub use self::pane::Pane;
use super::{Pointer, refused};
use crate::msg;
use crate::text::Message;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _COMPTON_SHADOW,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST,
        _NET_CURRENT_DESKTOP,
        _NET_WM_STRUT,
        _NET_WM_STRUT_PARTIAL,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DND,
        _NET_WORKAREA,
    }
}

pub struct Desktop {
    server: Rc<Server>,
    winit: XlibDisplayHandle,
    /// The selection that a running compositor owns.
    compositor: Atom,
}

struct Server {
    connection: RustConnection,
    root: Window,
    atoms: Atoms,
}

impl Desktop {
    pub const PIXELS_ARE_UNITS: bool = true;

    /// Succeeds without a compositor, as one may start later: see [`Desktop::check`].
    pub fn open(display: RawDisplayHandle) -> Result<Self, Message> {
        let winit = match display {
            RawDisplayHandle::Xlib(handle) => handle,
            RawDisplayHandle::Wayland(_) => return Err(msg!("desktop-wayland")),
            other => return Err(refused(format!("{other:?}"))),
        };
        let (connection, screen) = x11rb::connect(None).map_err(refused)?;
        connection.prefetch_maximum_request_bytes();
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection).map_err(refused)?.reply().map_err(refused)?;
        let server = Rc::new(Server { connection, root, atoms });
        let compositor = server.atom(&format!("_NET_WM_CM_S{screen}")).map_err(refused)?;
        Ok(Self { server, winit, compositor })
    }

    /// Whether panes are see-through at this moment.
    pub fn check(&self) -> Result<(), Message> {
        let owner = self.server.connection.get_selection_owner(self.compositor).map_err(refused)?;
        match owner.reply().map_err(refused)?.owner {
            x11rb::NONE => Err(msg!("desktop-no-compositor")),
            _ => Ok(()),
        }
    }

    /// Each monitor's work area, the primary one first.
    pub fn screens(&self) -> Vec<Rect> {
        screens::work_areas(&self.server).unwrap_or_default()
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let reply = self.server.connection.query_pointer(self.server.root).ok()?.reply().ok()?;
        let pressed = reply.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3);
        reply.same_screen.then_some(Pointer { at: Point::new(reply.root_x.into(), reply.root_y.into()), pressed })
    }

    /// `window` must be open, and never have been visible.
    pub fn pane(&self, window: RawWindowHandle) -> Result<Pane, Message> {
        let (RawWindowHandle::Xlib(handle), Some(display)) = (window, self.winit.display) else {
            return Err(refused(format!("{window:?}")));
        };
        // winit unmaps a window that it believes invisible as soon as it hears that it is showing, and would wake for
        // every move. A client can change only its own subscription, so this goes over winit's connection. The mouse
        // reaches winit through XInput, which this leaves alone.
        let xlib = x11_dl::xlib::Xlib::open().map_err(refused)?;
        // SAFETY: an open winit window keeps its display open, and this is the thread that uses that display.
        #[allow(unsafe_code)]
        unsafe {
            (xlib.XSelectInput)(display.as_ptr().cast(), handle.window, x11_dl::xlib::NoEventMask);
            (xlib.XSync)(display.as_ptr().cast(), x11_dl::xlib::False);
        }
        Pane::new(self.server.clone(), handle.window as Window)
    }

    /// Call about once a second. Lifts a pane that the active window has covered to just above that window and no
    /// higher, so never over a menu or a screen locker.
    pub fn keep_on_top<'a>(&mut self, panes: impl IntoIterator<Item = &'a Pane>) {
        let panes: Vec<_> = panes.into_iter().collect();
        if panes.is_empty() {
            return;
        }
        // The active window may close at any point of this. The next call catches up.
        let _ = self.lift(&panes);
        panes.iter().for_each(|pane| pane.keep_place());
        self.server.flush();
    }

    fn lift(&self, panes: &[&Pane]) -> Result<(), ReplyError> {
        let Server { connection, root, atoms } = &*self.server;
        let mut frame = match self.server.numbers(*root, atoms._NET_ACTIVE_WINDOW)?()[..] {
            [] | [x11rb::NONE, ..] => return Ok(()),
            [active, ..] => active,
        };
        loop {
            match connection.query_tree(frame)?.reply()?.parent {
                parent if parent == *root => break,
                x11rb::NONE => return Ok(()),
                parent => frame = parent,
            }
        }
        let from_the_top = connection.query_tree(*root)?.reply()?.children.into_iter().rev();
        for covered in from_the_top.skip_while(|window| *window != frame) {
            panes.iter().filter(|pane| pane.window == covered).try_for_each(|pane| pane.lift_over(frame))?;
        }
        Ok(())
    }
}

impl Server {
    fn atom(&self, name: &str) -> Result<Atom, ReplyError> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// Asks for a property now and reads it when called, so that many share a round trip. One that is missing is empty.
    fn numbers(&self, window: Window, property: Atom) -> Result<impl FnOnce() -> Vec<u32>, ReplyError> {
        let asked = self.connection.get_property(false, window, property, AtomEnum::ANY, 0, 4_096)?;
        Ok(|| asked.reply().ok().and_then(|reply| Some(reply.value32()?.collect())).unwrap_or_default())
    }

    /// Also drops the errors that have come back, which would pile up. A lost connection shows in [`Desktop::check`].
    fn flush(&self) {
        let _ = self.connection.flush();
        while let Ok(Some(_)) = self.connection.poll_for_event() {}
    }
}
