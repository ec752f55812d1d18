//! One playthrough of a game, and its tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_format::{Input, InvariantSpec};
use vitrine_sandbox::{Fault, Guest, StandardFloats};
use vitrine_world::{TraceWriter, World, WorldError};

use crate::error::unknown;
use crate::exports::{Exports, GameStore};
use crate::host::{Host, Mode, Session};
use crate::imports::{cost, newborns};
use crate::snapshot::check_game;
use crate::studio::Stage;
use crate::usage::Peaks;
use crate::{Failure, Game, LogLine, RestoreError, RunError, Snapshot, StartError};

const END_OF_TICK: &str = "end-of-tick";

/// With the game and the input, this decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The first scene.
    pub scene: String,
    /// Seeds the generator.
    pub seed: u64,
    /// Checked after every tick. Their violations are events of the trace.
    pub invariants: Vec<InvariantSpec>,
    /// The saves that the run begins with, as JSON by name.
    pub saves: BTreeMap<String, String>,
}

/// One playthrough of a [`Game`]. Between calls it stands at the end of a tick.
///
/// Nothing but [`step`](Self::step) and [`restore`](Self::restore) changes how it goes on.
pub struct Run {
    game: Game,
    pub(crate) guest: Guest<Host, Exports>,
    pub(crate) peaks: Peaks,
    invariants: Arc<[InvariantSpec]>,
    /// The failure that ended it, until a restore.
    ended: Option<RunError>,
    /// The limit that set this tick's fuel, and how much that was.
    fuel_limit: (&'static str, u64),
    fuel_given: u64,
    ids: Vec<u32>,
    answers: Vec<bool>,
}

impl Run {
    fn new(game: &Game, seed: u64, invariants: Arc<[InvariantSpec]>) -> Result<Self, RunError> {
        Ok(Self {
            guest: game.new_guest(game.new_world(seed, &invariants), seed)?,
            game: game.clone(),
            invariants,
            peaks: Peaks::default(),
            ended: None,
            fuel_limit: ("fuel", game.limits().fuel),
            fuel_given: 0,
            ids: Vec::new(),
            answers: Vec::new(),
        })
    }

