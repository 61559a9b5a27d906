//! Windows: a layered tool window, whose wholly transparent pixels the system lets clicks through.

#![allow(unsafe_code)]

use std::io::Error;
use std::ptr::{null, null_mut};

use kurbo::{Point, Rect};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT, RECT, SIZE};
use windows_sys::Win32::Graphics::Dwm::{DWM_BB_ENABLE, DWM_BLURBEHIND, DwmEnableBlurBehindWindow};
use windows_sys::Win32::Graphics::Gdi::{
    AC_SRC_ALPHA, AC_SRC_OVER, BITMAPINFO, BITMAPINFOHEADER, BLENDFUNCTION, CreateCompatibleDC, CreateDIBSection,
    DIB_RGB_COLORS, DeleteDC, DeleteObject, EnumDisplayMonitors, GetMonitorInfoW, HBITMAP, HDC, HMONITOR, MONITORINFO,
    SelectObject,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetAsyncKeyState, VK_LBUTTON, VK_MBUTTON, VK_RBUTTON};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_EXSTYLE, GWL_STYLE, GetCursorPos, GetForegroundWindow, GetWindowLongW, HWND_TOPMOST, MONITORINFOF_PRIMARY,
    SWP_FRAMECHANGED, SWP_HIDEWINDOW, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SWP_SHOWWINDOW,
    SetWindowLongW, SetWindowPos, ULW_ALPHA, UpdateLayeredWindow, WS_EX_LAYERED, WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW,
    WS_EX_TRANSPARENT, WS_POPUP,
};

use super::{Pointer, copy_as_bgra, is_picture, refused};
use crate::text::Message;

/// A tool window is off the task bar and Alt-Tab, and on every virtual desktop.
const STYLE: u32 = WS_EX_LAYERED | WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW;

pub struct Desktop {
    foreground: HWND,
}

impl Desktop {
    pub const PIXELS_ARE_UNITS: bool = true;

    pub fn open(_display: RawDisplayHandle) -> Result<Self, Message> {
        Ok(Self { foreground: null_mut() })
    }

    /// Windows always composes.
    pub fn check(&self) -> Result<(), Message> {
        Ok(())
    }

    /// Each monitor's work area, the primary one first.
    pub fn screens(&self) -> Vec<Rect> {
        unsafe extern "system" fn add(monitor: HMONITOR, _: HDC, _: *mut RECT, list: LPARAM) -> i32 {
            let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
            // SAFETY: `info` states its size, and `list` is the vector below, which nothing else uses meanwhile.
            unsafe {
                if GetMonitorInfoW(monitor, &mut info) != 0 {
                    (*(list as *mut Vec<MONITORINFO>)).push(info);
                }
            }
            1
        }
        let mut monitors = Vec::<MONITORINFO>::new();
        // SAFETY: `add` is called only before this returns.
        unsafe { EnumDisplayMonitors(null_mut(), null(), Some(add), &raw mut monitors as LPARAM) };
        monitors.sort_by_key(|monitor| monitor.dwFlags & MONITORINFOF_PRIMARY == 0);
        let rect = |area: RECT| Rect::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into());
        monitors.iter().map(|monitor| rect(monitor.rcWork)).collect()
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let mut at = POINT::default();
        // SAFETY: takes no pointer.
        let pressed =
            [VK_LBUTTON, VK_RBUTTON, VK_MBUTTON].iter().any(|&key| unsafe { GetAsyncKeyState(key.into()) } < 0);
        // SAFETY: writes only to `at`.
        (unsafe { GetCursorPos(&mut at) } != 0).then_some(Pointer { at: Point::new(at.x.into(), at.y.into()), pressed })
    }

    /// `window` must be open, and never have been visible.
    pub fn pane(&self, window: RawWindowHandle) -> Result<Pane, Message> {
        let RawWindowHandle::Win32(handle) = window else { return Err(refused(format!("{window:?}"))) };
        let window = handle.hwnd.get() as HWND;
        // winit's own way to transparency, which a layered window does not need.
        let no_blur = DWM_BLURBEHIND { dwFlags: DWM_BB_ENABLE, ..Default::default() };
        // SAFETY: the system checks handles, and `no_blur` outlives its call.
        let canvas = unsafe {
            DwmEnableBlurBehindWindow(window, &no_blur);
            // winit rewrites the styles only when one of its own flags changes.
            SetWindowLongW(window, GWL_STYLE, WS_POPUP as i32);
            SetWindowLongW(window, GWL_EXSTYLE, STYLE as i32);
            CreateCompatibleDC(null_mut())
        };
        if canvas.is_null() {
            return Err(refused(Error::last_os_error()));
        }
        let pane = Pane { window, canvas, bitmap: null_mut(), pixels: null_mut(), size: (0, 0), shown: false };
        pane.arrange(Point::ZERO, SWP_NOMOVE | SWP_FRAMECHANGED);
        Ok(pane)
    }

    /// Call about once a second. Other topmost windows may cover a pane; it is lifted only when another window has
    /// become active, so that it does not fight menus.
    pub fn keep_on_top<'a>(&mut self, panes: impl IntoIterator<Item = &'a Pane>) {
        // SAFETY: takes no pointer.
        let foreground = unsafe { GetForegroundWindow() };
        if std::mem::replace(&mut self.foreground, foreground) != foreground {
            panes.into_iter().for_each(|pane| pane.arrange(Point::ZERO, SWP_NOMOVE));
        }
    }
}

