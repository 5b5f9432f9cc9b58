//! Feeds [`engrave_fuzz::strokes`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::strokes(bytes));
