//! macOS. A click on any window but a non-activating panel activates the app, and winit makes no panels. So a pane is a
//! panel of our own, which hands its mouse events to the view of winit's window, and that window stays hidden.

#![allow(unsafe_code)]

use std::ptr::null;

use kurbo::{Point, Rect};
use objc2::rc::{Retained, autoreleasepool};
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSBackingStoreType, NSColor, NSEvent, NSFloatingWindowLevel, NSPanel, NSScreen, NSView, NSWindow,
    NSWindowAnimationBehavior, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_core_foundation::{CFData, CFRetained};
use objc2_core_graphics::{
    CGBitmapInfo, CGColorRenderingIntent, CGColorSpace, CGDataProvider, CGImage, CGImageAlphaInfo,
    CGImageByteOrderInfo, kCGColorSpaceSRGB,
};
use objc2_foundation::{NSPoint, NSRect, NSSize};
use objc2_quartz_core::{CALayer, CATransaction};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use super::{Pointer, copy_as_bgra, is_picture, refused};
use crate::text::Message;

define_class!(
    // SAFETY: NSView may be subclassed, and this has no state.
    #[unsafe(super(NSView))]
    #[thread_kind = MainThreadOnly]
    struct PaneView;

    impl PaneView {
        // SAFETY: the signature is NSView's.
        #[unsafe(method(acceptsFirstMouse:))]
        fn accepts_first_mouse(&self, _event: Option<&NSEvent>) -> bool {
            true
        }
    }
);

pub struct Desktop {
    main: MainThreadMarker,
}

impl Desktop {
    pub const PIXELS_ARE_UNITS: bool = false;

    pub fn open(_display: RawDisplayHandle) -> Result<Self, Message> {
        Ok(Self { main: MainThreadMarker::new().ok_or_else(|| refused("not on the main thread"))? })
    }

    /// macOS always composes.
    pub fn check(&self) -> Result<(), Message> {
        Ok(())
    }

    /// Each monitor's work area, the primary one first.
    pub fn screens(&self) -> Vec<Rect> {
        let area = |NSRect { origin, size }| {
            Rect::from_origin_size((origin.x, flip(origin.y + size.height, self.main)), (size.width, size.height))
        };
        NSScreen::screens(self.main).iter().map(|screen| area(screen.visibleFrame())).collect()
    }

    pub fn pointer(&self) -> Option<Pointer> {
        let at = NSEvent::mouseLocation();
        Some(Pointer { at: Point::new(at.x, flip(at.y, self.main)), pressed: NSEvent::pressedMouseButtons() != 0 })
    }

    /// `window` must be open, and never have been visible.
    pub fn pane(&self, window: RawWindowHandle) -> Result<Pane, Message> {
        let unusable = || refused(format!("{window:?}"));
        let RawWindowHandle::AppKit(handle) = window else { return Err(unusable()) };
        // SAFETY: the handle of an open window points to its view, and this is the main thread.
        let listener = unsafe { Retained::retain(handle.ns_view.as_ptr().cast::<NSView>()) }.ok_or_else(unusable)?;
        let _hidden = listener.window().ok_or_else(unusable)?;
        Ok(Pane { panel: None, listener, _hidden, bgra: Vec::new() })
    }

    /// The floating level sees to it.
    pub fn keep_on_top<'a>(&mut self, _panes: impl IntoIterator<Item = &'a Pane>) {}
}

/// Between our y and AppKit's, which runs up from the bottom of the primary monitor.
fn flip(y: f64, main: MainThreadMarker) -> f64 {
    NSScreen::screens(main).firstObject().map_or(0.0, |primary| primary.frame().size.height) - y
}

pub struct Pane {
    /// First, so that it goes before the view that it points to.
    panel: Option<Panel>,
    /// winit's view, which panics on an event if its window is gone.
    listener: Retained<NSView>,
    _hidden: Retained<NSWindow>,
    bgra: Vec<u8>,
}

