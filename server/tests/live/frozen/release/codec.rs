//! The two encodings, and the values that have another shape in each.

use std::{fmt, sync::LazyLock};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

use super::{CODES, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Json,
    Postcard,
}

impl Encoding {
    pub(crate) fn subprotocol(self) -> &'static str {
        match self {
            Self::Json => "popfall.v1.json",
            Self::Postcard => "popfall.v1.postcard",
        }
    }

    pub(crate) fn encode(self, message: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(message).unwrap(),
            Self::Postcard => postcard::to_stdvec(message).unwrap(),
        }
    }

    pub(crate) fn decode<T: Serialize + DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => {
                let message = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
                let (released, sent) = (serde_json::to_value(&message), serde_json::from_slice(bytes));
                match missing_field(&released.unwrap(), &sent.unwrap()) {
                    Some(field) => Err(format!("the field `{field}` is gone")),
                    None => Ok(message),
                }
            }
            Self::Postcard => match postcard::take_from_bytes(bytes).map_err(|error| error.to_string())? {
                (message, []) => Ok(message),
                (_, rest) => Err(format!("{} bytes follow the message", rest.len())),
            },
        }
    }
}

/// Serde reads an absent `Option` as `None`, which would hide a renamed field.
fn missing_field(released: &Value, sent: &Value) -> Option<String> {
    match released {
        Value::Object(fields) => fields
            .iter()
            .find_map(|(name, value)| sent.get(name).map_or(Some(name.clone()), |sent| missing_field(value, sent))),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| missing_field(item, &sent[index])),
        _ => None,
    }
}

/// A number in postcard, and whatever `spell` makes of it in JSON.
macro_rules! two_shapes {
    ($($name:ident($number:ty) as $json:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name(pub(crate) $number);

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { self.spell().serialize(to) } else { self.0.serialize(to) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let value = if from.is_human_readable() {
                    Self::read(&<$json>::deserialize(from)?)
                } else {
                    Some(Self(<$number>::deserialize(from)?))
                };
                value.filter(|value| value.spell().is_some()).ok_or_else(|| D::Error::custom(concat!("unknown ", stringify!($name))))
            }
        }
    )*};
}

two_shapes! {
    Id(u64) as String;
    Square(u8) as Spot;
    Bubble(u8) as String;
    Piece(u8) as String;
}

const DIGITS: &str = "0123456789abcdefghjkmnpqrstvwxyz";

impl Id {
    fn spell(self) -> Option<String> {
        (self.0 >> 60 == 0).then(|| self.to_string())
    }

    fn read(text: &str) -> Option<Self> {
        let bits = text.chars().try_fold(0, |bits, digit| Some(bits << 5 | DIGITS.find(digit)? as u64))?;
        (text.len() == 12).then_some(Self(bits))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (0..12).rev().try_for_each(|place| formatter.write_str(&DIGITS[(self.0 >> (5 * place)) as usize & 31..][..1]))
    }
}

impl Square {
    pub(crate) fn spot(self) -> Spot {
        Spot { col: (self.0 & 15).into(), row: (self.0 >> 4).into() }
    }

    fn spell(self) -> Option<Spot> {
        Some(self.spot())
    }

    fn read(&Spot { col, row }: &Spot) -> Option<Self> {
        ((0..16).contains(&col) && (0..16).contains(&row)).then(|| Self((16 * row + col) as u8))
    }
}

macro_rules! tokens {
    ($($name:ident),*) => {$(
        impl $name {
            fn tokens() -> &'static [(u8, &'static str)] {
                static TOKENS: LazyLock<Vec<(u8, &str)>> = LazyLock::new(|| {
                    let lines = CODES.lines().filter_map(|line| line.strip_prefix(concat!(stringify!($name), " "))?.split_once(' '));
                    lines.map(|(byte, json)| (byte.parse().unwrap(), json.trim_matches('"'))).collect()
                });
                &TOKENS
            }

            pub(crate) fn spell(self) -> Option<&'static str> {
                Self::tokens().iter().find(|(byte, _)| *byte == self.0).map(|(_, token)| *token)
            }

            fn read(text: &str) -> Option<Self> {
                Self::tokens().iter().find(|(_, token)| *token == text).map(|(byte, _)| Self(*byte))
            }
        }
    )*};
}

tokens!(Bubble, Piece);
