//! Ways to damage an input, from flipping a bit to changing one value of a tree and leaving the rest sound.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const NUMBERS: &str = "0 1 2 3 7 -1 -0 0.5 100 255 256 1000 9999 -9999 65535 65536 100000 2147483647 4294967295 \
                       4294967296 9007199254740993 18446744073709551615 1e-9 1e-320 1e9 1e30 -1e30 1e308 1e999 nan inf";
const ODD_TEXTS: [&str; 12] =
    ["", " ", "\0", "\r", "\r\n", "\u{feff}", "İß", "鲸🦀", "\u{1b}[2J", "\u{9b}\u{202e}", "../", "\\"];
const NESTS: [(&str, &str); 4] = [("[", "]"), ("{\"a\":", "}"), ("<g>", "</g>"), ("> - ", "")];
/// The elements of WebM that hold others.
const PARENTS: [u64; 11] =
    [0x1A45_DFA3, 0x1853_8067, 0x1549_A966, 0x1654_AE6B, 0xAE, 0xE0, 0x55B0, 0x1F43_B675, 0xA0, 0x75A1, 0xA6];

pub struct Mutator(Pcg32);

impl Mutator {
    pub fn new(seed: u64, case: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed << 32 | case))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound.max(1))
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        choices.choose(&mut self.0).unwrap()
    }

    fn number(&mut self) -> &'static str {
        let numbers: Vec<_> = NUMBERS.split(' ').collect();
        numbers[self.below(numbers.len())]
    }

    /// Mostly one.
    fn edits(&mut self) -> usize {
        *self.pick(&[1, 1, 1, 2, 2, 5])
    }

    fn span(&mut self, length: usize) -> Range<usize> {
        let (start, longest) = (self.below(length + 1), *self.pick(&[2, 8, 64]));
        start..length.min(start + self.below(longest + 1))
    }

    /// One of the seeds, with its numbers, words, lines or bytes changed.
    pub fn text(&mut self, seeds: &[impl AsRef<[u8]>], words: &[&str]) -> Vec<u8> {
        let mut text = self.pick(seeds).as_ref().to_vec();
        // A third keep their syntax, and so reach what lies behind it.
        let kinds = *self.pick(&[3, 12, 12]);
        for _ in 0..self.edits() {
            let other = self.pick(seeds).as_ref();
            let token = if self.one_in(4) { self.pick(&ODD_TEXTS) } else { self.pick(words) }.as_bytes();
            let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b'.';
            let (old, new) = match self.below(kinds) {
                0 => (self.run(&text, is_numeric), self.below(20).to_string().into()),
                1 | 2 => (self.run(&text, is_numeric), self.number().into()),
                3 => (self.run(&text, |byte| byte.is_ascii_alphabetic()), token.into()),
                4 => {
                    let is_value = |byte: u8| !b"\"=\n".contains(&byte);
                    (self.run(&text, is_value), other[self.run(other, is_value)].into())
                }
                5 | 6 => {
                    let (line, theirs) = (self.line(&text), self.line(other));
                    let new = if self.one_in(2) { other[theirs].into() } else { [token, b"\n"].concat() };
                    (line.start..line.start, new)
                }
                7 => {
                    let line = self.line(&text);
                    (line.clone(), text[line].repeat(*self.pick(&[0, 0, 2, 40])))
                }
                8 => (self.span(text.len()), token.repeat(*self.pick(&[1, 1, 1, 300]))),
                9 => {
                    let (&(open, close), depth) = (self.pick(&NESTS), *self.pick(&[1, 60, 3_000]));
                    let line = self.line(&text);
                    (
                        line.clone(),
                        [open.repeat(depth).as_bytes(), &text[line], close.repeat(depth).as_bytes()].concat(),
                    )
                }
                10 => (self.below(text.len())..text.len(), other[self.below(other.len())..].into()),
                _ => {
                    self.bytes(&mut text);
                    continue;
                }
            };
            text.splice(old, new);
        }
        text
    }

    /// The next stretch of such bytes from some place on.
    fn run(&mut self, text: &[u8], belongs: impl Fn(u8) -> bool) -> Range<usize> {
        let inside = (self.below(text.len())..text.len()).find(|&at| belongs(text[at])).unwrap_or(text.len());
        let start = text[..inside].iter().rposition(|&byte| !belongs(byte)).map_or(0, |before| before + 1);
        start..(inside..text.len()).find(|&at| !belongs(text[at])).unwrap_or(text.len())
    }

    fn line(&mut self, text: &[u8]) -> Range<usize> {
        let line = self.run(text, |byte| byte != b'\n');
        line.start..text.len().min(line.end + 1)
    }

    /// One change that knows nothing of the format.
    pub fn bytes(&mut self, bytes: &mut Vec<u8>) {
        let span = self.span(bytes.len());
        match self.below(8) {
            0 => bytes.truncate(span.start),
            1 => drop(bytes.drain(span)),
            2 => drop(bytes.splice(span.clone(), bytes[span].repeat(*self.pick(&[2, 50])))),
            3 | 4 => {
                bytes[span].iter_mut().take(4).for_each(|byte| *byte = *self.pick(&[0, 1, 0x7F, 0x80, 0xFF, 0xFF]))
            }
            _ => bytes.iter_mut().skip(span.start).take(1).for_each(|byte| *byte ^= 1 << self.below(8)),
        }
    }

    /// Changes values somewhere in it, so that it is still JSON.
    pub fn json(&mut self, whole: &mut Value) {
        for _ in 0..self.edits() {
            let other = self.somewhere(whole).clone();
            let node = self.somewhere(whole);
            match (self.below(8), &mut *node) {
                (0, _) => *node = other,
                (1, _) => *node = self.pick(&[json!(null), json!([]), json!({}), json!(""), json!(0)]).clone(),
                (2, Value::Number(_)) => {
                    *node = (0..*self.pick(&[1, 100])).fold(node.take(), |inner, _| json!([inner]))
                }
                (3, Value::Number(_)) => *node = self.number().into(),
                (_, Value::Number(_)) => *node = self.number().parse().unwrap_or(json!(4)),
                (2 | 3, Value::String(text)) => *text = text.repeat(*self.pick(&[2, 30])),
                (_, Value::String(text)) => text.insert_str(0, self.pick::<&str>(&ODD_TEXTS)),
                (_, Value::Bool(flag)) => *flag ^= true,
                (2 | 3, Value::Array(items)) => items.truncate(self.below(items.len())),
                (4, Value::Array(items)) => items.reverse(),
                (_, Value::Array(items)) if !items.is_empty() => {
                    items.extend(vec![self.pick(items).clone(); *self.pick(&[1, 20])]);
                }
                (_, Value::Object(fields)) => fields.retain(|_, _| !self.one_in(4)),
                _ => *node = other,
            }
        }
    }

    /// Most often a leaf.
    fn somewhere<'a>(&mut self, value: &'a mut Value) -> &'a mut Value {
        let children = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
        if children == 0 || self.one_in(12) {
            return value;
        }
        let index = self.below(children);
        self.somewhere(match value {
            Value::Array(items) => &mut items[index],
            object => object.as_object_mut().unwrap().values_mut().nth(index).unwrap(),
        })
    }

    /// Changes one element of a sound WebM, and gives those around it their new sizes.
    pub fn ebml(&mut self, mut rest: &[u8]) -> Vec<u8> {
        let mut elements = Vec::new();
        while !rest.is_empty() {
            let mut number = || rest.split_off(..rest[0].leading_zeros() as usize + 1).unwrap();
            let (id, size) = (number(), number());
            let size = (big_endian(size) ^ 1 << (7 * size.len())) as usize;
            elements.push((id, rest.split_off(..size.min(rest.len())).unwrap().to_vec()));
        }
        // Most of the parsers' work is in the parents.
        let is_parent = |id: &[u8]| PARENTS.contains(&big_endian(id));
        let choices = elements.iter().enumerate().flat_map(|(at, (id, contents))| {
            std::iter::repeat_n(at, if is_parent(id) { 1 + contents.len() / 16 } else { 1 })
        });
        let chosen = *self.pick(&choices.collect::<Vec<_>>());
        let mut whole = Vec::new();
        for (at, (id, mut contents)) in elements.into_iter().enumerate() {
            let (mut copies, mut claimed) = (1, None);
            match self.below(16) {
                _ if at != chosen => {}
                0 => copies = *self.pick(&[0, 2, 30]),
                1 => claimed = Some(*self.pick(&[0, 1, 8 << 20, 1 << 40, (1 << 56) - 1])),
                _ if is_parent(id) && !contents.is_empty() => contents = self.ebml(&contents),
                2..=8 if contents.len() <= 8 => {
                    let number: f64 = self.number().parse().unwrap();
                    contents = if self.one_in(2) { number.to_be_bytes() } else { (number as u64).to_be_bytes() }.into();
                }
                _ => (0..self.edits()).for_each(|_| self.bytes(&mut contents)),
            }
            let size = (claimed.unwrap_or(contents.len() as u64) | 1 << 56).to_be_bytes();
            whole.extend([id, &size, &contents].concat().repeat(copies));
        }
        whole
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
