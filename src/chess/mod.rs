//! The auto-chess, as `docs/chess.md` has it.

mod action;
mod battle_line;
mod board;
mod bonus;
pub mod bot;
mod bounds;
pub mod combat;
mod deeds;
mod dice;
mod game;
pub mod guide;
pub mod ladder;
pub mod model;
pub mod odds;
mod player;
pub mod replay;
mod roster;
mod side;
mod summary;
pub mod table;
mod team;

pub use self::action::{Action, Illegal, Rejection, UnitId};
pub use self::battle_line::BattleLine;
pub use self::board::{Board, COLS, MAX_STAR, MAX_UNITS, Placement, Pos, ROWS};
pub use self::bonus::{Bonus, TraitCounts};
pub use self::deeds::Deeds;
pub use self::dice::Dice;
pub use self::game::{Ending, LastBattle, Match, Phase, Prep, RULES_VERSION, Round, View};
pub use self::player::{Effort, ModelChoice, Player};
pub use self::roster::{
    Ability, AbilityKind, CombatRules, Economy, Roster, Species, SpeciesId, Tier, Trait, TraitKind,
};
pub use self::side::{PerSide, Side, winner_id};
pub use self::summary::Summary;
pub use self::team::{Team, Unit};
