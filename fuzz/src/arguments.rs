//! The rest of the public functions, with any arguments.

use engrave_core::{
    BoxBlur, Channel, Colour, Cycle, Filter, Gamma, Histogram, Lens, Levels, NearBlur, Pacer,
    Plane, Resample, Settle, Spring, View, ViewMut, Window, noise, scatter, simd, sobel_at,
};
use engrave_hatch::{Family, Field, Sample, Sampled, Tracer, Viewport, cover};
use engrave_plates::{Engraving, PLATES};
use engrave_plot::{Finish, Page};
use engrave_ribbon::{AnySink, Error, Ink, Point, Rect, StrokePoint, Strokes};
use engrave_terrain::{Colours, Mountains, Peaks, Sea, Shot, Still, Terrain};
use engrave_wordmark::{Lamp, Lighting, Shape, Wordmark, WordmarkOptions};

use crate::dice::{Dice, is_slow};

/// No call panics or hangs.
pub fn arguments(bytes: &[u8]) {
    let mut dice = Dice(bytes);
    match dice.byte() {
        ..50 => kernels(&mut dice),
        50..80 => motion(&mut dice),
        80..130 => families(&mut dice),
        130..180 => processes(&mut dice),
        180..210 => terrain(&mut dice),
        210..254 => wordmark(&mut dice),
        _ => plates(&mut dice),
    }
}

fn plane(dice: &mut Dice<'_>) -> Plane {
    Plane::from_fn((dice.byte() % 20).into(), (dice.byte() % 6).into(), |_, _| dice.number(1.0))
}

fn kernels(dice: &mut Dice<'_>) {
    let level = simd::detect();
    let blur = BoxBlur::new(0).with_radii(dice.index(), dice.index()).with_passes(dice.byte() % 5);
    let window = Window { origin: dice.pair(30.0), size: dice.pair(30.0) };
    let resample = Resample::new(dice.pick(&[Filter::Area, Filter::Smooth])).with_window(window);
    let [mut from, mut to] = [(); 2].map(|()| plane(dice));
    View::with_stride(from.values(), dice.index(), dice.index(), dice.index())
        .map(|view| view.row(dice.index()))
        .ok();
    blur.apply(from.view_mut());
    resample.apply(&from.view(), to.view_mut());
    resample.apply(&dice.picture().pixels().channel(Channel::Luminance), to.view_mut());
    sobel_at(level, from.view(), to.view_mut());
    NearBlur::comb(dice.number(6.0)).blurred_at(level, &to);
    Gamma::new(dice.number(3.0)).apply_at(level, to.view_mut());
    let mut histogram = Histogram::default();
    from.values().iter().for_each(|&value| histogram.add(value));
    histogram.percentile(dice.number(1.0));
    Levels::automatic(&histogram)
        .lerp(Levels::new(dice.number(1.0), dice.number(1.0)), dice.number(1.0))
        .apply_at(level, to.view_mut());
    from.view_mut()
        .crop(dice.index(), dice.index(), dice.index(), dice.index())
        .into_iter()
        .for_each(|part| blur.apply(part));
    noise(dice.number(9.0), scatter(dice.number(9.0), dice.number(9.0)));
    Point::heading(dice.number(360.0));
}

fn motion(dice: &mut Dice<'_>) {
    let mut cycle = Cycle::default();
    let mut lens = Lens::default();
    let mut pacer = Pacer::default();
    let mut lamp = Lamp::default();
    let mut spring = Spring::at(dice.number(9.0));
    for _ in 0..6 {
        Settle::new(dice.number(1.0), dice.number(1.0)).at(dice.number(9.0));
        cycle.step(dice.flag(), dice.number(9.0), dice.number(0.1));
        lens.follow(dice.flag().then(|| dice.pair(99.0)), dice.number(0.1));
        pacer.frame(dice.number(0.1), dice.flag());
        lamp.follow(dice.point(99.0), dice.number(0.1));
        spring.step(dice.number(9.0), dice.number(30.0), dice.number(0.1));
    }
}

