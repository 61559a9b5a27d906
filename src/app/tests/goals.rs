//! The GoalBar and its dialogs. What takes DSH and LoopX is tested in `tests/it/goals`.

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use super::rig::{Player, WIDE};
use crate::app::bridge::{Bridge, Prefs};
use crate::app::goals::Goals;
use crate::app::input::{Control, Device};
use crate::app::ui::{Focus, Spot};
use crate::app::viewport::Viewport;
use crate::app::{Screen, demo};
use crate::desk::goal::{Binding, Goal, Stop};
use crate::files::data_folder;
use crate::hub::{Command, Creation, DeskOrder, GoalsView};
use crate::store::Store;
use crate::text::Lang;

fn store_goal(home: &Path, name: &str) {
    let binding = Binding { folder: "reef".into(), goal: name.into(), agent: "dsh".into(), session: name.into() };
    let mut goal = Goal::new(binding, name.into(), Stop::NotStarted);
    goal.step(0, |continuation, plan| continuation.resume(plan, &Default::default()));
    Store::open(&data_folder(home)).unwrap().add_goal(&goal).unwrap();
}

fn store_gated_goal(home: &Path) {
    store_goal(home, "first");
    let store = Store::open(&data_folder(home)).unwrap();
    let (id, mut goal) = store.goals().unwrap().remove(0);
    goal.continuation.halt(Stop::Gate);
    store.save_goal(id, &goal).unwrap();
}

fn stops(player: &Player) -> Vec<Option<Stop>> {
    player.get::<Goals>().view.goals.iter().map(|view| view.goal.continuation.stop().cloned()).collect()
}

#[test]
fn the_bar_is_on_every_screen_and_no_control_lies_under_it() {
    for size in [(640, 480), (700, 1000), WIDE] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), Device::Gamepad, size);
        player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
        demo::stage(player.app.world_mut(), Screen::GoalBar, Lang::En);
        let view = player.get::<Goals>().view.clone();
        for &screen in Screen::value_variants() {
            demo::stage(player.app.world_mut(), screen, Lang::En);
            player.app.world_mut().resource_mut::<Goals>().view = view.clone();
            player.frames(5);
            let (viewport, focus) = (player.get::<Viewport>(), player.get::<Focus>());
            assert!(focus.covered || player.sees("goal-bar"), "{screen:?} at {size:?}");
            assert!(viewport.content().height() >= 505.0 && viewport.content().top() > viewport.goal_bar().bottom());
            for (route, (spot, rect)) in player.routes().iter().zip(&focus.spots) {
                let is_its_own = spot.0.starts_with("goal-bar") || spot.0 == "goal-switch";
                assert_eq!(rect.intersects(viewport.goal_bar()), is_its_own, "{spot:?} on {screen:?} at {size:?}");
                assert!(route.is_some(), "{spot:?} cannot be reached on {screen:?} at {size:?}");
            }
        }
    }
}

#[test]
fn stored_goals_come_back_paused_and_every_device_steers_the_one_on_show() {
    for device in [Device::Mouse, Device::Keyboard, Device::Gamepad] {
        let home = tempfile::tempdir().unwrap();
        ["first", "second"].into_iter().for_each(|name| store_goal(home.path(), name));
        let mut player = Player::start(home.path(), device, WIDE);
        player.until("the goals", |player| stops(player) == [Some(Stop::Interrupted), Some(Stop::Interrupted)]);

        player.choose(Spot("goal-bar-resume", 2));
        let lacks_loopx = Some(Stop::Error(crate::msg!("loopx-not-set-up")));
        player.until("it to fail", |player| stops(player) == [Some(Stop::Interrupted), lacks_loopx.clone()]);
        player.choose("goal-switch");
        player.choose("goal-bar");
        player.choose("goal-hand-off");
        player.go_to(Spot("goal-heir", 0));
        player.choose("goal-stay");
        player.choose("goal-unbind");
        player.choose("sure");
        player.until("one to be left", |player| stops(player) == [lacks_loopx.clone()]);
        assert_eq!(Store::open(&data_folder(home.path())).unwrap().goals().unwrap()[0].1.objective, "second");

        player.choose("goal-bar");
        player.choose("goal-set-up");
        player.go_to("loopx-look");
        assert!(!data_folder(home.path()).join("loopx").exists());
    }
}

