//! What a save of the settings promises.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use tidepool::store::settings::{self, Settings};

fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value.as_object() {
        Some(table) => table.iter().flat_map(|(key, value)| leaves(value, &format!("{path}/{key}"))).collect(),
        None => vec![path.to_owned()],
    }
}

/// Values that might take its place. `refusal` is what the reader says to a wrong word, and may list the right ones.
fn others(value: &Value, refusal: &str) -> Vec<Value> {
    let words = ["潮\n \"x\"", "zh", "bot:hard"].into_iter().chain(refusal.split(['`', ' ', ',', '"']));
    match value {
        Value::Bool(on) => vec![json!(!on)],
        Value::Number(number) => match (number.as_i64(), number.as_f64().unwrap()) {
            (Some(whole), _) => [whole + 1, whole - 1, whole * 2].map(Value::from).into(),
            (None, real) => vec![json!(real + 0.125), json!(real - 0.125)],
        },
        Value::Array(items) if !items.is_empty() => vec![json!(items[1..])],
        Value::Array(_) => words.map(|word| json!([word])).collect(),
        _ => words.map(Value::from).collect(),
    }
}

#[test]
fn every_setting_survives_a_restart_and_changes_no_other() {
    let mut before = Settings::default();
    before.pet.pets_mut();
    before.race.snoozed_until = Some(1);
    let tree = json!(before);
    let paths = leaves(&tree, "");
    assert!(paths.len() > 50, "{paths:?}");
    for path in paths {
        let with = |value: Value| {
            let mut tree = tree.clone();
            *tree.pointer_mut(&path).unwrap() = value;
            serde_json::from_value::<Settings>(tree)
        };
        let refusal = with(json!("?")).err().map(|why| why.to_string()).unwrap_or_default();
        let changed = others(tree.pointer(&path).unwrap(), &refusal).into_iter().flat_map(with);
        let (after, loaded) = changed
            .filter(|after| *after != before)
            .find_map(|after| {
                let folder = tempfile::tempdir().unwrap();
                settings::Unsaved::default().save(folder.path(), &Settings::default(), &before).unwrap();
                settings::Unsaved::default().save(folder.path(), &before, &after).ok()?;
                Some((after, settings::load(folder.path()).unwrap()))
            })
            .unwrap_or_else(|| panic!("no other value of {path} could be saved"));
        assert_eq!(loaded, after, "{path}");
    }
}

#[test]
fn a_reader_never_meets_half_a_save() {
    let (folder, is_done) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let versions = ["a", "b"].map(|letter| {
        let mut version = Settings::default();
        version.chess.blue_prompt = letter.repeat(20_000);
        version
    });
    let save =
        |turn: usize| settings::Unsaved::default().save(folder.path(), &versions[turn % 2], &versions[1 - turn % 2]);
    save(0).unwrap();
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            let saved = (1..100).try_for_each(|turn| save(turn).map(drop));
            is_done.store(true, Ordering::SeqCst);
            saved
        });
        while !is_done.load(Ordering::SeqCst) {
            assert!(std::fs::read(settings::path(folder.path())).unwrap().len() > 20_000);
        }
        writer.join().unwrap().unwrap();
    });
}
