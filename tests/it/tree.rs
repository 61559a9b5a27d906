//! Rules about the source tree itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::files_under;

/// From the bottom. A module may use any floor below its own.
const FLOORS: [&[&str]; 5] = [
    &["chess", "games", "race", "pet", "desk", "activity", "text"],
    &["files", "clock"],
    &["dsh", "store", "loopx", "packs", "os"],
    &["hub"],
    &["app", "cli"],
];
const NOT_IN_RULES: [&str; 9] =
    ["bevy", "tokio", "rusqlite", "reqwest", "std::fs", "std::thread", "Instant::now", "SystemTime", "Timestamp::now"];

fn read_all(folder: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |file: PathBuf| (file.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(&file).unwrap());
    files_under(&root).into_iter().map(read).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn imports_point_down() {
    let floor = |module: &str| FLOORS.iter().position(|floor| floor.contains(&module));
    for (file, text) in read_all("src") {
        let module = words(file.to_str().unwrap()).next().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = floor(module).unwrap_or_else(|| panic!("{module} has no floor"));
        for rest in text.split("crate::").skip(1) {
            let path = if rest.starts_with('{') { rest.split(';').next() } else { words(rest).next() };
            for (used, theirs) in words(path.unwrap()).filter_map(|word| Some((word, floor(word)?))) {
                let sideways = matches!((module, used), (_, "activity" | "text") | ("race", "games") | ("cli", "app"));
                assert!(used == module || theirs < own || sideways, "{file:?} uses {used}");
            }
        }
        if own == 0 {
            assert!(!NOT_IN_RULES.iter().any(|impure| text.contains(impure)), "{file:?} is not pure");
        }
    }
}

/// Each key of a language, with the variables that it takes.
fn strings(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut strings = BTreeMap::<String, BTreeSet<String>>::new();
    let mut key = String::new();
    for line in read_all(&format!("assets/locales/{lang}")).iter().flat_map(|(_, text)| text.lines()) {
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            key = line.split(' ').next().unwrap().to_owned();
        } else if !line.starts_with(' ') {
            continue;
        }
        strings
            .entry(key.clone())
            .or_default()
            .extend(line.split("{ $").skip(1).map(|rest| words(rest).next().unwrap().to_owned()));
    }
    strings
}

#[test]
fn every_string_exists_in_both_languages_and_is_used() {
    let english = strings("en");
    let chinese = strings("zh");
    assert_eq!(english.iter().find(|(key, variables)| chinese.get(*key) != Some(variables)), None);
    assert_eq!(english.len(), chinese.len());

    let source: String = read_all("src")
        .into_iter()
        .filter(|(file, _)| !file.starts_with("text/mod.rs"))
        .map(|(_, text)| text)
        .collect();
    let source = source.replace("include_str!(", "");
    let calls = source.split("msg!(").skip(1).chain(source.split("tr!(").skip(1));
    for key in calls.map(|rest| rest.split('"').nth(1).unwrap()) {
        assert!(english.contains_key(key), "no string for {key}");
    }
    let locales: String = read_all("assets/locales/en").into_iter().map(|(_, text)| text).collect();
    // The other keys are put together from an id.
    for key in english.keys().filter(|key| !["bonus-", "game-", "fact-"].iter().any(|family| key.starts_with(family))) {
        assert!(source.contains(&format!("\"{key}\"")) || locales.contains(&format!("{{ {key} }}")), "{key} is unused");
    }
}
