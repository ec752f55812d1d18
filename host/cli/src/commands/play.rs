//! `vitrine play`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use vitrine_build::BuildError;
use vitrine_format::{InputScript, MAX_JSON_BYTES, Scenario, quote, read_file};
use vitrine_player::watch::Watcher;
use vitrine_player::{
    Cartridge, DisplayChoice, Notes, PlayError, Program, RendererChoice, Scripted, Settings,
};

use crate::error::{Error, Result};
use crate::game_args::{GameArgs, has_manifest};
use crate::netplay_args::NetplayArgs;
use crate::output::{self, Status};
use crate::run_args::{OriginArgs, seconds};

/// The flags that the page has no way to follow.
const NOT_FOR_BROWSERS: [&str; 22] = [
    "engine",
    "limits",
    "scene",
    "world",
    "at",
    "seed",
    "record",
    "input",
    "join",
    "peers",
    "secret_file",
    "input_delay",
    "seconds",
    "frames",
    "shot",
    "renderer",
    "display",
    "fullscreen",
    "no_overlay",
    "no_batch",
    "saves",
    "lose_gpu_at",
];

#[derive(Clone, Copy, ValueEnum)]
enum Renderer {
    Gpu,
    Software,
}

#[derive(Args)]
#[command(after_help = "A folder of .wasm files opens the launcher.\n\
    Keys: arrows or WASD, Space (A), X (B), Enter (Select), Escape (Cancel), Ctrl+Q (Home), F11.\n\
    VITRINE_PERF=<seconds> writes frame times that often.\n\n\
    Examples:\n  vitrine play game.wasm --record run.json\n  vitrine play my-game --web --watch\n  vitrine play --join https://example.com/r/K7M2QXB")]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    origin: OriginArgs,
    /// The seed of the run [default: the project's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a recording, which `simulate --scenario` replays
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show a recording, or play a list of input events; saves on disk are left alone
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// When a file changes, rebuild and go on from the same tick
    #[arg(long)]
    watch: bool,
    /// Serve the game to a browser on this machine, instead of opening a window
    #[arg(long, conflicts_with_all = NOT_FOR_BROWSERS)]
    web: bool,
    /// With --web, the port; 0 takes any free one [default: 8487, or else any]
    #[arg(long, value_name = "N", requires = "web", conflicts_with_all = NOT_FOR_BROWSERS)]
    port: Option<u16>,
    #[command(flatten)]
    netplay: NetplayArgs,
    /// Leave after this long
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Leave after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Write a PNG of the frame halfway to the end, or of the first if there is no end
    #[arg(long, value_name = "FILE")]
    shot: Option<PathBuf>,
    /// What draws [default: gpu in a window if there is a real one, or else software]
    #[arg(long, value_enum)]
    renderer: Option<Renderer>,
    /// auto, window or framebuffer[:PATH[:LAYOUT]]
    #[arg(long, default_value = "auto")]
    display: DisplayChoice,
    /// Open over the whole screen
    #[arg(long)]
    fullscreen: bool,
    /// Let a press of Home leave, instead of opening the menu
    #[arg(long)]
    no_overlay: bool,
    /// Make one draw of every part
    #[arg(long)]
    no_batch: bool,
    /// Keep saves, states and screenshots here [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// For tests: lose the GPU before this frame
    #[arg(long, hide = true, value_name = "FRAME")]
    lose_gpu_at: Option<u64>,
    #[arg(skip)]
    is_own_game: bool,
}

fn perf_period() -> Result<Option<Duration>> {
    let set = |name| Some((name, std::env::var_os(name).filter(|it| !it.is_empty())?));
    let Some((name, text)) = set("VITRINE_PERF").or_else(|| set("VEDUTA_PERF")) else {
        return Ok(None);
    };
    let text = text.to_string_lossy();
    let refuse = |why| Error::usage(format!("{name} is {}; {why}", quote(&text)));
    seconds(&text).map(Some).map_err(refuse)
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Start(error) => error.into(),
            PlayError::Failed(error) => error.into(),
            other => Self::new(other),
        }
    }
}

impl Play {
    /// Plays the game that came inside the running program.
    pub fn run_own_game(mut self) -> Result {
        self.is_own_game = true;
        self.run()
    }

    pub fn run(self) -> Result {
        if self.web {
            return self.serve();
        }
        let mut settings = Settings::default();
        settings.perf_period = perf_period()?;
        self.claim_outputs()?;
        let program = match (self.netplay.room(), self.folder_of_games()) {
            (Some(link), _) => Program::Game(Box::new(self.in_room(link)?)),
            (None, Some(folder)) => self.launcher(folder)?,
            (None, None) => Program::Game(Box::new(self.cartridge()?)),
        };
        settings.display = self.display;
        settings.renderer = self.renderer.map(|renderer| match renderer {
            Renderer::Gpu => RendererChoice::Gpu,
            Renderer::Software => RendererChoice::Software,
        });
        settings.fullscreen = self.fullscreen;
        settings.no_overlay = self.no_overlay;
        settings.no_batch = self.no_batch;
        settings.time_limit = self.seconds;
        settings.frame_limit = self.frames;
        settings.shot = self.shot;
        settings.record = self.record;
        settings.saves = self.saves;
        settings.lose_gpu_at = self.lose_gpu_at;
        vitrine_player::play(program, settings, &Notes::new(|line| output::note(line)))?;
        Ok(Status::Success)
    }

