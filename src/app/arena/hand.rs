//! Pointing at units, and picking them up and putting them down by any device.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, CursorIcon, PointerButton, Pos2, Sense};

use super::layout::{Layout, cells};
use super::pieces::{self, Place};
use super::sitting::Hand;
use super::{Arena, Sitting, inspect};
use crate::app::audio::Sound;
use crate::app::input::{Control, Device};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, paint};
use crate::chess::combat::WIDTH;
use crate::chess::{Action, Side, UnitId};
use crate::tr;

impl Place {
    pub fn spot(self) -> Spot {
        match self {
            Self::Field(cell) => Spot("cell", usize::from(cell.row() * WIDTH + cell.x())),
            Self::Bench(index) => Spot("bench", index),
        }
    }
}

pub(super) fn draw(mut kit: Kit, mut arena: ResMut<Arena>, layout: Res<Layout>, mut was_aimless: Local<bool>) {
    let Some(sitting) = arena.sitting.as_mut().filter(|sitting| !sitting.has_card() && !sitting.lacks_stats) else {
        return;
    };
    let (ui, lang, table) = (kit.region("field", layout.field), kit.lang(), sitting.table.clone());
    let pieces = pieces::visible(sitting);
    let pointer = ui.ctx().pointer_latest_pos();
    let mut offered = None;
    // A key brings back the focus that the mouse hid, and must not sell what happens to stand there.
    if *was_aimless {
        kit.pressed(Control::Sell);
    }
    for place in places(sitting) {
        let rect = place.rect(&layout);
        let hit = kit.spot(&ui, place.spot(), rect, Sense::CLICK | Sense::DRAG);
        let piece = pieces.iter().find(|piece| piece.place == place);
        let own = piece.filter(|piece| sitting.acting() == Some(piece.key.side)).and_then(|piece| piece.key.id);
        let dragged = hit.response.drag_started_by(PointerButton::Primary);
        if let Some(hand) = sitting.hand.as_mut().filter(|_| !dragged) {
            if hit.pointed && kit.intents.device != Device::Mouse {
                hand.at = rect.center();
            }
            if hit.activated {
                put_down(&mut kit, sitting, place);
            }
        } else if let Some(unit) = own.filter(|_| hit.activated || dragged) {
            sitting.hand = Some(Hand { unit, at: rect.center(), dragged });
            kit.sound(Sound::Lift);
        } else if let Some(unit) = own.filter(|_| hit.response.secondary_clicked()) {
            bench_or_field(&mut kit, sitting, unit);
        } else if let Some(piece) = piece.filter(|_| hit.pointed) {
            offered = own;
            let half = if let Place::Field(cell) = place { cell.owner().0 } else { piece.key.side };
            inspect::unit_tip(&mut kit, &layout, half, &table.game.roster, piece.species, piece.star, &piece.fighter);
            if own.is_some() {
                kit.focus.jump(place.spot());
                hit.response.on_hover_cursor(CursorIcon::Grab);
            }
        }
    }
    if let Some((hand, at)) = sitting.hand.as_mut().zip(pointer).filter(|_| kit.intents.device == Device::Mouse) {
        hand.at = at;
    }
    if let Some(hand) = sitting.hand.filter(|hand| hand.dragged) {
        // The release may never be reported once the window has lost the focus.
        if kit.intents.away || kit.focus.covered {
            sitting.hand = None;
        } else if ui.input(|input| input.pointer.primary_released()) {
            release(&mut kit, sitting, &layout, hand.at);
        } else if !ui.input(|input| input.pointer.primary_down()) {
            // It was let go on another screen.
            sitting.hand = None;
        }
    }
    let unit = sitting.hand.map(|hand| hand.unit).or(offered);
    *was_aimless = unit.is_none() && kit.intents.device == Device::Mouse;
    if let Some(unit) = unit {
        offer(&mut kit, sitting, unit);
    }
    if let Some(side) = sitting.acting() {
        let note =
            if table.game.battles().is_empty() { tr!(lang, "field-unseen") } else { tr!(lang, "field-last-seen") };
        let half = Layout::end(layout.field, side.other(), 0.5).shrink(14.0);
        let corner = if side == Side::Blue { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
        paint::line(&ui, half, corner, &note, theme::regular(13.0), theme::QUIET);
        if table.game.team(side).units.is_empty() {
            let half = Layout::end(layout.field, side, 0.5).shrink(14.0);
            paint::line(
                &ui,
                half,
                Align2::CENTER_CENTER,
                &tr!(lang, "field-empty"),
                theme::regular(15.0),
                theme::QUIET,
            );
        }
    }
}

/// The controls for a unit that is pointed at or held.
fn offer(kit: &mut Kit, sitting: &mut Sitting, unit: UnitId) {
    let (lang, game) = (kit.lang(), &sitting.table.game);
    let Some(price) = sitting.acting().and_then(|side| game.team(side).unit(unit)).map(|unit| unit.price(&game.roster))
    else {
        return;
    };
    if kit.intents.device != Device::Mouse {
        kit.hint(
            Control::Confirm,
            if sitting.hand.is_some() { tr!(lang, "hint-put-down") } else { tr!(lang, "hint-pick-up") },
        );
    }
    kit.hint(Control::Sell, tr!(lang, "sell-for", gold = price));
    if kit.pressed(Control::Sell) {
        sell(kit, sitting, unit);
    } else if sitting.hand.is_some() {
        kit.hint(Control::Back, tr!(lang, "cancel"));
        sitting.hand.take_if(|_| kit.pressed(Control::Back));
    }
}

pub fn sell(kit: &mut Kit, sitting: &mut Sitting, unit: UnitId) {
    sitting.hand = None;
    sitting.act(&kit.bridge, Action::Sell(unit));
    kit.sound(Sound::Sell);
}

fn places(sitting: &Sitting) -> impl Iterator<Item = Place> + use<> {
    let slots = sitting.bench_side().map_or(0, |_| sitting.table.game.roster.economy.bench_size as usize);
    cells().map(Place::Field).chain((0..slots).map(Place::Bench))
}

fn place_at(sitting: &Sitting, layout: &Layout, at: Pos2) -> Option<Place> {
    places(sitting).find(|place| place.rect(layout).expand(2.5).contains(at))
}

/// What letting go of the unit in hand would do.
pub fn foreseen(sitting: &Sitting, layout: &Layout) -> Option<Action> {
    let hand = sitting.hand?;
    match place_at(sitting, layout, hand.at) {
        Some(place) => move_to(sitting, place),
        None => layout.shop.contains(hand.at).then_some(Action::Sell(hand.unit)),
    }
}

fn release(kit: &mut Kit, sitting: &mut Sitting, layout: &Layout, at: Pos2) {
    if let Some(place) = place_at(sitting, layout, at) {
        put_down(kit, sitting, place);
    }
    if let Some(hand) = sitting.hand.take().filter(|_| layout.shop.contains(at)) {
        sell(kit, sitting, hand.unit);
    }
}

/// The move that puts the unit in hand there. The enemy's half takes nothing.
fn move_to(sitting: &Sitting, place: Place) -> Option<Action> {
    let (hand, side) = (sitting.hand?, sitting.acting()?);
    let team = sitting.table.game.team(side);
    Some(match place {
        Place::Field(cell) if cell.owner().0 != side => return None,
        Place::Field(cell) => Action::Move(hand.unit, Some(cell.owner().1)),
        Place::Bench(index) => match (team.bench().nth(index), team.unit(hand.unit).and_then(|unit| unit.pos)) {
            (Some(benched), Some(from)) => Action::Move(benched.id, Some(from)),
            _ => Action::Move(hand.unit, None),
        },
    })
}

/// Where it cannot go, the unit stays in hand.
fn put_down(kit: &mut Kit, sitting: &mut Sitting, place: Place) {
    let Some(action) = move_to(sitting, place) else { return kit.sound(Sound::Refused) };
    sitting.hand = None;
    sitting.act(&kit.bridge, action);
    kit.sound(Sound::Place);
}

fn bench_or_field(kit: &mut Kit, sitting: &Sitting, unit: UnitId) {
    let game = &sitting.table.game;
    let Some((team, unit)) =
        sitting.acting().map(|side| game.team(side)).and_then(|team| Some((team, team.unit(unit)?)))
    else {
        return;
    };
    let to = if unit.pos.is_some() { None } else { team.free_cell_for(&game.roster, unit.species) };
    sitting.act(&kit.bridge, Action::Move(unit.id, to));
    kit.sound(Sound::Place);
}