fn families(dice: &mut Dice<'_>) {
    let size = dice.pair(40.0);
    let pitch = dice.number(9.0);
    let gradient = dice.point(0.5);
    let width = dice.number(1.0);
    let ruled = |at: Point| Sample { phase: at.dot(gradient), gradient, width };
    let sampled = Sampled {
        phase: Field::new(plane(dice), size).with_tilt(gradient),
        width: Field::new(plane(dice), dice.pair(40.0)),
    };
    let family = dice.pick::<&dyn Family>(&[&ruled, &sampled]);
    let viewport = Viewport::new(dice.number(3.0)).magnified(dice.point(40.0), dice.number(3.0));
    let corner = [dice.index(), dice.index()];
    cover(&[family], viewport, corner, ViewMut::new(&mut [0; 70 * 5], 70, 5).unwrap());
    let corner = dice.point(9.0);
    let bounds = Rect::new(corner, corner + size.into());
    if !is_slow([bounds.size().x, bounds.size().y], pitch) {
        Tracer::new(bounds, pitch).trace(&family, &mut Strokes::default()).ok();
    }
}

fn processes(dice: &mut Dice<'_>) {
    let mut finish = Finish::default();
    let closed = dice.flag();
    finish.mirror = dice.flag();
    finish.pen = dice.flag().then(|| dice.number(4.0));
    finish.min_line = dice.number(2.0);
    finish.spread = dice.number(2.0) - 1.0;
    let page = Page::new(dice.pair(60.0), dice.number(0.5)).with_physical(dice.flag());
    let line: Vec<_> = (0..dice.byte() % 6)
        .map(|_| StrokePoint { at: dice.point(60.0), width: dice.number(6.0) })
        .collect();
    let cut = |sink: AnySink<'_>| sink.stroke(Ink::MAIN, closed, &line);
    finish.is_beam = dice.flag();
    finish.drops_lines = dice.flag();
    let mut svg = String::new();
    if finish.write_svg::<Error>(&mut svg, page, &cut).is_ok() {
        assert!(!svg.contains("NaN") && !svg.contains("\"inf"), "{svg}");
    }
}

fn terrain(dice: &mut Dice<'_>) {
    let mut shot = Shot::new(dice.pair(30.0), dice.number(9.0), dice.number(99.0).into());
    shot.ripples.touch(dice.pair(30.0));
    shot.ripples.advance(dice.number(1.0));
    let mountains = Mountains::new(Peaks::compose(dice.index() as u32));
    let terrain = dice.pick::<&dyn Terrain>(&[&mountains, &Sea]);
    terrain.shade_at(&shot, dice.pair(30.0));
    terrain.phase(&shot, dice.index(), dice.pair(30.0));
    let Some(Ok(still)) =
        (!is_slow(shot.size, 0.3 * shot.pitch)).then(|| Still::new(terrain, &shot))
    else {
        return;
    };
    let colours = Colours { ink: Colour::BLACK, paper: Colour::CLEAR, accent: Colour::VERMILION };
    let scale = dice.number(3.0);
    let corner = [dice.index(), dice.index()];
    still.print(scale, colours, corner, ViewMut::new(&mut [[0; 4]; 90], 30, 3).unwrap());
    still.trace(&mut Strokes::default()).ok();
}

fn wordmark(dice: &mut Dice<'_>) {
    let options = dice.options::<WordmarkOptions>();
    let size = dice.pair(90.0);
    let Ok(shape) = Shape::new(dice.picture().pixels()) else { return };
    if is_slow(size, options.pitch.unwrap_or(2.0).min(7.0)) {
        return;
    }
    if let Ok(wordmark) = Wordmark::new(&shape, size, &options) {
        let lighting = Lighting::new(dice.point(90.0))
            .with_light_ink(dice.flag())
            .with_progress(dice.number(1.2));
        wordmark.trace(&lighting, &mut Strokes::default()).ok();
    }
}

fn plates(dice: &mut Dice<'_>) {
    // The finest plates are the slowest, and no different in kind.
    let plate = dice.pick(&PLATES);
    let scale = dice.number(0.4);
    if let Ok(engraving) =
        Engraving::with_pitch(&plate, scale, dice.flag(), scale * (4.0 + dice.number(200.0)))
    {
        engraving.moving_paths(dice.number(1.0)).ok();
    }
}
