//! The real screens, drawn to a picture with no display.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use bevy::app::AppLabel;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use super::arena::Oracle;
use super::bridge::Prefs;
use super::input::{Device, Intents};
use super::pets::{Talk, Thumbnails};
use super::scene::Art;
use super::ui::{Canvas, glyphs};
use super::{Screen, demo};
use crate::os::thread_time;
use crate::text::Lang;

/// Frames for springs to come to rest and a battle to have blows in the air. Each is a step of `WARM_UP_STEP`.
const WARM_UP_FRAMES: u32 = 14;
const WARM_UP_STEP: Duration = Duration::from_millis(60);
const FRAME: Duration = Duration::from_micros(16_667);

pub struct Picture {
    pub image: Image,
    pub adapter: String,
    /// The frames in which the screen opened, coming from the first screen.
    pub opening: Vec<Cost>,
    pub timed: Vec<Cost>,
}

/// Where a frame's time went. In a window, the three parts overlap.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Our systems, egui, and the copy to the renderer.
    pub main: Duration,
    /// The same without its waits for a core, which odds and pictures take while a screen opens.
    pub own_work: Duration,
    /// Making the graphics device's commands.
    pub renderer: Duration,
    /// Until the device had finished.
    pub whole: Duration,
}

fn step(app: &mut App, time: Duration) -> Cost {
    let (began, worked) = (Instant::now(), thread_time());
    let parts = app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).sub_apps_mut();
    parts.main.run_default_schedule();
    let renderer = parts.sub_apps.get_mut(&RenderApp.intern()).expect("a graphics device was found");
    renderer.extract(parts.main.world_mut());
    parts.main.world_mut().clear_trackers();
    let main = began.elapsed();
    let own_work = thread_time().zip(worked).map_or(main, |(now, before)| now - before);
    renderer.update();
    let renderer = began.elapsed() - main;
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).ok();
    Cost { main, own_work, renderer, whole: began.elapsed() }
}

/// The clock stands still while pictures and odds are worked out, so that every run gives the same pixels.
fn open(app: &mut App, screen: Screen, lang: Lang) -> Vec<Cost> {
    demo::stage(app.world_mut(), screen, lang);
    let mut costs = Vec::new();
    for _ in 0..WARM_UP_FRAMES {
        costs.push(step(app, WARM_UP_STEP));
        while is_working(app.world()) {
            // Frames would take the processor from the very work that they wait for.
            std::thread::sleep(costs.last().map_or(FRAME, |cost| cost.whole));
            costs.push(step(app, Duration::ZERO));
        }
    }
    costs
}

fn is_working(world: &World) -> bool {
    world.resource::<Art>().is_drawing()
        || world.resource::<Thumbnails>().is_drawing()
        || world.resource::<Talk>().pictures.is_drawing()
        || world.resource::<Oracle>().busy
        || glyphs::is_behind(&world.resource::<Canvas>().0)
}

pub fn draw(screen: Screen, size: UVec2, lang: Lang, timed_frames: u32) -> Result<Picture, crate::text::Message> {
    let mut app = super::explaining_failure(lang, || {
        let mut app = App::new();
        let windows = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
        let plugins = super::engine::plugins(windows).disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>();
        app.add_plugins((plugins, super::plugin));
        app.finish();
        app.cleanup();
        app
    });
    let canvas = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
    let target = RenderTarget::from(canvas.clone());
    app.add_systems(Startup, move |mut commands: Commands, camera: Single<Entity, With<Camera>>| {
        commands.entity(*camera).insert(target.clone());
    });
    app.world_mut().resource_mut::<Prefs>().lang = lang;
    let mut intents = app.world_mut().resource_mut::<Intents>();
    (intents.device, intents.away) = (Device::Mouse, false);
    if timed_frames > 0 {
        open(&mut app, Screen::Home, lang);
    }
    let opening = open(&mut app, screen, lang);
    if lang == Lang::Zh && app.world().resource::<Prefs>().lacks_chinese {
        return Err(crate::msg!("settings-no-chinese-font"));
    }
    let mut frame = || {
        if let Some(control) = screen.scroll() {
            app.world_mut().resource_mut::<Intents>().press_later(control);
        }
        step(&mut app, FRAME)
    };
    let timed = (0..timed_frames).map(|_| frame()).collect();

    let (sender, captured) = channel();
    app.world_mut().spawn(Screenshot::image(canvas)).observe(move |shot: On<ScreenshotCaptured>| {
        sender.send(shot.image.clone()).ok();
    });
    loop {
        step(&mut app, Duration::ZERO);
        if let Ok(image) = captured.try_recv() {
            return Ok(Picture {
                image,
                adapter: app.world().resource::<RenderAdapterInfo>().name.clone(),
                opening,
                timed,
            });
        }
    }
}
