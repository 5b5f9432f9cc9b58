//! The site's own copy of the scene model's weights.
//!
//! Other programs fetch and convert them, so that this one needs neither a TLS client nor the models to compile.

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

/// What the scripts call the file.
const FILE: &str = "scene.weights";
const NOTICE: &str = "engrave-web/scene/NOTICE-scene";
const CACHE: &str = "target/scene";
/// The npm package that holds nothing else.
const PACKAGE: &str = "target/web-scene";

/// What the studio's script must know of the file. With no file, both are 0.
#[derive(Debug, Default)]
pub(crate) struct Weights {
    pub(crate) bytes: usize,
    /// It changes with the file, so that a browser knows when its own copy is out of date.
    pub(crate) hash: u64,
}

/// Puts the file and its notice in a `folder`, and in their own package. `bindings` is the path of the models' wasm and
/// script, without their endings. If the weights cannot be fetched, it says so and leaves them out.
pub(crate) fn install(sh: &Shell, bindings: &str, folder: &str) -> Result<Weights> {
    sh.remove_path(PACKAGE)?;
    let Some(copy) = cached_copy(sh, bindings)? else {
        eprintln!(
            "The site is built without the scene model, whose weights could not be fetched. \
             Its studio and its elements will use the built-in models."
        );
        return Ok(Weights::default());
    };
    sh.create_dir(PACKAGE)?;
    for file in ["engrave-web/scene/package.json", "engrave-web/scene/README.md", "LICENSE-APACHE"]
    {
        sh.copy_file(file, PACKAGE)?;
    }
    for folder in [folder, PACKAGE] {
        sh.copy_file(&copy, format!("{folder}/{FILE}"))?;
        sh.copy_file(NOTICE, folder)?;
    }
    let content = sh.read_binary_file(copy)?;
    Ok(Weights { bytes: content.len(), hash: hash(&content) })
}

/// The 8-bit copy. It is made again only when the wasm that must read it has changed.
fn cached_copy(sh: &Shell, bindings: &str) -> Result<Option<PathBuf>> {
    let wasm = sh.read_binary_file(format!("{bindings}_bg.wasm"))?;
    let copy = sh.current_dir().join(format!("{CACHE}/{:016x}", hash(&wasm)));
    if !copy.exists() {
        let example = ["--locked", "--package=engrave-hub", "--example=fetch", "--profile=xtask"];
        // It is built first, so that a failure to compile is not taken for a lack of network.
        cmd!(sh, "cargo build {example...}").run()?;
        let Ok(weights) = cmd!(sh, "cargo run --quiet {example...}").read() else {
            return Ok(None);
        };
        sh.remove_path(CACHE)?;
        sh.create_dir(CACHE)?;
        cmd!(sh, "node xtask/compact.js {bindings} {weights} {copy}").run()?;
    }
    Ok(Some(copy))
}

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
