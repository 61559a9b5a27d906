//! Chooses each clip: by the weighted chain, unless a hand, an event, the agent or sleep has first claim.

use std::collections::VecDeque;

use jiff::civil::Date;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Repertoire, Role, WorkState};

/// A shorter clip, such as a row of a sprite sheet, is repeated up to this.
const SHORTEST_TURN: f64 = 1.4;
const SHORTEST_IDLE: f64 = 4.0;
/// How long a looping clip stays before another of its role may follow.
const LOOP_SECONDS: f64 = 15.0;
/// How long a sleeping pet still moves.
const DOZING: f64 = 8.0;
/// With fewer body widths than this ahead, it turns its back to the wall.
const ELBOW_ROOM: f64 = 0.45;
/// So many of the last clips are avoided while there are others.
const REMEMBERED: usize = 12;

/// What is going on around a pet.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub grip: Grip,
    pub work: Option<WorkState>,
    pub date: Date,
    /// Points of free floor on either side.
    pub room_left: f64,
    pub room_right: f64,
    /// Of its body, in points.
    pub width: f64,
    /// Seconds of nothing happening, after which it sleeps.
    pub sleep_after: Option<f64>,
    /// It moves only when something happens.
    pub calm: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Free,
    Held,
    Flying,
}

/// What came of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// A clip began.
    pub began: bool,
    /// Points to the right.
    pub walked: f64,
    /// Seconds by which the clip has moved on.
    pub played: f64,
}

#[derive(Debug)]
pub struct Director {
    dice: Pcg32,
    act: Act,
    /// It does not face the way that it is drawn.
    mirrored: bool,
    drawn_facing_right: bool,
    wish: Option<Wish>,
    work: Option<WorkState>,
    quiet_for: f64,
    recent: VecDeque<usize>,
}

#[derive(Clone, Debug)]
struct Act {
    clip: usize,
    why: Why,
    elapsed: f64,
    length: f64,
    /// Points to the right, over the whole act.
    distance: f64,
    /// It stops moving here.
    holds_at: f64,
}

#[derive(Clone, Debug, PartialEq)]
enum Why {
    Chain,
    Reaction,
    /// For as long as something lasts.
    State(Role),
}

#[derive(Debug)]
enum Wish {
    Role(Role),
    Clip(usize),
}

impl Director {
    pub fn new(seed: u64, drawn_facing_right: bool, facing_right: bool) -> Self {
        Self {
            dice: Pcg32::seed_from_u64(seed),
            act: Act { clip: 0, why: Why::State(Role::Wake), elapsed: 0.0, length: 0.0, distance: 0.0, holds_at: 0.0 },
            mirrored: drawn_facing_right != facing_right,
            drawn_facing_right,
            wish: None,
            work: None,
            quiet_for: 0.0,
            recent: VecDeque::new(),
        }
    }

    pub fn clip(&self) -> usize {
        self.act.clip
    }

    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    pub fn faces_right(&self) -> bool {
        self.drawn_facing_right != self.mirrored
    }

    pub fn is_asleep(&self) -> bool {
        self.act.why == Why::State(Role::Sleep)
    }

    /// Its picture will not change until something happens.
    pub fn is_still(&self) -> bool {
        self.act.elapsed >= self.act.holds_at && self.wish.is_none()
    }

    /// It is showing something other than its own amusements.
    pub fn is_engaged(&self) -> bool {
        self.wish.is_some() || !(self.act.why == Why::Chain || self.is_asleep() || self.is_still())
    }

    pub fn react(&mut self, role: Role) {
        self.stir();
        self.react_in_passing(role);
    }

    /// To what a timer brings, which must not keep it awake for ever.
    pub fn react_in_passing(&mut self, role: Role) {
        self.wish = Some(Wish::Role(role));
    }

    pub fn request(&mut self, clip: usize) {
        self.stir();
        self.wish = Some(Wish::Clip(clip));
    }

    /// Something happened, so it wakes or stays awake.
    pub fn stir(&mut self) {
        self.quiet_for = 0.0;
    }

