//! Feeds [`engrave_fuzz::project`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::project(bytes));
