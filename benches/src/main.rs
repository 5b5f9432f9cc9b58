//! Prints the native races, as ratios within one run. An argument picks those with it in their title.
//! The argument `sheet` prints a picture of some hard strokes instead.

mod freehand;
mod photo;
mod sheet;

use std::time::{Duration, Instant};

use anyhow::Result;
use engrave_benches::{WIDEST, pen_input, races};

const ROUNDS: usize = 11;

/// One line of a table.
struct Row {
    name: String,
    seconds: f64,
    /// Written or held, or 0 if that is not measured.
    bytes: usize,
}

/// The median of each job. They take turns, so that a busy spell slows all alike.
fn race(names: Vec<String>, mut run: impl FnMut(usize) -> Result<usize>) -> Result<Vec<Row>> {
    race_by(names, |job| {
        let start = Instant::now();
        let bytes = run(job)?;
        Ok((start.elapsed(), bytes))
    })
}

/// The same for jobs that time themselves.
fn race_by(
    names: Vec<String>,
    mut run: impl FnMut(usize) -> Result<(Duration, usize)>,
) -> Result<Vec<Row>> {
    let mut results = vec![Vec::new(); names.len()];
    for _ in 0..ROUNDS {
        for (job, results) in results.iter_mut().enumerate() {
            results.push(run(job)?);
        }
    }
    let row = |(name, mut results): (_, Vec<_>)| {
        results.sort();
        let (time, bytes): (Duration, _) = results[ROUNDS / 2];
        Row { name, seconds: time.as_secs_f64(), bytes }
    };
    Ok(names.into_iter().zip(results).map(row).collect())
}

fn print(title: &str, rows: &[Row]) {
    println!("\n{title}");
    for Row { name, seconds, bytes } in rows {
        print!("  {name:<34}{:>9.1} ms{:>8.2}×", 1e3 * seconds, seconds / rows[0].seconds);
        if *bytes > 0 {
            print!(
                "{:>10.1} MB{:>8.2}×",
                *bytes as f64 / 1e6,
                *bytes as f64 / rows[0].bytes as f64
            );
        }
        println!();
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [task, path] = &arguments[..] {
        return photo::chore(task, path);
    }
    if arguments == ["sheet"] {
        println!("{}", sheet::svg()?);
        return Ok(());
    }
    let is_wanted = |title: &str| arguments.iter().all(|word| title.contains(word));
    // First, while this process is still small: a child's peak memory starts from its parent's.
    if is_wanted("JPEG") {
        photo::compare()?;
    }
    if is_wanted("Burin") {
        photo::burin()?;
    }
    if is_wanted("Merging") {
        photo::merging()?;
    }
    if is_wanted("Note") {
        photo::note()?;
    }
    for mut each in races().filter(|race| is_wanted(&race.title)) {
        let names = each.jobs.iter().map(|job| job.name.clone()).collect();
        let mut rows = race(names, |job| Ok((each.jobs[job].run)()))?;
        let is_smoothed = each.title.starts_with("Freehand");
        if is_smoothed || each.title.starts_with("Outlines") {
            let seconds = freehand::time(&pen_input(), WIDEST, is_smoothed)?;
            rows.push(Row { name: "perfect-freehand, in Node".into(), seconds, bytes: 0 });
        }
        print(&each.title, &rows);
    }
    Ok(())
}
