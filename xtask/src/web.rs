//! Builds the npm package and the demo site.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::manifests::Workspace;
use crate::toolchain::{WASM, cargo_for, node_tool};
use crate::{scene, typescript};

pub(crate) const PACKAGE: &str = "target/web";
pub(crate) const SITE: &str = "target/site";
const SCRIPTS: &str = "target/site/scripts";
const GENERATED: &str = "engrave-web/ts/generated";

/// The package's chunks, each with the folder of its script.
const CHUNKS: [(&str, &str); 8] = [
    ("ascii", "ascii"),
    ("burin", "portrait"),
    ("ornament", "ornament"),
    ("plate", "plate"),
    ("portrait", "portrait"),
    ("terrain", "terrain"),
    (VISION, "portrait"),
    ("wordmark", "wordmark"),
];
/// The chunk of the models.
const VISION: &str = "vision";
/// The script of the models' worker.
const WORKER: &str = "vision-worker";
/// The chunks that only the site uses.
const SITE_CHUNKS: [&str; 2] = ["draw", STUDIO];
/// The studio's chunk, which is several modules.
const STUDIO: &str = "studio";
const STUDIO_MODULES: [&str; 3] = ["page", "light_press", "whole_press"];

/// The site's files that the studio needs, besides the scripts, the wasm and the fonts.
const STUDIO_FILES: [&str; 10] = [
    "studio.html",
    "studio.webmanifest",
    "site.css",
    "studio.css",
    "studio-controls.css",
    "icon.svg",
    "icon.png",
    "engrave-web/engrave.css",
    "photos/portrait.jpg",
    "photos/portrait.analysis",
];

/// The name of every chunk.
pub(crate) fn chunks() -> impl Iterator<Item = &'static str> {
    CHUNKS.into_iter().map(|(chunk, _)| chunk).chain(SITE_CHUNKS)
}

/// The names of a chunk's modules of wasm.
fn modules_of(chunk: &str) -> Vec<&str> {
    if chunk == STUDIO { STUDIO_MODULES.to_vec() } else { vec![chunk] }
}

/// Writes what the scripts import: each engine's wasm, its bindings and its table of options.
pub(crate) fn generate(sh: &Shell) -> Result<()> {
    sh.remove_path(GENERATED)?;
    generate_only(sh, chunks())
}

/// Writes the tables of options, and the wasm and the bindings of some chunks.
fn generate_only(sh: &Shell, chunks: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
    sh.create_dir(GENERATED)?;
    for chunk in chunks {
        bind(sh, chunk.as_ref())?;
    }
    for (name, module) in [
        typescript::options::<engrave_ascii::AsciiOptions>("Ascii"),
        typescript::options::<engrave_ornament::OrnamentOptions>("Ornament"),
        typescript::options::<engrave_plates::PlateOptions>("Plate"),
        typescript::options::<engrave_wordmark::WordmarkOptions>("Wordmark"),
        typescript::options::<engrave_portrait::PortraitOptions>("Portrait"),
        typescript::options::<engrave_terrain::MountainsOptions>("Mountains"),
        typescript::options::<engrave_terrain::SeaOptions>("Sea"),
    ] {
        sh.write_file(format!("{GENERATED}/{name}-options.ts"), module)?;
    }

    Ok(())
}

/// Builds the package and the site.
pub(crate) fn build(sh: &Shell) -> Result<()> {
    generate(sh)?;
    assemble(sh)
}

/// Builds the package and the site again, with the last build's wasm for every chunk but these.
pub(crate) fn rebuild(sh: &Shell, chunks: &[String]) -> Result<()> {
    generate_only(sh, chunks)?;
    assemble(sh)
}

