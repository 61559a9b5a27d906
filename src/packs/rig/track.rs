//! Values that change over a clip, and the small language in which they are written. See `docs/pet-format.md`.

use std::f64::consts::{PI, TAU};
use std::str::FromStr;

use serde::Deserialize;

use crate::msg;
use crate::text::Message;

pub const LARGEST: f64 = 10_000.0;
const MOST_KEYS: usize = 256;
/// Each is worked out again for every particle of every frame.
const MOST_TERMS: usize = 16;
/// Seconds in which a wave swells and dies away at the ends of its time.
const SWELL: f64 = 0.15;

/// A number over time: the sum of its terms.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Track(Vec<Term>);

/// Names over time, each holding until the next.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Changes {
    keys: Vec<(f64, String)>,
    repeats: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or keys such as \"0:0 0.5:10\"")]
enum Written {
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug)]
enum Term {
    Keys { keys: Vec<Key>, repeats: bool },
    Wave { shape: Shape, size: f64, hertz: f64, phase: f64, during: Option<(f64, f64)> },
}

#[derive(Clone, Copy, Debug)]
struct Key {
    at: f64,
    value: f64,
    /// Of the way here from the key before.
    ease: Ease,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Sine,
    Hop,
}

#[derive(Clone, Copy, Debug)]
pub enum Ease {
    Smooth,
    Linear,
    In,
    Out,
    Back,
    Spring,
    Step,
}

impl Ease {
    pub fn at(self, progress: f64) -> f64 {
        let (done, left) = (progress.clamp(0.0, 1.0), 1.0 - progress.clamp(0.0, 1.0));
        match self {
            Self::Smooth => done * done * (3.0 - 2.0 * done),
            Self::Linear => done,
            Self::In => done * done,
            Self::Out => 1.0 - left * left,
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Spring => 1.0 - left.powi(3) * (5.0 * PI * done).cos(),
            Self::Step => done.floor(),
        }
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "linear" => Self::Linear,
            "in" => Self::In,
            "out" => Self::Out,
            "back" => Self::Back,
            "spring" => Self::Spring,
            "step" => Self::Step,
            _ => return None,
        })
    }
}

impl Track {
    /// None for a track that was left out.
    pub fn at(&self, seconds: f64) -> Option<f64> {
        self.0.iter().map(|term| term.at(seconds)).reduce(|sum, value| sum + value)
    }
}

impl Term {
    fn at(&self, seconds: f64) -> f64 {
        match *self {
            Self::Keys { ref keys, repeats } => {
                let last = keys[keys.len() - 1];
                let seconds = if repeats { seconds.rem_euclid(last.at) } else { seconds };
                match keys.partition_point(|key| key.at <= seconds) {
                    0 => keys[0].value,
                    next if next == keys.len() => last.value,
                    next => {
                        let (from, to) = (keys[next - 1], keys[next]);
                        from.value + (to.value - from.value) * to.ease.at((seconds - from.at) / (to.at - from.at))
                    }
                }
            }
            Self::Wave { shape, size, hertz, phase, during } => {
                let cycles = (seconds - during.map_or(0.0, |(from, _)| from)) * hertz + phase;
                let swell =
                    during.map_or(1.0, |(from, to)| Ease::Smooth.at((seconds - from).min(to - seconds) / SWELL));
                let height = match shape {
                    Shape::Sine => (TAU * cycles).sin(),
                    Shape::Hop => (PI * cycles).sin().abs(),
                };
                size * swell * height
            }
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let words: Vec<_> = words(text).collect();
        let (repeats, words) = match words[..] {
            [shape @ ("wave" | "hop"), ref rest @ ..] => return Self::wave(shape, rest),
            [value] if !value.contains(':') => return Some(Self::constant(number(value)?)),
            ["loop", ref rest @ ..] => (true, rest),
            ref all => (false, all),
        };
        let mut keys = Vec::<Key>::new();
        for word in words {
            match word.split_once(':') {
                Some((at, value)) => keys.push(Key { at: number(at)?, value: number(value)?, ease: Ease::Smooth }),
                None => keys.last_mut()?.ease = Ease::named(word)?,
            }
        }
        in_order(keys.iter().map(|key| key.at), repeats).then_some(Self::Keys { keys, repeats })
    }

    fn wave(shape: &str, words: &[&str]) -> Option<Self> {
        let (numbers, during) = match *words {
            [ref numbers @ .., "during", from, to] => (numbers, Some((number(from)?, number(to)?))),
            ref numbers => (numbers, None),
        };
        let (size, hertz, phase) = match *numbers {
            [size, hertz] => (number(size)?, number(hertz)?, 0.0),
            [size, hertz, phase] => (number(size)?, number(hertz)?, number(phase)?),
            _ => return None,
        };
        Some(Self::Wave { shape: if shape == "hop" { Shape::Hop } else { Shape::Sine }, size, hertz, phase, during })
    }

    fn constant(value: f64) -> Self {
        Self::Keys { keys: vec![Key { at: 0.0, value, ease: Ease::Step }], repeats: false }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.abs() <= LARGEST)
}

fn in_order(times: impl ExactSizeIterator<Item = f64> + Clone, repeats: bool) -> bool {
    let has_length = times.clone().last().is_some_and(|last| last > 0.0 || !repeats);
    has_length && times.len() <= MOST_KEYS && times.is_sorted()
}

impl FromStr for Track {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if text.split('+').nth(MOST_TERMS).is_some() {
            return Err(msg!("rig-too-many-terms", most = MOST_TERMS));
        }
        let terms = text.to_lowercase().split('+').map(Term::parse).collect::<Option<_>>();
        terms.map(Self).ok_or_else(|| msg!("rig-bad-track", text = crate::text::shorten(text, 200)))
    }
}

