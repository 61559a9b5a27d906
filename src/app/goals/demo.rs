//! Made-up goals, for drawing the screens.

use std::sync::Arc;

use bevy::prelude::World;

use super::lists::Page;
use super::{Dialog, Goals};
use crate::activity::{Outcome, Signal};
use crate::app::Screen;
use crate::desk::goal::{Binding, Goal, Kind, Run, Settings, Status, Stop, Todo, Verdict};
use crate::hub::{GoalView, GoalsView};
use crate::loopx::{Found, Survey};
use crate::text::Lang;
use crate::{msg, tr};

const START_MS: i64 = 1_800_000_000_000;

pub fn stage(world: &mut World, screen: Screen, lang: Lang) {
    let (mut goals, mut view) = (Goals::default(), GoalsView::default());
    match screen {
        Screen::GoalBar => view.goals = vec![example(1, false, lang), example(2, true, lang)],
        Screen::Goal | Screen::GoalEvidence | Screen::GoalHistory => {
            view.goals = vec![example(1, screen == Screen::Goal, lang)];
            goals.open = Some(Dialog::Detail(1));
            goals.page = match screen {
                Screen::GoalEvidence => Page::Evidence,
                Screen::GoalHistory => Page::History,
                _ => Page::Todos,
            };
        }
        Screen::NewGoal => {
            (goals.form.objective, goals.form.todos) = (tr!(lang, "demo-goal"), titles(lang).join("\n"));
            goals.open = Some(Dialog::New(String::new()));
        }
        Screen::Loopx => {
            let found = |version: &str, path: &str| Ok(Found { version: version.into(), path: path.into() });
            view.setup.survey = Some(Survey {
                existing: None,
                python: found("3.12.4", "/usr/bin/python3"),
                node: Err(msg!("loopx-node-old", found = "20.20.2", least = "22.22.3")),
                sandbox: Ok(Some("/usr/bin/bwrap".into())),
                paths: crate::loopx::setup::paths("~/.dsh".as_ref()),
                hidden: None,
            });
            goals.open = Some(Dialog::Setup(None));
        }
        _ => {}
    }
    world.insert_resource(Goals { view: Arc::new(view), ..goals });
}

fn titles(lang: Lang) -> Vec<String> {
    tr!(lang, "demo-goal-todos").split('|').map(Into::into).collect()
}

/// Two to-dos into its work, and in its third round or at a gate.
fn example(id: i64, at_gate: bool, lang: Lang) -> GoalView {
    let todo = |title: String, kind| Todo {
        id: title.clone(),
        title,
        kind,
        status: Status::Open,
        priority: 1,
        evidence: String::new(),
        decision: None,
        carries_command: false,
        is_cut: false,
    };
    let binding =
        Binding { folder: "reef".into(), goal: id.to_string(), agent: String::new(), session: id.to_string() };
    let (mut goal, caps) = (Goal::new(binding, tr!(lang, "demo-goal"), Stop::NotStarted), Settings::default());
    goal.plan.todos = titles(lang).into_iter().map(|title| todo(title, Kind::Work)).collect();
    goal.plan.quota.allowed = 1_440;
    goal.step(START_MS, |continuation, plan| continuation.resume(plan, &caps));
    for round in 0..3 {
        let at_ms = START_MS + round as i64 * 300_000;
        goal.step(at_ms + 1, |continuation, plan| continuation.begin(plan, Verdict::Eligible, false, &caps));
        goal.continuation.hear(&Signal::Spent { entry: 0, input: 131_000, output: 6_412 }, false, &caps);
        if round < 2 {
            let done = &mut goal.plan.todos[round];
            (done.status, done.evidence) = (Status::Done, tr!(lang, "demo-goal-evidence", count = 14 + 9 * round));
            let run =
                Run { at_ms: at_ms + 240_000, class: String::new(), todo: Some(done.id.clone()), is_progress: true };
            goal.plan.runs.insert(0, run);
            goal.plan.quota.spent += 1;
        }
        if round < 2 || at_gate {
            goal.continuation.hear(&Signal::TurnEnded(Outcome::Completed), false, &caps);
        }
    }
    goal.plan.todos.extend(at_gate.then(|| todo(tr!(lang, "demo-goal-gate"), Kind::Gate)));
    goal.step(START_MS + 900_000, |continuation, plan| continuation.judge(plan, &caps));
    GoalView { id, goal, title: tr!(lang, "demo-goal-session"), heirs: Vec::new(), is_busy: false, fault: None }
}
