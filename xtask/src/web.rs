//! Builds the npm package and the demo site.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::toolchain::{WASM, cargo_for, node_tool, target_dir};
use crate::typescript;

pub(crate) const PACKAGE: &str = "target/web";
pub(crate) const SITE: &str = "target/site";
const SCRIPTS: &str = "target/site/scripts";
const GENERATED: &str = "engrave-web/ts/generated";

/// Each is a feature of `engrave-web`, and becomes a chunk of its own. Its script is in the folder beside it.
const CHUNKS: [(&str, &str); 10] = [
    ("analysed", "portrait"),
    ("ascii", "ascii"),
    ("burin", "portrait"),
    ("inks", "portrait"),
    ("ornament", "ornament"),
    ("plate", "plate"),
    ("portrait", "portrait"),
    ("terrain", "terrain"),
    (VISION, "portrait"),
    ("wordmark", "wordmark"),
];
/// The chunk of the models. Nearly all of it is their weights, which `wasm-opt` cannot shrink.
const VISION: &str = "vision";
/// The script of its worker.
const WORKER: &str = "vision-worker";
/// The chunks that only the site uses.
const SITE_CHUNKS: [&str; 2] = ["draw", STUDIO];
/// It is a package of its own, since Cargo links `engrave-web` afresh for each feature and this takes minutes to link.
const STUDIO: &str = "studio";

/// What `wasm-opt` does to a chunk that has a budget.
const SMALLEST: [&str; 16] = [
    // The stack comes first in memory, and does not reach down this far.
    "--low-memory-unused",
    // One huge function compresses worse than its parts.
    "--one-caller-inline-max-function-size=20",
    // Short code that is repeated compresses better than a call or a new local.
    "--always-inline-max-function-size=6",
    "--skip-pass=local-cse",
    "--skip-pass=merge-similar-functions",
    "-Oz",
    // Control flow that is built afresh takes a fortieth off, and a little more the second time.
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--coalesce-locals-learning",
    "--reorder-locals",
];

/// Writes what the scripts import: each engine's bindings and its table of options.
pub(crate) fn generate(sh: &Shell) -> Result<()> {
    sh.remove_path(GENERATED)?;
    sh.create_dir(GENERATED)?;
    CHUNKS
        .map(|(chunk, _)| chunk)
        .iter()
        .chain(&SITE_CHUNKS)
        .try_for_each(|chunk| bind(sh, chunk))?;
    for (name, module) in [
        typescript::options::<engrave_ascii::AsciiOptions>("Ascii"),
        typescript::options::<engrave_ornament::OrnamentOptions>("Ornament"),
        typescript::options::<engrave_plates::PlateOptions>("Plate"),
        typescript::options::<engrave_wordmark::WordmarkOptions>("Wordmark"),
        typescript::options::<engrave_hatch::PortraitOptions>("Portrait"),
        typescript::options::<engrave_terrain::MountainsOptions>("Mountains"),
        typescript::options::<engrave_terrain::SeaOptions>("Sea"),
    ] {
        sh.write_file(format!("{GENERATED}/{name}-options.ts"), module)?;
    }

    Ok(())
}

