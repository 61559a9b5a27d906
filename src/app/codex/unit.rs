//! One unit: the creature alive, and its numbers at each star.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::Codex;
use crate::app::arena::inspect;
use crate::app::scene::{Pose, Puppet, Size};
use crate::app::ui::{Kit, paint};
use crate::app::{Tab, theme};
use crate::chess::combat::Fighter;
use crate::chess::{Bonus, Roster, SpeciesId};
use crate::text::Lang;
use crate::tr;

/// The height that the words need. The creature has the rest.
const WORDS: f32 = 280.0;

#[derive(Component)]
pub struct Exhibit(SpeciesId);

pub fn swim(mut commands: Commands, mut exhibits: Query<(Entity, &Exhibit, &mut Puppet)>, codex: Res<Codex>) {
    let mut wanted = codex.stage.map(|stage| Puppet {
        species: Roster::standard()[codex.chosen].id.clone(),
        art: Size::Hero,
        goal: stage.center(),
        size: stage.size().min_elem().min(250.0),
        facing: 1.0,
        tint: Color::WHITE,
        lifted: false,
    });
    for (entity, exhibit, mut puppet) in &mut exhibits {
        match wanted.take_if(|_| exhibit.0 == codex.chosen) {
            Some(wanted) => *puppet = wanted,
            None => commands.entity(entity).despawn(),
        }
    }
    if let Some(puppet) = wanted {
        commands.spawn((Exhibit(codex.chosen), Pose::at(puppet.goal), puppet, DespawnOnExit(Tab::Codex)));
    }
}

pub fn draw(kit: &mut Kit, codex: &mut Codex, roster: &Roster, rect: Rect) {
    // The creature is an entity, which any panel would cover.
    let (stage, sheet) = match rect.width() > 1.5 * rect.height() {
        true => rect.split_left_right_at_fraction(0.4),
        false => rect.split_top_bottom_at_y(rect.bottom() - WORDS),
    };
    codex.stage = Some(stage.shrink(2.0));
    let (mut ui, lang, species) = (kit.region("codex-unit", sheet.shrink(12.0)), kit.lang(), &roster[codex.chosen]);
    paint::panel(&ui, sheet);
    let fighters = [1, 2, 3].map(|star| Fighter::new(roster, codex.chosen, star, &Bonus::default()));
    let rate = roster.combat.ticks_per_second as f32;
    kit.scroll(&mut ui, "codex-unit", sheet.height() - 24.0, |_, ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let head = paint::row(ui, 24.0);
        paint::line(ui, head, Align2::LEFT_CENTER, species.name_in(lang), theme::bold(21.0), theme::TEXT);
        let cost = tr!(lang, "stat-cost", cost = species.cost);
        paint::line(ui, head, Align2::RIGHT_CENTER, &cost, theme::bold(15.0), theme::cost(species.cost));
        paint::prose(ui, inspect::traits_of(roster, species, lang), theme::bold(13.0), theme::GOLD);
        by_star(ui, lang, &fighters);
        inspect::stat_grid(ui, &inspect::basic_stats(lang, &fighters[0], rate)[2..]);
        ui.add_space(3.0);
        let amounts = fighters.map(|fighter| fighter.amount.to_string()).join(" / ");
        inspect::ability(ui, lang, species, &amounts, rate);
    });
}

fn by_star(ui: &mut Ui, lang: Lang, fighters: &[Fighter; 3]) {
    for (name, values, colour) in [
        (String::new(), [1, 2, 3].map(paint::stars), theme::GOLD),
        (tr!(lang, "stat-hp"), fighters.map(|fighter| fighter.max_hp.to_string()), theme::TEXT),
        (tr!(lang, "stat-attack"), fighters.map(|fighter| fighter.vitals.atk.to_string()), theme::TEXT),
    ] {
        let row = paint::row(ui, 16.0);
        if !name.is_empty() {
            ui.painter().rect_filled(row.expand2(vec2(3.0, 1.0)), 5.0, theme::TEXT.gamma_multiply(0.06));
        }
        paint::line(ui, row, Align2::LEFT_CENTER, &name, theme::regular(12.0), theme::QUIET);
        for (value, rect) in values.iter().zip(paint::columns(paint::part(row, 0.25, 1.0), 3, 0.0)) {
            paint::line(ui, rect, Align2::RIGHT_CENTER, value, theme::bold(13.0), colour);
        }
    }
}
