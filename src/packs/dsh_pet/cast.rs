//! From dsh-pet's pools of names to clips with roles.

use super::config::{Animations, Params, Weights};
use super::{BODY, CANVAS, USUAL_SIZE};
use crate::packs::folder::Number;
use crate::packs::pack::LONGEST_NAME;
use crate::pet::{Category, Clip, Name, Repertoire, Role, Stride, WorkState};
use crate::text::tidy;

const BALANCE_TIERS: u8 = 6;

/// Each mention of a clip, with the role that it gives.
pub(super) fn mentions(animations: &Animations) -> impl Iterator<Item = (&String, Role)> {
    let Animations { idle, turn, drag, clicks, moves, categories, events } = animations;
    let mut pools = vec![(&idle[..], Role::Idle), (turn, Role::Turn), (drag, Role::Drag), (clicks, Role::Click)];
    pools.extend(moves.actions.iter().map(|action| (std::slice::from_ref(&action.name), Role::Travel)));
    pools.extend((0..).zip(categories).map(|(index, category)| (&category.actions[..], pastime(index))));
    pools.extend((0..BALANCE_TIERS).zip(&events.balance).map(|(tier, slot)| (slot.names(), Role::Balance(tier))));
    pools.extend(events.whisper.iter().map(|slot| (slot.names(), Role::Murmur)));
    for (state, slot) in WorkState::ALL.into_iter().zip(&events.work_status) {
        pools.push((slot.names(), Role::Work(state)));
        // It has no clips for games, and these are the nearest.
        match state {
            WorkState::Success => pools.push((slot.names(), Role::Cheer)),
            WorkState::Error => pools.push((slot.names(), Role::Sulk)),
            _ => {}
        }
    }
    pools.into_iter().flat_map(|(names, role)| names.iter().map(move |name| (name, role.clone())))
}

/// A category's id is its place in the list, because the one that a pack gives may be missing or repeated.
fn category_id(index: usize) -> String {
    (index + 1).to_string()
}

fn pastime(index: usize) -> Role {
    Role::Pastime(category_id(index))
}

pub(super) fn clip(animations: &Animations, name: &str, roles: Vec<Role>, seconds: f64) -> Clip {
    let has_it = |names: &[String]| names.iter().any(|own| own == name);
    let mirrors = !animations.categories.iter().any(|category| category.no_mirror && has_it(&category.actions));
    let own = animations.moves.actions.iter().find(|action| action.name == name).and_then(|action| action.params);
    let stride = stride(own.unwrap_or_default(), animations.moves.default, seconds);
    Clip { id: name.into(), name: Name::new(&tidy(name, LONGEST_NAME)), seconds, roles, season: None, mirrors, stride }
}

fn stride(own: Params, usual: Params, seconds: f64) -> Stride {
    let get = |field: fn(Params) -> Option<Number>, otherwise| {
        field(own).or(field(usual)).map_or(otherwise, |Number(number)| number.clamp(0.0, 10_000.0))
    };
    let body_width = USUAL_SIZE * BODY.width() / CANVAS.width();
    let (near, far) = (get(|params| params.min_dist, 60.0), get(|params| params.max_dist, 240.0));
    let (lead, tail) = (get(|params| params.lead_sec, 2.0), get(|params| params.tail_sec, 2.0));
    // The usual pauses are meant for clips of 10 s, and would leave a short one no time to move.
    let fit = if lead + tail < seconds { 1.0 } else { 0.4 * seconds / (lead + tail) };
    Stride {
        shortest: near.min(far) / body_width,
        longest: near.max(far) / body_width,
        lead: lead * fit,
        tail: tail * fit,
        margin: get(|params| params.margin, 20.0),
    }
}

/// What idling, turning and travelling leave of 100 is shared among the categories, or else goes to idling.
pub(super) fn repertoire(animations: &Animations, weights: &Weights, clips: Vec<Clip>) -> Repertoire {
    let mut left = 100.0;
    let [idle, turn, travel] = [weights.idle, weights.turn, weights.r#move].map(|weight| {
        let share = weight.0.min(left);
        left -= share;
        share
    });
    let mut repertoire = Repertoire { clips, idle, turn, travel, categories: Vec::new() };
    for (index, category) in animations.categories.iter().enumerate() {
        if !category.actions.is_empty() && repertoire.with_role(&pastime(index)).next().is_some() {
            let (id, name) = (category_id(index), tidy(&category.id, LONGEST_NAME));
            let name = Name::new(if name.is_empty() { &id } else { &name });
            let weight = category.weight.map_or(1.0, |weight| weight.0.min(1e9));
            repertoire.categories.push(Category { id, name, weight });
        }
    }
    let total: f64 = repertoire.categories.iter().map(|category| category.weight).sum();
    if total > 0.0 {
        repertoire.categories.iter_mut().for_each(|category| category.weight = category.weight * left / total);
    } else {
        repertoire.idle += left;
    }
    repertoire
}
