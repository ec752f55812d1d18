//! The games of an arcade. Its folder is the truth, and is looked at again and again.

mod folder;
pub mod listing;
mod trial;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::body::Bytes;
use tokio::sync::Semaphore;
use vitrine_host::Hash;
use vitrine_host::format::{escape, read_file, write_atomic};

use self::folder::{GameFiles, Stamp, id_of};
use self::listing::{Listing, RulesFile};
use crate::error::shown;
use crate::helper::process::Helper;
use crate::helper::protocol::{Answer, Task};
use crate::metrics::Metrics;
use crate::refusal::{Kind, Result, internal, no_such};
use crate::settings::Settings;
use crate::store::Store;
use crate::store::builds::{self, Build};
use crate::sync::{blocking, lock};

pub const LARGEST_RULES: u64 = 8 << 20;
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// So that one slow compile does not hold up all the others.
const EXAMINED_AT_ONCE: usize = 2;
const LONGEST_PICTURE: Duration = Duration::from_secs(20);

#[derive(Default)]
struct Shelves {
    /// The files as they were last seen, which may still be on their way to `listed`.
    seen: BTreeMap<String, GameFiles>,
    listed: BTreeMap<String, Arc<Listing>>,
    preparing: usize,
}

pub struct Library {
    folder: PathBuf,
    settings: Arc<Settings>,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    shelves: Mutex<Shelves>,
    /// One game file is in memory at a time.
    copying: Semaphore,
    examining: Semaphore,
}

