//! Checks that a game survives rollback: every tick is played, rewound and played again.

use vitrine_format::Input;
use vitrine_world::TraceWriter;

use crate::error::{RestoreError, RunError};
use crate::run::Run;
use crate::snapshot::Snapshot;

/// How often the rewind goes by way of a snapshot file, which costs the whole memory.
const FILE_EVERY: u64 = 50;

/// Why a rewind check did not pass.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RewindError {
    /// A tick went another way the second time. That is a fault of the host, never of the game.
    #[error("tick {tick} differs after a rewind, in {part}")]
    Differs {
        /// The tick.
        tick: u64,
        /// Where it shows.
        part: &'static str,
    },
    /// The game failed.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// A snapshot did not restore.
    #[error(transparent)]
    Restore(#[from] RestoreError),
}

impl Run {
    /// Plays one tick twice, with a rollback between, and compares the trace and the whole state.
    ///
    /// # Errors
    /// If the two differ, or the game fails.
    pub fn step_with_rewind(&mut self, input: &Input) -> Result<(), RewindError> {
        self.step_twice(input, |run, before| match before.tick() % FILE_EVERY {
            0 => run.restore(&Snapshot::from_bytes(&before.to_bytes(), run.game())?),
            _ => run.restore(before),
        })
    }

    fn step_twice(
        &mut self,
        input: &Input,
        restore: impl FnOnce(&mut Self, &Snapshot) -> Result<(), RestoreError>,
    ) -> Result<(), RewindError> {
        let before = self.snapshot()?;
        let first = self.step_and_look(input)?;
        restore(self, &before)?;
        let second = self.step_and_look(input)?;
        let part = (first.0 != second.0)
            .then_some("the trace")
            .or_else(|| first.1.difference(&second.1));
        part.map_or(Ok(()), |part| {
            Err(RewindError::Differs {
                tick: before.tick() + 1,
                part,
            })
        })
    }

    fn step_and_look(&mut self, input: &Input) -> Result<(String, Snapshot), RunError> {
        self.step(input)?;
        Ok((
            self.trace(&mut TraceWriter::default())?.to_owned(),
            self.snapshot()?,
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use vitrine_format::{Files, pack};
    use vitrine_rewrite::Facts;

    use super::*;
    use crate::engine::{Clock, Engine, Export, Guest, GuestState, Program};
    use crate::error::LoadError;
    use crate::fault::Fault;
    use crate::game::Game;
    use crate::host::Host;
    use crate::image::{Image, PAGE_BYTES};
    use crate::limits::Limits;

    /// A game without any wasm. From tick 3 a global counts, and from tick 5 a byte of memory.
    #[derive(Default)]
    struct Counter {
        facts: Facts,
        global: u8,
        byte: u8,
    }

    impl Engine for Counter {
        fn limits(&self) -> Limits {
            Limits::default()
        }

        fn clock(&self) -> Clock {
            || Duration::ZERO
        }

        fn compile(&self, _: &[u8]) -> Result<Box<dyn Program>, LoadError> {
            Ok(Box::new(Self::default()))
        }
    }

    impl Program for Counter {
        fn facts(&self) -> &Facts {
            &self.facts
        }

        fn start(&self, _: &mut Host) -> Result<(Box<dyn Guest>, u64), Fault> {
            Ok((Box::new(Self::default()), 0))
        }
    }

    impl Guest for Counter {
        fn call(&mut self, host: &mut Host, _: Export, _: &mut u64) -> Result<(), Fault> {
            self.global += u8::from(host.world.tick() >= 3);
            self.byte += u8::from(host.world.tick() >= 5);
            Ok(())
        }

        fn observe(&mut self, _: &mut Host, _: Export, _: &mut u64) -> Result<(), Fault> {
            Ok(())
        }

        fn take_upkeep(&mut self) -> u64 {
            0
        }

        fn snapshot(&mut self) -> Result<GuestState, Fault> {
            let mut memory = Image::zeroed(1);
            memory.set_page(0, &[self.byte; PAGE_BYTES]);
            let slots = vec![self.global];
            Ok(GuestState { memory, slots })
        }

        fn restore(&mut self, state: &GuestState) -> Result<(), Fault> {
            self.global = state.slots[0];
            self.byte = state
                .memory
                .used_pages()
                .next()
                .map_or(0, |(_, page)| page[0]);
            Ok(())
        }

        fn memory_bytes(&self) -> usize {
            PAGE_BYTES
        }

        fn deepest(&self) -> u64 {
            0
        }
    }

    fn first_difference(leave_out: fn(&mut Snapshot, Snapshot)) -> Option<String> {
        let scene =
            r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#;
        let manifest = r#"{"vitrine": "project/1", "name": "counter"}"#;
        let files = Files::new([
            ("vitrine.json", manifest),
            ("assets/scenes/main.scene.json", scene),
        ]);
        let game = Game::load(
            &pack(b"\0asm\x0d\0\x01\0", &files.unwrap()),
            &Counter::default(),
        )
        .unwrap();
        let mut run = game.start(&game.default_start()).unwrap();
        let restore = |run: &mut Run, before: &Snapshot| {
            let mut partial = before.clone();
            leave_out(&mut partial, run.snapshot().unwrap());
            run.restore(&partial)
        };
        (0..9)
            .find_map(|_| run.step_twice(&Input::default(), restore).err())
            .map(|error| error.to_string())
    }

    #[test]
    fn a_field_left_out_of_a_restore_is_caught_at_its_tick() {
        assert_eq!(first_difference(|_, _| {}), None);
        let without = |leave_out| first_difference(leave_out).unwrap();
        assert_eq!(
            without(|kept, now| kept.guest.slots = now.guest.slots),
            "tick 3 differs after a rewind, in the game's globals"
        );
        assert_eq!(
            without(|kept, now| kept.guest.memory = now.guest.memory),
            "tick 5 differs after a rewind, in the game's memory"
        );
        assert_eq!(
            without(|kept, now| kept.host.fuel = now.host.fuel),
            "tick 1 differs after a rewind, in the host's state"
        );
        assert_eq!(
            without(|kept, now| kept.world = now.world),
            "tick 1 differs after a rewind, in the trace"
        );
    }
}
