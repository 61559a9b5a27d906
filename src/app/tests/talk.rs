//! The Chat, Memory and Balance pages, with a real hub and no DSH.

use std::path::Path;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{Ime, WindowEvent};

use super::rig::{Player, WIDE};
use crate::app::Tab;
use crate::app::input::{Control, Device};
use crate::app::pets::{Page, Talk};
use crate::app::ui::Spot;
use crate::files::data_folder;
use crate::hub::Memory;
use crate::pet::{Line, Profile, Speaker};
use crate::store::{Spender, Store};

impl Player {
    fn on_page(home: &Path, device: Device, page: Page) -> Self {
        let mut player = Self::start(home, device, WIDE);
        player.choose(Spot("tab", Tab::Pets as usize));
        player.choose(Spot("pet-page", page as usize));
        player
    }

    fn memory(&self) -> Memory {
        let chat = self.get::<Talk>().chats.get(Profile::WHALE);
        chat.and_then(|chat| chat.memory.as_deref().cloned()).unwrap_or_default()
    }

    fn draft(&self) -> &str {
        &self.get::<Talk>().chats[Profile::WHALE].draft
    }

    fn facts(&self) -> Vec<String> {
        self.memory().facts.into_iter().map(|fact| fact.text).collect()
    }

    pub fn compose(&mut self, event: impl FnOnce(Entity) -> Ime) {
        let event = event(self.window);
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message(WindowEvent::Ime(event));
    }

    /// As a text field sees it. No frame passes.
    fn enter(&mut self) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (key_code, logical_key, window) = (KeyCode::Enter, Key::Enter, self.window);
            let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            self.app.world_mut().write_message(input.clone());
            self.app.world_mut().write_message(WindowEvent::KeyboardInput(input));
        }
    }
}

#[test]
fn enter_sends_committed_chinese_but_not_while_it_is_being_composed() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::on_page(home.path(), Device::Keyboard, Page::Chat);
    player.choose("chat-field");
    player.type_text("Hi ");
    player.compose(|window| Ime::Enabled { window });
    player.compose(|window| Ime::Preedit { window, value: "ni hao".into(), cursor: Some((6, 6)) });
    player.frames(2);
    player.enter();
    player.frames(2);
    assert_eq!(player.draft(), "Hi ni hao");
    // The input method puts its candidates at this place.
    let (field, world) = (player.rect_of("chat-field".into()), player.app.world_mut());
    let output = world.query::<&bevy_egui::EguiOutput>().single(world).unwrap();
    assert!(field.contains(output.platform_output.ime.as_ref().unwrap().cursor_rect.center()));

    // The Enter that chooses a candidate may come after its text.
    player.compose(|window| Ime::Preedit { window, value: String::new(), cursor: None });
    player.compose(|window| Ime::Commit { window, value: "你好".into() });
    player.enter();
    player.frames(2);
    assert_eq!(player.draft(), "Hi 你好");

    player.enter();
    player.until("the message to fail", |player| player.get::<Talk>().chats[Profile::WHALE].failure.is_some());
    let sent: Vec<_> = player.memory().lines.into_iter().map(|line| line.text).collect();
    assert_eq!((sent, player.draft()), (vec!["Hi 你好".to_owned()], ""));

    let long = "潮".repeat(Line::LONGEST + 1);
    player.type_text(&long);
    player.enter();
    player.frames(2);
    player.until("a message that is too long to come back", |player| player.draft() == long);
}

#[test]
fn a_long_history_is_fetched_as_it_is_scrolled_and_erased_on_a_yes() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(&data_folder(home.path())).unwrap();
    let line = |at_ms| Line { speaker: Speaker::Pet, text: "Blub".into(), sticker: None, is_whole: true, at_ms };
    store.import_chat_lines((0..5_000).map(|at_ms| (Profile::WHALE, line(at_ms)))).unwrap();
    let mut player = Player::on_page(home.path(), Device::Keyboard, Page::Chat);
    player.until("the history", |player| player.memory().total == 5_000);
    player.frames(20);
    let first = player.memory().lines.len();
    assert!(first < 100, "{first}");
    for _ in 0..30 {
        player.press(Control::ScrollUp);
        player.frames(6);
    }
    player.until("earlier lines", |player| player.memory().lines.len() > first);
    player.frames(20);
    assert!(player.memory().lines.len() < 400, "the view stays where it was, away from the new top");

    player.choose(Spot("pet-page", Page::Memory as usize));
    for (answer, left) in [("keep", 5_000), ("sure", 0)] {
        player.choose("history-erase");
        player.choose(answer);
        player.until("the answer to count", |player| player.memory().total == left);
    }
}

#[test]
fn facts_are_added_edited_and_erased() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::on_page(home.path(), Device::Mouse, Page::Memory);
    player.choose("fact-new");
    player.type_text("喜欢喝茶");
    player.enter();
    player.until("the fact", |player| player.facts() == ["喜欢喝茶"]);
    let id = player.memory().facts[0].id as usize;
    player.choose(Spot("fact-edit", id));
    player.type_text("和咖啡");
    player.choose(Spot("fact-text", 1));
    player.until("the new wording", |player| player.facts() == ["喜欢喝茶和咖啡"]);
    player.choose(Spot("fact-erase", id));
    player.choose("sure");
    player.until("it to be gone", |player| player.facts().is_empty());
}

#[test]
fn the_purse_says_why_it_has_no_figure_and_resets_its_count() {
    let home = tempfile::tempdir().unwrap();
    Store::open(&data_folder(home.path())).unwrap().count_own_tokens(Spender::Matches, 7).unwrap();
    let mut player = Player::on_page(home.path(), Device::Gamepad, Page::Purse);
    let own = |player: &Player| player.get::<Talk>().tokens.map(|tokens| tokens.own());
    player.until("the count", |player| own(player) == Some(7));
    player.choose("balance-refresh");
    player.until("an answer", |player| player.get::<Talk>().balance.as_ref().is_some_and(|it| it.funds.is_err()));
    player.choose("tokens-reset");
    player.choose("sure");
    player.until("a new count", |player| own(player) == Some(0));
}
