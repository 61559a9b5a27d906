//! The guided first match: what to teach next.
//!
//! The answer comes from the match alone. So it holds after a restart, and whatever the player has done unasked.

use std::cmp::Reverse;

use super::bot::Skill;
use super::table::{Coach, Seat, Table};
use super::{Action, Match, PerSide, Phase, Player, Roster, Side, SpeciesId, Team, TraitCounts, Unit, UnitId};

pub const PUPIL: Side = Side::Blue;
/// Its shops offer what each lesson needs, and a player who does as asked wins every battle.
const SEED: u32 = 4331;
/// Lessons are spread over this many rounds, so that the first battle comes soon.
const ROUNDS: u32 = 3;
/// A lesson that was put off or could not be afforded is dropped after this round.
pub const LAST_ROUND: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Buy,
    Place,
    Fight,
    Merge,
    Traits,
    Income,
    Sell,
    Refresh,
    LevelUp,
    Goal,
    /// The board has a free place. This one and the rest may come at any time.
    Fill,
    /// Nothing that is left to learn can be done in this prep.
    FightOn,
    Watch,
    Farewell,
}

/// What the player is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub lesson: Lesson,
    /// Legal as the match stands. There is none while a battle plays, or at the end.
    pub action: Option<Action>,
}

/// The lessons that are ticked off, each with the first round in which it is taught.
pub const COURSE: [(Lesson, u32); 10] = [
    (Lesson::Buy, 1),
    (Lesson::Place, 1),
    (Lesson::Fight, 1),
    (Lesson::Merge, 2),
    (Lesson::Traits, 2),
    (Lesson::Income, 2),
    (Lesson::Sell, ROUNDS),
    (Lesson::Refresh, ROUNDS),
    (Lesson::LevelUp, ROUNDS),
    (Lesson::Goal, ROUNDS),
];

/// A new guided match. The records mark it as coached.
pub fn table() -> Table {
    let seats = PerSide { blue: Seat::new(Player::Person, None), red: Seat::new(Player::Bot(Skill::Easy), None) };
    let table = Table::new(Roster::standard(), SEED, seats).expect("one seat is a bot");
    Table { is_guided: true, coach: Coach::Off, ..table }
}

pub fn next_step(game: &Match) -> Step {
    let is_done = game.round() > LAST_ROUND || COURSE.iter().all(|(lesson, _)| lesson.is_learnt(game));
    if game.ending().is_some() || (is_done && game.phase() == Phase::Prep) {
        return Step { lesson: Lesson::Farewell, action: None };
    }
    if !game.is_preparing(PUPIL) {
        return Step { lesson: Lesson::Watch, action: None };
    }
    let due = COURSE.into_iter().filter(|&(lesson, round)| round <= game.round() && !lesson.is_learnt(game));
    let steps = due.map(|(lesson, _)| lesson).chain([Lesson::Fill, Lesson::FightOn]);
    let possible = steps.filter_map(|lesson| Some(Step { lesson, action: Some(lesson.action(game)?) }));
    // A lesson that ends the prep waits for the others.
    possible.min_by_key(|step| step.action == Some(Action::EndPrep)).expect("a prep can always be ended")
}

impl Step {
    /// The same lesson with the unit that the player has picked up, if that will do as well.
    pub fn with_unit(self, game: &Match, held: UnitId) -> Self {
        let (roster, team) = (&*game.roster, game.team(PUPIL));
        let will_do = |unit: &&Unit| match self.lesson {
            Lesson::Place => unit.pos.is_some() || !team.board_is_full(),
            Lesson::Fill => unit.pos.is_none(),
            _ => false,
        };
        let field = |unit: &Unit| Action::Move(held, team.free_cell_for(roster, unit.species));
        Self { action: team.unit(held).filter(will_do).map(field).or(self.action), ..self }
    }
}