impl TryFrom<Written> for Track {
    type Error = Message;

    fn try_from(written: Written) -> Result<Self, Message> {
        match written {
            Written::Number(value) => value.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl Changes {
    pub fn at(&self, seconds: f64) -> Option<&str> {
        let seconds = if self.repeats { seconds.rem_euclid(self.keys.last()?.0) } else { seconds };
        let current = self.keys.partition_point(|(at, _)| *at <= seconds).saturating_sub(1);
        self.keys.get(current).map(|(_, name)| name.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|(_, name)| name.as_str())
    }
}

impl TryFrom<String> for Changes {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        let mut words = words(&text).peekable();
        let repeats = words.next_if_eq(&"loop").is_some();
        let key = |word: &str| {
            let (at, name) = word.split_once(':').unwrap_or(("0", word));
            Some((number(at)?, name.to_owned()))
        };
        let keys = words.map(key).collect::<Option<Vec<_>>>();
        let keys = keys.filter(|keys| in_order(keys.iter().map(|(at, _)| *at), repeats));
        keys.map(|keys| Self { keys, repeats })
            .ok_or_else(|| msg!("rig-bad-changes", text = crate::text::shorten(&text, 200)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(track: &str, seconds: f64) -> f64 {
        (track.parse::<Track>().unwrap().at(seconds).unwrap() * 1e6).round() / 1e6
    }

    #[test]
    fn terms_are_eased_repeated_and_summed() {
        assert_eq!([-1.0, 1.25, 1.5, 9.0].map(|t| at("1:0, 2:8 linear", t)), [0.0, 2.0, 4.0, 8.0]);
        assert_eq!((at("0:0 1:8 in", 0.5), at("0:0 1:8 OUT", 0.5), at("0:0 1:8 step", 0.99)), (2.0, 6.0, 0.0));
        assert_eq!(at("loop 0:0 1:10 linear", 7.3), 3.0);
        assert_eq!(at("-2 + wave 5 1 + hop -1 2", 0.25), 2.0);
        assert_eq!([0.9, 1.25, 3.25].map(|t| at("wave 5 1 during 1 3", t)), [0.0, 5.0, 0.0]);
        for ease in ["linear", "in", "out", "back", "spring", "step"].map(|name| Ease::named(name).unwrap()) {
            assert!(ease.at(0.0).abs() < 1e-9 && ease.at(1.0) == 1.0, "{ease:?}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "1:0 0:1", "out", "0:0 1:1 wobbly", "loop 0:1", "wave 1", "nan", "0:inf", "1e9", "1 +", "1 2"]
        {
            assert!(text.parse::<Track>().is_err(), "{text}");
        }
    }

    #[test]
    fn names_hold_until_the_next() {
        let changes = Changes::try_from("loop open 1:shut 1.5:open".to_owned()).unwrap();
        assert_eq!([0.5, 1.2, 1.6, 2.6].map(|t| changes.at(t).unwrap()), ["open", "shut", "open", "shut"]);
    }
}
