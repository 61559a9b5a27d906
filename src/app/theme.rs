//! The palette and type, for egui, sprites and shaders alike.

use bevy::color::Color;
use bevy_egui::egui::{self, Color32, CornerRadius, FontFamily, FontId, Frame, Stroke, TextStyle, vec2};

use crate::chess::Side;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const SHALLOW: Color32 = rgb(0x15588a);
pub const DEEP: Color32 = rgb(0x071630);
pub const PANEL: Color32 = rgb(0x08182f);
pub const RAISED: Color32 = rgb(0x102a4c);
pub const RIM: Color32 = rgb(0x2b4d73);
pub const BLUE: Color32 = rgb(0x5aa9ff);
pub const RED: Color32 = rgb(0xff7a6b);
pub const GOLD: Color32 = rgb(0xffd166);
pub const MINT: Color32 = rgb(0x6ff2c8);
pub const VIOLET: Color32 = rgb(0xc79bff);
pub const EMBER: Color32 = rgb(0xffa05a);
pub const LIME: Color32 = rgb(0xb4f05a);
pub const TEXT: Color32 = rgb(0xeaf6ff);
pub const QUIET: Color32 = rgb(0x93b2d1);
pub const INK: Color32 = rgb(0x0a1730);

pub const RADIUS: f32 = 12.0;
pub const BOLD: &str = "bold";

pub fn side(side: Side) -> Color32 {
    match side {
        Side::Blue => BLUE,
        Side::Red => RED,
    }
}

pub fn cost(cost: u32) -> Color32 {
    [QUIET, MINT, BLUE, VIOLET, GOLD][cost as usize - 1]
}

pub fn for_bevy(colour: Color32) -> Color {
    let [r, g, b, a] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(r, g, b, a)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// A translucent panel on the water.
pub fn panel() -> Frame {
    Frame::new().fill(PANEL.gamma_multiply(0.72)).stroke(Stroke::new(1.0, RIM)).corner_radius(14).inner_margin(16)
}

/// A panel that covers other things.
pub fn card() -> Frame {
    let shadow = egui::Shadow { offset: [0, 6], blur: 24, spread: 0, color: Color32::from_black_alpha(110) };
    panel().fill(PANEL).shadow(shadow)
}

pub fn apply(style: &mut egui::Style) {
    style.text_styles.insert(TextStyle::Body, regular(14.0));
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::thin() };
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    visuals.override_text_color = Some(TEXT);
    visuals.weak_text_color = Some(QUIET.gamma_multiply(0.8));
    visuals.extreme_bg_color = INK;
    visuals.selection.bg_fill = BLUE.gamma_multiply(0.4);
    visuals.selection.stroke = Stroke::new(1.0, BLUE);
    // Hinting takes a millisecond to set up for each size, and a screen has a dozen.
    visuals.text_options.font_hinting = false;
    // A blinking cursor would keep the window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for state in [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        (state.bg_fill, state.weak_bg_fill) = (RAISED, RAISED);
        (state.bg_stroke, state.fg_stroke) = (Stroke::new(1.0, RIM), Stroke::new(1.0, QUIET));
        state.corner_radius = CornerRadius::same(8);
    }
}

#[cfg(test)]
mod tests {
    use bevy::color::{LinearRgba, Oklaba};
    use bevy::math::{Mat3, Vec3};

    use super::*;

    /// Linear RGB as it is seen with no L, M or S cones, after Machado, Oliveira and Fernandes (2009).
    const DICHROMATS: [[[f32; 3]; 3]; 3] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];

    fn least_difference(one: Color32, other: Color32) -> f32 {
        let seen = |colour, eye| {
            let LinearRgba { red, green, blue, .. } = for_bevy(colour).into();
            let rgb = (Mat3::from_cols_array_2d(eye).transpose() * Vec3::new(red, green, blue)).max(Vec3::ZERO);
            let Oklaba { lightness, a, b, .. } = LinearRgba::rgb(rgb.x, rgb.y, rgb.z).into();
            Vec3::new(lightness, a, b)
        };
        DICHROMATS.iter().map(|eye| seen(one, eye).distance(seen(other, eye))).fold(f32::MAX, f32::min)
    }

    #[test]
    fn colours_that_stand_against_each_other_differ_for_every_kind_of_colour_blindness() {
        // The sides; health and mana; health and a shield; wins and losses.
        for (one, other) in [(BLUE, RED), (BLUE, MINT), (RED, MINT), (BLUE, TEXT), (RED, TEXT), (GOLD, RED)] {
            assert!(least_difference(one, other) > 0.1, "{one:?} {other:?}: {}", least_difference(one, other));
        }
        assert!(least_difference(BLUE, VIOLET) < 0.1, "the measure must be able to fail");
    }
}
