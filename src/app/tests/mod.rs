//! The real app and hub with no display, driven by injected input.

mod arena;
mod coach;
mod controls;
mod cost;
mod desk;
mod devices;
mod effects;
mod goals;
mod guide;
mod ladder;
mod pets;
mod race;
mod rig;
mod shell;
mod slips;
mod talk;