impl Pane {
    /// With `solid`, clicks land on what is drawn and go through the rest; without, all go through.
    pub fn show(&mut self, place: Rect, size: (u16, u16), premultiplied_rgba: &[u8], solid: bool) {
        if !is_picture(size, premultiplied_rgba) || !place.is_finite() {
            return;
        }
        self.bgra.resize(premultiplied_rgba.len(), 0);
        copy_as_bgra(premultiplied_rgba, &mut self.bgra);
        autoreleasepool(|_| {
            let Some(image) = image(size, &self.bgra) else { return };
            // Clicks go by alpha only in a window that was never told whether to ignore the mouse.
            self.panel.take_if(|panel| panel.window.ignoresMouseEvents() == solid);
            let Panel { window, layer, .. } = self.panel.get_or_insert_with(|| Panel::new(&self.listener, solid));
            let origin = NSPoint::new(place.x0, flip(place.y1, window.mtm()));
            CATransaction::begin();
            CATransaction::setDisableActions(true);
            window.setFrame_display(NSRect::new(origin, NSSize::new(place.width(), place.height())), false);
            // SAFETY: a layer's contents may be a CGImage, which the layer retains.
            unsafe { layer.setContents(Some(image.as_ref())) };
            CATransaction::commit();
            if !window.isVisible() {
                window.orderFrontRegardless();
            }
        });
    }

    pub fn move_to(&mut self, origin: Point) {
        if let Some(Panel { window, .. }) = self.panel.as_ref().filter(|_| origin.is_finite()) {
            window.setFrameTopLeftPoint(NSPoint::new(origin.x, flip(origin.y, window.mtm())));
        }
    }

    pub fn hide(&mut self) {
        if let Some(panel) = &self.panel {
            panel.window.orderOut(None);
        }
    }
}

struct Panel {
    window: Retained<NSPanel>,
    view: Retained<PaneView>,
    layer: Retained<CALayer>,
}

impl Panel {
    fn new(listener: &NSView, solid: bool) -> Self {
        let main = listener.mtm();
        let (style, backing) = (NSWindowStyleMask::NonactivatingPanel, NSBackingStoreType::Buffered);
        let window =
            NSPanel::initWithContentRect_styleMask_backing_defer(main.alloc(), NSRect::ZERO, style, backing, false);
        window.setOpaque(false);
        window.setBackgroundColor(Some(&NSColor::clearColor()));
        window.setHasShadow(false);
        window.setLevel(NSFloatingWindowLevel);
        window.setHidesOnDeactivate(false);
        window.setCanHide(false);
        window.setBecomesKeyOnlyIfNeeded(true);
        window.setAnimationBehavior(NSWindowAnimationBehavior::None);
        window.setCollectionBehavior(
            NSWindowCollectionBehavior::CanJoinAllSpaces
                | NSWindowCollectionBehavior::Stationary
                | NSWindowCollectionBehavior::IgnoresCycle
                | NSWindowCollectionBehavior::FullScreenAuxiliary,
        );
        if !solid {
            window.setIgnoresMouseEvents(true);
        }
        // SAFETY: `init` is NSView's, and returns the view.
        let view: Retained<PaneView> = unsafe { msg_send![PaneView::alloc(main), init] };
        let layer = CALayer::new();
        // In this order, AppKit leaves the layer's contents to us.
        view.setLayer(Some(&layer));
        view.setWantsLayer(true);
        window.setContentView(Some(&view));
        // SAFETY: the pane keeps `listener` for longer than the panel, which unlinks it when dropped.
        unsafe { view.setNextResponder(Some(listener)) };
        Self { window, view, layer }
    }
}

impl Drop for Panel {
    fn drop(&mut self) {
        // SAFETY: leaves no pointer behind, and `Retained` is what releases the window.
        unsafe {
            self.view.setNextResponder(None);
            self.window.setReleasedWhenClosed(false);
        }
        self.window.close();
    }
}

fn image(size: (u16, u16), bgra: &[u8]) -> Option<CFRetained<CGImage>> {
    let (width, height) = (usize::from(size.0), usize::from(size.1));
    let data = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(bgra)))?;
    let layout = CGBitmapInfo(CGImageAlphaInfo::PremultipliedFirst.0 | CGImageByteOrderInfo::Order32Little.0);
    let intent = CGColorRenderingIntent::RenderingIntentDefault;
    // SAFETY: the name is the system's constant, the data has the size stated, and the decode table may be null.
    unsafe {
        let colours = CGColorSpace::with_name(Some(kCGColorSpaceSRGB))?;
        CGImage::new(width, height, 8, 32, width * 4, Some(&colours), layout, Some(&data), null(), true, intent)
    }
}
