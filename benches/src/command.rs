//! The whole command, as a process: its time and its peak memory.

use std::ffi::OsStr;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use engrave_core::Random;
use image::imageops::{FilterType, resize};
use tempfile::TempDir;
use wait4::Wait4;

use crate::{Sample, print, race};

const PHOTOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../photos");

/// Work for a process of its own. `decode` decodes a photo. A sample and a width, as in `cat@600`, write a JPEG.
pub(crate) fn chore(task: &str, path: &str) -> Result<()> {
    if task == "decode" {
        std::hint::black_box(image::open(path)?);
        return Ok(());
    }
    let (sample, width) =
        task.split_once('@').context("a task is `decode`, or a sample and a width")?;
    let width: u16 = width.parse()?;
    let photo = image::open(format!("{PHOTOS}/{sample}.jpg"))?.into_rgb8();
    let height = (u32::from(width) * photo.height() / photo.width()) as u16;
    let mut pixels = resize(&photo, width.into(), height.into(), FilterType::Triangle);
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

/// What one process took.
struct Usage {
    wall: Duration,
    /// The sum over all cores.
    cpu: Duration,
    /// The peak of its memory, in bytes.
    memory: usize,
}

impl Usage {
    fn wall(self) -> Sample {
        Sample { time: self.wall, bytes: self.memory }
    }

    fn cpu(self) -> Sample {
        Sample { time: self.cpu, bytes: self.memory }
    }
}

/// Picks the wall time or the CPU time.
type Clock = fn(Usage) -> Sample;

/// A temporary folder to run programs in.
struct Folder(TempDir);

impl Folder {
    /// A folder with the sample portrait, and a JPEG from each [`chore`].
    fn new(chores: &[&str]) -> Result<Self> {
        let folder = Self(tempfile::tempdir()?);
        std::fs::copy(format!("{PHOTOS}/portrait.jpg"), folder.0.path().join("portrait.jpg"))?;
        for chore in chores {
            folder.chore(chore)?;
        }
        Ok(folder)
    }

    fn run(&self, program: impl AsRef<OsStr>, arguments: &str) -> Result<Usage> {
        let start = Instant::now();
        let used = Command::new(program)
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .spawn()?
            .wait4()?;
        ensure!(used.status.success(), "`{arguments}` failed");
        let cpu = used.rusage.utime + used.rusage.stime;
        Ok(Usage { wall: start.elapsed(), cpu, memory: used.rusage.maxrss as usize })
    }

    fn chore(&self, arguments: &str) -> Result<Usage> {
        self.run(std::env::current_exe()?, arguments)
    }

    fn engrave(&self, arguments: &str) -> Result<Usage> {
        self.run(
            std::env::var_os("ENGRAVE").context("run this through cargo xtask bench")?,
            arguments,
        )
    }

    fn portrait(&self, arguments: &str) -> Result<Usage> {
        self.engrave(&format!("portrait {arguments} -o out.svg"))
    }

    fn bytes_of(&self, file: &str) -> Result<usize> {
        Ok(self.0.path().join(file).metadata()?.len() as usize)
    }
}

/// A large JPEG's portrait beside decoding the JPEG, and how its time grows.
pub(crate) fn jpeg() -> Result<()> {
    let folder = Folder::new(&["coffee@6000 24.jpg", "coffee@1897 2.4.jpg"])?;
    let cut =
        |arguments: &str| folder.portrait(&format!("{arguments} --subject all")).map(Usage::wall);
    let megabytes = folder.bytes_of("24.jpg")? as f64 / 1e6;
    let jobs =
        [("Decoding alone", None), ("The banknote cut", Some("banknote")), ("Rows", Some("rows"))];
    let rows = race(&jobs, |job| match job {
        Some(name) => cut(&format!("24.jpg --cut {name}")),
        None => folder.chore("decode 24.jpg").map(Usage::wall),
    })?;
    print(
        &format!(
            "A 24-megapixel JPEG of {megabytes:.1} MB, whose pixels are 72 MB, to an 800-pixel SVG"
        ),
        &rows,
    );
    let jobs = [
        ("2.4 megapixels, 800 wide", "2.4.jpg --cut banknote"),
        ("Ten times the pixels", "24.jpg --cut banknote"),
        ("Ten times the lines", "2.4.jpg --cut banknote --width 2530"),
        ("Ten times both", "24.jpg --cut banknote --width 2530"),
    ];
    print("The command on a JPEG, at other sizes", &race(&jobs, |job| cut(job))?);
    Ok(())
}

/// The burin cut beside the banknote cut, how its time grows, and how well it fills the cores.
pub(crate) fn burin() -> Result<()> {
    let folder = Folder::new(&["astronaut@800 small.jpg", "astronaut@4899 large.jpg"])?;
    folder.engrave("analyse small.jpg -o a.analysis")?;
    let in_cpu_time = |title: &str, jobs: &[(&str, &str)]| {
        print(title, &race(jobs, |job| folder.portrait(job).map(Usage::cpu))?);
        anyhow::Ok(())
    };
    in_cpu_time(
        "Burin: the whole command on astronaut.jpg at 800 × 800, in CPU time",
        &[
            ("--cut banknote --subject all", "small.jpg --cut banknote --subject all"),
            ("The burin cut, with the models", "small.jpg"),
            ("From a stored analysis", "small.jpg --analysis a.analysis"),
        ],
    )?;
    in_cpu_time(
        "Burin: the same photo at 24 megapixels",
        &[
            ("From a stored analysis", "large.jpg --analysis a.analysis"),
            ("With the models", "large.jpg"),
        ],
    )?;
    in_cpu_time(
        "Burin: growth, from a stored analysis at a pitch of 3",
        &[
            ("600 wide", "small.jpg --analysis a.analysis --pitch 3 --width 600"),
            ("Ten times the area", "small.jpg --analysis a.analysis --pitch 3 --width 1897"),
        ],
    )?;
    let clocks: [(_, Clock); 2] = [("CPU time", Usage::cpu), ("Wall time", Usage::wall)];
    for (title, arguments) in [
        ("the models alone", "analyse small.jpg -o b.analysis"),
        ("the whole command", "portrait small.jpg -o out.svg"),
    ] {
        let rows = race(&clocks, |clock| folder.engrave(arguments).map(clock))?;
        print(&format!("Burin: wall time over CPU time, of {title}"), &rows);
    }
    println!("\nThe burin cut's SVG at 800 × 800 has {} kB", folder.bytes_of("out.svg")? / 1000);
    Ok(())
}

/// The stipple, the woodcut and the pen drawing beside the burin cut, how their time grows, and their plots beside vpype's.
pub(crate) fn cuts() -> Result<()> {
    let folder = Folder::new(&["astronaut@800 a.jpg"])?;
    folder.engrave("analyse a.jpg -o a.analysis")?;
    let cuts = ["burin", "stipple", "woodcut", "line"].map(|cut| (cut, cut));
    let cpu_time = |cut: &str, flags: &str| {
        folder.portrait(&format!("a.jpg --analysis a.analysis --cut {cut} {flags}")).map(Usage::cpu)
    };
    let rows = race(&cuts, |cut| cpu_time(cut, "--width 800"))?;
    print("Cuts: from a stored analysis at 800 × 800, in CPU time", &rows);
    for (cut, _) in &cuts[1..] {
        let sizes = [("600 wide", 600), ("Ten times the area", 1897)];
        let rows = race(&sizes, |width| cpu_time(cut, &format!("--pitch 5 --width {width}")))?;
        print(&format!("Cuts: growth of the {cut} at a pitch of 5"), &rows);
    }
    let Some(vpype) = std::env::var_os("VPYPE") else {
        println!("\nTo race vpype too, set VPYPE to its command, with the plug-in `hatched`");
        return Ok(());
    };
    let peer = ("vpype hatched", None);
    let jobs: Vec<_> =
        [peer].into_iter().chain(cuts.map(|(name, cut)| (name, Some(cut)))).collect();
    let rows = race(&jobs, |cut| {
        let used = match cut {
            Some(cut) => {
                folder.portrait(&format!("portrait.jpg --cut {cut} --page A4 --pen 0.3mm"))
            }
            None => {
                folder.run(&vpype, "hatched -p 4 portrait.jpg linemerge linesort write out.svg")
            }
        };
        used.map(Usage::wall)
    })?;
    print("Cuts: from a photo to an ordered plot, with the built-in models", &rows);
    Ok(())
}

/// The whole command with every model, beside the same with the built-in ones.
pub(crate) fn scene() -> Result<()> {
    let chores =
        ["astronaut@2000 person.jpg", "cat@2000 pet.jpg", "varied/parthenon@2000 building.jpg"];
    let folder = Folder::new(&chores)?;
    let jobs = [("The built-in models", "built-in"), ("Every model", "all")];
    for subject in ["person", "pet", "building"] {
        let cut = |models: &&str| folder.portrait(&format!("{subject}.jpg --models {models}"));
        print(
            &format!("Scene: a {subject}, in CPU time"),
            &race(&jobs, |job| cut(job).map(Usage::cpu))?,
        );
    }
    let batch = "portrait person.jpg pet.jpg building.jpg -o batch --models";
    let rows = race(&jobs, |models| folder.engrave(&format!("{batch} {models}")).map(Usage::cpu))?;
    print("Scene: all three in one batch, in CPU time", &rows);
    Ok(())
}

/// Merged shapes beside the same picture unmerged.
pub(crate) fn merging() -> Result<()> {
    let folder = Folder::new(&[])?;
    let cut = |size: &str| {
        folder.portrait(&format!("portrait.jpg --cut banknote --subject all --pitch 0.35mm {size}"))
    };
    let jobs = [("Unmerged", "--width 756"), ("Merged", "--width 200mm")];
    let rows = race(&jobs, |size| cut(size).map(Usage::cpu))?;
    print("Merging: a banknote cut 200 mm wide at 0.35 mm, in CPU time", &rows);
    let plain = cut("--width 3179 --height 4494")?.cpu;
    let Usage { cpu, memory, .. } = cut("--width 841mm --height 1189mm")?;
    println!(
        "\nA0 takes {cpu:.1?} merged and {plain:.1?} unmerged, once each, and {} MB",
        memory / 1_000_000
    );
    Ok(())
}

/// The note beside a portrait of its whole size, runs of sheets, and large PNG files.
pub(crate) fn note() -> Result<()> {
    let folder = Folder::new(&[])?;
    let jobs = [
        ("A portrait of that size", "portrait --width 180mm --height 80mm"),
        ("The note", "sheet --template note --only-page 1 --photo"),
        ("A run of 100", "sheet --template note --only-page 1 --copies 100 --photo"),
    ];
    let run = |job: &str, clock: Clock| {
        let time = clock(folder.engrave(&format!("{job} portrait.jpg -o out.pdf"))?).time;
        Ok(Sample { time, bytes: folder.bytes_of("out.pdf")? })
    };
    print("Note: 180 × 80 mm, to a PDF", &race(&jobs, |job| run(job, Usage::wall))?);
    print("Note: the same in CPU time", &race(&jobs, |job| run(job, Usage::cpu))?);
    let compare = |title: &str, jobs: &[(&'static str, &str)], file: &str| -> Result<()> {
        let run = |job: &str| {
            let time = folder.engrave(&format!("{job} portrait.jpg -o {file}"))?.wall().time;
            Ok(Sample { time, bytes: if file.contains('{') { 0 } else { folder.bytes_of(file)? } })
        };
        print(title, &race(jobs, |job| run(job))?);
        Ok(())
    };
    let certificates = [
        ("One", "sheet --template certificate --photo"),
        ("30", "sheet --template certificate --copies 30 --photo"),
    ];
    compare("Note: certificates, each to a PDF of its own", &certificates, "{serial}.pdf")?;
    let stamps = [
        ("One", "sheet --template stamp --photo"),
        ("100", "sheet --template stamp --copies 100 --page A0 --photo"),
    ];
    compare("Note: stamps, on one SVG page", &stamps, "out.svg")?;
    let large = [
        ("The burin cut", "portrait --width 120mm --height 120mm --dpi 1200"),
        (
            "In three inks",
            "portrait --width 120mm --height 120mm --dpi 1200 --inks cyan,magenta,black",
        ),
        ("The note", "sheet --template note --only-page 1 --dpi 1200 --photo"),
    ];
    compare("Note: a PNG of 32 megapixels", &large, "out.png")?;
    Ok(())
}
