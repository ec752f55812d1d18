//! One playthrough of a game.

mod observe;
mod opening;
mod restore;
mod tick;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use vitrine_format::{Input, InvariantSpec};
use vitrine_world::World;

use self::opening::Opening;
use crate::engine::Guest;
use crate::error::{RunError, StartError};
use crate::failure::{Failure, unknown};
use crate::fault::Fault;
use crate::float_mode::StandardFloats;
use crate::footprint::Part;
use crate::game::Game;
use crate::host::{Host, Mode};
use crate::log::LogLine;
use crate::roster::{PLAIN_INVARIANTS, failed};
use crate::sound::command::{SoundCommand, Voice};
use crate::start::Start;

const END_OF_TICK: &str = "end-of-tick";

/// The most that a run has used of the limits that the runtime itself counts.
#[derive(Default)]
pub(crate) struct Peaks {
    pub fuel: u64,
    pub observation_fuel: u64,
    pub log_bytes: u64,
    pub state_bytes: u64,
    pub triangles: u64,
    pub covered_pixels: u64,
    pub glyph_texels: u64,
}

/// One playthrough of a [`Game`]. Between calls it stands at the end of a tick.
///
/// Nothing but [`step`](Self::step) and [`restore`](Self::restore) changes how it goes on.
pub struct Run {
    game: Game,
    pub(crate) host: Box<Host>,
    pub(crate) guest: Box<dyn Guest>,
    pub(crate) peaks: Peaks,
    /// The fuel of its start and of all its observations. Like the peaks, it is in no snapshot.
    pub(crate) observed_fuel: u64,
    invariants: Arc<[InvariantSpec]>,
    /// The failure that ended it, until a restore.
    ended: Option<RunError>,
    /// The limit that set this tick's fuel, and how much that was.
    fuel_limit: (&'static str, u64),
    fuel_given: u64,
    fuel_left: u64,
    /// Buffers that serve again, so that a steady tick allocates nothing.
    ids: Vec<u32>,
    verdicts: Vec<bool>,
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Run")
            .field("game", &self.game)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}

impl Game {
    /// Starts a run and plays tick 0: the scene or world loads, `init` runs, the invariants are checked.
    ///
    /// # Errors
    /// If `start` names something that the game lacks, or the game fails.
    pub fn start(&self, start: &Start) -> Result<Run, StartError> {
        Run::start(self, start)
    }
}

impl Run {
    fn new(game: &Game, seed: u64, invariants: Arc<[InvariantSpec]>) -> Result<Self, RunError> {
        let world = game.new_world(seed, &invariants);
        let mut host = Box::new(Host::new(game.content(), world, seed, Mode::Playing));
        let started = game.program().start(&mut host);
        let (guest, start_fuel) = started.map_err(|fault| failed("start", fault, game.limits()))?;
        Ok(Self {
            observed_fuel: start_fuel,
            host,
            guest,
            game: game.clone(),
            invariants,
            peaks: Peaks::default(),
            ended: None,
            fuel_limit: ("fuel", game.limits().fuel),
            fuel_given: 0,
            fuel_left: 0,
            ids: Vec::new(),
            verdicts: Vec::new(),
        })
    }