    /// The repertoire has at least one clip.
    pub fn step(&mut self, seconds: f64, repertoire: &Repertoire, around: &Situation) -> Step {
        let before = self.act.clone();
        // After a gap with no frames the clip goes on from where it was, but the gap counts towards sleep.
        self.act.elapsed = (before.elapsed + seconds.min(0.25)).min(before.holds_at);
        self.quiet_for += seconds;
        if std::mem::replace(&mut self.work, around.work) != around.work
            && let Some(ending @ (WorkState::Success | WorkState::Error)) = around.work
        {
            self.react(Role::Work(ending));
        }
        let walked = self.act.progress(repertoire) - before.progress(repertoire);
        let played = self.act.elapsed - before.elapsed;
        let next = self.choose(repertoire, around);
        let began = next.is_some();
        if let Some(next) = next {
            self.recent.truncate(REMEMBERED - 1);
            self.recent.push_front(next.clip);
            self.act = next;
        }
        Step { began, walked, played: if began { 0.0 } else { played } }
    }

    fn choose(&mut self, repertoire: &Repertoire, around: &Situation) -> Option<Act> {
        let is_over = self.act.elapsed >= self.act.length;
        let is_turn = repertoire.clips[self.act.clip].roles.contains(&Role::Turn);
        let state = self.state(repertoire, around);
        let wished = self.wish.take().filter(|_| around.grip == Grip::Free).and_then(|wish| match wish {
            Wish::Clip(clip) => Some(clip).filter(|&clip| clip < repertoire.clips.len()),
            Wish::Role(role) => self.pick(repertoire, &role),
        });
        let goes_on = match &self.act.why {
            Why::Reaction => around.grip == Grip::Free,
            Why::Chain => state.is_none(),
            Why::State(role) => state.as_ref() == Some(role),
        };
        if wished.is_none() && goes_on && !is_over {
            return None;
        }
        let was_mirrored = self.mirrored;
        self.mirrored ^= is_turn && is_over && self.act.length > 0.0;
        // Most props are in front of it, and would be off the screen.
        let (ahead, behind) = if self.faces_right() {
            (around.room_right, around.room_left)
        } else {
            (around.room_left, around.room_right)
        };
        self.mirrored ^= around.grip == Grip::Free && ahead < ELBOW_ROOM * around.width && behind > ahead + 1.0;
        let waking = (self.is_asleep() && state.is_none()).then(|| self.pick(repertoire, &Role::Wake)).flatten();
        if let Some(clip) = wished.or(waking) {
            // Lettering is to be read.
            self.mirrored &= repertoire.clips[clip].mirrors;
            return Some(self.once(repertoire, around, clip, Why::Reaction));
        }
        let Some(role) = state else {
            let clip = self.next_in_chain(repertoire, around);
            return Some(self.once(repertoire, around, clip, Why::Chain));
        };
        let clip = self.pick(repertoire, &role).unwrap_or(0);
        let seconds = repertoire.clips[clip].seconds;
        let (length, holds_at) = match role {
            Role::Sleep => (f64::INFINITY, ((DOZING / seconds).floor() + 0.5) * seconds),
            Role::Idle => (f64::INFINITY, 0.3),
            _ => ((LOOP_SECONDS / seconds).ceil() * seconds, f64::INFINITY),
        };
        // A loop that follows itself just goes on.
        if self.act.why == Why::State(role.clone()) && self.act.clip == clip && self.mirrored == was_mirrored {
            self.act.length += length;
            return None;
        }
        Some(Act { clip, why: Why::State(role), elapsed: 0.0, length, distance: 0.0, holds_at })
    }

    /// What it should be showing in place of the chain.
    fn state(&mut self, repertoire: &Repertoire, around: &Situation) -> Option<Role> {
        let work = around.work.filter(|work| !matches!(work, WorkState::Success | WorkState::Error));
        if around.grip != Grip::Free || work.is_some() {
            self.stir();
        }
        let work = work.map(Role::Work).filter(|role| repertoire.with_role(role).next().is_some());
        match around.grip {
            Grip::Held => Some(Role::Drag),
            Grip::Flying => Some(Role::Flight),
            Grip::Free if work.is_some() => work,
            Grip::Free if around.sleep_after.is_some_and(|after| self.quiet_for >= after) => Some(Role::Sleep),
            Grip::Free => around.calm.then_some(Role::Idle),
        }
    }

