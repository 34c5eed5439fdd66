//! The Popfall server, as a library for the `popfall-server` command and for tests.
//!
//! ```text
//! socket → decode → hub: rules in `protocol` → store: group commit → diff to seats and spectators
//! ```

mod app;
mod catalog;
mod clock;
mod commands;
mod config;
mod http;
mod hub;
mod limits;
mod metrics;
mod passwords;
mod ratings;
mod secrets;
mod server;
mod socket;
mod store;
mod text;
mod workers;

pub use commands::main;
pub use config::Config;
pub use server::Server;
