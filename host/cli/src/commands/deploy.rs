//! `vitrine deploy`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use vitrine_format::{Hash, MAX_GAME_BYTES, Project, check_writable, write_atomic};

use super::build::{load_checked, read_to_ship};
use crate::error::{Error, Result};
use crate::game_args::{build_project, read_game};
use crate::output::{self, Status};

#[derive(Args)]
#[command(after_help = "Example:\n  vitrine deploy my-game --to /media/card")]
pub struct Deploy {
    /// A .wasm, or a project folder, which is built first if stale
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Where the card is mounted; the game goes to CARD/games/<name>/game.wasm
    #[arg(long, value_name = "CARD")]
    to: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    bytes: usize,
    game_hash: Hash,
    ok: bool,
    out: String,
    project: &'a str,
    replaced: bool,
}

impl Deploy {
    pub fn run(self) -> Result {
        // Making the folder would hide that the card is not in.
        if !self.to.is_dir() {
            let text = "there is no such folder; mount the card, and give its folder to --to";
            return Err(Error::new(text).about(&self.to));
        }
        // A manifest's name has no dots or slashes.
        let place_of = |name: &str| self.to.join("games").join(name).join("game.wasm");
        let built = if self.game.is_dir() {
            let files = read_to_ship(&self.game)?.0;
            // The card may be locked, and a build takes long.
            check_writable(&place_of(&Project::load(files.clone())?.manifest.name))?;
            build_project(&self.game, &files)?
        } else {
            read_game(&self.game, MAX_GAME_BYTES)?
        };
        let game = load_checked(&built).map_err(|error| error.about(&self.game))?;

        let name = &game.project().manifest.name;
        let out = place_of(name);
        let replaced = out.exists();
        write_atomic(&out, &built.file)?;
        output::report(&Report {
            bytes: built.file.len(),
            game_hash: game.hash(),
            ok: true,
            out: output::path(&out),
            project: name,
            replaced,
        })?;
        Ok(Status::Success)
    }
}