    pub(crate) fn start(game: &Game, start: &Start) -> Result<Self, StartError> {
        let _floats = StandardFloats::enter();
        let scenes = &game.project().scenes;
        let unknown_scene = || unknown("scene", &start.scene, scenes.keys().map(String::as_str));
        let scene = scenes
            .get(&start.scene)
            .ok_or_else(|| StartError::Unknown(unknown_scene()))?;
        scene.check_kinds(game.kinds())?;
        for spec in &start.invariants {
            if let InvariantSpec::Game(name) = spec
                && !game.is_preview()
                && !game.invariants().contains(name)
            {
                let known = game.invariants().iter().map(String::as_str);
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
            run.guest
                .host_mut()
                .world
                .preload_save(name, json)
                .map_err(StartError::Save)?;
        }
        match run
            .play_first_tick(scene)
            .and_then(|()| run.check_invariants())
        {
            Ok(()) => Ok(run),
            Err(error) => Err(StartError::Failed {
                error,
                log: run.take_log(),
            }),
        }
    }

    pub(crate) fn resume(game: &Game, snapshot: &Snapshot) -> Result<Self, RestoreError> {
        check_game(game, snapshot.game_hash, &snapshot.game_name)?;
        let new = Self::new(game, snapshot.session.seed, snapshot.invariants.clone());
        let mut run = new.map_err(|error| error.failure)?;
        run.restore(snapshot)?;
        Ok(run)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The entities, the saves, and the events of the last tick.
    pub fn world(&self) -> &World {
        &self.guest.host().world
    }

    /// The tick at whose end the run stands.
    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u64 {
        self.session().seed
    }

    /// The invariants that are checked after every tick.
    pub fn invariants(&self) -> &[InvariantSpec] {
        &self.invariants
    }

    /// The input of the last tick.
    pub fn input(&self) -> Input {
        self.session().input
    }

    /// The window title that the game last set, or else the manifest's. Escape it for a terminal.
    pub fn title(&self) -> &str {
        self.guest
            .host()
            .session
            .title
            .as_deref()
            .unwrap_or(&self.game.project().manifest.title)
    }

    /// Whether the game has asked to be left.
    pub fn wants_to_quit(&self) -> bool {
        self.session().wants_to_quit
    }

    /// The fuel of all ticks so far. Observations do not count.
    pub fn fuel_used(&self) -> u64 {
        self.session().fuel
    }

    /// The size of the game's memory.
    pub fn memory_bytes(&self) -> usize {
        self.guest.memory_bytes()
    }

    /// The failure that ended the run, if one has. A failed observation ends nothing.
    pub fn failure(&self) -> Option<&RunError> {
        self.ended.as_ref()
    }

    /// Takes what the game has logged. Lines that are never taken are dropped, not piled up.
    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.guest.host_mut().log.take()
    }

    /// Plays one tick.
    ///
    /// # Errors
    /// If the game fails. The run then gives that error until it is [restored](Self::restore),
    /// unless only an invariant's predicate failed, which leaves the tick whole.
    pub fn step(&mut self, input: &Input) -> Result<(), RunError> {
        self.check_alive()?;
        let _floats = StandardFloats::enter();
        self.play_tick(input)
            .inspect_err(|error| self.ended = Some(error.clone()))?;
        self.check_invariants()
    }

    /// Makes this tick's line of the trace, and adds it to `trace`'s hash.
    ///
    /// # Errors
    /// If the game fails to give its state, which leaves the run intact.
    pub fn trace<'t>(&mut self, trace: &'t mut TraceWriter) -> Result<&'t str, RunError> {
        const EXPORT: &str = "behaviour.states";
        self.check_alive()?;
        let _floats = StandardFloats::enter();
        let mut ids = std::mem::take(&mut self.ids);
        ids.clone_from(&self.world().behaviours().ids);
        let states = match ids.is_empty() {
            true => Ok(String::new()),
            false => self.observe(EXPORT, |store, game| game.states(store, &ids)),
        };
        self.ids = ids;
        let states = states?;
        let value = self.game.limits().state_bytes;
        self.peaks.state_bytes = self.peaks.state_bytes.max(states.len() as u64);
        if states.len() as u64 > value {
            return Err(self.error(
                EXPORT,
                Failure::Limit {
                    name: "state_bytes",
                    value,
                },
            ));
        }
        let lines = self.ids.iter().copied().zip(states.lines().map(str::trim));
        let stated = lines.filter(|(_, state)| *state != "null");
        trace
            .record(self.world(), stated)
            .map_err(|error| self.error(EXPORT, error.into()))
    }

    /// Lets the game add to the frame on a stage.
    pub(crate) fn draw(&mut self, stage: &mut Option<Box<Stage>>) -> Result<(), RunError> {
        self.check_alive()?;
        self.guest.host_mut().stage = stage.take();
        let drawn = self.observe("game.draw", |store, game| game.draw.call(store, ()));
        *stage = self.guest.host_mut().stage.take();
        self.peaks.glyph_texels = self
            .peaks
            .glyph_texels
            .max(stage.as_ref().map_or(0, |stage| stage.glyph_texels));
        drawn
    }

    pub(crate) fn session(&self) -> &Session {
        &self.guest.host().session
    }

    /// Keeps this moment, for the cost of what has changed since the last snapshot.
    ///
    /// # Errors
    /// If the run has failed.
    pub fn snapshot(&mut self) -> Result<Snapshot, RunError> {
        self.check_alive()?;
        let guest = self
            .guest
            .snapshot()
            .map_err(|fault| self.fault(END_OF_TICK, fault))?;
        let host = self.guest.host_mut();
        Ok(Snapshot {
            game_name: self.game.project().manifest.name.as_str().into(),
            game_hash: self.game.hash(),
            invariants: self.invariants.clone(),
            session: host.session.clone(),
            world: host.world.snapshot(),
            guest,
        })
    }