/// Bundles the scripts, and puts them in their folders with the wasm, the types and the site's own files.
fn assemble(sh: &Shell) -> Result<()> {
    for folder in [PACKAGE, SITE, SCRIPTS] {
        sh.remove_path(folder)?;
        sh.create_dir(folder)?;
    }
    for chunk in chunks() {
        let folder = if SITE_CHUNKS.contains(&chunk) { SCRIPTS } else { PACKAGE };
        for module in modules_of(chunk) {
            sh.copy_file(
                format!("{GENERATED}/{module}_bg.wasm"),
                format!("{folder}/{module}.wasm"),
            )?;
        }
    }

    // Each engine's script is whole in itself, since small shared chunks compress badly.
    bundle(sh, ["index"], &CHUNKS.map(|(chunk, _)| format!("--external:./{chunk}.js")), PACKAGE)?;
    mark_computed_import(sh)?;
    let scripts = CHUNKS.iter().chain(&[(WORKER, "portrait")]);
    bundle(sh, scripts.map(|(script, folder)| format!("{folder}/{script}")), &[], PACKAGE)?;
    inline(sh)?;
    // The package's manifest leaves this file out of its tarball.
    let weights = scene::install(sh, &format!("{GENERATED}/{VISION}"), PACKAGE)?;
    bundle(
        sh,
        ["site/draw", "studio/studio-page", "studio/worker"],
        &studio_constants(sh, &weights)?,
        SCRIPTS,
    )?;
    bundle(
        sh,
        ["site/switches", "site/stills", "site/torch-keys"],
        &["--format=iife".into()],
        SCRIPTS,
    )?;
    node_tool(sh, "tsc")?
        .args(["--project", "engrave-web", "--declaration", "--emitDeclarationOnly"])
        .args(["--outDir", &format!("{PACKAGE}/types")])
        .run()?;
    for folder in ["offline", "site", "studio"] {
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
    sh.remove_path(format!("{SITE}/engrave-web/inline"))?;
    bundle_service_worker(sh)
}

/// Writes the script that keeps the studio for use offline. It names every file that the studio may fetch, and changes
/// whenever one of them does. The scene model is left out, since the studio keeps that itself.
fn bundle_service_worker(sh: &Shell) -> Result<()> {
    let mut files: Vec<String> = STUDIO_FILES.map(Into::into).into();
    for (folder, endings) in
        [("scripts", ["js", "wasm"]), ("engrave-web", ["js", "wasm"]), ("fonts", ["woff2"; 2])]
    {
        for path in sh.read_dir(format!("{SITE}/{folder}"))? {
            if path.extension().is_some_and(|ending| endings.iter().any(|own| ending == *own)) {
                files.push(format!("{folder}/{}", path.file_name().unwrap_or_default().display()));
            }
        }
    }
    let contents: Vec<_> = files
        .iter()
        .map(|file| sh.read_binary_file(format!("{SITE}/{file}")))
        .collect::<Result<_, _>>()?;
    let constants = [
        "--format=iife".into(),
        format!("--define:STUDIO_FILES={files:?}"),
        format!(r#"--define:STUDIO_HASH="{:016x}""#, scene::hash(&contents.concat())),
    ];
    bundle(sh, ["offline/service-worker"], &constants, SITE)
}

/// What the studio's script must know of the package: the sizes of the models, and the files that a copied tag may load.
fn studio_constants(sh: &Shell, weights: &scene::Weights) -> Result<[String; 4]> {
    let chunks = CHUNKS
        .iter()
        .filter(|(chunk, _)| *chunk != VISION)
        .flat_map(|(chunk, _)| ["js", "wasm"].map(|ending| format!("{chunk}.{ending}")));
    let files: Vec<_> = chunks.chain(["index.js".into()]).collect();
    let bytes = sh.current_dir().join(format!("{PACKAGE}/{VISION}.wasm")).metadata()?.len();
    Ok([
        format!("--define:MODEL_BYTES={bytes}"),
        format!("--define:SCENE_BYTES={}", weights.bytes),
        format!(r#"--define:SCENE_HASH="{:016x}""#, weights.hash),
        format!("--define:PACKAGE_FILES={files:?}"),
    ])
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
        let wasm = format!("{chunk}.wasm");
        let bytes =
            format!(r#"Uint8Array.from(atob("{}"),byte=>byte.charCodeAt(0))"#, encoded(&wasm)?);
        let mut script = replace(sh.read_file(format!("{PACKAGE}/{chunk}.js"))?, &wasm, bytes)?;
        if chunk == VISION {
            let worker = format!("{WORKER}.js");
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
            "--format=esm",
            "--entry-names=[name]",
            "--target=es2022",
            "--log-level=warning",
            &format!("--outdir={folder}"),
        ])
        .args(flags)
        .run()?)
}

/// Builds one chunk's wasm, and the script that binds it.
fn bind(sh: &Shell, chunk: &str) -> Result<()> {
    // The two chunks that need the standard library are crates of their own.
    let (package, feature) = match chunk {
        STUDIO => ("engrave-studio", ""),
        VISION => ("engrave-vision-wasm", ""),
        _ => ("engrave-web", chunk),
    };
    let profile = if chunk == STUDIO { "press" } else { "chunk" };
    let flags = ["--profile", profile, "--package", package, "--features", feature];
    let mut build = cargo_for(sh, "build", WASM)?.args(flags);
    // These would replace the workspace's own flags, and so turn SIMD off.
    build = build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    // The places of panics are kept in the wasm, and must not name the builder's folders.
    let home = std::env::home_dir().unwrap_or_default();
    let cargo = sh.var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let registries = sh.read_dir(cargo.join("registry/src")).unwrap_or_default();
    let flags: Vec<_> =
        registries.iter().map(|path| format!("--remap-path-prefix={}=", path.display())).collect();
    build.args(["--config", &format!("target.{WASM}.rustflags={flags:?}")]).run()?;
    let folder = Workspace::read(sh)?.target_directory.join(WASM).join(profile);
    for module in modules_of(chunk) {
        let built = if chunk == STUDIO { module.into() } else { package.replace('-', "_") };
        Bindgen::new()
            .input_path(folder.join(built).with_extension("wasm"))
            .out_name(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(sh.current_dir().join(GENERATED))?;
    }
    if chunk == STUDIO {
        cmd!(sh, "node xtask/tables.js {GENERATED}/whole_press {GENERATED}/studio-tables.ts")
            .run()?;
    }
    Ok(())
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
