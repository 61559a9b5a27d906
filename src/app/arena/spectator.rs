//! Watching: the speed buttons and, with nobody playing by hand, both sides' benches and shops.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::layout::Layout;
use super::shop::{CONTROLS, coin};
use super::{Arena, Sitting, inspect};
use crate::app::input::Control;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::chess::combat::Fighter;
use crate::chess::{Bonus, Side, SpeciesId};
use crate::text::grouped;
use crate::tr;

pub const SPEEDS: [u8; 3] = [1, 2, 4];

pub(super) fn draw(mut kit: Kit, mut arena: ResMut<Arena>, layout: Res<Layout>) {
    let Arena { sitting: Some(sitting), speed, .. } = &mut *arena else { return };
    let (ui, lang) = (kit.region("spectator", layout.bench), kit.lang());
    let watching = sitting.table.person().is_none();
    if watching {
        for side in Side::BOTH {
            holdings(&mut kit, &ui, &layout, sitting, side);
            status(&kit, &ui, sitting, side, Layout::end(layout.bench, side, 0.34));
        }
    }
    let centre = if watching { layout.bench.center().x } else { layout.bench.right() - CONTROLS / 2.0 };
    let row = Rect::from_center_size(pos2(centre, layout.bench.center().y), vec2(CONTROLS, 34.0));
    if sitting.has_card() || sitting.acting().is_some() {
        return;
    }
    kit.focus.prefer(Spot("speed", SPEEDS.iter().position(|step| step == speed).unwrap_or(0)));
    if !watching && sitting.playback.is_none() {
        kit.focus.prefer("pause");
        paint::line(
            &ui,
            row,
            Align2::CENTER_CENTER,
            &tr!(lang, "waiting-for-opponent"),
            theme::bold(14.0),
            theme::QUIET,
        );
        return;
    }
    let (speeds, skip) = row.split_left_right_at_x(row.right() - 58.0);
    let options = SPEEDS.map(|step| (step, format!("{step}×")));
    *speed = kit.choice(&ui, "speed", speeds.with_max_x(speeds.right() - 6.0), &options, speed).unwrap_or(*speed);
    if kit.pressed(Control::Speed) {
        *speed = SPEEDS.into_iter().find(|step| step > speed).unwrap_or(SPEEDS[0]);
    }
    let tone = if sitting.playback.is_some() { Tone::Plain } else { Tone::Dim };
    if kit.button_at(&ui, "skip", skip, &tr!(lang, "skip"), tone) | kit.pressed(Control::Skip) {
        sitting.playback.iter_mut().for_each(|playback| playback.skip());
    }
    kit.hint(Control::Speed, tr!(lang, "hint-speed"));
    kit.hint(Control::Skip, tr!(lang, "skip"));
}

/// A side's gold, and whether its model is at work.
fn status(kit: &Kit, ui: &Ui, sitting: &Sitting, side: Side, rect: Rect) {
    let (lang, game) = (kit.lang(), &sitting.table.game);
    coin(ui, pos2(rect.left() + 18.0, rect.center().y), 10.0);
    let gold = game.team(side).gold.to_string();
    let taken = paint::line(
        ui,
        rect.with_min_x(rect.left() + 35.0),
        Align2::LEFT_CENTER,
        &gold,
        theme::bold(22.0),
        theme::GOLD,
    );
    let (text, colour) = match &sitting.live[side] {
        Some(live) => (tr!(lang, "seat-thinking", batch = live.ticket.batch), theme::MINT),
        None if sitting.table.seats[side].player.model().is_none() => return,
        None => (tr!(lang, "tokens", count = grouped(sitting.table.seats[side].spent.tokens)), theme::QUIET),
    };
    paint::line(ui, rect.with_min_x(taken.right() + 12.0), Align2::LEFT_CENTER, &text, theme::regular(13.0), colour);
}

fn holdings(kit: &mut Kit, ui: &Ui, layout: &Layout, sitting: &Sitting, side: Side) {
    let (lang, game) = (kit.lang(), &sitting.table.game);
    let (roster, team) = (&game.roster, game.team(side));
    let panel = Layout::end(layout.shop, side, 0.495);
    paint::panel(ui, panel);
    let (upper, lower) = panel.shrink2(vec2(12.0, 6.0)).split_top_bottom_at_fraction(0.5);
    let bench: Vec<Option<(SpeciesId, u8)>> = team.bench().map(|unit| Some((unit.species, unit.star))).collect();
    let shop = team.shop.iter().map(|offer| offer.map(|species| (species, 1))).collect();
    for (name, row, label, units) in
        [("watched-bench", upper, tr!(lang, "bench"), bench), ("watched-shop", lower, tr!(lang, "shop"), shop)]
    {
        paint::line(ui, row, Align2::LEFT_CENTER, &label, theme::regular(12.0), theme::QUIET);
        let places = paint::columns(row.with_min_x(row.left() + 44.0), roster.economy.bench_size as usize, 2.0);
        for (index, (unit, rect)) in units.into_iter().zip(places).enumerate() {
            let Some((species, star)) = unit else { continue };
            kit.portrait(ui, &roster[species].id, rect.shrink(1.0), Color32::WHITE);
            if star > 1 {
                paint::line(ui, rect, Align2::CENTER_BOTTOM, &paint::stars(star), theme::bold(12.0), theme::GOLD);
            }
            if kit.spot(ui, Spot(name, 100 * side as usize + index), rect, Sense::HOVER).pointed {
                inspect::unit_tip(
                    kit,
                    layout,
                    side,
                    roster,
                    species,
                    star,
                    &Fighter::new(roster, species, star, &Bonus::default()),
                );
            }
        }
    }
}
