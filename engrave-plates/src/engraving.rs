//! A plate cut for one size: its still lines once, and the rest for any phase.

use alloc::{string::String, vec::Vec};

use engrave_core::options::between;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Encoder, Ink, Rect, StrokePoint, StrokeSink, ribbon, runs};

use crate::burin::{Burin, DRIFT, GRID};
use crate::line::Line;
use crate::maths::{mix, overlap, wrap};
use crate::scene::{Effect, Layer, Scene, WINDOW};
use crate::view::View;
use crate::{Plate, PlateError};

/// A path is ended once it is this long, in bytes, which keeps it well under 64 kB.
const PATH_LENGTH: usize = 40_000;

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
        if !between(scale, 1e-3, 1e4) {
            return Err(PlateError::Scale);
        }
        let burin = Burin::new(scale, light_ink);
        let mut scene = Scene::new(burin, View::default());
        (plate.draw)(&mut scene);
        scene.border();
        scene.fault.map_or(Ok(()), Err)?;
        let (mut layers, mut still) = (scene.layers, Vec::new());
        for index in 0..layers.len() {
            let (mut contested, layer) = (Vec::new(), &layers[index]);
            let front = near(layer, &mut layers[index + 1..].iter());
            cut(layer, &front, &mut |line| {
                let reaches = |other: &&Layer| matches!(other.effect, Effect::Move(..)) && overlap(&other.bounds, &line.bounds);
                if front.iter().any(reaches) { &mut contested } else { &mut still }.push(line);
            });
            layers[index].lines = contested;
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
            let mut text = String::new();
            let mut encoder = Encoder::new(&mut text, GRID);
            while let Some(line) = (encoder.writer().len() < PATH_LENGTH).then(|| lines.next()).flatten() {
                self.burin.cut(line, &mut points);
                ribbon(&points, false, self.burin.tolerance, &mut encoder)?;
            }
            paths.push(text);
        }
        Ok(paths)
    }

    fn moving(&self, phase: f32) -> Result<Vec<Line>, PlateError> {
        if !between(phase, -1e6, 1e6) {
            return Err(PlateError::Phase);
        }
        let mut scenes = Vec::new();
        for layer in &self.layers {
            if let Effect::Move(draw, view) = layer.effect {
                let mut scene = Scene::new(self.burin, view);
                draw(&mut scene, wrap(phase));
                scene.fault.map_or(Ok(()), Err)?;
                scene.layers.iter().try_for_each(|moved| stays_within(moved, layer.bounds))?;
                scenes.push(scene.layers);
            }
        }
        // From the front to the back, gathering what stands before each layer.
        let (mut lines, mut all, mut moved) = (Vec::new(), Vec::new(), Vec::new());
        let mut scenes = scenes.iter();
        for layer in self.layers.iter().rev() {
            if matches!(layer.effect, Effect::Move(..)) {
                for layer in scenes.next_back().into_iter().flatten().rev() {
                    cut(layer, &near(layer, &mut all.iter().copied()), &mut |line| lines.push(line));
                    all.push(layer);
                    moved.push(layer);
                }
            } else {
                cut(layer, &near(layer, &mut moved.iter().copied()), &mut |line| lines.push(line));
                all.push(layer);
            }
        }
        Ok(lines)
    }
}

fn stays_within(layer: &Layer, reach: Rect) -> Result<(), PlateError> {
    let Rect { min, max } = layer.shape.bounds();
    let seen = Rect::new(
        [min.x.greater(WINDOW.min.x), min.y.greater(WINDOW.min.y)],
        [max.x.lesser(WINDOW.max.x), max.y.lesser(WINDOW.max.y)],
    );
    let is_within = !overlap(&Rect { min, max }, &WINDOW) || (reach.contains(seen.min) && reach.contains(seen.max));
    if is_within && !matches!(layer.effect, Effect::Move(..)) { Ok(()) } else { Err(PlateError::Reach) }
}

/// Those of `others` that could change a layer's lines.
fn near<'a>(layer: &Layer, others: &mut dyn Iterator<Item = &'a Layer>) -> Vec<&'a Layer> {
    let mut near = Vec::new();
    if !layer.lines.is_empty() {
        for other in others {
            if overlap(&layer.bounds, &other.bounds) && !matches!(other.effect, Effect::None) {
                near.push(other);
            }
        }
    }
    near
}

/// Passes on what the layers in `front` leave of a layer's lines.
fn cut(layer: &Layer, front: &[&Layer], keep: &mut dyn FnMut(Line)) {
    let (mut cuts, mut hidden, mut spans) = (Vec::new(), Vec::new(), Vec::new());
    for line in &layer.lines {
        let mut tinted: Option<Line> = None;
        hidden.clear();
        for other in front {
            if !overlap(&line.bounds, &other.bounds) {
                continue;
            }
            match other.effect {
                Effect::Hide => line.find(&other.shape, true, &mut cuts, &mut hidden),
                Effect::Shade(_) | Effect::Light(..) if line.kind != crate::line::Kind::Drawn => {
                    spans.clear();
                    line.find(&other.shape, true, &mut cuts, &mut spans);
                    if !spans.is_empty() {
                        tinted.get_or_insert_with(|| line.clone()).tint(&spans, &|sample| match other.effect {
                            Effect::Light(source, range) => sample.tone * ((sample.at - source).length() / range).lesser(1.0),
                            Effect::Shade(depth) => mix(sample.tone, 1.0, depth),
                            _ => sample.tone,
                        });
                    }
                }
                _ => {}
            }
        }
        tinted.as_ref().unwrap_or(line).without(&hidden, layer.gap, keep);
    }
}
