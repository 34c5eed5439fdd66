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
mod lan;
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

/// It keeps the heap in huge pages. Each move touches a player's memory for the first time in a second, so with
/// small pages much of its time goes on finding them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    commands::main()
}
