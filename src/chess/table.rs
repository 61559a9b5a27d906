//! A match with players in its seats: whose move it is, retries, spending, and why play has stopped.
//!
//! The host calls `advance`, carries out each `ask`, and brings the reply to `receive`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model::{Fault, read_batch, retry_message, state_message, system_prompt};
use super::{Action, Match, PerSide, Player, Roster, Side};
use crate::msg;
use crate::text::{Lang, Message, estimate_tokens, tail};

/// How many characters from the end of a rejected reply go back to the model.
const REPLY_ECHO: usize = 6_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub game: Match,
    pub seats: PerSide<Seat>,
    pub halt: Option<Halt>,
    /// Tokens allowed on top of the cap.
    pub extra_tokens: u64,
    pub coach: Coach,
    /// The guide is teaching the person.
    #[serde(default)]
    pub is_guided: bool,
}

/// The person's coach. Once it has been on, it is never `Unused` again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coach {
    Unused,
    On,
    Off,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub player: Player,
    /// Replaces the standard system prompt.
    pub prompt: Option<String>,
    /// The thinking level of the last request, as really sent.
    pub effort_sent: Option<String>,
    pub spent: Spent,
    /// The rejected replies to the batch in hand.
    pub rejected: Vec<(String, Fault)>,
    /// It has used up its attempts, and waits for `retry` or `give_up`.
    pub stuck: bool,
    /// Provider failures in a row.
    pub outages: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spent {
    pub requests: u32,
    pub rejected: u32,
    pub timeouts: u32,
    /// Requests that brought no reply to judge.
    pub unanswered: u32,
    /// Preps that were ended for it after its attempts ran out.
    pub forfeited: u32,
    pub tokens: u64,
    pub millis: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Paused,
    TokenCap,
    Provider(Side, Message),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub attempts: u32,
    pub match_tokens: u64,
    /// In a ladder. Nobody is there to change a setting, and an outage must not pass for bad play.
    pub is_rated: bool,
}

/// Names one request, so that a late reply cannot land on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub side: Side,
    pub round: u32,
    /// Both count from 1.
    pub batch: u32,
    pub attempt: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub ticket: Ticket,
    pub system: String,
    pub state: String,
    /// Each rejected reply, with what the model is told about it.
    pub retries: Vec<(String, String)>,
}

/// All that came back for one request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub reasoning: String,
    pub text: String,
    pub effort: Option<String>,
    pub tokens: u64,
    /// The provider reported no usage, so `tokens` comes from the text's length.
    pub estimated: bool,
    pub millis: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Finished,
    OutOfTokens,
    /// By us, because the match was closed or resigned.
    Cancelled,
    TimedOut(Message),
    /// A failure that may pass, such as a dropped connection.
    Outage(Message),
    /// A failure that needs the user, such as a missing key.
    Refused(Message),
    /// The provider found the request too long for the model's context.
    Overflowed(Message),
    /// It finished with no reasoning, no text and no output tokens.
    Silent(Message),
}

/// One request in the reasoning log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    pub ticket: Ticket,
    pub transcript: Transcript,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted(Vec<Action>),
    Rejected(Fault),
    /// Nothing was played, through no fault of the model's.
    Unanswered(Message),
}

impl std::ops::AddAssign for Spent {
    fn add_assign(&mut self, other: Self) {
        self.requests += other.requests;
        self.rejected += other.rejected;
        self.timeouts += other.timeouts;
        self.unanswered += other.unanswered;
        self.forfeited += other.forfeited;
        self.tokens += other.tokens;
        self.millis += other.millis;
    }
}

impl Seat {
    pub fn new(player: Player, prompt: Option<String>) -> Self {
        let prompt = prompt.filter(|text| player.model().is_some() && !text.trim().is_empty());
        Self {
            player,
            prompt,
            effort_sent: None,
            spent: Spent::default(),
            rejected: Vec::new(),
            stuck: false,
            outages: 0,
        }
    }
}

impl Stop {
    /// Whether the same request is worth making again after a wait.
    pub fn may_pass(&self, limits: Limits) -> bool {
        matches!(self, Self::Outage(_)) || (limits.is_rated && matches!(self, Self::Silent(_)))
    }
}

