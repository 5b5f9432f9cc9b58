//! Reading photos, fonts and logos.

#[cfg(feature = "logos")]
pub(crate) mod artwork;
pub(crate) mod error;
#[cfg(feature = "fonts")]
pub(crate) mod font;
#[cfg(feature = "fonts")]
pub(crate) mod font_stack;
#[cfg(feature = "fonts")]
pub(crate) mod font_style;
#[cfg(feature = "logos")]
pub(crate) mod logo;
#[cfg(any(feature = "fonts", feature = "logos"))]
mod mask;
#[cfg(feature = "photos")]
pub(crate) mod photo;
#[cfg(feature = "fonts")]
mod runs;
#[cfg(feature = "system-fonts")]
mod system_fonts;
#[cfg(feature = "logos")]
pub(crate) mod trace;
#[cfg(feature = "fonts")]
mod typeset;
#[cfg(feature = "logos")]
mod undrawn;
