//! Feeds [`engrave_fuzz::hatching`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::hatching(bytes));
