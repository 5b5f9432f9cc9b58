//! Feeds [`engrave_fuzz::output`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::output(bytes));
