//! Scrolling for every device. Of several areas, the scroll controls move the one nearest to the focus.

use bevy_egui::egui::{ScrollArea, Ui, vec2};

use super::Kit;
use crate::app::input::{Control, Device};

impl Kit<'_, '_> {
    /// A scrolling column that the scroll controls move as well.
    pub fn scroll(&mut self, ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.scroll_in(ui, ScrollArea::vertical().id_salt(name), height, contents);
    }

    /// The same in an area that the caller has set up. Returns how far down it is scrolled.
    pub fn scroll_in(
        &mut self,
        ui: &mut Ui,
        area: ScrollArea,
        height: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) -> f32 {
        self.scroll_bare(ui, area.auto_shrink([false, true]).content_margin(3), height, contents)
    }

    pub(super) fn scroll_bare(
        &mut self,
        ui: &mut Ui,
        area: ScrollArea,
        height: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) -> f32 {
        let ((number, is_chosen), before) = (self.focus.begin_area(), self.focus.registered());
        let mut step = 0.0;
        if is_chosen {
            step = f32::from(self.pressed(Control::ScrollUp)) - f32::from(self.pressed(Control::ScrollDown));
            if self.intents.device != Device::Mouse {
                self.hint(Control::ScrollDown, crate::tr!(self.lang(), "hint-scroll"));
            }
        }
        let shown = area.max_height(height).show(ui, |ui| {
            if step != 0.0 {
                ui.scroll_with_delta(vec2(0.0, step * height / 3.0));
            }
            contents(self, ui);
        });
        if shown.content_size.y > shown.inner_rect.height() + 1.0 {
            self.focus.add_area(number, shown.inner_rect, before);
        }
        if is_chosen {
            self.focus.keep_in_view(before, shown.inner_rect, step != 0.0);
        }
        shown.state.offset.y
    }
}
