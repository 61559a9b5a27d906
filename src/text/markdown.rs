//! Markdown as a flat list of blocks, so that a long text can be laid out a screen at a time. Images, links and HTML
//! are only ever text.

use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Deeper lists and quotes would leave no room for their text.
const DEEPEST: usize = 6;
/// A short row is filled up with empty cells, so a small text could make millions.
const MOST_CELLS: usize = 250_000;
const COLUMN_CHARS: std::ops::RangeInclusive<usize> = 6..=40;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub lists: usize,
    pub quotes: usize,
    /// The bullet, number or box of the item that it opens.
    pub marker: Option<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Paragraph(Vec<Span>),
    /// From 1.
    Heading(usize, Vec<Span>),
    Code(String),
    /// One row of a table, whose head is row 0. `shares` of the width add up to 1.
    Row {
        index: usize,
        cells: Vec<Vec<Span>>,
        shares: Arc<[f32]>,
    },
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub strong: bool,
    pub emphasis: bool,
    pub struck: bool,
    pub code: bool,
    /// Where a link or an image points.
    pub address: bool,
}

pub fn parse(text: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_TABLES, most_cells(text) <= MOST_CELLS);
    Parser::new_ext(text, options).for_each(|event| reader.read(event));
    reader.blocks
}

/// As if each table ran on to the next empty line.
fn most_cells(text: &str) -> usize {
    let mut columns = 0;
    let cells = |line: &str| {
        if line.is_empty() {
            columns = 0;
        } else if line.chars().all(|c| c.is_whitespace() || "|-:>".contains(c)) {
            columns = columns.max(line.matches('|').count() + 1);
        }
        columns
    };
    text.lines().flat_map(|line| line.split('\r')).map(cells).fold(0, usize::saturating_add)
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    style: Style,
    outer_styles: Vec<Style>,
    /// The next number of each open list, if it has numbers.
    lists: Vec<Option<u64>>,
    quotes: usize,
    marker: Option<String>,
    addresses: Vec<String>,
    table: Vec<Vec<Vec<Span>>>,
}

impl Reader {
    fn read(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write(&text, self.style),
            Event::Code(text) => self.write(&text, Style { code: true, ..self.style }),
            // Models and commands break a line where they mean it to break.
            Event::SoftBreak | Event::HardBreak => self.write("\n", self.style),
            Event::Rule => {
                self.end_paragraph();
                self.push(Kind::Rule);
            }
            Event::TaskListMarker(done) => self.marker = Some(if done { "✓" } else { "○" }.into()),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        self.outer_styles.push(self.style);
        match tag {
            Tag::Strong => self.style.strong = true,
            Tag::Emphasis => self.style.emphasis = true,
            Tag::Strikethrough => self.style.struck = true,
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self.addresses.push(dest_url.to_string()),
            block => {
                // A tight list has no paragraphs around its text.
                self.end_paragraph();
                match block {
                    Tag::BlockQuote(_) => self.quotes += 1,
                    Tag::List(first) => self.lists.push(first),
                    Tag::Item => {
                        let number = self.lists.last_mut().and_then(Option::as_mut);
                        let number = number.map(|number| std::mem::replace(number, *number + 1));
                        self.marker = Some(number.map_or("•".into(), |number| format!("{number}.")));
                    }
                    Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd) {
        self.style = self.outer_styles.pop().unwrap_or_default();
        match tag {
            TagEnd::Link | TagEnd::Image => {
                let address = self.addresses.pop().unwrap_or_default();
                if !address.is_empty() && !self.spans.last().is_some_and(|span| span.text.ends_with(&address)) {
                    self.write(&format!(" ({address})"), Style { address: true, ..self.style });
                }
            }
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::Heading(level) => {
                let spans = std::mem::take(&mut self.spans);
                self.push(Kind::Heading(level as usize, spans));
            }
            TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                let code: String = self.spans.drain(..).map(|span| span.text).collect();
                self.push(Kind::Code(code.trim_end().to_owned()));
            }
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.spans);
                self.table.last_mut().into_iter().zip([cell]).for_each(|(row, cell)| row.push(cell));
            }
            TagEnd::Table => self.end_table(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str, style: Style) {
        let text = super::inert_lines(text);
        match self.spans.last_mut() {
            Some(last) if last.style == style => last.text += &text,
            _ => self.spans.push(Span { text, style }),
        }
    }

    fn end_paragraph(&mut self) {
        if !self.spans.is_empty() {
            let spans = std::mem::take(&mut self.spans);
            self.push(Kind::Paragraph(spans));
        }
    }

    fn end_table(&mut self) {
        let rows = std::mem::take(&mut self.table);
        let length = |cell: &Vec<Span>| cell.iter().map(|span| span.text.len()).sum::<usize>();
        let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(length).max().unwrap_or(0);
        let widths = (0..rows.first().map_or(0, Vec::len)).map(widest);
        let widths: Vec<_> =
            widths.map(|width| width.clamp(*COLUMN_CHARS.start(), *COLUMN_CHARS.end()) as f32).collect();
        let whole: f32 = widths.iter().sum();
        let shares: Arc<[f32]> = widths.iter().map(|width| width / whole).collect();
        for (index, cells) in rows.into_iter().enumerate() {
            self.push(Kind::Row { index, cells, shares: shares.clone() });
        }
    }

    fn push(&mut self, kind: Kind) {
        let (lists, quotes) = (self.lists.len().min(DEEPEST), self.quotes.min(DEEPEST));
        self.blocks.push(Block { lists, quotes, marker: self.marker.take(), kind });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A line a block: its quotes, its depth, its marker and its text, with strong text in capitals.
    fn outline(text: &str) -> Vec<String> {
        let plain = |spans: &[Span]| -> String {
            spans
                .iter()
                .map(|span| if span.style.strong { span.text.to_uppercase() } else { span.text.clone() })
                .collect()
        };
        let line = |Block { lists, quotes, marker, kind }| {
            let body = match kind {
                Kind::Paragraph(spans) => plain(&spans),
                Kind::Heading(level, spans) => format!("h{level} {}", plain(&spans)),
                Kind::Code(code) => format!("code {code}"),
                Kind::Row { cells, .. } => cells.iter().map(|cell| plain(cell)).collect::<Vec<_>>().join("|"),
                Kind::Rule => "rule".into(),
            };
            format!("{}{}{}{body}", ">".repeat(quotes), " ".repeat(lists), marker.unwrap_or_default())
        };
        parse(text).into_iter().map(line).collect()
    }

    #[test]
    fn nesting_is_flattened_in_order() {
        let text = "## Tide\r\n\r\n3. a **b *c* d** e\n   - [x] f\n4. g\n\n> h\n>\n> ```\n> i\tj\n> ```\n\n---\n\n|k|l|\n|-|-|\n|m|";
        assert_eq!(outline(text), ["h2 Tide", " 3.a B C D e", "  ✓f", " 4.g", ">h", ">code i\tj", "rule", "k|l", "m|"]);
    }

    #[test]
    fn links_images_html_and_controls_stay_text() {
        let text = "[docs](x:1) ![crab](c.png) <x:2> <https://a.invalid> <b>b</b>\u{1b}!\n\n<script>go()</script>";
        let expected = ["docs (x:1) crab (c.png) <x:2> https://a.invalid <b>b</b> !", "code <script>go()</script>"];
        assert_eq!(outline(text), expected);
        assert_eq!(outline(&format!("{} deep", ">".repeat(5000))), [">>>>>>deep"]);
    }
}
