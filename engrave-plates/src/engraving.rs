//! A plate cut for one size: its still lines once, and the rest for any phase.

use alloc::{string::String, vec::Vec};
use core::fmt;

use engrave_core::options::between;
use engrave_plot::{Page, Svg};
use engrave_ribbon::{Encoder, Ink, StrokePoint, StrokeSink, TraceError, ribbon, runs};

use crate::error::PlateError;
use crate::gauge::Gauge;
use crate::line::ToneLine;
use crate::maths::wrap;
use crate::measures::{DRIFT, FARTHEST, GRID, SIZE, WINDOW};
use crate::occlusion::Occlusion;
use crate::plate::Plate;
use crate::scene::{Animation, Scene};
use crate::stack::{Effect, StackEntry};
use crate::view::View;

/// A path is ended once it is this long, in bytes, which keeps it well under 64 kB.
const PATH_LENGTH: usize = 40_000;

/// How far a still line runs on under its moving piece, in hairlines, so that the smoothed edges
/// of the two leave no pale seam.
const SEAM: f32 = 0.5;

/// A plate, cut for one scale and one kind of ink.
#[derive(Clone, Debug)]
pub struct Engraving {
    gauge: Gauge,
    scale: f32,
    /// The lines that no moving part can reach.
    still: Vec<ToneLine>,
    /// The stack, with only the lines that a moving part can reach.
    stack: Vec<StackEntry>,
    animations: Vec<Animation>,
}

impl Engraving {
    /// Cuts a plate to be shown at `scale` CSS pixels to a plate unit, from 0.001 to 10,000.
    /// With `light_ink`, its lines carry the light instead of the shade.
    pub fn new(
        plate: &Plate<impl Fn(&mut Scene)>,
        scale: f32,
        light_ink: bool,
    ) -> Result<Self, PlateError> {
        Self::build(&plate.draw, scale, Gauge::new(scale, light_ink))
    }

    /// Cuts a plate with lines `pitch` CSS pixels apart, for a pen or a press. No plate is cut finer
    /// than 372 lines across.
    pub fn with_pitch(
        plate: &Plate<impl Fn(&mut Scene)>,
        scale: f32,
        light_ink: bool,
        pitch: f32,
    ) -> Result<Self, PlateError> {
        Self::build(&plate.draw, scale, Gauge::pitched(pitch / scale, light_ink))
    }

    /// The pitch in CSS pixels that [`new`](Self::new) cuts at for a scale.
    pub fn usual_pitch(scale: f32) -> f32 {
        Gauge::new(scale, false).pitch * scale
    }

    fn build(draw: &dyn Fn(&mut Scene), scale: f32, gauge: Gauge) -> Result<Self, PlateError> {
        if !between(scale, 1e-3, 1e4) {
            return Err(PlateError::Scale);
        }
        let mut scene = Scene::new(gauge, View::default());
        draw(&mut scene);
        scene.border();
        scene.error.map_or(Ok(()), Err)?;
        let mut stack = scene.stack;
        let mut still = Vec::new();
        let mut occlusion = Occlusion::new();
        for index in 0..stack.len() {
            let lines = core::mem::take(&mut stack[index].lines);
            let mut visible = Vec::new();
            let mut reached = Vec::new();
            let mut front = stack[index].overlapping(&stack[index + 1..]);
            occlusion.hide(lines, stack[index].gap, &front, &mut |line| visible.push(line));
            front.retain(|other| other.moves());
            for line in visible {
                occlusion.split(line, &front, SEAM * gauge.hairline, &mut reached, &mut still);
            }
            stack[index].lines = reached;
        }
        Ok(Self { gauge, scale, still, stack, animations: scene.animations })
    }

    /// Whether it can be shown without being cut again: the scale is within 8% of its own, and the ink is of the same kind.
    pub fn suits(&self, scale: f32, light_ink: bool) -> bool {
        (scale / self.scale - 1.0).abs() <= DRIFT && light_ink == self.gauge.light_ink
    }

