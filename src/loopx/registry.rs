//! Reads bindings straight from a project's registry, which runs nothing and costs next to nothing.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::wire::{is_id, line};
use super::{HOST, REGISTRY};
use crate::desk::goal::Binding;
use crate::text::Message;
use crate::{files, msg};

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

/// Refuses a project whose state is kept outside it, where neither the agent's sandbox nor ours can write.
pub fn check_runtime(folder: &str) -> Result<(), Message> {
    // Any other fault is for the call itself to name.
    let Ok(project) = Path::new(folder).canonicalize() else { return Ok(()) };
    let root = runtime_root(&project);
    let real = root.ancestors().find_map(|path| path.canonicalize().ok());
    if real.is_some_and(|real| real.starts_with(&project)) {
        return Ok(());
    }
    Err(msg!("loopx-state-outside", path = line(&root.to_string_lossy())))
}

/// As the launcher and LoopX choose it.
fn runtime_root(project: &Path) -> PathBuf {
    let own = project.join(".loopx/runtime");
    let Some(registry) = read(&project.join(REGISTRY)).filter(|_| !own.is_dir()) else { return own };
    let named = registry["common_runtime_root"].as_str().filter(|root| !root.is_empty()).unwrap_or("~/.loopx");
    match named.strip_prefix("~/") {
        Some(rest) => std::env::home_dir().unwrap_or_default().join(rest),
        None => project.join(named),
    }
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

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;

    #[test]
    fn state_outside_the_project_is_refused() {
        let project = tempfile::tempdir().unwrap();
        let is_usable = || check_runtime(project.path().to_str().unwrap()).is_ok();
        assert!(is_usable());
        fs::create_dir(project.path().join(".loopx")).unwrap();
        let inside = json!(project.path().join("state"));
        for (root, expected) in [
            (inside, true),
            (json!("state"), true),
            (json!("../state"), false),
            (json!("~/.loopx"), false),
            (Value::Null, false),
        ] {
            fs::write(project.path().join(REGISTRY), json!({"common_runtime_root": root}).to_string()).unwrap();
            assert_eq!(is_usable(), expected, "{root}");
        }
        fs::create_dir(project.path().join(".loopx/runtime")).unwrap();
        assert!(is_usable());
    }
}
