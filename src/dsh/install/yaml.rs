//! A YAML document as a tree whose nodes know their bytes.

use std::collections::HashSet;
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span};

pub const BOM: &[u8] = "\u{feff}".as_bytes();
const MAX_DEPTH: usize = 100;

#[derive(Debug)]
pub struct Document {
    /// None where there are only comments.
    pub root: Option<Node>,
    /// Where a closing `...` starts, else the length of the text.
    pub end: usize,
}

/// Equal to another with the same meaning, wherever it stands.
#[derive(Debug)]
pub struct Node {
    pub value: Value,
    /// From its first token to its last, without the comments around it.
    pub bytes: Range<usize>,
    /// Where it starts behind its anchor and tag.
    pub body: usize,
    /// Written in brackets or braces.
    pub flow: bool,
}

#[derive(Debug, PartialEq)]
pub enum Value {
    Scalar(String),
    Alias(usize),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct SyntaxError {
    pub line: usize,
    pub reason: String,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(text) = &self.value { Some(text) } else { None }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Empty unless it is a map.
    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
    }
}

/// Reads `text` as DSH does: one document, where bytes that are not UTF-8 count as unknown characters.
pub fn parse(text: &[u8]) -> Result<Document, SyntaxError> {
    let (chars, offsets) = decode(text);
    // The parser would take a NUL, of which UTF-16 is full, for the end of the text.
    if let Some(nul) = chars.iter().position(|&c| c == '\0') {
        let line = chars[..nul].iter().filter(|&&c| c == '\n').count() + 1;
        return Err(SyntaxError { line, reason: "not UTF-8 text".into() });
    }
    let events = Parser::new_from_iter(chars.into_iter()).collect::<Result<Vec<_>, _>>();
    let events = events.map_err(|error| fault(*error.marker(), error.info()))?;
    let mut reader = Reader { text, offsets, events: events.into_iter() };
    let mut document = Document { root: None, end: text.len() };
    let mut started = false;
    while let Some((event, span)) = reader.events.next() {
        match event {
            Event::DocumentStart(_) if started => return Err(fault(span.start, "a second document")),
            Event::DocumentStart(_) => started = true,
            Event::DocumentEnd if text[reader.offset(span.start)..].starts_with(b"...") => {
                document.end = reader.offset(span.start);
            }
            Event::Nothing | Event::StreamStart | Event::StreamEnd | Event::DocumentEnd => {}
            event => document.root = Some(reader.node(event, span, 0)?).filter(|root| !root.bytes.is_empty()),
        }
    }
    Ok(document)
}

/// The characters after any byte order mark, and the offset of each and of the end.
fn decode(text: &[u8]) -> (Vec<char>, Vec<usize>) {
    let mut at = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let (mut chars, mut offsets) = (Vec::new(), Vec::new());
    for chunk in text[at..].utf8_chunks() {
        let valid = chunk.valid().chars().map(|c| (c, c.len_utf8()));
        for (c, width) in valid.chain(chunk.invalid().iter().map(|_| (char::REPLACEMENT_CHARACTER, 1))) {
            chars.push(c);
            offsets.push(at);
            at += width;
        }
    }
    offsets.push(at);
    (chars, offsets)
}

fn fault(at: Marker, reason: &str) -> SyntaxError {
    SyntaxError { line: at.line(), reason: reason.to_owned() }
}

struct Reader<'a> {
    text: &'a [u8],
    offsets: Vec<usize>,
    events: std::vec::IntoIter<(Event<'a>, Span)>,
}

impl Reader<'_> {
    fn offset(&self, marker: Marker) -> usize {
        self.offsets.get(marker.index()).copied().unwrap_or(self.text.len())
    }

    fn node(&mut self, event: Event, span: Span, depth: usize) -> Result<Node, SyntaxError> {
        let start = self.offset(span.start);
        let end = self.offset(span.end).max(start);
        let body = end - behind_properties(&self.text[start..end]).len();
        let leaf = |value, end| Ok(Node { value, bytes: start..end, body, flow: false });
        match event {
            // An omitted value borrows the place of the token after it.
            Event::Scalar(text, ScalarStyle::Plain, ..) if text.is_empty() => leaf(Value::Scalar(String::new()), start),
            Event::Scalar(text, style, ..) => {
                leaf(Value::Scalar(text.into_owned()), body + scalar_length(&self.text[body..end], style))
            }
            Event::Alias(anchor) => leaf(Value::Alias(anchor), end),
            _ if depth == MAX_DEPTH => Err(fault(span.start, "nested too deeply")),
            event => self.collection(matches!(event, Event::MappingStart(..)), span, body, depth),
        }
    }

    fn collection(&mut self, is_map: bool, opening: Span, body: usize, depth: usize) -> Result<Node, SyntaxError> {
        let start = self.offset(opening.start);
        let flow = matches!(self.text.get(body..self.offset(opening.end)), Some([b'[' | b'{', ..]));
        let mut children = Vec::new();
        let mut end = start;
        while let Some((event, span)) = self.events.next() {
            if matches!(event, Event::SequenceEnd | Event::MappingEnd) {
                if flow {
                    end = (self.offset(span.start) + 1).min(self.text.len());
                }
                break;
            }
            let child = self.node(event, span, depth + 1)?;
            if !child.bytes.is_empty() {
                end = child.bytes.end;
            }
            children.push(child);
        }
        let value = if is_map { Value::Map(entries(children, opening.start)?) } else { Value::List(children) };
        Ok(Node { value, bytes: start..end, body, flow })
    }
}

/// A node's source without the anchor, tag and comments at its start.
fn behind_properties(mut source: &[u8]) -> &[u8] {
    loop {
        let length = match source {
            [b'&' | b'!', ..] => source.iter().position(u8::is_ascii_whitespace),
            [b'#', ..] => source.iter().position(|&byte| byte == b'\n'),
            _ => return source,
        };
        source = source[length.unwrap_or(source.len())..].trim_ascii_start();
    }
}

/// The parser's span of a scalar can run on over the blanks and the comment behind it.
fn scalar_length(source: &[u8], style: ScalarStyle) -> usize {
    let quote = match style {
        ScalarStyle::SingleQuoted => b'\'',
        ScalarStyle::DoubleQuoted => b'"',
        _ => return source.trim_ascii_end().len(),
    };
    let mut at = 1;
    while at < source.len() {
        match (quote, &source[at..]) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [byte, ..]) if *byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    source.len()
}

/// DSH refuses a map that has a key twice.
fn entries(children: Vec<Node>, at: Marker) -> Result<Vec<(Node, Node)>, SyntaxError> {
    let mut keys = HashSet::new();
    let mut names = children.iter().step_by(2).filter_map(Node::text);
    if let Some(twice) = names.find(|&key| key != "<<" && !keys.insert(key)) {
        return Err(fault(at, &format!("the key {twice:?} appears twice")));
    }
    let mut children = children.into_iter();
    Ok(std::iter::from_fn(|| children.next().zip(children.next())).collect())
}
