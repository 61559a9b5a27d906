//! Spreads the drawing of new Chinese characters over frames. A page of them would take several frames' time at once.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use bevy::platform::collections::HashSet;
use bevy_egui::egui::{Context, FontFamily, FontId, Id};

const PER_FRAME: u32 = 64;
/// As wide as the character that it stands in for, so that nothing moves when that comes.
const BLANK: char = '\u{3000}';

#[derive(Default)]
struct Drawn {
    /// Each with its size's bits, and whether it is bold.
    glyphs: HashSet<(char, u32, bool)>,
    frame: u64,
    allowance: u32,
    is_behind: bool,
    /// How full egui's atlas was, and for which scale.
    atlas: (f32, f32),
}

fn drawn(context: &Context) -> Arc<Mutex<Drawn>> {
    context.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Drawn>>>(Id::NULL).clone())
}

fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}')
}

/// The text with blanks for the characters that must wait for a later frame.
pub fn affordable<'a>(context: &Context, text: &'a str, font: &FontId) -> Cow<'a, str> {
    if !text.chars().any(is_ideograph) {
        return text.into();
    }
    let drawn = drawn(context);
    let mut drawn = drawn.lock().expect("no panic while it is held");
    if std::mem::replace(&mut drawn.frame, context.cumulative_pass_nr() + 1) != drawn.frame {
        let atlas = (context.fonts(|fonts| fonts.font_atlas_fill_ratio()), context.pixels_per_point());
        // egui starts afresh when its atlas is full.
        if atlas.0 < drawn.atlas.0 || atlas.1 != drawn.atlas.1 {
            drawn.glyphs.clear();
        }
        (drawn.allowance, drawn.is_behind, drawn.atlas) = (PER_FRAME, false, atlas);
    }
    let shown = text.chars().map(|character| {
        let glyph = (character, font.size.to_bits(), matches!(font.family, FontFamily::Name(_)));
        if is_ideograph(character) && !drawn.glyphs.contains(&glyph) {
            if drawn.allowance == 0 {
                drawn.is_behind = true;
                return BLANK;
            }
            drawn.allowance -= 1;
            drawn.glyphs.insert(glyph);
        }
        character
    });
    let shown = shown.collect::<String>().into();
    if drawn.is_behind {
        context.request_repaint();
    }
    shown
}

/// Whether the last frame left any blank.
pub fn is_behind(context: &Context) -> bool {
    drawn(context).lock().is_ok_and(|drawn| drawn.is_behind && drawn.frame >= context.cumulative_pass_nr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_of_new_characters_fills_in_over_frames_and_then_stays() {
        let (context, font) = (Context::default(), FontId::proportional(14.0));
        let page: String = ('\u{4e00}'..).take(150).flat_map(|character| [character, 'a']).collect();
        let blanks = [(); 4].map(|()| {
            let mut shown = String::new();
            let mut output = context.run_ui(Default::default(), |ui| shown = affordable(ui.ctx(), &page, &font).into());
            output.textures_delta.clear();
            assert_eq!((shown.matches('a').count(), is_behind(&context)), (150, shown != page));
            shown.matches(BLANK).count()
        });
        assert_eq!(blanks, [86, 22, 0, 0]);
    }
}