pub(crate) fn build(sh: &Shell) -> Result<()> {
    for folder in [PACKAGE, SITE, SCRIPTS] {
        sh.remove_path(folder)?;
        sh.create_dir(folder)?;
    }
    generate(sh)?;
    let mut running = Vec::new();
    for chunk in SITE_CHUNKS {
        running.push(shrink(sh, chunk, SCRIPTS, &[])?);
    }
    for (chunk, _) in CHUNKS {
        running.push(shrink(sh, chunk, PACKAGE, if chunk == VISION { &[] } else { &SMALLEST })?);
    }
    for (mut child, path) in running {
        ensure!(child.wait()?.success(), "wasm-opt could not write {}", path.display());
    }

    // Each engine's script is whole in itself, since small shared chunks compress badly.
    bundle(sh, ["index"], &CHUNKS.map(|(chunk, _)| format!("--external:./{chunk}.js")), PACKAGE)?;
    mark_computed_import(sh)?;
    let scripts = CHUNKS.iter().chain(&[(WORKER, "portrait")]);
    bundle(sh, scripts.map(|(script, folder)| format!("{folder}/{script}")), &[], PACKAGE)?;
    inline(sh)?;
    bundle(
        sh,
        ["site/draw", "studio/studio-page", "studio/worker"],
        &studio_constants(sh)?,
        SCRIPTS,
    )?;
    bundle(sh, ["site/switches"], &["--format=iife".into()], SCRIPTS)?;
    node_tool(sh, "tsc")?
        .args(["--project", "engrave-web", "--declaration", "--emitDeclarationOnly"])
        .args(["--outDir", &format!("{PACKAGE}/types")])
        .run()?;
    for folder in ["site", "studio"] {
        sh.remove_path(format!("{PACKAGE}/types/{folder}"))?;
    }
    sh.copy_file("engrave-web/ts/package.d.ts", format!("{PACKAGE}/types"))?;
    for file in [
        "engrave-web/package.json",
        "engrave-web/README.md",
        "engrave-web/engrave.css",
        "LICENSE-APACHE",
        "LICENSE-MIT",
    ] {
        sh.copy_file(file, PACKAGE)?;
    }
    sh.copy_file("engrave-vision/models/NOTICE", PACKAGE)?;

    for (from, to) in [("engrave-web/site", ""), (PACKAGE, "engrave-web"), ("photos", "photos")] {
        copy_folder(sh, from.as_ref(), &Path::new(SITE).join(to))?;
    }
    Ok(sh.remove_path(format!("{SITE}/engrave-web/inline"))?)
}

/// What the studio's script must know of the package: the size of the models, and the files that a copied tag may load.
fn studio_constants(sh: &Shell) -> Result<[String; 2]> {
    let chunks = CHUNKS
        .iter()
        .filter(|(chunk, _)| *chunk != VISION)
        .flat_map(|(chunk, _)| ["js", "wasm"].map(|ending| format!("{chunk}.{ending}")));
    let files: Vec<_> = chunks.chain(["index.js".into()]).collect();
    let bytes = sh.current_dir().join(format!("{PACKAGE}/{VISION}.wasm")).metadata()?.len();
    Ok([format!("--define:MODEL_BYTES={bytes}"), format!("--define:PACKAGE_FILES={files:?}")])
}

/// Tells other bundlers to leave alone the one `import()` whose address is computed. Minifying drops comments.
fn mark_computed_import(sh: &Shell) -> Result<()> {
    let path = format!("{PACKAGE}/index.js");
    let script = sh.read_file(&path)?;
    ensure!(script.matches("??import(").count() == 1, "index.js does not import as expected");
    Ok(sh.write_file(
        path,
        script.replace("??import(", "??import(/* @vite-ignore */ /* webpackIgnore: true */ "),
    )?)
}

