//! Opening a replay file: dropped on the window, or by its path.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Replays;
use crate::app::bridge::Bridge;
use crate::app::ui::{Kit, Tone, paint};
use crate::hub::{Command, ReplayOrder};
use crate::tr;

const LONGEST_PATH: usize = 4_096;

pub(super) fn take_dropped(mut drops: MessageReader<FileDragAndDrop>, bridge: Res<Bridge>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        bridge.send(Command::Replay(ReplayOrder::OpenFile(path.clone())));
    }
}

/// It stays open until a replay does, so that a path with a typo can be mended.
pub(super) fn ask_for_path(mut kit: Kit, mut replays: ResMut<Replays>) {
    let (Some(path), lang) = (&mut replays.path, kit.lang()) else { return };
    let (mut pressed, mut submitted) = (None, false);
    let left = kit.dialog("open-replay", 560.0, |kit, ui| {
        paint::heading(ui, tr!(lang, "replay-open-title"));
        paint::quiet(ui, tr!(lang, "replay-open-about"));
        let row = paint::row(ui, 38.0);
        submitted = kit.text_field(ui, "path", row, path, &tr!(lang, "replay-open-hint"), LONGEST_PATH).submitted;
        let tone = if path.trim().is_empty() { Tone::Dim } else { Tone::Primary };
        pressed =
            kit.buttons(ui, &[("open", tr!(lang, "replay-open"), tone), ("close", tr!(lang, "cancel"), Tone::Plain)]);
        kit.focus.prefer("path");
    });
    if (submitted || pressed == Some("open")) && !path.trim().is_empty() {
        kit.bridge.send(Command::Replay(ReplayOrder::OpenFile(as_pasted(path))));
    } else if left || pressed == Some("close") {
        replays.path = None;
    }
}

/// File managers copy a path with quotes or as an address, and people write `~`.
fn as_pasted(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let address =
        reqwest::Url::parse(text).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
    let at_home = || Some(std::env::home_dir()?.join(text.strip_prefix("~/")?));
    address.or_else(at_home).unwrap_or_else(|| text.into())
}
