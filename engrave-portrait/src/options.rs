//! The portrait's options: one table, one parser.

use engrave_core::Levels;
use engrave_core::options::{
    ANGLE, Accepts, CROP, NUMBER, PITCH, Parser, SWITCH, ValueKind, WHOLE, between, choice_words,
    choose, fraction, fractions, is_in_range, switch, words,
};

use crate::{Background, Cut, Fit, FrameChoice, SubjectChoice};

/// How soft an edge is when `vignette` or `fade` is given with no value.
const USUAL_SOFTNESS: f32 = 0.3;

engrave_core::options! {
    /// How a photo is engraved. Each field has the name, meaning and default of the element's
    /// attribute and of the command's flag.
    pub struct PortraitOptions;

    /// How the lines are laid. Left alone, it is the burin cut wherever the photo has been analysed.
    cut, with_cut: Cut = Cut::Auto, "auto";
    accepts Cut::CHOICE;

    /// The distance from one line to the next. Left alone, it is 3, or in a drawn cut suits the face.
    pitch, with_pitch(f32): Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// How steeply the lines rise to the right, in degrees. Left alone, it is 14, or 0
    /// for rows.
    angle, with_angle: Option<f32> = None, "auto";
    accepts ANGLE, from -360 to 360, or "auto";

    /// How far the lines bend over the form. At 0 they are straight.
    relief, with_relief: f32 = 1.0, "1";
    accepts NUMBER, from 0 to 3;

    /// How much of the shade the crossing lines carry, in any cut that has them. At 0 there are none, and the line cut is contours alone.
    crosshatch, with_crosshatch: f32 = 1.0, "1";
    accepts NUMBER, from 0 to 2;

    /// Over 1, spreads the tones away from middle grey; under 1, draws them in.
    contrast, with_contrast: f32 = 1.0, "1";
    accepts NUMBER, from 0 to 3;

    /// Over 1, lightens the middle tones; under 1, darkens them.
    brightness, with_brightness: f32 = 1.0, "1";
    accepts NUMBER, from 0.2 to 3;

    /// The luminances that count as black and as white, and then a gamma if there is one. Left alone, they are found in the photo.
    levels, with_levels: Option<Levels> = None, "auto";
    accepts LEVELS, from 0 to 1, such as "0.05,0.9", or "auto";

    /// Whether the subject is looked for, or is all of the photo.
    subject, with_subject: SubjectChoice = SubjectChoice::Auto, "auto";
    accepts SubjectChoice::CHOICE;

    /// What becomes of all that is not the subject. Left alone, it is a scene out of doors and in focus, soft behind any
    /// other subject that was found, and none behind a guide's or a cut-out's.
    background, with_background: Background = Background::Auto, "auto";
    accepts BACKGROUND, from 0 to 1;

    /// Crops round the heads of people and animals, to a set size, or round the whole subject.
    frame, with_frame: FrameChoice = FrameChoice::Photo, "photo";
    accepts FrameChoice::CHOICE;

    /// The one head to frame, counted from the left. Animals' heads count too. Left alone, a group is framed together.
    face, with_face: Option<u32> = None, "auto";
    accepts WHOLE, from 1 to 64, or "auto";

    /// Over 1, closes in on the photo or on what is framed; under 1, draws back.
    zoom, with_zoom: f32 = 1.0, "1";
    accepts NUMBER, from 0.2 to 5;

    /// Turns the photo clockwise, in degrees. Between quarter turns it is enlarged, so that no corner is empty.
    rotate, with_rotate: f32 = 0.0, "0";
    accepts ANGLE, from -360 to 360;

    /// Whether the photo fills a page of another shape, or shows whole within it.
    fit, with_fit: Fit = Fit::Cover, "cover";
    accepts Fit::CHOICE;

    /// Which part of the photo is kept, or where it sits, on a page of another shape or with a zoom. With a frame, it moves the heads or the subject toward that side.
    position, with_position: [f32; 2] = [0.5; 2], "center";
    accepts POSITION, from 0 to 1, such as "50% 20%, or words such as top left";

    /// The part of the photo to use: left, top, width and height, as fractions of it before it is turned. A frame is found within that part.
    crop, with_crop: [f32; 4] = [0.0, 0.0, 1.0, 1.0], "0,0,1,1";
    accepts CROP, such as "0.2,0,0.6,0.5";

    /// Cuts the picture in an oval, the lines tapering out over this share of its radius. With no
    /// value it is 0.3; at 0 there is no oval.
    vignette, with_vignette: f32 = 0.0, "0";
    accepts SOFT_EDGE, from 0 to 1;

    /// Ends the picture raggedly, over this share of the way from its sides to its middle, and spares the subject. With no
    /// value it is 0.3; at 0 the picture fills its box.
    fade, with_fade: f32 = 0.0, "0";
    accepts SOFT_EDGE, from 0 to 1;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(PortraitOptions);
#[cfg(feature = "serde")]
engrave_core::serde_as_text!(Cut, Fit, FrameChoice, SubjectChoice);

impl PortraitOptions {
    /// The pitch of the banknote cut and of rows, when none is given.
    pub const USUAL_PITCH: f32 = 3.0;

    /// Whether a second family crosses the first.
    pub(crate) fn is_crossed(&self) -> bool {
        !matches!(self.cut, Cut::Rows | Cut::Spiral) && self.crosshatch > 0.0
    }
}

const LEVELS: Parser<Levels> = Parser::new(
    Accepts::new(ValueKind::List, "a black and a higher white"),
    levels,
)
.with_check(|Levels { black, white, gamma }, [least, most]| {
    between(black, least, most) && between(white, black + 1e-3, most) && between(gamma, 0.1, 10.0)
});

const BACKGROUND: Parser<Background> = Parser::new(
    Accepts::new(ValueKind::Number, "a strength").with_words(&choice_words(&Background::WORDS)),
    |text| choose(text, &Background::WORDS).or(fraction(text).map(Background::Strength)),
)
.with_check(|background, range| is_in_range(background.strength(), range));

const POSITION: Parser<[f32; 2]> =
    Parser::new(Accepts::new(ValueKind::Position, "two fractions"), position)
        .with_check(|[x, y], range| is_in_range(x, range) && is_in_range(y, range));

const SOFT_EDGE: Parser<f32> =
    Parser::new(NUMBER.accepts.with_words(SWITCH.accepts.words), |text| {
        switch(text).map(|on| if on { USUAL_SOFTNESS } else { 0.0 }).or(fraction(text))
    })
    .with_check(is_in_range);

/// A black and a white, with or without a gamma.
fn levels(text: &str) -> Option<Levels> {
    let [black, white, gamma] =
        fractions(text).or(fractions(text).map(|[black, white]| [black, white, 1.0]))?;
    Some(Levels { black, white, gamma })
}

/// One or two words, as in CSS `object-position`.
fn position(text: &str) -> Option<[f32; 2]> {
    let mut words = words(text);
    let mut pair = [words.next()?, words.next().unwrap_or("center")];
    let along = |word: &str, [start, end]: [&str; 2]| {
        choose(word, &[(start, 0.0), (end, 1.0), ("center", 0.5), ("centre", 0.5)])
            .or(fraction(word))
    };
    for _ in 0..2 {
        if let (Some(x), Some(y)) =
            (along(pair[0], ["left", "right"]), along(pair[1], ["top", "bottom"]))
        {
            return words.next().is_none().then_some([x, y]);
        }
        pair.reverse();
    }
    None
}
