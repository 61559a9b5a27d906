//! Racing the agent: when to challenge, who won, and what the record book makes of it. See `docs/racing.md`.

mod alert;
mod book;
mod challenge;
pub mod export;
mod record;
mod referee;
pub mod score;
mod settings;
mod view;

pub use self::alert::Alert;
pub use self::book::{Book, Filter, PlotPoint};
pub use self::challenge::{Challenge, CommandRace, THRESHOLD, level_for, trajectory_score};
pub use self::export::Format;
pub use self::record::{Outcome, Record, excerpt};
pub use self::referee::Referee;
pub use self::settings::RaceSettings;
pub use self::view::{Offer, Race, Settled, View, Waiting};
