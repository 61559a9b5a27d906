//! Each screen in a state worth looking at, from seeded games between bots.

use std::sync::Arc;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::arena::{Arena, Dialog, Sitting};
use super::bridge::{Agent, Prefs, Records};
use super::codex::{self, Codex};
use super::input::Control;
use super::ladder::{self, Ladders, View};
use super::race::{Listed, Racing};
use super::records::{Page, Part};
use super::replay::Replays;
use super::{Tab, settings};
use crate::chess::bot::Skill;
use crate::chess::guide::Lesson;
use crate::chess::replay::Replay;
use crate::chess::table::{Limits, LogEntry, Seat, Stop, Table, Transcript};
use crate::chess::{Action, ModelChoice, PerSide, Phase, Player, RULES_VERSION, Roster, Side, Summary};
use crate::dsh::ModelInfo;
use crate::hub::{RecordBook, ReplayUpdate, Source};
use crate::store::MatchSummary;
use crate::text::{Lang, estimate_tokens};
use crate::tr;

const SEED: u32 = 11;
const ROUND: u32 = 11;
/// Either side may win its battle.
const CLOSE_ROUND: u32 = 13;
const MANY: usize = 100_000;
const LONG_LOG_TOKENS: u64 = 32_000;
const LIMITS: Limits = Limits { attempts: 3, match_tokens: u64::MAX, is_rated: false };

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Screen {
    Home,
    /// The home screen as a newcomer finds it
    FirstRun,
    /// The guided match, at its first merge
    Guide,
    /// The guided match's last word, on DSH
    GuideEnd,
    /// The codex's units
    Codex,
    CodexTraits,
    CodexRules,
    /// Help over a person's prep
    Help,
    /// Choosing the players
    Setup,
    /// A person's prep against a bot
    Prep,
    /// The same with the coach on
    Coach,
    /// The odds by round and the last battle's damage, in the drawer
    Rounds,
    /// A battle under way
    Arena,
    /// Two models and their reasoning; a bot writes the replies
    Spectate,
    /// The end of a match
    Result,
    /// The Race tab between games, with an offer
    Race,
    Mines,
    Sudoku,
    Fifteen,
    #[value(name = "2048")]
    Doubling,
    Blocks,
    Snake,
    /// A session with its answer
    Desk,
    /// An answer's review, unfolded
    Review,
    NewSession,
    /// Auto's bar over the home screen
    Route,
    DeskOptions,
    /// The desk with no DSH
    DeskEmpty,
    /// The Pets tab, with its clips and the agent at work
    Pets,
    /// A chat with a pet, whose answer is coming
    Chat,
    /// A chat before its first message, with no DSH
    NewChat,
    /// What a pet remembers
    Memory,
    /// The balance and the tokens used
    Balance,
    /// The settings of one pet
    Pet,
    /// The settings that pets share
    AllPets,
    /// The record book's matches
    Records,
    /// The record book's races
    Races,
    /// The record book's ladders
    Ladders,
    /// Setting up a ladder
    NewLadder,
    /// A ladder under way, with made-up results
    Ladder,
    /// A replay with its reasoning; a bot writes the replies
    Replay,
    Settings,
    /// Keys and buttons, after a swap
    Controls,
    /// Waiting for a button to bind
    Rebind,
    RaceSettings,
    /// The caps on matches and goals
    Spending,
    /// The link to DSH
    Link,
    /// The GoalBar over a person's prep
    GoalBar,
    /// A goal's to-dos, at a gate
    Goal,
    GoalEvidence,
    GoalHistory,
    NewGoal,
    /// The set-up of LoopX
    Loopx,
    /// 32,000 tokens of filler as a model's reasoning; timed frames scroll through it
    LongLog,
    /// 100,000 matches, likewise
    ManyRecords,
    /// 100,000 races, likewise
    ManyRaces,
    /// A ladder of 100,000 matches, likewise
    LargeLadder,
    /// A session of 2,000 turns; timed frames scroll back through it
    LongSession,
    /// The effect of each kind of ability; --frames shows them later on
    Abilities,
    /// Ten against ten, with 8 pets and 50,000 particles
    Stress,
}

