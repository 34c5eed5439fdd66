//! The Rust SDK for Popfall.
//!
//! A [`Client`] keeps a mirror of the game, checks every checksum, reconnects by itself, and resends
//! the moves that were not acknowledged. [`Api`] is the HTTP side: accounts, progress, tables and replays.
//!
//! ```no_run
#![doc = include_str!("../examples/play.rs")]
//! ```

mod address;
mod api;
mod client;
mod error;
mod options;
mod requests;
mod session;
mod socket;
mod tls;

pub use address::Address;
pub use api::{Api, Page};
pub use client::{Client, Event};
pub use error::Error;
pub use options::Options;
pub use popfall_protocol as protocol;
