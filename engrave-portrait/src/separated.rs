//! A portrait in several inks.

use alloc::{boxed::Box, vec, vec::Vec};

use engrave_burin::{Scene, Toned, pause};
use engrave_core::simd::{self, Lanes};
use engrave_core::{Channel, Levels, Plane};
use engrave_hatch::{Colour, Field, Format, Palette, Pixels, Point, ViewMut};

use crate::burin_scene::scene;
use crate::separation::LUMINANCE;
use crate::{
    Burin, BurinPortrait, Cut, Impression, Inks, Photo, Placement, Portrait, PortraitError,
    PortraitOptions, Request, Separation,
};

/// For each number of inks, the screen of each, from the one that stands out most: how far its lines are turned
/// from the key's, in degrees, and its pitch as a share of the key's. No sum of their frequencies is near zero,
/// as it would be for three at steps of 60°, so they do not beat.
const SCREENS: [&[(f32, f32)]; Inks::MOST - 1] = [
    &[(0.0, 1.0), (44.0, 1.0)],
    &[(0.0, 1.0), (36.0, 1.0), (117.0, 1.05)],
    &[(0.0, 1.0), (32.0, 1.0), (121.0, 1.1), (94.0, 1.0)],
    &[(0.0, 1.0), (46.0, 1.0), (125.0, 1.15), (22.0, 1.15), (96.0, 1.1)],
    &[(0.0, 1.0), (58.0, 1.18), (127.0, 1.18), (22.0, 1.18), (92.0, 1.18), (163.0, 1.18)],
];
/// How much of the usual bend a family of lines has. With more, two would come to run alike.
const RELIEF: f32 = 0.5;
/// The least and the most that colour is strengthened by, where exposure has changed the lightness.
const SATURATION: [f32; 2] = [0.8, 1.5];
/// How much more colour skin gets. Among dark lines, its own would look sallow.
const WARMTH: f32 = 1.3;
/// Less coverage than this is noise, and is not cut.
const FAINTEST: f32 = 0.02;

/// The lines of one ink.
#[derive(Clone, Debug)]
enum InkLines {
    Burin(Box<BurinPortrait>),
    Family(Portrait),
}

/// A photo in two to six inks, for one size of page.
///
/// Each ink has the cut that was asked for, turned to an angle of its own, and the key draws the features.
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
    /// Starts on a photo in several inks, in any cut but the spiral. It is the cut that
    /// [`Request::is_burin`] tells of, and has the same limit to its pitch as in one ink.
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
            if !Portrait::fits(size, pitch) {
                return Err(PortraitError::TooFine);
            }
            // The tone is worked out on the burin's grids, which may have to be coarser than the lines.
            request.options.pitch = Some(Burin::fitting_pitch(size, pitch));
        }
        let is_light = !separation.inks()[separation.key()].is_dye;
        let scene =
            Scene { is_in_colour: true, ..scene(&request, photo.with_light_ink(is_light), size)? };
        let placement = Placement::new(
            photo.pixels.size(),
            request.framed(photo, size).window,
            size,
            &request.options,
        )?;
        let read = |channel| {
            placement.place(simd::detect(), &photo.pixels.channel(channel), scene.grids.coarse)
        };
        let luminance = read(Channel::Luminance);
        let chroma = [Channel::Red, Channel::Blue]
            .map(|channel| read(channel).zip(&luminance, |own, light| own - light));
        let cut = match request.options.cut {
            _ if is_burin => Cut::Burin,
            Cut::Rows => Cut::Rows,
            _ => Cut::Banknote,
        };
        Ok(Self { work: Box::pin(separate(scene, chroma, separation, pitch, cut)) })
    }
}

/// `chroma` is the photo's red and its blue, each less its luminance, on the coarse grid. `pitch` is the key's.
async fn separate(
    scene: Scene,
    chroma: [Plane; 2],
    mut separation: Separation,
    pitch: f32,
    cut: Cut,
) -> SeparatedPortrait {
    let toned = Toned::new(scene).await;
    let (scene, inks) = (&toned.scene, *separation.inks());
    let paper = separation.paper();
    let contrast = |number: usize| (inks[number].colour.luminance() - paper.luminance()).abs();
    let mut lines = Vec::new();
    for (number, coverage) in
        coverages(&toned, chroma, &mut separation).await.into_iter().enumerate()
    {
        pause().await;
        // An ink's screen goes by how many stand out more, so the key has the first.
        let rank = (0..inks.len())
            .filter(|&other| (contrast(other), number) > (contrast(number), other))
            .count();
        let (turn, widening) = SCREENS[inks.len() - 2][rank];
        if cut == Cut::Burin {
            let mut own = toned.clone();
            (own.scene.turn, own.scene.pitches) = (turn, scene.pitches.widened(widening));
            // The other inks cross it.
            own.scene.options.crosshatch = 0.0;
            lines.push(InkLines::Burin(Box::new(own.cut(Some(coverage)).await)));
            continue;
        }
        let mut coverage = scene.faded(coverage);
        if !toned.has_ground {
            coverage = coverage.zip(&scene.engraved, |share, own| share * own);
        }
        coverage = scene
            .grids
            .blur(&coverage, 0.3)
            .map(|share| if share < FAINTEST { 0.0 } else { share });
        lines.extend(
            family(scene, cut, turn, pitch * widening)
                .map(|family| InkLines::Family(family.with_coverage(coverage))),
        );
    }
    let size = scene.grids.size;
    SeparatedPortrait { size, pitch, inks, paper, lines, silhouette: scene.silhouette() }
}

