//! The games that a worker has loaded.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::OnceCell;
use vitrine_host::{Failure, Game, Hash, LoadError, Options};

use super::error::{QueueError, Result, process};
use super::log::{Event, Log};
use super::storage::{Storage, patiently};
use super::timed::Timed;

/// A refusal is remembered too, since it would repeat. A failed download is not.
type Slot = Arc<OnceCell<(Result<Game>, Instant)>>;

/// For how many deadlines a game that did not load in time is not tried again. Without this, each
/// of its jobs would hold a worker for as long.
const DEADLINES_REMEMBERED: u32 = 10;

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
    pub async fn get(
        &self,
        hash: Hash,
        storage: &Storage,
        timed: &Timed,
        log: &Log,
    ) -> Result<Game> {
        let load = || async {
            let largest = self.options.limits.largest_game_file();
            let file = patiently(|| storage.download("game", hash, largest)).await?;
            let options = self.options.clone();
            let load = move || Game::load(&file, &options);
            let loaded = match timed.run(|deadline| deadline.run(load)).await {
                Err(overdue @ QueueError::Overdue(_)) => return Ok(Err(overdue)),
                loaded => loaded?,
            };
            match loaded {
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
        let stamped = || async { Ok::<_, QueueError>((load().await?, Instant::now())) };
        let slot = self.slot(hash, timed.time.saturating_mul(DEADLINES_REMEMBERED));
        slot.get_or_try_init(stamped).await?.0.clone()
    }

    fn slot(&self, hash: Hash, patience: Duration) -> Slot {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let place = recent.iter().position(|(known, _)| *known == hash);
        let known = place.and_then(|place| recent.remove(place));
        let deserves_another_try = |slot: &Slot| matches!(slot.get(), Some((Err(QueueError::Overdue(_)), when)) if when.elapsed() > patience);
        let known = known.filter(|(_, slot)| !deserves_another_try(slot));
        let slot = known.map_or_else(Slot::default, |(_, slot)| slot);
        recent.push_front((hash, slot.clone()));
        recent.truncate(self.most);
        slot
    }
}
