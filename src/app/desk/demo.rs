//! The desk with sample sessions, for `tidepool render`.

use std::sync::Arc;

use bevy::prelude::World;

use super::{Desk, Dialog, Flash};
use crate::activity::Outcome;
use crate::app::Screen;
use crate::app::bridge::Agent;
use crate::desk::route::{AUTO, PRESETS};
use crate::desk::{
    Grounds, Listing, Mode, Page, Preset, Report, Review, Route, Row, SessionInfo, State, Transcript, Turn, TurnEnd,
};
use crate::hub::DeskUpdate;
use crate::text::Lang;
use crate::tr;

const CODE: &str = "```rust\nlet start = offset.checked_sub(lag).unwrap_or(0);\n```";

pub(in crate::app) fn stage(world: &mut World, screen: Screen, lang: Lang) {
    let mut desk = Desk::default();
    if screen != Screen::DeskEmpty {
        desk.receive(DeskUpdate::Listing(Ok(Arc::new(listing(lang)))));
        let mut page = page(screen == Screen::Review, lang);
        if screen == Screen::LongSession {
            let turns = &mut page.transcript.turns;
            *turns = (1..=2_000).map(|number| Turn { number, ..turns[0].clone() }).collect();
        }
        desk.flash = page.route.clone().filter(|_| screen == Screen::Route).map(Flash::still);
        desk.receive(DeskUpdate::Page("0".into(), Ok(Arc::new(page))));
    }
    match screen {
        Screen::Review => desk.unfolded.extend([1]),
        Screen::NewSession => desk.pick(None),
        Screen::DeskOptions => desk.dialog = Some(Dialog::Settings),
        _ => {}
    }
    // A real hub would replace the samples with what it finds.
    desk.looking = (screen != Screen::Route).then(|| desk.open.clone());
    world.resource_mut::<Agent>().status.instances = usize::from(screen != Screen::DeskEmpty);
    world.insert_resource(desk);
}

fn listing(lang: Lang) -> Listing {
    let rows = [
        (tr!(lang, "demo-title-tides"), "tide-tables", "standard", Mode::AdversarialReview, State::Idle),
        (tr!(lang, "demo-title-photos"), "reef-atlas", "ptc", Mode::Normal, State::Working),
        (tr!(lang, "demo-title-cache"), "harbour", "standard", Mode::FirstPrinciples, State::NeedsYou),
        (tr!(lang, "demo-title-plugin"), "reef-atlas", "cordis", Mode::AdversarialReview, State::Reviewing),
        (tr!(lang, "demo-title-disk"), "harbour", "minimal", Mode::Normal, State::Idle),
    ];
    let rows = rows.into_iter().enumerate().map(|(id, (title, project, preset, mode, state))| {
        let (id, folder, preset) = (id.to_string(), format!("/projects/{project}"), preset.into());
        Row { session: SessionInfo { id, folder, title, preset, ..SessionInfo::default() }, mode, state }
    });
    let presets = PRESETS.into_iter().chain([AUTO]).map(|id| Preset { id: id.into(), is_default: id == PRESETS[0] });
    Listing { rows: rows.collect(), presets: presets.collect() }
}

fn page(is_brief: bool, lang: Lang) -> Page {
    let table = tr!(lang, "demo-table");
    let more = if is_brief { String::new() } else { format!("\n\n{CODE}\n\n{table}") };
    let turn = Turn {
        number: 1,
        end: Some(TurnEnd { at_ms: 47_000, outcome: Outcome::Completed, reason: String::new() }),
        prompts: vec![tr!(lang, "demo-prompt")],
        answer: tr!(lang, "demo-answer") + &more,
        tool_calls: 6,
        guidance: Mode::FirstPrinciples.guidance().map(String::from).into_iter().collect(),
        ..Turn::default()
    };
    let grounds = Grounds::Classified { reason: tr!(lang, "demo-reason"), confidence: Some(0.92) };
    Page {
        transcript: Transcript { turns: vec![turn], ..Transcript::default() },
        reviews: vec![Review { turn: 1, report: Report::of(&tr!(lang, "demo-review")), sent: false }],
        route: Some(Route { preset: PRESETS[0].into(), grounds }),
    }
}
