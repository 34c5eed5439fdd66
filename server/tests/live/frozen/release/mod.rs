//! The wire and API of release 0.1.0, read as strictly as its SDK reads them.
//!
//! **Nothing in this folder is ever edited**, and nothing in it may use `popfall-protocol`.

macro_rules! structs {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name { $($(#[$attribute])* pub(crate) $field: $type),* }
    )*};
}

macro_rules! enums {
    ($($name:ident { $($variants:tt)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name { $($variants)* }
    )*};
}

macro_rules! words {
    ($($name:ident { $($variants:tt)* })*) => {
        enums! { $($name { $($variants)* })* }
        $(impl Copy for $name {})*
    };
}

mod api;
mod codec;
mod mirror;
mod wire;

pub(crate) use self::{api::*, codec::*, wire::*};

/// Messages in JSON, each followed by its postcard in hex.
pub(crate) const SAMPLES: &str = include_str!("wire.txt");
/// The type, the byte and the JSON of each value that postcard writes as one byte.
pub(crate) const CODES: &str = include_str!("codes.txt");
