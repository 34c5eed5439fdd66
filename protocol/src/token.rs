//! Pieces as tokens: short text in JSON and stage files, one byte in postcard.

use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

pub(crate) trait Token: Copy {
    /// Gives the token's ASCII bytes to `put`, in order.
    fn spell(self, put: impl FnMut(u8));
    fn parse(text: &str) -> Option<Self>;
    fn code(self) -> u8;
    fn from_code(code: u8) -> Option<Self>;
}

pub(crate) fn deserialize<'de, T: Token, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct Text<T>(PhantomData<T>);

    impl<T: Token> de::Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a piece token")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            T::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
        }
    }

    if deserializer.is_human_readable() {
        deserializer.deserialize_str(Text(PhantomData))
    } else {
        T::from_code(u8::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("unknown piece code"))
    }
}

/// Derives `Display`, serde and the JSON Schema from a type's [`Token`] implementation.
macro_rules! token_traits {
    ($name:ident, $description:literal) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                let mut written = Ok(());
                self.spell(|byte| written = written.and_then(|()| std::fmt::Write::write_char(formatter, byte.into())));
                written
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.collect_str(self)
                } else {
                    serializer.serialize_u8(self.code())
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::token::deserialize(deserializer)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }
    };
}
pub(crate) use token_traits;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{bubble::Bubble, swap::Piece};

    fn count_round_trips<T: Token + fmt::Display + fmt::Debug + PartialEq>() -> usize {
        let known = (0..=u8::MAX).filter_map(|code| Some((code, T::from_code(code)?)));
        known
            .inspect(|&(code, piece)| {
                assert_eq!(piece.code(), code);
                assert_eq!(T::parse(&piece.to_string()), Some(piece));
            })
            .count()
    }

    #[test]
    fn every_piece_survives_both_spellings() {
        assert_eq!(count_round_trips::<Bubble>(), 4 * 8 + 6 + 8 * 7);
        assert_eq!(count_round_trips::<Piece>(), 5 * 8 + 11);
    }
}
