//! A tick's input.

use crate::control_values::{Actions, ControlValues};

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

impl From<Buttons> for Actions {
    fn from(buttons: Buttons) -> Self {
        Self {
            pressed: buttons.pressed.into(),
            held: buttons.held.into(),
            released: buttons.released.into(),
        }
    }
}

/// The first eight.
impl From<Actions> for Buttons {
    fn from(actions: Actions) -> Self {
        Self {
            pressed: actions.pressed as u8,
            held: actions.held as u8,
            released: actions.released as u8,
        }
    }
}

/// All of one player's part in an [`Input`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerInput {
    /// The eight buttons.
    pub buttons: Buttons,
    /// The rest.
    pub controls: ControlValues,
}

impl From<Buttons> for PlayerInput {
    fn from(buttons: Buttons) -> Self {
        Self {
            buttons,
            ..Self::default()
        }
    }
}

impl PlayerInput {
    /// The next tick's if nothing happens.
    pub fn carried_over(&self) -> Self {
        Self {
            buttons: Buttons {
                held: self.buttons.held,
                ..Buttons::default()
            },
            controls: self.controls.carried_over(),
        }
    }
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
    /// Each player's buttons. In a game that declares controls, a run derives them from those.
    pub players: [Buttons; MAX_PLAYERS],
    /// Each player's controls, motion and text.
    pub controls: [ControlValues; MAX_PLAYERS],
    /// The one pointer.
    pub pointer: Pointer,
}

impl Input {
    /// The part of a player below [`MAX_PLAYERS`].
    pub fn player(&self, player: usize) -> PlayerInput {
        PlayerInput {
            buttons: self.players[player],
            controls: self.controls[player],
        }
    }

    /// Replaces that part.
    pub fn set_player(&mut self, player: usize, input: PlayerInput) {
        self.players[player] = input.buttons;
        self.controls[player] = input.controls;
    }

    /// The next tick's input if nothing happens: what is held stays held.
    #[inline]
    pub fn carried_over(&self) -> Self {
        Self {
            players: self.players.map(|Buttons { held, .. }| Buttons {
                held,
                ..Buttons::default()
            }),
            controls: self.controls.each_ref().map(ControlValues::carried_over),
            pointer: Pointer {
                wheel: 0,
                pressed: 0,
                released: 0,
                ..self.pointer
            },
        }
    }
}
