//! A session's page, cut into pieces small enough to be laid out only when they show.

use std::collections::HashMap;
use std::sync::Arc;

use crate::desk::{Entry, Page, Report};
use crate::text::markdown::{self, Block};
use crate::text::{inert_lines, shorten};

/// A pasted log would bury the answer.
const PROMPT_CHARS: usize = 3_000;

pub struct Lines {
    pub page: Arc<Page>,
    pub(super) lines: Vec<Line>,
    /// By their source, so that a page that has grown parses only what is new.
    parsed: HashMap<String, Arc<[Block]>>,
}

/// A number is a place in the page's turns or commands.
pub(super) enum Line {
    Route,
    Prompt {
        text: String,
        whole: String,
        is_queued: bool,
    },
    Head(usize),
    Answer(Arc<[Block]>, usize),
    Ending(usize),
    /// By its place among the reviews.
    Review(usize, Arc<[Block]>),
    Command(usize, Arc<[Block]>),
}

impl Lines {
    pub(super) fn of(page: Arc<Page>, old: Option<&Self>) -> Self {
        let mut parsed = HashMap::new();
        let mut parse = |text: &str| {
            let blocks = old.and_then(|old| old.parsed.get(text).cloned());
            let blocks = blocks.unwrap_or_else(|| markdown::parse(text).into());
            parsed.insert(text.to_owned(), blocks.clone());
            blocks
        };
        let prompt = |text: &str, is_queued| Line::Prompt {
            text: inert_lines(&shorten(text.trim(), PROMPT_CHARS)),
            whole: text.into(),
            is_queued,
        };
        let mut lines = Vec::new();
        for entry in page.entries() {
            match entry {
                Entry::Route => lines.push(Line::Route),
                Entry::Queued(index) => lines.push(prompt(&page.transcript.queued[index], true)),
                Entry::Command(index) => lines.push(Line::Command(index, parse(&page.transcript.commands[index].text))),
                Entry::Turn(index) => {
                    let turn = &page.transcript.turns[index];
                    lines.extend(turn.prompts.iter().map(|text| prompt(text, false)));
                    lines.push(Line::Head(index));
                    let answer = parse(&turn.answer);
                    lines.extend((0..answer.len()).map(|block| Line::Answer(answer.clone(), block)));
                    lines.push(Line::Ending(index));
                    if let Some(place) = page.reviews.iter().position(|review| review.turn == turn.number) {
                        let text = if let Report::Ready(text) = &page.reviews[place].report { text } else { "" };
                        lines.push(Line::Review(place, parse(text)));
                    }
                }
            }
        }
        Self { page, lines, parsed }
    }
}
