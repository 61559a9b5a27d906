//! Snake: eat enough without touching a wall or yourself.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Direction, Facts, Game, Level, State};
use crate::msg;
use crate::text::Message;

const ROWS: usize = 15;
const COLUMNS: usize = 21;
const START_LENGTH: usize = 3;
const START_HEAD: usize = ROWS / 2 * COLUMNS + COLUMNS / 4;
/// Enough for a quick zigzag. More would steer the snake long after the keys were pressed.
const MOST_QUEUED_TURNS: usize = 3;
/// A fatal step waits this much longer, so that a turn that is only just late still counts.
const GRACE_MILLIS: u32 = 90;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snake {
    level: Level,
    dice: Pcg32,
    /// Head first.
    body: VecDeque<usize>,
    last_tail: usize,
    heading: Direction,
    turns: VecDeque<Direction>,
    food: Option<usize>,
    started: bool,
    /// Milliseconds since the last step.
    elapsed: u32,
    steps: u32,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The turn was accepted, and will be taken in its order.
    Queued(Direction),
    /// The head moved to this cell.
    Stepped(usize),
    Ate(usize),
    FoodAppeared(usize),
    /// The head, which stays at `cell`, ran into a wall or the body.
    Crashed {
        cell: usize,
        toward: Direction,
    },
    Won,
}

/// A level's goal, and the milliseconds that a step takes at its start and at its end.
struct Pace {
    meals: u32,
    slowest: u32,
    fastest: u32,
}

impl Pace {
    fn of(level: Level) -> Self {
        let (meals, slowest, fastest) = [(15, 180, 150), (30, 155, 120), (50, 135, 100), (80, 115, 85)][level as usize];
        Self { meals, slowest, fastest }
    }
}

impl Snake {
    /// `(rows, columns)`.
    pub fn size(&self) -> (usize, usize) {
        (ROWS, COLUMNS)
    }

    /// Head first.
    pub fn body(&self) -> &VecDeque<usize> {
        &self.body
    }

    /// Where the tail was before the last step. After a meal, it is still there.
    pub fn last_tail(&self) -> usize {
        self.last_tail
    }

    /// The way of the last step.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// None once the game is won.
    pub fn food(&self) -> Option<usize> {
        self.food
    }

    /// The snake lies still until its first turn.
    pub fn is_waiting(&self) -> bool {
        !self.started
    }

    /// From 0 to 1, how far to draw each segment from the cell behind it to its own. It is 1 while the snake lies still.
    pub fn step_fraction(&self) -> f32 {
        match self.state {
            State::Playing => (self.elapsed as f32 / self.step_millis() as f32).min(1.0),
            State::Won | State::Wrecked => 1.0,
        }
    }

    fn step_millis(&self) -> u32 {
        let Pace { meals, slowest, fastest } = Pace::of(self.level);
        slowest - (slowest - fastest) * self.eaten().min(meals) / meals
    }

    fn eaten(&self) -> u32 {
        self.body.len().saturating_sub(START_LENGTH) as u32
    }

    /// Where the next step leads, unless it is fatal. The tail's cell is free, as the tail moves on.
    fn next_cell(&self) -> Option<usize> {
        let way = self.turns.front().unwrap_or(&self.heading);
        let cell = way.step(self.body[0], self.size())?;
        (!self.body.range(..self.body.len() - 1).any(|&segment| segment == cell)).then_some(cell)
    }

