//! What the host keeps for one run, and what the imports see.

mod chasing;
mod hearing;
mod loading;
mod memory;
mod spelling;
mod streaming;
mod unheard;
mod upkeep;

use std::sync::Arc;

use vitrine_format::{Input, Wishes};
use vitrine_render::Lighting;
use vitrine_world::World;

use crate::changes::Changes;
use crate::content::Content;
use crate::feel::Feel;
use crate::footprint::Footprint;
use crate::library::Library;
use crate::log::Log;
use crate::map::CurrentMap;
use crate::sound::fades::Fades;
use crate::sound::outbox::Outbox;
use crate::sound::placed::Placed;
use crate::sound::voices::Voices;
use crate::stage::Stage;
use crate::streamed::Streamed;
use crate::streamed::pass::Pass;

/// The most bytes of a window title that are kept.
pub const LONGEST_TITLE: usize = 256;

/// What the running export may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Name kinds and invariants, outside any run.
    Naming,
    Playing,
    Observing,
}

/// The state of a run that is neither the guest's nor the world's. Snapshots hold all of it.
#[derive(Clone)]
pub struct HostState {
    pub library: Library,
    pub map: Option<CurrentMap>,
    pub streamed: Option<Streamed>,
    /// Whether the game has ever called `worlds.stream`, and so is left to run each tick's pass.
    pub runs_passes: bool,
    pub voices: Voices,
    pub fades: Fades,
    pub placed: Placed,
    pub feel: Feel,
    pub seed: u64,
    pub input: Input,
    pub wishes: Wishes,
    pub title: Option<Arc<str>>,
    pub wants_to_quit: bool,
    /// The fuel of all ticks so far.
    pub fuel: u64,
    /// What an open game has spent beyond the limit `fuel`, and not yet saved up again.
    pub debt: u64,
}

/// All of a run but its guest. An engine gets it for each call, and passes it on to the imports.
pub struct Host {
    pub(crate) content: Arc<Content>,
    pub(crate) world: World,
    pub(crate) state: HostState,
    pub(crate) mode: Mode,
    /// Whether the game has loaded a scene in this tick.
    pub(crate) scene_loaded: bool,
    /// How many of the world's behaviours are updated in this tick. Ids only rise, so whatever is
    /// spawned later lies beyond these.
    pub(crate) to_update: usize,
    /// The map of the scene that is loading, or that it has none; unless it is in place already.
    pub(crate) next_map: Option<Option<CurrentMap>>,
    /// The pass that is due or open.
    pub(crate) pass: Option<Pass>,
    pub(crate) footprint: Footprint,
    pub(crate) log: Log,
    pub(crate) sounds: Outbox,
    /// The tags whose spelling has been looked into.
    checked_tags: Vec<String>,
    /// The clips that a model was found to lack.
    missed_clips: Vec<String>,
    pub(crate) changes: Changes,
    has_warned_of_bodies: bool,
    /// The frame, while the game draws.
    pub(crate) stage: Option<Box<Stage>>,
}

impl Host {
    pub(crate) fn new(content: &Arc<Content>, world: World, seed: u64, mode: Mode) -> Self {
        let state = HostState {
            library: Library::new(content),
            map: None,
            streamed: None,
            runs_passes: false,
            voices: Voices::default(),
            fades: Fades::default(),
            placed: Placed::default(),
            feel: Feel::default(),
            seed,
            input: Input::default(),
            wishes: Wishes::default(),
            title: None,
            wants_to_quit: false,
            fuel: 0,
            debt: 0,
        };
        Self {
            content: content.clone(),
            world,
            state,
            mode,
            scene_loaded: false,
            to_update: 0,
            next_map: None,
            pass: None,
            footprint: Footprint::default(),
            log: Log::default(),
            sounds: Outbox::default(),
            checked_tags: Vec::new(),
            missed_clips: Vec::new(),
            changes: Changes::default(),
            has_warned_of_bodies: false,
            stage: None,
        }
    }

    /// Begins a tick's input.
    pub(crate) fn take_input(&mut self, input: &Input) {
        let before = self.state.input.players;
        self.state.input = *input;
        self.state.wishes.typing = 0;
        let controls = &self.content.project.manifest.controls;
        if !controls.is_empty() {
            self.state.input.players =
                std::array::from_fn(|at| controls.as_buttons(&input.controls[at], before[at].held));
        }
    }

    /// The world's light, as a renderer takes it.
    pub(crate) fn lighting(&self) -> Lighting {
        let light = self.world.light();
        let rgb = |[r, g, b, _]: [f32; 4]| [r, g, b];
        Lighting {
            direction: light.direction,
            color: rgb(light.color),
            ambient: rgb(light.ambient),
        }
    }
}
