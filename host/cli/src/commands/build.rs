//! `vitrine build`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vitrine_build::Built;
use vitrine_format::{DebugFile, FileError, Hash, LeftOut, Project, write_atomic};

use crate::error::Result;
use crate::game_args::MOST_WARNINGS;
use crate::output::{self, Status};
use crate::outputs::Outputs;
use crate::shipping::{load_checked, read_to_ship};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    debug_file: Option<String>,
    game_hash: Hash,
    left_out: Vec<&'a str>,
    ok: bool,
    out: String,
    project: &'a str,
    warnings: Vec<FileError>,
}

impl Build {
    pub fn run(self) -> Result {
        let folder = self
            .folder
            .as_deref()
            .or(self.project.as_deref())
            .unwrap_or(Path::new("."));
        let (files, left_out) = read_to_ship(folder)?;
        let name = Project::load(files.clone())?.manifest.name;
        let out = (self.out).unwrap_or_else(|| folder.join("out").join(format!("{name}.wasm")));
        let mut outputs = Outputs::default().reading([folder]).reading(&self.wasm);
        outputs.claim(&out)?;
        // Nothing is put beside a device, such as /dev/stdout.
        let debug_out = (out.is_file() || !out.exists()).then(|| DebugFile::path_beside(&out));
        outputs.claim_all(&debug_out)?;
        let built = match &self.wasm {
            Some(wasm) => Built::prebuilt(wasm, &files)?,
            None => Built::project(folder, &files)?,
        };
        let game = load_checked(&built)?;
        let debug_out = debug_out.filter(|_| !built.debug_file.is_empty());
        // First, so that a player that watches the game file finds it.
        if let Some(path) = &debug_out {
            write_atomic(path, &built.debug_file.to_bytes())?;
        }
        write_atomic(&out, &built.file)?;
        let unusable = left_out
            .iter()
            .filter_map(LeftOut::warning)
            .take(MOST_WARNINGS);
        output::report(&Report {
            bytes: built.file.len(),
            debug_file: debug_out.as_deref().map(output::path),
            game_hash: game.hash(),
            left_out: left_out.iter().map(|file| file.path.as_str()).collect(),
            ok: true,
            out: output::path(&out),
            project: &name,
            warnings: unusable.chain(game.warnings()).collect(),
        })?;
        Ok(Status::Success)
    }
}
