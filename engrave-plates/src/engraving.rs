//! A plate cut for one size: its still lines once, and the rest for any phase.

use alloc::{string::String, vec::Vec};
use core::fmt;

use engrave_core::options::between;
use engrave_ribbon::{Encoder, Ink, StrokePoint, StrokeSink, ribbon, runs};

use crate::burin::{Burin, DRIFT, GRID};
use crate::knife::{Knife, near};
use crate::line::Line;
use crate::maths::wrap;
use crate::scene::{Effect, FARTHEST, Layer, Scene, WINDOW, window};
use crate::view::View;
use crate::{Plate, PlateError};

/// A path is ended once it is this long, in bytes, which keeps it well under 64 kB.
const PATH_LENGTH: usize = 40_000;

/// How far a still line runs on under its moving piece, in hairlines, so that the smoothed edges
/// of the two leave no pale seam.
const SEAM: f32 = 0.5;

/// A plate, cut for one scale and one kind of ink.
#[derive(Clone, Debug)]
pub struct Engraving {
    burin: Burin,
    scale: f32,
    /// The lines that no moving part can reach.
    still: Vec<Line>,
    /// The stack, with only the lines that one can.
    layers: Vec<Layer>,
}

impl Engraving {
    /// Cuts a plate to be shown at `scale` CSS pixels to a plate unit, from 0.001 to 10,000.
    /// With `light_ink`, its lines carry the light instead of the shade.
    pub fn new(plate: &Plate, scale: f32, light_ink: bool) -> Result<Self, PlateError> {
        Self::cut(plate, scale, Burin::new(scale, light_ink))
    }

    /// The same, with lines `pitch` CSS pixels apart, for a pen or a press. No plate is cut finer
    /// than 372 lines across.
    pub fn with_pitch(
        plate: &Plate,
        scale: f32,
        light_ink: bool,
        pitch: f32,
    ) -> Result<Self, PlateError> {
        Self::cut(plate, scale, Burin::pitched(pitch / scale, light_ink))
    }

    /// The pitch in CSS pixels that [`new`](Self::new) cuts at for a scale.
    pub fn usual_pitch(scale: f32) -> f32 {
        Burin::new(scale, false).pitch * scale
    }

    fn cut(plate: &Plate, scale: f32, burin: Burin) -> Result<Self, PlateError> {
        if !between(scale, 1e-3, 1e4) {
            return Err(PlateError::Scale);
        }
        let mut scene = Scene::new(burin, View::default());
        (plate.draw)(&mut scene);
        scene.border();
        scene.fault.map_or(Ok(()), Err)?;
        let (mut layers, mut still, mut knife) = (scene.layers, Vec::new(), Knife::default());
        for index in 0..layers.len() {
            let (lines, mut front) = (core::mem::take(&mut layers[index].lines), Vec::new());
            let (mut seen, mut reached) = (Vec::new(), Vec::new());
            near(layers[index].bounds, &layers[index + 1..], &mut front);
            knife.cut(lines, layers[index].gap, &front, &mut |line| seen.push(line));
            front.retain(|other| other.effect.moves());
            for line in seen {
                knife.divide(line, &front, SEAM * burin.hairline, &mut reached, &mut still);
            }
            layers[index].lines = reached;
        }
        Ok(Self { burin, scale, still, layers })
    }

    /// Whether it will do at another scale: within 8% of its own, and with the same ink.
    pub fn suits(&self, scale: f32, light_ink: bool) -> bool {
        (scale / self.scale - 1.0).abs() <= DRIFT && light_ink == self.burin.light_ink
    }

    /// Emits the centrelines of the whole picture at a phase, in CSS pixels. Phases 0 and 1 are
    /// the picture at rest.
    pub fn trace<S: StrokeSink>(&self, phase: f32, sink: &mut S) -> Result<(), PlateError>
    where
        PlateError: From<S::Error>,
    {
        let mut points = Vec::new();
        for line in self.still.iter().chain(&self.moving(phase)?) {
            self.burin.cut(line, &mut points);
            for point in &mut points {
                *point = StrokePoint { at: point.at * self.scale, width: point.width * self.scale };
            }
            runs(&points).try_for_each(|run| sink.stroke(Ink::MAIN, false, run))?;
        }
        Ok(())
    }

