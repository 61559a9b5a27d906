//! Pets in a state worth looking at.

use std::sync::Arc;

use bevy::prelude::*;

use super::talk::{Chat, PAGE};
use super::{Page, Pets, Showing, Talk};
use crate::activity::Doing;
use crate::app::bridge::Agent;
use crate::hub::Memory;
use crate::packs::{Library, stickers};
use crate::pet::{Balance, Fact, Line, Money, Profile, Settings, Speaker, Tokens, Work, WorkState};
use crate::text::Lang;
use crate::tr;

const NOW_MS: u64 = 1_800_000_000_000;

pub fn stage(world: &mut World, page: Option<Page>) {
    let mut pets = world.resource_mut::<Pets>();
    pets.library.get_or_insert_with(|| Arc::new(Library::built_in()));
    pets.work = (page == Some(Page::Clips)).then(|| Work {
        state: WorkState::Working,
        session: String::new(),
        project: "reef-api".into(),
        doing: Doing::Tool { name: "edit".into(), detail: "src/tides.rs".into() },
        todo: None,
        others: 0,
        since_ms: 0,
    });
    world.insert_resource(Showing { page: page.unwrap_or_default(), ..default() });
}

/// With a past in that language and a running DSH, or with neither.
pub fn stage_talk(world: &mut World, page: Page, past: Option<Lang>) {
    stage(world, Some(page));
    world.resource_mut::<Agent>().status.instances = past.iter().len();
    let memory = Arc::new(past.map(memory).unwrap_or_default());
    let chat =
        Chat { memory: Some(memory), recalled: PAGE, answer: past.map(|lang| tr!(lang, "demo-chat-4")), ..default() };
    let funds = [("CNY", 13.42), ("USD", 1.5)].map(|(currency, amount)| Money { currency: currency.into(), amount });
    world.insert_resource(Talk {
        chats: [(Profile::WHALE.into(), chat)].into(),
        model: past.map(|_| Ok("example/model-a".into())),
        import_offer: Some(214),
        balance: Some(Balance::judge(Ok(funds.into()), &Settings::default(), true, NOW_MS)),
        tokens: Some(Tokens {
            since_ms: NOW_MS - 500_000_000,
            agent_input: 18_204_377,
            agent_output: 412_950,
            chat: 21_408,
            murmurs: 3_170,
            matches: 264_012,
            desk: 18_400,
        }),
        watches_tokens: true,
        ..default()
    });
}

fn memory(lang: Lang) -> Memory {
    let line = |speaker, text, sticker: Option<&str>| Line {
        speaker,
        text,
        sticker: sticker.map(Into::into),
        is_whole: true,
        at_ms: NOW_MS,
    };
    let lines = vec![
        line(Speaker::User, tr!(lang, "demo-chat-1"), None),
        line(Speaker::Pet, tr!(lang, "demo-chat-2"), Some("party")),
        line(Speaker::User, tr!(lang, "demo-chat-3"), None),
    ];
    let facts = [tr!(lang, "demo-fact-1"), tr!(lang, "demo-fact-2"), tr!(lang, "demo-fact-3")];
    let facts = (1..).zip(facts).map(|(id, text)| Fact { id, text }).collect();
    Memory { pet: Profile::WHALE.into(), total: lines.len(), lines, facts, stickers: stickers::ours().to_vec() }
}
