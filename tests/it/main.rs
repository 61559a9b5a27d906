//! The integration tests. They share one binary, because each would link Bevy.

mod chess;
mod connect;
mod link;
mod models;
mod relay;
mod store;
mod support;
mod traces;
mod tree;
