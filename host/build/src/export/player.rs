//! Finds the `vitrine` of a system, and puts a game into it.

use std::path::{Path, PathBuf};

use vitrine_format::{MAX_GAME_BYTES, escape, read_file, resolve_path};

use super::error::ExportError;
use super::shipment::Shipment;
use super::system::System;
use super::{trailer, windows};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A `vitrine` of this version that plays the game which is appended to it.
pub struct Player {
    system: System,
    path: PathBuf,
    program: Vec<u8>,
}

impl Player {
    /// The bytes by which a player is known. A program that is one must hold them, and no other may.
    pub const STAMP: &str = concat!("a player of Vitrine ", env!("CARGO_PKG_VERSION"), ";");

    /// Looks in the folder that `VITRINE_PLAYERS` names, or else in `players` beside the running
    /// program. If there is none, that program is the player of its own system.
    ///
    /// # Errors
    /// If there is no such player, or the file is something else.
    pub fn find(system: System) -> Result<Self, ExportError> {
        let running = resolve_path(&std::env::current_exe().unwrap_or_default());
        let named = std::env::var_os("VITRINE_PLAYERS").filter(|folder| !folder.is_empty());
        let folder = named.map_or_else(|| running.with_file_name("players"), PathBuf::from);
        let path = folder.join(system.player_name());
        if path.is_file() {
            Self::read(system, path)
        } else if System::current() == Some(system) {
            Self::read(system, running)
        } else {
            Err(ExportError::NoPlayer { system, path })
        }
    }

    fn read(system: System, path: PathBuf) -> Result<Self, ExportError> {
        let player = Self {
            system,
            program: read_file(&path, MAX_GAME_BYTES)?,
            path,
        };
        // Put together only now, or every program that exports would hold the stamp.
        let stamp = format!("a player of Vitrine {};", std::hint::black_box(VERSION));
        let mut windows = player.program.windows(stamp.len());
        let why = if System::of(&player.program) != Some(system) {
            "it is not a program for that system".into()
        } else if trailer::has_game(&player.path) {
            "it has a game in it already".into()
        } else if !windows.any(|window| window[0] == b'a' && window == stamp.as_bytes()) {
            format!("it is not Vitrine {VERSION} with the feature `player`")
        } else {
            return Ok(player);
        };
        Err(player.refuse(why))
    }

    fn refuse(&self, why: String) -> ExportError {
        ExportError::BadPlayer {
            system: self.system,
            path: self.path.clone(),
            why,
        }
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The executable that plays `game`.
    ///
    /// # Errors
    /// If a player for Windows is damaged.
    pub fn with_game(&self, game: &Shipment) -> Result<Vec<u8>, ExportError> {
        let mut executable = if self.system == System::Windows {
            let refuse = |why: Box<dyn std::error::Error>| self.refuse(escape(&why.to_string()));
            windows::dress(&self.program, game).map_err(refuse)?
        } else {
            self.program.clone()
        };
        trailer::append(&mut executable, game.file);
        Ok(executable)
    }
}
