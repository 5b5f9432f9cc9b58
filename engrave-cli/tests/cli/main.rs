//! The command, run as a user runs it, on files that each test makes.

mod batch;
mod ascii;
mod output;
mod photos;
mod process;
mod plate;
mod refusals;
mod support;
mod terrain;
mod wordmark;