impl Transcript {
    pub fn is_blank(&self) -> bool {
        self.reasoning.is_empty() && self.text.is_empty()
    }
}

impl Ask {
    /// Keeps only the last reason, for a model whose context has no room for its own rejected replies.
    pub fn shorten(&mut self) {
        self.retries =
            self.retries.pop().map(|(_, reason)| ("(too long to repeat)".into(), reason)).into_iter().collect();
    }

    pub fn estimated_tokens(&self) -> u64 {
        let retries = self.retries.iter().flat_map(|(reply, reason)| [reply, reason]);
        [&self.system, &self.state].into_iter().chain(retries).map(|text| estimate_tokens(text)).sum()
    }
}

impl Table {
    pub fn new(roster: Arc<Roster>, seed: u32, seats: PerSide<Seat>) -> Result<Self, Message> {
        if seats.blue.player == Player::Person && seats.red.player == Player::Person {
            return Err(msg!("match-two-people"));
        }
        Ok(Self {
            game: Match::new(roster, seed),
            seats,
            halt: None,
            extra_tokens: 0,
            coach: Coach::Unused,
            is_guided: false,
        })
    }

    pub fn person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seats[side].player == Player::Person)
    }

    pub fn is_coached(&self) -> bool {
        self.coach != Coach::Unused
    }

    /// Only a person has a coach, and a finished match stays as it was.
    pub fn switch_coach(&mut self, on: bool) {
        if self.person().is_some() && self.game.ending().is_none() && (on || self.is_coached()) {
            self.coach = if on { Coach::On } else { Coach::Off };
        }
    }

    pub fn has_model(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.seats[side].player.model().is_some())
    }

    pub fn tokens(&self) -> u64 {
        self.seats.blue.spent.tokens + self.seats.red.spent.tokens
    }

    /// Whether `advance` has a bot's prep to play, which may take many milliseconds.
    pub fn bot_is_due(&self) -> bool {
        let due = |side| matches!(self.seats[side].player, Player::Bot(_)) && self.game.is_preparing(side);
        self.halt.is_none() && Side::BOTH.into_iter().any(due)
    }

    /// Does all that needs no outsider: the bots' preps, and the battle once both sides are ready.
    pub fn advance(&mut self) {
        if self.halt.is_some() {
            return;
        }
        for side in Side::BOTH {
            let Player::Bot(skill) = self.seats[side].player else { continue };
            while self.game.is_preparing(side) {
                let batch = skill.plan(&self.game.view(side));
                self.game.submit(side, &batch).expect("bots plan legal batches");
            }
        }
        self.game.fight();
    }

    fn ticket(&self, side: Side) -> Option<Ticket> {
        let seat = &self.seats[side];
        (seat.player.model().is_some() && self.game.is_preparing(side) && !seat.stuck).then(|| Ticket {
            side,
            round: self.game.round(),
            batch: self.game.prep(side).batches + 1,
            attempt: seat.rejected.len() as u32 + 1,
        })
    }

    /// The request that a side's model is due, if any. One that would pass the token cap halts the match instead.
    /// `in_flight` is what requests not yet answered are known to cost.
    pub fn ask(&mut self, side: Side, limits: Limits, in_flight: u64) -> Option<Ask> {
        let ticket = self.ticket(side).filter(|_| self.halt.is_none())?;
        let (seat, roster) = (&self.seats[side], &self.game.roster);
        let retries = seat.rejected.iter().zip(1..).map(|((reply, fault), used)| {
            let reason = fault.describe(roster, Lang::En).to_string();
            (reply.clone(), retry_message(&reason, limits.attempts.saturating_sub(used).max(1)))
        });
        let ask = Ask {
            ticket,
            system: seat.prompt.clone().unwrap_or_else(|| system_prompt(roster)),
            state: state_message(&self.game.view(side)),
            retries: retries.collect(),
        };
        if self.tokens() + in_flight + ask.estimated_tokens() > limits.match_tokens.saturating_add(self.extra_tokens) {
            self.halt = Some(Halt::TokenCap);
            return None;
        }
        Some(ask)
    }

    /// Counts what a request cost, and plays its answer if it is still due and legal.
    pub fn receive(&mut self, ticket: Ticket, transcript: Transcript, stop: Stop, limits: Limits) -> LogEntry {
        let seat = &mut self.seats[ticket.side];
        seat.effort_sent.clone_from(&transcript.effort);
        seat.spent.requests += 1;
        seat.spent.tokens += transcript.tokens;
        seat.spent.millis += transcript.millis;
        let verdict = match self.ticket(ticket.side) == Some(ticket) {
            true if stop == Stop::Cancelled => Verdict::Unanswered(msg!("verdict-interrupted")),
            true => self.judge(ticket.side, &transcript, stop, limits),
            false => Verdict::Unanswered(msg!("verdict-too-late")),
        };
        self.seats[ticket.side].spent.unanswered += u32::from(matches!(verdict, Verdict::Unanswered(_)));
        LogEntry { ticket, transcript, verdict }
    }

    fn judge(&mut self, side: Side, transcript: &Transcript, stop: Stop, limits: Limits) -> Verdict {
        let is_cut = !matches!(stop, Stop::Finished | Stop::Silent(_));
        let played = read_batch(&self.game.roster, &transcript.text, is_cut).and_then(|batch| {
            self.game.submit(side, &batch).map_err(|rejection| Fault::Illegal(batch.clone(), rejection))?;
            Ok(batch)
        });
        let seat = &mut self.seats[side];
        seat.spent.timeouts += u32::from(matches!(stop, Stop::TimedOut(_)));
        let refused = matches!(stop, Stop::Refused(_) | Stop::Overflowed(_));
        let fault = match played {
            Ok(batch) => {
                seat.outages = 0;
                seat.rejected.clear();
                return Verdict::Accepted(batch);
            }
            Err(fault) => fault,
        };
        let fault = match stop {
            Stop::OutOfTokens if fault == Fault::CutOff => Fault::TooLong,
            Stop::Finished | Stop::OutOfTokens | Stop::Cancelled => fault,
            Stop::Silent(_) if !limits.is_rated => fault,
            // The model's own words caused these two, so they would come again at every resume.
            Stop::TimedOut(_) if limits.is_rated && !transcript.is_blank() => Fault::TooSlow,
            Stop::Overflowed(_) if limits.is_rated && !seat.rejected.is_empty() => Fault::NoRoom,
            Stop::TimedOut(cause)
            | Stop::Outage(cause)
            | Stop::Refused(cause)
            | Stop::Overflowed(cause)
            | Stop::Silent(cause) => {
                seat.outages += 1;
                if refused || seat.outages >= limits.attempts {
                    self.stop(Halt::Provider(side, cause.clone()));
                }
                return Verdict::Unanswered(cause);
            }
        };
        seat.outages = 0;
        seat.spent.rejected += 1;
        seat.rejected.push((echo(&transcript.text), fault.clone()));
        seat.stuck = seat.rejected.len() >= limits.attempts as usize;
        Verdict::Rejected(fault)
    }

    /// Gives a stuck model a fresh set of attempts.
    pub fn retry(&mut self, side: Side) {
        let seat = &mut self.seats[side];
        if std::mem::take(&mut seat.stuck) {
            seat.rejected.clear();
        }
    }

    /// Ends a stuck model's prep as it stands.
    pub fn give_up(&mut self, side: Side) {
        if self.seats[side].stuck {
            self.retry(side);
            self.seats[side].spent.forfeited += 1;
            self.game.end_prep(side);
        }
    }

    /// Stops play because a side's request could not even be sent.
    pub fn unreachable(&mut self, side: Side, cause: Message) {
        self.stop(Halt::Provider(side, cause));
    }

    pub fn pause(&mut self) {
        self.stop(Halt::Paused);
    }

    /// The first cause stands, though any other says more than a plain pause.
    fn stop(&mut self, why: Halt) {
        if self.game.ending().is_none() && matches!(self.halt, None | Some(Halt::Paused)) {
            self.halt = Some(why);
        }
    }

    pub fn resume(&mut self) {
        self.halt = None;
        (self.seats.blue.outages, self.seats.red.outages) = (0, 0);
    }
}

/// Providers refuse an empty message, and a runaway one would be paid for again.
fn echo(reply: &str) -> String {
    match reply.trim() {
        "" => "(no answer)".into(),
        text => tail(text, REPLY_ECHO).into(),
    }
}
