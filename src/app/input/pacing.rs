//! Spreads input over frames where it would be misread within one.

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::{EguiInput, egui};

use super::keys::{COMMANDS, SHIFTS};
use crate::app::ui::Composition;

/// Strokes that wait for the next frame.
#[derive(Resource, Default)]
pub struct Backlog(pub Vec<KeyboardInput>);

/// A frame's keys are all read with the modifiers as they are at its end, so a quick Shift+Enter would be Enter.
/// A modifier's change after a key, and all that follows it, therefore waits for the next frame.
pub fn pace_keys(
    mut strokes: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut losses: MessageReader<KeyboardFocusLost>,
    mut backlog: ResMut<Backlog>,
) {
    let (had_backlog, waiting) = (!backlog.0.is_empty(), &mut backlog.0);
    waiting.extend(cursor.read(&strokes).cloned());
    let is_modifier = |stroke: &KeyboardInput| SHIFTS.contains(&stroke.key_code) || COMMANDS.contains(&stroke.key_code);
    let key = waiting.iter().position(|stroke| stroke.state.is_pressed() && !is_modifier(stroke));
    let cut = key.and_then(|key| (key..waiting.len()).find(|&index| is_modifier(&waiting[index])));
    // A modifier that went down after the focus was lost would stay down.
    let cut = cut.filter(|_| losses.is_empty());
    losses.clear();
    let now = waiting.drain(..cut.unwrap_or(waiting.len()));
    if cut.is_some() || had_backlog {
        strokes.clear();
        strokes.write_batch(now);
        cursor.clear(&strokes);
    }
}

/// egui looks for what was pressed where the pointer is at the end of the frame, so a quick flick would grab the
/// wrong thing. All that follows a button's change therefore waits for the next frame.
pub fn pace_egui(
    mut input: Single<&mut EguiInput>,
    mut waiting: Local<Vec<egui::Event>>,
    mut modifiers: Local<egui::Modifiers>,
    mut composition: Local<Composition>,
) {
    composition.drop_its_keys(&mut input.events);
    // bevy_egui also repeats the modifiers in every frame, and egui asks for another frame after any event.
    waiting.extend(input.events.drain(..).filter(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *modifiers, *now) != *now,
        // The focus is ours to move.
        egui::Event::Key { key: egui::Key::Tab, .. } => false,
        _ => true,
    }));
    let button = waiting.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
    let count = button.map_or(waiting.len(), |index| index + 1);
    input.events.extend(waiting.drain(..count));
}
