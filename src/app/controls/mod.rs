//! The Controls page of the settings: what each key and button does, and binding another.

mod page;
mod titles;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::page::page;
use self::titles::title;
use super::input::{Control, Device};
use super::shell::Toasts;
use super::ui::{Kit, Spot, Tone, UiSystems, paint};
use super::{Tab, theme};
use crate::store::controls::{Bindings, Input};
use crate::text::Lang;
use crate::{msg, tr};

/// Any button may be the one to bind, so waiting is a gamepad's way out.
const PATIENCE: f32 = 6.0;

#[derive(Resource, Default)]
pub struct Rebinding {
    wish: Option<Wish>,
    /// What the last change did to other controls.
    displaced: Vec<(Control, Device)>,
}

#[derive(Clone, Copy)]
enum Wish {
    /// With the seconds left to press something.
    Bind(Control, Device, f32),
    Reset(Control),
    ResetAll,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>();
    app.add_systems(EguiPrimaryContextPass, grant.in_set(UiSystems::Dialog).run_if(in_state(Tab::Settings)));
    app.add_systems(OnExit(Tab::Settings), |mut rebinding: ResMut<Rebinding>| *rebinding = default());
}

/// The page with a swap just made, for a picture.
pub(super) fn stage(world: &mut World, is_listening: bool) {
    let key = Input::find(Device::Keyboard, "E").expect("a letter");
    let bindings = Bindings::default().bound(Control::PreviousTab, Device::Keyboard, key).expect("a plain swap");
    world.resource_mut::<super::bridge::Prefs>().settings.controls = bindings;
    let wish = is_listening.then_some(Wish::Bind(Control::Refresh, Device::Gamepad, PATIENCE));
    world.insert_resource(Rebinding { wish, displaced: vec![(Control::NextTab, Device::Keyboard)] });
}

fn grant(mut kit: Kit, mut rebinding: ResMut<Rebinding>, mut toasts: ResMut<Toasts>, time: Res<Time>) {
    let (lang, before) = (kit.lang(), kit.prefs.settings.controls.clone());
    let (control, after) = match rebinding.wish.take() {
        None => return,
        Some(Wish::Bind(control, device, seconds)) => match listen(&mut kit, control, device, seconds) {
            None => return rebinding.wish = Some(Wish::Bind(control, device, seconds - time.delta_secs())),
            Some(None) => return,
            Some(Some(input)) => (control, before.bound(control, device, input)),
        },
        Some(Wish::Reset(control)) => (control, before.reset(control)),
        Some(Wish::ResetAll) => {
            let (question, deed) = (tr!(lang, "controls-reset-ask"), tr!(lang, "controls-reset-all"));
            match kit.confirm(question, tr!(lang, "controls-reset-text"), deed) {
                None => rebinding.wish = Some(Wish::ResetAll),
                Some(false) => {}
                Some(true) => {
                    rebinding.displaced.clear();
                    kit.prefs.change(&kit.bridge, |settings| settings.controls = default());
                }
            }
            return;
        }
    };
    let after = match after {
        Ok(after) => after,
        Err(needy) => return toasts.problem(msg!("controls-needed", control = title(needy, lang))),
    };
    let all = Control::all().filter(|&other| other != control).flat_map(|other| Device::BOUND.map(|it| (other, it)));
    rebinding.displaced = all.filter(|&(other, it)| before.inputs(other, it) != after.inputs(other, it)).collect();
    if !rebinding.displaced.is_empty() {
        let told = |&(other, device): &(Control, Device)| match names(&after, other, device) {
            None => tr!(lang, "controls-now-none", control = title(other, lang)),
            Some(names) => tr!(lang, "controls-now", control = title(other, lang), names = names),
        };
        let changes = rebinding.displaced.iter().map(told).collect::<Vec<_>>().join(&tr!(lang, "list-separator"));
        toasts.notice(msg!("controls-swapped", changes = changes));
    }
    kit.prefs.change(&kit.bridge, |settings| settings.controls = after);
}

/// `None` until it is closed, with a key or button or without.
fn listen(kit: &mut Kit, control: Control, device: Device, seconds: f32) -> Option<Option<Input>> {
    let (lang, mut closed) = (kit.lang(), false);
    closed |= kit.dialog("bind", 420.0, |kit, ui| {
        let (ask, way_out) = prompt(lang, device);
        ui.vertical_centered(|ui| {
            paint::prose(ui, ask, theme::regular(14.0), theme::TEXT);
            paint::prose(ui, title(control, lang), theme::bold(24.0), theme::GOLD);
            paint::quiet(ui, way_out);
        });
        let bar = paint::row(ui, 6.0);
        paint::bar(ui, bar, seconds / PATIENCE, theme::BLUE);
        closed = kit.buttons(ui, &[("unbound", tr!(lang, "cancel"), Tone::Plain)]).is_some();
    });
    match kit.intents.listen() {
        Some((from, input)) => Some((from == device && input.name() != "Escape").then_some(input)),
        None => (closed || seconds <= 0.0 || kit.intents.away || kit.intents.unplugged).then_some(None),
    }
}

fn prompt(lang: Lang, device: Device) -> (String, String) {
    match device {
        Device::Gamepad => (tr!(lang, "controls-press-button"), tr!(lang, "controls-press-button-out")),
        _ => (tr!(lang, "controls-press-key"), tr!(lang, "controls-press-key-out")),
    }
}

/// The number pad goes without saying, unless it is all that there is.
fn names(bindings: &Bindings, control: Control, device: Device) -> Option<String> {
    let others = bindings.inputs(control, device).into_iter().skip(1).map(Input::label);
    let first = Some(bindings.label(control, device)).filter(|first| !first.is_empty())?;
    Some([first].into_iter().chain(others.filter(|label| !label.starts_with("Numpad"))).collect::<Vec<_>>().join(",  "))
}

pub fn cell(control: Control, device: Device) -> Spot {
    let row = Control::all().position(|other| other == control).unwrap_or(0);
    Spot(if device == Device::Gamepad { "bind-button" } else { "bind-key" }, row)
}
