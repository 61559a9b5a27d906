//! Keeps text from users, models and packs from acting on whatever shows it.

use std::borrow::Cow;

use super::shorten;

/// Whether it could drive a terminal, break a line or reorder the text around it.
pub fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_harmless_in_lines(c: char) -> bool {
    matches!(c, '\n' | '\t') || !is_active(c)
}

/// Text from elsewhere as one line that cannot drive a terminal.
pub fn inert_line(text: &str) -> String {
    text.chars().map(|c| if is_active(c) { ' ' } else { c }).collect()
}

/// The same, with its line breaks and tabs.
pub fn inert_lines(text: &str) -> String {
    text.replace("\r\n", "\n").chars().map(|c| if is_harmless_in_lines(c) { c } else { ' ' }).collect()
}

/// One inert line of at most `characters`.
pub fn tidy(text: &str, characters: usize) -> String {
    inert_line(&shorten(text.trim(), characters))
}

/// One inert line, with a single space between its words.
pub fn collapsed(text: &str) -> String {
    inert_line(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Spells out what is active as `\u009b`, except line breaks and tabs. JSON means the same afterwards.
pub fn escaped(text: &str) -> Cow<'_, str> {
    // With no early exit this is done many bytes at a time, which the output of `sim` needs.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match is_harmless_in_lines(c) {
            true => safe.push(c),
            false => safe += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    safe.into()
}

/// Keeps a spreadsheet from reading text as a formula, also one that splits rows at semicolons.
pub fn sheet_cell(text: &str) -> String {
    // East Asian versions take the full-width signs too.
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_skipped = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}');
    let defuse = |part: &str| match part.trim_start_matches(is_skipped).starts_with(SIGNS) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    inert_line(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::sheet_cell;

    #[test]
    fn formulas_stay_text() {
        assert_eq!(sheet_cell("=1+1"), "'=1+1");
        assert_eq!(sheet_cell("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(sheet_cell("\u{3000}＝1"), "'\u{3000}＝1");
        assert_eq!(sheet_cell("model:p/m;=1+1"), "model:p/m;'=1+1");
        assert_eq!(sheet_cell("model:p/deepseek-flash@low"), "model:p/deepseek-flash@low");
    }
}
