use serde_json::json;
use tidepool::packs::memory::read;
use tidepool::pet::Speaker;

use super::*;

#[test]
fn old_chats_are_read_whole() {
    let home = Home::new();
    assert_eq!(read(&home.path()), Ok(Vec::new()));

    let (file, long) = (home.path().join("dsh-pet/memory.json"), "长".repeat(2 << 20));
    let memory = json!({
        "main": {"main": {"messages": [
            {"role": "user", "content": "你好", "ts": 1_700_000_000_000_i64},
            {"role": "system", "content": "Not part of the chat"},
            {"role": "assistant", "content": long},
        ]}, "quiet": {"messages": []}},
        "pig": {"pig1": {"messages": [{"role": "user", "content": "Oink", "ts": "5"}, {"role": "user", "content": null}]}},
    });
    write(&file, format!("\u{feff}{memory}"));
    let chats = read(&home.path()).unwrap();
    let whose: Vec<_> = chats.iter().map(|chat| (chat.species(), &*chat.pet)).collect();
    assert_eq!(whose, [("dsh-pet".into(), "main"), ("dsh-pet:pig".into(), "pig1")]);
    assert!(chats[0].messages == [(Speaker::User, "你好".into(), 1_700_000_000_000), (Speaker::Pet, long, 0)]);
    assert_eq!(chats[1].messages, [(Speaker::User, "Oink".into(), 5)]);

    write(&file, "{\"main\": {");
    says(&[read(&home.path()).unwrap_err()], &["memory.json", "line 1"]);
    fs::File::create(&file).unwrap().set_len(257 << 20).unwrap();
    says(&[read(&home.path()).unwrap_err()], &["memory.json", "256 MiB"]);
}
