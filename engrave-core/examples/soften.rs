//! Writes a photo's luminance beside two blurs of it: `soften IN OUT.png`.

use engrave_core::{BoxBlur, Channel, Filter, Pixels, Plane, Resample};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const SIDE: usize = 240;
    let [_, from, to] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and a PNG to write".into());
    };
    let photo = image::open(from)?.into_rgba8();
    let planes = [0, 2, 8].map(|radius| (radius, Plane::new(SIDE, SIDE)));
    let mut out = image::GrayImage::new(3 * SIDE as u32, SIDE as u32);
    for (i, (radius, mut plane)) in planes.into_iter().enumerate() {
        Resample::new(Filter::Smooth)
            .apply(&Pixels::try_from(&photo)?.channel(Channel::Luminance), plane.view_mut());
        BoxBlur::new(radius).apply(plane.view_mut());
        for (k, grey) in plane.values().iter().enumerate() {
            out.put_pixel(
                (i * SIDE + k % SIDE) as u32,
                (k / SIDE) as u32,
                [(255.0 * grey) as u8].into(),
            );
        }
    }
    Ok(out.save(to)?)
}
