//! Players: a name, and the hash of a secret.

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::columns::{Hex, now};
use crate::random::digest;
use crate::refusal::{Kind, Result, no_such};

const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: i64,
    pub name: String,
}

/// Names that differ only in case, spaces or punctuation would pass for each other.
fn folded(name: &str) -> String {
    let letters = name.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Of the rest of Unicode, some is invisible and some turns the text around it backwards.
fn is_allowed(character: char) -> bool {
    const FILLERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];
    // Scripts of South and Southeast Asia need their marks.
    let is_indic = ('\u{900}'..='\u{eff}').contains(&character);
    let is_plain = character.is_ascii_graphic() || character == ' ';
    (character.is_alphanumeric() || is_plain || is_indic) && !FILLERS.contains(&character)
}

pub fn add(db: &Connection, name: &str, secret: &str) -> Result<Player> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if folded(&name).is_empty()
        || name.chars().count() > LONGEST_NAME
        || !name.chars().all(is_allowed)
    {
        return Err(Kind::Invalid.because(format_args!(
            "a name has 1 to {LONGEST_NAME} letters, digits, spaces and punctuation marks, with at least one letter or digit"
        )));
    }
    let added = db.execute(
        "INSERT INTO players (name, folded, secret_hash, created) VALUES (?, ?, ?, ?)
         ON CONFLICT (folded) DO NOTHING",
        (&name, folded(&name), Hex(digest(secret)), now()),
    )?;
    if added == 0 {
        return Err(
            Kind::NameTaken.because("that name, or one much like it, is taken; choose another")
        );
    }
    let id = db.last_insert_rowid();
    Ok(Player { id, name })
}

pub fn with_secret(db: &Connection, secret: &str) -> Result<Option<Player>> {
    let mut query = db.prepare_cached("SELECT id, name FROM players WHERE secret_hash = ?")?;
    let found = query.query_row([Hex(digest(secret))], |row| {
        Ok(Player {
            id: row.get(0)?,
            name: row.get(1)?,
        })
    });
    Ok(found.optional()?)
}

/// Their tickets, runs and entries go too.
pub fn remove(db: &Connection, name: &str) -> Result {
    let removed = db.execute("DELETE FROM players WHERE folded = ?", [folded(name)])?;
    (removed > 0).then_some(()).ok_or_else(|| no_such("player"))
}
