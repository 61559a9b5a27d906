//! The first screen: a way into a match, and the link to DSH.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use super::arena::Arena;
use super::bridge::Agent;
use super::codex::Codex;
use super::pacing::Pacing;
use super::pets::{Pet, Pets, Site};
use super::scene::{Pose, Puppet, Size};
use super::shell::{Toasts, status_colour};
use super::ui::{Kit, Tone, UiSystems, paint};
use super::viewport::Viewport;
use super::{SceneSystems, Tab, guide, theme};
use crate::chess::bot::Skill;
use crate::chess::table::Seat;
use crate::chess::{PerSide, Player};
use crate::hub::Command;
use crate::tr;

/// The mascot and its company: species, place from the middle in mascot sizes, and size in points.
const SHOAL: [(&str, (f32, f32), f32); 7] = [
    ("blue_whale", (0.0, 0.0), 230.0),
    ("moon_jelly", (-0.72, -0.5), 84.0),
    ("clownfish", (0.74, -0.5), 80.0),
    ("sea_turtle", (-0.74, 0.48), 96.0),
    ("pufferfish", (0.8, 0.36), 76.0),
    ("dumbo_octopus", (0.18, 0.76), 72.0),
    ("lanternfish", (-0.12, -0.8), 62.0),
];
const MENU_HEIGHT: f32 = 490.0;

#[derive(Component)]
struct Swimmer(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Tab::Home), spawn);
    app.add_systems(Update, swim.in_set(SceneSystems::Direct));
    app.add_systems(EguiPrimaryContextPass, menu.in_set(UiSystems::Screen).run_if(in_state(Tab::Home)));
}

/// The shoal's area and the menu's: side by side, or one above the other in a tall window.
pub fn halves(viewport: &Viewport) -> (Rect, Rect) {
    let column = viewport.column(1060.0);
    let (shoal, menu) = if column.height() > column.width() {
        column.split_top_bottom_at_fraction(0.48)
    } else {
        column.split_left_right_at_fraction(0.5)
    };
    (shoal, Rect::from_center_size(menu.center(), vec2(menu.width().min(440.0) - 16.0, MENU_HEIGHT)))
}

fn spawn(mut commands: Commands) {
    commands.spawn_batch((0..SHOAL.len()).map(|index| (Swimmer(index), DespawnOnExit(Tab::Home))));
}

fn swim(
    mut commands: Commands,
    swimmers: Query<(Entity, &Swimmer, Has<Pose>)>,
    viewport: Res<Viewport>,
    pacing: Res<Pacing>,
    pets: Res<Pets>,
    cast: Query<&Pet>,
) {
    // The mascot gives its place to the user's own pets.
    let has_pet = pets.library.is_none() || cast.iter().any(|pet| pet.site == Site::Home);
    let (area, _) = halves(&viewport);
    let scale = (area.size().min_elem() / 500.0).min(1.05);
    for (entity, &Swimmer(index), placed) in &swimmers {
        let (species, (x, y), size) = SHOAL[index];
        let time = pacing.ambient * 0.35 + index as f32 * 1.7;
        let goal =
            area.center() + (vec2(x, y) * SHOAL[0].2 + vec2(time.cos() * 12.0, (time * 1.4).sin() * 9.0)) * scale;
        let art = if index == 0 { Size::Hero } else { Size::Piece };
        let facing = if x > 0.5 { -1.0 } else { 1.0 };
        let puppet = Puppet {
            species: species.into(),
            art,
            goal,
            size: size * scale,
            facing,
            tint: Color::WHITE,
            lifted: false,
        };
        let visibility = if index == 0 && has_pet { Visibility::Hidden } else { Visibility::Inherited };
        commands.entity(entity).insert((puppet, visibility)).insert_if(Pose::at(goal), || !placed);
    }
}