    #[cfg(feature = "web")]
    fn serve(&self) -> Result {
        use crate::web_server::{Site, serve};
        if let Some(folder) = self.folder_of_games() {
            return Err(needs_one_game("--web", folder));
        }
        let is_watched = self.watch;
        let watchers = self.watchers(move |game| Site::build(game, is_watched));
        serve(Site::build(&self.game, is_watched)?, &watchers?, self.port)
    }

    #[cfg(not(feature = "web"))]
    fn serve(&self) -> Result {
        Err(vitrine_build::export::ExportError::NoWebHost.into())
    }

    fn claim_outputs(&self) -> Result<()> {
        let mut outputs = self.game.outputs().reading(&self.input);
        if let Some(folder) = self.folder_of_games() {
            outputs = outputs.reading(vitrine_player::launcher::game_files(folder));
        }
        if let DisplayChoice::Framebuffer(file, Some(_)) = &self.display {
            outputs.claim_in_place(file)?;
        }
        outputs.claim_all(self.record.iter().chain(&self.shot))
    }

    /// A folder that was named and is no project.
    fn folder_of_games(&self) -> Option<&Path> {
        let folder = self.game.folder().filter(|_| self.game.names_a_game())?;
        let is_project = has_manifest(folder) || vitrine_build::has_code(folder);
        (!is_project && folder == self.game.path() && folder.is_dir()).then_some(folder)
    }

    fn launcher(&self, folder: &Path) -> Result<Program> {
        let origin = self.origin.given();
        let for_one_game = [
            (origin.unwrap_or_default(), origin.is_some()),
            ("--seed", self.seed.is_some()),
            ("--record", self.record.is_some()),
            ("--input", self.input.is_some()),
            ("--frames", self.frames.is_some()),
            ("--watch", self.watch),
            ("--peers", self.netplay.has_peers()),
        ];
        if let Some((flag, _)) = for_one_game.iter().find(|(_, given)| *given) {
            return Err(needs_one_game(flag, folder));
        }
        Ok(Program::Launcher {
            folder: folder.into(),
            options: Box::new(self.game.options()?),
        })
    }

    fn cartridge(&self) -> Result<Cartridge> {
        let watchers = self.watchers(GameArgs::load);
        let mut cartridge = Cartridge::new(self.game.load()?, self.game.path());
        cartridge.watchers = watchers?;
        cartridge.is_own = self.is_own_game;
        let script = self.script(&mut cartridge)?;
        self.netplay.apply(&mut cartridge, script)?;
        cartridge.start = self.origin.apply(cartridge.start)?;
        cartridge.start.seed = self.seed.unwrap_or(cartridge.start.seed);
        Ok(cartridge)
    }

    #[cfg(feature = "join")]
    fn in_room(&self, link: &str) -> Result<Cartridge> {
        let script = |cartridge: &mut _| self.script(cartridge);
        crate::joining::cartridge(link, &self.netplay, &self.game, script)
    }

    #[cfg(not(feature = "join"))]
    fn in_room(&self, _: &str) -> Result<Cartridge> {
        Err(Error::new(
            "this vitrine was built without the feature `join`",
        ))
    }

    fn script(&self, cartridge: &mut Cartridge) -> Result<Option<Scripted>> {
        let follow = |path| follow_script(cartridge, path);
        self.input.as_deref().map(follow).transpose()
    }

    /// Call it before the first build, so that no change is missed during that.
    fn watchers<T: Send + 'static>(
        &self,
        build: impl Fn(&GameArgs) -> Result<T> + Copy + Send + 'static,
    ) -> Result<Vec<Watcher<T>>> {
        let mut places = vec![self.game.path()];
        places.extend(self.game.folder());
        places.dedup();
        let watch = |place| {
            let game = self.game.clone();
            let rebuild = move || build(&game).map_err(|error| explain(&error, game.path()));
            Watcher::start(place, rebuild).map_err(Error::new)
        };
        let watched = places.into_iter().filter(|_| self.watch);
        watched.map(watch).collect()
    }
}

fn needs_one_game(flag: &str, folder: &Path) -> Error {
    let text = format!("{flag} needs one game, and this folder has no vitrine.json");
    Error::usage(text).about(folder)
}

/// A build's error for the screen, where the compiler's own output cannot be seen.
fn explain(error: &Error, project: &Path) -> String {
    match error.text() {
        text if text == BuildError::Compile.to_string() => {
            vitrine_build::compile_errors(project).unwrap_or_else(|| text.into())
        }
        text => text.into(),
    }
}

/// A recording brings its start and its end; a list of events only its input.
fn follow_script(cartridge: &mut Cartridge, path: &Path) -> Result<Scripted> {
    let (name, bytes) = (output::path(path), read_file(path, MAX_JSON_BYTES)?);
    let controls = cartridge.game.controls().clone();
    let (inputs, last_tick) = match Scenario::parse_for(&name, &bytes, &controls) {
        Ok(recording) => {
            crate::run_args::warn_of_other_build(&recording, &cartridge.game);
            cartridge.start = cartridge.game.start_of(&recording);
            (recording.inputs, Some(recording.ticks))
        }
        Err(errors) if Scenario::is_meant(&bytes) => return Err(errors.into()),
        Err(_) => (InputScript::parse_for(&name, &bytes, &controls)?, None),
    };
    cartridge.keeps_saves = false;
    Ok(Scripted { inputs, last_tick })
}