impl Screen {
    /// The way through a screen that is there for timing a long list.
    pub(super) fn scroll(self) -> Option<Control> {
        match self {
            Self::LongLog | Self::ManyRecords | Self::ManyRaces | Self::LargeLadder => Some(Control::ScrollDown),
            Self::LongSession => Some(Control::ScrollUp),
            _ => None,
        }
    }
}

pub(super) fn stage(world: &mut World, screen: Screen, lang: Lang) {
    let example =
        |model: &str| Player::Model(ModelChoice { provider: "example".into(), model: model.into(), effort: None });
    let against_bot = PerSide { blue: Player::Person, red: Player::Bot(Skill::Normal) };
    let mut tab = Tab::Arena;
    world.insert_resource(Racing::default());
    world.insert_resource(super::desk::Desk::default());
    world.insert_resource(Page::default());
    world.insert_resource(super::controls::Rebinding::default());
    world.insert_resource(Ladders::default());
    world.resource_mut::<Replays>().viewer = None;
    world.resource_mut::<Arena>().show_replay(false);
    world.resource_mut::<Arena>().setting_up = screen == Screen::Setup;
    super::pets::stage(world, None);
    super::goals::stage(world, screen, lang);
    world.resource_mut::<Prefs>().settings.first_run = screen == Screen::FirstRun;
    world.resource_mut::<super::help::Help>().is_open = screen == Screen::Help;
    super::arena::gallery::stage(world, screen == Screen::Abilities);
    super::stress::end(world);
    match screen {
        // The gallery takes the place of any screen, and this one has no scenery.
        Screen::Abilities => tab = Tab::Settings,
        Screen::Stress => super::stress::stage(world, &play(against_bot, SEED, CLOSE_ROUND, lang).0),
        Screen::FirstRun => (tab, world.resource_mut::<Arena>().sitting) = (Tab::Home, None),
        Screen::Guide => super::guide::stage(world, Lesson::Merge),
        Screen::GuideEnd => super::guide::stage(world, Lesson::Farewell),
        Screen::Codex | Screen::CodexTraits | Screen::CodexRules => {
            tab = Tab::Codex;
            world.resource_mut::<Codex>().page = match screen {
                Screen::Codex => codex::Page::Units,
                Screen::CodexTraits => codex::Page::Traits,
                _ => codex::Page::Rules,
            };
        }
        Screen::Home | Screen::Goal | Screen::GoalEvidence | Screen::GoalHistory | Screen::NewGoal | Screen::Loopx => {
            tab = Tab::Home
        }
        Screen::Pets | Screen::Pet | Screen::AllPets => {
            tab = Tab::Pets;
            let page = match screen {
                Screen::Pet => super::pets::Page::Profile,
                Screen::AllPets => super::pets::Page::Shared,
                _ => super::pets::Page::Clips,
            };
            super::pets::stage(world, Some(page));
        }
        Screen::NewChat => {
            tab = Tab::Pets;
            super::pets::stage_talk(world, super::pets::Page::Chat, None);
        }
        Screen::Chat | Screen::Memory | Screen::Balance => {
            tab = Tab::Pets;
            let page = match screen {
                Screen::Chat => super::pets::Page::Chat,
                Screen::Memory => super::pets::Page::Memory,
                _ => super::pets::Page::Purse,
            };
            super::pets::stage_talk(world, page, Some(lang));
        }
        Screen::Settings | Screen::RaceSettings | Screen::Spending | Screen::Link => {
            tab = Tab::Settings;
            world.insert_resource(match screen {
                Screen::RaceSettings => settings::Page::Races,
                Screen::Spending => settings::Page::Models,
                Screen::Link => settings::Page::Dsh,
                _ => settings::Page::General,
            });
        }
        Screen::Controls | Screen::Rebind => {
            tab = Tab::Settings;
            world.insert_resource(settings::Page::Controls);
            super::controls::stage(world, screen == Screen::Rebind);
        }
        Screen::Route => {
            tab = Tab::Home;
            super::desk::stage(world, screen, lang);
        }
        Screen::Desk
        | Screen::LongSession
        | Screen::Review
        | Screen::NewSession
        | Screen::DeskOptions
        | Screen::DeskEmpty => {
            tab = Tab::Desk;
            super::desk::stage(world, screen, lang);
        }
        Screen::Race
        | Screen::Mines
        | Screen::Sudoku
        | Screen::Fifteen
        | Screen::Doubling
        | Screen::Blocks
        | Screen::Snake => {
            tab = Tab::Race;
            let name = clap::ValueEnum::to_possible_value(&screen).map(|value| value.get_name().to_owned());
            super::race::stage(world, name.as_deref().and_then(Listed::find), lang);
        }
        Screen::Races | Screen::ManyRaces => {
            tab = Tab::Records;
            world.resource_mut::<Page>().part = Part::Races;
            super::race::stage_book(world, lang, if screen == Screen::Races { 120 } else { MANY });
        }
        Screen::Ladders | Screen::Ladder | Screen::LargeLadder => {
            tab = Tab::Records;
            world.resource_mut::<Page>().part = Part::Ladders;
            let view = if screen == Screen::Ladders { View::List } else { View::Board(3) };
            ladder::demo::stage(world, view, screen == Screen::LargeLadder);
        }
        Screen::Replay => {
            tab = Tab::Records;
            let players = PerSide { blue: example("model-a"), red: Player::Bot(Skill::Normal) };
            let (table, log) = play(players, SEED, u32::MAX, lang);
            let opened = ReplayUpdate::Opened(Source::Match(1), Arc::new(Replay::of(&table, log, RULES_VERSION)));
            world.resource_scope(|world, mut replays: Mut<Replays>| {
                let mut arena = world.resource_mut::<Arena>();
                replays.receive(opened, &mut arena, lang);
                let (viewer, sitting) = replays.viewer.as_mut().zip(arena.replay().as_mut()).expect("just opened");
                viewer.show(ROUND as usize, sitting);
                sitting.playback.iter_mut().for_each(|playback| playback.seek(70));
            });
        }
        Screen::Setup | Screen::NewLadder => {
            if screen == Screen::NewLadder {
                tab = Tab::Records;
                ladder::demo::stage(world, View::Setup, false);
            }
            world.resource_mut::<Prefs>().settings.chess.red = example("model-a");
            let (provider, id, efforts) = ("example".into(), "model-a".to_owned(), vec!["off".into(), "high".into()]);
            let info =
                ModelInfo { provider, name: id.clone(), id, context_window: None, efforts, default_effort: None };
            world.resource_mut::<Agent>().models = Some(Ok(vec![info]));
        }
        Screen::Records | Screen::ManyRecords => {
            tab = Tab::Records;
            let entry = |id: i64, rounds| {
                let skill = if id % 2 == 0 { Skill::Easy } else { Skill::Normal };
                let (table, _) =
                    play(PerSide { blue: Player::Person, red: Player::Bot(skill) }, id as u32, rounds, lang);
                MatchSummary {
                    id,
                    at: jiff::Timestamp::constant(1_800_000_000 + id * 4_000, 0),
                    summary: Summary { coached: id % 4 == 2, ..Summary::of(&table) },
                }
            };
            let played: Vec<_> = (1..12).rev().map(|id| entry(id, u32::MAX)).collect();
            let count = if screen == Screen::Records { played.len() } else { MANY };
            let book = RecordBook {
                finished: played.into_iter().cycle().take(count).collect(),
                unfinished: vec![entry(12, 5)],
            };
            world.resource_mut::<Records>().0 = Some(Arc::new(book));
        }
        Screen::Prep
        | Screen::Help
        | Screen::GoalBar
        | Screen::Coach
        | Screen::Rounds
        | Screen::Arena
        | Screen::Spectate
        | Screen::LongLog
        | Screen::Result => {
            let players = if matches!(screen, Screen::Spectate | Screen::LongLog) {
                PerSide { blue: example("model-a"), red: example("model-b") }
            } else {
                against_bot
            };
            let round = match screen {
                Screen::Result => u32::MAX,
                Screen::Arena | Screen::Spectate => CLOSE_ROUND,
                _ => ROUND,
            };
            let (mut table, mut log) = play(players, SEED, round, lang);
            if matches!(screen, Screen::Arena | Screen::Spectate) {
                fight(&mut table, &mut log, lang);
            }
            table.switch_coach(screen == Screen::Coach);
            let mut sitting = Sitting::new(1, Arc::new(table), log);
            sitting.dialog = (screen == Screen::Rounds).then_some(Dialog::Drawer);
            if screen == Screen::LongLog {
                sitting.log[0].transcript.reasoning = filler(lang, LONG_LOG_TOKENS);
                sitting.dialog = Some(Dialog::Logged(0));
            }
            sitting.playback.iter_mut().for_each(|playback| playback.seek(70));
            world.resource_mut::<Arena>().sitting = Some(sitting);
        }
    }
    if *world.resource::<State<Tab>>().get() != tab {
        world.resource_mut::<NextState<Tab>>().set(tab);
    }
}