impl Library {
    pub fn new(
        folder: &Path,
        settings: Arc<Settings>,
        store: Arc<Store>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            folder: folder.into(),
            settings,
            store,
            metrics,
            shelves: Mutex::default(),
            copying: Semaphore::new(1),
            examining: Semaphore::new(EXAMINED_AT_ONCE),
        }
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        lock(&self.shelves)
    }

    /// In the order of their ids.
    pub fn all(&self) -> Vec<Arc<Listing>> {
        self.shelves().listed.values().cloned().collect()
    }

    pub fn get(&self, id: &str) -> Result<Arc<Listing>> {
        let shelves = self.shelves();
        match shelves.listed.get(id) {
            Some(listing) => Ok(listing.clone()),
            None if shelves.preparing > 0 && shelves.seen.contains_key(id) => Err(Kind::Busy
                .because("the server is still preparing its games; try again in a moment")),
            None => Err(no_such("game")),
        }
    }

    /// How many games are on their way.
    pub fn preparing(&self) -> usize {
        self.shelves().preparing
    }

    /// Follows the folder for ever.
    pub async fn watch(self: Arc<Self>) {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            self.look().await;
        }
    }

    /// Begins to take up whatever has changed.
    pub async fn look(self: &Arc<Self>) {
        // A folder that is away for a moment, as on a network, takes no game with it.
        let Ok(found) = self.list().await else { return };
        let mut shelves = self.shelves();
        let before = std::mem::replace(&mut shelves.seen, found.clone());
        shelves.listed.retain(|id, _| found.contains_key(id));
        self.metrics.games.set(shelves.listed.len() as i64);
        for (id, files) in found {
            if before.get(&id) != Some(&files) {
                shelves.preparing += 1;
                let library = self.clone();
                tokio::spawn(async move {
                    // The log has the reason.
                    let _ = library.take_up(&id, files).await;
                    library.shelves().preparing -= 1;
                });
            }
        }
    }

    /// Adds or replaces a game. One that does not load changes nothing.
    pub async fn put_game(self: &Arc<Self>, id: &str, file: Bytes) -> Result<Arc<Listing>> {
        if id.is_empty() || id_of(id) != id {
            let rule = "an id has up to 64 lowercase letters, digits and _, with single dashes between them";
            return Err(Kind::Invalid.because(rule));
        }
        let copy = file.clone();
        let hash = self.keep_copy(|| Ok(copy)).await?;
        self.examine(hash).await?;
        self.put(id, |files| &files.games, "wasm", file).await
    }

    pub async fn put_rules(self: &Arc<Self>, id: &str, file: Bytes) -> Result<Arc<Listing>> {
        if self.files_of(id).await?.games.is_empty() {
            return Err(no_such("game"));
        }
        RulesFile::parse("rules", &file).map_err(|errors| Kind::Invalid.because(errors))?;
        self.put(id, |files| &files.rules, "rules.json", file).await
    }

    /// Takes a game out of the folder. Its rules, runs and builds stay, in case it comes back.
    pub async fn remove(&self, id: &str) -> Result {
        let files = self.files_of(id).await?;
        if files.games.is_empty() {
            return Err(no_such("game"));
        }
        for game in files.games {
            tokio::fs::remove_file(game.path).await.map_err(internal)?;
        }
        let mut shelves = self.shelves();
        shelves.seen.remove(id);
        shelves.listed.remove(id);
        Ok(())
    }

    async fn put(
        self: &Arc<Self>,
        id: &str,
        kind: fn(&GameFiles) -> &Vec<Stamp>,
        ending: &str,
        file: Bytes,
    ) -> Result<Arc<Listing>> {
        let old = kind(&self.files_of(id).await?)
            .first()
            .map(|it| it.path.clone());
        let path = old.unwrap_or_else(|| self.folder.join(format!("{id}.{ending}")));
        blocking(move || write_atomic(path, &file).map_err(internal)).await?;
        let files = self.files_of(id).await?;
        self.shelves().seen.insert(id.into(), files.clone());
        // The watcher now counts on this, so it must go on even if the owner hangs up.
        let library = self.clone();
        let id = id.to_owned();
        tokio::spawn(async move { library.take_up(&id, files).await })
            .await
            .map_err(internal)?
    }

    async fn list(&self) -> Result<BTreeMap<String, GameFiles>> {
        let path = self.folder.clone();
        blocking(move || folder::list(&path).map_err(internal)).await
    }

    async fn files_of(&self, id: &str) -> Result<GameFiles> {
        Ok(self.list().await?.remove(id).unwrap_or_default())
    }

    async fn take_up(&self, id: &str, files: GameFiles) -> Result<Arc<Listing>> {
        let listing = self.shelve(id, files).await?;
        let _turn = self.examining.acquire().await.map_err(internal)?;
        if let Some(doubt) = trial::doubt(&self.settings, &listing).await {
            (self.settings.log)(format!("warning: {id} may not work: {doubt}"));
        }
        Ok(listing)
    }

    async fn shelve(&self, id: &str, files: GameFiles) -> Result<Arc<Listing>> {
        let listing = self.read(id, &files).await.map(Arc::new);
        let mut shelves = self.shelves();
        // If they have changed meanwhile, those that are newer decide.
        if shelves.seen.get(id).is_none_or(|seen| *seen != files) {
            return listing;
        }
        let name = escape(id);
        (self.settings.log)(match &listing {
            Ok(listing) => {
                shelves.listed.insert(id.into(), listing.clone());
                let board = listing.scoring().map_or("no board", |_| "a board");
                format!("{name} is ready, with {board}")
            }
            Err(why) => {
                shelves.listed.remove(id);
                format!("warning: {name} is left out: {why}")
            }
        });
        self.metrics.games.set(shelves.listed.len() as i64);
        listing
    }

    async fn read(&self, id: &str, files: &GameFiles) -> Result<Listing> {
        let bad = |why: String| Kind::BadGame.because(why);
        let (game, rules) = match (&files.games[..], &files.rules[..]) {
            ([], _) => return Err(bad("it has rules, and no .wasm of that name".into())),
            ([first, second, ..], _) | (_, [first, second, ..]) => {
                let [first, second] = [first, second].map(|it| shown(&it.path));
                return Err(bad(format!("{first} and {second} give one id; rename one")));
            }
            ([game], _) if id.is_empty() => {
                return Err(bad(format!(
                    "the name of {} has no letter or digit",
                    shown(&game.path)
                )));
            }
            ([game], rules) => (game.path.clone(), rules.first().map(|it| it.path.clone())),
        };
        let rules = blocking(move || {
            let Some(path) = rules else {
                return Ok(RulesFile::default());
            };
            let bytes = read_file(&path, LARGEST_RULES).map_err(|error| bad(error.to_string()))?;
            RulesFile::parse(&path.to_string_lossy(), &bytes)
                .map_err(|error| bad(error.to_string()))
        });
        let rules = rules.await?;
        let largest = self.settings.options.limits.largest_game_file();
        let read = move || {
            read_file(&game, largest)
                .map(Bytes::from)
                .map_err(|error| bad(error.to_string()))
        };
        let build = self.examine(self.keep_copy(read).await?).await?;
        let game = id.to_owned();
        let hash = build.hash;
        let text = rules.text.clone();
        self.store
            .write(move |db| builds::publish(db, &game, hash, &text))
            .await?;
        Ok(Listing {
            id: id.into(),
            build,
            rules,
        })
    }

    /// Old runs are watched on the build that they were played on, so each is kept by its hash.
    async fn keep_copy(
        &self,
        read: impl FnOnce() -> Result<Bytes> + Send + 'static,
    ) -> Result<Hash> {
        let _turn = self.copying.acquire().await.map_err(internal)?;
        let settings = self.settings.clone();
        blocking(move || {
            let file = read()?;
            let hash = Hash::of(&file);
            let path = settings.build_path(hash);
            if !path.exists() {
                write_atomic(path, &file).map_err(internal)?;
            }
            Ok(hash)
        })
        .await
    }

    async fn examine(&self, hash: Hash) -> Result<Build> {
        let known = || self.store.read(move |db| builds::find(db, hash));
        if let Some(build) = known().await? {
            return Ok(build);
        }
        let _turn = self.examining.acquire().await.map_err(internal)?;
        let path = self.settings.build_path(hash);
        let mut helper = Helper::start(&self.settings, false)
            .await
            .map_err(internal)?;
        let answer = helper
            .ask(&Task::Examine(path.clone()), self.settings.deadline)
            .await;
        let (facts, icon) = match answer {
            Ok(Answer::Facts(Ok(found))) => found,
            Ok(Answer::Facts(Err(why))) => {
                let _ = tokio::fs::remove_file(path).await;
                return Err(Kind::BadGame.because(why));
            }
            Ok(_) => return Err(internal("a helper has answered out of turn")),
            Err(lost) => {
                self.metrics.lost_helpers.inc();
                return Err(Kind::BadGame.because(format_args!("it does not load: {lost}")));
            }
        };
        let picture = match helper
            .answers
            .next(self.settings.deadline.min(LONGEST_PICTURE))
            .await
        {
            Ok(Answer::Picture(picture)) => picture,
            _ => None,
        };
        self.store
            .write(move |db| builds::add(db, hash, &facts, [icon, picture]))
            .await?;
        known()
            .await?
            .ok_or_else(|| internal("a build was not kept"))
    }
}
