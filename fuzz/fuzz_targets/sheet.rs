//! Feeds [`engrave_fuzz::sheet`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::sheet(bytes));