    fn step(&mut self, next: Option<usize>, effects: &mut Vec<Effect>) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let Some(cell) = next else {
            self.state = State::Wrecked;
            effects.push(Effect::Crashed { cell: self.body[0], toward: self.heading });
            return;
        };
        self.last_tail = self.body[self.body.len() - 1];
        self.body.push_front(cell);
        self.steps += 1;
        effects.push(Effect::Stepped(cell));
        if self.food.take_if(|food| *food == cell).is_none() {
            self.body.pop_back();
            return;
        }
        effects.push(Effect::Ate(cell));
        if self.eaten() >= Pace::of(self.level).meals {
            self.state = State::Won;
            effects.push(Effect::Won);
        } else {
            self.place_food();
            effects.extend(self.food.map(Effect::FoodAppeared));
        }
    }

    fn place_food(&mut self) {
        let mut taken = [false; ROWS * COLUMNS];
        self.body.iter().for_each(|&cell| taken[cell] = true);
        let free: Vec<_> = (0..taken.len()).filter(|&cell| !taken[cell]).collect();
        self.food = free.choose(&mut self.dice).copied();
    }
}

impl Game for Snake {
    const ID: &'static str = "snake";
    const REAL_TIME: bool = true;

    type Move = Direction;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        msg!("snake-goal", count = Pace::of(level).meals)
    }

    fn deal(level: Level, seed: u64) -> Self {
        let mut snake = Self {
            level,
            dice: Pcg32::seed_from_u64(seed),
            body: (0..START_LENGTH).map(|behind| START_HEAD - behind).collect(),
            last_tail: START_HEAD - START_LENGTH,
            heading: Direction::Right,
            turns: VecDeque::new(),
            food: None,
            started: false,
            // The first step is due at once.
            elapsed: Pace::of(level).slowest,
            steps: 0,
            state: State::Playing,
        };
        snake.place_food();
        snake
    }

    fn play(&mut self, way: Direction) -> Vec<Effect> {
        let last = *self.turns.back().unwrap_or(&self.heading);
        let pointless = way == last.opposite() || (way == last && self.started);
        if self.state != State::Playing || pointless || self.turns.len() >= MOST_QUEUED_TURNS {
            return Vec::new();
        }
        self.started = true;
        self.turns.push_back(way);
        // A turn within the grace must not shorten the step after it.
        self.elapsed = self.elapsed.min(self.step_millis());
        vec![Effect::Queued(way)]
    }

    fn tick(&mut self, mut millis: u32) -> Vec<Effect> {
        let mut effects = Vec::new();
        while self.started && self.state == State::Playing {
            let next = self.next_cell();
            let due = self.step_millis() + if next.is_none() { GRACE_MILLIS } else { 0 };
            let Some(rest) = millis.checked_sub(due.saturating_sub(self.elapsed)) else {
                self.elapsed += millis;
                break;
            };
            (millis, self.elapsed) = (rest, 0);
            self.step(next, &mut effects);
        }
        effects
    }

    fn state(&self) -> State {
        self.state
    }

    fn progress(&self) -> (u32, u32) {
        (self.eaten(), Pace::of(self.level).meals)
    }

    fn facts(&self) -> Facts {
        vec![("snake-eaten".into(), self.eaten().into()), ("snake-steps".into(), self.steps.into())]
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Up};
    use rand::RngExt;

    use super::*;

    /// A snake that has just taken its first step to the right, with the food out of its way.
    fn moving() -> Snake {
        let mut snake = Snake { food: Some(0), ..Snake::deal(Level::Easy, 0) };
        snake.play(Right);
        snake.tick(0);
        snake
    }

    fn step(snake: &mut Snake) -> Vec<Effect> {
        snake.tick(snake.step_millis())
    }

    /// A round trip through all rows but the first, which it dips into for food.
    fn tour(snake: &Snake) -> Direction {
        let head = snake.body[0];
        let (row, column) = (head / COLUMNS, head % COLUMNS);
        match (row, column) {
            (0, _) if column == COLUMNS - 1 || snake.food.is_none_or(|food| food >= COLUMNS || food < head) => Down,
            (0, _) => Right,
            (1, 0) if snake.food.is_some_and(|food| food < COLUMNS) => Up,
            (1, 0) => Right,
            (_, 0) => Up,
            _ if row % 2 == 1 && column < COLUMNS - 1 => Right,
            _ if row % 2 == 0 && (column > 1 || row == ROWS - 1) => Left,
            _ => Down,
        }
    }

    #[test]
    fn it_waits_for_a_first_turn_that_is_not_backwards() {
        let mut snake = Snake::deal(Level::Easy, 1);
        assert!(snake.play(Left).is_empty() && snake.tick(60_000).is_empty());
        assert_eq!(snake, Snake::deal(Level::Easy, 1));
        assert_eq!((snake.is_waiting(), snake.step_fraction()), (true, 1.0));
        snake.play(Up);
        assert_eq!(snake.tick(90)[0], Effect::Stepped(START_HEAD - COLUMNS));
        assert_eq!((snake.is_waiting(), snake.step_fraction()), (false, 0.5));
    }

    #[test]
    fn two_quick_turns_make_a_u_turn_and_never_a_reversal() {
        let mut snake = moving();
        let accepted = [Left, Right, Up, Down, Up, Left, Up, Right].map(|way| !snake.play(way).is_empty());
        assert_eq!(accepted, [false, false, true, false, false, true, true, false]);
        for way in [Up, Left, Up, Up] {
            step(&mut snake);
            assert_eq!((snake.heading(), snake.state()), (way, State::Playing));
        }
    }

    #[test]
    fn a_wall_kills_unless_a_turn_comes_within_the_grace() {
        let mut snake = moving();
        while snake.next_cell().is_some() {
            step(&mut snake);
        }
        assert_eq!(snake.tick(snake.step_millis() + GRACE_MILLIS - 1), []);
        let (mut saved, cell) = (snake.clone(), snake.body[0]);
        assert_eq!(snake.tick(1), [Effect::Crashed { cell, toward: Right }]);
        assert!(snake.play(Up).is_empty() && snake.tick(u32::MAX).is_empty());
        saved.play(Up);
        assert_eq!(saved.tick(saved.step_millis() - 1), [Effect::Stepped(cell - COLUMNS)]);
    }

    #[test]
    fn it_may_follow_its_tail_but_not_bite_its_body() {
        for (length, state) in [(4, State::Playing), (5, State::Wrecked)] {
            let mut snake = moving();
            snake.body = (0..length).map(|behind| START_HEAD - behind).collect();
            for way in [Up, Left, Down] {
                snake.play(way);
            }
            snake.tick(3 * snake.step_millis() + GRACE_MILLIS);
            assert_eq!(snake.state(), state);
        }
    }

    #[test]
    fn every_level_is_won_at_its_goal_and_speeds_up_on_the_way() {
        for (level, goal) in Level::ALL.into_iter().zip([15, 30, 50, 80]) {
            let mut snake = Snake::deal(level, 7);
            snake.elapsed = 0;
            while snake.state() == State::Playing {
                let before = snake.step_millis();
                snake.play(tour(&snake));
                step(&mut snake);
                assert!(snake.step_millis() <= before);
                assert!(snake.food().is_none_or(|food| !snake.body().contains(&food)));
            }
            assert_eq!((snake.state(), snake.progress()), (State::Won, (goal, goal)));
            assert_eq!((snake.step_millis(), snake.food()), (Pace::of(level).fastest, None));
        }
    }

    #[test]
    fn neither_cutting_up_time_nor_saving_changes_the_game() {
        for seed in 0..100 {
            let mut dice = Pcg32::seed_from_u64(seed);
            let mut whole = Snake::deal(Level::Inferno, seed);
            let mut cut = whole.clone();
            while whole.state() == State::Playing {
                let way = *Direction::ALL.choose(&mut dice).unwrap();
                assert_eq!(whole.play(way), cut.play(way));
                let slices: [u32; 4] = std::array::from_fn(|_| dice.random_range(0..120));
                assert_eq!(whole.tick(slices.iter().sum()), slices.map(|millis| cut.tick(millis)).concat());
                cut = serde_json::from_str(&serde_json::to_string(&cut).unwrap()).unwrap();
                assert_eq!(whole, cut);
            }
        }
    }
}
