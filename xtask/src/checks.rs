//! Tests, lints and builds for other targets.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::toolchain::{build_for, has_target, node_tool};
use crate::{browser, web};

/// The `no_std` crates, and the features of each that need no operating system.
const LIBRARIES: [(&str, &[&str]); 7] = [
    ("engrave-ascii", &["alloc"]),
    ("engrave-core", &["alloc"]),
    ("engrave-hatch", &["alloc"]),
    ("engrave-plates", &[]),
    ("engrave-ribbon", &["alloc", "pen", "union"]),
    ("engrave-terrain", &["stills"]),
    ("engrave-wordmark", &["alloc"]),
];

pub(crate) fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked").run()?;
    cmd!(sh, "cargo test --locked --package xtask --profile xtask").run()?;
    web::build(sh)?;
    browser::prepare(sh, "dev")?;
    let mut files = sh.read_dir("engrave-web/tests")?;
    files.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    // One at a time, since some of them count frames.
    Ok(cmd!(sh, "node --test --test-concurrency=1 --test-reporter=spec {files...}").run()?)
}

pub(crate) fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings")
        .run()?;
    cmd!(sh, "cargo doc --locked --workspace --no-deps --all-features")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    // The scripts import what the build generates.
    web::build(sh)?;
    node_tool(sh, "tsc")?.args(["--project", "engrave-web", "--noEmit"]).run()?;
    node_tool(sh, "prettier")?.args(["--check", "."]).run()?;
    Ok(node_tool(sh, "eslint")?.args([".", "--max-warnings=0"]).run()?)
}

pub(crate) fn embedded(sh: &Shell) -> Result<()> {
    for (library, features) in LIBRARIES {
        for feature in [""].iter().chain(features) {
            build_for(sh, "thumbv6m-none-eabi")?
                .args(["--package", library, "--no-default-features", "--features", feature])
                .run()?;
        }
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
    }
    Ok(())
}
