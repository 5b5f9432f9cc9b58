//! The whole command, as a process: its time and its peak memory.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use engrave_core::Random;
use image::imageops::{FilterType, resize};
use wait4::Wait4;

use crate::{print, race, race_by};

const PHOTOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../photos");

/// What runs in a process of its own: `decode`, or else making a JPEG from a sample at some width, as in `cat@600`.
pub(crate) fn chore(task: &str, path: &str) -> Result<()> {
    if task == "decode" {
        std::hint::black_box(image::open(path)?);
        return Ok(());
    }
    let (sample, width) =
        task.split_once('@').context("a task is `decode`, or a sample and a width")?;
    let (width, (across, down)) =
        (width.parse::<u16>()?, image::image_dimensions(format!("{PHOTOS}/{sample}.jpg"))?);
    let height = (u32::from(width) * down / across) as u16;
    let mut pixels = resize(
        &image::open(format!("{PHOTOS}/{sample}.jpg"))?.into_rgb8(),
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
    Ok(usage(command)?.1)
}

/// Runs a command, and returns the time that it took of all the cores, and its peak memory.
fn usage(command: &mut Command) -> Result<(Duration, usize)> {
    let usage = command.spawn()?.wait4()?;
    ensure!(usage.status.success(), "{command:?} failed");
    Ok((usage.rusage.utime + usage.rusage.stime, usage.rusage.maxrss as usize))
}

pub(crate) fn compare() -> Result<()> {
    let (folder, this) = (tempfile::tempdir()?, std::env::current_exe()?);
    let engrave = std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?;
    let command = |program: &std::ffi::OsStr, arguments: &str| {
        let mut command = Command::new(program);
        command.current_dir(&folder).args(arguments.split(' '));
        command
    };
    let cut = |arguments: &str| {
        command(&engrave, &format!("portrait {arguments} --subject all -o out.svg"))
    };
    peak(&mut command(this.as_ref(), "coffee@6000 24.jpg"))?;
    peak(&mut command(this.as_ref(), "coffee@1897 2.4.jpg"))?;
    let megabytes = folder.path().join("24.jpg").metadata()?.len() as f64 / 1e6;
    let races = [
        (
            format!(
                "A 24-megapixel JPEG of {megabytes:.1} MB, whose pixels are 72 MB, to an 800-pixel SVG"
            ),
            vec![
                ("Decoding alone", command(this.as_ref(), "decode 24.jpg")),
                ("The banknote cut", cut("24.jpg --cut banknote")),
                ("Rows", cut("24.jpg --cut rows")),
            ],
        ),
        (
            "The command on a JPEG, at other sizes".into(),
            vec![
                ("2.4 megapixels, 800 wide", cut("2.4.jpg --cut banknote")),
                ("Ten times the pixels", cut("24.jpg --cut banknote")),
                ("Ten times the lines", cut("2.4.jpg --cut banknote --width 2530")),
                ("Ten times both", cut("24.jpg --cut banknote --width 2530")),
            ],
        ),
    ];
    for (title, mut jobs) in races {
        let names = jobs.iter().map(|(name, _)| (*name).into()).collect();
        print(&title, &race(names, |job| peak(&mut jobs[job].1))?);
    }
    Ok(())
}

/// The burin cut beside the banknote cut, by the time that each takes of all the cores.
pub(crate) fn burin() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let engrave = std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?;
    let run = |program: &std::ffi::OsStr, arguments: &str| {
        usage(Command::new(program).current_dir(&folder).args(arguments.split(' ')))
    };
    for task in ["astronaut@800 small.jpg", "astronaut@4899 large.jpg"] {
        run(std::env::current_exe()?.as_ref(), task)?;
    }
    run(&engrave, "analyse small.jpg -o a.analysis")?;
    let races: [(&str, &[[&str; 2]]); 3] = [
        (
            "Burin: the whole command on astronaut.jpg at 800 × 800, in CPU time",
            &[
                ["--cut banknote --subject all", "small.jpg --cut banknote --subject all"],
                ["The burin cut, with the models", "small.jpg"],
                ["From a stored analysis", "small.jpg --analysis a.analysis"],
            ],
        ),
        (
            "Burin: the same photo at 24 megapixels",
            &[
                ["From a stored analysis", "large.jpg --analysis a.analysis"],
                ["With the models", "large.jpg"],
            ],
        ),
        (
            "Burin: growth, from a stored analysis at a pitch of 3",
            &[
                ["600 wide", "small.jpg --analysis a.analysis --pitch 3 --width 600"],
                ["Ten times the area", "small.jpg --analysis a.analysis --pitch 3 --width 1897"],
            ],
        ),
    ];
    for (title, jobs) in races {
        let names = jobs.iter().map(|[name, _]| (*name).into()).collect();
        print(
            title,
            &race_by(names, |job| run(&engrave, &format!("portrait {} -o out.svg", jobs[job][1])))?,
        );
    }
    run(&engrave, "portrait small.jpg -o out.svg")?;
    println!(
        "\nThe burin cut's SVG at 800 × 800 has {} kB",
        folder.path().join("out.svg").metadata()?.len() / 1000
    );
    Ok(())
}

/// Merged shapes beside the same picture unmerged, by the time that each takes of all the cores.
pub(crate) fn merging() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let engrave = std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?;
    let run = |size: &str| {
        let mut command = Command::new(&engrave);
        command.current_dir(&folder).args(["portrait", &format!("{PHOTOS}/portrait.jpg")]);
        usage(command.args(
            format!("--cut banknote --subject all --pitch 0.35mm {size} -o out.svg").split(' '),
        ))
    };
    let sizes = ["--width 756", "--width 200mm"];
    print(
        "Merging: a banknote cut 200 mm wide at 0.35 mm, in CPU time",
        &race_by(vec!["Unmerged".into(), "Merged".into()], |job| run(sizes[job]))?,
    );
    let ((plain, _), (merged, memory)) =
        (run("--width 3179 --height 4494")?, run("--width 841mm --height 1189mm")?);
    println!(
        "\nA0 takes {merged:.1?} merged and {plain:.1?} unmerged, once each, and {} MB",
        memory / 1_000_000
    );
    Ok(())
}

/// The note beside a portrait of its whole size, and a run of it.
pub(crate) fn note() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let engrave = std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?;
    let jobs = [
        ["A portrait of that size", "portrait --width 180mm --height 80mm"],
        ["The note", "sheet --template note --photo"],
        ["A run of 100", "sheet --template note --copies 100 --photo"],
    ];
    let run = |job: usize| {
        let mut command = Command::new(&engrave);
        command.current_dir(&folder).args(jobs[job][1].split(' '));
        let (time, _) = usage(command.args([&format!("{PHOTOS}/portrait.jpg"), "-o", "out.pdf"]))?;
        Ok((time, folder.path().join("out.pdf").metadata()?.len() as usize))
    };
    let names = || jobs.iter().map(|[name, _]| (*name).into()).collect();
    print("Note: 180 × 80 mm, to a PDF", &race(names(), |job| run(job).map(|(_, bytes)| bytes))?);
    print("Note: the same in CPU time", &race_by(names(), run)?);
    Ok(())
}