#[test]
fn the_bars_button_loses_the_focus_when_it_turns_into_resume() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
    demo::stage(player.app.world_mut(), Screen::GoalBar, Lang::En);
    player.go_to(Spot("goal-bar-pause", 1));
    Arc::make_mut(&mut player.app.world_mut().resource_mut::<Goals>().view).goals[0].goal.continuation.interrupt();
    player.frames(3);
    assert!(player.sees(Spot("goal-bar-resume", 1)) && player.focus() != "goal-bar-resume");
}

#[test]
fn stopping_a_session_on_the_desk_pauses_its_goal() {
    let home = tempfile::tempdir().unwrap();
    store_gated_goal(home.path());
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the goal", |player| stops(player) == [Some(Stop::Gate)]);
    player.get::<Bridge>().send(Command::Desk(DeskOrder::Cancel("first".into())));
    player.until("the pause", |player| stops(player) == [Some(Stop::Paused)]);
}

#[test]
fn a_gate_that_alerts_can_be_paused_and_one_that_is_cut_cannot_be_approved() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
    demo::stage(player.app.world_mut(), Screen::Goal, Lang::En);
    let mut view = (*player.get::<Goals>().view).clone();
    view.goals[0].goal.continuation.overrule(Stop::Interrupted);
    view.goals[0].goal.plan.todos.last_mut().unwrap().is_cut = true;
    player.app.world_mut().resource_mut::<Goals>().view = Arc::new(view);
    player.frames(4);
    let sees = |name: &str| player.get::<Focus>().spots.iter().any(|(spot, _)| spot.0 == name);
    assert_eq!(["goal-pause", "goal-reject", "goal-approve"].map(sees), [true, true, false]);
}

#[test]
fn a_broken_loopx_can_be_uninstalled_which_pauses_a_goal_at_its_gate() {
    let home = tempfile::tempdir().unwrap();
    store_gated_goal(home.path());
    let folder = data_folder(home.path()).join("loopx");
    std::fs::create_dir(&folder).unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the goal", |player| stops(player) == [Some(Stop::Gate)]);
    player.app.world_mut().resource_scope::<Goals, _>(|world, mut goals| goals.open_for("other", world.resource()));
    player.until("the survey", |player| player.get::<Goals>().view.setup.survey.is_some());
    player.frames(4);
    player.choose("loopx-uninstall");
    player.choose("sure");
    player.until("it to go", |player| !player.get::<Goals>().view.setup.has_folder);
    assert_eq!((stops(&player), folder.exists()), (vec![Some(Stop::Paused)], false));
}

#[test]
fn a_refused_goal_keeps_what_was_typed() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Mouse, WIDE);
    player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
    player.app.world_mut().resource_scope::<Goals, _>(|world, mut goals| {
        let mut view = GoalsView::default();
        view.setup.is_ready = true;
        goals.view = Arc::new(view);
        goals.open_for("session", world.resource::<Bridge>());
    });
    let refusal = |player: &mut Player, key: &str| {
        player.choose("goal-start");
        player.until(
            key,
            |player| matches!(&player.get::<Goals>().view.creation, Creation::Failed(why) if why.key == key),
        );
    };
    for (field, text, key) in
        [("goal-objective", "Tidy the reef", "goal-no-todo"), ("goal-todos", "Sweep", "loopx-not-set-up")]
    {
        player.choose(field);
        player.type_text(text);
        refusal(&mut player, key);
    }
}

#[test]
fn a_gate_is_never_the_default_and_the_caps_are_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
    demo::stage(player.app.world_mut(), Screen::Goal, Lang::En);
    player.frames(4);
    assert!(player.get::<Focus>().spots.iter().any(|(spot, _)| spot.0 == "goal-approve"));
    assert_eq!(player.focus(), "goal-close");
    player.press(Control::Back);
    demo::stage(player.app.world_mut(), Screen::Spending, Lang::En);
    player.choose(Spot("goal-rounds", 1));
    assert_eq!(player.get::<Prefs>().settings.goals.rounds, 30);
    player.until("the file", |_| crate::store::settings::load(&data_folder(home.path())).unwrap().goals.rounds == 30);
}
