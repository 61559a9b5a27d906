//! For `render abilities`: every kind of ability side by side, and a death.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::spells;
use crate::app::scene::{Effects, Pose, Puppet, Size};
use crate::app::ui::{Kit, UiSystems, paint};
use crate::app::viewport::Viewport;
use crate::app::{SceneSystems, theme};
use crate::chess::{AbilityKind, Roster};
use crate::tr;

/// Seconds from the start, which leaves each effect near its peak in a picture with no further frames.
const CAST_AT: f32 = 0.5;
/// A caster, and the units that it reaches in cells from the middle of its panel.
const ACTS: [(&str, (f32, f32), &[(f32, f32)]); 11] = [
    ("orca", (-0.5, 0.0), &[(0.5, 0.0)]),
    ("yeti_crab", (-2.0, 0.0), &[(0.7, 0.0), (1.7, 0.5)]),
    ("nautilus", (0.0, 0.0), &[(1.0, 0.0), (-1.0, 0.5)]),
    ("manta_ray", (-2.0, 0.0), &[(0.0, 0.0), (1.7, 0.0)]),
    ("dolphin", (-2.0, 0.0), &[(-0.2, 0.6), (0.8, -0.6), (2.0, 0.4)]),
    ("barreleye", (-2.0, 0.5), &[(1.7, -0.3)]),
    ("anglerfish", (-2.0, 0.4), &[(1.8, -0.2)]),
    ("beluga", (-1.7, 0.3), &[(0.2, 0.5), (1.7, 0.0)]),
    ("moon_jelly", (-2.0, 0.0), &[(0.7, 0.0), (1.7, 0.5)]),
    ("sea_turtle", (0.0, 0.0), &[(0.0, 0.0), (1.2, 0.4)]),
    ("dumbo_octopus", (0.0, 0.3), &[(-1.2, 0.5), (1.2, 0.5)]),
];

/// The seconds for which it has been showing.
#[derive(Resource, Default)]
struct Gallery(f32);

#[derive(Component)]
struct Extra;

pub fn stage(world: &mut World, is_shown: bool) {
    let extras: Vec<_> = world.query_filtered::<Entity, With<Extra>>().iter(world).collect();
    for extra in extras {
        world.despawn(extra);
    }
    world.remove_resource::<Gallery>();
    if is_shown {
        world.init_resource::<Gallery>();
    }
}

pub(super) fn plugin(app: &mut App) {
    let showing = resource_exists::<Gallery>;
    app.configure_sets(EguiPrimaryContextPass, UiSystems::Screen.run_if(not(showing)));
    app.add_systems(Update, perform.run_if(showing).in_set(SceneSystems::Cue));
    app.add_systems(EguiPrimaryContextPass, label.run_if(showing).in_set(UiSystems::TopBar));
}

fn panel(viewport: &Viewport, index: usize) -> Rect {
    let (content, place) = (viewport.content(), vec2((index % 4) as f32, (index / 4) as f32));
    let size = content.size() / vec2(4.0, 3.0);
    Rect::from_min_size(content.min + place * size, size).shrink(4.0)
}

fn label(kit: Kit) {
    let (ui, roster) = (kit.region("gallery", kit.viewport.whole()), Roster::standard());
    let abilities = ACTS.iter().filter_map(|(id, ..)| Some(&roster[roster.by_id(id)?].ability));
    let names = abilities.map(|it| format!("{} · {:?}", kit.lang().pick(&it.name, &it.zh), it.kind));
    for (index, name) in names.chain([tr!(kit.lang(), "gallery-death")]).enumerate() {
        let line = panel(&kit.viewport, index).shrink(4.0);
        paint::line(&ui, line, Align2::LEFT_TOP, &name, theme::bold(13.0), theme::TEXT);
    }
}

fn perform(
    mut commands: Commands,
    mut gallery: ResMut<Gallery>,
    mut effects: ResMut<Effects>,
    mut poses: Query<&mut Pose>,
    viewport: Res<Viewport>,
    time: Res<Time>,
    mut puppets: Local<Vec<Entity>>,
) {
    let before = gallery.0;
    gallery.0 += time.delta_secs();
    let passes = |moment: f32| before < moment && moment <= gallery.0;
    // The viewport has its size only after the first frames.
    let (enters, casts) = (passes(0.1), passes(CAST_AT));
    let (roster, cell) = (Roster::standard(), (panel(&viewport, 0).size() / vec2(5.2, 3.3)).min_elem());
    let mut place = |species: &str, goal, facing| {
        let (species, size) = (species.into(), 0.9 * cell);
        let puppet = Puppet { species, art: Size::Piece, goal, size, facing, tint: Color::WHITE, lifted: false };
        puppets.push(commands.spawn((Extra, puppet, Pose::at(goal))).id());
    };
    let last = panel(&viewport, ACTS.len()).center();
    for (index, (id, caster, reached)) in ACTS.into_iter().enumerate() {
        let (panel, ability) = (panel(&viewport, index), &roster[roster.by_id(id).expect("a species")].ability);
        let point = |(x, y): (f32, f32)| panel.center() + vec2(x, y + 0.1) * cell;
        if enters {
            place(id, point(caster), 1.0);
            reached.iter().filter(|&&at| at != caster).for_each(|&at| place("barreleye", point(at), -1.0));
        } else if casts {
            let mut from = point(caster);
            effects.emit(cell, spells::cast(ability, from, point(reached[0]), panel.x_range().shrink(cell * 0.3)));
            for &at in reached {
                effects.emit(cell, spells::touch(ability.kind, from, point(at)));
                from = if ability.kind == AbilityKind::Chain { point(at) } else { from };
            }
        }
    }
    if enters {
        place("pufferfish", last, 1.0);
    } else if casts && let Some(mut pose) = puppets.last().and_then(|&last| poses.get_mut(last).ok()) {
        pose.dissolve();
        effects.emit(cell, spells::death(last, theme::BLUE));
    }
}
