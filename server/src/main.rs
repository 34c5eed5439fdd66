//! The Popfall server, in layers that each use only those before them:
//!
//! ```text
//! base → model → live → store → node → services → socket → http → cli
//! ```
//!
//! `docs/development.md` follows one move through them.

mod base;
mod cli;
mod http;
mod live;
mod model;
mod node;
mod services;
mod socket;
mod store;

/// It keeps the heap in huge pages. Each move touches a player's memory for the first time in a second, so with
/// small pages much of its time goes on finding them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
