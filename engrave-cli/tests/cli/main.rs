//! The command, run as a user runs it, on files that each test makes.

mod analysis;
mod ascii;
mod batch;
mod burin;
mod inks;
mod laser;
mod logos;
mod notes;
mod open;
mod output;
mod page;
mod photos;
mod plate;
mod plotter;
mod process;
mod recipes;
mod references;
mod refusals;
mod sheet;
mod support;
mod terrain;
mod tiff;
mod typing;
mod wordmark;
mod writing;
