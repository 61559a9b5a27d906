//! The rules in short, with the roster's numbers.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

use crate::app::theme;
use crate::app::ui::{Kit, paint};
use crate::chess::{Economy, Roster};
use crate::text::Lang;
use crate::tr;

pub fn draw(kit: &mut Kit, roster: &Roster, rect: Rect) {
    let (mut ui, lang) = (kit.region("codex-rules", rect), kit.lang());
    let [winning, gold, stars, battle, levels] = sections(lang, roster);
    kit.scroll(&mut ui, "codex-rules", rect.height(), |_, ui| {
        ui.columns(2, |columns| {
            [winning, gold, battle].iter().for_each(|words| section(&mut columns[0], words, |_| {}));
            section(&mut columns[1], &levels, |ui| odds(ui, lang, &roster.economy));
            section(&mut columns[1], &stars, |_| {});
        });
    });
}

/// Each is a title, and then a paragraph on each line.
fn sections(lang: Lang, Roster { economy, combat, .. }: &Roster) -> [String; 5] {
    let most = |gold: &[u32]| gold.iter().copied().max().unwrap_or(0);
    [
        tr!(
            lang,
            "codex-winning",
            hp = economy.start_hp,
            first = economy.round_damage[0],
            last = economy.round_damage[economy.max_rounds as usize - 1],
            each = economy.damage_per_survivor,
            rounds = economy.max_rounds
        ),
        tr!(
            lang,
            "codex-gold",
            start = economy.start_gold,
            income = economy.income,
            per = economy.interest_per,
            most = economy.interest_max,
            wins = most(&economy.win_streak_gold),
            losses = most(&economy.loss_streak_gold),
            refresh = economy.refresh_cost,
            refreshes = economy.refreshes_by_hand()
        ),
        tr!(lang, "codex-stars", two = combat.star_pct[1], three = combat.star_pct[2], bench = economy.bench_size),
        tr!(
            lang,
            "codex-battle",
            attack = combat.mana_per_attack,
            hit = combat.mana_per_hit,
            critical = combat.crit_damage,
            seconds = combat.overtime_tick / combat.ticks_per_second
        ),
        tr!(lang, "codex-levels", free = economy.exp_per_round, gold = economy.upgrade_cost, exp = economy.upgrade_exp),
    ]
}

fn section(ui: &mut Ui, words: &str, more: impl FnOnce(&mut Ui)) {
    theme::panel().inner_margin(14).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 5.0;
            let mut lines = words.lines();
            paint::prose(ui, lines.next().unwrap_or_default(), theme::bold(17.0), theme::GOLD);
            lines.for_each(|paragraph| paint::prose(ui, paragraph, theme::regular(14.0), theme::TEXT));
            more(ui);
        })
    });
}

/// A row for each level: the exp to the next, and the chance of each cost in the shop.
fn odds(ui: &mut Ui, lang: Lang, economy: &Economy) {
    let mut row = |cells: Vec<(String, Color32)>, is_shaded: bool| {
        let rect = paint::row(ui, 17.0);
        if is_shaded {
            ui.painter().rect_filled(rect.expand2(vec2(4.0, 2.0)), 5.0, theme::TEXT.gamma_multiply(0.06));
        }
        for ((text, colour), place) in cells.iter().zip(paint::columns(rect, cells.len(), 2.0)) {
            paint::line(ui, place, Align2::CENTER_CENTER, text, theme::bold(12.0), *colour);
        }
    };
    let costs = (1..=5).map(|cost| (tr!(lang, "stat-cost", cost = cost), theme::cost(cost)));
    let heads = [tr!(lang, "codex-level"), tr!(lang, "codex-exp")].map(|head| (head, theme::QUIET));
    row(heads.into_iter().chain(costs).collect(), false);
    for level in economy.start_level..=economy.max_level {
        let exp = economy.exp_needed(level).map_or("–".into(), |exp| exp.to_string());
        let chances = (1..).zip(economy.odds_at(level)).map(|(cost, &odds)| match odds {
            0 => ("–".into(), theme::RIM),
            _ => (format!("{odds}%"), theme::cost(cost)),
        });
        row(
            [(level.to_string(), theme::TEXT), (exp, theme::QUIET)].into_iter().chain(chances).collect(),
            level % 2 == 0,
        );
    }
}
