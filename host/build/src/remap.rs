//! Keeps the paths of the author's machine out of a Rust game, where panics and line tables would
//! name them. Two folders then build the same bytes.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

/// What `cargo metadata` says of where things lie.
#[derive(Deserialize)]
pub struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

impl Metadata {
    /// Whether the build has a package of this name.
    pub fn has(&self, name: &str) -> bool {
        self.packages.iter().any(|package| package.name == name)
    }
}

#[derive(Deserialize)]
struct Package {
    name: String,
    /// None for a package on this machine's own paths.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// The flags that give every folder of the build a name that says nothing of its place.
pub fn flags(metadata: &Metadata, rustc: &OsStr, folder: &Path) -> Vec<String> {
    let root = &metadata.workspace_root;
    // In this order a folder comes after those above it, and rustc takes the last that matches.
    let mut names = BTreeMap::from([
        (root.clone(), ".".to_owned()),
        (metadata.target_directory.clone(), "target".to_owned()),
    ]);
    names.extend(standard_library(rustc, folder));
    for package in &metadata.packages {
        let own = package.manifest_path.parent().unwrap_or(root);
        let source = package.source.as_deref().unwrap_or("path");
        if source.starts_with("registry+") || source.starts_with("sparse+") {
            // One flag for all of a registry, since a new flag has everything built again.
            names.extend(
                own.parent()
                    .map(|registry| (registry.into(), "crates".into())),
            );
        } else if !own.starts_with(root) {
            names.insert(own.into(), package.name.clone());
        }
    }
    let flag =
        |(from, to): (PathBuf, String)| format!("--remap-path-prefix={}={to}", from.display());
    names.into_iter().map(flag).collect()
}

/// Where its source is installed, rustc names that place instead of the usual `/rustc/<commit>`.
fn standard_library(rustc: &OsStr, folder: &Path) -> Option<(PathBuf, String)> {
    let ask = |arguments: &[&str]| {
        let output = Command::new(rustc)
            .current_dir(folder)
            .args(arguments)
            .output();
        String::from_utf8(output.ok()?.stdout).ok()
    };
    let source = Path::new(ask(&["--print", "sysroot"])?.trim_end()).join("lib/rustlib/src/rust");
    let version = source.is_dir().then(|| ask(&["-vV"]))??;
    let commit = version
        .lines()
        .find_map(|line| line.strip_prefix("commit-hash: "))?;
    Some((source, format!("/rustc/{commit}")))
}
