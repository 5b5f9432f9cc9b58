//! A sheet's inks.

use engrave_core::{Colour, NamedInk};
use engrave_io::check_ink_shows;

use crate::error::hint;
use crate::syntax::{Key, plain_name};
use crate::{Sheet, SheetError};

/// The names that items call inks by, and the inks that are printed. Several names may share one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    /// Each name as the sheet spells it, with the number of its ink.
    names: Vec<(String, usize)>,
    inks: Vec<NamedInk>,
}

impl Palette {
    /// Adds a key of `[inks]`, whose ink must show on the `paper`.
    pub(crate) fn add(&mut self, key: &Key, paper: Option<Colour>) -> Result<(), SheetError> {
        let refuse = |cause: &str| key.error(format!("the ink {} {cause}", key.spelling));
        if self.names.len() == Sheet::MOST_INKS {
            return Err(refuse(&format!("is over the limit of {} inks", Sheet::MOST_INKS)));
        }
        if let Some(other) = key.text.trim().strip_prefix("as ") {
            let number = self
                .number(other)
                .ok_or_else(|| refuse(&format!("follows no ink called {other:?}")))?;
            self.names.push((key.spelling.clone(), number));
            return Ok(());
        }
        key.text
            .parse::<NamedInk>()
            .map_err(|_| refuse("must be a CSS colour, or cmyk(0, 100, 80, 0)"))?;
        let ink: NamedInk = format!("{}={}", key.spelling, key.text)
            .parse()
            .map_err(|_| refuse("needs another name: up to 40 letters, figures and spaces"))?;
        check_ink_shows(ink.colour, paper.unwrap_or(Colour::CLEAR))
            .map_err(|_| refuse("would not show on the paper"))?;
        self.push(ink);
        Ok(())
    }

    pub(crate) fn push(&mut self, ink: NamedInk) {
        self.names.push((ink.name().into(), self.inks.len()));
        self.inks.push(ink);
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.names.iter().find(|own| plain_name(&own.0) == plain_name(name)).map(|own| own.1)
    }

    /// The inks, in the order that they are printed.
    pub(crate) fn inks(&self) -> &[NamedInk] {
        &self.inks
    }

    /// How many different inks it can be given.
    pub(crate) fn room(&self) -> usize {
        self.names.len()
    }

    /// Gives its names some other inks, in their order. Those past the last ink share that one.
    pub(crate) fn replace(&mut self, inks: &[NamedInk]) {
        for (place, (_, number)) in self.names.iter_mut().enumerate() {
            *number = place.min(inks.len() - 1);
        }
        self.inks = inks.to_vec();
    }

    /// The ink that a key names.
    pub(crate) fn named_by(&self, key: &Key) -> Result<NamedInk, SheetError> {
        let unknown = || {
            let hint = hint(&key.text, self.names.iter().map(|own| own.0.as_str()));
            key.error(format!("{}: there is no {:?} under [inks]: {hint}", key.name, key.text))
        };
        self.number(&key.text).map(|number| self.inks[number]).ok_or_else(unknown)
    }
}
