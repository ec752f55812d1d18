//! The database. What a write has returned from is on the disk.

pub mod builds;
pub mod columns;
pub mod players;
pub mod rooms;
pub mod runs;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::Mutex;

use crate::error::ServeError;
use crate::refusal::Result;
use crate::sync::blocking;

/// Each takes the schema to the next version. One that has been released never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
const APPLICATION: u32 = u32::from_be_bytes(*b"VTRN");
/// A backup may hold the database for a moment.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Store {
    writer: Arc<Mutex<Connection>>,
    /// Pages need not wait for a write to reach the disk.
    reader: Arc<Mutex<Connection>>,
}

impl Store {
    /// Makes or upgrades the database, which may grow to `most_bytes`.
    pub fn open(path: &Path, most_bytes: u64) -> std::result::Result<Self, ServeError> {
        let damaged = |error| ServeError::Database(path.into(), error);
        let mut writer = Connection::open(path).map_err(damaged)?;
        let number = |query| writer.query_row(query, [], |row| row.get::<_, u32>(0));
        let version = number("PRAGMA user_version").map_err(damaged)?;
        let is_ours = number("PRAGMA application_id").map_err(damaged)? == APPLICATION;
        let is_empty = number("SELECT count(*) FROM sqlite_schema").map_err(damaged)? == 0;
        if !is_ours && !is_empty {
            return Err(ServeError::OtherDatabase(path.into()));
        }
        let missing = MIGRATIONS.get(version as usize..);
        let missing = missing.ok_or_else(|| ServeError::NewerSchema(path.into(), version))?;
        #[cfg(unix)]
        make_private(path);
        prepare(&mut writer, missing, most_bytes).map_err(damaged)?;
        let reader = Connection::open(path).map_err(damaged)?;
        reader.busy_timeout(PATIENCE).map_err(damaged)?;
        Ok(Self {
            writer: Arc::new(writer.into()),
            reader: Arc::new(reader.into()),
        })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        transact(&self.reader, TransactionBehavior::Deferred, work).await
    }

    /// All of `work` is kept, or none of it.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        transact(&self.writer, TransactionBehavior::Immediate, work).await
    }
}

/// It holds the codes of unlisted rooms, and its folder may be a copy that others can read.
#[cfg(unix)]
fn make_private(database: &Path) {
    use std::os::unix::fs::PermissionsExt;
    for ending in ["", "-wal", "-shm"] {
        let mut path = database.as_os_str().to_owned();
        path.push(ending);
        // A missing file will get the database's mode, and some disks have no modes.
        let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(0o600));
    }
}

fn prepare(db: &mut Connection, migrations: &[&str], most_bytes: u64) -> rusqlite::Result<()> {
    db.busy_timeout(PATIENCE)?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    db.pragma_update(None, "synchronous", "FULL")?;
    db.pragma_update(None, "foreign_keys", true)?;
    let upgrade = db.transaction()?;
    migrations
        .iter()
        .try_for_each(|it| upgrade.execute_batch(it))?;
    upgrade.pragma_update(None, "application_id", APPLICATION)?;
    upgrade.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    upgrade.commit()?;
    let page: u32 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
    let pages = u32::try_from(most_bytes / u64::from(page)).unwrap_or(u32::MAX);
    db.pragma_update(None, "max_page_count", pages)
}

async fn transact<T: Send + 'static>(
    connection: &Arc<Mutex<Connection>>,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
) -> Result<T> {
    let mut connection = connection.clone().lock_owned().await;
    blocking(move || {
        let transaction = connection.transaction_with_behavior(behavior)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    })
    .await
}
