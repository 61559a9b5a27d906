//! What a face is shown of goals.

use serde::{Deserialize, Serialize};

use super::Goals;
use crate::desk::SessionInfo;
use crate::desk::goal::Goal;
use crate::loopx::Survey;
use crate::loopx::setup::Step;
use crate::store::GoalId;
use crate::text::Message;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GoalsView {
    pub setup: Setup,
    pub creation: Creation,
    /// The oldest first.
    pub goals: Vec<GoalView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub is_ready: bool,
    /// There is something to uninstall, even if it does not work.
    pub has_folder: bool,
    /// A survey, an install or an uninstall is under way.
    pub is_busy: bool,
    pub survey: Option<Survey>,
    /// The step that is running or, with a `fault`, the one that failed.
    pub step: Option<Step>,
    pub fault: Option<Message>,
}

/// How the last order for a new goal has fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Creation {
    #[default]
    None,
    Busy,
    Failed(Message),
    Done(GoalId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalView {
    pub id: GoalId,
    pub goal: Goal,
    /// The session's, which may be empty.
    pub title: String,
    /// The id and title of each session that could take it over.
    pub heirs: Vec<(String, String)>,
    /// LoopX has yet to do something that the user asked for.
    pub is_busy: bool,
    /// Why the plan could not be read.
    pub fault: Option<Message>,
}

impl GoalsView {
    pub(super) fn of(goals: &Goals) -> Self {
        let sessions = goals.sessions.borrow();
        let views = goals.all().into_iter().map(|live| {
            let goal = live.goal.borrow().clone();
            let own = sessions.iter().find(|session| session.id == goal.binding.session);
            let is_heir = |session: &&SessionInfo| {
                session.folder == goal.binding.folder && goals.of_session(&session.id).is_none()
            };
            GoalView {
                id: live.id,
                title: own.map(|session| session.title.clone()).unwrap_or_default(),
                heirs: sessions.iter().filter(is_heir).map(|heir| (heir.id.clone(), heir.title.clone())).collect(),
                is_busy: live.errands.get() > 0,
                fault: live.fault.borrow().clone(),
                goal,
            }
        });
        Self { setup: goals.setup.borrow().clone(), creation: goals.creation.borrow().clone(), goals: views.collect() }
    }
}
