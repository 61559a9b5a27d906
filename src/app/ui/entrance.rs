//! A tab's screen fades in, while the bars around it stay as they are.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::UiSystems;
use crate::app::Tab;
use crate::app::bridge::Prefs;
use crate::app::pacing::Pacing;

const SECONDS: f32 = 0.16;
/// Enough that the very next frame answers the press.
const FAINTEST: f32 = 0.35;

/// Of what is being drawn now.
#[derive(Resource)]
pub struct Opacity(pub f32);

pub(super) fn plugin(app: &mut App) {
    let solidify = |mut opacity: ResMut<Opacity>| opacity.0 = 1.0;
    app.insert_resource(Opacity(1.0)).add_systems(
        EguiPrimaryContextPass,
        (
            fade.after(UiSystems::TopBar).before(UiSystems::Screen),
            solidify.after(UiSystems::Screen).before(UiSystems::Dialog),
        ),
    );
}

fn fade(
    mut opacity: ResMut<Opacity>,
    mut pacing: ResMut<Pacing>,
    (tab, prefs, time): (Res<State<Tab>>, Res<Prefs>, Res<Time>),
    mut age: Local<f32>,
) {
    *age = if tab.is_changed() { 0.0 } else { *age + time.delta_secs() };
    if *age < SECONDS && !prefs.settings.reduce_motion {
        opacity.0 = FAINTEST.lerp(1.0, EaseFunction::QuadraticOut.sample_clamped(*age / SECONDS));
        pacing.keep_moving();
    }
}
