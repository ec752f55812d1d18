//! Why a game is not exported, or not found in its executable.

use std::path::{Path, PathBuf};

use vitrine_format::{DiskError, escape};

use super::system::System;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Why a game is not exported, or not found in its executable.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The folder of players has none for the system.
    #[error("there is no player for {system} at {}; {}", shown(path), cure(*system))]
    NoPlayer {
        /// What was asked for.
        system: System,
        /// Where it was looked for.
        path: PathBuf,
    },
    /// The file that should be a player is not.
    #[error("{} is no player for {system}: {why}; {}", shown(path), cure(*system))]
    BadPlayer {
        /// What was asked for.
        system: System,
        /// The file.
        path: PathBuf,
        /// What it is instead.
        why: String,
    },
    /// The host for browsers was not built.
    #[error(
        "this vitrine was built without its host for browsers; use one from a package, or run `rustup target add wasm32-unknown-unknown` and build it again with its feature `web`"
    )]
    NoWebHost,
    /// An executable ends in a trailer that cannot be followed.
    #[error("the game in {} is damaged; download or export it again", shown(.0))]
    DamagedTrailer(PathBuf),
    /// Another Vitrine made the executable.
    #[error(
        "{} was exported in format {version}, which this host does not read; update Vitrine",
        shown(path)
    )]
    OtherFormat {
        /// The executable.
        path: PathBuf,
        /// Its trailer's version.
        version: u32,
    },
    /// A file could not be read.
    #[error(transparent)]
    Disk(#[from] DiskError),
}

fn shown(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

fn cure(system: System) -> String {
    format!(
        "copy the `vitrine` {VERSION} of that system to {} in a folder that VITRINE_PLAYERS names, or use a package that has it: `./dev package` in Vitrine's repository makes packages with all the players",
        system.player_name()
    )
}