    /// Emits the centrelines of the whole picture at a phase, in CSS pixels. Phases 0 and 1 are
    /// the picture at rest.
    pub fn trace<S: StrokeSink>(
        &self,
        phase: f32,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error, PlateError>> {
        let mut points = Vec::new();
        for line in self.still.iter().chain(&self.moving(phase).map_err(TraceError::Source)?) {
            self.gauge.centreline(line, &mut points);
            for point in &mut points {
                *point = StrokePoint { at: point.at * self.scale, width: point.width * self.scale };
            }
            runs(&points)
                .try_for_each(|run| sink.stroke(Ink::MAIN, false, run))
                .map_err(TraceError::Sink)?;
        }
        Ok(())
    }

    /// The whole picture at a phase, as a drawing in one ink.
    #[cfg(feature = "drawing")]
    pub fn to_drawing(
        &self,
        phase: f32,
        ink: impl Into<engrave_core::NamedInk>,
    ) -> Result<crate::Drawing, PlateError> {
        let mut strokes = crate::Strokes::default();
        self.trace(phase, &mut strokes)?;
        let drawing = crate::Drawing::new(SIZE * self.scale, GRID * self.scale, ink);
        Ok(drawing.with_item(engrave_drawing::Item::strokes(strokes.0)))
    }

    /// SVG path data for all that never changes, counted in [`GRID`] steps of a plate unit.
    pub fn still_paths(&self) -> Result<Vec<String>, PlateError> {
        self.paths(&self.still)
    }

    /// SVG path data for all that can change, at one phase: the moving parts, and the still lines within their reach.
    pub fn moving_paths(&self, phase: f32) -> Result<Vec<String>, PlateError> {
        self.paths(&self.moving(phase)?)
    }

    fn paths(&self, lines: &[ToneLine]) -> Result<Vec<String>, PlateError> {
        let mut paths = Vec::new();
        let mut points = Vec::new();
        let mut lines = lines.iter();
        while lines.len() > 0 {
            let mut encoder = Encoder::new(PathText(Vec::with_capacity(PATH_LENGTH + 4096)), GRID);
            while encoder.writer().0.len() < PATH_LENGTH
                && let Some(line) = lines.next()
            {
                self.gauge.centreline(line, &mut points);
                ribbon(&points, false, self.gauge.tolerance, &mut encoder)?;
            }
            paths.extend(String::from_utf8(core::mem::take(&mut encoder.writer().0)).ok());
        }
        Ok(paths)
    }

    fn moving(&self, phase: f32) -> Result<Vec<ToneLine>, PlateError> {
        if !between(phase, -1e6, 1e6) {
            return Err(PlateError::Phase);
        }
        // From the front to the back, gathering the moving parts that stand before each entry.
        let mut lines = Vec::new();
        let mut moved = Vec::<StackEntry>::new();
        let mut occlusion = Occlusion::new();
        let keep = &mut |line| lines.push(line);
        for (index, entry) in self.stack.iter().enumerate().rev() {
            let Effect::Move(number) = entry.effect else {
                if !entry.lines.is_empty() {
                    let front = entry.overlapping(&moved);
                    occlusion.hide(entry.lines.clone(), entry.gap, &front, keep);
                }
                continue;
            };
            let animation = &self.animations[number];
            let is_carried = matches!(animation, Animation::Carried { .. });
            let first_own = moved.len();
            for mut part in self.parts(animation, wrap(phase))?.into_iter().rev() {
                if part.moves() {
                    return Err(PlateError::Nested);
                }
                if let Some(at) = part.corner_outside(entry) {
                    return Err(PlateError::Reach([at.x as u16, at.y as u16]));
                }
                let mut own = core::mem::take(&mut part.lines);
                if is_carried {
                    for line in core::mem::take(&mut own) {
                        occlusion.clip(line, None, &mut |line| own.push(line));
                    }
                }
                if !own.is_empty() {
                    // A body's own parts have hidden its lines already.
                    let before = if is_carried { &moved[..first_own] } else { &moved };
                    let front = part.overlapping(before.iter().chain(&self.stack[index..]));
                    occlusion.hide(own, part.gap, &front, keep);
                }
                moved.push(part);
            }
        }
        Ok(lines)
    }

    /// The entries of an animation at a phase from 0 up to 1.
    fn parts(&self, animation: &Animation, phase: f32) -> Result<Vec<StackEntry>, PlateError> {
        match animation {
            Animation::Redrawn { draw, view } => {
                let mut scene = Scene::new(self.gauge, *view);
                draw(&mut scene, phase);
                scene.error.map_or(Ok(scene.stack), Err)
            }
            Animation::Carried { pose, body } => {
                let pose = pose(phase);
                if !between(pose.at(WINDOW.max).length(), 0.0, FARTHEST) {
                    return Err(PlateError::NotFinite);
                }
                Ok(body.iter().map(|part| part.posed(&pose)).collect())
            }
        }
    }
}

impl<D: Fn(&mut Scene)> Plate<D> {
    /// An SVG document of it at a phase, in black on no paper, `width` CSS pixels wide.
    pub fn svg(&self, width: f32, phase: f32) -> Result<String, PlateError> {
        let scale = width / SIZE.x;
        let engraving = Engraving::new(self, scale, false)?;
        let mut svg =
            Svg::new(String::new(), Page::new(SIZE * scale, GRID * scale).with_title(self.label))?;
        engraving.trace(phase, &mut svg)?;
        Ok(svg.finish()?)
    }
}

/// Takes path data, which is all ASCII, without the check of each character that a `String` makes.
struct PathText(Vec<u8>);

impl fmt::Write for PathText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline(always)]
    fn write_char(&mut self, character: char) -> fmt::Result {
        self.0.push(character as u8);
        Ok(())
    }
}
