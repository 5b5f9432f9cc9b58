//! What the browser's tests and benchmarks run with: Chromium, and the command to compare against.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::toolchain::{node_tool, target_dir};

/// Finds a browser, and names it and the command in the environment.
pub(crate) fn prepare(sh: &Shell, command: &Path) -> Result<()> {
    sh.set_var("ENGRAVE", command);
    if sh.var_os("ENGRAVE_CHROMIUM").is_none() {
        sh.set_var("ENGRAVE_CHROMIUM", chromium(sh)?);
    }
    Ok(())
}

/// Builds the command for release, and returns its path.
pub(crate) fn command(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --locked --package engrave-cli --release").run()?;
    built_command(sh, "release")
}

/// Where a profile's folder has the command.
pub(crate) fn built_command(sh: &Shell, folder: &str) -> Result<PathBuf> {
    Ok(target_dir(sh)?.join(folder).join("engrave").with_extension(std::env::consts::EXE_EXTENSION))
}

fn chromium(sh: &Shell) -> Result<PathBuf> {
    let on_path = || {
        // The headless shell opens a page in a third of the time that the whole browser takes.
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
    };
    if let Some(path) = on_path() {
        return Ok(path);
    }
    let is_root = cmd!(sh, "id -u").read().is_ok_and(|id| id == "0");
    if is_root && which::which("apt-get").is_ok() {
        cmd!(sh, "apt-get update -qq").run()?;
        cmd!(sh, "apt-get install -qq --yes --no-install-recommends chromium-headless-shell fonts-dejavu-core")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .ignore_stdout()
            .run()?;
        return on_path().context("Chromium was installed, but is not on the PATH");
    }
    node_tool(sh, "playwright-core")?.args(["install", "--no-shell", "chromium"]).run().context(
        "no browser could be installed: install Chromium, or set ENGRAVE_CHROMIUM to its path",
    )?;
    let script = "require('playwright-core').chromium.executablePath()";
    Ok(cmd!(sh, "node --print {script}").read()?.into())
}
