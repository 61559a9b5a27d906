//! The codex: every unit and trait, and the rules in short, all from the roster.

mod rules;
mod traits;
mod unit;
mod units;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Rect};

use super::input::Control;
use super::ui::{Kit, Spot, Tone, UiSystems, paint};
use super::{SceneSystems, Tab, theme};
use crate::chess::{Roster, SpeciesId};
use crate::tr;

const GAP: f32 = 10.0;

#[derive(Resource, Default)]
pub struct Codex {
    pub page: Page,
    pub chosen: SpeciesId,
    /// The list of units is narrowed to this cost, and to this place in the roster's traits.
    pub cost: Option<u32>,
    pub of_trait: Option<usize>,
    /// Where the chosen creature swims.
    stage: Option<Rect>,
    pub came_from: Tab,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Units,
    Traits,
    Rules,
}

impl Codex {
    pub fn open(&mut self, from: Tab, tab: &mut NextState<Tab>) {
        self.came_from = from;
        tab.set(Tab::Codex);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Codex>();
    app.add_systems(Update, unit::swim.in_set(SceneSystems::Direct).run_if(in_state(Tab::Codex)));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Screen).run_if(in_state(Tab::Codex)));
}

fn draw(mut kit: Kit, mut codex: ResMut<Codex>, mut tab: ResMut<NextState<Tab>>) {
    let (whole, lang, roster) = (kit.viewport.column(1240.0), kit.lang(), Roster::standard());
    let (top, body) = (whole.with_max_y(whole.top() + 36.0), whole.with_min_y(whole.top() + 36.0 + GAP));
    let ui = kit.region("codex", top);
    let (back, pages) = (top.with_max_x(top.left() + 96.0), top.with_min_x(top.right() - 360.0));
    kit.hint(Control::Back, tr!(lang, "back"));
    if kit.button_at(&ui, "back", back, &tr!(lang, "back"), Tone::Plain) | kit.pressed(Control::Back) {
        tab.set(codex.came_from);
    }
    let title = top.with_min_x(back.right() + 16.0).with_max_x(pages.left());
    paint::line(&ui, title, Align2::LEFT_CENTER, &tr!(lang, "codex"), theme::bold(24.0), theme::TEXT);
    let options = [
        (Page::Units, tr!(lang, "codex-units")),
        (Page::Traits, tr!(lang, "codex-traits")),
        (Page::Rules, tr!(lang, "codex-rules")),
    ];
    codex.page = kit.choice(&ui, "codex-page", pages, &options, &codex.page).unwrap_or(codex.page);
    codex.stage = None;
    kit.focus.prefer(Spot("codex-page", 0));
    match codex.page {
        Page::Units => {
            let (list, sheet) = if body.height() > body.width() {
                let (list, sheet) = body.split_top_bottom_at_y(body.bottom() - 300.0);
                (list.with_max_y(list.bottom() - GAP), sheet)
            } else {
                let (list, sheet) = body.split_left_right_at_x(body.right() - (body.width() * 0.36).max(330.0));
                (list.with_max_x(list.right() - GAP), sheet)
            };
            units::draw(&mut kit, &mut codex, &roster, list);
            unit::draw(&mut kit, &mut codex, &roster, sheet);
        }
        Page::Traits => traits::draw(&mut kit, &mut codex, &roster, body),
        Page::Rules => rules::draw(&mut kit, &roster, body),
    }
}
