//! What pets know and say, through the hub and the real DSH.

mod balance;
mod chat;
mod memory;
mod murmurs;
mod stickers;
mod work;

use std::fs;
use std::sync::Arc;

use tidepool::activity::Change;
use tidepool::hub::{Command, Memory, PetOrder, PetUpdate, Said, Update};
use tidepool::pet::Tokens;
use tidepool::text::Message;

use crate::desk::PATIENT;
use crate::support::Home;
use crate::support::window::Window;

const WHALE: &str = "whale";

/// `pet` is the `[pet]` section.
fn set(home: &Home, pet: &str) {
    fs::create_dir_all(home.data()).unwrap();
    let draft = home.data().join("draft");
    fs::write(&draft, format!("language = 'en'\n[desk]\n{PATIENT}[pet]\n{pet}")).unwrap();
    fs::rename(draft, home.data().join("settings.toml")).unwrap();
}

impl Window {
    fn attached(home: &Home) -> Self {
        let mut window = Self::start(home);
        window.until(|update| matches!(update, Update::Activity(Change::Connected { .. })).then_some(()));
        window
    }

    fn pet(&self, order: PetOrder) {
        self.hub.send(Command::Pet(order));
    }

    #[track_caller]
    fn hear<T>(&mut self, mut pick: impl FnMut(PetUpdate) -> Option<T>) -> T {
        self.until(|update| if let Update::Pet(update) = update { pick(update) } else { None })
    }

    fn say(&self, text: &str) {
        self.pet(PetOrder::Chat { pet: WHALE.into(), text: text.into() });
    }

    /// How the next chat or murmur of a pet ends.
    #[track_caller]
    fn ending_of(&mut self, id: &str) -> Result<Said, Message> {
        self.hear(|update| match update {
            PetUpdate::Said(said) if said.done && said.pet == id => Some(Ok(said)),
            PetUpdate::Failed { pet, why, .. } | PetUpdate::Refused { pet, why, .. } if pet == id => Some(Err(why)),
            _ => None,
        })
    }

    #[track_caller]
    fn chat(&mut self, text: &str) -> Result<Said, Message> {
        self.say(text);
        self.ending_of(WHALE)
    }

    /// Returns once the hub has obeyed every order so far, and has read the settings again.
    #[track_caller]
    fn catch_up(&mut self) {
        self.hub.send(Command::ReloadSettings);
        self.hub.send(Command::ListRecords);
        self.until(|update| matches!(update, Update::Records(_)).then_some(()));
    }

    #[track_caller]
    fn memory(&mut self) -> Arc<Memory> {
        self.catch_up();
        self.pet(PetOrder::Recall { pet: WHALE.into(), lines: 100 });
        self.hear(|update| if let PetUpdate::Memory(memory) = update { Some(memory) } else { None })
    }

    #[track_caller]
    fn tokens(&mut self) -> Tokens {
        self.catch_up();
        self.pet(PetOrder::WatchTokens);
        self.hear(|update| if let PetUpdate::Tokens(tokens) = update { Some(tokens) } else { None })
    }
}
