//! Tests and lints.

use std::ffi::OsStr;
use std::thread;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::manifests::{Package, Workspace};
use crate::toolchain::node_tool;
use crate::{browser, web};

/// How many files of browser tests run at once for each core. A file spends about half of its time waiting for frames.
const FILES_PER_CORE: usize = 2;

/// Runs two jobs at once, so that each uses the cores that the other leaves idle.
fn side_by_side(
    sh: &Shell,
    first: fn(&Shell) -> Result<()>,
    second: fn(&Shell) -> Result<()>,
) -> Result<()> {
    let copy = sh.clone();
    let other = thread::spawn(move || first(&copy));
    let result = second(sh);
    other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(result)
}

/// `cargo test` with every feature of the libraries. All such commands share one build.
fn cargo_test(sh: &Shell) -> Result<Cmd<'_>> {
    let features: Vec<_> = Workspace::read(sh)?.libraries().flat_map(Package::features).collect();
    let features = features.join(",");
    // These settings suit a whole build, as the defaults suit a rebuild after a small change.
    Ok(cmd!(sh, "cargo test --locked --features {features}").envs([
        ("CARGO_INCREMENTAL", "0"),
        ("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1"),
        ("CARGO_PROFILE_DEV_DEBUG", "false"),
    ]))
}

pub(crate) fn test(sh: &Shell) -> Result<()> {
    side_by_side(sh, rust_tests, browser_tests)
}

/// The examples are not built, since `lint` checks them.
fn rust_tests(sh: &Shell) -> Result<()> {
    cargo_test(sh)?.args(["--tests", "--no-fail-fast"]).run()?;
    cargo_test(sh)?.arg("--doc").run()?;
    Ok(cmd!(sh, "cargo test --locked --package xtask --profile xtask").run()?)
}

fn browser_tests(sh: &Shell) -> Result<()> {
    browser::prepare(sh, &browser::built_command(sh, "debug")?)?;
    browser::pdf_tools(sh)?;
    web::build(sh)?;
    // This waits for the Rust tests' build, which includes the command.
    cargo_test(sh)?.args(["--tests", "--no-run", "--quiet"]).run()?;
    // The previews keep one core busy for a minute, so they must not wait until last.
    side_by_side(
        sh,
        |sh| node_tests(sh, ["outside/previews.test.js", "outside/press.test.js"], 1),
        page_tests,
    )
}

fn page_tests(sh: &Shell) -> Result<()> {
    let mut files = sh.read_dir("engrave-web/tests")?;
    files.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    node_tests(sh, files, FILES_PER_CORE * thread::available_parallelism()?.get())
}

/// Runs files of tests, `at_once` at a time. A file that hangs fails after 30 minutes.
fn node_tests(
    sh: &Shell,
    files: impl IntoIterator<Item: AsRef<OsStr>>,
    at_once: usize,
) -> Result<()> {
    let concurrency = format!("--test-concurrency={at_once}");
    Ok(cmd!(sh, "node --test {concurrency} --test-timeout=1800000 --test-reporter=spec {files...}")
        .run()?)
}

/// Runs some of the files in `outside/`, on a release build.
pub(crate) fn outside(sh: &Shell, names: &[&str]) -> Result<()> {
    web::build(sh)?;
    browser::prepare(sh, &browser::command(sh)?)?;
    node_tests(sh, names.iter().map(|name| format!("outside/{name}.test.js")), 1)
}

pub(crate) fn tools(sh: &Shell) -> Result<()> {
    for tool in [
        "glslangValidator",
        "gs",
        "hp2xx",
        "pdftoppm",
        "prlimit",
        "python3",
        "rsvg-convert",
        "vpype",
        "WebKitWebDriver",
        "xvfb-run",
    ] {
        which::which(tool).with_context(|| {
            format!("{tool} is needed: docs/architecture.md says where each tool comes from")
        })?;
    }
    if sh.var_os("ENGRAVE_FIREFOX").is_none() {
        let firefox = which::which("firefox-esr").or_else(|_| which::which("firefox"));
        sh.set_var(
            "ENGRAVE_FIREFOX",
            firefox.context("install Firefox, or set ENGRAVE_FIREFOX to its path")?,
        );
    }
    outside(sh, &["tools", "machines", "browsers", "limits"])
}

pub(crate) fn lint(sh: &Shell, no_build: bool) -> Result<()> {
    if !no_build {
        web::generate(sh)?;
    }
    side_by_side(sh, lint_rust, lint_scripts)
}

fn lint_rust(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings")
        .run()?;
    // Naming an example turns on the development dependencies' features, so clippy's checks of other crates are reused.
    cmd!(
        sh,
        "cargo doc --locked --workspace --no-deps --all-features --lib --bins --example=faces"
    )
    .env("RUSTDOCFLAGS", "--deny warnings")
    .run()?;
    // Asked for in this way, the fuzz targets link against the libraries that the tests built.
    Ok(cargo_test(sh)?
        .args(["--no-run", "--test=replay", "--features=engrave-fuzz/libfuzzer"])
        .run()?)
}

fn lint_scripts(sh: &Shell) -> Result<()> {
    node_tool(sh, "tsc")?.args(["--project", "engrave-web", "--noEmit"]).run()?;
    node_tool(sh, "prettier")?.args(["--check", "."]).run()?;
    Ok(node_tool(sh, "eslint")?.args([".", "--max-warnings=0"]).run()?)
}
