//! Gamepads, read by a thread that sleeps until one has news. Bevy's own reader would need frames to poll in.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use gilrs::{Axis, Button, EventType, GilrsBuilder};

use super::{Control, Device, Intents, Source, bound};
use crate::app::bridge::{Bridge, Prefs};
use crate::app::presence::Presence;
use crate::app::shell::Toasts;
use crate::msg;
use crate::store::controls::Input;
use crate::text::{inert_line, shorten};

/// A stick is pushed past the first and let go within the second, so that a shaky thumb is one press.
const PUSHED: f32 = 0.55;
const LET_GO: f32 = 0.4;
/// A pulled pad reads as ready, with nothing to say, until the system has noticed. That must not be a busy loop.
const MOST_EMPTY_READS: u32 = 50;
const BREATHER: Duration = Duration::from_millis(15);

/// The sticks cannot be rebound, so a pad can always move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Button(Input),
    Stick(Control),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Plugged(String),
    Unplugged,
    Down(Part),
    Up(Part),
}

#[derive(Resource, Default)]
pub struct Pads {
    pub inbox: Arc<Inbox>,
    /// The one that the last press came from, if it came from a pad.
    pub(super) in_use: Option<usize>,
}

#[derive(Default)]
pub struct Inbox {
    changes: Mutex<Vec<(usize, Change)>>,
    /// A gamepad reports to every program, whichever has the focus.
    is_deaf: AtomicBool,
}

impl Inbox {
    /// Returns whether the window should wake for it.
    pub fn post(&self, pad: usize, change: Change) -> bool {
        let is_wanted = !(matches!(change, Change::Down(_) | Change::Up(_)) && self.is_deaf.load(Ordering::SeqCst));
        if is_wanted {
            self.changes.lock().expect("nothing panics with it").push((pad, change));
        }
        is_wanted
    }
}

/// Only a real window listens to real pads.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |pads: Res<Pads>, bridge: Res<Bridge>, proxy: Res<EventLoopProxyWrapper>| {
        let (inbox, has_news, proxy) = (pads.inbox.clone(), bridge.news_flag(), (**proxy).clone());
        std::thread::spawn(move || {
            watch(|pad, change| {
                if inbox.post(pad, change) {
                    has_news.store(true, Ordering::SeqCst);
                    proxy.send_event(WinitUserEvent::WakeUp).ok();
                }
            })
        });
    });
}

fn watch(report: impl Fn(usize, Change)) {
    // Force feedback would bring a thread that ticks twenty times a second.
    let mut gilrs = match GilrsBuilder::new().with_force_feedback(false).build() {
        Ok(gilrs) => gilrs,
        Err(why) => return tracing::warn!("no gamepads: {why}"),
    };
    let (mut sticks, mut empty_reads) = (Sticks::default(), 0_u32);
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else {
            empty_reads = empty_reads.saturating_add(1);
            if empty_reads > MOST_EMPTY_READS {
                std::thread::sleep(BREATHER);
            }
            continue;
        };
        empty_reads = 0;
        let pad = usize::from(event.id);
        let changes = match event.event {
            EventType::Connected => vec![Change::Plugged(gilrs.gamepad(event.id).name().into())],
            EventType::Disconnected => {
                sticks.0.retain(|(owner, _)| *owner != pad);
                vec![Change::Unplugged]
            }
            EventType::ButtonPressed(button, _) => part_of(button).map(Change::Down).into_iter().collect(),
            EventType::ButtonReleased(button, _) => part_of(button).map(Change::Up).into_iter().collect(),
            EventType::AxisChanged(axis, value, _) => sticks.lean(pad, axis, value),
            _ => Vec::new(),
        };
        changes.into_iter().for_each(|change| report(pad, change));
    }
}

fn part_of(button: Button) -> Option<Part> {
    let name = match button {
        Button::South => "A",
        Button::East => "B",
        Button::West => "X",
        Button::North => "Y",
        Button::LeftTrigger => "LB",
        Button::RightTrigger => "RB",
        Button::LeftTrigger2 => "LT",
        Button::RightTrigger2 => "RT",
        Button::LeftThumb => "L3",
        Button::RightThumb => "R3",
        Button::Start => "Start",
        Button::Select => "Select",
        Button::DPadUp => "Up",
        Button::DPadDown => "Down",
        Button::DPadLeft => "Left",
        Button::DPadRight => "Right",
        _ => return None,
    };
    Input::find(Device::Gamepad, name).map(Part::Button)
}

/// The ways in which each pad's sticks are pushed.
#[derive(Default)]
struct Sticks(Vec<(usize, Control)>);

impl Sticks {
    fn lean(&mut self, pad: usize, axis: Axis, value: f32) -> Vec<Change> {
        let (less, more) = match axis {
            Axis::LeftStickX => (Control::Left, Control::Right),
            Axis::LeftStickY => (Control::Down, Control::Up),
            Axis::RightStickY => (Control::ScrollDown, Control::ScrollUp),
            _ => return Vec::new(),
        };
        let change = |(control, reach): (Control, f32)| match self.0.iter().position(|way| *way == (pad, control)) {
            Some(index) if reach < LET_GO => Some(Change::Up(Part::Stick(self.0.remove(index).1))),
            None if reach > PUSHED => {
                self.0.push((pad, control));
                Some(Change::Down(Part::Stick(control)))
            }
            _ => None,
        };
        [(less, -value), (more, value)].into_iter().filter_map(change).collect()
    }
}

pub(super) fn read(
    mut pads: ResMut<Pads>,
    mut intents: ResMut<Intents>,
    mut toasts: ResMut<Toasts>,
    presence: Res<Presence>,
    prefs: Res<Prefs>,
) {
    let is_deaf = intents.away || presence.is_unseen();
    pads.inbox.is_deaf.store(is_deaf, Ordering::SeqCst);
    intents.held.retain(|(source, _)| !(is_deaf && matches!(source, Source::Pad(..))));
    let changes = std::mem::take(&mut *pads.inbox.changes.lock().expect("nothing panics with it"));
    for (pad, change) in changes {
        match change {
            Change::Plugged(_) | Change::Down(_) if is_deaf => {}
            Change::Plugged(name) => toasts.brief(msg!("pad-plugged", name = shorten(&inert_line(&name), 48))),
            Change::Unplugged => {
                intents.held.retain(|(source, _)| !matches!(source, Source::Pad(owner, _) if *owner == pad));
                if pads.in_use.take_if(|used| *used == pad).is_some() && !is_deaf {
                    (intents.unplugged, intents.stirred, intents.device) = (true, true, Device::Keyboard);
                    toasts.notice(msg!("pad-unplugged"));
                }
            }
            Change::Down(part) => {
                let (input, controls) = match part {
                    Part::Button(input) => (Some(input), bound(&prefs.settings.controls, Device::Gamepad, input)),
                    Part::Stick(control) => (None, vec![control]),
                };
                pads.in_use = Some(pad);
                intents.press(Source::Pad(pad, part), input, controls);
            }
            Change::Up(part) => intents.release(Source::Pad(pad, part)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_is_news_only_when_it_is_pushed_or_let_go() {
        let mut sticks = Sticks::default();
        let path = [0.1, 0.3, 0.6, 0.5, 0.6, 0.45, 1.0, -0.9, -0.2, 0.0];
        let changes: Vec<_> = path.into_iter().flat_map(|value| sticks.lean(0, Axis::LeftStickX, value)).collect();
        let [left, right] = [Control::Left, Control::Right].map(Part::Stick);
        assert_eq!(changes, [Change::Down(right), Change::Down(left), Change::Up(right), Change::Up(left)]);
    }
}
