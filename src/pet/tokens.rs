//! Tokens used.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// When the counting began or was reset, in epoch milliseconds.
    pub since_ms: u64,
    /// Cache hits included.
    pub agent_input: u64,
    pub agent_output: u64,
    pub chat: u64,
    pub murmurs: u64,
    pub matches: u64,
    pub desk: u64,
}

impl Tokens {
    pub fn agent(&self) -> u64 {
        self.agent_input.saturating_add(self.agent_output)
    }

    /// What Tidepool itself has spent.
    pub fn own(&self) -> u64 {
        self.chat.saturating_add(self.murmurs).saturating_add(self.matches).saturating_add(self.desk)
    }
}
