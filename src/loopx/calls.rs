//! What Tidepool asks of LoopX. Leases, evidence and spending are the model's to record.

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::wire::{self, Added, LeaseState, ShouldRun, TurnText};
use super::{HOST, Loopx, check_runtime};
use crate::desk::goal::{Binding, Decision, Draft, Plan, TODO_CHARS, Todo, Verdict};
use crate::msg;
use crate::text::{Message, shorten};

const AGENT: &str = "dsh";
const PROFILE: (&str, &str) = ("runtime-profile", "generic_cli");
const RUNS: &str = "60";
const TURN_TEXT_CHARS: usize = 20_000;
/// Each takes a call to look at, and an agent holds one at a time.
const LEASES: usize = 8;

impl Loopx {
    /// Binds last, so that a goal which is only half made belongs to no session.
    pub async fn create(&self, folder: &str, session: &str, draft: &Draft) -> Result<(Binding, Plan), Message> {
        check_runtime(folder)?;
        let goal = format!("tidepool-{:08x}", rand::random::<u32>());
        let binding = Binding { folder: folder.into(), goal, agent: AGENT.into(), session: session.into() };
        self.bootstrap(&binding, &draft.objective).await?;
        self.tell(&binding, &["register-agent", "--require-new", "--execute"], &[("agent-id", AGENT)]).await?;
        let mut plan = Plan::default();
        for text in &draft.todos {
            plan.todos.push(self.add_todo(&binding, text).await?);
        }
        self.thread(&binding, "bind-agent-thread").await?;
        Ok((binding, plan))
    }

    pub(super) async fn bootstrap(&self, binding: &Binding, objective: &str) -> Result<(), Message> {
        let options = [
            ("project", "."),
            ("objective", objective),
            ("write-scope", "**"),
            ("adapter-kind", "read_only_project_map_v0"),
            ("adapter-status", "connected-read-only"),
        ];
        self.tell(binding, &["bootstrap"], &options).await
    }

    pub async fn unbind(&self, binding: &Binding) -> Result<(), Message> {
        self.thread(binding, "unbind-agent-thread").await
    }

    pub async fn add_todo(&self, binding: &Binding, text: &str) -> Result<Todo, Message> {
        let options = [
            ("role", "agent"),
            ("claimed-by", &binding.agent),
            ("task-class", "advancement_task"),
            ("action-kind", "implement"),
            ("text", text),
        ];
        Ok(self.ask::<Added>(binding, &["todo", "add"], &options).await?.todo.into())
    }

    pub async fn plan(&self, binding: &Binding) -> Result<Plan, Message> {
        let (todos, history) = tokio::try_join!(
            self.ask(binding, &["todo", "list"], &[]),
            self.ask(binding, &["history"], &[("limit", RUNS)]),
        )?;
        Ok(wire::plan(todos, history))
    }

    /// Whether a round should run, and the text for it. Only the model's own check opens the turn in LoopX, so a round
    /// that is never sent leaves nothing unsettled.
    pub async fn next_round(&self, binding: &Binding) -> Result<(Verdict, String), Message> {
        check_runtime(&binding.folder)?;
        let (agent, turn) = (("agent-id", &*binding.agent), format!("turn-{:016x}", rand::random::<u64>()));
        let verdict = self.ask::<ShouldRun>(binding, &["quota", "should-run"], &[agent, PROFILE]).await?.into();
        if verdict != Verdict::Eligible {
            return Ok((verdict, String::new()));
        }
        let launcher = self.launcher();
        let options = [agent, PROFILE, ("turn-instance-id", &turn), ("cli-bin", &launcher.to_string_lossy())];
        let text: TurnText = self.ask(binding, &["heartbeat-prompt", "--thin"], &options).await?;
        Ok((verdict, shorten(&text.task_body, TURN_TEXT_CHARS).into_owned()))
    }

    /// `gate` must have been read just now.
    pub async fn answer(&self, binding: &Binding, gate: &Todo, decision: Decision) -> Result<(), Message> {
        if gate.carries_command {
            return Err(msg!("goal-gate-has-command"));
        }
        let (outcome, evidence) = match decision {
            Decision::Approve if gate.is_cut => return Err(msg!("goal-gate-cut", limit = TODO_CHARS)),
            Decision::Approve => ("approve", "Approved by the user in Tidepool"),
            Decision::Reject => ("reject", "Rejected by the user in Tidepool"),
        };
        let options = [
            ("agent-id", &*binding.agent),
            ("todo-id", &gate.id),
            ("role", "user"),
            ("decision-outcome", outcome),
            ("evidence", evidence),
        ];
        self.tell(binding, &["todo", "complete"], &options).await
    }

    pub async fn set_paused(&self, binding: &Binding, paused: bool) -> Result<(), Message> {
        let options = [("operation", if paused { "stop" } else { "resume" }), ("actor-kind", "owner")];
        self.tell(binding, &["goal-lifecycle", "--execute"], &options).await
    }

    /// The agent moves to `session` with its claims and gates, and lets go of the leases that its old session took.
    pub async fn hand_off(&self, binding: &Binding, plan: &Plan, session: &str) -> Result<Binding, Message> {
        for todo in plan.agenda().into_iter().take(LEASES) {
            let id = ("todo-id", &*todo.id);
            let state: LeaseState = self.ask(binding, &["task-lease", "inspect"], &[id]).await?;
            if let Some(lease) = state.lease.filter(|lease| state.active && lease.owner == binding.agent) {
                let (key, version) = (("idempotency-key", &*lease.idempotency_key), lease.version.to_string());
                let options = [id, ("owner", &lease.owner), key, ("expected-version", &version)];
                self.tell(binding, &["task-lease", "release"], &options).await?;
            }
        }
        // In this order a failure leaves the goal with a session.
        let moved = Binding { session: session.into(), ..binding.clone() };
        self.thread(&moved, "bind-agent-thread").await?;
        self.unbind(binding).await?;
        Ok(moved)
    }

    async fn thread(&self, binding: &Binding, verb: &str) -> Result<(), Message> {
        let options = [("agent-id", &*binding.agent), ("host-surface", HOST), ("thread-id", &binding.session)];
        self.tell(binding, &[verb, "--execute"], &options).await
    }

    async fn tell(&self, binding: &Binding, words: &[&str], options: &[(&str, &str)]) -> Result<(), Message> {
        self.ask::<IgnoredAny>(binding, words, options).await.map(drop)
    }

    async fn ask<T: DeserializeOwned>(
        &self,
        binding: &Binding,
        words: &[&str],
        options: &[(&str, &str)],
    ) -> Result<T, Message> {
        self.call(Path::new(&binding.folder), words, &[&[("goal-id", &*binding.goal)], options].concat()).await
    }
}
