//! The names of keys and buttons, as they are bound now.

use super::Kit;
use crate::app::input::{Control, Device};
use crate::tr;

impl Kit<'_, '_> {
    /// On the device that was used last. Empty if it has no key or button for the control.
    pub fn label(&self, control: Control) -> &'static str {
        self.prefs.settings.controls.label(control, self.intents.device)
    }

    /// Controls that belong together, as one name: `Q / E`, `←→` or `1-5`.
    pub fn labels(&self, controls: &[Control]) -> String {
        let labels: Vec<_> = controls.iter().map(|&it| self.label(it)).filter(|label| !label.is_empty()).collect();
        if labels.len() > 2 && labels.iter().zip(1..).all(|(label, digit)| label.parse() == Ok(digit)) {
            return format!("1-{}", labels.len());
        }
        labels.join(if labels.iter().all(|label| "←↑↓→".contains(label)) { "" } else { " / " })
    }

    /// The four directions.
    pub fn move_label(&self) -> String {
        self.labels(&[Control::Left, Control::Up, Control::Down, Control::Right])
    }

    pub fn hint_all(&mut self, controls: &[Control], does: String) {
        let keys = self.labels(controls);
        if !keys.is_empty() {
            self.hints.0.push((keys, does));
        }
    }

    /// What the hint line says instead, while a field or a rebinding takes the keys.
    pub fn overriding_hints(&self) -> Option<Vec<(String, String)>> {
        let stop = if self.intents.device == Device::Gamepad { self.label(Control::Back) } else { "Esc" };
        let typing = || vec![(stop.into(), tr!(self.lang(), "hint-stop-typing"))];
        self.intents.is_listening.then(Vec::new).or(self.focus.is_typing.then(typing))
    }
}
