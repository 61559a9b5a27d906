//! Tooltips: a unit's real numbers, and what a trait gives.

use bevy_egui::egui::{Align2, Color32, Pos2, Ui, vec2};

use super::layout::Layout;
use crate::app::theme;
use crate::app::ui::{Kit, paint};
use crate::chess::combat::Fighter;
use crate::chess::{Ability, AbilityKind, Board, Bonus, Roster, Side, Species, SpeciesId};
use crate::text::Lang;
use crate::tr;

const WIDTH: f32 = 290.0;

/// Shows a unit over the half of the field that `away_from` is not on, so that it never hides what is being handled.
pub fn unit_tip(
    kit: &mut Kit,
    layout: &Layout,
    away_from: Side,
    roster: &Roster,
    species: SpeciesId,
    star: u8,
    fighter: &Fighter,
) {
    let (lang, species, vitals) = (kit.lang(), &roster[species], fighter.vitals);
    let rate = roster.combat.ticks_per_second as f32;
    kit.floating(
        "tooltip",
        Layout::end(layout.field, away_from.other(), 0.5).center(),
        Align2::CENTER_CENTER,
        WIDTH,
        |kit, ui| {
            let head = paint::row(ui, 44.0);
            let (picture, names) = head.split_left_right_at_x(head.left() + 52.0);
            kit.portrait(ui, &species.id, picture.with_max_x(picture.right() - 8.0), Color32::WHITE);
            let (top, bottom) = names.split_top_bottom_at_fraction(0.55);
            paint::line(ui, top, Align2::LEFT_CENTER, species.name_in(lang), theme::bold(17.0), theme::TEXT);
            paint::line(ui, top, Align2::RIGHT_CENTER, &paint::stars(star), theme::bold(15.0), theme::GOLD);
            paint::line(
                ui,
                bottom,
                Align2::LEFT_CENTER,
                &traits_of(roster, species, lang),
                theme::regular(13.0),
                theme::QUIET,
            );
            let cost = tr!(lang, "stat-cost", cost = species.cost);
            paint::line(ui, bottom, Align2::RIGHT_CENTER, &cost, theme::regular(13.0), theme::cost(species.cost));

            let mut stats = basic_stats(lang, fighter, rate);
            let extras = [
                (tr!(lang, "stat-ward"), fighter.ward, ""),
                (tr!(lang, "stat-leech"), fighter.leech, "%"),
                (tr!(lang, "stat-shield"), vitals.shield, ""),
                (tr!(lang, "stat-venom"), vitals.venom, ""),
            ];
            stats.extend(
                extras
                    .into_iter()
                    .filter(|extra| extra.1 > 0)
                    .map(|(name, value, unit)| (name, format!("{value}{unit}"))),
            );
            stat_grid(ui, &stats);
            ui.add_space(3.0);
            ability(ui, lang, species, &fighter.amount.to_string(), rate);
        },
    );
}

/// The names and values that every unit has. The first two grow with its stars.
pub fn basic_stats(lang: Lang, fighter: &Fighter, ticks_per_second: f32) -> Vec<(String, String)> {
    let vitals = fighter.vitals;
    vec![
        (tr!(lang, "stat-hp"), format!("{} / {}", vitals.hp, fighter.max_hp)),
        (tr!(lang, "stat-attack"), vitals.atk.to_string()),
        (tr!(lang, "stat-mana"), format!("{} / {}", vitals.mana, fighter.mana_cost)),
        (tr!(lang, "stat-speed"), format!("{:.2}", ticks_per_second / vitals.period as f32)),
        (tr!(lang, "stat-armor"), fighter.armor.to_string()),
        (tr!(lang, "stat-range"), fighter.range.to_string()),
        (tr!(lang, "stat-crit"), format!("{}%", fighter.crit)),
        (tr!(lang, "stat-dodge"), format!("{}%", fighter.dodge)),
    ]
}

pub fn stat_grid(ui: &mut Ui, stats: &[(String, String)]) {
    for pair in stats.chunks(2) {
        for ((name, value), rect) in pair.iter().zip(paint::columns(paint::row(ui, 14.0), 2, 18.0)) {
            paint::line(ui, rect, Align2::LEFT_CENTER, name, theme::regular(12.0), theme::QUIET);
            paint::line(ui, rect, Align2::RIGHT_CENTER, value, theme::bold(13.0), theme::TEXT);
        }
    }
}

/// A species' ability by name and in words.
pub fn ability(ui: &mut Ui, lang: Lang, species: &Species, amount: &str, ticks_per_second: f32) {
    paint::prose(ui, lang.pick(&species.ability.name, &species.ability.zh), theme::bold(14.0), theme::MINT);
    paint::prose(ui, ability_text(lang, &species.ability, amount, ticks_per_second), theme::regular(13.0), theme::TEXT);
    if species.dive {
        paint::quiet(ui, tr!(lang, "ability-dives"));
    }
}

