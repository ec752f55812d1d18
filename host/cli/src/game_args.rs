//! The arguments that name a game, and loading it.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use vitrine_format::{Files, MAX_GAME_BYTES, MAX_JSON_BYTES, Manifest, Project, read_file};
use vitrine_host::{Backend, Game, Limits, Options, build};

use crate::error::{Error, Result};
use crate::output;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Engine {
    /// Compile to machine code
    #[default]
    Cranelift,
    /// Interpret portable bytecode
    Pulley,
}

impl Engine {
    /// How to load games on this engine, with the file of `--limits` if one was given.
    pub fn options(self, limits: Option<&Path>) -> Result<Options> {
        let mut options = Options::default();
        options.backend = match self {
            Self::Cranelift => Backend::Cranelift,
            Self::Pulley => Backend::Pulley,
        };
        if let Some(path) = limits {
            options.limits = Limits::parse(&output::path(path), &read_file(path, MAX_JSON_BYTES)?)?;
        }
        Ok(options)
    }
}

#[derive(Args, Clone)]
pub struct GameArgs {
    /// A .wasm, or a project folder, which is built first if stale [default: .]
    game: Option<PathBuf>,
    /// The project folder; beside a .wasm, that file's code runs on this folder's assets
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The wasm engine; both give the same results
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// A JSON object with the limits to change; `describe` lists them all
    #[arg(long, value_name = "FILE")]
    limits: Option<PathBuf>,
}

impl GameArgs {
    /// For a command that takes only a .wasm.
    pub fn of_file(game: PathBuf, engine: Engine, limits: Option<PathBuf>) -> Self {
        Self {
            game: Some(game),
            project: None,
            engine,
            limits,
        }
    }

    /// The game's file or folder.
    pub fn path(&self) -> &Path {
        self.game
            .as_deref()
            .or(self.project.as_deref())
            .unwrap_or(Path::new("."))
    }

    /// Whether a game was named, or the current folder is one.
    pub fn names_a_game(&self) -> bool {
        self.game.is_some()
            || self.project.is_some()
            || Manifest::FILE_NAMES
                .iter()
                .any(|name| Path::new(name).exists())
    }

    /// The folder that the game's files come from, if they come from one.
    pub fn folder(&self) -> Option<&Path> {
        self.project
            .as_deref()
            .or(Some(self.path()).filter(|path| path.is_dir()))
    }

    pub fn options(&self) -> Result<Options> {
        self.engine.options(self.limits.as_deref())
    }

    pub fn load(&self) -> Result<Game> {
        let game = self.load_with(&self.options()?)?;
        game.warnings().iter().for_each(output::warn_at);
        Ok(game)
    }

    pub fn load_with(&self, options: &Options) -> Result<Game> {
        let path = self.path();
        let about_game = |error| Error::from(error).about(path);
        let file = match self.folder() {
            None => read_file(path, MAX_GAME_BYTES)?,
            Some(folder) if !path.is_dir() && self.game.is_some() => {
                let file = read_file(path, MAX_GAME_BYTES)?;
                let (code, _) =
                    vitrine_format::unpack(&file).map_err(|error| about_game(error.into()))?;
                vitrine_format::pack(&code, &Files::read(folder)?)
            }
            Some(folder) if build::has_code(path) => build_project(path, &Files::read(folder)?)?,
            Some(folder) => {
                let game = Game::preview(Files::read(folder)?, options).map_err(about_game)?;
                output::warn(
                    "the project has no code, so this is a preview: its kinds do nothing and its game invariants hold",
                );
                return Ok(game);
            }
        };
        Game::load(&file, options).map_err(about_game)
    }
}

/// Builds a project's code, once its files are known to be good: they are much quicker to check.
pub fn build_project(folder: &Path, files: &Files) -> Result<Vec<u8>> {
    Project::load(files.clone())?;
    Ok(build::project(folder, files)?)
}
