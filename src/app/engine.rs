//! Bevy, set up for a program that runs beside someone's work, often on battery.

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::settings::{MemoryHints, PowerPreference, WgpuSettings};
use bevy::render::{Render, RenderPlugin};
use bevy::tasks::AsyncComputeTaskPool;

use crate::os;

/// A frame's systems are so short that handing them out to threads costs more than they do.
pub struct OneThread;

impl Plugin for OneThread {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        // macOS makes surfaces only on the main thread, which the renderer reaches through the other executor.
        let spared = cfg!(target_os = "macos").then(|| Render.intern());
        for part in app.sub_apps_mut().iter_mut() {
            let Some(mut schedules) = part.world_mut().get_resource_mut::<Schedules>() else { continue };
            for (_, schedule) in schedules.iter_mut().filter(|(_, schedule)| Some(schedule.label()) != spared) {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
    }
}

/// With no window, every frame waits for its shaders, and nothing is more urgent than odds and pictures.
pub fn plugins(windows: WindowPlugin) -> PluginGroupBuilder {
    os::memory::hold_little();
    let (mut pools, waits_for_shaders) = (TaskPoolOptions::default(), windows.primary_window.is_none());
    if windows.primary_window.is_some() {
        // Odds and pictures give way to the frame, and to the user's compiler.
        rayon::ThreadPoolBuilder::new().start_handler(|_| os::give_way()).build_global().ok();
        pools.async_compute.on_thread_spawn = Some(std::sync::Arc::new(os::give_way));
    }
    (pools.io.max_threads, pools.compute.max_threads) = (1, 4);
    let graphics = WgpuSettings {
        power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower),
        // A block goes back only once it is empty.
        memory_hints: MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..8 << 20 },
        ..default()
    };
    let renderer = RenderPlugin {
        render_creation: graphics.into(),
        synchronous_pipeline_compilation: waits_for_shaders,
        ..default()
    };
    DefaultPlugins.set(windows).set(renderer).set(TaskPoolPlugin { task_pool_options: pools })
}

/// Gives back the heap and the pages of code and fonts that are no longer needed.
pub fn trim() {
    super::ui::fonts::let_go_of_pages();
    os::memory::trim();
}

/// The same, once what is starting now has started.
pub fn trim_soon() {
    std::thread::spawn(|| {
        std::thread::sleep(super::frames::SETTLED);
        trim();
    });
}

/// For what takes longer to free than a frame may, such as a long record book.
pub fn drop_elsewhere(value: impl Send + 'static) {
    AsyncComputeTaskPool::get().spawn(async move { drop(value) }).detach();
}
