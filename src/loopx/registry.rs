//! Reads bindings straight from a project's registry, which runs nothing and costs next to nothing.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::wire::{is_id, line};
use super::{HOST, REGISTRY};
use crate::desk::goal::Binding;
use crate::files;

pub fn is_used_in(folder: &str) -> bool {
    Path::new(folder).join(REGISTRY).is_file()
}

/// Each DSH session's binding, with its goal's name. None if the registry is missing or cannot be read.
pub fn bindings(folder: &str) -> Option<Vec<(Binding, String)>> {
    let registry = read(&Path::new(folder).join(REGISTRY))?;
    let mut found = Vec::new();
    for goal in registry["goals"].as_array()? {
        let threads = goal["coordination"]["thread_agent_bindings"].as_array().into_iter().flatten();
        found.extend(threads.filter(|thread| thread["host_surface"] == HOST).filter_map(|thread| {
            let id = |value: &Value| value.as_str().filter(|id| is_id(id)).map(str::to_owned);
            let (agent, session) = (id(&thread["agent_id"])?, id(&thread["thread_id"])?);
            let binding = Binding { folder: folder.to_owned(), goal: id(&goal["id"])?, agent, session };
            let name = line(goal["display_name"].as_str().unwrap_or(&binding.goal));
            Some((binding, name))
        }));
    }
    Some(found)
}

/// `~/.loopx`, if the user's own LoopX keeps this project's state there. The agent cannot write to the list that says so.
pub(super) fn shared_state(project: &Path) -> Option<PathBuf> {
    let shared = std::env::home_dir()?.join(".loopx");
    let known = read(&shared.join("registry.global.json"))?;
    let own = json!(project.canonicalize().ok()?.join(REGISTRY).to_str()?);
    known["goals"].as_array()?.iter().any(|goal| goal["source_registry"] == own).then_some(shared)
}

fn read(path: &Path) -> Option<Value> {
    // Opening a pipe would wait for ever.
    let text = path.is_file().then(|| files::read_text(path).ok())???;
    match serde_json::from_str(&text).ok()? {
        // The strict form has a header first.
        Value::Array(mut parts) => parts.pop(),
        plain => Some(plain),
    }
}
