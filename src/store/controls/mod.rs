//! Which keys and buttons do what: `[controls]` in the settings.

mod control;
mod names;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::control::{Control, Group};
pub use self::names::Input;
use crate::msg;
use crate::text::json::is_same_key;
use crate::text::{Message, shorten};

/// The mouse is used together with the keyboard, and has its bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    Mouse,
    #[default]
    Keyboard,
    Gamepad,
}

/// No two controls that meet share an input, and each essential one has an input on both devices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Bindings {
    /// Only what differs from the standard.
    keyboard: BTreeMap<Control, Vec<Input>>,
    gamepad: BTreeMap<Control, Vec<Input>>,
}

/// By device, and then by control.
type Written = BTreeMap<String, BTreeMap<String, Names>>;

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "the name of a key or button in quotes, or a list of such names")]
enum Names {
    One(String),
    Many(Vec<String>),
    Digit(u8),
}

impl Device {
    pub const BOUND: [Self; 2] = [Self::Keyboard, Self::Gamepad];

    fn name(self) -> &'static str {
        if self == Self::Gamepad { "gamepad" } else { "keyboard" }
    }
}

fn standard(control: Control, device: Device) -> Vec<Input> {
    control.standard(device).iter().copied().map(Input).collect()
}

impl Bindings {
    fn changes(&self, device: Device) -> &BTreeMap<Control, Vec<Input>> {
        if device == Device::Gamepad { &self.gamepad } else { &self.keyboard }
    }

    fn set(&mut self, control: Control, device: Device, inputs: Vec<Input>) {
        let changes = if device == Device::Gamepad { &mut self.gamepad } else { &mut self.keyboard };
        match inputs == standard(control, device) {
            true => changes.remove(&control),
            false => changes.insert(control, inputs),
        };
    }

    pub fn inputs(&self, control: Control, device: Device) -> Vec<Input> {
        self.changes(device).get(&control).cloned().unwrap_or_else(|| standard(control, device))
    }

    pub fn controls(&self, device: Device, input: Input) -> impl Iterator<Item = Control> {
        Control::all().filter(move |&control| self.inputs(control, device).contains(&input))
    }

    pub fn is_changed(&self, control: Control) -> bool {
        Device::BOUND.into_iter().any(|device| self.is_changed_on(control, device))
    }

    pub fn is_changed_on(&self, control: Control, device: Device) -> bool {
        self.changes(device).contains_key(&control)
    }

    /// The name of its first input, which is empty if it has none. The right stick always scrolls.
    pub fn label(&self, control: Control, device: Device) -> &'static str {
        match (self.inputs(control, device).first(), control, device) {
            (Some(input), ..) => input.label(),
            (None, Control::ScrollUp, Device::Gamepad) => "RS ↑",
            (None, Control::ScrollDown, Device::Gamepad) => "RS ↓",
            _ => "",
        }
    }

    /// Gives a control this one input. What had it gets the control's old one in exchange.
    /// The error is an essential control that would be left with none.
    pub fn bound(&self, control: Control, device: Device, input: Input) -> Result<Self, Control> {
        self.given(control, device, vec![input])
    }

    /// Gives a control its standard inputs, with the same exchanges.
    pub fn reset(&self, control: Control) -> Result<Self, Control> {
        let reset = |bindings: Self, device| bindings.given(control, device, standard(control, device));
        Device::BOUND.into_iter().try_fold(self.clone(), reset)
    }

    fn given(&self, control: Control, device: Device, inputs: Vec<Input>) -> Result<Self, Control> {
        let mut after = self.clone();
        let mut spare = self.inputs(control, device).into_iter().filter(|old| !inputs.contains(old));
        for &input in &inputs {
            if after.rival(control, device, input).is_some() {
                after.vacate(control, device, input, spare.next());
            }
        }
        after.set(control, device, inputs);
        after.stranded(device).map_or(Ok(after), Err)
    }

    /// Takes an input from the control's rivals, for another. They may meet yet others that have that one, and so on.
    fn vacate(&mut self, control: Control, device: Device, taken: Input, given: Option<Input>) {
        let (mut done, mut waiting) = (vec![control], vec![(control, taken, given)]);
        while let Some((taker, taken, given)) = waiting.pop() {
            let rivals = self.controls(device, taken).filter(|&other| other.meets(taker) && !done.contains(&other));
            for rival in rivals.collect::<Vec<_>>() {
                let exchange = |input| if input == taken { given } else { Some(input) };
                self.set(rival, device, self.inputs(rival, device).into_iter().filter_map(exchange).collect());
                done.push(rival);
                waiting.extend(given.map(|given| (rival, given, Some(taken))));
            }
        }
    }

    fn rival(&self, control: Control, device: Device, input: Input) -> Option<Control> {
        self.controls(device, input).find(|other| other.meets(control))
    }

    fn stranded(&self, device: Device) -> Option<Control> {
        Control::all().find(|&control| control.is_essential() && self.inputs(control, device).is_empty())
    }

    fn check(&self, device: Device) -> Result<(), Message> {
        let field = |control: Control| format!("controls.{}.{}", device.name(), control.name());
        if let Some(control) = self.stranded(device) {
            return Err(msg!("controls-file-empty", field = field(control)));
        }
        for (&control, inputs) in self.changes(device) {
            if let Some((input, other)) = inputs.iter().find_map(|&it| Some((it, self.rival(control, device, it)?))) {
                return Err(msg!("controls-file-clash", field = field(control), name = input.0, other = other.name()));
            }
        }
        Ok(())
    }
}

impl TryFrom<Written> for Bindings {
    type Error = Message;

    fn try_from(written: Written) -> Result<Self, Message> {
        let mut bindings = Self::default();
        for (section, rows) in written {
            let device = Device::BOUND.into_iter().find(|device| is_same_key(device.name(), &section));
            let device = device.ok_or_else(|| msg!("controls-file-device", name = shorten(&section, 40)))?;
            for (name, inputs) in rows {
                let control = Control::all().find(|control| is_same_key(control.name(), &name)).ok_or_else(|| {
                    let known = Control::all().map(Control::name).collect::<Vec<_>>().join(", ");
                    msg!("controls-file-control", name = shorten(&name, 40), known = known)
                })?;
                bindings.set(control, device, inputs.read(control, device)?);
            }
        }
        Device::BOUND.into_iter().try_for_each(|device| bindings.check(device)).map(|()| bindings)
    }
}

impl From<Bindings> for Written {
    fn from(bindings: Bindings) -> Self {
        let row = |(control, inputs): (&Control, &Vec<Input>)| {
            let names = match inputs[..] {
                [one] => Names::One(one.0.into()),
                _ => Names::Many(inputs.iter().map(|input| input.0.into()).collect()),
            };
            (control.name().to_owned(), names)
        };
        Device::BOUND.map(|device| (device.name().into(), bindings.changes(device).iter().map(row).collect())).into()
    }
}

impl Names {
    fn read(self, control: Control, device: Device) -> Result<Vec<Input>, Message> {
        let names = match self {
            Self::One(name) => vec![name],
            Self::Many(names) => names,
            Self::Digit(digit) => vec![digit.to_string()],
        };
        let mut inputs = Vec::new();
        for name in names.iter().filter(|name| !name.is_empty()) {
            let (control, short) = (control.name(), shorten(name, 40));
            let input = Input::find(device, name).ok_or_else(|| match device {
                Device::Gamepad => {
                    msg!("controls-file-button", control = control, name = short, known = names::BUTTONS)
                }
                _ => msg!("controls-file-key", control = control, name = short),
            })?;
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        Ok(inputs)
    }
}
