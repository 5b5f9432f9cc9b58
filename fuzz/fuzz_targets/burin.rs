//! Feeds [`engrave_fuzz::burin`] to libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| engrave_fuzz::burin(bytes));
