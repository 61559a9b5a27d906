//! What any replay must hold to, whatever its rules, before its numbers are used as places and sums.

use serde_json::Value;

use super::Replay;
use crate::chess::bounds::MAX_NAME_BYTES;
use crate::chess::model::Fault;
use crate::chess::table::{LogEntry, Verdict};
use crate::chess::{Action, Illegal, MAX_STAR, Rejection, Round, Side, SpeciesId};
use crate::text::Message;

const MAX_ROUNDS: usize = 255;
const MAX_REQUESTS: usize = 50_000;
const MAX_ACTIONS: usize = 10_000;
const MAX_REASON_BYTES: usize = 64 << 10;
const MAX_TEXT_BYTES: usize = 4 << 20;
const MAX_BATTLE_TICKS: u32 = 4_000;
const MAX_MATCH_TICKS: usize = 200_000;
const MAX_HP_LOST: u32 = 1_000_000;
const MAX_COUNT: u32 = 1 << 30;
const MAX_TOKENS: u64 = 1 << 53;

/// For a roster as it is written, which may be one that these rules cannot check.
pub(super) fn has_short_strings(value: &Value) -> bool {
    match value {
        Value::String(text) => text.len() <= MAX_NAME_BYTES,
        Value::Array(items) => items.iter().all(has_short_strings),
        Value::Object(fields) => fields.values().all(has_short_strings),
        _ => true,
    }
}

fn is_short(message: &Message) -> bool {
    let own = |Message { key, args, .. }: &Message| {
        key.len() + args.iter().map(|(name, value)| name.len() + value.len() + 1).sum::<usize>()
    };
    std::iter::successors(Some(message), |message| message.cause.as_deref()).map(own).sum::<usize>() <= MAX_REASON_BYTES
}

/// The error is the field at fault.
pub(super) fn check(replay: &Replay) -> Result<(), String> {
    let hold = |is_sound: bool, field: &dyn std::fmt::Display| if is_sound { Ok(()) } else { Err(field.to_string()) };
    hold(replay.rounds.len() <= MAX_ROUNDS, &"rounds")?;
    hold(replay.log.len() <= MAX_REQUESTS, &"log")?;
    // What a battle could take, as its recorded length is only a claim until it has been fought.
    let ticks = replay.roster.combat.last_tick();
    hold(ticks <= MAX_BATTLE_TICKS && ticks as usize * replay.rounds.len() <= MAX_MATCH_TICKS, &"roster.combat")?;
    for side in Side::BOTH {
        let (seat, spent) = (&replay.seats[side], replay.seats[side].spent);
        let name = seat.player.to_string().len() + seat.effort.as_ref().map_or(0, String::len);
        let counts = [spent.requests, spent.rejected, spent.timeouts, spent.unanswered, spent.forfeited];
        let is_sound = name <= MAX_NAME_BYTES
            && seat.prompt.as_ref().is_none_or(|prompt| prompt.len() <= MAX_TEXT_BYTES)
            && counts.iter().all(|&count| count <= MAX_COUNT)
            && spent.tokens <= MAX_TOKENS;
        hold(is_sound, &format_args!("seats.{}", side.id()))?;
    }
    for (index, round) in replay.rounds.iter().enumerate() {
        hold(round.number as usize == index + 1 && replay.is_sound_round(round), &format_args!("rounds[{index}]"))?;
    }
    (0..)
        .zip(&replay.log)
        .try_for_each(|(index, entry)| hold(replay.is_sound_entry(entry), &format_args!("log[{index}]")))
}

impl Replay {
    fn knows(&self, species: SpeciesId) -> bool {
        usize::from(species.0) < self.roster.units.len()
    }

    fn knows_all(&self, actions: &[Action]) -> bool {
        actions.iter().all(|action| !matches!(action, Action::Buy(species) if !self.knows(*species)))
    }

    fn is_sound_round(&self, round: &Round) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let (board, actions) = (&round.boards[side], &round.actions[side]);
            let stands = |(place, unit): (usize, &crate::chess::Placement)| {
                let is_alone = board[..place].iter().all(|earlier| earlier.pos != unit.pos);
                self.knows(unit.species) && (1..=MAX_STAR).contains(&unit.star) && is_alone
            };
            board.iter().enumerate().all(stands)
                && actions.len() <= MAX_ACTIONS
                && self.knows_all(actions)
                && round.hp_lost[side] <= MAX_HP_LOST
        })
    }

    fn is_sound_entry(&self, entry: &LogEntry) -> bool {
        let said = &entry.transcript;
        (1..=self.rounds.len() + 1).contains(&(entry.ticket.round as usize))
            && said.reasoning.len().max(said.text.len()) <= MAX_TEXT_BYTES
            && said.effort.as_ref().is_none_or(|effort| effort.len() <= MAX_NAME_BYTES)
            && match &entry.verdict {
                Verdict::Accepted(actions) => self.knows_all(actions),
                Verdict::Rejected(Fault::Illegal(actions, Rejection { index, why })) => {
                    let names_a_stranger = matches!(why, Illegal::NotInShop(species) if !self.knows(*species));
                    self.knows_all(actions) && *index <= actions.len() && !names_a_stranger
                }
                Verdict::Rejected(Fault::Malformed(index, why)) => *index <= MAX_COUNT as usize && is_short(why),
                Verdict::Rejected(Fault::BadJson(why)) => why.len() <= MAX_REASON_BYTES,
                Verdict::Unanswered(cause) => is_short(cause),
                Verdict::Rejected(_) => true,
            }
    }
}
