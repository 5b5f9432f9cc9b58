//! Feeds [`engrave_fuzz::peaks`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::peaks(bytes));
