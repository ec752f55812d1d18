//! Checks that a game survives rollback: every tick is played, rewound and played again.

use vitrine_format::Input;
use vitrine_world::TraceWriter;

use crate::{RestoreError, Run, RunError, Snapshot};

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
    use vitrine_format::{Files, pack};

    use super::*;
    use crate::{Game, Options, build};

    /// From tick 3 a global counts, from tick 5 a word of memory, and in tick 7 it draws a number.
    const UPDATE: &str = r#"#update")
        (if (i64.ge_u (call $tick) (i64.const 3)) (then (global.set $g (i32.add (global.get $g) (i32.const 1)))))
        (if (i64.ge_u (call $tick) (i64.const 5))
            (then (i32.store (i32.const 9000) (i32.add (i32.load (i32.const 9000)) (i32.const 1)))))
        (if (i64.eq (call $tick) (i64.const 7)) (then (drop (call $random)))))"#;
    const PRELUDE: &str = r#"(module
        (import "vitrine:game/run@1.0.0" "tick" (func $tick (result i64)))
        (import "vitrine:game/random@1.0.0" "next-u64" (func $random (result i64)))
        (global $g (mut i32) (i32.const 0))"#;

    fn first_difference(leave_out: fn(&mut Snapshot, Snapshot)) -> Option<String> {
        let text = include_str!("build/idle.wat")
            .replacen("(module", PRELUDE, 1)
            .replacen("#update\"))", UPDATE, 1);
        let code = build::componentize(&wat::parse_str(text).unwrap()).unwrap();
        let scene =
            r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#;
        let manifest = r#"{"vitrine": "project/1", "name": "counter"}"#;
        let files = Files::new([
            ("vitrine.json", manifest),
            ("assets/scenes/main.scene.json", scene),
        ]);
        let game = Game::load(&pack(&code, &files.unwrap()), &Options::default()).unwrap();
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
            without(|kept, now| kept.session.fuel = now.session.fuel),
            "tick 1 differs after a rewind, in the host's state"
        );
        assert_eq!(
            without(|kept, now| kept.world = now.world),
            "tick 1 differs after a rewind, in the trace"
        );
    }
}
