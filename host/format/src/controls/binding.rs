//! What on a keyboard, a mouse or a pad can work a control.

use std::fmt;

use super::key::Key;
use crate::input::{Button, POINTER_BUTTONS};

/// A pad's buttons, by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftStick,
    RightStick,
    Start,
    Select,
    Back,
    /// The player's own, which no control can have.
    Mode,
}

/// A pad's sticks, on which right and up are positive, and its triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// One thing that works an action, or one direction of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// A key.
    Key(Key),
    /// A button of the mouse, by its bit in a [`Pointer`](crate::Pointer).
    Mouse(u8),
    /// A button of a pad.
    Pad(PadButton),
    /// A trigger, or a stick to one side, whose sign is -1 or 1.
    Lean(PadAxis, i8),
}

/// What a [`Binding`] is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Device {
    Keyboard,
    Mouse,
    Pad,
}

pub(super) const PAD_BINDINGS: &[(&str, Binding)] = &[
    ("south", Binding::Pad(PadButton::South)),
    ("east", Binding::Pad(PadButton::East)),
    ("west", Binding::Pad(PadButton::West)),
    ("north", Binding::Pad(PadButton::North)),
    ("dpad_up", Binding::Pad(PadButton::Up)),
    ("dpad_down", Binding::Pad(PadButton::Down)),
    ("dpad_left", Binding::Pad(PadButton::Left)),
    ("dpad_right", Binding::Pad(PadButton::Right)),
    ("left_shoulder", Binding::Pad(PadButton::LeftShoulder)),
    ("right_shoulder", Binding::Pad(PadButton::RightShoulder)),
    ("left_trigger", Binding::Lean(PadAxis::LeftTrigger, 1)),
    ("right_trigger", Binding::Lean(PadAxis::RightTrigger, 1)),
    ("left_stick", Binding::Pad(PadButton::LeftStick)),
    ("right_stick", Binding::Pad(PadButton::RightStick)),
    ("start", Binding::Pad(PadButton::Start)),
    ("select", Binding::Pad(PadButton::Select)),
    ("back", Binding::Pad(PadButton::Back)),
    ("left_x-", Binding::Lean(PadAxis::LeftX, -1)),
    ("left_x+", Binding::Lean(PadAxis::LeftX, 1)),
    ("left_y-", Binding::Lean(PadAxis::LeftY, -1)),
    ("left_y+", Binding::Lean(PadAxis::LeftY, 1)),
    ("right_x-", Binding::Lean(PadAxis::RightX, -1)),
    ("right_x+", Binding::Lean(PadAxis::RightX, 1)),
    ("right_y-", Binding::Lean(PadAxis::RightY, -1)),
    ("right_y+", Binding::Lean(PadAxis::RightY, 1)),
];

impl PadButton {
    /// Which of the eight buttons it is, if any.
    pub fn button(self) -> Option<Button> {
        Some(match self {
            Self::Up => Button::Up,
            Self::Down => Button::Down,
            Self::Left => Button::Left,
            Self::Right => Button::Right,
            Self::South => Button::A,
            Self::East => Button::B,
            Self::Start => Button::Select,
            Self::Select | Self::Back => Button::Cancel,
            _ => return None,
        })
    }
}

impl Binding {
    /// Every one that a control can have, with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let keys = Key::BINDABLE.iter();
        let mouse = POINTER_BUTTONS.iter();
        keys.map(|&(name, key)| (name, Self::Key(key)))
            .chain(mouse.map(|&(name, bit)| (name, Self::Mouse(bit))))
            .chain(PAD_BINDINGS.iter().copied())
    }

    /// Its name in a manifest, unless it is the player's own.
    pub fn name(self) -> Option<&'static str> {
        Self::all().find_map(|(name, it)| (it == self).then_some(name))
    }

    /// What it is part of.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) => Device::Mouse,
            Self::Pad(_) | Self::Lean(..) => Device::Pad,
        }
    }

    /// Which of the eight buttons it is, if any.
    pub fn button(self) -> Option<Button> {
        match self {
            Self::Key(key) => key.button(),
            Self::Pad(button) => button.button(),
            Self::Mouse(_) | Self::Lean(..) => None,
        }
    }
}

/// Its device and its name, such as `key space`.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let device = match self.device() {
            Device::Keyboard => "key",
            Device::Mouse => "mouse",
            Device::Pad => "pad",
        };
        write!(f, "{device} {}", self.name().unwrap_or_default())
    }
}
