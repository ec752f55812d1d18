//! What is known of each game file, and the rules that tickets name.

use rusqlite::{Connection, OptionalExtension};
use vitrine_host::Hash;

use super::columns::{Hex, Json};
use crate::helper::protocol::Facts;
use crate::refusal::Result;

/// A game file, as the pages need it.
#[derive(Clone)]
pub struct Build {
    pub hash: Hash,
    pub facts: Facts,
    pub has_icon: bool,
    pub has_picture: bool,
}

impl Build {
    /// Where one of its files is served.
    pub fn path(&self, file: &str) -> String {
        format!("/api/builds/{}/{file}", self.hash)
    }
}

pub fn find(db: &Connection, hash: Hash) -> Result<Option<Build>> {
    let query = "SELECT facts, icon NOT NULL, picture NOT NULL FROM builds WHERE hash = ?";
    let found = db.prepare_cached(query)?.query_row([Hex(hash)], |row| {
        Ok(Build {
            hash,
            facts: row.get::<_, Json<_>>(0)?.0,
            has_icon: row.get(1)?,
            has_picture: row.get(2)?,
        })
    });
    Ok(found.optional()?)
}

pub fn add(
    db: &Connection,
    hash: Hash,
    facts: &Facts,
    [icon, picture]: [Option<Vec<u8>>; 2],
) -> Result {
    let statement = "INSERT OR IGNORE INTO builds VALUES (?, ?, ?, ?)";
    db.execute(statement, (Hex(hash), Json(facts), icon, picture))?;
    Ok(())
}

/// Notes that a game now has this build and these rules.
pub fn publish(db: &Connection, game: &str, build: Hash, rules: &str) -> Result {
    db.execute(
        "INSERT OR IGNORE INTO versions VALUES (?, ?)",
        (Hex(build), game),
    )?;
    let hash = Hex(Hash::of(rules.as_bytes()));
    db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (hash, rules))?;
    Ok(())
}

/// The games that have had this build.
pub fn games(db: &Connection, build: Hash) -> Result<Vec<String>> {
    let mut query = db.prepare_cached("SELECT game FROM versions WHERE build = ?")?;
    let games = query.query_map([Hex(build)], |row| row.get(0))?;
    Ok(games.collect::<rusqlite::Result<_>>()?)
}

/// Its icon and its picture, as PNGs.
pub fn images(db: &Connection, build: Hash) -> Result<[Option<Vec<u8>>; 2]> {
    let mut query = db.prepare_cached("SELECT icon, picture FROM builds WHERE hash = ?")?;
    Ok(query.query_row([Hex(build)], |row| Ok([row.get(0)?, row.get(1)?]))?)
}
