//! A game's saves on disk. `docs/saves.md` gives the layout.

mod files;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use vitrine_host::format::is_name;
use vitrine_host::{Hash, Run};

use writer::Writer;

const LAYOUT: &str = "v1";

/// Where one installed game keeps its saves. Nothing here fails: trouble becomes a
/// [warning](Self::take_warning), and the game goes on with its saves in memory.
///
/// Dropping it waits for what is still to be written.
pub struct SaveFolder {
    path: PathBuf,
    writer: Writer,
}

impl SaveFolder {
    /// The folder of the game called `game_name` whose file or project is at `install_place`. It
    /// lies under `chosen`, or else in the user's data folder. Nothing is made until a game saves.
    pub fn locate(game_name: &str, install_place: &Path, chosen: Option<&Path>) -> Self {
        let place = (install_place.canonicalize())
            .or_else(|_| std::path::absolute(install_place))
            .unwrap_or_else(|_| install_place.to_owned());
        let place = place.as_os_str().as_encoded_bytes();
        let key = Hash::of(&[game_name.as_bytes(), b"\0", place].concat()).to_string();
        let label = if is_name(game_name) {
            game_name
        } else {
            "game"
        };
        let root = chosen.map_or_else(
            // A console may start the player with no home.
            || {
                dirs::data_dir()
                    .unwrap_or_default()
                    .join("vitrine")
                    .join("saves")
            },
            Path::to_owned,
        );
        let path = root.join(LAYOUT).join(format!("{label}-{}", &key[..32]));
        Self {
            writer: Writer::new(path.clone()),
            path,
        }
    }

    /// The folder, which may not exist yet.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The saves to start a run with, as JSON by name. A file that a run would refuse is left
    /// out, with a warning, and is never overwritten.
    pub fn load(&self) -> BTreeMap<String, String> {
        self.writer.load()
    }

    /// Queues the saves that the run's last tick wrote or removed, and returns at once. Call it
    /// after every tick, tick 0 included. A tick that failed stores nothing.
    pub fn store(&mut self, run: &Run) {
        if run.failure().is_none() {
            for (name, json) in run.world().save_changes() {
                self.writer.queue(name, json);
            }
        }
    }

    /// Waits until all that was stored is on the disk, or has failed.
    pub fn flush(&self) {
        self.writer.flush();
    }

    /// What has gone wrong, escaped for a terminal. Failing to read and failing to write are each
    /// told once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.writer.take_warning()
    }
}
