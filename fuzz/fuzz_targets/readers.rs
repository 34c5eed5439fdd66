//! Feeds each input to both decoders and to the stage, level-set and replay readers.

#![no_main]

#[path = "../../protocol/tests/hostile/mod.rs"]
mod hostile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hostile::read_every_way(bytes);
});
