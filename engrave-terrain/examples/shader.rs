//! Prints the fragment shader of a range with one peak over a wooded hill.

use engrave_terrain::{Mountains, Peak, Peaks, Terrain};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut peaks = Peaks::default();
    peaks.add(
        1,
        Peak { centre: 0.2, height: 0.8, left: 1.1, right: 0.9, drift: 0.1, roundness: 0.02 },
    )?;
    peaks.add(
        3,
        Peak { centre: -0.5, height: 0.15, left: 1.0, right: 2.0, drift: 0.0, roundness: 0.7 },
    )?;
    let mut shader = String::new();
    Mountains::new(peaks).write_shader(&mut shader)?;
    print!("{shader}");
    Ok(())
}
