//! A tick's input, and scripts of it.

use std::sync::Arc;

/// How many can play at once.
pub const MAX_PLAYERS: usize = 4;

/// The longest scenario, and the last tick of an input file.
pub const MAX_TICKS: u64 = 1_000_000;

pub(crate) const PAD_BUTTONS: &[(&str, u8)] = &[
    ("up", Button::Up.bit()),
    ("down", Button::Down.bit()),
    ("left", Button::Left.bit()),
    ("right", Button::Right.bit()),
    ("a", Button::A.bit()),
    ("b", Button::B.bit()),
    ("select", Button::Select.bit()),
    ("cancel", Button::Cancel.bit()),
];
pub(crate) const POINTER_BUTTONS: &[(&str, u8)] = &[
    ("left", Pointer::LEFT),
    ("right", Pointer::RIGHT),
    ("middle", Pointer::MIDDLE),
];

/// One of a player's buttons, in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// D-pad up.
    Up,
    /// D-pad down.
    Down,
    /// D-pad left.
    Left,
    /// D-pad right.
    Right,
    /// The first action button.
    A,
    /// The second action button.
    B,
    /// Menu.
    Select,
    /// Back.
    Cancel,
}

impl Button {
    /// Its bit in a [`Buttons`] set.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One player's buttons during a tick, as sets of [`Button::bit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    /// Went down during the tick.
    pub pressed: u8,
    /// Are down at its end.
    pub held: u8,
    /// Went up during it.
    pub released: u8,
}

/// The pointer during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// From the left, in the project's `resolution`.
    pub x: i32,
    /// From the top, in the project's `resolution`.
    pub y: i32,
    /// The steps that the wheel turned during the tick.
    pub wheel: i32,
    /// The buttons that went down during the tick.
    pub pressed: u8,
    /// The buttons that are down at its end.
    pub held: u8,
    /// The buttons that went up during it.
    pub released: u8,
}

impl Pointer {
    /// The bit of the left button.
    pub const LEFT: u8 = 1;
    /// The bit of the right button.
    pub const RIGHT: u8 = 2;
    /// The bit of the middle button.
    pub const MIDDLE: u8 = 4;

    pub(crate) fn buttons(self) -> Buttons {
        Buttons {
            pressed: self.pressed,
            held: self.held,
            released: self.released,
        }
    }

    pub(crate) fn with_buttons(self, buttons: Buttons) -> Self {
        Self {
            pressed: buttons.pressed,
            held: buttons.held,
            released: buttons.released,
            ..self
        }
    }
}

/// All that a game learns of the outside in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Each player's buttons.
    pub players: [Buttons; MAX_PLAYERS],
    /// The one pointer.
    pub pointer: Pointer,
}

impl Input {
    /// The next tick's input if nothing happens: what is held stays held.
    #[inline]
    pub fn carried_over(&self) -> Self {
        Self {
            players: self.players.map(|Buttons { held, .. }| Buttons {
                held,
                ..Buttons::default()
            }),
            pointer: Pointer {
                wheel: 0,
                pressed: 0,
                released: 0,
                ..self.pointer
            },
        }
    }
}

/// The input of every tick of a run. Cheap to clone; the default presses nothing.
#[derive(Clone, Debug, Default)]
pub struct InputScript {
    /// The ticks in which something happens, rising.
    pub(crate) changes: Arc<[(u64, Input)]>,
    /// How many changes lie at or before the tick last asked for.
    pub(crate) cursor: usize,
}

impl InputScript {
    /// The input of `tick`. Any tick may be asked for; the one after the last costs O(1).
    #[inline]
    pub fn input(&mut self, tick: u64) -> Input {
        let due = |index: usize| self.changes.get(index).is_some_and(|&(at, _)| at <= tick);
        let mut cursor = self.cursor + usize::from(due(self.cursor));
        if due(cursor) || (cursor > 0 && !due(cursor - 1)) {
            cursor = self.changes.partition_point(|&(at, _)| at <= tick);
        }
        self.cursor = cursor;
        match self.changes[..cursor].last() {
            Some(&(at, input)) if at == tick => input,
            Some((_, input)) => input.carried_over(),
            None => Input::default(),
        }
    }
}
