//! A kind of pet, from any format.

use kurbo::Rect;

use super::rig::Rig;
use super::{Film, Pack};
use crate::pet::{Name, Repertoire};

/// Every species is measured in units that make its body this wide.
pub const BODY_WIDTH: f64 = 128.0;

#[derive(Clone, Debug)]
pub struct Species {
    pub id: String,
    pub name: Name,
    pub repertoire: Repertoire,
    pub stage: Stage,
    /// Who it is in chat, or empty.
    pub persona: String,
    /// What it says in each `WorkState`. An empty list leaves that to us.
    pub work_lines: [Vec<String>; 6],
    pub look: Look,
    pub pack: Pack,
}

/// How its clips are drawn.
#[derive(Clone, Debug)]
pub enum Look {
    Rig(Rig),
    Film(Film),
}

/// In units from the middle of the body, with y down, as drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// All that a clip may draw on.
    pub canvas: Rect,
    /// What bumps into things. Its bottom edge stands on the floor.
    pub body: Rect,
    pub faces_right: bool,
}
