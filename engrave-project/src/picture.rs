//! Each line engine's picture, cut for a target.

use std::{error, fmt};

use engrave_burin::{Analysis, Photo, PortraitError, PortraitOptions, Request, Separation};
use engrave_core::NamedInk;
use engrave_io::{Drawing, OutputError, Target};
use engrave_ornament::{Ornament, OrnamentError, OrnamentOptions};
use engrave_plates::{Engraving, PlateOptions, SIZE};
use engrave_terrain::{Mountains, Scene, Sea, SeaOptions, Shot, Still};
use engrave_wordmark::{Shape, Wordmark, WordmarkError, WordmarkOptions};

/// A photo, and all that says how it is engraved.
#[derive(Clone, Copy, Debug)]
pub struct Sitter<'a> {
    /// The photo.
    pub photo: Photo<'a>,
    /// What is known of it.
    pub analysis: &'a Analysis,
    /// The options.
    pub options: PortraitOptions,
}

/// What is to be engraved. A landscape has its pitch, if one is given, and its moment in seconds. An accent that is
/// left alone is the target's ink.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Picture<'a> {
    /// A photo.
    Portrait(Sitter<'a>),
    /// One of the plates.
    Plate(PlateOptions),
    /// A range.
    Mountains(&'a Mountains, Option<f32>, f32),
    /// The sea, with the ink of its sun.
    Sea(NamedInk, Option<f32>, f32),
    /// A word or a logo.
    Wordmark(&'a Shape, WordmarkOptions),
    /// Guilloche, with its accent.
    Ornament(OrnamentOptions, Option<NamedInk>),
}

/// Why a picture could not be cut.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CutError {
    /// The process cannot hold the pitch.
    Output(OutputError),
    /// These options are at fault, for this cause.
    Options(&'static [&'static str], String),
    /// The photo is, or a picture that goes with it.
    Photo(PortraitError),
}

impl CutError {
    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        match self {
            Self::Output(error) => error.message(prefix),
            Self::Options(names, cause) => {
                format!("{prefix}{}: {cause}", names.join(&format!(" and {prefix}")))
            }
            Self::Photo(error) => error.to_string(),
        }
    }

    /// Blames the pitch if `is_too_fine`, and otherwise the size.
    fn of(cause: impl fmt::Display, is_too_fine: bool) -> Self {
        Self::Options(
            if is_too_fine { &["pitch"] } else { &["width", "height"] },
            cause.to_string(),
        )
    }
}

impl fmt::Display for CutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(""))
    }
}

impl error::Error for CutError {}

impl From<OutputError> for CutError {
    fn from(error: OutputError) -> Self {
        Self::Output(error)
    }
}

impl From<PortraitError> for CutError {
    fn from(error: PortraitError) -> Self {
        match error {
            PortraitError::TooFine | PortraitError::Size => {
                Self::of(error, error == PortraitError::TooFine)
            }
            PortraitError::SpiralInks => Self::Options(&["inks"], error.to_string()),
            _ => Self::Photo(error),
        }
    }
}

impl<'a> Sitter<'a> {
    /// The request that suits a target.
    pub fn request(&self, target: &Target) -> Result<Request<'a>, OutputError> {
        let pitch = target.pitch(self.options.pitch, PortraitOptions::USUAL_PITCH)?;
        Ok(Request::new(Some(self.analysis), &self.options)
            .with_usual_pitch(pitch)
            .with_finest_pitch(target.finest_pitch())
            .with_nib(target.nib()))
    }
}

