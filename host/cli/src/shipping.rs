//! Makes a game ready to be handed on.

use std::path::Path;

use vitrine_build::Built;
use vitrine_build::export::{ExportError, Shipment, WebHost};
use vitrine_format::{FileErrors, Files, LeftOut, MAX_GAME_BYTES, Project, escape};
use vitrine_host::assets::Sounds;
use vitrine_host::{Game, Options};

use crate::error::Result;
use crate::game_args::{MOST_WARNINGS, read_game};
use crate::output;

/// The host for browsers that is built into this program.
#[cfg(feature = "web")]
pub fn web_host() -> std::result::Result<WebHost<'static>, ExportError> {
    use vitrine_web_bundle::{HOST, SCRIPT, TYPES};
    WebHost::new(SCRIPT, TYPES, HOST)
}

#[cfg(not(feature = "web"))]
pub fn web_host() -> std::result::Result<WebHost<'static>, ExportError> {
    Err(ExportError::NoWebHost)
}

/// `game` was loaded from `file`.
pub fn shipment<'a>(file: &'a [u8], game: &Game) -> Shipment<'a> {
    let (shipment, bad_icon) = Shipment::new(file, game.project());
    if let Some(error) = bad_icon {
        output::warn(format_args!("the icon is left out: {error}"));
    }
    shipment
}

/// Reads a game file or builds a project, and checks it. `before_build` may refuse a project
/// before its code takes long to compile.
pub fn read_or_build(
    path: &Path,
    before_build: impl FnOnce(&Project) -> Result<()>,
) -> Result<(Built, Game)> {
    let built = if path.is_dir() {
        let files = read_to_ship(path)?.0;
        before_build(&Project::load(files.clone())?)?;
        Built::project(path, &files)?
    } else {
        read_game(path, MAX_GAME_BYTES)?
    };
    let game = load_checked(&built).map_err(|error| error.about(path))?;
    Ok((built, game))
}

/// Reads a project that is to be handed on, and says what was left out of it.
pub fn read_to_ship(folder: &Path) -> Result<(Files, Vec<LeftOut>)> {
    let (files, left_out) = vitrine_import::read_listing(folder)?;
    let (unusable, others): (Vec<_>, Vec<_>) = left_out.iter().partition(|it| it.fault.is_some());
    for file in unusable.into_iter().chain(others).take(MOST_WARNINGS) {
        match file.warning() {
            Some(warning) => output::warn(warning),
            None => output::note(format_args!(
                "left out {}, which no asset uses",
                escape(&file.path)
            )),
        }
    }
    if left_out.len() > MOST_WARNINGS {
        output::note(format_args!(
            "left out {} more files",
            left_out.len() - MOST_WARNINGS
        ));
    }
    Ok((files, left_out))
}

/// Loads a game that is to be handed on, and finds now what a player might meet only later: an
/// unknown kind in any scene or prefab, or a damaged sound.
pub fn load_checked(built: &Built) -> Result<Game> {
    let options = Options::default().with_debug_file(built.debug_file.clone());
    let game = Game::load(&built.file, &options)?;
    // An open game may define more kinds as it runs, so it gets warnings instead.
    if !game.is_open() {
        check_kinds(game.project(), game.kinds())?;
    } else if let Err(error) = game.start(&game.default_start()) {
        // No compiler has looked at its scripts.
        output::warn(format_args!("the game does not start: {error}"));
    }
    Sounds::of(game.project()).check()?;
    game.warnings().iter().for_each(output::warn_at);
    Ok(game)
}

fn check_kinds(project: &Project, kinds: &[String]) -> Result<()> {
    let scenes = project.scenes.values().map(|it| it.check_kinds(kinds));
    let prefabs = project.prefabs.values().map(|it| it.check_kinds(kinds));
    let worlds = project
        .worlds
        .values()
        .map(|it| it.scene.check_kinds(kinds));
    let mut unknown_kinds = FileErrors::default();
    for errors in scenes
        .chain(prefabs)
        .chain(worlds)
        .filter_map(|checked| checked.err())
    {
        unknown_kinds.append(errors);
    }
    Ok(unknown_kinds.with_snippets(&project.files).into_result()?)
}
