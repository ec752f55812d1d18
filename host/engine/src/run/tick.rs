//! The tick: the game's exports in order, on one budget of fuel.

use vitrine_format::Input;
use vitrine_sandbox::StandardFloats;

use super::{END_OF_TICK, Run};
use crate::exports::{Exports, GameStore};
use crate::host::Host;
use crate::imports::{cost, newborns};
use crate::{Failure, RunError};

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

    pub(super) fn play_first_tick(
        &mut self,
        scene: &vitrine_format::Scene,
    ) -> Result<(), RunError> {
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
        let upkeep = self.upkeep();
        self.guest.host_mut().world.settle();
        self.count_fuel(upkeep + cost::of_entities(&scene.entities));
        Ok(())
    }

    fn play_tick(&mut self, input: &Input) -> Result<(), RunError> {
        let host = self.guest.host_mut();
        host.world.begin_tick();
        host.session.input = *input;
        host.scene_loaded = false;
        host.sounds.commands.clear();
        // Ids only rise, so whatever is spawned from here on lies beyond these.
        let existing = host.world.behaviours().ids.len();
        self.check_run_limits()?;
        self.give_fuel();
        self.call("game.update", |store, game| game.update.call(store, ()))?;
        if existing > 0 && !self.guest.host().scene_loaded {
            self.update_entities(existing)?;
        }
        self.in_host(END_OF_TICK, Host::advance_clips)?;
        let upkeep = self.upkeep();
        let work = self.in_host(END_OF_TICK, |host| host.world.end_tick())?;
        let placing = work.placed as u64 * cost::placed(self.world().held_count());
        self.count_fuel(upkeep + placing + work.contacts as u64 * cost::CONTACT);
        Ok(())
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
        let Host { world, session, .. } = self.guest.host();
        let invariants = self.invariants.iter();
        cost::TICK
            + for_memory
            + world.held_count() as u64 * cost::HELD
            + world.behaviours().ids.len() as u64 * cost::ITEM
            + session.animations.0.len() as u64 * cost::CLIP
            + invariants
                .map(|spec| cost::of_invariant(spec, world))
                .sum::<u64>()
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

    #[inline]
    fn in_host<R, E: Into<Failure>>(
        &mut self,
        export: &'static str,
        change: impl FnOnce(&mut Host) -> Result<R, E>,
    ) -> Result<R, RunError> {
        change(self.guest.host_mut()).map_err(|error| self.error(export, error.into()))
    }
}
