//! Tests, lints and builds for other targets.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::toolchain::{WASM, cargo_for, has_target, node_tool, oldest_cargo};
use crate::{browser, web};

/// The `no_std` crates: the features of each that need no operating system, and those that need `std`.
const LIBRARIES: [(&str, &str, &str); 14] = [
    ("engrave-analysis", "", ""),
    ("engrave-ascii", "alloc serde", "std"),
    ("engrave-burin", "drawing", "std"),
    ("engrave-core", "alloc serde", "image std"),
    ("engrave-drawing", "pixels", ""),
    ("engrave-hatch", "alloc drawing kurbo serde shapes", "image std"),
    ("engrave-ornament", "drawing serde", ""),
    ("engrave-picture", "", ""),
    ("engrave-plates", "drawing", ""),
    ("engrave-plot", "alloc merge pen", ""),
    ("engrave-portrait", "burin serde", "image std"),
    ("engrave-ribbon", "alloc kurbo lyon_path serde tiny-skia union", ""),
    ("engrave-terrain", "drawing stills", "std"),
    ("engrave-wordmark", "alloc drawing", "std"),
];
/// The features of `engrave-io`, each of which builds alone for wasm.
const FILE_FEATURES: &str = "ascii avif fonts heic logos photos text tiff";
const MICROCONTROLLER: &str = "thumbv6m-none-eabi";
/// The features that nothing in the workspace turns on.
const BRIDGES: &str = "engrave-hatch/image,engrave-hatch/kurbo,engrave-hatch/serde,engrave-portrait/image,engrave-portrait/serde,engrave-ribbon/lyon_path,engrave-ribbon/tiny-skia";

pub(crate) fn test(sh: &Shell) -> Result<()> {
    // Each of these leaves a core idle for much of its time, so they run together.
    let mut native = Command::from(cmd!(sh, "cargo test --locked --features {BRIDGES}")).spawn()?;
    let built = web::build(sh);
    ensure!(native.wait()?.success(), "a Rust test failed");
    built?;
    cmd!(sh, "cargo test --locked --package xtask --profile xtask").run()?;
    // The command's own tests have just built it.
    browser::prepare(sh, &browser::built_command(sh, "debug")?)?;
    let mut files = sh.read_dir("engrave-web/tests")?;
    files.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    browser::ghostscript(sh)?;
    files.push("outside/previews.test.js".into());
    node_tests(sh, files)
}

/// One file at a time, since some of them count frames. A file that hangs fails after 30 minutes.
fn node_tests(sh: &Shell, files: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
    Ok(cmd!(
        sh,
        "node --test --test-concurrency=1 --test-timeout=1800000 --test-reporter=spec {files...}"
    )
    .run()?)
}

/// Runs some of the files in `outside/`, on a release build.
pub(crate) fn outside(sh: &Shell, names: &[&str]) -> Result<()> {
    web::build(sh)?;
    browser::prepare(sh, &browser::command(sh)?)?;
    node_tests(sh, names.iter().map(|name| format!("outside/{name}.test.js")))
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

pub(crate) fn oldest(sh: &Shell) -> Result<()> {
    let packages = LIBRARIES.iter().flat_map(|(name, ..)| ["--package", name]);
    Ok(oldest_cargo(sh)?
        .args([
            "check",
            "--locked",
            "--all-features",
            "--package",
            "engrave-io",
            "--package",
            "engrave-project",
        ])
        .args(packages)
        .run()?)
}

pub(crate) fn lint(sh: &Shell, no_build: bool) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings")
        .run()?;
    cmd!(sh, "cargo doc --locked --workspace --no-deps --all-features")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    // Asked for in this way, the fuzz targets link against the libraries that the tests built.
    cmd!(
        sh,
        "cargo test --locked --no-run --test replay --features {BRIDGES},engrave-fuzz/libfuzzer"
    )
    .run()?;
    if !no_build {
        web::generate(sh)?;
    }
    node_tool(sh, "tsc")?.args(["--project", "engrave-web", "--noEmit"]).run()?;
    node_tool(sh, "prettier")?.args(["--check", "."]).run()?;
    Ok(node_tool(sh, "eslint")?.args([".", "--max-warnings=0"]).run()?)
}

pub(crate) fn embedded(sh: &Shell) -> Result<()> {
    let cargo = |command, target| {
        let strict = format!("target.{target}.rustflags=['--deny=warnings']");
        let flags = ["--profile", "xtask", "--quiet", "--config", &strict];
        anyhow::Ok(cargo_for(sh, command, target)?.args(flags))
    };
    // These programs are linked, so anything in them that allocated would fail here.
    cargo("build", MICROCONTROLLER)?.args(["--package", "engrave-examples"]).run()?;
    for (library, bare, hosted) in LIBRARIES {
        for (target, more) in [(MICROCONTROLLER, ""), (WASM, hosted)] {
            for feature in
                [""].into_iter().chain(bare.split_whitespace()).chain(more.split_whitespace())
            {
                cargo("check", target)?
                    .args(["--package", library, "--no-default-features", "--features", feature])
                    .run()?;
            }
        }
    }
    for feature in FILE_FEATURES.split(' ') {
        cargo("check", WASM)?
            .args(["--package", "engrave-io", "--no-default-features", "--features", feature])
            .run()?;
    }
    Ok(())
}

pub(crate) fn simd(sh: &Shell) -> Result<()> {
    let qemu = which::which("qemu-aarch64")
        .context("NEON is tested under qemu-aarch64, from QEMU's user mode")?;
    sh.set_var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_RUNNER", qemu);
    sh.set_var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_LINKER", "rust-lld");
    // Cargo runs a test in its crate's folder.
    sh.set_var("CARGO_TARGET_WASM32_WASIP1_RUNNER", "node --no-warnings ../xtask/wasi.js");
    for target in ["wasm32-wasip1", "aarch64-unknown-linux-musl"] {
        ensure!(has_target(sh, target), "rustup could not add {target}");
        cmd!(sh, "cargo test --locked --target {target} -p engrave-core --test core").run()?;
        cmd!(sh, "cargo test --locked --target {target} -p engrave-hatch --test hatch coverage")
            .run()?;
        cmd!(
            sh,
            "cargo test --locked --target {target} -p engrave-portrait --test families readers"
        )
        .run()?;
    }
    Ok(())
}
