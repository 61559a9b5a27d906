//! Copying a message, for any device.

use bevy_egui::egui::{Align2, CursorIcon, Id, Rect, Sense, Ui, vec2};

use super::{Kit, Spot, paint};
use crate::app::audio::Sound;
use crate::app::input::{Control, Device};
use crate::app::theme;
use crate::text::inert_lines;
use crate::tr;

impl Kit<'_, '_> {
    pub const COPY_SIDE: f32 = 26.0;

    /// A small button in the corner of `room`. It shows a tick from the press until the player moves on.
    pub fn copy_button(&mut self, ui: &Ui, spot: Spot, room: Rect, corner: Align2, text: &str) {
        let rect = corner.align_size_within_rect(vec2(Self::COPY_SIDE, Self::COPY_SIDE), room);
        let (hit, memory) = (self.spot(ui, spot, rect, Sense::CLICK), Id::new("copied"));
        if hit.activated {
            ui.ctx().copy_text(inert_lines(text));
            ui.data_mut(|data| data.insert_temp(memory, spot));
            self.sound(Sound::Click);
        }
        let was_copied = ui.data(|data| data.get_temp(memory)) == Some(spot);
        if was_copied && !hit.pointed {
            ui.data_mut(|data| data.remove::<Spot>(memory));
        }
        ui.painter().rect_filled(rect, 8.0, theme::BLUE.gamma_multiply(0.2 * hit.glow));
        if was_copied {
            paint::line(ui, rect, Align2::CENTER_CENTER, "✓", theme::bold(15.0), theme::MINT);
        } else {
            let ink = theme::QUIET.gamma_multiply(0.7).lerp_to_gamma(theme::TEXT, hit.glow);
            for shift in [vec2(2.0, -2.0), vec2(-2.0, 2.0)] {
                paint::plate(
                    ui,
                    Rect::from_center_size(rect.center() + shift, vec2(10.0, 11.0)),
                    2.5,
                    theme::PANEL,
                    ink,
                );
            }
        }
        if hit.pointed {
            let lang = self.lang();
            let key = match self.intents.device {
                Device::Mouse => tr!(lang, "hint-click"),
                _ => self.label(Control::Confirm).into(),
            };
            self.hints.0.push((key, if was_copied { tr!(lang, "hint-copied") } else { tr!(lang, "hint-copy") }));
        }
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
    }
}
