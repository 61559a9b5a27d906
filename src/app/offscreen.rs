//! The real screens, drawn to a picture with no display.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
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
use super::{Screen, demo};
use crate::text::Lang;

/// Frames for springs to come to rest and a battle to have blows in the air. Each is a step of `WARM_UP_STEP`.
const WARM_UP_FRAMES: u32 = 14;
const WARM_UP_STEP: Duration = Duration::from_millis(60);
const FRAME: Duration = Duration::from_micros(16_667);

pub struct Picture {
    pub image: Image,
    pub adapter: String,
    /// For each timed frame, until the graphics device had finished it.
    pub frame_times: Vec<Duration>,
}

fn is_working(world: &World) -> bool {
    world.resource::<Art>().is_drawing()
        || world.resource::<Thumbnails>().is_drawing()
        || world.resource::<Talk>().pictures.is_drawing()
        || world.resource::<Oracle>().busy
}

pub fn draw(screen: Screen, size: UVec2, lang: Lang, timed_frames: u32) -> Result<Picture, crate::text::Message> {
    let mut app = super::explaining_failure(lang, || {
        let mut app = App::new();
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(super::logging())
            .disable::<WinitPlugin>()
            .disable::<bevy::gilrs::GilrsPlugin>()
            .disable::<PipelinedRenderingPlugin>();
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
    app.world_mut().resource_mut::<Intents>().device = Device::Mouse;
    demo::stage(app.world_mut(), screen, lang);

    // The clock stands still while pictures and odds are worked out, so that every run gives the same pixels.
    let step = |app: &mut App, time: Duration| {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
        app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).ok();
    };
    for _ in 0..WARM_UP_FRAMES {
        step(&mut app, WARM_UP_STEP);
        while is_working(app.world()) {
            step(&mut app, Duration::ZERO);
        }
    }
    if lang == Lang::Zh && app.world().resource::<Prefs>().lacks_chinese {
        return Err(crate::msg!("settings-no-chinese-font"));
    }
    let timed = |_| {
        let started = Instant::now();
        step(&mut app, FRAME);
        started.elapsed()
    };
    let frame_times = (0..timed_frames).map(timed).collect();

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
                frame_times,
            });
        }
    }
}
