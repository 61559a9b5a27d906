//! What the agent is doing: our own events, and how they add up to tasks, progress and "needs you".

mod change;
mod event;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod tracker;

pub use change::{Change, Need, Outcome, Progress, TaskId};
pub use event::{Event, Report, Signal};
pub use session::project_of;
pub use status::{Doing, Glance, Headline, Status};
pub use tracker::Tracker;
