//! Who can take a seat, and how a player is named on the command line and in records.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::bot::Skill;
use crate::text::{Lang, Message};
use crate::{msg, tr};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Player {
    Person,
    Bot(Skill),
    Model(ModelChoice),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
    /// `None` asks for the lowest level that the model has.
    pub effort: Option<Effort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Off,
    Low,
    High,
    Max,
}

impl Effort {
    pub const ALL: [Self; 4] = [Self::Off, Self::Low, Self::High, Self::Max];

    pub fn id(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Low => "low",
            Self::High => "high",
            Self::Max => "max",
        }
    }
}

impl ModelChoice {
    /// The thinking level to send to a model that advertises these. One with none must be sent none.
    pub fn effort_to_send(&self, advertised: &[String], default: Option<&str>) -> Option<String> {
        // Providers that users define may have levels between ours.
        const RISING: [&str; 8] = ["off", "none", "minimal", "low", "medium", "high", "xhigh", "max"];
        let offered = |id: &str| advertised.iter().find(|level| *level == id);
        match self.effort {
            Some(wanted) => offered(wanted.id()).or_else(|| offered(default?)),
            None => RISING.into_iter().find_map(offered).or(advertised.first()),
        }
        .cloned()
    }

    /// For a ladder, which must not rate a model under a level that it is not sent.
    pub fn insist_on_effort(&self, advertised: &[String]) -> Result<(), Message> {
        match self.effort.map(Effort::id).filter(|wanted| !advertised.iter().any(|level| level == wanted)) {
            None => Ok(()),
            Some(_) if advertised.is_empty() => Err(msg!("ladder-no-levels")),
            Some(level) => Err(msg!("ladder-other-levels", level = level, offered = advertised.join(", "))),
        }
    }
}

impl Player {
    /// Other rules may have bots that these do not. Such a name is made to read as a model's, so that it still shows.
    pub fn make_readable(name: &mut serde_json::Value) {
        if Self::deserialize(&*name).is_err() {
            *name = format!("model:?/{}@", name.as_str().unwrap_or_default()).into();
        }
    }

    /// The name that the window shows.
    pub fn title(&self, lang: Lang) -> String {
        match self {
            Self::Person => tr!(lang, "player-person"),
            Self::Bot(Skill::Easy) => tr!(lang, "player-bot-easy"),
            Self::Bot(Skill::Normal) => tr!(lang, "player-bot-normal"),
            Self::Bot(Skill::Hard) => tr!(lang, "player-bot-hard"),
            Self::Model(choice) => choice.model.clone(),
        }
    }

    pub fn model(&self) -> Option<&ModelChoice> {
        match self {
            Self::Model(choice) => Some(choice),
            _ => None,
        }
    }
}

impl FromStr for Player {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (kind, rest) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        match (kind.to_ascii_lowercase().as_str(), rest.to_ascii_lowercase().as_str()) {
            ("person", "") => Ok(Self::Person),
            ("bot", "easy") => Ok(Self::Bot(Skill::Easy)),
            ("bot", "normal") => Ok(Self::Bot(Skill::Normal)),
            ("bot", "hard") => Ok(Self::Bot(Skill::Hard)),
            ("bot", _) => Err(msg!("player-unknown-bot", name = rest)),
            ("model", _) => rest.parse().map(Self::Model),
            _ => Err(msg!("player-unknown", name = text)),
        }
    }
}

impl FromStr for ModelChoice {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (name, level) = text.rsplit_once('@').unwrap_or((text, ""));
        let effort = Effort::ALL.into_iter().find(|effort| effort.id().eq_ignore_ascii_case(level));
        if effort.is_none() && !level.is_empty() {
            return Err(msg!("player-unknown-effort", name = level));
        }
        match name.split_once('/') {
            Some((provider, model)) if !provider.is_empty() && !model.is_empty() => {
                Ok(Self { provider: provider.into(), model: model.into(), effort })
            }
            _ => Err(msg!("player-bad-model", name = text)),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Person => f.write_str("person"),
            Self::Bot(Skill::Easy) => f.write_str("bot:easy"),
            Self::Bot(Skill::Normal) => f.write_str("bot:normal"),
            Self::Bot(Skill::Hard) => f.write_str("bot:hard"),
            Self::Model(ModelChoice { provider, model, effort }) => {
                write!(f, "model:{provider}/{model}")?;
                match effort {
                    Some(effort) => write!(f, "@{}", effort.id()),
                    // A bare `@` keeps one in the model's own name from being read as a level.
                    None if model.contains('@') => f.write_str("@"),
                    None => Ok(()),
                }
            }
        }
    }
}

impl TryFrom<String> for Player {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.parse()
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(player: &str, advertised: &[&str], default: Option<&str>) -> Option<String> {
        let advertised: Vec<String> = advertised.iter().map(|level| level.to_string()).collect();
        player.parse::<Player>().unwrap().model().unwrap().effort_to_send(&advertised, default)
    }

    #[test]
    fn names_round_trip() {
        for name in ["person", "bot:easy", "bot:hard", "model:p/m", "model:p/org/M:7b@max", "model:p/m@2024@"] {
            assert_eq!(name.parse::<Player>().unwrap().to_string(), name);
        }
        assert_eq!(" Bot:EASY ".parse(), Ok(Player::Bot(Skill::Easy)));
    }

    #[test]
    fn a_typo_is_named() {
        for (name, culprit) in
            [("bot:eazy", "eazy"), ("model:p/m@hihg", "hihg"), ("model:flash", "flash"), ("alice", "alice")]
        {
            assert!(name.parse::<Player>().unwrap_err().to_string().contains(culprit), "{name}");
        }
    }

    #[test]
    fn a_ladder_takes_no_level_that_would_not_be_sent() {
        let insist = |name: &str, levels: &[String]| name.parse::<ModelChoice>().unwrap().insist_on_effort(levels);
        let levels = ["low".to_owned(), "high".to_owned()];
        assert!(insist("p/m@off", &levels).unwrap_err().to_string().contains("low, high"));
        assert_eq!(insist("p/m@off", &[]), Err(msg!("ladder-no-levels")));
        assert_eq!([insist("p/m@low", &levels), insist("p/m", &levels), insist("p/m", &[])], [Ok(()), Ok(()), Ok(())]);
    }

    #[test]
    fn only_advertised_levels_are_sent() {
        assert_eq!(sent("model:p/m", &["max", "high", "low"], Some("high")).as_deref(), Some("low"));
        assert_eq!(sent("model:p/m@max", &["low", "max"], Some("low")).as_deref(), Some("max"));
        assert_eq!(sent("model:p/m@off", &["low", "high"], Some("high")).as_deref(), Some("high"));
        assert_eq!(sent("model:p/m@off", &["low"], None), None);
        assert_eq!(sent("model:p/m@high", &[], None), None);
        assert_eq!(sent("model:p/m", &[], None), None);
    }
}
