//! The games that a helper has loaded.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::sync::lock;
use vitrine_host::format::read_file;
use vitrine_host::{Game, Options};

const MOST_GAMES: usize = 4;

pub struct Shelf {
    options: Options,
    /// The last one used is first. A file is named by its hash, so it never changes.
    recent: Mutex<VecDeque<(PathBuf, Game)>>,
}

impl Shelf {
    pub fn new(options: Options) -> Self {
        let recent = Mutex::default();
        Self { options, recent }
    }

    /// The error is for the server's owner, and crosses to the server as text.
    pub fn load(&self, file: &Path) -> Result<Game, String> {
        let mut recent = lock(&self.recent);
        let place = recent.iter().position(|(known, _)| known == file);
        let game = match place.and_then(|place| recent.remove(place)) {
            Some((_, game)) => game,
            None => {
                let bytes = read_file(file, self.options.limits.largest_game_file());
                // Players may see this, and have no business with the server's paths.
                let bytes = bytes.map_err(|_| "the server cannot read its copy of the game")?;
                Game::load(&bytes, &self.options).map_err(|error| error.to_string())?
            }
        };
        recent.push_front((file.into(), game.clone()));
        recent.truncate(MOST_GAMES);
        Ok(game)
    }
}
