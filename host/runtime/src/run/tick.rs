//! The tick: the game's exports in order, on one budget of fuel.

use std::cell::Cell;

use vitrine_format::Input;
use vitrine_rewrite::layout::MOST_FUEL;

use super::opening::Opening;
use super::{END_OF_TICK, Run};
use crate::engine::Export;
use crate::error::RunError;
use crate::failure::Failure;
use crate::fault::Fault;
use crate::float_mode::StandardFloats;
use crate::fuel::Fuel;
use crate::host::Host;
use crate::streamed::pass::Pass;
use crate::wit::Newborn;
use crate::{animation, cost, pose};

/// Stands for the export while the host runs a pass.
const STREAM: &str = "worlds.stream";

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

    pub(super) fn play_first_tick(&mut self, opening: Opening) -> Result<(), RunError> {
        let scene = opening.scene();
        self.give_fuel();
        self.in_host("behaviour.construct", |host| opening.begin_load(host))?;
        self.call(Export::Construct(&Newborn::all_in(self.world())))?;
        let mut refusal = None;
        self.call(Export::Init(&mut refusal))?;
        if let Some(message) = refusal {
            return Err(self.error("game.init", Failure::message(&message)));
        }
        self.host.forget_changes();
        self.advance_clips()?;
        self.place_mounts()?;
        let upkeep = self.upkeep();
        self.host.world.settle();
        self.chase_target()?;
        let feel = self.host.advance_feel();
        self.count_fuel(upkeep + feel + cost::of_entities(&scene.entities));
        Ok(())
    }

    fn play_tick(&mut self, input: &Input) -> Result<(), RunError> {
        let host = &mut *self.host;
        host.world.begin_tick();
        host.take_input(input);
        host.scene_loaded = false;
        host.sounds.clear();
        host.to_update = host.world.behaviours().ids.len();
        self.check_run_limits()?;
        self.give_fuel();
        if self.host.state.streamed.is_some() {
            self.make_pass_due()?;
        }
        self.call(Export::Update)?;
        if self.host.to_update > 0 && !self.host.scene_loaded && !self.host.world.is_paused() {
            self.update_entities(self.host.to_update)?;
        }
        self.host.forget_changes();
        self.advance_clips()?;
        self.place_mounts()?;
        let upkeep = self.upkeep();
        let work = self.in_host(END_OF_TICK, |host| host.world.end_tick())?;
        let placing = work.placed as u64 * cost::placed(self.world().held_count());
        self.chase_target()?;
        let feel = self.host.advance_feel();
        self.count_fuel(upkeep + feel + placing + work.contacts as u64 * cost::CONTACT);
        Ok(())
    }

    fn make_pass_due(&mut self) -> Result<(), RunError> {
        self.host.pass = Some(Pass::default());
        if self.host.state.runs_passes {
            return Ok(());
        }
        self.finish_loads(STREAM)
    }

    /// Finishes the scene load or the pass that `export` has left, and any that a constructor
    /// begins on the way. The tick's fuel bounds that.
    #[inline(never)]
    fn finish_loads(&mut self, mut export: &'static str) -> Result<(), RunError> {
        loop {
            self.in_host(export, Host::finish_scene_load)?;
            let newborn = self.on_fuel(STREAM, |host, fuel| host.stream(fuel, &mut Vec::new()))?;
            let Some(newborn) = newborn else {
                return Ok(());
            };
            export = self.call_guest(Export::Construct(&[newborn]))?;
        }
    }

    #[inline]
    fn advance_clips(&mut self) -> Result<(), RunError> {
        if self.host.world.playing_count() == 0 || self.host.world.is_paused() {
            return Ok(());
        }
        self.in_host(END_OF_TICK, |host| {
            let tick_rate = host.content.project.manifest.tick_rate;
            animation::advance(&mut host.world, &host.state.library, tick_rate)
        })
    }

    #[inline]
    fn place_mounts(&mut self) -> Result<(), RunError> {
        if self.host.world.next_mounted(0).is_none() {
            return Ok(());
        }
        self.on_fuel(END_OF_TICK, |host, fuel| {
            let tick_rate = host.content.project.manifest.tick_rate;
            pose::place_mounts(&mut host.world, &host.state.library, tick_rate, fuel)
        })
    }

    #[inline]
    fn chase_target(&mut self) -> Result<(), RunError> {
        if self.host.state.feel.chase.is_none() {
            return Ok(());
        }
        self.on_fuel(END_OF_TICK, Host::chase_target)
    }

    /// Does work whose size the game decides, so that the tick's fuel bounds it.
    fn on_fuel<R>(
        &mut self,
        export: &'static str,
        work: impl FnOnce(&mut Host, Fuel) -> Result<R, Fault>,
    ) -> Result<R, RunError> {
        let mut left = self.fuel_left as i64;
        let done = work(&mut self.host, Fuel(Cell::from_mut(&mut left)));
        let result = done.map_err(|fault| self.fault(export, fault))?;
        self.fuel_left = left as u64;
        Ok(result)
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
        let saved = self.game.most_fuel().saturating_sub(self.host.state.debt);
        let allowed = saved.max(limits.fuel);
        if limits.run_fuel != 0 && left_in_run < allowed {
            self.fuel_limit = ("run_fuel", limits.run_fuel);
            self.fuel_given = left_in_run.min(MOST_FUEL);
        } else {
            self.fuel_limit = ("fuel", limits.fuel);
            self.fuel_given = allowed.min(MOST_FUEL);
        }
        self.fuel_left = self.fuel_given;
        self.host.log.counted_bytes = 0;
    }

    fn count_fuel(&mut self, host_work: u64) {
        let used = self.fuel_given - self.fuel_left;
        let host = &mut *self.host;
        host.state.fuel = host.state.fuel.saturating_add(used + host_work);
        let owed = host.state.debt.saturating_add(used);
        host.state.debt = owed.saturating_sub(self.game.limits().fuel);
        self.peaks.fuel = self.peaks.fuel.max(used);
        self.peaks.log_bytes = self.peaks.log_bytes.max(host.log.counted_bytes);
    }

    /// Calls an export that may change the run.
    #[inline]
    fn call(&mut self, export: Export) -> Result<(), RunError> {
        let name = self.call_guest(export)?;
        if self.host.has_unfinished_load() {
            self.finish_loads(name)?;
        }
        Ok(())
    }

    /// Returns the export's name.
    #[inline]
    fn call_guest(&mut self, export: Export) -> Result<&'static str, RunError> {
        let name = export.name();
        let called = self.guest.call(&mut self.host, export, &mut self.fuel_left);
        called.map_err(|fault| self.fault(name, fault))?;
        self.host.log.forget_note();
        Ok(name)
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
