//! The state machine that bounds a goal. Only `resume` and `approve`, the user's acts, set a stopped one going.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Plan, Settings, Stop};
use crate::activity::{Outcome, Signal};
use crate::text::Message;

/// How often DSH may turn a round away, with no turn in between, before the goal stops.
const REFUSALS: u64 = 3;

/// LoopX's answer to whether a round should run.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Eligible,
    No(Stop),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Continuation {
    stop: Option<Stop>,
    last_round: u64,
    /// `rounds` and `tokens` count towards the caps.
    rounds: u64,
    tokens: u64,
    stalls: u64,
    refusals: u64,
    /// A round has been stored for sending, and has not ended.
    in_round: bool,
    /// A person has spoken in the running turn, which makes it theirs.
    with_person: bool,
    /// Where the plan stood before the last round, until that has been judged.
    before: Option<Mark>,
    /// The rejected gates that the user has seen, and resumed after.
    rejections: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mark {
    done: usize,
    progress_ms: Option<i64>,
}

impl Mark {
    fn of(plan: &Plan) -> Self {
        Self { done: plan.progress().0, progress_ms: plan.last_progress_ms() }
    }
}

impl Continuation {
    pub fn new(stop: Stop) -> Self {
        Self {
            stop: Some(stop),
            last_round: 0,
            rounds: 0,
            tokens: 0,
            stalls: 0,
            refusals: 0,
            in_round: false,
            with_person: false,
            before: None,
            rejections: BTreeSet::new(),
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Rounds are numbered from 1, over the goal's whole life.
    pub fn last_round(&self) -> u64 {
        self.last_round
    }

    /// The rounds and the tokens that count towards the caps.
    pub fn spent(&self) -> (u64, u64) {
        (self.rounds, self.tokens)
    }

    pub fn in_round(&self) -> bool {
        self.in_round
    }

    /// How the task that its rounds made has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.stop.as_ref().filter(|_| !self.in_round)?.outcome()
    }

    pub fn wants_round(&self, is_busy: bool) -> bool {
        self.stop.is_none() && !self.in_round && !is_busy
    }

    /// A cap that has been reached starts afresh, and one that has not goes on counting.
    pub fn resume(&mut self, plan: &Plan, caps: &Settings) {
        if self.stop.take().is_none() {
            return;
        }
        if self.cap(caps).is_some() {
            (self.rounds, self.tokens) = (0, 0);
        }
        (self.stalls, self.refusals, self.before) = (0, 0, None);
        self.rejections = plan.rejections().cloned().collect();
    }

    /// The user has approved a gate. Only a goal that the gate had stopped goes on, and no cap is renewed.
    pub fn approve(&mut self) {
        if self.stop.take_if(|stop| *stop == Stop::Gate).is_some() {
            self.stalls = 0;
        }
    }

    /// The first reason stands, though any takes the place of a gate. A round that is running goes on to its end.
    pub fn halt(&mut self, why: Stop) {
        if matches!(self.stop, None | Some(Stop::Gate)) {
            self.stop = Some(why);
        }
    }

    /// LoopX or DSH has failed us. In mid-round that can wait for the round's end, when we ask again.
    pub fn fail(&mut self, why: Message) {
        if !self.in_round {
            self.stop.get_or_insert(Stop::Error(why));
        }
    }

    /// For the user's own acts, which they expect to see named.
    pub fn overrule(&mut self, why: Stop) {
        self.stop = Some(why);
    }

    /// Tidepool has started again, or has lost DSH. Nobody knows what became of a round, so it counts as run.
    pub fn interrupt(&mut self) {
        (self.in_round, self.with_person, self.before) = (false, false, None);
        self.stop.get_or_insert(Stop::Interrupted);
    }

    /// Whether what the session spends now is a round's doing. Its subagents may outlast its turn.
    fn is_charged(&self) -> bool {
        !self.with_person && (self.in_round || self.before.is_some())
    }

    /// Whether the token cap cuts the session short. A cancel would leave a person's queued message unstarted, so for
    /// that a round may run on, to twice the cap.
    pub fn must_cancel(&self, message_waits: bool, caps: &Settings) -> bool {
        self.is_charged() && self.tokens >= caps.tokens.saturating_mul(if message_waits { 2 } else { 1 })
    }

    /// Follows the session. Returns true if a round has spent the last tokens, and now is the time to cancel it.
    pub fn hear(&mut self, signal: &Signal, in_subagent: bool, caps: &Settings) -> bool {
        match signal {
            Signal::Spent { input, output, .. } if self.is_charged() => {
                self.tokens = self.tokens.saturating_add(*input).saturating_add(*output);
            }
            // Another request is sure to follow, so the cancel cannot arrive late and hit a person's turn.
            Signal::ToolEnded { .. } if self.must_cancel(false, caps) => {
                self.halt(Stop::Tokens(caps.tokens));
                return true;
            }
            _ if in_subagent => {}
            Signal::Prompted { .. } | Signal::Steered { .. } => self.with_person = true,
            Signal::GoalRound { .. } if !self.in_round => self.halt(Stop::OwnGoal),
            Signal::TurnEnded(outcome) => {
                (self.in_round, self.with_person, self.refusals) = (false, false, 0);
                match outcome {
                    // A gate outlasts whatever the user does in the session meanwhile.
                    _ if self.stop.is_some() => {}
                    Outcome::Completed => {}
                    Outcome::Cancelled => self.halt(Stop::Cancelled),
                    Outcome::Failed => self.halt(Stop::TurnFailed),
                    Outcome::Lost => self.interrupt(),
                }
            }
            Signal::TurnBlocked => return self.hear(&Signal::TurnEnded(Outcome::Failed), false, caps),
            Signal::Closed => self.interrupt(),
            _ => {}
        }
        false
    }

    /// Judges the last round by a plan that was read after it, and stops if there should be no other.
    pub fn judge(&mut self, plan: &Plan, caps: &Settings) {
        if self.in_round {
            return;
        }
        if let Some(before) = self.before.take() {
            let now = Mark::of(plan);
            let has_moved = now.done > before.done || now.progress_ms > before.progress_ms;
            self.stalls = if has_moved { 0 } else { self.stalls + 1 };
        }
        match self.stop {
            None => self.stop = self.obstacle(plan, caps),
            // Answered elsewhere, perhaps by the agent itself.
            Some(Stop::Gate) if plan.gate().is_none() => {
                self.stop = Some(self.obstacle(plan, caps).unwrap_or(Stop::Unblocked));
            }
            Some(Stop::Finished | Stop::NothingOpen) if plan.current().is_some() => self.stop = Some(Stop::Unblocked),
            Some(_) => {}
        }
    }

    /// The number of the round to send, once this state has been stored.
    pub fn begin(&mut self, plan: &Plan, verdict: Verdict, is_busy: bool, caps: &Settings) -> Option<u64> {
        if !self.wants_round(is_busy) {
            return None;
        }
        self.judge(plan, caps);
        if let Verdict::No(why) = verdict {
            self.stop.get_or_insert(why);
        }
        if self.stop.is_some() {
            return None;
        }
        (self.in_round, self.before) = (true, Some(Mark::of(plan)));
        self.rounds += 1;
        self.last_round += 1;
        Some(self.last_round)
    }

    /// DSH has had a round of this number before, so it counts as run and no turn will follow.
    pub fn skip(&mut self) {
        (self.in_round, self.before) = (false, None);
    }

    /// The round could not be stored, or DSH has said that it did not take it, as a person was first.
    pub fn withdraw(&mut self) {
        (self.in_round, self.before) = (false, None);
        self.rounds = self.rounds.saturating_sub(1);
        self.last_round -= 1;
        self.refusals += 1;
        if self.refusals >= REFUSALS {
            self.halt(Stop::MessageWaits);
        }
    }

    fn obstacle(&self, plan: &Plan, caps: &Settings) -> Option<Stop> {
        let (done, all) = plan.progress();
        if plan.rejections().any(|gate| !self.rejections.contains(gate)) {
            Some(Stop::Rejected)
        } else if plan.gate().is_some() {
            Some(Stop::Gate)
        } else if plan.current().is_none() {
            Some(if all > 0 && done == all { Stop::Finished } else { Stop::NothingOpen })
        } else if self.stalls >= caps.rounds_without_progress {
            Some(Stop::NoProgress(caps.rounds_without_progress))
        } else {
            self.cap(caps)
        }
    }

    fn cap(&self, caps: &Settings) -> Option<Stop> {
        let rounds = (self.rounds >= caps.rounds).then_some(Stop::Rounds(caps.rounds));
        rounds.or((self.tokens >= caps.tokens).then_some(Stop::Tokens(caps.tokens)))
    }
}
