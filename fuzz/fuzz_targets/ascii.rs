//! Feeds [`engrave_fuzz::ascii`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::ascii(bytes));