impl Lesson {
    pub fn is_learnt(self, game: &Match) -> bool {
        let (roster, team, battles) = (&*game.roster, game.team(PUPIL), game.battles());
        let mut done = battles.iter().flat_map(|round| &round.actions[PUPIL]).chain(game.prep(PUPIL).actions());
        let is_sale = |action: &&Action| matches!(action, Action::Sell(_));
        match self {
            Self::Buy => team.next_id > 1,
            Self::Place => done.any(|action| matches!(action, Action::Move(_, Some(_)))),
            // Only a merge makes a purchase vanish unsold.
            Self::Merge => team.next_id as usize - 1 > team.units.len() + done.filter(is_sale).count(),
            Self::Traits => (battles.iter().map(|round| &round.boards[PUPIL]).chain([&team.board()]))
                .any(|board| active_traits(roster, board.iter().map(|unit| unit.species)) > 0),
            Self::Sell => done.any(|action| is_sale(&action)),
            Self::Refresh => done.any(|&action| action == Action::Refresh),
            Self::LevelUp => done.any(|&action| action == Action::Upgrade),
            Self::Fight | Self::Income | Self::Goal => {
                COURSE.iter().any(|&(lesson, round)| lesson == self && battles.len() >= round as usize)
            }
            Self::Fill | Self::FightOn | Self::Watch | Self::Farewell => false,
        }
    }

    /// The next move towards it, if it can be done in this prep.
    fn action(self, game: &Match) -> Option<Action> {
        let (roster, team) = (&*game.roster, game.team(PUPIL));
        let is_legal = |action: &Action| team.after(roster, &[*action]).is_some();
        let field = |unit: &Unit| Action::Move(unit.id, team.free_cell_for(roster, unit.species));
        let offers = || team.shop.iter().flatten().copied().filter(|&species| is_legal(&Action::Buy(species)));
        let copies = |species| team.shop.iter().filter(|&&offer| offer == Some(species)).count();
        let traits_with = |species| active_traits(roster, team.fielded().map(|unit| unit.species).chain([species]));
        let has_room = !team.board_is_full();
        match self {
            Self::Buy => {
                offers().min_by_key(|&species| (Reverse(copies(species)), roster[species].cost)).map(Action::Buy)
            }
            Self::Place => team.bench().chain(team.fielded()).map(field).find(is_legal),
            Self::Merge => offers().find(|&species| can_merge(roster, team, species)).map(Action::Buy),
            Self::Traits if has_room => (team.bench().find(|unit| traits_with(unit.species) > 0).map(field))
                .or_else(|| offers().find(|&species| traits_with(species) > 0).map(Action::Buy)),
            Self::Fill if has_room => team.bench().max_by_key(|unit| unit.price(roster)).map(field).or_else(|| {
                // Copies first, as they lead to a merge.
                let worth = |&species: &SpeciesId| (team.copies_of(species) % 3, traits_with(species));
                offers().max_by_key(worth).map(Action::Buy)
            }),
            Self::Sell => spare(roster, team).map(|unit| Action::Sell(unit.id)),
            Self::Refresh => Some(Action::Refresh).filter(is_legal),
            Self::LevelUp => Some(Action::Upgrade).filter(is_legal),
            Self::Fight | Self::Income | Self::Goal | Self::FightOn => Some(Action::EndPrep),
            Self::Traits | Self::Fill | Self::Watch | Self::Farewell => None,
        }
    }
}

fn active_traits(roster: &Roster, fielded: impl IntoIterator<Item = SpeciesId>) -> usize {
    let counts = TraitCounts::of(roster, fielded);
    counts.iter().filter(|&(index, count)| roster.traits[index].tier_at(count).is_some()).count()
}

/// Whether the shop, the gold and the bench allow for all the copies that are missing.
fn can_merge(roster: &Roster, team: &Team, species: SpeciesId) -> bool {
    let missing = 3 - team.copies_of(species) as usize % 3;
    team.after(roster, &vec![Action::Buy(species); missing]).is_some()
}

/// The unit that would be missed least. Never one with stars, nor the only one.
fn spare<'a>(roster: &Roster, team: &'a Team) -> Option<&'a Unit> {
    let traits_without =
        |id| active_traits(roster, team.fielded().filter(|unit| unit.id != id).map(|unit| unit.species));
    let plain = team.units.iter().filter(|unit| unit.star == 1 && team.units.len() > 1);
    plain.min_by_key(|unit| (unit.pos.is_some(), Reverse(traits_without(unit.id)), unit.price(roster)))
}

#[cfg(test)]
mod tests;
