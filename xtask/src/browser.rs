//! What the browser's tests and benchmarks run with: Chromium, Ghostscript, and the command to compare against.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::manifests::Workspace;
use crate::toolchain::node_tool;

/// Finds a browser, and names it and the command in the environment. The command will use the built-in models
/// unless it is given `--models`, so that no result depends on the network or on a cache.
pub(crate) fn prepare(sh: &Shell, command: &Path) -> Result<()> {
    sh.set_var("ENGRAVE", command);
    sh.set_var("ENGRAVE_MODELS", "built-in");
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
    let command = Workspace::read(sh)?.target_directory.join(folder).join("engrave");
    Ok(command.with_extension(std::env::consts::EXE_EXTENSION))
}

/// Makes sure that there are the programs that read PDF files as a press and its customers would.
pub(crate) fn pdf_tools(sh: &Shell) -> Result<()> {
    for (program, package) in [
        ("gs", "ghostscript"),
        ("qpdf", "qpdf"),
        ("pdftotext", "poppler-utils"),
        ("zbarimg", "zbar-tools"),
    ] {
        if which::which(program).is_err() {
            install_from_debian(sh, package)?;
        }
        which::which(program).with_context(|| {
            format!("the tests of PDF files need `{program}` on the PATH: install {package}")
        })?;
    }
    Ok(())
}

/// Installs a package with `apt-get`. Returns false if there is no `apt-get`, or the user is not root.
fn install_from_debian(sh: &Shell, package: &str) -> Result<bool> {
    let is_root = cmd!(sh, "id -u").read().is_ok_and(|id| id == "0");
    if !is_root || which::which("apt-get").is_err() {
        return Ok(false);
    }
    cmd!(sh, "apt-get update -qq").run()?;
    cmd!(sh, "apt-get install -qq --yes --no-install-recommends {package}")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .ignore_stdout()
        .run()?;
    Ok(true)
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
    if install_from_debian(sh, "chromium-headless-shell")? {
        return on_path().context("Chromium was installed, but is not on the PATH");
    }
    node_tool(sh, "playwright-core")?.args(["install", "--no-shell", "chromium"]).run().context(
        "no browser could be installed: install Chromium, or set ENGRAVE_CHROMIUM to its path",
    )?;
    let script = "require('playwright-core').chromium.executablePath()";
    Ok(cmd!(sh, "node --print {script}").read()?.into())
}
