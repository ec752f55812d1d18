//! The tick: the game's exports in order, on one budget of fuel.

use vitrine_format::{Input, Scene};
use vitrine_rewrite::layout::MOST_FUEL;

use super::{END_OF_TICK, Run};
use crate::engine::Export;
use crate::error::RunError;
use crate::failure::Failure;
use crate::float_mode::StandardFloats;
use crate::host::Host;
use crate::wit::Newborn;
use crate::{animation, cost};

impl Run {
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

    pub(super) fn play_first_tick(&mut self, scene: &Scene) -> Result<(), RunError> {
        self.give_fuel();
        self.in_host("behaviour.construct", |host| host.begin_scene_load(scene))?;
        self.call(Export::Construct(&Newborn::all_in(self.world())))?;
        let mut refusal = None;
        self.call(Export::Init(&mut refusal))?;
        if let Some(message) = refusal {
            return Err(self.error("game.init", Failure::message(&message)));
        }
        self.advance_clips()?;
        let upkeep = self.upkeep();
        self.host.world.settle();
        self.count_fuel(upkeep + cost::of_entities(&scene.entities));
        Ok(())
    }

    fn play_tick(&mut self, input: &Input) -> Result<(), RunError> {
        let host = &mut *self.host;
        host.world.begin_tick();
        host.state.input = *input;
        host.scene_loaded = false;
        host.sounds.commands.clear();
        // Ids only rise, so whatever is spawned from here on lies beyond these.
        let existing = host.world.behaviours().ids.len();
        self.check_run_limits()?;
        self.give_fuel();
        self.call(Export::Update)?;
        if existing > 0 && !self.host.scene_loaded {
            self.update_entities(existing)?;
        }
        self.advance_clips()?;
        let upkeep = self.upkeep();
        let work = self.in_host(END_OF_TICK, |host| host.world.end_tick())?;
        let placing = work.placed as u64 * cost::placed(self.world().held_count());
        self.count_fuel(upkeep + placing + work.contacts as u64 * cost::CONTACT);
        Ok(())
    }

    #[inline]
    fn advance_clips(&mut self) -> Result<(), RunError> {
        if self.host.world.playing_count() == 0 {
            return Ok(());
        }
        self.in_host(END_OF_TICK, |host| {
            let tick_rate = host.content.project.manifest.tick_rate;
            animation::advance(&mut host.world, &host.state.library, tick_rate)
        })
    }

    fn check_run_limits(&self) -> Result<(), RunError> {
        let limits = self.game.limits();
        // The host's work can spend the run's fuel while the game's code spends none.
        let counts = [
            ("run_ticks", self.tick(), limits.run_ticks),
            ("run_fuel", self.fuel_used(), limits.run_fuel),
        ];
        for (name, count, value) in counts {
            if value != 0 && count > value {
                return Err(self.error("game.update", Failure::Limit { name, value }));
            }
        }
        Ok(())
    }

    /// What this tick costs the host for all that the game has written and keeps in being.
    fn upkeep(&mut self) -> u64 {
        let for_memory = self.guest.take_upkeep();
        let world = &self.host.world;
        let invariants = self.invariants.iter();
        cost::TICK
            + for_memory
            + world.held_count() as u64 * cost::HELD
            + world.behaviours().ids.len() as u64 * cost::ITEM
            + world.playing_count() as u64 * cost::CLIP
            + invariants
                .map(|spec| cost::of_invariant(spec, world))
                .sum::<u64>()
    }

    fn update_entities(&mut self, existing: usize) -> Result<(), RunError> {
        let mut ids = std::mem::take(&mut self.ids);
        let world = self.world();
        ids.clear();
        ids.extend_from_slice(&world.behaviours().ids[..existing]);
        if world.held_count() != world.entities().len() {
            ids.retain(|&id| world.alive(id));
        }
        if !ids.is_empty() {
            self.call(Export::UpdateEntities(&ids))?;
        }
        self.ids = ids;
        Ok(())
    }

    fn give_fuel(&mut self) {
        let limits = self.game.limits();
        let left_in_run = limits.run_fuel.saturating_sub(self.fuel_used());
        if limits.run_fuel != 0 && left_in_run < limits.fuel {
            self.fuel_limit = ("run_fuel", limits.run_fuel);
            self.fuel_given = left_in_run.min(MOST_FUEL);
        } else {
            self.fuel_limit = ("fuel", limits.fuel);
            self.fuel_given = limits.fuel.min(MOST_FUEL);
        }
        self.fuel_left = self.fuel_given;
        self.host.log.counted_bytes = 0;
    }

    fn count_fuel(&mut self, host_work: u64) {
        let used = self.fuel_given - self.fuel_left;
        let host = &mut *self.host;
        host.state.fuel = host.state.fuel.saturating_add(used + host_work);
        self.peaks.fuel = self.peaks.fuel.max(used);
        self.peaks.log_bytes = self.peaks.log_bytes.max(host.log.counted_bytes);
    }

    /// Calls an export that may change the run.
    #[inline]
    fn call(&mut self, export: Export) -> Result<(), RunError> {
        let name = export.name();
        let called = self.guest.call(&mut self.host, export, &mut self.fuel_left);
        called.map_err(|fault| self.fault(name, fault))?;
        self.host.log.forget_note();
        self.in_host(name, |host| host.world.finish_scene_load())
    }

    #[inline]
    fn in_host<R, E: Into<Failure>>(
        &mut self,
        export: &'static str,
        change: impl FnOnce(&mut Host) -> Result<R, E>,
    ) -> Result<R, RunError> {
        change(&mut self.host).map_err(|error| self.error(export, error.into()))
    }
}
