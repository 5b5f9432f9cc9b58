//! The `engrave` command.

mod artwork;
mod ascii;
mod options;
mod picture;
mod portrait;
mod read;
mod write;

use std::fmt;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The most pixels in a picture, read or written: 16,384 square.
const MOST_PIXELS: u64 = 1 << 28;

/// Turns a photo into an engraving, where tone is line width.
#[derive(Debug, Parser)]
#[command(name = "engrave", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Engrave a photo
    Portrait(portrait::Arguments),
    /// Write a photo in characters
    Ascii(Box<ascii::Arguments>),
}

/// The command line is at fault, not a file. The exit status is then 2, as for clap's own errors.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Portrait(arguments) => portrait::run(&arguments),
        Command::Ascii(arguments) => ascii::run(&arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
