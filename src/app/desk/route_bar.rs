//! The glowing bar that shows Auto's decision over any screen.

use bevy::prelude::{Real, Res, ResMut, Time};
use bevy_egui::egui::{Align2, Color32, Id, LayerId, Order, Rect, Shadow, Ui, UiBuilder, vec2};

use super::{Desk, emblem};
use crate::app::pacing::Pacing;
use crate::app::theme;
use crate::app::ui::{Kit, paint};
use crate::desk::{Grounds, Route};

const SECONDS: f64 = 3.0;
const FADE: f64 = 0.2;
const HEIGHT: f32 = 46.0;

pub struct Flash {
    route: Route,
    /// When it was first drawn.
    since: Option<f64>,
}

impl Flash {
    pub(super) fn new(route: Route) -> Self {
        Self { route, since: None }
    }

    /// One that is already at its brightest, for a picture.
    pub(super) fn still(route: Route) -> Self {
        Self { route, since: Some(f64::INFINITY) }
    }
}

pub(super) fn colour(route: &Route) -> Color32 {
    match route.grounds {
        Grounds::Classified { .. } => theme::GOLD,
        Grounds::Fallback(_) => theme::EMBER,
    }
}

pub(super) fn draw(mut kit: Kit, mut desk: ResMut<Desk>, mut pacing: ResMut<Pacing>, time: Res<Time<Real>>) {
    let Some(Flash { route, since }) = &mut desk.flash else { return };
    let now = time.elapsed_secs_f64();
    let age = Some(now - *since.get_or_insert(now)).filter(|age| age.is_finite()).unwrap_or(SECONDS / 2.0);
    if age >= SECONDS {
        desk.flash = None;
        return;
    }
    pacing.keep_moving();
    let is_still = kit.is_calm();
    let shown = if is_still { 1.0 } else { (age.min(SECONDS - age) / FADE).min(1.0) as f32 };
    let pulse = if is_still { 0.0 } else { (age as f32 * 5.0).sin() };
    let column = kit.viewport.column(720.0);
    let bar = Rect::from_min_size(column.min - vec2(0.0, 14.0 * (1.0 - shown)), vec2(column.width(), HEIGHT));
    let builder = UiBuilder::new().layer_id(LayerId::new(Order::Tooltip, Id::new("route-bar")));
    let mut ui = Ui::new(kit.canvas.0.clone(), Id::new("route-bar"), builder.max_rect(kit.viewport.whole()));
    ui.set_opacity(shown);
    let (lang, colour) = (kit.lang(), colour(route));
    let glow = Shadow { offset: [0, 0], blur: 30, spread: 4, color: colour.gamma_multiply(0.45 + 0.12 * pulse) };
    ui.painter().add(glow.as_shape(bar, HEIGHT / 2.0));
    paint::plate(&ui, bar, HEIGHT / 2.0, theme::PANEL.blend(colour.gamma_multiply(0.1)), colour);
    let (picture, words) = bar.shrink2(vec2(16.0, 5.0)).split_left_right_at_x(bar.left() + 54.0);
    kit.portrait(&ui, emblem(&route.preset), picture, Color32::WHITE);
    let (words, headline) = (words.with_min_x(words.left() + 10.0), route.headline().in_lang(lang));
    let headline = paint::line(&ui, words, Align2::LEFT_CENTER, &headline, theme::bold(16.0), colour);
    let rest = words.with_min_x(headline.right() + 14.0);
    paint::line(&ui, rest, Align2::LEFT_CENTER, &route.why(lang), theme::regular(14.0), theme::TEXT);
}
