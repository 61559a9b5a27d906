//! The camera, and the one unit of length that sprites and egui share: points, from the top left.

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext};

use super::bridge::Prefs;

pub const TOP_BAR: f32 = 48.0;
pub const GOAL_BAR: f32 = 46.0;
pub const HINT_LINE: f32 = 32.0;
/// Layouts are made for sizes between these two. Outside them, everything is scaled.
const SMALLEST: Vec2 = Vec2::new(800.0, 600.0);
const LARGEST: Vec2 = Vec2::new(1280.0, 720.0);

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Viewport {
    pub size: egui::Vec2,
    /// Logical pixels to a point.
    pub zoom: f32,
    pub pixels_per_point: f32,
    /// The height kept under the top bar while a goal is bound.
    pub goal_bar: f32,
    /// The window is too small for the scale that the user asked for.
    pub is_cramped: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewport {
        size: egui::vec2(LARGEST.x, LARGEST.y),
        zoom: 1.0,
        pixels_per_point: 1.0,
        goal_bar: 0.0,
        is_cramped: false,
    });
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.add_systems(PreStartup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext));
    });
    app.add_systems(PostUpdate, fit.after(CameraUpdateSystems).before(EguiPostUpdateSet::EndPass));
}

fn fit(
    camera: Single<(&Camera, &mut Projection, &mut Transform, &mut EguiContext)>,
    mut viewport: ResMut<Viewport>,
    prefs: Res<Prefs>,
) {
    let (camera, mut projection, mut transform, mut egui) = camera.into_inner();
    let Some(logical) = camera.logical_viewport_size().filter(|size| size.min_element() >= 64.0) else { return };
    let goal_bar = viewport.goal_bar;
    let largest_that_fits = (logical / (SMALLEST + Vec2::Y * goal_bar)).min_element();
    let usual = largest_that_fits.min((logical / LARGEST).min_element().max(1.0));
    let wanted = usual * (prefs.settings.scale as f32 / 100.0);
    let (zoom, is_cramped) = (wanted.min(largest_that_fits), wanted > largest_that_fits);
    let size = logical / zoom;
    let pixels_per_point = zoom * camera.target_scaling_factor().unwrap_or(1.0);
    viewport.set_if_neq(Viewport { size: egui::vec2(size.x, size.y), zoom, pixels_per_point, goal_bar, is_cramped });
    if viewport.is_changed()
        && let Projection::Orthographic(lens) = &mut *projection
    {
        lens.scale = 1.0 / zoom;
        transform.translation = to_world(viewport.whole().center(), 0.0);
        egui.get_mut().set_zoom_factor(zoom);
    }
}

impl Viewport {
    pub fn whole(&self) -> egui::Rect {
        egui::Rect::from_min_size(Pos2::ZERO, self.size)
    }

    pub fn goal_bar(&self) -> egui::Rect {
        egui::Rect::from_x_y_ranges(self.content().x_range(), TOP_BAR + 6.0..=TOP_BAR + self.goal_bar + 2.0)
    }

    /// What is left for a screen between the bars at the top and the hint line.
    pub fn content(&self) -> egui::Rect {
        egui::Rect::from_x_y_ranges(
            14.0..=self.size.x - 14.0,
            TOP_BAR + self.goal_bar + 10.0..=self.size.y - HINT_LINE - 4.0,
        )
    }

    /// The middle of `content`, at most this wide.
    pub fn column(&self, width: f32) -> egui::Rect {
        let content = self.content();
        egui::Rect::from_center_size(content.center(), egui::vec2(width.min(content.width()), content.height()))
    }
}

pub fn to_world(point: Pos2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}