/// Writes a copy of the package's scripts that carry their wasm within them. It is for bundlers
/// that move scripts and leave the wasm behind, as esbuild and Vite 7's development server do.
fn inline(sh: &Shell) -> Result<()> {
    let encoded = |file: &str| {
        anyhow::Ok(BASE64_STANDARD.encode(sh.read_binary_file(format!("{PACKAGE}/{file}"))?))
    };
    let replace = |script: String, file: &str, with: String| {
        let address = format!(r#"new URL("{file}",import.meta.url)"#);
        ensure!(script.contains(&address), "{file} is not named as expected");
        Ok(script.replace(&address, &with))
    };
    for (chunk, _) in CHUNKS {
        let (wasm, worker) = (format!("{chunk}.wasm"), format!("{WORKER}.js"));
        let bytes =
            format!(r#"Uint8Array.from(atob("{}"),byte=>byte.charCodeAt(0))"#, encoded(&wasm)?);
        let mut script = replace(sh.read_file(format!("{PACKAGE}/{chunk}.js"))?, &wasm, bytes)?;
        if chunk == VISION {
            script = replace(
                script,
                &worker,
                format!(r#"new URL("data:text/javascript;base64,{}")"#, encoded(&worker)?),
            )?;
        }
        sh.write_file(format!("{PACKAGE}/inline/{chunk}.js"), script)?;
    }
    Ok(sh.copy_file(format!("{PACKAGE}/index.js"), format!("{PACKAGE}/inline"))?)
}

fn bundle(
    sh: &Shell,
    entries: impl IntoIterator<Item: Display>,
    flags: &[String],
    folder: &str,
) -> Result<()> {
    Ok(node_tool(sh, "esbuild")?
        .args(entries.into_iter().map(|entry| format!("./engrave-web/ts/{entry}")))
        .args([
            "--bundle",
            "--minify",
            // Both are in the bindings, which warn only of a way to call them that is never used.
            "--pure:console.warn",
            "--mangle-props=^__(wbg_ptr|destroy_into_raw)$",
            "--format=esm",
            "--entry-names=[name]",
            "--target=es2022",
            "--log-level=warning",
            &format!("--outdir={folder}"),
        ])
        .args(flags)
        .run()?)
}

/// Builds one engine's wasm, and the script that binds it.
fn bind(sh: &Shell, engine: &str) -> Result<()> {
    let (package, features) = if engine == STUDIO { (STUDIO, "") } else { ("web", engine) };
    let mut build = cargo_for(sh, "build", WASM)?.args([
        "--package",
        &format!("engrave-{package}"),
        "--profile",
        "chunk",
        "--features",
        features,
    ]);
    // These would replace the workspace's own flags, and so turn SIMD off.
    build = build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    // The places of panics are kept in the wasm, and must not name the builder's folders.
    let home = std::env::home_dir().unwrap_or_default();
    let cargo = sh.var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let registries = sh.read_dir(cargo.join("registry/src")).unwrap_or_default();
    // Shorter ones save a page a little too. No two files of one crate may come to the same name.
    let folders = registries.into_iter().chain(
        [
            "analysis/src",
            "burin/src",
            "core/src",
            "hatch/src",
            "hatch/src/portrait",
            "ribbon/src",
            "web/src",
        ]
        .map(|folder| format!("engrave-{folder}").into()),
    );
    let flags: Vec<_> =
        folders.map(|path| format!("--remap-path-prefix={}=", path.display())).collect();
    build.args(["--config", &format!("target.{WASM}.rustflags={flags:?}")]).run()?;
    let mut output = Bindgen::new()
        .input_path(target_dir(sh)?.join(WASM).join(format!("chunk/engrave_{package}.wasm")))
        .out_name(engine)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;

    output.emit(sh.current_dir().join(GENERATED))
}

/// Starts `wasm-opt`, which uses one core, on an engine. Returns it, and the file that it will write.
fn shrink(sh: &Shell, engine: &str, folder: &str, passes: &[&str]) -> Result<(Child, PathBuf)> {
    let path = sh.current_dir().join(format!("{folder}/{engine}.wasm"));
    let command = node_tool(sh, "wasm-opt")?
        .args(passes)
        .args([
            "--zero-filled-memory",
            "--strip-debug",
            "--strip-producers",
            "--strip-target-features",
        ])
        .args([&format!("{GENERATED}/{engine}_bg.wasm"), "-o"])
        .arg(&path);
    Ok((Command::from(command).spawn()?, path))
}

fn copy_folder(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    sh.create_dir(to)?;
    for path in sh.read_dir(from)? {
        match path.file_name() {
            Some(name) if path.is_dir() => copy_folder(sh, &path, &to.join(name))?,
            _ => sh.copy_file(&path, to)?,
        }
    }
    Ok(())
}
