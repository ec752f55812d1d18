//! The games that a worker has loaded.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use vitrine_host::format::MAX_GAME_BYTES;
use vitrine_host::{Failure, Game, Hash, LoadError, Options};

use super::error::{QueueError, Result, process};
use super::log::{Event, Log};
use super::storage::{Storage, patiently};

/// A refusal is remembered too, since it would repeat. A failed download is not.
type Slot = Arc<OnceCell<Result<Game>>>;

pub struct Games {
    options: Options,
    most: usize,
    /// The last one used is first.
    recent: Mutex<VecDeque<(Hash, Slot)>>,
}

impl Games {
    pub fn new(options: Options, most: usize) -> Self {
        Self {
            options,
            most,
            recent: Mutex::default(),
        }
    }

    /// Jobs that want the same game share one download and one compilation.
    pub async fn get(&self, hash: Hash, storage: &Storage, log: &Log) -> Result<Game> {
        let load = || async {
            let file = patiently(|| storage.download("game", hash, MAX_GAME_BYTES)).await?;
            let options = self.options.clone();
            let loaded = spawn_blocking(move || Game::load(&file, &options)).await;
            match loaded.map_err(process)? {
                Ok(game) => {
                    log(Event::Loaded { game: hash });
                    Ok(Ok(game))
                }
                Err(LoadError::Failed(error)) if matches!(error.failure, Failure::System(_)) => {
                    Err(process(error))
                }
                Err(error) => Ok(Err(QueueError::Unusable("game", error.to_string()))),
            }
        };
        self.slot(hash).get_or_try_init(load).await?.clone()
    }

    fn slot(&self, hash: Hash) -> Slot {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let place = recent.iter().position(|(known, _)| *known == hash);
        let known = place.and_then(|place| recent.remove(place));
        let slot = known.map_or_else(Slot::default, |(_, slot)| slot);
        recent.push_front((hash, slot.clone()));
        recent.truncate(self.most);
        slot
    }
}
