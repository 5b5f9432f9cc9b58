//! Feeds [`engrave_fuzz::length`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::length(bytes));
