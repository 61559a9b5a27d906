//! A clip as it is written in TOML. See `docs/pet-format.md`.

use std::collections::BTreeMap;

use kurbo::Vec2;
use serde::Deserialize;
use vello_cpu::color::{AlphaColor, Srgb, parse_color};

use super::figure::{Drawings, Figure, Joint};
use super::track::{Changes, LARGEST, Track};
use crate::msg;
use crate::pet::{Clip, Name, Role, Stride};
use crate::text::{Message, within};

const SECONDS: std::ops::RangeInclusive<f64> = 0.2..=120.0;
/// For all that a clip could show at once, so that no pack can stall the window.
const MOST_POINTS: usize = 300_000;
const MOST_THINGS: usize = 600;
/// The name that shows nothing.
pub const NOTHING: &str = "none";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    name: Option<Name>,
    #[serde(default)]
    role: String,
    pub seconds: f64,
    dates: Option<String>,
    #[serde(default)]
    stride: Stride,
    #[serde(default)]
    pub body: Body,
    #[serde(default)]
    fin: Moves,
    #[serde(default)]
    far_fin: Moves,
    #[serde(default)]
    tail: Moves,
    #[serde(default)]
    parts: BTreeMap<String, Moves>,
    #[serde(default)]
    pub face: Moves,
    #[serde(default)]
    pub eyes: Eyes,
    #[serde(default)]
    pub mouth: Mouth,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub sprays: Vec<Spray>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Moves {
    x: Track,
    y: Track,
    turn: Track,
    scale: Track,
    scale_x: Track,
    scale_y: Track,
    opacity: Track,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    #[serde(flatten)]
    pub moves: Moves,
    pub squash: Track,
    pub nod: Track,
    pub swish: Track,
    pub tint: Track,
    pub colour: Colour,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Eyes {
    #[serde(flatten)]
    pub moves: Moves,
    pub art: Changes,
    /// For the flipped socket, where it differs.
    pub other: Changes,
    pub look_x: Track,
    pub look_y: Track,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mouth {
    #[serde(flatten)]
    pub moves: Moves,
    pub art: Changes,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub art: Changes,
    pub on: Option<String>,
    #[serde(default)]
    pub layer: Depth,
    #[serde(default)]
    pub upright: bool,
    pub from: Option<f64>,
    pub until: Option<f64>,
    #[serde(default = "one")]
    pub copies: u8,
    #[serde(default)]
    pub stagger: f64,
    #[serde(flatten)]
    pub moves: Moves,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spray {
    pub art: String,
    pub on: Option<String>,
    pub layer: Depth,
    pub count: u8,
    pub from: f64,
    pub until: Option<f64>,
    pub life: f64,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub angle: f64,
    pub spread: f64,
    pub speed: f64,
    pub gravity: f64,
    pub wobble: f64,
    pub spin: f64,
    pub scale: f64,
    pub grow: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    Back,
    /// Over the body, and under the near fin.
    Held,
    #[default]
    Front,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub AlphaColor<Srgb>);

fn one() -> u8 {
    1
}

impl Default for Spray {
    fn default() -> Self {
        Self {
            art: String::new(),
            on: None,
            layer: Depth::Front,
            count: 8,
            from: 0.0,
            until: None,
            life: 1.0,
            x: 0.0,
            y: 0.0,
            width: 0.0,
            height: 0.0,
            angle: 0.0,
            spread: 40.0,
            speed: 50.0,
            gravity: 0.0,
            wobble: 0.0,
            spin: 0.0,
            scale: 1.0,
            grow: 1.0,
        }
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self(AlphaColor::WHITE)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_color(&text).map(|colour| Self(colour.to_alpha_color())).map_err(|why| format!("{text}: {why}"))
    }
}

impl Moves {
    /// What is left out stays as in `rest`.
    pub fn at(&self, seconds: f64, rest: Joint) -> Joint {
        let value = |track: &Track, default| track.at(seconds).unwrap_or(default);
        let stretch = Vec2::new(value(&self.scale_x, rest.scale.x), value(&self.scale_y, rest.scale.y));
        Joint {
            shift: Vec2::new(value(&self.x, rest.shift.x), value(&self.y, rest.shift.y)),
            turn: value(&self.turn, rest.turn),
            scale: stretch * value(&self.scale, 1.0),
            opacity: value(&self.opacity, rest.opacity),
        }
    }
}

impl Script {
    pub fn part(&self, id: &str) -> Option<&Moves> {
        match id {
            "fin" => Some(&self.fin),
            "far_fin" => Some(&self.far_fin),
            "tail" => Some(&self.tail),
            _ => self.parts.get(id),
        }
    }

    /// What the rules know of it.
    pub fn clip(&self, id: &str) -> Result<Clip, Message> {
        within("seconds", self.seconds, SECONDS)?;
        if let Some(number) = self.numbers().find(|number| !(-LARGEST..=LARGEST).contains(number)) {
            return Err(msg!("rig-wild-number", number = format!("{number:?}"), most = LARGEST));
        }
        Ok(Clip {
            id: id.into(),
            name: super::tidy_name(self.name.as_ref(), id),
            seconds: self.seconds,
            roles: self
                .role
                .to_lowercase()
                .split([' ', ','])
                .filter(|word| !word.is_empty())
                .map(Role::named)
                .collect(),
            season: self.dates.as_deref().map(str::parse).transpose()?,
            mirrors: true,
            stride: self.stride,
        })
    }

    /// Those that are not in tracks.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        let Stride { shortest, longest, lead, tail, margin } = self.stride;
        let of_prop = |prop: &Prop| [prop.from, prop.until, Some(prop.stagger)].into_iter().flatten();
        let of_spray = |spray: &Spray| {
            let &Spray { from, until, life, x, y, width, height, angle, spread, speed, .. } = spray;
            let rest = [spray.gravity, spray.wobble, spray.spin, spray.scale, spray.grow];
            [from, life, x, y, width, height, angle, spread, speed].into_iter().chain(rest).chain(until)
        };
        let things = self.props.iter().flat_map(of_prop).chain(self.sprays.iter().flat_map(of_spray));
        things.chain([shortest, longest, lead, tail, margin])
    }

    pub fn check_anchors(&self, figure: &Figure) -> Result<(), Message> {
        let anchors = self.props.iter().map(|prop| &prop.on).chain(self.sprays.iter().map(|spray| &spray.on));
        let missing = anchors.flatten().find(|&on| on != "body" && !figure.anchors.contains_key(on));
        missing.map_or(Ok(()), |name| Err(msg!("rig-no-anchor", name = name)))
    }

    /// Whether every drawing that it names exists, and there is not too much of it.
    pub fn check(&self, figure: &Figure, drawings: &Drawings) -> Result<(), Message> {
        let points = |name: &str| match drawings.get(name) {
            None if name.ends_with(NOTHING) => Ok(0),
            drawing => drawing.map(|drawing| drawing.points).ok_or_else(|| msg!("rig-no-drawing", name = name)),
        };
        for name in self.eyes.art.names().chain(self.eyes.other.names()) {
            points(&format!("eye-{name}"))?;
        }
        for name in self.mouth.art.names() {
            points(&format!("mouth-{name}"))?;
        }
        let props = self.props.iter().map(|prop| (prop.art.names().collect::<Vec<_>>(), prop.copies));
        let sprays = self.sprays.iter().map(|spray| (spray.art.split_whitespace().collect(), spray.count));
        let (mut total, mut things) = (figure.points(), 0);
        for (names, count) in props.chain(sprays) {
            let largest = names.into_iter().map(points).collect::<Result<Vec<_>, _>>()?.into_iter().max();
            total += largest.ok_or_else(|| msg!("rig-no-drawing", name = ""))? * usize::from(count);
            things += usize::from(count.max(1));
        }
        if total > MOST_POINTS || things > MOST_THINGS {
            return Err(msg!("rig-clip-too-busy", things = MOST_THINGS, points = MOST_POINTS));
        }
        Ok(())
    }
}
