//! Randomness that is the same on every platform and in every release.

use std::{fmt, str::FromStr};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The secret from which all of a game's luck follows. As text, it is 64 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// A guessable seed, for tools and tests that want to repeat a game.
    pub fn from_number(number: u64) -> Self {
        Self(Sha256::digest(number.to_le_bytes()).into())
    }

    /// The SHA-256 of the 32 bytes, in hex: what the server announces when a game starts.
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// Gives the secret away.
    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        hex::FromHex::from_hex(text).map(Self).map_err(|_| "a seed is 64 hex digits".into())
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Seed(..)")
    }
}

/// ChaCha8 with our own range and shuffle code, which no library update can change.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// The stream from which a round's starting boards are dealt.
    pub(crate) fn for_deal(seed: Seed, round: u8) -> Self {
        Self::stream(seed, u64::from(round) << 8)
    }

    /// One seat's own stream in a round.
    pub(crate) fn for_seat(seed: Seed, round: u8, seat: usize) -> Self {
        Self::stream(seed, u64::from(round) << 8 | (seat as u64 + 1))
    }

    /// A stream that every seat of a round has a copy of. They are numbered from the top, clear of the seats' own.
    fn for_all(seed: Seed, round: u8, number: u8) -> Self {
        Self::stream(seed, u64::from(round) << 8 | u64::from(u8::MAX - number))
    }

    pub(crate) fn from_number(number: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&number.to_le_bytes());
        Self::stream(Seed(key), 0)
    }

    fn stream(seed: Seed, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::from_seed(seed.0);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number in `0..bound`. The bias is below `bound / 2^32`.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub(crate) fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.index(items.len())).copied()
    }

    pub(crate) fn pick_from<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let index = self.index(items.clone().count());
        items.nth(index)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// Where a board's luck comes from once it is dealt.
#[derive(Clone, Debug)]
pub(crate) struct Luck {
    pub(crate) own: Random,
    /// For pieces and for new rows. Nothing else draws on these, so every seat gets the same of each, in order.
    equal: Option<Box<[Random; 2]>>,
}

impl Luck {
    pub(crate) fn equal(seed: Seed, round: u8, seat: usize) -> Self {
        let equal = Box::new([0, 1].map(|number| Random::for_all(seed, round, number)));
        Self { own: Random::for_seat(seed, round, seat), equal: Some(equal) }
    }

    /// Bubbles to shoot, or pieces that fall in.
    pub(crate) fn pieces(&mut self) -> &mut Random {
        self.equal.as_mut().map_or(&mut self.own, |equal| &mut equal[0])
    }

    pub(crate) fn rows(&mut self) -> &mut Random {
        self.equal.as_mut().map_or(&mut self.own, |equal| &mut equal[1])
    }
}

impl From<Random> for Luck {
    fn from(own: Random) -> Self {
        Self { own, equal: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_chacha8() {
        // The first four bytes of ChaCha8's key stream for an all-zero key and nonce.
        assert_eq!(Random::from_number(0).0.next_u32().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
    }

    #[test]
    fn seats_rounds_and_the_deal_draw_from_different_streams() {
        let seed = Seed::from_number(1);
        let streams = [
            Random::for_deal(seed, 1),
            Random::for_deal(seed, 2),
            Random::for_seat(seed, 1, 0),
            Random::for_seat(seed, 1, 1),
        ];
        let firsts: std::collections::BTreeSet<_> = streams.map(|mut random| random.below(u32::MAX)).into();
        assert_eq!(firsts.len(), 4);
    }
}
