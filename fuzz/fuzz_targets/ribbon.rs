//! Feeds [`engrave_fuzz::ribbon`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::ribbon(bytes));
