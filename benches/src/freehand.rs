//! perfect-freehand, in Node.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::{Value, json};

/// The x, the y and the pressure of each sample.
pub(crate) type Samples = Vec<[f32; 3]>;

/// The median seconds that perfect-freehand takes to outline some strokes.
pub(crate) fn time(strokes: &[Samples], widest: f32, is_smoothed: bool) -> Result<f64> {
    Ok(serde_json::from_value(run("time", strokes, widest, is_smoothed)?)?)
}

/// The outline of each stroke.
pub(crate) fn outlines(
    strokes: &[Samples],
    widest: f32,
    is_smoothed: bool,
) -> Result<Vec<Vec<[f32; 2]>>> {
    Ok(serde_json::from_value(run("outline", strokes, widest, is_smoothed)?)?)
}

/// With these options the width is the pressure times `widest`, and any smoothing is its default.
fn run(task: &str, strokes: &[Samples], widest: f32, is_smoothed: bool) -> Result<Value> {
    let amount = if is_smoothed { 0.5 } else { 0.0 };
    let options = json!({
        "size": widest / 2.0, "thinning": 1, "smoothing": amount, "streamline": amount,
        "simulatePressure": false, "last": true,
    });
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/freehand.js");
    let mut node = Command::new("node")
        .args([script, task])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let input = json!({ "strokes": strokes, "options": options }).to_string();
    node.stdin.take().context("node has no input")?.write_all(input.as_bytes())?;
    Ok(serde_json::from_slice(&node.wait_with_output()?.stdout)?)
}
