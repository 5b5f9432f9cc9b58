//! Feeds [`engrave_fuzz::portrait`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::portrait(bytes));
