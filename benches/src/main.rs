//! Prints the native races, as ratios within one run. An argument picks those with it in their title.
//! The argument `strokes` prints a picture of some hard strokes instead.

mod command;
mod freehand;
mod strokes;

use std::time::{Duration, Instant};

use anyhow::Result;
use engrave_benches::{WIDEST, pen_input, races};

const ROUNDS: usize = 11;

/// One run of a job.
#[derive(Clone, Copy)]
struct Sample {
    time: Duration,
    /// Written or held, or 0 if that is not measured.
    bytes: usize,
}

/// The median run of each named job. They take turns, so that a busy spell slows all alike.
fn race<'a, Job>(
    jobs: &[(&'a str, Job)],
    mut run: impl FnMut(&Job) -> Result<Sample>,
) -> Result<Vec<(&'a str, Sample)>> {
    let mut samples = vec![Vec::new(); jobs.len()];
    for _ in 0..ROUNDS {
        for ((_, job), samples) in jobs.iter().zip(&mut samples) {
            samples.push(run(job)?);
        }
    }
    let median = |mut samples: Vec<Sample>| {
        *samples.select_nth_unstable_by_key(ROUNDS / 2, |sample| sample.time).1
    };
    Ok(jobs.iter().map(|(name, _)| *name).zip(samples.into_iter().map(median)).collect())
}

/// Prints a table, with each row's ratios to the first row.
fn print(title: &str, rows: &[(&str, Sample)]) {
    println!("\n{title}");
    let (_, first) = rows[0];
    for &(name, Sample { time, bytes }) in rows {
        let ratio = time.div_duration_f64(first.time);
        print!("  {name:<34}{:>9.1} ms{ratio:>8.2}×", 1e3 * time.as_secs_f64());
        if bytes > 0 {
            print!("{:>10.1} MB{:>8.2}×", bytes as f64 / 1e6, bytes as f64 / first.bytes as f64);
        }
        println!();
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [task, path] = &arguments[..] {
        return command::chore(task, path);
    }
    if arguments == ["strokes"] {
        println!("{}", strokes::svg()?);
        return Ok(());
    }
    let is_wanted = |title: &str| arguments.iter().all(|word| title.contains(word));
    // First, while this process is still small: a child's peak memory starts from its parent's.
    if is_wanted("JPEG") {
        command::jpeg()?;
    }
    if is_wanted("Burin") {
        command::burin()?;
    }
    if is_wanted("Cuts") {
        command::cuts()?;
    }
    if is_wanted("Scene") {
        command::scene()?;
    }
    if is_wanted("Merging") {
        command::merging()?;
    }
    if is_wanted("Note") {
        command::note()?;
    }
    for mut each in races().filter(|race| is_wanted(&race.title)) {
        let names: Vec<_> = each.jobs.iter().map(|job| job.name.clone()).collect();
        let jobs: Vec<_> = names.iter().map(String::as_str).zip(0..).collect();
        let mut rows = race(&jobs, |&number: &usize| {
            let start = Instant::now();
            let bytes = (each.jobs[number].run)();
            Ok(Sample { time: start.elapsed(), bytes })
        })?;
        let is_smoothed = each.title.starts_with("Freehand");
        if is_smoothed || each.title.starts_with("Outlines") {
            let seconds = freehand::time(&pen_input(), WIDEST, is_smoothed)?;
            let time = Duration::from_secs_f64(seconds);
            rows.push(("perfect-freehand, in Node", Sample { time, bytes: 0 }));
        }
        print(&each.title, &rows);
    }
    Ok(())
}
