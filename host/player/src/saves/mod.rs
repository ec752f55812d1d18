//! A game's saves on disk. `docs/saves.md` gives the layout.

mod files;
mod homes;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use vitrine_host::{Game, Run};

use files::SaveFiles;
use homes::Homes;
use writer::Writer;

/// The saves of another file with the same game's name, which only a person may hand over.
pub struct Offer {
    /// Their folder.
    pub folder: PathBuf,
    /// When the latest of them was written.
    pub saved: SystemTime,
}

/// Where one installed game keeps its saves. Nothing here fails: trouble becomes a
/// [warning](Self::take_warning), and the game goes on with its saves in memory.
///
/// Dropping it waits for what is still to be written.
pub struct SaveFolder {
    path: PathBuf,
    homes: Homes,
    writer: Writer,
}

impl SaveFolder {
    /// The folder of a game whose file or project is at `place`: the one that it has used there,
    /// or that the same bytes have used anywhere. It lies under `chosen`, or else in the user's data
    /// folder. Nothing is made until a game saves.
    pub fn locate(game: &Game, place: &Path, chosen: Option<&Path>) -> Self {
        Self::among(Homes::at(game, place, chosen))
    }

    /// As [`locate`](Self::locate), for the game inside the running program. Its manifest's `id`,
    /// if it has one, stands in for its place, so a new version finds the folder from anywhere.
    pub fn locate_own(game: &Game, place: &Path, chosen: Option<&Path>) -> Self {
        match game.project().manifest.save_key() {
            Some(key) => Self::among(Homes::of(game, key.as_bytes(), chosen)),
            None => Self::locate(game, place, chosen),
        }
    }

    fn among(homes: Homes) -> Self {
        let path = homes.find();
        let (in_writer, folder) = (homes.clone(), path.clone());
        Self {
            writer: Writer::new(path.clone(), move || in_writer.remember(&folder)),
            path,
            homes,
        }
    }

    /// What to offer a game that has no folder yet. Once [answered](Self::answer), it has one.
    pub fn offer(&self) -> Option<Offer> {
        if self.path.exists() {
            return None;
        }
        let (saved, folder) = self.homes.latest_namesake()?;
        Some(Offer { folder, saved })
    }

    /// Copies the saves that were offered, or does not. The originals stay as they are.
    pub fn answer(&mut self, offer: &Offer, copies: bool) {
        // If it cannot be made, the first save says so.
        std::fs::create_dir_all(&self.path).ok();
        if copies {
            let (saves, _) = SaveFiles::new(offer.folder.clone()).read_all();
            for (name, json) in &saves {
                self.writer.queue(name, Some(json));
            }
        }
    }

    /// The folder beside it, for the player's states, screenshots and crash recordings.
    pub fn player_path(&self) -> PathBuf {
        homes::player_folder(&self.path)
    }

    /// Has this place and these bytes find the folder again, if anything is kept in it.
    pub fn remember(&self) {
        if homes::is_in_use(&self.path) {
            self.homes.remember(&self.path);
        }
    }

    /// The folder, which may not exist yet.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The saves to start a run with, as JSON by name. A file that a run would refuse is left
    /// out, with a warning, and is never overwritten.
    pub fn load(&self) -> BTreeMap<String, String> {
        self.remember();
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
