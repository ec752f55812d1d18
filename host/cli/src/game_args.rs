//! The arguments that name a game, and loading it.

use std::path::{Path, PathBuf};

use clap::Args;
use vitrine_build::Built;
use vitrine_format::{DebugFile, Files, LeftOut, Manifest, Project, escape, read_file};
use vitrine_host::{Game, LoadError, Options};

use crate::engine_args::EngineArgs;
use crate::error::{Error, Result};
use crate::outputs::Outputs;
use crate::{output, progress};

/// How many files that were left out are named.
pub const MOST_WARNINGS: usize = 100;

#[derive(Args, Clone)]
pub struct GameArgs {
    /// A .wasm, or a project folder, which is built first if stale [default: .]
    game: Option<PathBuf>,
    /// The project folder; beside a .wasm, that file's code runs on this folder's assets
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl GameArgs {
    /// For a command that takes only a .wasm.
    pub fn of_file(game: PathBuf, engine: EngineArgs) -> Self {
        Self {
            game: Some(game),
            project: None,
            engine,
        }
    }

    /// The game's file or folder.
    pub fn path(&self) -> &Path {
        self.game
            .as_deref()
            .or(self.project.as_deref())
            .unwrap_or(Path::new("."))
    }

    /// Whether a game was named.
    pub fn is_given(&self) -> bool {
        self.game.is_some() || self.project.is_some()
    }

    /// Whether a game was named, or the current folder is one.
    pub fn names_a_game(&self) -> bool {
        self.is_given() || has_manifest(Path::new("."))
    }

    /// The folder that the game's files come from, if they come from one.
    pub fn folder(&self) -> Option<&Path> {
        self.project
            .as_deref()
            .or(Some(self.path()).filter(|path| path.is_dir()))
    }

    /// For a command that reads this game.
    pub fn outputs(&self) -> Outputs {
        let game = Outputs::default().reading([self.path()]);
        game.reading(&self.project).reading(&self.engine.limits)
    }

    pub fn options(&self) -> Result<Options> {
        self.engine.options()
    }

    pub fn load(&self) -> Result<Game> {
        let game = self.load_with(&self.options()?)?;
        game.warnings().iter().for_each(output::warn_at);
        Ok(game)
    }

    pub fn load_with(&self, options: &Options) -> Result<Game> {
        let has_code = self.names_a_file() || vitrine_build::has_code(self.path());
        match self.folder() {
            Some(folder) if !has_code => self.preview(folder, options),
            _ => self.load_built(&self.read(options)?, options),
        }
    }

    /// Loads the game and gives its file too, which a preview does not have.
    #[cfg(all(feature = "player", feature = "web"))]
    pub fn load_to_ship(&self) -> Result<(Vec<u8>, Game)> {
        let options = self.options()?;
        let built = self.read(&options)?;
        let game = self.load_built(&built, &options)?;
        game.warnings().iter().for_each(output::warn_at);
        Ok((built.file, game))
    }

    fn names_a_file(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_dir())
    }

    fn read(&self, options: &Options) -> Result<Built> {
        let path = self.path();
        let largest = options.limits.largest_game_file();
        match self.folder() {
            None => read_game(path, largest),
            Some(folder) if self.names_a_file() => {
                let built = read_game(path, largest)?;
                let unpacked = vitrine_format::unpack(&built.file);
                let (code, _) = unpacked.map_err(|error| self.about_game(error.into()))?;
                Ok(Built {
                    file: vitrine_format::pack(&code, &read_project(folder)?),
                    ..built
                })
            }
            Some(folder) => build_project(path, &read_project(folder)?),
        }
    }

    fn load_built(&self, built: &Built, options: &Options) -> Result<Game> {
        let options = options.with_debug_file(built.debug_file.clone());
        let load = || Game::load(&built.file, &options);
        progress::noting_if_slow("compiling the game", load).map_err(|error| self.about_game(error))
    }

    fn preview(&self, folder: &Path, options: &Options) -> Result<Game> {
        let idle = vitrine_build::idle_component();
        let files = read_project(folder)?;
        if let Err(missing) = vitrine_build::check_script(&files) {
            output::warn(missing);
        } else if folder.join("main.lua").is_file() {
            output::warn(r#"to run main.lua, add "script": "main.lua" to the manifest"#);
        }
        let game = Game::preview(&idle, files, options).map_err(|error| self.about_game(error))?;
        output::warn(
            "the project has no code, so this is a preview: its kinds do nothing and its game invariants hold",
        );
        Ok(game)
    }

    fn about_game(&self, error: LoadError) -> Error {
        Error::from(error).about(self.path())
    }
}

/// Whether a folder has a project's manifest.
pub fn has_manifest(folder: &Path) -> bool {
    let has = |name: &&str| folder.join(name).exists();
    Manifest::FILE_NAMES.iter().any(has)
}

/// Reads a game file, or the one in an exported executable, and the debug file beside it.
pub fn read_game(path: &Path, largest: u64) -> Result<Built> {
    let file = match vitrine_build::export::game_in(path, largest)? {
        Some(file) => file,
        None => read_file(path, largest)?,
    };
    let debug_file = DebugFile::read_beside(path, &file).unwrap_or_else(|error| {
        let shown = escape(&output::path(&DebugFile::path_beside(path)));
        output::warn(format_args!("{shown} is ignored: {error}"));
        DebugFile::default()
    });
    Ok(Built { file, debug_file })
}

/// Reads a project's files, and warns of those that were meant as assets and cannot be used.
fn read_project(folder: &Path) -> Result<Files> {
    let (files, left_out) = vitrine_import::read_listing(folder)?;
    let warnings = left_out.iter().filter_map(LeftOut::warning);
    warnings.take(MOST_WARNINGS).for_each(output::warn);
    Ok(files)
}

/// Builds a project's code, once its files are known to be good: they are much quicker to check.
fn build_project(folder: &Path, files: &Files) -> Result<Built> {
    Project::load(files.clone())?;
    Ok(Built::project(folder, files)?)
}
