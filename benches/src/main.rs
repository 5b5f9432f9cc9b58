//! Prints the native races, as ratios within one run. An argument picks those with it in their title.

mod photo;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use engrave_benches::{STROKES, races, strokes};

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
    let mut results = vec![Vec::new(); names.len()];
    for _ in 0..ROUNDS {
        for (job, results) in results.iter_mut().enumerate() {
            let start = Instant::now();
            let bytes = run(job)?;
            results.push((start.elapsed(), bytes));
        }
    }
    let row = |(name, mut results): (_, Vec<_>)| {
        results.sort();
        let (time, bytes): (std::time::Duration, _) = results[ROUNDS / 2];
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

fn freehand() -> Result<Row> {
    let strokes: Vec<Vec<_>> = strokes(STROKES)
        .iter()
        .map(|stroke| stroke.iter().map(|point| [point.at.x, point.at.y, point.width]).collect())
        .collect();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/freehand.js");
    let mut node =
        Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    node.stdin.take().context("node has no input")?.write_all(format!("{strokes:?}").as_bytes())?;
    let seconds = String::from_utf8(node.wait_with_output()?.stdout)?.trim().parse()?;
    Ok(Row { name: "perfect-freehand, in Node".into(), seconds, bytes: 0 })
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [task, path] = &arguments[..] {
        return photo::chore(task, path);
    }
    let is_wanted = |title: &str| arguments.iter().all(|word| title.contains(word));
    // First, while this process is still small: a child's peak memory starts from its parent's.
    if is_wanted("JPEG") {
        photo::compare()?;
    }
    for mut each in races().filter(|race| is_wanted(&race.title)) {
        let names = each.jobs.iter().map(|job| job.name.clone()).collect();
        let mut rows = race(names, |job| Ok((each.jobs[job].run)()))?;
        if each.title.starts_with("Outlines") {
            rows.push(freehand()?);
        }
        print(&each.title, &rows);
    }
    Ok(())
}
