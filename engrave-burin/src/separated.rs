//! A portrait in several inks.

use alloc::{boxed::Box, vec, vec::Vec};

use engrave_core::simd::{self, Lanes};
use engrave_core::{Channel, Levels, Plane, Separation};
use engrave_hatch::{
    Colour, Cut, Field, Format, Impression, Palette, Photo, Pixels, Placement, Point, Portrait, PortraitError,
    PortraitOptions, ViewMut,
};

use crate::burin::{Toned, pause};
use crate::scene::Scene;
use crate::{Burin, BurinPortrait, Inks, Request};

/// The screen of each ink besides the key, from the one that stands out most: how far its lines are turned from
/// the key's, in degrees, and its pitch as a share of the key's. No two or three of them beat.
const SCREENS: [(f32, f32); Inks::MOST - 1] = [(104.0, 1.0), (49.0, 1.19), (135.0, 1.33), (76.0, 1.45), (24.0, 1.57)];
/// How much of the usual bend those lines have.
const RELIEF: f32 = 0.5;
/// The least and the most that colour is strengthened by, where exposure has changed the lightness.
const SATURATION: [f32; 2] = [0.8, 1.5];
/// Less coverage than this is noise, and is not cut.
const FAINTEST: f32 = 0.02;
/// Rec. 709 weights of red, green and blue.
const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// The lines of one ink.
#[derive(Clone, Debug)]
enum InkLines {
    Burin(Box<BurinPortrait>),
    Family(Portrait),
}

/// A photo in two to six inks, for one size of page.
///
/// The key ink has the cut that was asked for, and draws the features. Each other ink has one family of lines, at
/// an angle and a pitch of its own.
#[derive(Clone, Debug)]
pub struct SeparatedPortrait {
    size: Point,
    pitch: f32,
    inks: Inks,
    paper: Colour,
    lines: Vec<InkLines>,
    silhouette: Option<Field>,
}

impl Burin<SeparatedPortrait> {
    /// Starts on a photo in several inks, in any cut but the spiral. The page must [fit](Burin::fits) the burin.
    pub fn separated(
        request: &Request<'_>,
        photo: Photo<'_>,
        size: impl Into<Point>,
        separation: &Separation,
    ) -> Result<Self, PortraitError> {
        let (size, separation) = (size.into(), separation.clone());
        if request.options.cut == Cut::Spiral {
            return Err(PortraitError::SpiralInks);
        }
        let is_burin = request.is_burin(size);
        let pitch = request.pitch(photo.pixels.size(), size)?;
        let mut request = *request;
        if !is_burin {
            request.options.pitch = Some(pitch);
        }
        let is_light = !separation.inks()[separation.key()].is_dye;
        let scene = Scene { is_in_colour: true, ..Scene::new(&request, photo.with_light_ink(is_light), size)? };
        let placement = Placement::new(photo.pixels.size(), request.framed(photo, size).window, size, &request.options)?;
        let read = |channel| placement.place(simd::detect(), &photo.pixels.channel(channel), scene.grids.coarse);
        let luminance = read(Channel::Luminance);
        let chroma = [Channel::Red, Channel::Blue].map(|channel| read(channel).zip(&luminance, |own, light| own - light));
        Ok(Self { work: Box::pin(separate(scene, chroma, separation, is_burin)) })
    }
}

/// `chroma` is the photo's red and its blue, each less its luminance, on the coarse grid.
async fn separate(scene: Scene, chroma: [Plane; 2], separation: Separation, is_burin: bool) -> SeparatedPortrait {
    let toned = Toned::new(scene).await;
    let (scene, inks, key) = (&toned.scene, *separation.inks(), separation.key());
    let mut coverages = coverages(&toned, chroma, &separation).await;
    let contrast = |number: &usize| (inks[*number].colour.luminance() - separation.paper().luminance()).abs();
    let mut lines = Vec::new();
    for number in 0..inks.len() {
        pause().await;
        if is_burin && number == key {
            continue;
        }
        // An ink's screen goes by how many stand out more. The key has none.
        let before = |other: &usize| (contrast(other), number) > (contrast(&number), *other);
        let screen = (0..inks.len()).filter(before).count().checked_sub(1).map(|rank| SCREENS[rank]);
        let mut coverage = scene.faded(core::mem::replace(&mut coverages[number], Plane::new(1, 1)));
        if !toned.has_ground {
            coverage = coverage.zip(&scene.engraved, |share, own| share * own);
        }
        coverage = scene.grids.blur(&coverage, 0.3).map(|share| if share < FAINTEST { 0.0 } else { share });
        lines.extend(family(&toned, screen).map(|family| InkLines::Family(family.with_coverage(coverage))));
    }
    let (size, pitch, silhouette) = (scene.grids.size, scene.grids.pitch, scene.silhouette());
    if is_burin {
        lines.insert(key, InkLines::Burin(Box::new(toned.cut(Some(coverages.swap_remove(key))).await)));
    }
    SeparatedPortrait { size, pitch, inks, paper: separation.paper(), lines, silhouette }
}

