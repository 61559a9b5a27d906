//! Buttons and pickers in the house style.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, pos2, vec2};

use super::{Hit, Kit, Spot, paint};
use crate::app::audio::Sound;
use crate::app::scene::Size;
use crate::app::theme;
use crate::text::grouped;

const HEIGHT: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Tinted(Color32),
    /// The one thing to do next.
    Primary,
    /// Looks unavailable, but can be pressed to learn why.
    Dim,
}

impl Kit<'_, '_> {
    pub fn button_at(&mut self, ui: &Ui, spot: impl Into<Spot>, rect: Rect, label: &str, tone: Tone) -> bool {
        self.button_hit(ui, spot, rect, label, tone).activated
    }

    /// A button whose caller also cares whether it is pointed at.
    pub fn button_hit(&mut self, ui: &Ui, spot: impl Into<Spot>, rect: Rect, label: &str, tone: Tone) -> Hit {
        let mut hit = self.spot(ui, spot, rect, Sense::CLICK);
        let base = theme::PANEL.gamma_multiply(0.8);
        let (fill, rim, text) = match tone {
            Tone::Plain => (base.blend(theme::BLUE.gamma_multiply(0.06)), theme::RIM, theme::TEXT),
            Tone::Tinted(colour) => (base.blend(colour.gamma_multiply(0.26)), colour, theme::TEXT),
            Tone::Primary => (theme::GOLD, theme::GOLD, theme::INK),
            Tone::Dim => (base.gamma_multiply(0.7), theme::RIM.gamma_multiply(0.6), theme::QUIET.gamma_multiply(0.7)),
        };
        let face = rect.shrink(if hit.response.is_pointer_button_down_on() { 1.5 } else { 0.0 });
        let fill = fill.blend(theme::TEXT.gamma_multiply(0.13 * hit.glow));
        paint::plate(ui, face, (rect.height() / 2.0).min(theme::RADIUS), fill, rim);
        let size = (rect.height() * 0.3 + 3.5).clamp(12.0, 17.0).round();
        paint::line(ui, face.shrink2(vec2(6.0, 0.0)), Align2::CENTER_CENTER, label, theme::bold(size), text);
        hit.response = hit.response.on_hover_cursor(CursorIcon::PointingHand);
        if hit.activated {
            self.sound(Sound::Click);
        }
        hit
    }

    /// A button in the flow of a row, as wide as its label.
    pub fn button(&mut self, ui: &mut Ui, spot: impl Into<Spot>, label: &str, tone: Tone) -> bool {
        let width = (paint::width_of(ui, label, theme::bold(14.0)) + 32.0).max(84.0);
        let rect = ui.allocate_space(vec2(width, HEIGHT)).1;
        self.button_at(ui, spot, rect, label, tone)
    }

    /// A row of equal buttons across a column, the first of them the default. Returns the name of the one pressed.
    pub fn buttons(&mut self, ui: &mut Ui, buttons: &[(&'static str, String, Tone)]) -> Option<&'static str> {
        ui.add_space(2.0);
        self.focus.prefer(buttons[0].0);
        let places = paint::columns(paint::row(ui, HEIGHT + 4.0), buttons.len(), 8.0);
        let mut pressed = None;
        for ((name, label, tone), rect) in buttons.iter().zip(places) {
            if self.button_at(ui, *name, rect, label, *tone) {
                pressed = Some(*name);
            }
        }
        pressed
    }

    /// Asks before something that cannot be undone. `None` until it is answered.
    pub fn confirm(&mut self, question: String, consequence: String, deed: String) -> Option<bool> {
        let buttons =
            [("keep", crate::tr!(self.lang(), "cancel"), Tone::Plain), ("sure", deed, Tone::Tinted(theme::RED))];
        let mut pressed = None;
        let left = self.dialog("confirm", 380.0, |kit, ui| {
            paint::heading(ui, question);
            paint::quiet(ui, consequence);
            pressed = kit.buttons(ui, &buttons);
        });
        pressed.map(|name| name == "sure").or(left.then_some(false))
    }

    /// One of a few options, side by side. Returns a newly chosen one.
    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        ui: &Ui,
        name: &'static str,
        rect: Rect,
        options: &[(T, String)],
        chosen: &T,
    ) -> Option<T> {
        let mut picked = None;
        for (index, ((value, label), rect)) in options.iter().zip(paint::columns(rect, options.len(), 6.0)).enumerate()
        {
            let tone = if value == chosen { Tone::Tinted(theme::BLUE) } else { Tone::Plain };
            if self.button_at(ui, Spot(name, index), rect, label, tone) && value != chosen {
                picked = Some(value.clone());
            }
        }
        picked
    }

    /// A number between a minus and a plus that walk along `steps`. Returns a new value.
    pub fn stepper(&mut self, ui: &Ui, name: &'static str, rect: Rect, value: u64, steps: &[u64]) -> Option<u64> {
        let side = |edge: RangeInclusive<f32>| Rect::from_x_y_ranges(edge, rect.y_range());
        let lower = steps.iter().rfind(|&&step| step < value).copied();
        let higher = steps.iter().find(|&&step| step > value).copied();
        let tone = |step: Option<u64>| if step.is_some() { Tone::Plain } else { Tone::Dim };
        paint::line(ui, rect, Align2::CENTER_CENTER, &grouped(value), theme::bold(15.0), theme::TEXT);
        let less = self.button_at(ui, Spot(name, 0), side(rect.left()..=rect.left() + 52.0), "−", tone(lower));
        let more = self.button_at(ui, Spot(name, 1), side(rect.right() - 52.0..=rect.right()), "+", tone(higher));
        lower.filter(|_| less).or(higher.filter(|_| more))
    }

    /// A creature's picture, in the square at the middle of `rect`.
    pub fn portrait(&mut self, ui: &Ui, species: &str, rect: Rect, tint: Color32) {
        let side = rect.size().min_elem();
        let size = if side < 56.0 { Size::Icon } else { Size::Card };
        if let Some(texture) = self.art.portrait(species, size) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture, Rect::from_center_size(rect.center(), vec2(side, side)), whole, tint);
        }
    }
}
