//! The whole command, as a process: its time and its peak memory.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use engrave_core::Random;
use image::imageops::{FilterType, resize};
use wait4::Wait4;

use crate::{print, race};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../photos/coffee.jpg");

/// What runs in a process of its own: `decode`, or else making a JPEG that many pixels wide.
pub(crate) fn chore(task: &str, path: &str) -> Result<()> {
    if task == "decode" {
        std::hint::black_box(image::open(path)?);
        return Ok(());
    }
    let width: u16 = task.parse()?;
    let height = width / 3 * 2;
    let mut pixels = resize(
        &image::open(SAMPLE)?.into_rgb8(),
        width.into(),
        height.into(),
        FilterType::Triangle,
    );
    // A sensor's grain, without which the file would be a fraction of a camera's.
    let mut random = Random::new(1);
    for pixel in pixels.pixels_mut() {
        let grain = random.between(-7.0, 7.0) as i8;
        pixel.0 = pixel.0.map(|value| value.saturating_add_signed(grain));
    }
    let mut encoder = jpeg_encoder::Encoder::new_file(path, 92)?;
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0);
    Ok(encoder.encode(&pixels, width, height, jpeg_encoder::ColorType::Rgb)?)
}

/// Runs a command, and returns its peak memory.
fn peak(command: &mut Command) -> Result<usize> {
    let usage = command.spawn()?.wait4()?;
    ensure!(usage.status.success(), "{command:?} failed");
    Ok(usage.rusage.maxrss as usize)
}

pub(crate) fn compare() -> Result<()> {
    let (folder, this) = (tempfile::tempdir()?, std::env::current_exe()?);
    let engrave = std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?;
    let command = |program: &std::ffi::OsStr, arguments: &str| {
        let mut command = Command::new(program);
        command.current_dir(&folder).args(arguments.split(' '));
        command
    };
    let cut = |arguments: &str| command(&engrave, &format!("portrait {arguments} -o out.svg"));
    peak(&mut command(this.as_ref(), "6000 24.jpg"))?;
    peak(&mut command(this.as_ref(), "1897 2.4.jpg"))?;
    let megabytes = folder.path().join("24.jpg").metadata()?.len() as f64 / 1e6;
    let races = [
        (
            format!(
                "A 24-megapixel JPEG of {megabytes:.1} MB, whose pixels are 72 MB, to an 800-pixel SVG"
            ),
            vec![
                ("Decoding alone", command(this.as_ref(), "decode 24.jpg")),
                ("engrave portrait", cut("24.jpg")),
                ("engrave portrait --cut rows", cut("24.jpg --cut rows")),
            ],
        ),
        (
            "The command on a JPEG, at other sizes".into(),
            vec![
                ("2.4 megapixels, 800 wide", cut("2.4.jpg")),
                ("Ten times the pixels", cut("24.jpg")),
                ("Ten times the lines", cut("2.4.jpg --width 2530")),
                ("Ten times both", cut("24.jpg --width 2530")),
            ],
        ),
    ];
    for (title, mut jobs) in races {
        let names = jobs.iter().map(|(name, _)| (*name).into()).collect();
        print(&title, &race(names, |job| peak(&mut jobs[job].1))?);
    }
    Ok(())
}
