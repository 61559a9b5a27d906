use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use tidepool::hub::{Command, Hub, Update};
use tidepool::packs::Watch;

use super::*;
use crate::support::{PATIENCE, wait_for};

#[test]
fn the_hub_follows_packs_as_they_come_change_and_go() {
    let home = Home::new();
    let (sender, updates) = channel();
    let hub = Hub::start(home.path(), move |update| drop(sender.send(update))).unwrap();
    let until = |done: &dyn Fn(&Library) -> bool| {
        while !matches!(updates.recv_timeout(PATIENCE).unwrap(), Update::Library(library) if done(&library)) {}
    };
    let has = |library: &Library, id| library.find(id).id == id;
    hub.send(Command::WatchPacks);
    until(&|library| has(library, "whale"));
    assert!(pets(&home).is_dir());

    write_codex(&pets(&home).join("test-fox"), "{}");
    until(&|library| has(library, "codex:test-fox"));
    write(pets(&home).join("test-fox/pet.json"), r#"{"displayName": "Renamed"}"#);
    until(&|library| library.find("codex:test-fox").name.en == "Renamed");
    dsh_pet::write_plugin(&dsh_pet::installed(&home), "webm");
    until(&|library| library.find("dsh-pet").repertoire.clips.len() == 5);
    write_clips(&home.path().join("dsh-pet/main-animation/webm"), &["extra"]);
    until(&|library| library.find("dsh-pet").repertoire.clips.len() == 6);
    fs::remove_dir_all(pets(&home)).unwrap();
    until(&|library| !has(library, "codex:test-fox"));
    write_kind(&pets(&home), "pig", RESTING, &["rest"]);
    until(&|library| has(library, "dsh-pet:pig"));
    hub.send(Command::WatchPacks);
    until(&|library| has(library, "dsh-pet:pig"));
}

#[test]
fn only_a_change_to_a_pack_is_news() {
    let home = Home::new();
    write_kind(&home.path().join("dsh-pet/pet"), "pig", RESTING, &["rest"]);
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = wakes.clone();
    let mut watch = Watch::new(sources(&home), move || _ = counter.fetch_add(1, Ordering::SeqCst));
    assert_eq!(film(species(&watch.refresh().unwrap(), "dsh-pet:pig")).verify(), []);
    write(home.data().join("tidepool.db"), "busy");
    write(home.path().join("session.log"), "busy");
    // Events come in order, so any that the reading and writing above caused are counted before this one.
    fs::create_dir(home.project().join("codex")).unwrap();
    wait_for("a wake", || (wakes.load(Ordering::SeqCst) > 0).then_some(()));
    write(home.path().join("session.log"), "busy");
    assert_eq!(wakes.load(Ordering::SeqCst), 1);

    write(home.path().join("dsh-pet/memory.json"), "{}");
    assert!(watch.refresh().is_none());
    let before = wakes.load(Ordering::SeqCst);
    write_codex(&home.project().join("codex/pets/fox"), "{}");
    wait_for("a wake", || (wakes.load(Ordering::SeqCst) > before).then_some(()));
    assert_eq!(added(&watch.refresh().unwrap()), ["dsh-pet:pig", "codex:fox"]);
}