pub struct Pane {
    window: HWND,
    canvas: HDC,
    /// Selected into `canvas`. It is null until the first picture, and owns `pixels`, which are of `size`.
    bitmap: HBITMAP,
    pixels: *mut u8,
    size: (u16, u16),
    shown: bool,
}

impl Pane {
    /// With `solid`, clicks land on what is drawn and go through the rest; without, all go through.
    pub fn show(&mut self, place: Rect, size: (u16, u16), premultiplied_rgba: &[u8], solid: bool) {
        if !is_picture(size, premultiplied_rgba) || size != self.size && !self.resize(size) {
            return;
        }
        // SAFETY: the bitmap has the picture's size, and GDI reads it only within the call below.
        let pixels = unsafe { std::slice::from_raw_parts_mut(self.pixels, premultiplied_rgba.len()) };
        copy_as_bgra(premultiplied_rgba, pixels);
        let at = POINT { x: place.x0.round() as i32, y: place.y0.round() as i32 };
        let (extent, corner) = (SIZE { cx: size.0.into(), cy: size.1.into() }, POINT::default());
        let blend = BLENDFUNCTION {
            BlendOp: AC_SRC_OVER as u8,
            BlendFlags: 0,
            SourceConstantAlpha: 255,
            AlphaFormat: AC_SRC_ALPHA as u8,
        };
        // SAFETY: the system checks handles, and each reference outlives its call.
        unsafe {
            let style = GetWindowLongW(self.window, GWL_EXSTYLE) as u32;
            let wanted = style & !WS_EX_TRANSPARENT | STYLE | if solid { 0 } else { WS_EX_TRANSPARENT };
            if style != wanted {
                SetWindowLongW(self.window, GWL_EXSTYLE, wanted as i32);
            }
            UpdateLayeredWindow(self.window, null_mut(), &at, &extent, self.canvas, &corner, 0, &blend, ULW_ALPHA);
        }
        if !std::mem::replace(&mut self.shown, true) {
            self.arrange(Point::ZERO, SWP_NOMOVE | SWP_SHOWWINDOW);
        }
    }

    pub fn move_to(&mut self, origin: Point) {
        self.arrange(origin, SWP_NOZORDER);
    }

    pub fn hide(&mut self) {
        if std::mem::take(&mut self.shown) {
            self.arrange(Point::ZERO, SWP_NOMOVE | SWP_NOZORDER | SWP_HIDEWINDOW);
        }
    }

    /// Moves and lifts the window, unless `flags` say otherwise.
    fn arrange(&self, origin: Point, flags: u32) {
        let (x, y) = (origin.x.round() as i32, origin.y.round() as i32);
        // SAFETY: the system checks handles.
        unsafe { SetWindowPos(self.window, HWND_TOPMOST, x, y, 0, 0, flags | SWP_NOSIZE | SWP_NOACTIVATE) };
    }

    /// Returns whether there was memory for it.
    fn resize(&mut self, size: (u16, u16)) -> bool {
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: size.0.into(),
            // Negative for rows from the top.
            biHeight: -i32::from(size.1),
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let (info, mut pixels) = (BITMAPINFO { bmiHeader: header, ..Default::default() }, null_mut());
        // SAFETY: `info` describes a whole bitmap, and the old one is deleted once nothing refers to it.
        unsafe {
            let bitmap = CreateDIBSection(self.canvas, &info, DIB_RGB_COLORS, &mut pixels, null_mut(), 0);
            if bitmap.is_null() {
                return false;
            }
            SelectObject(self.canvas, bitmap);
            DeleteObject(std::mem::replace(&mut self.bitmap, bitmap));
        }
        (self.pixels, self.size) = (pixels.cast(), size);
        true
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        self.hide();
        // SAFETY: both are ours, and deleting the canvas first releases the bitmap.
        unsafe {
            DeleteDC(self.canvas);
            DeleteObject(self.bitmap);
        }
    }
}
