//! A new goal, as the user typed it.

use crate::msg;
use crate::text::{Message, collapsed};

const OBJECTIVE_CHARS: usize = 1_000;
/// LoopX cuts a longer one short when it lists it.
pub const TODO_CHARS: usize = 490;
const TODOS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub objective: String,
    pub todos: Vec<String>,
}

impl Draft {
    /// `todos` has one on each line, with or without the marks of a list.
    pub fn parse(objective: &str, todos: &str) -> Result<Self, Message> {
        let objective = one_line(objective, OBJECTIVE_CHARS)?;
        if objective.is_empty() {
            return Err(msg!("goal-no-objective"));
        }
        let mut draft = Self { objective, todos: Vec::new() };
        for line in todos.lines() {
            let todo = one_line(without_mark(line), TODO_CHARS)?;
            if !todo.is_empty() && !draft.todos.contains(&todo) {
                draft.todos.push(todo);
            }
            if draft.todos.len() > TODOS {
                return Err(msg!("goal-too-many-todos", limit = TODOS));
            }
        }
        if draft.todos.is_empty() { Err(msg!("goal-no-todo")) } else { Ok(draft) }
    }
}

/// One to-do for a goal that exists.
pub fn todo_text(text: &str) -> Result<String, Message> {
    Some(one_line(without_mark(text), TODO_CHARS)?).filter(|text| !text.is_empty()).ok_or_else(|| msg!("goal-no-todo"))
}

fn one_line(text: &str, limit: usize) -> Result<String, Message> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.chars().nth(limit).is_some() {
        return Err(msg!("goal-too-long", limit = limit));
    }
    Ok(collapsed(text))
}

fn without_mark(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u8>().is_ok());
    let line = if is_number || ["-", "*", "•"].contains(&mark) { rest.trim_start() } else { line };
    line.strip_prefix("[ ]").unwrap_or(line)
}
