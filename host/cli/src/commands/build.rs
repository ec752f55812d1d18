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

        // Loading it now shows the author whatever a player would be told.
        let game = Game::load(&file, &Options::default())?;
        let project = game.project();
        let mut unknown_kinds = FileErrors::default();
        for errors in project
            .scenes
            .values()
            .filter_map(|scene| scene.check_kinds(game.kinds()).err())
        {
            unknown_kinds.append(errors);
        }
        for prefab in project.prefabs.values() {
            unknown_kinds.append(prefab.check_kinds(game.kinds()).err().unwrap_or_default());
        }
        unknown_kinds.with_snippets(&project.files).into_result()?;
        Sounds::of(project).check()?;
        game.warnings().iter().for_each(output::warn_at);

        let name = &project.manifest.name;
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
