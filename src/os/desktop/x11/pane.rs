//! An override-redirect window: no window manager frames, tiles, lists or focuses it, and it is on every workspace.

use std::rc::Rc;

use kurbo::{Point, Rect};
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClipOrdering, ConfigureWindowAux, ConnectionExt as _, CreateGCAux, Gcontext,
    ImageFormat, Pixmap, PropMode, Rectangle, StackMode, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Server;
use super::frame::Frame;
use crate::msg;
use crate::os::desktop::{is_picture, refused};
use crate::text::Message;

const DEPTH: u8 = 32;

pub struct Pane {
    server: Rc<Server>,
    pub(super) window: Window,
    pen: Gcontext,
    /// The window's background, from which the server repaints it unasked. It exists once the frame has a size.
    pixmap: Pixmap,
    frame: Frame,
    origin: (i16, i16),
    mapped: bool,
    solid: bool,
    /// The input shape that the server has, and room for the next.
    cells: [Vec<Rectangle>; 2],
}

impl Pane {
    pub(super) fn new(server: Rc<Server>, window: Window) -> Result<Self, Message> {
        let connection = &server.connection;
        if connection.get_geometry(window).map_err(refused)?.reply().map_err(refused)?.depth != DEPTH {
            return Err(msg!("desktop-no-alpha"));
        }
        let (pen, pixmap) = (connection.generate_id().map_err(refused)?, connection.generate_id().map_err(refused)?);
        let (frame, origin, cells) = Default::default();
        let pane = Self { server, window, pen, pixmap, frame, origin, mapped: false, solid: false, cells };
        pane.set_up().map_err(refused)?;
        Ok(pane)
    }

    fn set_up(&self) -> Result<(), ReplyOrIdError> {
        let (Server { connection, atoms, .. }, window) = (&*self.server, self.window);
        connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().override_redirect(1))?;
        // Compositors give a dragged icon no shadow, blur or animation.
        let (key, kind) = (atoms._NET_WM_WINDOW_TYPE, atoms._NET_WM_WINDOW_TYPE_DND);
        connection.change_property32(PropMode::REPLACE, window, key, AtomEnum::ATOM, &[kind])?;
        connection.change_property32(PropMode::REPLACE, window, atoms._COMPTON_SHADOW, AtomEnum::CARDINAL, &[0])?;
        self.send_cells()?;
        Ok(connection.create_gc(self.pen, window, &CreateGCAux::new().foreground(0).graphics_exposures(0))?.check()?)
    }

    /// With `solid`, clicks land on what is drawn and go through the rest; without, all go through.
    pub fn show(&mut self, place: Rect, size: (u16, u16), premultiplied_rgba: &[u8], solid: bool) {
        if is_picture(size, premultiplied_rgba) {
            let _ = self.draw(place.origin(), size, premultiplied_rgba, solid);
            self.server.flush();
        }
    }

    fn draw(&mut self, origin: Point, size: (u16, u16), rgba: &[u8], solid: bool) -> Result<(), ConnectionError> {
        let (connection, window, pixmap, pen) = (&self.server.connection, self.window, self.pixmap, self.pen);
        let resized = size != self.frame.size;
        if resized {
            // The window holds on to its old background until it is given the new one.
            if self.frame.size != (0, 0) {
                connection.free_pixmap(pixmap)?;
            }
            connection.create_pixmap(DEPTH, pixmap, window, size.0, size.1)?;
            connection.poly_fill_rectangle(pixmap, pen, &[Rectangle { x: 0, y: 0, width: size.0, height: size.1 }])?;
            self.frame.reset(size);
        }
        let changed = self.frame.update(rgba, |Rectangle { x, y, width, height }, bgra| {
            let _ = connection.put_image(ImageFormat::Z_PIXMAP, pixmap, pen, width, height, x, y, 0, DEPTH, bgra);
        });
        // A server is free to copy a background, so it is set anew.
        if resized || changed.is_some() {
            connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().background_pixmap(pixmap))?;
        }
        if self.set_origin(origin) || resized {
            self.keep_place();
        }
        let connection = &self.server.connection;
        if resized {
            connection.clear_area(false, window, 0, 0, 0, 0)?;
        } else if let Some(Rectangle { x, y, width, height }) = changed {
            connection.clear_area(false, window, x, y, width, height)?;
        }
        if std::mem::replace(&mut self.solid, solid) != solid || solid && (resized || changed.is_some()) {
            let [sent, next] = &mut self.cells;
            next.clear();
            if solid {
                self.frame.solid_cells(next);
            }
            let parts = |cell: &Rectangle| (cell.x, cell.y, cell.width, cell.height);
            if !sent.iter().map(parts).eq(next.iter().map(parts)) {
                std::mem::swap(sent, next);
                self.send_cells()?;
            }
        }
        if !std::mem::replace(&mut self.mapped, true) {
            connection.map_window(window)?;
        }
        Ok(())
    }

    fn send_cells(&self) -> Result<(), ConnectionError> {
        let (order, cells) = (ClipOrdering::YX_BANDED, &self.cells[0]);
        self.server.connection.shape_rectangles(SO::SET, SK::INPUT, order, self.window, 0, 0, cells).map(drop)
    }

    pub fn move_to(&mut self, origin: Point) {
        if self.set_origin(origin) {
            self.keep_place();
            self.server.flush();
        }
    }

    pub fn hide(&mut self) {
        if std::mem::take(&mut self.mapped) {
            let _ = self.server.connection.unmap_window(self.window);
            self.server.flush();
        }
    }

    /// Returns whether that is a move.
    fn set_origin(&mut self, origin: Point) -> bool {
        let origin = (origin.x.round() as i16, origin.y.round() as i16);
        std::mem::replace(&mut self.origin, origin) != origin
    }

    /// Also undoes the resizing that winit does to all its windows when the desktop's scale changes.
    pub(super) fn keep_place(&self) {
        let ((x, y), (width, height)) = (self.origin, self.frame.size);
        let place = ConfigureWindowAux::new().x(i32::from(x)).y(i32::from(y));
        let place = place.width(u32::from(width.max(1))).height(u32::from(height.max(1)));
        let _ = self.server.connection.configure_window(self.window, &place);
    }

    pub(super) fn lift_over(&self, other: Window) -> Result<(), ConnectionError> {
        let over = ConfigureWindowAux::new().sibling(other).stack_mode(StackMode::ABOVE);
        self.server.connection.configure_window(self.window, &over).map(drop)
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        self.hide();
        let _ = self.server.connection.free_pixmap(self.pixmap);
        let _ = self.server.connection.free_gc(self.pen);
        self.server.flush();
    }
}
