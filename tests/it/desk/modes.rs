//! Task modes, the composer and names that another plugin owns.

use std::fs;

use serde_json::Value;
use tidepool::desk::{Mode, State, Turn, route};
use tidepool::hub::{DeskOrder, To};

use super::{PATIENT, home_with, new_session, request_with};
use crate::link::agent;
use crate::support::dsh::Dsh;
use crate::support::provider::Gate;
use crate::support::window::Window;

/// Whether the newest system prompt or snapshot of context has the guidance. Older ones stay in the history.
pub fn is_guided(request: &Value) -> bool {
    let text = |content: &Value| match content.as_array() {
        Some(blocks) => blocks.iter().filter_map(|block| block["text"].as_str().map(String::from)).collect(),
        None => vec![content.as_str().unwrap_or_default().to_owned()],
    };
    let messages = request["messages"].as_array().unwrap();
    let system = messages.iter().rfind(|message| message["role"] == "system").map(|message| &message["content"]);
    let system = text(system.unwrap_or(&request["system"])).concat();
    let mut blocks = messages.iter().flat_map(|message| text(&message["content"]));
    let context = blocks.rfind(|block| block.starts_with("Current runtime context")).unwrap_or_default();
    (system + &context).contains(Mode::FirstPrinciples.guidance().unwrap())
}

#[test]
fn guidance_holds_under_every_preset_until_it_is_withdrawn() {
    let (home, provider) = (home_with(PATIENT), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    let guidance = Mode::FirstPrinciples.guidance().unwrap();
    let mut sessions = Vec::new();
    for preset in route::PRESETS {
        let session = dsh.create_session_with(preset);
        for (turn, mode) in (1..).zip([Mode::Normal, Mode::FirstPrinciples, Mode::Normal, Mode::FirstPrinciples]) {
            assert!(dsh.command(&session, &format!("/task-mode {}", mode.id())).unwrap().contains(mode.id()));
            let prompt = format!("{preset} {turn} {{{{name}}}}");
            dsh.prompt(&session, &prompt);
            assert_eq!(is_guided(&request_with(&provider, &prompt)), mode == Mode::FirstPrinciples, "{prompt}");
            window.after_turn(&session, turn);
        }
        sessions.push(session);
    }
    drop(window);
    dsh.stop();

    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    for session in &sessions {
        let page = window.after_turn(session, 4);
        let sent: Vec<_> = page.transcript.turns.iter().map(|turn| turn.guidance.concat()).collect();
        assert_eq!(sent, ["", guidance, "", guidance]);
    }
    assert!(dsh.command(&sessions[0], "/task-mode").unwrap().contains("first-principles"));
    assert!(dsh.command(&sessions[0], "/task-mode fast").unwrap_err().contains("\"fast\" is not understood"));
    assert!(dsh.command(&dsh.create_session(), "/task-mode").unwrap().contains("normal"));
}

#[test]
fn the_composer_reaches_the_dsh_that_has_the_session() {
    let (home, provider) = (home_with(PATIENT), agent(&Gate::default()));
    let first = Dsh::start_two(&home, &provider);
    let theirs = [first.0.create_session(), first.1.create_session()];
    first.0.prompt(&theirs[0], "#slow one");
    first.1.prompt(&theirs[1], "#approve two");
    let mut window = Window::start(&home);
    window.listing(|listing| {
        let row = |index: usize| listing.row(&theirs[index]).filter(|row| row.session.loaded).map(|row| row.state);
        (row(0), row(1)) == (Some(State::Working), Some(State::NeedsYou))
    });
    for session in &theirs {
        window.desk(DeskOrder::Cancel(session.clone()));
        window.after_turn(session, 1);
        window.send(To::Session(session.clone()), "/task-mode first-principles").unwrap();
        assert_eq!(window.page(session, |page| page.transcript.commands.len() == 1).transcript.turns.len(), 1);
    }

    window.send(To::Session(theirs[0].clone()), "unanswered").unwrap();
    let is_shown = |turn: &Turn| turn.end.is_none() && !turn.guidance.is_empty();
    window.page(&theirs[0], |page| page.transcript.turns.get(1).is_some_and(is_shown));

    let nowhere =
        To::New { folder: home.project().join("typo").display().to_string(), preset: None, mode: Mode::Normal };
    assert_eq!(window.send(nowhere, "Hello").unwrap_err().why.key, "desk-no-folder");
    let ours = window.send(new_session(&home, "minimal", Mode::FirstPrinciples), "/etc/hosts is wrong").unwrap();
    assert!(is_guided(&request_with(&provider, "/etc/hosts")));
    assert_eq!(window.after_turn(&ours, 1).transcript.turns[0].answer, "Done.");
    assert!(window.send(To::Session(ours.clone()), "/task-mod").unwrap_err().could_be_prompt);
    let listing = window.listing(|listing| listing.row(&ours).is_some_and(|row| row.session.title == "A title"));
    let row = &listing.rows[0];
    assert_eq!((row.session.project(), &*row.session.preset, listing.rows.len()), ("reef", "minimal", 3));
    assert!(listing.rows.iter().all(|row| row.mode == Mode::FirstPrinciples));
    assert!(listing.presets.iter().any(|preset| preset.id == route::AUTO));
}

#[test]
fn names_that_another_plugin_owns_stay_its_own() {
    let (home, provider) = (home_with(PATIENT), agent(&Gate::default()));
    let other = "export const inject = ['commands', 'agentPresets']
        export async function apply(ctx) {
          const handler = () => ({ kind: 'success', text: 'theirs' })
          ctx.commands.register({ name: 'task-mode', description: 'Theirs', handler })
          await ctx.agentPresets.register({ id: 'auto', plugins: [] })
        }";
    fs::write(home.path().join("other.mjs"), other).unwrap();
    let patch = fs::read_to_string(home.patch_file()).unwrap();
    fs::write(home.patch_file(), patch + "\n- insert:\n    - id: other\n      name: ./other.mjs\n").unwrap();
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);

    let report = home.run(&["doctor"]).ok();
    assert!(report.contains("owns the name `auto`") && report.contains("owns the name `/task-mode`"), "{report}");
    let session = dsh.create_session_with("auto");
    assert_eq!(dsh.command(&session, "/task-mode"), Ok("theirs".into()));
    window.desk(DeskOrder::SetMode(session.clone(), Mode::FirstPrinciples));
    window.listing(|listing| listing.row(&session).is_some_and(|row| row.mode == Mode::FirstPrinciples));
    dsh.prompt(&session, "Hello");
    assert!(is_guided(&request_with(&provider, "Hello")));
    assert_eq!(window.after_turn(&session, 1).route, None);
}