pub fn traits_of(roster: &Roster, species: &Species, lang: Lang) -> String {
    species.traits.map(|index| roster.traits[index].name_in(lang)).join(" · ")
}

fn ability_text(lang: Lang, ability: &Ability, amount: &str, ticks_per_second: f32) -> String {
    let (radius, count) = (ability.radius.unwrap_or(0), ability.count.unwrap_or(1));
    let effect = match ability.kind {
        AbilityKind::Strike => tr!(lang, "ability-strike", amount = amount),
        AbilityKind::Burst => tr!(lang, "ability-burst", amount = amount, radius = radius),
        AbilityKind::Quake => tr!(lang, "ability-quake", amount = amount, radius = radius),
        AbilityKind::Beam => tr!(lang, "ability-beam", amount = amount),
        AbilityKind::Chain => tr!(lang, "ability-chain", amount = amount, count = count),
        AbilityKind::Snipe => tr!(lang, "ability-snipe", amount = amount),
        AbilityKind::Hook => tr!(lang, "ability-hook", amount = amount),
        AbilityKind::Toxin if radius == 0 => tr!(lang, "ability-toxin-one", amount = amount),
        AbilityKind::Toxin => tr!(lang, "ability-toxin", amount = amount, radius = radius),
        AbilityKind::Heal if count == 1 => tr!(lang, "ability-heal-one", amount = amount),
        AbilityKind::Heal => tr!(lang, "ability-heal", amount = amount, count = count),
        AbilityKind::Shield if radius == 0 => tr!(lang, "ability-shield-self", amount = amount),
        AbilityKind::Shield => tr!(lang, "ability-shield", amount = amount, radius = radius),
        AbilityKind::Rally => tr!(lang, "ability-rally", amount = amount, radius = radius),
    };
    match ability.stun {
        0 => effect,
        ticks => tr!(lang, "ability-stuns", effect = effect, seconds = ticks as f32 / ticks_per_second),
    }
}

pub fn trait_tip(kit: &mut Kit, at: Pos2, roster: &Roster, index: usize, count: u32, board: &Board) {
    let (lang, entry) = (kit.lang(), &roster.traits[index]);
    kit.floating("tooltip", at, Align2::LEFT_TOP, WIDTH, |kit, ui| {
        paint::prose(ui, entry.name_in(lang), theme::bold(17.0), theme::GOLD);
        paint::quiet(ui, lang.pick(&entry.text, &entry.text_zh));
        tiers(ui, lang, roster, index, count);
        ui.horizontal_wrapped(|ui| {
            for (id, species) in roster.species().filter(|(_, species)| species.traits.contains(&index)) {
                let fielded = board.iter().any(|unit| unit.species == id);
                let rect = ui.allocate_space(vec2(40.0, 40.0)).1;
                kit.portrait(ui, &species.id, rect, Color32::WHITE.gamma_multiply(if fielded { 1.0 } else { 0.3 }));
            }
        });
    });
}

/// The traits that the row had no room for.
pub fn trait_list(kit: &mut Kit, at: Pos2, roster: &Roster, traits: &[(usize, u32)]) {
    let lang = kit.lang();
    kit.floating("tooltip", at, Align2::LEFT_TOP, WIDTH, |_, ui| {
        for &(index, count) in traits {
            let entry = &roster.traits[index];
            let active = entry.tier_at(count).is_some();
            paint::prose(
                ui,
                format!("{} {count}", entry.name_in(lang)),
                theme::bold(14.0),
                if active { theme::GOLD } else { theme::QUIET },
            );
            if active {
                tiers(ui, lang, roster, index, count);
            }
        }
    });
}

pub fn tiers(ui: &mut Ui, lang: Lang, roster: &Roster, index: usize, count: u32) {
    let entry = &roster.traits[index];
    let list = |bonus: &Bonus| {
        let phrases: Vec<_> = bonus.describe().map(|phrase| phrase.in_lang(lang)).collect();
        (!phrases.is_empty()).then(|| phrases.join(&tr!(lang, "list-separator")))
    };
    for tier in &entry.tiers {
        let members = list(&tier.members).map(|bonuses| tr!(lang, "tier-members", bonuses = bonuses));
        let team = list(&tier.team).map(|bonuses| tr!(lang, "tier-team", bonuses = bonuses));
        let reached = entry.tier_at(count) == Some(tier);
        let text = format!(
            "{} {}  {}",
            if reached { "●" } else { "○" },
            tier.count,
            members.into_iter().chain(team).collect::<Vec<_>>().join(" ")
        );
        paint::prose(ui, text, theme::regular(13.0), if reached { theme::TEXT } else { theme::QUIET });
    }
}
