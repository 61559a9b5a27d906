//! Task modes, and the command that sets them.

use crate::msg;
use crate::text::{Message, inert_line, shorten};

const FIRST_PRINCIPLES: &str = include_str!("../../assets/prompts/first-principles.md");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    FirstPrinciples,
    AdversarialReview,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Normal, Self::FirstPrinciples, Self::AdversarialReview];

    pub fn id(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::FirstPrinciples => "first-principles",
            Self::AdversarialReview => "adversarial-review",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Normal => msg!("mode-normal"),
            Self::FirstPrinciples => msg!("mode-first-principles"),
            Self::AdversarialReview => msg!("mode-adversarial-review"),
        }
    }

    pub fn meaning(self) -> Message {
        match self {
            Self::Normal => msg!("mode-normal-means"),
            Self::FirstPrinciples => msg!("mode-first-principles-means"),
            Self::AdversarialReview => msg!("mode-adversarial-review-means"),
        }
    }

    /// What it adds to each request.
    pub fn guidance(self) -> Option<&'static str> {
        (self == Self::FirstPrinciples).then(|| FIRST_PRINCIPLES.trim_end())
    }
}

/// What follows `/task-mode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeCommand {
    Show,
    Set(Mode),
    /// By DSH's turn number.
    Review(u32),
    Reviews,
}

impl ModeCommand {
    pub const NAME: &str = "task-mode";

    pub fn parse(input: &str) -> Result<Self, Message> {
        let plain = input.to_lowercase().replace('_', "-");
        let command = match plain.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Some(Self::Show),
            ["reviews"] => Some(Self::Reviews),
            ["review", turn] => turn.trim_start_matches('#').parse().ok().map(Self::Review),
            ref words => Mode::from_id(&words.join("-")).map(Self::Set),
        };
        command.ok_or_else(|| msg!("mode-usage", input = shorten(&inert_line(input), 60)))
    }
}

/// The name of the command that a text is, by DSH's grammar. `/etc/hosts is wrong` is a prompt.
pub fn command_name(text: &str) -> Option<&str> {
    let name = text.trim_start().strip_prefix('/')?.split(char::is_whitespace).next()?;
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_');
    (name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_plain)).then_some(name)
}
