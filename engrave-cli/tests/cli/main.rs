//! The command, run as a user runs it, on files that each test makes.

mod output;
mod photos;
mod plate;
mod refusals;
mod support;
