//! The integration tests. They share one binary, because each would link Bevy.

mod connect;
mod link;
mod models;
mod relay;
mod support;
mod traces;
