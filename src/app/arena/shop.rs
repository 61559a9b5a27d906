//! The person's gold, shop and buttons.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Id, LayerId, Order, PointerButton, Rect, Sense, Stroke, Ui, UiBuilder, pos2, vec2,
};

use super::layout::Layout;
use super::{Arena, Sitting, hand, inspect};
use crate::app::audio::Sound;
use crate::app::input::{Control, Device};
use crate::app::theme;
use crate::app::ui::{Hit, Kit, Spot, Tone, paint};
use crate::chess::combat::Fighter;
use crate::chess::{Action, Bonus, Match, Side, SpeciesId};
use crate::tr;

/// The width of the buttons at the end of the bench's row.
pub const CONTROLS: f32 = 228.0;
pub const FIGHT: f32 = 118.0;

pub(super) fn draw(mut kit: Kit, mut arena: ResMut<Arena>, layout: Res<Layout>) {
    let Some(sitting) = &mut arena.sitting else { return };
    let Some(side) = sitting.table.person() else { return };
    let (mut ui, lang, table) = (kit.region("shop", layout.shop), kit.lang(), sitting.table.clone());
    let (game, economy) = (&table.game, &table.game.roster.economy);
    let last_slot = layout.bench_slot(economy.bench_size as usize - 1);
    purse(
        &mut kit,
        &ui,
        game,
        side,
        layout.bench.with_min_x(last_slot.right() + 12.0).with_max_x(layout.bench.right() - CONTROLS - 6.0),
    );

    let (cards, buttons) =
        layout.shop.split_left_right_at_x(layout.shop.right() - (layout.shop.width() * 0.15).max(118.0));
    let cards = cards.with_max_x(cards.right() - 8.0);
    let open = sitting.acting().is_some();
    if !open {
        ui.set_opacity(0.45);
    }
    if let Some(unit) = sitting.hand.and_then(|hand| game.team(side).unit(hand.unit)) {
        let hit = kit.spot(&ui, "sell", layout.shop, Sense::CLICK);
        let over = hit.pointed || sitting.hand.is_some_and(|hand| layout.shop.contains(hand.at));
        paint::plate(&ui, layout.shop, 14.0, theme::RED.gamma_multiply(if over { 0.25 } else { 0.08 }), theme::RED);
        let label = tr!(lang, "sell-for", gold = unit.price(&game.roster));
        paint::line(&ui, layout.shop, Align2::CENTER_CENTER, &label, theme::bold(20.0), theme::TEXT);
        if hit.activated {
            hand::sell(&mut kit, sitting, unit.id);
        }
        return;
    }
    for (slot, rect) in paint::columns(cards, sitting.shop.len(), 7.0).enumerate() {
        let hit = open.then(|| kit.spot(&ui, Spot("shop", slot), rect, Sense::CLICK | Sense::DRAG));
        match sitting.shop[slot] {
            Some(species) => {
                card(&mut kit, &ui, game, side, species, rect, hit.as_ref().map_or(0.0, |hit| hit.glow));
                hit.into_iter().for_each(|hit| handle(&mut kit, sitting, &layout, side, (slot, species), hit));
            }
            None => {
                paint::plate(&ui, rect, theme::RADIUS, theme::PANEL.gamma_multiply(0.4), theme::RIM.gamma_multiply(0.5))
            }
        }
    }

    let team = game.team(side);
    let refreshes = economy.refreshes_by_hand().saturating_sub(game.prep(side).refreshes);
    let (upper, lower) = buttons.split_top_bottom_at_fraction(0.5);
    let upgrade = (
        tr!(lang, "shop-level-up", gold = economy.upgrade_cost),
        team.gold >= economy.upgrade_cost && team.level < economy.max_level,
    );
    let refresh =
        (tr!(lang, "shop-refresh", gold = economy.refresh_cost), team.gold >= economy.refresh_cost && refreshes > 0);
    for (name, rect, (label, possible), colour, control, action, sound) in [
        (
            "level-up",
            upper.with_max_y(upper.bottom() - 3.0),
            upgrade,
            theme::BLUE,
            Control::LevelUp,
            Action::Upgrade,
            Sound::Blessing,
        ),
        (
            "refresh",
            lower.with_min_y(lower.top() + 3.0),
            refresh,
            theme::MINT,
            Control::Refresh,
            Action::Refresh,
            Sound::Refresh,
        ),
    ] {
        if !open {
            paint::panel(&ui, rect);
            paint::line(&ui, rect.shrink(6.0), Align2::CENTER_CENTER, &label, theme::bold(16.0), theme::QUIET);
        } else if kit.button_at(&ui, name, rect, &label, if possible { Tone::Tinted(colour) } else { Tone::Dim })
            | kit.pressed(control)
        {
            sitting.act(&kit.bridge, action);
            possible.then(|| kit.sound(sound));
        }
    }
    if open {
        let fight = Rect::from_center_size(
            pos2(layout.bench.right() - FIGHT / 2.0, layout.bench.center().y),
            vec2(FIGHT, 44.0),
        );
        if kit.button_at(&ui, "fight", fight, &tr!(lang, "fight"), Tone::Primary) | kit.pressed(Control::Fight) {
            sitting.act(&kit.bridge, Action::EndPrep);
        }
        kit.focus.prefer("shop");
        if kit.intents.device == Device::Mouse {
            kit.hints.0.push((tr!(lang, "hint-drag"), tr!(lang, "hint-place")));
        }
        kit.hint_all(
            &(1..=economy.shop_size.min(9) as u8).map(Control::Digit).collect::<Vec<_>>(),
            tr!(lang, "hint-buy"),
        );
        kit.hint(Control::Refresh, tr!(lang, "hint-refresh", left = refreshes));
        kit.hint(Control::LevelUp, tr!(lang, "hint-level-up"));
        kit.hint(Control::Fight, tr!(lang, "fight"));
    }
}

