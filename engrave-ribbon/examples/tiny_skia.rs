//! Fills a fan of swelling curves with tiny-skia, into `fan.png` or the file that is named.

use engrave_ribbon::{PathSink, StrokePoint, catmull_rom, ribbon};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Transform};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut path = PathSink::new(PathBuilder::new());
    for row in (0..22u8).map(f32::from) {
        let swell = 1.0 + 7.0 * (row / 21.0 * std::f32::consts::PI).sin();
        let controls = [
            ((20.0, 110.0 + 4.0 * row), 0.0),
            ((220.0, 20.0 + 11.0 * row), swell),
            ((470.0, 150.0 + 6.0 * row), 0.3 * swell),
            ((700.0, 20.0 + 10.0 * row), 0.0),
        ];
        let line: Vec<_> = catmull_rom(&controls.map(StrokePoint::from), false, 32).collect();
        ribbon(&line, false, 0.05, &mut path)?;
    }
    let path = path.finish().finish().ok_or("there is nothing to draw")?;
    let mut pixmap = Pixmap::new(720, 300).ok_or("the picture has no size")?;
    pixmap.fill(Color::WHITE);
    pixmap.fill_path(&path, &Paint::default(), FillRule::Winding, Transform::identity(), None);
    Ok(pixmap.save_png(std::env::args().nth(1).unwrap_or("fan.png".into()))?)
}
