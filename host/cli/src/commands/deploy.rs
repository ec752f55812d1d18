//! `vitrine deploy`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use vitrine_format::{Hash, Project, check_writable, write_atomic};

use crate::error::{Error, Result};
use crate::output::{self, Status};
use crate::shipping::read_or_build;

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
        // The card may be locked.
        let check = |project: &Project| Ok(check_writable(&place_of(&project.manifest.name))?);
        let (built, game) = read_or_build(&self.game, check)?;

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
