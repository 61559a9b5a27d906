//! What is erased leaves the disk, and dsh-pet's chats come in once.

use std::fs;

use serde_json::json;
use tidepool::hub::{PetOrder, PetUpdate};
use tidepool::pet::{Line, Speaker};
use tidepool::store::Store;

use super::{WHALE, set};
use crate::support::window::Window;
use crate::support::{Home, files_under};

fn is_on_disk(home: &Home, text: &str) -> bool {
    // Closing a database's file would drop this process's locks on it, so a child reads them.
    let files = files_under(&home.data()).into_iter().filter(|file| file.is_file());
    std::process::Command::new("grep").args(["-qaF", text]).args(files).status().unwrap().success()
}

#[test]
fn erased_and_rewritten_text_leaves_the_database_and_its_backups() {
    let home = Home::new();
    let store = Store::open(&home.data()).unwrap();
    for index in 0..300 {
        let (pet, text) = if index % 2 == 0 { (WHALE, "my diary ") } else { ("crab", "crab talk ") };
        let line =
            Line { speaker: Speaker::User, text: text.repeat(index + 1), sticker: None, is_whole: true, at_ms: 1 };
        store.add_chat_line(pet, &line).unwrap();
    }
    ["Lives in Atlantis", "Hates Mondays", "Likes tea"].into_iter().for_each(|it| store.add_fact(WHALE, it).unwrap());
    let backup = |name: &str| home.data().join(name).to_str().unwrap().to_owned();
    let database = rusqlite::Connection::open(backup("tidepool.db")).unwrap();
    database.execute("VACUUM INTO ?", [backup("tidepool.db.v2-1")]).unwrap();
    rusqlite::Connection::open(backup("tidepool.db.v1-1")).unwrap().execute_batch("CREATE TABLE older (id)").unwrap();

    let mut window = Window::open(&home);
    let before = window.memory();
    assert_eq!((before.total, before.lines.len()), (150, 100));
    let secrets = ["my diary", "Atlantis", "Mondays"];
    assert!(secrets.iter().all(|text| is_on_disk(&home, text)));
    window.pet(PetOrder::EraseHistory(WHALE.into()));
    window.pet(PetOrder::SetFact { pet: WHALE.into(), id: Some(before.facts[0].id), text: "Lives far away".into() });
    window.pet(PetOrder::EraseFact { pet: WHALE.into(), id: before.facts[1].id });
    let after = window.memory();
    assert_eq!(after.facts.iter().map(|fact| &fact.text).collect::<Vec<_>>(), ["Lives far away", "Likes tea"]);
    assert_eq!((after.total, store.chat_length("crab").unwrap()), (0, 150));
    assert_eq!(secrets.iter().find(|text| is_on_disk(&home, text)), None);
    window.pet(PetOrder::Forget(WHALE.into()));
    assert!(window.memory().facts.is_empty() && !is_on_disk(&home, "Likes tea"));
}

#[test]
fn a_removed_pet_is_forgotten_and_no_other() {
    let home = Home::new();
    let store = Store::open(&home.data()).unwrap();
    for pet in [WHALE, "crab"] {
        let line = Line { speaker: Speaker::User, text: "Hello".into(), sticker: None, is_whole: true, at_ms: 1 };
        store.add_chat_line(pet, &line).and(store.add_fact(pet, "Likes tea")).unwrap();
    }
    let mut window = Window::open(&home);
    window.pet(PetOrder::Forget("crab".into()));
    let kept = window.memory();
    assert_eq!((kept.total, kept.facts.len()), (1, 1));
    assert_eq!((store.chat_length("crab").unwrap(), store.facts("crab").unwrap().len()), (0, 0));
}

fn offer(window: &mut Window) -> usize {
    window.hear(|update| if let PetUpdate::ImportOffer(lines) = update { Some(lines) } else { None })
}

#[test]
fn the_chats_of_dsh_pet_are_offered_until_taken_or_declined_and_come_in_once() {
    let said = |role, content, ts| json!({"role": role, "content": content, "ts": ts});
    let messages = [said("user", "你好", 5), said("assistant", "嗯", 5), said("user", "你好", 5)];
    let chats = json!({"main": {"main": {"messages": messages}, "crab": {"messages": [said("user", "Snip", 9)]}}});
    for answer in [PetOrder::DeclineImport, PetOrder::Import(WHALE.into())] {
        let home = Home::new();
        set(&home, "[pet.pets.whale]\n[pet.pets.crab]");
        fs::create_dir(home.path().join("dsh-pet")).unwrap();
        fs::write(home.path().join("dsh-pet/memory.json"), chats.to_string()).unwrap();
        let mut window = Window::open(&home);
        window.chat("Said today").unwrap_err();
        window.pet(PetOrder::FindImport);
        assert_eq!(offer(&mut window), 4);
        for _ in 0..2 {
            window.pet(answer.clone());
            assert_eq!(offer(&mut window), 0);
        }
        drop(window);

        let mut window = Window::open(&home);
        window.pet(PetOrder::FindImport);
        assert_eq!(offer(&mut window), 0);
        let texts: Vec<_> = window.memory().lines.iter().map(|line| line.text.clone()).collect();
        let all = ["你好", "嗯", "你好", "Said today"];
        assert_eq!(texts, if answer == PetOrder::DeclineImport { &all[3..] } else { &all });
    }
}
