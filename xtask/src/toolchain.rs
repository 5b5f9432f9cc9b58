//! Finds or fetches what builds need: Rust targets and Node's packages.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

/// The version that conda-forge is known to have, with the wasm target and the library's source.
const CONDA_RUST: &str = "1.96.0";
pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// Whether the usual toolchain has a target, once rustup has been asked for it.
pub(crate) fn has_target(sh: &Shell, target: &str) -> bool {
    let is_there = || {
        let folder = cmd!(sh, "rustc --print target-libdir --target {target}").read();
        folder.is_ok_and(|folder| Path::new(&folder).is_dir())
    };
    is_there() || cmd!(sh, "rustup target add {target}").run().is_ok() && is_there()
}

/// A command of cargo's for a target: with rustup's toolchain if it can be had, or else conda-forge's.
pub(crate) fn cargo_for<'a>(sh: &'a Shell, command: &str, target: &str) -> Result<Cmd<'a>> {
    if has_target(sh, target) {
        return Ok(cmd!(sh, "cargo {command} --locked --target {target}"));
    }
    let bin = conda_toolchain(sh, CONDA_RUST, &["rust", &format!("rust-std-{WASM}"), "rust-src"])
        .with_context(|| format!("rustup could not add {target}"))?;
    let cargo = cmd!(sh, "{bin}/cargo {command} --locked --target {target}")
        .env("RUSTC", bin.join("rustc"));
    Ok(if target == WASM {
        cargo
    } else {
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core,alloc")
    })
}

/// The folder of programs of a toolchain from conda-forge, which is made once and kept.
fn conda_toolchain(sh: &Shell, version: &str, packages: &[&str]) -> Result<PathBuf> {
    let home = std::env::home_dir().context("there is no home folder to keep a toolchain in")?;
    let cache = sh.var_os("XDG_CACHE_HOME").map_or(home.join(".cache"), PathBuf::from);
    let prefix = cache.join(format!("engrave/rust-{version}"));
    let finished = prefix.join("finished");
    if !finished.exists() {
        let packages = packages.iter().map(|name| format!("{name}={version}"));
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --override-channels --channel conda-forge {packages...}")
            .run()
            .with_context(|| format!("micromamba could not make a toolchain of Rust {version}"))?;
        sh.write_file(finished, "")?;
    }
    Ok(prefix.join("bin"))
}

/// The `cargo` of the oldest Rust that the crates claim to build with.
pub(crate) fn oldest_cargo(sh: &Shell) -> Result<Cmd<'_>> {
    let version = env!("CARGO_PKG_RUST_VERSION");
    if cmd!(sh, "rustup toolchain install {version} --profile minimal --no-self-update")
        .run()
        .is_ok()
    {
        return Ok(cmd!(sh, "rustup run {version} cargo"));
    }
    let bin = conda_toolchain(sh, version, &["rust"])?;
    Ok(cmd!(sh, "{bin}/cargo").env("RUSTC", bin.join("rustc")))
}

/// Installs Node's packages, unless those of this lock file are there already.
pub(crate) fn node_packages(sh: &Shell) -> Result<()> {
    const INSTALLED: &str = "node_modules/.installed-lock.json";
    let lock = sh.read_file("package-lock.json")?;
    if sh.read_file(INSTALLED).ok().as_ref() != Some(&lock) {
        let npm = which::which("npm").context("Node and npm are needed")?;
        cmd!(sh, "{npm} ci --no-audit --no-fund").run()?;
        sh.write_file(INSTALLED, lock)?;
    }
    Ok(())
}

/// A command from one of Node's packages.
pub(crate) fn node_tool<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    node_packages(sh)?;
    let folder = sh.current_dir().join("node_modules/.bin");
    Ok(sh.cmd(which::which_in(name, Some(&folder), &folder)?))
}

/// The command that runs the native benchmarks, once their peers from npm are installed.
pub(crate) fn benches(sh: &Shell) -> Result<Cmd<'_>> {
    let npm = which::which("npm")?;
    cmd!(sh, "{npm} ci --prefix benches --no-audit --no-fund").run()?;
    Ok(cmd!(sh, "cargo run --locked --release --package engrave-benches"))
}
