//! What the mouse does to a pet, for the keyboard and the gamepad.

use bevy_egui::egui::{Rect, Sense, Ui};
use kurbo::Point;

use super::Pet;
use super::menu::{Deed, Menu};
use crate::app::input::{Control, Device};
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::tr;

/// The tank takes the focus for the pet in it. Returns whether its menu was asked for.
pub(super) fn tank(kit: &mut Kit, ui: &Ui, tank: Rect) -> bool {
    let hit = kit.spot(ui, "pet-tank", tank, Sense::HOVER);
    if hit.pointed && kit.intents.device != Device::Mouse {
        kit.hint(Control::Confirm, tr!(kit.lang(), "hint-pet-menu"));
    }
    hit.activated
}

/// `None` until it is closed, with a choice or without.
pub(super) fn menu(kit: &mut Kit, pet: &Pet) -> Option<Option<Deed>> {
    let lang = kit.lang();
    let card = Menu::at(Point::ZERO, 0.0).card(pet, &kit.prefs.settings.pet, lang);
    let hands = [(tr!(lang, "pet-poke"), Deed::Poke), (tr!(lang, "pet-toss"), Deed::Toss)];
    // The clips have a page beside the tank.
    let listed = card.buttons.into_iter().map(|it| (it.label, it.deed)).filter(|it| !matches!(it.1, Deed::Turn(_)));
    let (entries, mut chosen): (Vec<_>, _) = (hands.into_iter().chain(listed).collect(), None);
    let left = kit.dialog("pet-menu", 440.0, |kit, ui| {
        paint::heading(ui, card.caption);
        kit.focus.prefer("pet-deed");
        for (line, pair) in entries.chunks(2).enumerate() {
            for (index, ((label, deed), rect)) in
                pair.iter().zip(paint::columns(paint::row(ui, 36.0), 2, 8.0)).enumerate()
            {
                if kit.button_at(ui, Spot("pet-deed", 2 * line + index), rect, label, Tone::Plain) {
                    chosen = Some(deed.clone());
                }
            }
        }
    });
    (left || chosen.is_some()).then_some(chosen)
}