fn menu(
    mut kit: Kit,
    mut arena: ResMut<Arena>,
    mut codex: ResMut<Codex>,
    mut toasts: ResMut<Toasts>,
    mut tab: ResMut<NextState<Tab>>,
    agent: Res<Agent>,
) {
    let (mut ui, lang) = (kit.region("home", halves(&kit.viewport).1), kit.lang());
    paint::prose(&mut ui, tr!(lang, "app-name"), theme::bold(44.0), theme::TEXT);
    paint::prose(&mut ui, tr!(lang, "home-tagline"), theme::regular(15.0), theme::TEXT.gamma_multiply(0.85));
    ui.add_space(4.0);
    let unfinished = arena.sitting.as_ref().map(|sitting| &sitting.table.game).filter(|game| game.ending().is_none());
    let label =
        unfinished.map_or_else(|| tr!(lang, "home-play"), |game| tr!(lang, "home-continue", round = game.round()));
    let (mut first, mut lesser) = (("play", label), ("learn", tr!(lang, "guide-again")));
    if kit.prefs.settings.first_run && arena.sitting.is_none() {
        (first, lesser) = (("learn", tr!(lang, "home-learn")), first);
    }
    kit.focus.prefer(first.0);
    let (main, set_up, minigames) = (paint::row(&mut ui, 54.0), paint::row(&mut ui, 42.0), paint::row(&mut ui, 42.0));
    let small: Vec<_> = paint::columns(paint::row(&mut ui, 36.0), 2, 8.0).collect();
    let buttons = [
        (first, main, Tone::Primary),
        (("set-up", tr!(lang, "home-set-up")), set_up, Tone::Tinted(theme::BLUE)),
        (("minigames", tr!(lang, "home-minigames")), minigames, Tone::Tinted(theme::VIOLET)),
        (lesser, small[0], Tone::Plain),
        (("codex", tr!(lang, "home-codex")), small[1], Tone::Plain),
    ];
    let mut pressed = None;
    for ((name, label), rect, tone) in buttons {
        pressed = pressed.or(kit.button_at(&ui, name, rect, &label, tone).then_some(name));
    }
    match pressed {
        Some("learn") => guide::start(&mut kit, &arena, &mut toasts, &mut tab),
        Some("minigames") => tab.set(Tab::Race),
        Some("codex") => codex.open(Tab::Home, &mut tab),
        Some(name) => {
            if name == "play" && unfinished.is_none() {
                let seats =
                    PerSide { blue: Seat::new(Player::Person, None), red: Seat::new(Player::Bot(Skill::Easy), None) };
                Arena::start(&kit.bridge, seats).expect("one seat is a bot");
                guide::end_first_run(&mut kit);
            }
            arena.setting_up = name == "set-up";
            tab.set(Tab::Arena);
        }
        None => {}
    }
    ui.add_space(4.0);
    if link(&mut kit, &mut ui, &agent) {
        kit.bridge.send(Command::Connect);
    }
}

/// How the link to DSH stands, and what to do next about it.
/// Returns whether Connect was pressed.
pub fn link(kit: &mut Kit, ui: &mut Ui, agent: &Agent) -> bool {
    let (lang, mut connects) = (kit.lang(), false);
    theme::panel().inner_margin(14).show(ui, |ui| {
        let row = paint::row(ui, 20.0);
        ui.painter().circle_filled(pos2(row.left() + 5.0, row.center().y), 5.0, status_colour(&agent.status));
        let status = agent.status.describe(agent.installed, lang);
        paint::line(
            ui,
            row.with_min_x(row.left() + 18.0),
            Align2::LEFT_CENTER,
            &status,
            theme::bold(15.0),
            theme::TEXT,
        );
        match (agent.status.instances, agent.installed) {
            (1.., _) => paint::quiet(ui, tr!(lang, "home-linked")),
            (0, true) => paint::quiet(ui, tr!(lang, "home-start-dsh")),
            (0, false) => {
                paint::quiet(ui, tr!(lang, "link-not-installed"));
                connects = kit.button(ui, "connect", &tr!(lang, "link-connect"), Tone::Tinted(theme::MINT));
            }
        }
    });
    connects
}
