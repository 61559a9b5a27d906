//! The integration tests. They share one binary, because each would link Bevy.

mod chess;
mod connect;
mod desk;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod docs;
#[cfg(unix)]
mod faults;
mod fuzz;
mod goals;
#[cfg(target_os = "linux")]
mod growth;
mod inert;
#[cfg(target_os = "linux")]
mod install;
mod limits;
mod link;
mod models;
mod packs;
mod pipes;
mod puzzle;
mod race;
#[cfg(unix)]
mod race_command;
mod records;
mod relay;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod resting;
mod saving;
mod serve;
mod steering;
mod store;
mod support;
mod talk;
mod traces;
mod tree;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
