//! A table of options, as flags.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};
use engrave_core::options::{Options, has_ambiguous_comma};

/// One flag for each row of `T`'s table, read by `T`'s own parser.
#[derive(Debug)]
pub(crate) struct Flags<T> {
    pub(crate) values: T,
}

/// Why `text` is refused as a flag's value: `rule`, and the comma if that is the cause.
fn refusal(text: &str, rule: impl std::fmt::Display) -> String {
    if has_ambiguous_comma(text) {
        format!("{rule}; the comma could be a decimal point or could part thousands")
    } else {
        rule.to_string()
    }
}

impl<T: Options> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::TABLE.iter().zip(T::HELP).map(|(spec, help)| {
            let flag = Arg::new(spec.name)
                .long(spec.name)
                .help(format!("{help} Takes {}", spec.accepts))
                .help_heading("Engraving")
                .default_value(spec.default)
                .allow_negative_numbers(true)
                .value_parser(|text: &str| {
                    T::default()
                        .set(spec.name, text)
                        .map(|()| text.to_owned())
                        .map_err(|error| refusal(text, error))
                });
            // An option that means something as a bare attribute does so as a bare flag.
            match T::default().set(spec.name, "") {
                Ok(()) => flag.num_args(0..=1).default_missing_value(""),
                Err(_) => flag.allow_hyphen_values(true),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self { values: T::default() };
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for spec in T::TABLE {
            if let Some(text) = matches.get_one::<String>(spec.name) {
                self.values
                    .set(spec.name, text)
                    .map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, error))?;
            }
        }
        Ok(())
    }
}