fn purse(kit: &mut Kit, ui: &Ui, game: &Match, side: Side, rect: Rect) {
    let (lang, team, economy) = (kit.lang(), game.team(side), &game.roster.economy);
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.64);
    coin(ui, pos2(top.left() + 13.0, top.center().y + 1.0), 12.0);
    paint::line(
        ui,
        top.with_min_x(top.left() + 32.0),
        Align2::LEFT_CENTER,
        &team.gold.to_string(),
        theme::bold(26.0),
        theme::GOLD,
    );
    let next = tr!(lang, "shop-income", gold = team.income(&game.roster));
    paint::line(ui, bottom, Align2::LEFT_TOP, &next, theme::regular(12.0), theme::QUIET);
    if kit.spot(ui, "purse", rect, Sense::HOVER).pointed {
        kit.floating("tooltip", rect.center_top() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, 280.0, |_, ui| {
            let (interest, streak) = (economy.interest_on(team.gold), economy.streak_gold(team.streak));
            let parts = tr!(lang, "shop-income-parts", base = economy.income, interest = interest, streak = streak);
            paint::prose(ui, parts, theme::bold(14.0), theme::GOLD);
            paint::quiet(ui, tr!(lang, "shop-interest", per = economy.interest_per, most = economy.interest_max));
            paint::quiet(ui, tr!(lang, "shop-odds", level = team.level));
            ui.horizontal(|ui| {
                (1..)
                    .zip(economy.odds_at(team.level))
                    .for_each(|(cost, odds)| paint::chip(ui, &format!("{odds}%"), theme::cost(cost)));
            });
        });
    }
}

pub fn coin(ui: &Ui, centre: bevy_egui::egui::Pos2, radius: f32) {
    ui.painter().circle(
        centre,
        radius,
        theme::GOLD,
        Stroke::new(radius / 5.0, theme::GOLD.lerp_to_gamma(theme::INK, 0.3)),
    );
}

