//! The two sides, and a pair of anything indexed by them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::msg;
use crate::text::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Blue,
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn other(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Red => "red",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Blue => msg!("side-blue"),
            Self::Red => msg!("side-red"),
        }
    }
}

/// A winner as every output spells it.
pub fn winner_id(winner: Option<Side>) -> &'static str {
    winner.map_or("draw", Side::id)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerSide<T> {
    pub blue: T,
    pub red: T,
}

impl<T> PerSide<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { blue: make(Side::Blue), red: make(Side::Red) }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Blue => &self.blue,
            Side::Red => &self.red,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Blue => &mut self.blue,
            Side::Red => &mut self.red,
        }
    }
}