/// Each ink's share of each fine cell: for the photo's colour, at the lightness that the scene aims at.
async fn coverages(toned: &Toned, chroma: [Plane; 2], separation: &mut Separation) -> Vec<Plane> {
    /// The rows that are separated in one step.
    const ROWS: usize = 64;
    let (scene, grids) = (&toned.scene, &toned.scene.grids);
    let lightness =
        if scene.light_ink { toned.aim.clone() } else { toned.aim.map(|ink| 1.0 - ink) };
    let behind = if scene.keeps_ground() { scene.options.background } else { 0.0 };
    let gain = grids.soften(&lightness).zip(&grids.soften(&scene.luminance), |now, before| {
        Lanes::sqrt(Lanes::max(now + 0.05, 0.0) / (before.abs() + 0.05))
            .clamped(SATURATION[0], SATURATION[1])
    });
    let gain = gain.zip(&scene.skin, |gain, skin| gain * 1.0.lerp(WARMTH, skin));
    // Where the ground is an even ruling it has no colour of the photo's.
    let behind = scene
        .own_ground
        .as_ref()
        .map_or_else(|| gain.map(|_| behind), |own| own.map(|own| own * behind));
    let [red, blue] = chroma.map(|plane| {
        grids.mix([&plane, &gain, &behind, &scene.engraved], |[own, gain, behind, subject]| {
            own * behind.lerp(gain, subject)
        })
    });
    let mut coverages = vec![lightness.clone(); separation.inks().len()];
    for (index, &light) in lightness.values().iter().enumerate() {
        if index % (ROWS * grids.fine[0]) == 0 {
            pause().await;
        }
        let (red, blue) = (red.values()[index], blue.values()[index]);
        let green = -(LUMINANCE[0] * red + LUMINANCE[2] * blue) / LUMINANCE[1];
        let wanted = separation.within_reach([light + red, light + green, light + blue]);
        for (plane, share) in coverages.iter_mut().zip(separation.coverages(wanted)) {
            plane.values_mut()[index] = share;
        }
    }
    coverages
}

/// One family of lines that bend over the scene, at a screen's turn and pitch. It cannot fail for a scene that was made.
fn family(scene: &Scene, cut: Cut, turn: f32, pitch: f32) -> Option<Portrait> {
    let Scene { grids, options, luminance, depth, .. } = scene;
    let options = PortraitOptions::DEFAULT
        .with_cut(cut)
        .with_pitch(pitch.min(1000.0))
        .with_angle(Some((options.angle.unwrap_or(cut.usual_angle()) + turn) % 180.0))
        .with_relief(options.relief * RELIEF)
        .with_levels(Some(Levels::IDENTITY))
        .with_crosshatch(0.0);
    let (light, depth) = (grids.reduce(luminance).to_bytes(), depth.as_ref().map(Plane::to_bytes));
    let pixels = |bytes| Pixels::new(bytes, grids.coarse[0], grids.coarse[1], Format::Grey).ok();
    let whole = engrave_hatch::Rect::of_size([1.0, 1.0]);
    let photo = Photo::new(pixels(&light)?)
        .with_depth(depth.as_deref().and_then(pixels))
        .with_window(Some(whole));
    Portrait::new(photo, grids.size, &options).ok()
}

impl SeparatedPortrait {
    /// Draws the rectangle of pixels whose top left is `corner`, as RGBA with straight alpha. The impression's
    /// own ink is not used. Where its paper is clear, the inks look as they would on the separation's.
    pub fn print(
        &self,
        impression: &Impression,
        corner: [usize; 2],
        mut out: ViewMut<'_, [u8; 4]>,
    ) {
        let (width, height) = (out.width(), out.height());
        let (mut one_ink, mut covered) = (impression.clone(), vec![[0; 4]; width * height]);
        one_ink.palette = Palette::new(Colour::BLACK, Colour::CLEAR);
        let Ok(band) = ViewMut::new(&mut covered, width, height) else { return };
        impression.print(&|_, _, _| {}, self.silhouette.as_ref(), corner, band);
        covered
            .chunks(width)
            .enumerate()
            .for_each(|(y, paper)| out.row_mut(y).copy_from_slice(paper));
        for (ink, lines) in self.inks.iter().zip(&self.lines) {
            let Ok(band) = ViewMut::new(&mut covered, width, height) else { return };
            match lines {
                InkLines::Burin(portrait) => one_ink.print_burin(portrait, corner, band),
                InkLines::Family(portrait) => portrait.print(&one_ink, corner, band),
            }
            for (y, covered) in covered.chunks(width).enumerate() {
                for (pixel, &[.., share]) in
                    out.row_mut(y).iter_mut().zip(covered).filter(|(_, [.., share])| *share > 0)
                {
                    let seen = Colour(*pixel).over(u8::MAX, self.paper, u8::MAX);
                    let colour = if ink.is_dye { ink.colour.tinting(seen) } else { ink.colour };
                    *pixel = colour.over(share, Colour(*pixel), u8::MAX).0;
                }
            }
        }
    }

    /// The portrait as a drawing, with an item for each ink.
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
