//! Finds, installs into and talks to DSH. Only here is its wire format known; `docs/dsh.md` describes the relay.

pub mod doctor;
mod home;
pub mod install;
mod link;
mod model;
pub mod orders;
mod relay;
mod steering;
mod wire;

pub use home::home;
pub use link::{Link, SIGNED_IN_PROVIDER};
pub use model::{Delta, Failure, FailureKind, Finish, ModelInfo, Reply, Request, Turn, Usage};
pub use steering::{Asked, CommandResult, News, Question, ReviewResult, Round, Steering};
