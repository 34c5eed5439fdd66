//! The Popfall server.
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

fn main() -> std::process::ExitCode {
    commands::main()
}