/// Paragraphs that mean nothing. Chinese takes its characters from 3,000, by Zipf's law, as real text does.
fn filler(lang: Lang, tokens: u64) -> String {
    let mut dice = Pcg32::seed_from_u64(SEED.into());
    let words: Vec<_> = include_str!("../../assets/prompts/chess.md").split_whitespace().collect();
    let (mut text, mut written) = (String::new(), 0);
    while written < tokens {
        let word = match lang {
            Lang::En => format!("{} ", words[dice.random_range(0..words.len())]),
            Lang::Zh => char::from_u32(0x4e00 + 5 * 3000_f32.powf(dice.random()) as u32).into_iter().collect(),
        };
        written += estimate_tokens(&word);
        text += &word;
        text.extend(dice.random_ratio(1, 120).then_some("\n\n"));
    }
    text
}

/// A match at the start of a round's prep, or at its end.
fn play(players: PerSide<Player>, seed: u32, round: u32, lang: Lang) -> (Table, Vec<LogEntry>) {
    let seats = PerSide::from_fn(|side| Seat::new(players[side].clone(), None));
    let (mut table, mut log) = (Table::new(Roster::standard(), seed, seats).expect("at most one person"), Vec::new());
    while table.game.phase() == Phase::Prep && table.game.round() < round {
        fight(&mut table, &mut log, lang);
        table.game.settle();
    }
    (table, log)
}

/// A bot stands in for people and models.
fn fight(table: &mut Table, log: &mut Vec<LogEntry>, lang: Lang) {
    table.advance();
    while table.game.phase() == Phase::Prep {
        for side in Side::BOTH.into_iter().filter(|&side| table.game.is_preparing(side)).collect::<Vec<_>>() {
            let view = table.game.view(side);
            let batch = Skill::Normal.plan(&view);
            let words = tr!(lang, "demo-reply", gold = view.me.gold, level = view.me.level, hp = view.me.hp);
            let text = format!("{words}\n{}", Action::batch_json(&batch, view.roster));
            match table.ask(side, LIMITS, 0) {
                Some(ask) => {
                    let transcript = Transcript { text, tokens: ask.estimated_tokens(), estimated: true, ..default() };
                    log.push(table.receive(ask.ticket, transcript, Stop::Finished, LIMITS));
                }
                None => table.game.submit(side, &batch).expect("bots plan legal batches"),
            }
        }
        table.advance();
    }
}