fn card(kit: &mut Kit, ui: &Ui, game: &Match, side: Side, id: SpeciesId, rect: Rect, glow: f32) {
    let (lang, team, species) = (kit.lang(), game.team(side), &game.roster[id]);
    let (colour, star) = (theme::cost(species.cost), team.star_after_buying(id));
    let affordable = team.gold >= species.cost;
    let fill = theme::PANEL.gamma_multiply(0.85).blend(colour.gamma_multiply(0.05 + 0.12 * glow));
    paint::plate(
        ui,
        rect,
        theme::RADIUS,
        fill,
        if star > 1 { theme::GOLD } else { theme::RIM.lerp_to_gamma(colour, 0.55) },
    );
    let inner = rect.shrink2(vec2(11.0, 7.0));
    let (picture, text) = inner.split_top_bottom_at_y(inner.bottom() - 34.0);
    // A new offer grows into its card.
    let newness = ui.ctx().animate_value_with_time(Id::new(("offer", rect.left() as i32)), f32::from(id.0), 0.15)
        - f32::from(id.0);
    let side = (picture.height() + 2.0 + 8.0 * glow) * (1.0 - (newness.abs() * 0.2).min(0.5));
    let centre = pos2(picture.left() + picture.height() * 0.54, picture.center().y);
    kit.portrait(
        ui,
        &species.id,
        Rect::from_center_size(centre, vec2(side, side)),
        Color32::WHITE.gamma_multiply(if affordable { 1.0 } else { 0.4 }),
    );
    let (name, traits) = text.split_top_bottom_at_fraction(0.55);
    paint::line(
        ui,
        name,
        Align2::LEFT_CENTER,
        species.name_in(lang),
        theme::bold(15.0),
        if affordable { theme::TEXT } else { theme::QUIET },
    );
    let traits = traits.with_max_x(rect.right() - 4.0);
    paint::line(
        ui,
        traits,
        Align2::LEFT_CENTER,
        &inspect::traits_of(&game.roster, species, lang),
        theme::regular(12.0),
        theme::QUIET,
    );
    let price = Rect::from_center_size(rect.right_top() + vec2(-20.0, 20.0), vec2(24.0, 24.0));
    ui.painter().circle_filled(price.center(), 12.0, if affordable { theme::GOLD } else { theme::RIM });
    paint::line(
        ui,
        price,
        Align2::CENTER_CENTER,
        &species.cost.to_string(),
        theme::bold(14.0),
        if affordable { theme::INK } else { theme::QUIET },
    );
    let (owned, colour) = match (star, team.copies_of(id)) {
        (_, 0) => return,
        (1, copies) => (format!("×{copies}"), theme::MINT),
        _ => (paint::stars(star), theme::GOLD),
    };
    // On a low card they go beside the price.
    let room = if picture.bottom() - price.bottom() < 16.0 { picture.with_max_x(price.left() - 4.0) } else { picture };
    paint::line(ui, room, Align2::RIGHT_BOTTOM, &owned, theme::bold(14.0), colour);
}

/// A card is bought by pressing it, or by dragging it out of the shop, to a cell if the player likes.
fn handle(kit: &mut Kit, sitting: &mut Sitting, layout: &Layout, side: Side, (slot, id): (usize, SpeciesId), hit: Hit) {
    let table = sitting.table.clone();
    let (roster, team) = (&table.game.roster, table.game.team(side));
    let pointer = hit.response.interact_pointer_pos().filter(|_| !kit.focus.covered);
    if let Some(at) = pointer.filter(|_| hit.response.dragged_by(PointerButton::Primary)) {
        let above = Ui::new(
            kit.canvas.0.clone(),
            Id::new("carried"),
            UiBuilder::new().layer_id(LayerId::new(Order::Tooltip, Id::new("carried"))),
        );
        kit.portrait(
            &above,
            &roster[id].id,
            Rect::from_center_size(at, vec2(layout.cell, layout.cell)),
            Color32::WHITE,
        );
    } else if hit.pointed {
        inspect::unit_tip(kit, layout, side, roster, id, 1, &Fighter::new(roster, id, 1, &Bonus::default()));
        if kit.intents.device == Device::Gamepad {
            kit.hint(Control::Confirm, tr!(kit.lang(), "hint-buy"));
        }
    }
    let dropped =
        pointer.filter(|&at| hit.response.drag_stopped_by(PointerButton::Primary) && at.y < layout.shop.top());
    if hit.activated | kit.pressed(Control::Digit(slot as u8 + 1)) | dropped.is_some() {
        sitting.buy(&kit.bridge, slot);
        let merges = team.star_after_buying(id) > 1;
        let bought = team.gold >= roster[id].cost && (merges || !team.bench_is_full(roster));
        bought.then(|| kit.sound(Sound::Buy));
        let aim = dropped.and_then(|at| layout.cell_at(at)).map(|cell| cell.owner());
        if let Some((_, pos)) = aim.filter(|(owner, _)| *owner == side && bought && !merges) {
            sitting.act(&kit.bridge, Action::Move(team.next_id, Some(pos)));
        }
    }
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
}
