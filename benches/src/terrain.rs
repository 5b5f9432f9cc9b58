//! The mountains' Rust twin, which takes the shader's branches. A software rasteriser runs every
//! branch for every pixel, and so cannot show what each saves.

use std::hint::black_box;

use engrave_terrain::{Mountains, Peaks, Shot, Terrain};

use crate::{Job, Race};

/// Cuts 200,000 points within a patch of the page.
fn patch(name: &str, peaks: Peaks, [left, top]: [f32; 2]) -> Job {
    let mountains = Mountains::new(peaks);
    let shot = Shot::new([800.0, 400.0], 3.0, 0.0);
    Job::new(name, move || {
        for i in 0..200_000 {
            black_box(
                mountains.shade_at(
                    &shot,
                    [left + (i % 500) as f32 * 0.1, top + (i / 500) as f32 * 0.05],
                ),
            );
        }
        0
    })
}

pub(crate) fn layers() -> Race {
    let all = Peaks::compose(0);
    let mut alone = Peaks::default();
    all.layer(1).iter().for_each(|&peak| alone.add(1, peak).unwrap());
    let jobs = vec![
        patch("Rock, its layer alone", alone, [450.0, 190.0]),
        patch("Rock, among four layers", all.clone(), [450.0, 190.0]),
        patch("Sky", all.clone(), [200.0, 20.0]),
        patch("Forest", all, [300.0, 380.0]),
    ];
    Race { title: "A point of the mountains, by what it shows".into(), jobs }
}
