//! Keeps a frame on as few threads as it can. Its systems are so short that handing them out costs more than they do.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::Render;
use bevy::tasks::AsyncComputeTaskPool;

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

/// Few enough that a machine with many cores pays no more to start or to wake them.
pub fn pools() -> TaskPoolPlugin {
    let mut options = TaskPoolOptions::default();
    (options.io.max_threads, options.compute.max_threads) = (1, 4);
    TaskPoolPlugin { task_pool_options: options }
}

/// For what takes longer to free than a frame may, such as a long record book.
pub fn drop_elsewhere(value: impl Send + 'static) {
    AsyncComputeTaskPool::get().spawn(async move { drop(value) }).detach();
}
