//! Feeds [`engrave_fuzz::arguments`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::arguments(bytes));
