//! What each seat does in a tick, and how that becomes the game's one input.

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Controls, Input, MAX_PLAYERS, PlayerInput, Pointer};

/// One seat's part in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatInput {
    /// Its buttons, controls, motion and text.
    pub player: PlayerInput,
    /// Its own pointer, if it moves, turns or has a button down in this tick.
    pub pointer: Option<Pointer>,
}

/// Every seat's part. An empty seat does nothing.
pub type Seats = [SeatInput; MAX_PLAYERS];

impl From<PlayerInput> for SeatInput {
    fn from(player: PlayerInput) -> Self {
        let pointer = None;
        Self { player, pointer }
    }
}

impl SeatInput {
    /// The next tick's if nothing happens.
    pub fn carried_over(&self) -> Self {
        let held = self.pointer.filter(|pointer| pointer.held != 0);
        Self {
            player: self.player.carried_over(),
            pointer: held.map(|pointer| Pointer {
                wheel: 0,
                pressed: 0,
                released: 0,
                ..pointer
            }),
        }
    }

    /// Whether one tick can hold this and a later one: it has one press of each button, and only so
    /// much text.
    pub(crate) fn has_room_for(&self, later: &Self) -> bool {
        let [first, second] = [self.player, later.player];
        let presses_again = first.buttons.pressed & second.buttons.pressed != 0
            || first.controls.actions.pressed & second.controls.actions.pressed != 0;
        // A click must stay where it was made.
        let moves_a_click =
            self.pointer.is_some_and(|it| it.pressed != 0) && later.pointer.is_some();
        let mut text = first.controls.text;
        !presses_again && !moves_a_click && text.add(second.controls.text.as_str()).is_empty()
    }

    /// This and a later one in a single tick, for when both come late.
    pub(crate) fn then(&self, mut later: Self) -> Self {
        let earlier = &self.player;
        let PlayerInput { buttons, controls } = &mut later.player;
        buttons.pressed |= earlier.buttons.pressed;
        buttons.released |= earlier.buttons.released;
        controls.actions.pressed |= earlier.controls.actions.pressed;
        controls.actions.released |= earlier.controls.actions.released;
        controls.move_by(earlier.controls.motion);
        let text = std::mem::replace(&mut controls.text, earlier.controls.text);
        controls.text.add(text.as_str());
        later.pointer = match (self.pointer, later.pointer) {
            (Some(first), Some(second)) => Some(Pointer {
                wheel: first.wheel.saturating_add(second.wheel),
                pressed: first.pressed | second.pressed,
                released: first.released | second.released,
                ..second
            }),
            (Some(first), None) => Some(Pointer { held: 0, ..first }),
            (None, second) => second,
        };
        later
    }

    /// Appends it.
    pub fn write(&self, out: &mut Writer) {
        self.player.write(out);
        out.option(self.pointer, |out, pointer| pointer.write(out));
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If it is cut short, or no player could give it.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self {
            player: PlayerInput::read(from)?,
            pointer: from.option(Pointer::read)?,
        })
    }
}

/// The game's input for a tick, given where its pointer was `before`.
///
/// A game has one pointer. A seat that is dragging keeps it, and otherwise a click beats a move.
/// Among equals it goes to the one nearest to where it was, and then to the lowest seat.
pub fn merge(controls: &Controls, seats: &Seats, before: Pointer) -> Input {
    let claim = |pointer: &Pointer| {
        let was_down = (pointer.held | pointer.released) & !pointer.pressed != 0;
        let distance =
            u64::from(pointer.x.abs_diff(before.x)) + u64::from(pointer.y.abs_diff(before.y));
        (!was_down, pointer.pressed == 0, distance)
    };
    let used = seats.iter().filter_map(|seat| seat.pointer);
    let resting = Pointer {
        x: before.x,
        y: before.y,
        ..Pointer::default()
    };
    let mut input = Input {
        pointer: used.min_by_key(claim).unwrap_or(resting),
        ..Input::default()
    };
    for (index, seat) in seats.iter().enumerate() {
        input.set_player(index, controls.admit(seat.player));
    }
    input
}

/// Turns one machine's input into its seat's, tick by tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocalSeat {
    /// What it was last given.
    pub last: Input,
}

impl LocalSeat {
    /// The part of `player` in the next tick's input, with the pointer if that is in use.
    pub fn next(&mut self, input: Input, player: usize) -> SeatInput {
        let pointer = input.pointer;
        let is_used = pointer.held != 0 || pointer != self.last.carried_over().pointer;
        self.last = input;
        SeatInput {
            player: input.player(player),
            pointer: is_used.then_some(pointer),
        }
    }
}