    fn start(game: &Game, start: &Start) -> Result<Self, StartError> {
        let _floats = StandardFloats::enter();
        let opening = Opening::of(game, start)?;
        for spec in &start.invariants {
            if let InvariantSpec::Game(name) = spec
                && !game.accepts_invariant(name)
            {
                let known = game
                    .invariants()
                    .iter()
                    .map(String::as_str)
                    .chain(PLAIN_INVARIANTS);
                return Err(StartError::Unknown(unknown("invariant", name, known)));
            }
        }

        let mut run =
            Self::new(game, start.seed, start.invariants.as_slice().into()).map_err(|error| {
                StartError::Failed {
                    error,
                    log: Vec::new(),
                }
            })?;
        for (name, json) in &start.saves {
            run.host
                .world
                .preload_save(name, json)
                .map_err(StartError::Save)?;
        }
        match run
            .play_first_tick(opening)
            .and_then(|()| run.check_invariants())
        {
            Ok(()) => Ok(run),
            Err(error) => Err(StartError::Failed {
                error,
                log: run.take_log(),
            }),
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The entities, the saves, and the events of the last tick.
    pub fn world(&self) -> &World {
        &self.host.world
    }

    /// The tick at whose end the run stands.
    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// The text of each save, by name, as a [`Start`] takes them.
    pub fn saves(&self) -> BTreeMap<String, String> {
        let saves = self.world().saves();
        let save = |name: &str| Some((name.to_owned(), saves.read_exact(name).ok()??.to_owned()));
        saves.names().filter_map(save).collect()
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u64 {
        self.host.state.seed
    }

    /// The invariants that are checked after every tick.
    pub fn invariants(&self) -> &[InvariantSpec] {
        &self.invariants
    }

    /// The input of the last tick.
    pub fn input(&self) -> Input {
        self.host.state.input
    }

    /// What the game asks of the devices.
    pub fn wishes(&self) -> vitrine_format::Wishes {
        self.host.state.wishes
    }

    /// The window title that the game last set, or else the manifest's. Escape it for a terminal.
    pub fn title(&self) -> &str {
        self.host
            .state
            .title
            .as_deref()
            .unwrap_or(&self.game.project().manifest.title)
    }

    /// What the last tick asked to be heard, in order. Each voice with a place in the world then
    /// gets its volume and pan. After a restore there are only those.
    pub fn sounds(&self) -> &[SoundCommand] {
        self.host.heard().0
    }

    /// The loops that are playing, oldest first and as they are heard. Snapshots hold them.
    pub fn loops(&self) -> &[Voice] {
        self.host.heard().1
    }

    /// Whether the game has asked to be left.
    pub fn wants_to_quit(&self) -> bool {
        self.host.state.wants_to_quit
    }

    /// Whether play ends here. A wish to quit counts after each tick but tick 0, since a
    /// recording has at least one more.
    pub fn has_quit(&self) -> bool {
        self.tick() > 0 && self.wants_to_quit()
    }

    /// The fuel of all ticks so far. Observations do not count.
    pub fn fuel_used(&self) -> u64 {
        self.host.state.fuel
    }

    /// The size of the game's memory.
    pub fn memory_bytes(&self) -> usize {
        self.guest.memory_bytes()
    }

    /// The memory that the limit `run_bytes` still allows, for what the embedder keeps for this run.
    pub fn spare_bytes(&self) -> u64 {
        self.host.room_for(Part::Embedder)
    }

    /// Counts memory that the embedder keeps for this run, such as decoded sounds. If the run then
    /// lacks it, that is a `system` failure.
    pub fn count_kept_bytes(&mut self, bytes: u64) {
        self.host.note_kept_bytes(bytes);
    }

    /// The failure that ended the run, if one has. A failed observation ends nothing.
    pub fn failure(&self) -> Option<&RunError> {
        self.ended.as_ref()
    }

    /// Takes what the game has logged. Lines that are never taken are dropped, not piled up.
    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.host.log.take()
    }

    /// Catches up with a memory that was put back to an earlier size.
    fn note_memory(&mut self) {
        self.host.footprint.memory_bytes = self.memory_bytes() as u64;
    }

    fn check_alive(&self) -> Result<(), RunError> {
        self.ended
            .as_ref()
            .map_or(Ok(()), |error| Err(error.clone()))
    }

    /// A machine that runs out of memory may leave the guest half restored.
    fn end_if_broken(&mut self, error: &RunError) {
        if matches!(error.failure, Failure::System(_)) {
            self.ended = Some(error.clone());
        }
    }

    #[cold]
    fn fault(&mut self, export: &'static str, fault: Fault) -> RunError {
        self.noted_error(export, fault.into_failure(self.fuel_limit))
    }

    /// The failure of an export itself, with the note that it left.
    #[cold]
    fn noted_error(&mut self, export: &'static str, failure: Failure) -> RunError {
        RunError {
            note: self.host.log.take_note(&failure),
            ..self.error(export, failure)
        }
    }

    #[cold]
    fn error(&self, export: &'static str, failure: Failure) -> RunError {
        RunError {
            export,
            tick: self.tick(),
            failure,
            note: None,
        }
    }
}