impl Picture<'_> {
    /// Its own width over its height.
    pub fn aspect_ratio(&self) -> f32 {
        match self {
            Self::Portrait(Sitter { photo, analysis, options }) => {
                Request::new(Some(analysis), options).aspect_ratio(photo.pixels.size())
            }
            Self::Plate(_) => SIZE.x / SIZE.y,
            Self::Mountains(..) => 2.0,
            Self::Sea(..) => 2.5,
            Self::Wordmark(shape, options) => shape.aspect_ratio(options),
            Self::Ornament(options, _) => options.kind.aspect_ratio(),
        }
    }

    /// Cuts it. A pitch that is left alone is multiplied by `coarsening`, as [`Target::fit`] asks.
    pub fn cut(&self, target: &Target, coarsening: f32) -> Result<Drawing, CutError> {
        let (size, ink, is_light) = (target.size, target.ink, target.has_light_ink);
        let pitch_for = |given: Option<f32>, usual: f32| {
            target.pitch(given, usual).map(|pitch| given.unwrap_or(pitch * coarsening))
        };
        let landscape = |scene: &dyn Scene, accent, pitch, time: f32, title| {
            let shot = Shot::new(
                [size.x, size.y],
                pitch_for(pitch, SeaOptions::DEFAULT.pitch)?,
                time.into(),
            )
            .with_light_ink(is_light);
            Ok(Still::new(scene, &shot)
                .map_err(|error| CutError::of(error, true))?
                .into_drawing(ink, accent)
                .with_title(Some(title)))
        };
        match *self {
            Self::Portrait(sitter) => {
                let (request, photo) = (
                    sitter.request(target)?.coarsened(
                        sitter.photo.pixels.size(),
                        size,
                        coarsening,
                    )?,
                    sitter.photo.with_light_ink(is_light),
                );
                Ok(match target.inks {
                    Some(inks) => request.to_separated_drawing(
                        photo,
                        size,
                        &Separation::new(&inks, target.paper),
                    ),
                    None => request.to_drawing(photo, size, ink),
                }?)
            }
            Self::Plate(options) => {
                let scale = (size.x / SIZE.x).min(size.y / SIZE.y);
                let (usual, fault) =
                    (Engraving::usual_pitch(scale), |error| CutError::of(error, false));
                let engraving = match pitch_for(options.pitch, usual)? {
                    pitch if pitch == usual => Engraving::new(&options.name, scale, is_light),
                    pitch => Engraving::with_pitch(&options.name, scale, is_light, pitch),
                };
                let drawing = engraving
                    .and_then(|engraving| engraving.to_drawing(options.phase, ink))
                    .map_err(fault)?;
                Ok(drawing
                    .fitted(size)
                    .map_err(|error| CutError::of(error, false))?
                    .with_title(Some(options.name.label)))
            }
            Self::Mountains(range, pitch, time) => {
                landscape(range, ink, pitch, time, "Engraved mountains")
            }
            Self::Sea(accent, pitch, time) => {
                landscape(&Sea, accent, pitch, time, "An engraved sea")
            }
            Self::Wordmark(shape, options) => {
                let wordmark = Self::wordmark(shape, &options, target, coarsening)?;
                let lighting = wordmark
                    .lighting()
                    .with_light_ink(is_light)
                    .with_hairline(target.thinnest_mark());
                Ok(wordmark.into_drawing(lighting, ink))
            }
            Self::Ornament(options, accent) => ornament(options, target, coarsening)?
                .to_drawing(ink, accent.unwrap_or(ink))
                .map_err(|error| CutError::of(error, false)),
        }
    }

    /// The wordmark that a [`Picture::Wordmark`] cuts.
    pub fn wordmark(
        shape: &Shape,
        options: &WordmarkOptions,
        target: &Target,
        coarsening: f32,
    ) -> Result<Wordmark, CutError> {
        let engrave = |pitch| {
            Wordmark::new(shape, target.size, &options.with_pitch(pitch))
                .map_err(|error| CutError::of(error, error == WordmarkError::TooFine))
        };
        let first = engrave(options.pitch)?;
        let pitch = target.pitch(options.pitch.map(|_| first.pitch()), first.pitch())?
            * options.pitch.map_or(coarsening, |_| 1.0);
        if pitch == first.pitch() { Ok(first) } else { engrave(Some(pitch)) }
    }
}

fn ornament(
    mut options: OrnamentOptions,
    target: &Target,
    coarsening: f32,
) -> Result<Ornament, CutError> {
    target.pitch(options.pitch, 0.0)?;
    // A pen would take long over solid ink, and could not taper a line, so it has neither unless they are asked for.
    if target.nib().is_some() {
        options = options.with_dark(options.dark == Some(true)).with_swell(
            if options.swell == OrnamentOptions::DEFAULT.swell { 0.0 } else { options.swell },
        );
    }
    let compose = |options: OrnamentOptions| {
        Ornament::with_thinnest(target.size, &options, target.thinnest_line())
            .map_err(|error| CutError::of(error, error == OrnamentError::TooFine))
    };
    let first = compose(options)?;
    if coarsening == 1.0 || options.pitch.is_some() {
        Ok(first)
    } else {
        compose(options.with_pitch((first.pitch() * coarsening).min(1000.0)))
    }
}
