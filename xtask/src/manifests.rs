//! What the workspace's manifests say, as `cargo metadata` reports it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use xshell::{Shell, cmd};

#[derive(Deserialize)]
pub(crate) struct Workspace {
    /// Where cargo puts what it builds.
    pub(crate) target_directory: PathBuf,
    packages: Vec<Package>,
}

impl Workspace {
    pub(crate) fn read(sh: &Shell) -> Result<Self> {
        Ok(serde_json::from_str(&cmd!(sh, "cargo metadata --format-version 1 --no-deps").read()?)?)
    }

    /// The crates that are published, apart from the command.
    pub(crate) fn libraries(&self) -> impl Iterator<Item = &Package> {
        self.packages
            .iter()
            .filter(|package| package.publish.is_none() && package.name != "engrave-cli")
    }
}

#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) rust_version: Option<String>,
    categories: Vec<String>,
    features: BTreeMap<String, Vec<String>>,
    /// The registries that it is limited to, if it is.
    publish: Option<Vec<String>>,
}

impl Package {
    pub(crate) fn is_no_std(&self) -> bool {
        self.categories.iter().any(|category| category.starts_with("no-std"))
    }

    /// Each feature but `default`, as `crate/feature`.
    pub(crate) fn features(&self) -> impl Iterator<Item = String> {
        let names = self.features.keys().filter(|feature| *feature != "default");
        names.map(|feature| format!("{}/{feature}", self.name))
    }
}