/// Each ink's share of each fine cell: for the photo's colour, at the lightness that the scene aims at.
async fn coverages(toned: &Toned, chroma: [Plane; 2], separation: &Separation) -> Vec<Plane> {
    /// The rows that are separated in one step.
    const ROWS: usize = 256;
    let (scene, grids) = (&toned.scene, &toned.scene.grids);
    let lightness = if scene.light_ink { toned.aim.clone() } else { toned.aim.map(|ink| 1.0 - ink) };
    let behind = if scene.keeps_ground() { scene.options.background.strength() } else { 0.0 };
    let gain = grids.soften(&lightness).zip(&grids.soften(&scene.luminance), |now, before| {
        Lanes::sqrt(Lanes::max(now + 0.05, 0.0) / (before.abs() + 0.05)).within(SATURATION[0], SATURATION[1])
    });
    let [red, blue] = chroma.map(|plane| grids.mix([&plane, &gain, &scene.engraved], |[own, gain, subject]| own * behind.toward(gain, subject)));
    let mut coverages = vec![lightness.clone(); separation.inks().len()];
    for (index, &light) in lightness.values().iter().enumerate() {
        if index % (ROWS * grids.fine[0]) == 0 {
            pause().await;
        }
        let (red, blue) = (red.values()[index], blue.values()[index]);
        let green = -(LUMINANCE[0] * red + LUMINANCE[2] * blue) / LUMINANCE[1];
        for (plane, share) in coverages.iter_mut().zip(separation.coverages([light + red, light + green, light + blue])) {
            plane.values_mut()[index] = share;
        }
    }
    coverages
}

/// Lines that bend over the scene, on a screen or else as the key's. It cannot fail for a scene that was made.
fn family(toned: &Toned, screen: Option<(f32, f32)>) -> Option<Portrait> {
    let Scene { grids, options, luminance, depth, .. } = &toned.scene;
    let cut = if options.cut == Cut::Rows { Cut::Rows } else { Cut::Banknote };
    let ((turn, pitch), relief) = screen.map_or(((0.0, 1.0), 1.0), |screen| (screen, RELIEF));
    let options = PortraitOptions::DEFAULT
        .with_cut(cut)
        .with_pitch((grids.pitch * pitch).min(1000.0))
        .with_angle(Some((options.angle.unwrap_or(cut.usual_angle()) + turn) % 180.0))
        .with_relief(options.relief * relief)
        .with_levels(Some(Levels::IDENTITY))
        .with_crosshatch(0.0);
    let (light, depth) = (grids.reduce(luminance).to_bytes(), depth.as_ref().map(Plane::to_bytes));
    let pixels = |bytes| Pixels::new(bytes, grids.coarse[0], grids.coarse[1], Format::Grey).ok();
    let whole = engrave_hatch::Rect::of_size([1.0, 1.0]);
    let photo = Photo::new(pixels(&light)?).with_depth(depth.as_deref().and_then(pixels)).with_window(Some(whole));
    Portrait::new(photo, grids.size, &options).ok()
}

impl SeparatedPortrait {
    /// Draws the rectangle of pixels whose top left is `corner`, as RGBA with straight alpha. The impression's
    /// own ink is not used. Where its paper is clear, the inks look as they would on the separation's.
    pub fn print(&self, impression: &Impression, corner: [usize; 2], mut out: ViewMut<'_, [u8; 4]>) {
        let (width, height) = (out.width(), out.height());
        let (mut one_ink, mut covered) = (impression.clone(), vec![[0; 4]; width * height]);
        one_ink.palette = Palette::new(Colour::BLACK, Colour::CLEAR);
        let Ok(band) = ViewMut::new(&mut covered, width, height) else { return };
        impression.print(&|_, _, _| {}, self.silhouette.as_ref(), corner, band);
        covered.chunks(width).enumerate().for_each(|(y, paper)| out.row_mut(y).copy_from_slice(paper));
        for (ink, lines) in self.inks.iter().zip(&self.lines) {
            let Ok(band) = ViewMut::new(&mut covered, width, height) else { return };
            match lines {
                InkLines::Burin(portrait) => portrait.print(&one_ink, corner, band),
                InkLines::Family(portrait) => portrait.print(&one_ink, corner, band),
            }
            for (y, covered) in covered.chunks(width).enumerate() {
                for (pixel, &[.., share]) in out.row_mut(y).iter_mut().zip(covered).filter(|(_, [.., share])| *share > 0) {
                    let seen = Colour(*pixel).over(u8::MAX, self.paper, u8::MAX);
                    let colour = if ink.is_dye { ink.colour.tinting(seen) } else { ink.colour };
                    *pixel = colour.over(share, Colour(*pixel), u8::MAX).0;
                }
            }
        }
    }

    /// The portrait as a drawing, with an item for each ink.
    #[cfg(feature = "drawing")]
    pub fn into_drawing(self) -> crate::Drawing {
        use engrave_drawing::{Ink, Item, silhouette};

        let mut drawing = crate::Drawing::new(self.size, self.grid(), self.inks[0]);
        drawing.inks = self.inks.to_vec();
        if let Some(subject) = self.silhouette {
            drawing.subject = silhouette(self.size, &|at| subject.at(at));
        }
        for (number, lines) in (0..).zip(self.lines) {
            let item = match lines {
                InkLines::Burin(portrait) => Item::lines(*portrait),
                InkLines::Family(portrait) => Item::lines(portrait),
            };
            drawing.items.push(item.with_ink(Ink(number)));
        }
        drawing
    }

    /// The step that its outlines should be rounded to: a sixtieth of the pitch.
    pub fn grid(&self) -> f32 {
        self.pitch / 60.0
    }
}
