//! The file in which a person keeps or moves a game's saves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vitrine_format::{decode_text, escape, json, quote};

use crate::error::{Error, Result};

const FORMAT: &str = "saves/1";

/// The JSON text of each save, by name.
type Saves = BTreeMap<String, String>;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct File {
    vitrine: String,
    game: String,
    saves: Saves,
}

pub fn write(game: &str, saves: Saves) -> String {
    let vitrine = FORMAT.into();
    let game = game.into();
    crate::error::json(&File {
        vitrine,
        game,
        saves,
    }) + "\n"
}

pub fn read(game: &str, bytes: &[u8]) -> Result<Saves> {
    let text = decode_text(bytes).map_err(Error::new)?;
    let file: File = serde_json::from_str(&json::strict(&text)).map_err(|error| {
        Error::new(format!(
            "it is no file of saves: {}",
            escape(&error.to_string())
        ))
    })?;
    if file.vitrine != FORMAT {
        return Err(Error::new(format!(
            "it is not in the format {FORMAT}, which Export saves writes"
        )));
    }
    if file.game != game {
        return Err(Error::new(format!(
            "it holds the saves of another game, {}",
            quote(&file.game)
        )));
    }
    Ok(file.saves)
}