    fn once(&mut self, repertoire: &Repertoire, around: &Situation, index: usize, why: Why) -> Act {
        let clip = &repertoire.clips[index];
        let has = |role| clip.roles.contains(&role);
        let shortest = if has(Role::Turn) {
            0.0
        } else if has(Role::Idle) || has(Role::Travel) {
            SHORTEST_IDLE
        } else {
            SHORTEST_TURN
        };
        let length = (shortest / clip.seconds).ceil().max(1.0) * clip.seconds;
        let distance = if has(Role::Travel) { self.set_off(repertoire, around, index) } else { 0.0 };
        Act { clip: index, why, elapsed: 0.0, length, distance, holds_at: f64::INFINITY }
    }

    /// Goes the way that it faces, or turns round if there is too little room there.
    fn set_off(&mut self, repertoire: &Repertoire, around: &Situation, clip: usize) -> f64 {
        let stride = repertoire.clips[clip].stride;
        let room = |right| (if right { around.room_right } else { around.room_left } - stride.margin).max(0.0);
        let facing = self.faces_right();
        let right = facing != (room(facing) < stride.shortest * around.width && room(!facing) > room(facing));
        self.mirrored = self.drawn_facing_right != right;
        let wanted = stride.shortest + (stride.longest - stride.shortest) * self.dice.random::<f64>();
        (wanted * around.width).max(0.0).min(room(right)) * if right { 1.0 } else { -1.0 }
    }

    fn next_in_chain(&mut self, repertoire: &Repertoire, around: &Situation) -> usize {
        let fixed = [(Role::Idle, repertoire.idle), (Role::Turn, repertoire.turn), (Role::Travel, repertoire.travel)];
        let pastimes = repertoire.categories.iter().map(|each| (Role::Pastime(each.id.clone()), each.weight));
        let suits = |&index: &usize| {
            let clip = &repertoire.clips[index];
            (clip.mirrors || !self.mirrored) && clip.season.is_none_or(|season| season.contains(around.date))
        };
        let pools = fixed
            .into_iter()
            .chain(pastimes)
            .map(|(role, weight)| (repertoire.with_role(&role).filter(suits).collect::<Vec<_>>(), weight));
        let pools: Vec<_> = pools.filter(|(clips, _)| !clips.is_empty()).collect();
        // It begins, and comes back from anything else, by idling.
        let pool = pools.choose_weighted(&mut self.dice, |pool| pool.1).ok().filter(|_| self.act.why == Why::Chain);
        let clip = pool.and_then(|(clips, _)| self.fresh(clips));
        clip.or_else(|| self.pick(repertoire, &Role::Idle)).unwrap_or(0)
    }

    /// A clip for a role, or for the nearest that the species has.
    fn pick(&mut self, repertoire: &Repertoire, role: &Role) -> Option<usize> {
        let clips: Vec<_> = repertoire.with_role(role).collect();
        self.fresh(&clips).or_else(|| {
            let nearest = match role {
                Role::Flight => Role::Drag,
                Role::Drag | Role::Sleep => Role::Idle,
                Role::Cheer => Role::Work(WorkState::Success),
                Role::Sulk => Role::Work(WorkState::Error),
                _ => return None,
            };
            self.pick(repertoire, &nearest)
        })
    }

    /// Any but the latest half.
    fn fresh(&mut self, clips: &[usize]) -> Option<usize> {
        let stale: Vec<_> = self.recent.iter().filter(|clip| clips.contains(clip)).take(clips.len() / 2).collect();
        clips.iter().filter(|clip| !stale.contains(clip)).choose(&mut self.dice).copied()
    }
}

impl Act {
    /// The points travelled so far, easing in and out.
    fn progress(&self, repertoire: &Repertoire) -> f64 {
        let stride = repertoire.clips[self.clip].stride;
        let [lead, tail] = [stride.lead, stride.tail].map(|pause| pause.max(0.0).min(self.length * 0.4));
        let done = ((self.elapsed - lead) / (self.length - lead - tail)).clamp(0.0, 1.0);
        if self.distance == 0.0 { 0.0 } else { self.distance * done * done * (3.0 - 2.0 * done) }
    }
}

#[cfg(test)]
mod tests;