    /// The whole picture at a phase, as a drawing in one ink.
    #[cfg(feature = "drawing")]
    pub fn to_drawing(&self, phase: f32, ink: crate::Colour) -> Result<crate::Drawing, PlateError> {
        let mut strokes = crate::Strokes::default();
        self.trace(phase, &mut strokes)?;
        let drawing = crate::Drawing::new(crate::SIZE * self.scale, GRID * self.scale, ink);
        Ok(drawing.with_item(engrave_drawing::Item::strokes(strokes.0)))
    }

    /// SVG path data for all that never changes, counted in [`GRID`] steps of a plate unit.
    pub fn still_paths(&self) -> Result<Vec<String>, PlateError> {
        self.paths(&self.still)
    }

    /// The same for the rest of the picture at a phase: the moving parts, and the still lines
    /// within their reach.
    pub fn moving_paths(&self, phase: f32) -> Result<Vec<String>, PlateError> {
        self.paths(&self.moving(phase)?)
    }

    fn paths(&self, lines: &[Line]) -> Result<Vec<String>, PlateError> {
        let (mut paths, mut points, mut lines) = (Vec::new(), Vec::new(), lines.iter());
        while lines.len() > 0 {
            let mut encoder = Encoder::new(Ascii(Vec::with_capacity(PATH_LENGTH + 4096)), GRID);
            while let Some(line) =
                (encoder.writer().0.len() < PATH_LENGTH).then(|| lines.next()).flatten()
            {
                self.burin.cut(line, &mut points);
                ribbon(&points, false, self.burin.tolerance, &mut encoder)?;
            }
            paths.extend(String::from_utf8(core::mem::take(&mut encoder.writer().0)).ok());
        }
        Ok(paths)
    }

    fn moving(&self, phase: f32) -> Result<Vec<Line>, PlateError> {
        if !between(phase, -1e6, 1e6) {
            return Err(PlateError::Phase);
        }
        // From the front to the back, gathering the moving parts that stand before each layer.
        let (mut lines, mut moved, mut knife) = (Vec::new(), Vec::<Layer>::new(), Knife::default());
        let (phase, window) = (wrap(phase), window());
        for (index, layer) in self.layers.iter().enumerate().rev() {
            let mut parts = match layer.effect {
                Effect::Move(draw, view) => {
                    let mut scene = Scene::new(self.burin, view);
                    draw(&mut scene, phase);
                    scene.fault.map_or(Ok(scene.layers), Err)?
                }
                Effect::Carry(pose) => {
                    let pose = pose(phase);
                    if !between(pose.at(WINDOW.max).length(), 0.0, FARTHEST) {
                        return Err(PlateError::NotFinite);
                    }
                    layer.body.iter().map(|part| part.posed(&pose)).collect()
                }
                _ if layer.lines.is_empty() => continue,
                _ => {
                    let mut front = Vec::new();
                    near(layer.bounds, &moved, &mut front);
                    knife.cut(layer.lines.clone(), layer.gap, &front, &mut |line| lines.push(line));
                    continue;
                }
            };
            let before = moved.len();
            while let Some(mut part) = parts.pop() {
                if part.effect.moves() {
                    return Err(PlateError::Nested);
                }
                if let Some(at) = part.mask.stray(&layer.mask) {
                    return Err(PlateError::Reach([at.x as u16, at.y as u16]));
                }
                let (mut own, mut front) = (core::mem::take(&mut part.lines), Vec::new());
                if !layer.body.is_empty() {
                    for line in core::mem::take(&mut own) {
                        knife.frame(line, &window, &mut |line| own.push(line));
                    }
                }
                if !own.is_empty() {
                    near(
                        part.bounds,
                        if layer.body.is_empty() { &moved } else { &moved[..before] },
                        &mut front,
                    );
                    near(part.bounds, &self.layers[index..], &mut front);
                    knife.cut(own, part.gap, &front, &mut |line| lines.push(line));
                }
                moved.push(part);
            }
        }
        Ok(lines)
    }
}

/// Takes path data, which is all ASCII, without the check of each character that a `String` makes.
struct Ascii(Vec<u8>);

impl fmt::Write for Ascii {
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