    /// Returns to the end of the tick at which `snapshot` was taken, by this or any other run of
    /// the game, even after a failure. Given the same inputs, later ticks repeat byte for byte.
    ///
    /// # Errors
    /// [`RestoreError::OtherGame`] if another game file made the snapshot; nothing then changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        check_game(&self.game, snapshot.game_hash, &snapshot.game_name)?;
        let _floats = StandardFloats::enter();
        if let Err(fault) = self.guest.restore(&snapshot.guest) {
            let error = self.fault(END_OF_TICK, fault);
            self.end_if_broken(&error);
            return Err(error.failure.into());
        }
        let host = self.guest.host_mut();
        if self.invariants != snapshot.invariants {
            self.invariants = snapshot.invariants.clone();
            host.world = self.game.new_world(snapshot.session.seed, &self.invariants);
            host.session.library = self.game.library();
        }
        if !host.session.library.is_same(&snapshot.session.library) {
            host.world.set_models(snapshot.session.library.bounds());
        }
        host.world.restore(&snapshot.world);
        host.session = snapshot.session.clone();
        self.ended = None;
        Ok(())
    }

    fn check_alive(&self) -> Result<(), RunError> {
        self.ended
            .as_ref()
            .map_or(Ok(()), |error| Err(error.clone()))
    }

    fn play_first_tick(&mut self, scene: &vitrine_format::Scene) -> Result<(), RunError> {
        const CONSTRUCT: &str = "behaviour.construct";
        self.give_fuel();
        self.in_host(CONSTRUCT, |host| host.begin_scene_load(scene))?;
        let entities = newborns(self.world());
        self.call(CONSTRUCT, |store, game| {
            game.construct.call(store, (entities,))
        })?;
        let (outcome,) = self.call("game.init", |store, game| game.init.call(store, ()))?;
        outcome.map_err(|message| self.error("game.init", Failure::message(&message)))?;
        self.in_host(END_OF_TICK, Host::advance_clips)?;
        self.guest.host_mut().world.settle();
        self.count_fuel(0);
        Ok(())
    }

    fn play_tick(&mut self, input: &Input) -> Result<(), RunError> {
        let host = self.guest.host_mut();
        host.world.begin_tick();
        host.session.input = *input;
        host.scene_loaded = false;
        // Ids only rise, so whatever is spawned from here on lies beyond these.
        let existing = host.world.behaviours().ids.len();
        let value = self.game.limits().run_ticks;
        if value != 0 && self.tick() > value {
            return Err(self.error(
                "game.update",
                Failure::Limit {
                    name: "run_ticks",
                    value,
                },
            ));
        }
        self.give_fuel();
        self.call("game.update", |store, game| game.update.call(store, ()))?;
        if existing > 0 && !self.guest.host().scene_loaded {
            self.update_entities(existing)?;
        }
        self.in_host(END_OF_TICK, Host::advance_clips)?;
        let work = self.in_host(END_OF_TICK, |host| host.world.end_tick())?;
        self.count_fuel(work.placed as u64 * cost::PLACED + work.contacts as u64 * cost::CONTACT);
        Ok(())
    }

    fn update_entities(&mut self, existing: usize) -> Result<(), RunError> {
        let mut ids = std::mem::take(&mut self.ids);
        let world = self.world();
        ids.clear();
        ids.extend_from_slice(&world.behaviours().ids[..existing]);
        if world.events().count("despawn") > 0 {
            ids.retain(|&id| world.alive(id));
        }
        if !ids.is_empty() {
            self.call("behaviour.update", |store, game| {
                game.update_entities(store, &ids)
            })?;
        }
        self.ids = ids;
        Ok(())
    }

    fn give_fuel(&mut self) {
        let limits = self.game.limits();
        let left_in_run = limits.run_fuel.saturating_sub(self.fuel_used());
        (self.fuel_limit, self.fuel_given) = if limits.run_fuel != 0 && left_in_run < limits.fuel {
            (("run_fuel", limits.run_fuel), left_in_run)
        } else {
            (("fuel", limits.fuel), limits.fuel)
        };
        self.guest.set_fuel(self.fuel_given);
        // The sandbox may have given less than an absurd amount.
        self.fuel_given = self.guest.fuel();
        self.guest.host_mut().log.counted_bytes = 0;
    }

    fn count_fuel(&mut self, host_work: u64) {
        let used = self.fuel_given - self.guest.fuel();
        let host = self.guest.host_mut();
        host.session.fuel = host.session.fuel.saturating_add(used + host_work);
        self.peaks.fuel = self.peaks.fuel.max(used);
        self.peaks.log_bytes = self.peaks.log_bytes.max(host.log.counted_bytes);
    }

    fn check_invariants(&mut self) -> Result<(), RunError> {
        if self.invariants.is_empty() {
            return Ok(());
        }
        // A predicate that fails counts as false, so that the tick is still whole.
        let mut first_error = None;
        self.answers.clear();
        for position in 0..self.invariants.len() {
            let InvariantSpec::Game(name) = &self.invariants[position] else {
                continue;
            };
            let answer = match self
                .game
                .invariants()
                .iter()
                .position(|known| known == name)
            {
                Some(index) => self.observe("game.holds", |store, game| {
                    game.holds.call(store, (index as u32,))
                }),
                None => Ok((true,)),
            };
            self.answers.push(answer == Ok((true,)));
            if let Err(error) = answer {
                first_error = Some(error);
                break;
            }
        }
        let mut answers = self.answers.iter().copied();
        let next_answer = |_: &str| Ok::<_, RunError>(answers.next().unwrap_or(false));
        self.guest.host_mut().world.check_invariants(next_answer)?;
        first_error.map_or(Ok(()), Err)
    }

    /// Calls an export that may change the run.
    #[inline]
    fn call<R>(
        &mut self,
        export: &'static str,
        call: impl FnOnce(&mut GameStore, &Exports) -> wasmtime::Result<R>,
    ) -> Result<R, RunError> {
        let result = self
            .guest
            .call(call)
            .map_err(|fault| self.fault(export, fault))?;
        self.in_host(export, |host| host.world.finish_scene_load())?;
        Ok(result)
    }

    /// Calls an export on a throw-away view, with a budget of its own.
    fn observe<R>(
        &mut self,
        export: &'static str,
        call: impl FnOnce(&mut GameStore, &Exports) -> wasmtime::Result<R>,
    ) -> Result<R, RunError> {
        let fuel = self.game.limits().observation_fuel;
        let host = self.guest.host_mut();
        (host.mode, host.log.counted_bytes) = (Mode::Observing, 0);
        let result = self.guest.observe(fuel, call);
        self.guest.host_mut().mode = Mode::Playing;
        let used = fuel.saturating_sub(self.guest.fuel());
        self.peaks.observation_fuel = self.peaks.observation_fuel.max(used);
        result.map_err(|fault| {
            let error = self.error(
                export,
                Failure::from_fault(fault, ("observation_fuel", fuel)),
            );
            self.end_if_broken(&error);
            error
        })
    }

    /// A machine that runs out of memory may leave the guest half restored.
    fn end_if_broken(&mut self, error: &RunError) {
        if matches!(error.failure, Failure::System(_)) {
            self.ended = Some(error.clone());
        }
    }

    #[inline]
    fn in_host<R>(
        &mut self,
        export: &'static str,
        change: impl FnOnce(&mut Host) -> Result<R, WorldError>,
    ) -> Result<R, RunError> {
        change(self.guest.host_mut()).map_err(|error| self.error(export, error.into()))
    }

    #[cold]
    fn fault(&self, export: &'static str, fault: Fault) -> RunError {
        self.error(export, Failure::from_fault(fault, self.fuel_limit))
    }

    #[cold]
    fn error(&self, export: &'static str, failure: Failure) -> RunError {
        RunError {
            export,
            tick: self.tick(),
            failure,
        }
    }
}
