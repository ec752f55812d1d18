//! What to play, and how.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use vitrine_host::format::{InputScript, Project};
use vitrine_host::{Game, Options, Playthrough, Start};
use vitrine_net::rollback::{MatchError, Multiplayer};

use crate::console::Layout;
use crate::watch::Watcher;
use crate::{Live, TickSource};

/// The size at which the launcher's window opens.
const LAUNCHER_SIZE: [u32; 2] = [960, 720];

/// What the player runs.
pub enum Program {
    /// One game.
    Game(Box<Cartridge>),
    /// A list of a folder's game files, to which each game returns.
    Launcher {
        /// Where they are.
        folder: PathBuf,
        /// How they are loaded.
        options: Box<Options>,
    },
}

impl Program {
    pub(crate) fn resolution(&self) -> [u32; 2] {
        match self {
            Self::Game(cartridge) => cartridge.game.project().manifest.resolution,
            Self::Launcher { .. } => LAUNCHER_SIZE,
        }
    }

    /// The game's project. A launcher has none.
    pub(crate) fn project(&self) -> Option<&Project> {
        match self {
            Self::Game(cartridge) => Some(cartridge.game.project()),
            Self::Launcher { .. } => None,
        }
    }
}

/// A game, ready to play.
pub struct Cartridge {
    /// The game.
    pub game: Game,
    /// Its file or project folder, by which, or by its bytes, its saves are found.
    pub place: PathBuf,
    /// Whether it came inside the running program. Only then does its manifest's `id` find its
    /// saves, since a stranger's game can claim any.
    pub is_own: bool,
    /// How the run begins.
    pub start: Start,
    /// Whether the saves on disk replace those of `start`, and are written.
    pub keeps_saves: bool,
    /// Where its ticks come from.
    pub ticks: Box<dyn TickSource>,
    /// Their builds replace the game. With any, a game that fails waits for the next build.
    pub watchers: Vec<Watcher>,
    /// Makes it a match with other machines, in which `ticks` and `watchers` are not used.
    pub netplay: Option<Netplay>,
}

/// Joins the others, once the run stands at tick 0.
pub type Join = Box<dyn FnOnce(&Playthrough) -> Result<Box<dyn Multiplayer>, MatchError> + Send>;

/// This machine's part in a match.
pub struct Netplay {
    /// Makes it, between peers or in a room.
    pub join: Join,
    /// Its events for the local seat stand in for the buttons.
    pub script: Option<InputScript>,
}

impl Cartridge {
    /// The game from its usual start, played live, with its saves.
    pub fn new(game: Game, place: &Path) -> Self {
        Self {
            start: game.default_start(),
            game,
            place: place.into(),
            is_own: false,
            keeps_saves: true,
            ticks: Box::new(Live),
            watchers: Vec::new(),
            netplay: None,
        }
    }
}

/// What draws the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RendererChoice {
    /// The GPU, while it works.
    Gpu,
    /// The exact software renderer.
    Software,
}

/// Where the frames go. It parses from `auto`, `window` or `framebuffer[:PATH[:LAYOUT]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum DisplayChoice {
    /// A window if there is a desktop, or else the first framebuffer.
    #[default]
    Auto,
    /// A window.
    Window,
    /// A framebuffer device or, with a layout, a file that stands in for one.
    Framebuffer(PathBuf, Option<Layout>),
}

pub(crate) const FIRST_FRAMEBUFFER: &str = "/dev/fb0";

impl FromStr for DisplayChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':').unwrap_or((text, "")) {
            ("auto", "") => Ok(Self::Auto),
            ("window", "") => Ok(Self::Window),
            ("framebuffer", "") => Ok(Self::Framebuffer(FIRST_FRAMEBUFFER.into(), None)),
            ("framebuffer", rest) => match rest.rsplit_once(':') {
                None => Ok(Self::Framebuffer(rest.into(), None)),
                Some((path, layout)) => match layout.parse::<Layout>() {
                    Ok(layout) => Ok(Self::Framebuffer(path.into(), Some(layout))),
                    Err(error) => Err(error.to_string()),
                },
            },
            _ => Err("use auto, window or framebuffer[:PATH[:LAYOUT]]".into()),
        }
    }
}

/// How to play. The default opens a window and plays until it is left.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Where the frames go.
    pub display: DisplayChoice,
    /// By default the GPU in a window if there is a real one, and otherwise software.
    pub renderer: Option<RendererChoice>,
    /// Whether the window opens over the whole screen.
    pub fullscreen: bool,
    /// Whether a press of Home leaves, instead of opening the menu.
    pub no_overlay: bool,
    /// Whether to make one draw of every part.
    pub no_batch: bool,
    /// Leave after this long.
    pub time_limit: Option<Duration>,
    /// Leave a game after this many frames.
    pub frame_limit: Option<u64>,
    /// A PNG to write of the frame halfway to a limit, or of the first if there is none.
    pub shot: Option<PathBuf>,
    /// Where to write a game's recording when it ends.
    pub record: Option<PathBuf>,
    /// Holds the saves, instead of the user's data folder.
    pub saves: Option<PathBuf>,
    /// How often to write the perf line.
    pub perf_period: Option<Duration>,
    /// Lose the GPU before this frame, as a driver's reset would.
    pub lose_gpu_at: Option<u64>,
}
