//! `vitrine build`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vitrine_format::{FileError, FileErrors, Files, Hash, write_atomic};
use vitrine_host::assets::Sounds;
use vitrine_host::{Game, Options, build};

use crate::error::Result;
use crate::game_args::build_project;
use crate::output::{self, Status};

#[derive(Args)]
#[command(after_help = "Example:\n  vitrine build my-game --out my-game.wasm")]
pub struct Build {
    /// The project folder [default: .]
    #[arg(value_name = "DIR", conflicts_with = "project")]
    folder: Option<PathBuf>,
    /// The same, as other commands name it
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Pack this module or component, from any toolchain, instead of compiling
    #[arg(long, value_name = "FILE")]
    wasm: Option<PathBuf>,
    /// The game file to write [default: DIR/out/<name>.wasm]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    bytes: usize,
    game_hash: Hash,
    ok: bool,
    out: String,
    project: &'a str,
    warnings: &'a [FileError],
}

impl Build {
    pub fn run(self) -> Result {
        let folder = self
            .folder
            .as_deref()
            .or(self.project.as_deref())
            .unwrap_or(Path::new("."));
        let files = Files::read(folder)?;
        let file = match &self.wasm {
            Some(wasm) => build::prebuilt(wasm, &files)?,
            None => build_project(folder, &files)?,
        };

        let game = load_checked(&file)?;

        let name = &game.project().manifest.name;
        let out = self
            .out
            .unwrap_or_else(|| folder.join("out").join(format!("{name}.wasm")));
        write_atomic(&out, &file)?;
        output::report(&Report {
            bytes: file.len(),
            game_hash: game.hash(),
            ok: true,
            out: output::path(&out),
            project: name,
            warnings: &game.warnings(),
        });
        Ok(Status::Success)
    }
}

/// Loads a game that is to be handed on, and finds now what a player might meet only later: an
/// unknown kind in any scene or prefab, or a damaged sound.
pub fn load_checked(file: &[u8]) -> Result<Game> {
    let game = Game::load(file, &Options::default())?;
    let (project, kinds) = (game.project(), game.kinds());
    let scenes = project.scenes.values().map(|it| it.check_kinds(kinds));
    let prefabs = project.prefabs.values().map(|it| it.check_kinds(kinds));
    let mut unknown_kinds = FileErrors::default();
    for errors in scenes.chain(prefabs).filter_map(|checked| checked.err()) {
        unknown_kinds.append(errors);
    }
    unknown_kinds.with_snippets(&project.files).into_result()?;
    Sounds::of(project).check()?;
    game.warnings().iter().for_each(output::warn_at);
    Ok(game)
}
