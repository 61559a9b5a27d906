//! Murmurs spend tokens only when they may.

use std::time::Duration;

use tidepool::hub::{Command, Hub, PetOrder, PetUpdate, Speech, Update};

use super::{WHALE, set};
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider};
use crate::support::window::Window;
use crate::support::{Home, PATIENCE};

/// Long enough for a timer of one second to have fired if it were going to.
const A_WHILE: Duration = Duration::from_millis(2_500);

#[test]
fn the_timer_runs_only_in_an_attended_window_up_to_a_cap_that_lasts() {
    // The cap starts anew at midnight.
    while tidepool::store::local_now().time() > jiff::civil::time(23, 57, 0, 0) {
        std::thread::sleep(A_WHILE);
    }
    let provider = Provider::start(|request| match request["system"].to_string().contains("Sloth") {
        true => Answer::hang(),
        false => Answer::text("\"Blub blub.\"\nAnything else?"),
    });
    let home = Home::connected();
    let pets = "[pet.pets.slow]\nname = 'Sloth'\n[pet.pets.whale]\nmurmurs = true";
    let allow =
        |more: &str| set(&home, &format!("murmur_seconds = 1\nmurmurs_a_day = 2\nstickers = true\n{more}\n{pets}"));
    allow("");
    let _dsh = Dsh::start(&home, &provider);
    let sent_after_a_while = || {
        std::thread::sleep(A_WHILE);
        provider.requests().iter().filter(|request| !request["system"].to_string().contains("Sloth")).count()
    };

    // This one is no window, and meanwhile waits out a murmur that never ends.
    let (sender, timed_out) = std::sync::mpsc::channel();
    let stand_in = Hub::start(home.path(), move |update| {
        if let Update::Pet(PetUpdate::Failed { why, .. }) = update {
            sender.send(why).ok();
        }
    });
    let stand_in = stand_in.unwrap();
    [Command::StandIn, Command::WatchAgent, Command::Pet(PetOrder::Murmur("slow".into()))]
        .into_iter()
        .for_each(|command| stand_in.send(command));
    assert_eq!(sent_after_a_while(), 0, "with no window");

    allow("do_not_disturb = true");
    let mut window = Window::attached(&home);
    assert_eq!(sent_after_a_while(), 0, "while not to be disturbed");
    window.pet(PetOrder::Attend(vec!["another".into()]));
    window.catch_up();
    allow("");
    window.catch_up();
    assert_eq!(sent_after_a_while(), 0, "while unattended");
    allow("broken");
    window.pet(PetOrder::Attend(vec![super::WHALE.into()]));
    assert_eq!(sent_after_a_while(), 0, "with settings that broke since they were read");

    window.pet(PetOrder::Attend(vec!["another".into()]));
    window.catch_up();
    allow("");
    window.pet(PetOrder::SetFact { pet: WHALE.into(), id: None, text: "Lives in Atlantis".into() });
    window.chat("I am from Atlantis").unwrap();
    window.pet(PetOrder::Attend(vec![super::WHALE.into()]));
    for _ in 0..2 {
        let said = window.ending_of(WHALE).unwrap();
        assert!(said.kind == Speech::Murmur && said.text == "Blub blub." && said.sticker.is_some(), "{said:?}");
        assert!(!provider.requests().pop().unwrap().to_string().contains("Atlantis"));
    }
    drop(window);
    let mut window = Window::attached(&home);
    assert_eq!(sent_after_a_while(), 3, "past the cap");
    window.pet(PetOrder::Murmur(WHALE.into()));
    window.ending_of(WHALE).unwrap();

    let why = timed_out.recv_timeout(PATIENCE).unwrap();
    assert!(why.to_string().contains("30 seconds"), "{why}");
    assert!(window.tokens().murmurs > 3 * 147, "the one that timed out is estimated");
}
