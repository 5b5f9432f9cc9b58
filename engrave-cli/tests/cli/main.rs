//! The command, run as a user runs it, on files that each test makes.

mod ascii;
mod output;
mod photos;
mod refusals;
mod support;
