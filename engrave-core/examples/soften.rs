//! Writes a photo's luminance beside two blurs of it: `soften IN OUT.png`.

use engrave_core::{BoxBlur, Filter, Plane, Resample};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const SIDE: u16 = 240;
    let [_, from, to] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and a PNG to write".into());
    };
    let luminance = Plane::try_from(&image::open(from)?)?;
    let mut out = image::GrayImage::new((3 * SIDE).into(), SIDE.into());
    for (left, radius) in (0..).step_by(SIDE.into()).zip([0, 2, 8]) {
        let mut plane = Plane::new(SIDE.into(), SIDE.into());
        Resample::new(Filter::Smooth).apply(&luminance, &mut plane);
        BoxBlur::new(radius).apply(&mut plane);
        image::imageops::replace(&mut out, &plane.to_image(), left, 0);
    }
    Ok(out.save(to)?)
}
