//! Panes: small see-through windows that stay on top, never take the focus, and show pixels painted without a GPU.
//!
//! winit creates each window (invisible, transparent and undecorated) and delivers its mouse buttons. All else is done
//! here, so nothing may be set on that window through winit afterwards, its visibility least of all. Everything is
//! called on the main thread. Places are in desktop units with y down: see [`Desktop::PIXELS_ARE_UNITS`].

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use kurbo::Point;

#[cfg(target_os = "macos")]
pub use self::macos::{Desktop, Pane};
#[cfg(windows)]
pub use self::windows::{Desktop, Pane};
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::x11::{Desktop, Pane};
use crate::msg;
use crate::text::Message;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub at: Point,
    /// Any button.
    pub pressed: bool,
}

/// Whether `rgba` is a picture of `size` that a window can have.
fn is_picture((width, height): (u16, u16), rgba: &[u8]) -> bool {
    let fits = |side| (1..=i16::MAX as u16).contains(&side);
    fits(width) && fits(height) && rgba.len() == usize::from(width) * usize::from(height) * 4
}

/// Copies pixels into the order that all three desktops keep them in.
fn copy_as_bgra(rgba: &[u8], bgra: &mut [u8]) {
    for (from, to) in rgba.as_chunks().0.iter().zip(bgra.as_chunks_mut().0) {
        let pixel = u32::from_le_bytes(*from);
        *to = (pixel & 0xff00_ff00 | (pixel & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
    }
}

fn refused(why: impl ToString) -> Message {
    msg!("desktop-refused", why = why)
}
