//! The command line of an executable that `export` has put a game into.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches};
use vitrine_build::export::{Player, has_game};
use vitrine_format::{Hash, MAX_GAME_BYTES, Project, escape, unpack};
use vitrine_host::LoadError;

use crate::commands::{Arguments, Command, parsed};
use crate::error::{Error, Result};
use crate::game_args::read_game;
use crate::output::{self, Status};

const HEADLESS: [&str; 6] = [
    "simulate", "render", "query", "snapshot", "describe", "bench",
];

/// The running program, if it has a game in it.
pub fn own_path() -> Option<PathBuf> {
    // `export` knows a player by these bytes, so they must stay in the program.
    std::hint::black_box(Player::STAMP);
    std::env::current_exe().ok().filter(|path| has_game(path))
}

/// Does what the command line says, with the game in the executable at `path`.
pub fn run(path: &Path) -> Status {
    #[cfg(windows)]
    crate::windows_console::attach();
    dispatch(path).unwrap_or_else(|error| error.print())
}

fn dispatch(path: &Path) -> Result {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let word = |index: usize| words.get(index).and_then(|word| word.to_str());
    let (command, flags) = match word(0) {
        Some("-version" | "--version") => return version(path),
        Some("-h" | "-help" | "--help") => return print(&usage(path)),
        Some("-headless" | "--headless") => match word(1).filter(|it| HEADLESS.contains(it)) {
            Some(command) => (command, &words[2..]),
            None => {
                let commands = HEADLESS.join(", ");
                return Err(Error::usage(format!("-headless takes one of {commands}")));
            }
        },
        Some(command) if HEADLESS.contains(&command) => {
            return Err(Error::usage(format!("put -headless before {command}")));
        }
        _ => ("play", &words[..]),
    };
    let mut line = vec![path.into(), OsString::from(command)];
    // A query reads only its bundle.
    line.extend((command != "query").then(|| path.into()));
    line.extend_from_slice(flags);
    parsed(parse(path, command, line), |command| match command {
        Command::Play(play) => play.run_own_game().inspect_err(|_error| {
            // Only here, since a script would wait for ever for someone to close the box.
            #[cfg(windows)]
            crate::windows_console::show_if_absent(_error.text());
        }),
        headless => headless.run(),
    })
}

/// Parses `vitrine`'s command line, with a usage and a help that are the executable's.
fn parse(path: &Path, command: &str, line: Vec<OsString>) -> clap::error::Result<Arguments> {
    let usage = match command {
        "play" => format!("{} [OPTIONS]", name_of(path)),
        _ => format!("{} -headless {command} [OPTIONS]", name_of(path)),
    };
    let help = "{about}\n\n{usage-heading} {usage}\n\n{options}";
    let parser = Arguments::command()
        .mut_subcommand(command, |it| it.override_usage(usage).help_template(help));
    Arguments::from_arg_matches(&parser.try_get_matches_from(line)?)
}

fn name_of(path: &Path) -> String {
    escape(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn print(text: &str) -> Result {
    output::print(text.as_bytes()).map(|()| Status::Success)
}

fn version(path: &Path) -> Result {
    let file = read_game(path, MAX_GAME_BYTES)?.file;
    let about = |error: LoadError| Error::from(error).about(path);
    let (_, files) = unpack(&file).map_err(|error| about(error.into()))?;
    let project = Project::load(files.ok_or_else(|| about(LoadError::NotPacked))?)?;
    print(&format!(
        "{}\ngame {}\nvitrine {}\n",
        escape(&project.manifest.title),
        Hash::of(&file),
        env!("CARGO_PKG_VERSION")
    ))
}

fn usage(path: &Path) -> String {
    let name = name_of(path);
    let commands = HEADLESS.join(", ");
    format!(
        "Usage:
  {name} [FLAGS]
      Play, with the flags of `vitrine play`, such as --fullscreen and --record FILE.
  {name} -headless COMMAND [FLAGS]
      Run one of {commands}; each takes --help.
  {name} -version
      Print the game's title and hash, and the version of Vitrine.
"
    )
}
