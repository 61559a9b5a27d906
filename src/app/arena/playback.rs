//! A battle played back from the engine's events, on the window's clock.

use bevy::prelude::*;

use super::{Arena, showing_match};
use crate::app::SceneSystems;
use crate::app::bridge::Bridge;
use crate::app::pacing::Pacing;
use crate::app::scene::{Tempo, WIND_UP};
use crate::chess::combat::{Cell, Event, Fighter, Lineup};
use crate::chess::{Match, Placement, Round, Side, UnitId};
use crate::hub::Order;

/// Seconds for the sides to take their places, and for the result to be read.
const LEAD_IN: f32 = 0.9;
const RESULT: f32 = 1.9;

pub struct Playback {
    pub round: Round,
    pub actors: Vec<Actor>,
    /// In ticks; negative during the lead-in.
    pub clock: f32,
    pub is_held: bool,
    events: Vec<(u32, Event)>,
    played: usize,
    foreseen: usize,
    /// Seconds since the last blow.
    result_shown: Option<f32>,
    settled: bool,
    skipping: bool,
}

pub struct Actor {
    pub id: UnitId,
    pub placement: Placement,
    pub fighter: Fighter,
    pub cell: Cell,
    /// Whom it last went for.
    pub target: Option<u8>,
    pub stunned_until: u32,
}

/// Something for the scene to show.
#[derive(Message, Clone, Copy)]
pub enum Cue {
    Began,
    /// An attack will land after the wind-up.
    WindUp {
        unit: u8,
        target: u8,
    },
    Happened(Event),
    Ended,
}

impl Playback {
    pub fn of_last_battle(game: &Match) -> Option<Self> {
        let round = game.battles().last()?.clone();
        let lineup = Lineup::new(&game.roster, &round.boards);
        let mut events = Vec::new();
        lineup.fight(round.seed, &mut events);
        let placed = Side::BOTH.into_iter().flat_map(|side| game.team(side).fielded().zip(&round.boards[side]));
        let actors = placed.zip(lineup.entrants()).map(|((unit, &placement), fighter)| Actor {
            id: unit.id,
            placement,
            fighter,
            cell: Cell::of(fighter.side, placement.pos),
            target: None,
            stunned_until: 0,
        });
        Some(Self {
            actors: actors.collect(),
            clock: -LEAD_IN * game.roster.combat.ticks_per_second as f32,
            round,
            is_held: false,
            events,
            played: 0,
            foreseen: 0,
            result_shown: None,
            settled: false,
            skipping: false,
        })
    }

    /// Seconds for which the result has been showing, once the fighting is over.
    pub fn result_shown(&self) -> Option<f32> {
        self.result_shown
    }

    /// To its end, the result included.
    pub fn has_been_seen(&self) -> bool {
        self.settled
    }

    /// The tick and side of each death.
    pub fn deaths(&self) -> impl Iterator<Item = (u32, Side)> {
        self.events.iter().filter_map(|&(tick, event)| match event {
            Event::Died { unit } => Some((tick, self.actors[usize::from(unit)].fighter.side)),
            _ => None,
        })
    }

    /// Jumps to the result, or past it.
    pub fn skip(&mut self) {
        match &mut self.result_shown {
            Some(seconds) => *seconds = RESULT,
            None => self.skipping = true,
        }
    }

    /// Plays every event up to a tick without showing it.
    pub fn seek(&mut self, tick: u32) {
        self.clock = tick as f32;
        self.play(|_| {});
        self.foreseen = self.played;
    }

    fn play(&mut self, mut show: impl FnMut(Event)) {
        while let Some(&(_, event)) = self.events.get(self.played).filter(|(tick, _)| *tick as f32 <= self.clock) {
            self.played += 1;
            match event {
                Event::Moved { unit, to, .. } => self.actors[usize::from(unit)].cell = to,
                Event::Became { unit, vitals } => self.actors[usize::from(unit)].fighter.vitals = vitals,
                Event::Stunned { unit, until } => self.actors[usize::from(unit)].stunned_until = until,
                Event::Attacked { unit, target, .. } | Event::Cast { unit, target } => {
                    self.actors[usize::from(unit)].target = Some(target);
                }
                _ => {}
            }
            show(event);
        }
    }
}

impl Actor {
    pub fn is_alive(&self) -> bool {
        self.fighter.vitals.hp > 0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(
        Update,
        (
            |mut tempo: ResMut<Tempo>| tempo.0 = 1.0,
            showing_match.pipe(advance).run_if(not(crate::app::help::is_reading)),
        )
            .chain()
            .in_set(SceneSystems::Advance),
    );
}

/// Runs on every tab, with or without the focus, so that a match never waits to be looked at.
fn advance(
    In(showing): In<bool>,
    mut arena: ResMut<Arena>,
    mut cues: MessageWriter<Cue>,
    mut tempo: ResMut<Tempo>,
    mut pacing: ResMut<Pacing>,
    bridge: Res<Bridge>,
    time: Res<Time>,
) {
    let speed = f32::from(arena.speed);
    let Some(sitting) = arena.sitting.as_mut().filter(|sitting| sitting.table.halt.is_none()) else { return };
    let Some(playback) = sitting.playback.as_mut().filter(|playback| !playback.is_held) else { return };
    let rate = sitting.table.game.roster.combat.ticks_per_second as f32;
    pacing.keep_moving();
    if let Some(seconds) = &mut playback.result_shown {
        *seconds += time.delta_secs() * speed.sqrt();
        if *seconds >= RESULT && !std::mem::replace(&mut playback.settled, true) && !sitting.is_replay {
            let round = playback.round.number;
            sitting.order(&bridge, Order::Settle(round));
        }
        return;
    }
    tempo.0 = if showing { speed } else { 1.0 };
    if playback.skipping {
        playback.seek(playback.round.outcome.ticks);
    }
    let before = playback.clock;
    playback.clock += time.delta_secs() * speed * rate;
    if before < 0.0 && playback.clock >= 0.0 {
        cues.write(Cue::Began);
    }
    let horizon = playback.clock + WIND_UP * rate;
    while let Some(&(_, event)) = playback.events.get(playback.foreseen).filter(|(tick, _)| *tick as f32 <= horizon) {
        playback.foreseen += 1;
        if let Event::Attacked { unit, target, .. } = event {
            cues.write(Cue::WindUp { unit, target });
        }
    }
    playback.play(|event| {
        cues.write(Cue::Happened(event));
    });
    if playback.clock >= playback.round.outcome.ticks as f32 {
        playback.result_shown = Some(0.0);
        cues.write(Cue::Ended);
    }
}
