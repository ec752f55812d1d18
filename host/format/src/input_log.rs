//! Input gathered as it happens.

use crate::{
    Actions, Buttons, Input, MAX_TICKS, Pointer,
    binary::{Malformed, Reader, Writer},
    input_script::{Changes, InputScript},
};

const POINTER_BITS: u8 = Pointer::LEFT | Pointer::RIGHT | Pointer::MIDDLE;

/// The input of ticks 1, 2, 3 and so on. A tick in which nothing happens takes no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    changes: Changes,
    /// The next tick's input if nothing happens.
    carried_over: Input,
    ticks: u64,
}

impl InputLog {
    /// The last tick that it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Adds the next tick's input, made to [follow](Input::following) the one before, and returns
    /// that. At [`MAX_TICKS`] the log is full: it adds nothing and returns `None`.
    pub fn push(&mut self, input: &Input) -> Option<Input> {
        if self.ticks == MAX_TICKS {
            return None;
        }
        self.ticks += 1;
        let before = self.carried_over;
        let input = input.following(&before);
        if input != before {
            self.changes.push(self.ticks, &input);
            self.carried_over = input.carried_over();
        }
        Some(input)
    }

    /// A script that gives the same input.
    pub fn script(&self) -> InputScript {
        InputScript::of(self.changes.clone())
    }

    /// Appends the log to a binary file.
    pub fn write(&self, out: &mut Writer) {
        out.u64(self.ticks);
        out.list(self.changes.iter(), |out, (tick, input)| {
            out.u32(tick as u32);
            input.write(out);
        });
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If the bytes end early, or hold input that no log could.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut log = Self::default();
        let ticks = from.u64()?;
        Malformed::unless(ticks <= MAX_TICKS, "its input has too many ticks")?;
        from.list(("changes of input", ticks as usize), |from| {
            let tick = u64::from(from.u32()?);
            let input = Input::read(from)?;
            let in_order = log.ticks < tick && tick <= ticks;
            Malformed::unless(in_order, "its input is out of order")?;
            log.ticks = tick - 1;
            let possible = log.push(&input) == Some(input);
            Malformed::unless(possible, "its buttons contradict the tick before")
        })?;
        Ok(Self { ticks, ..log })
    }
}

impl Input {
    /// The nearest input that events could give in the tick after `before`. What is held stays as
    /// it is; a press or release that this implies is added, and a release of nothing is dropped.
    /// Input that already follows is unchanged.
    pub fn following(&self, before: &Self) -> Self {
        let pointer = self.pointer.buttons().following(before.pointer.held);
        Self {
            players: std::array::from_fn(|player| {
                self.players[player].following(before.players[player].held)
            }),
            controls: std::array::from_fn(|player| {
                self.controls[player].following(&before.controls[player])
            }),
            pointer: self.pointer.with_buttons(Buttons {
                pressed: pointer.pressed & POINTER_BITS,
                held: pointer.held & POINTER_BITS,
                released: pointer.released & POINTER_BITS,
            }),
        }
    }
}

impl Buttons {
    fn following(self, held_before: u8) -> Self {
        Actions::from(self).following(held_before.into()).into()
    }
}
