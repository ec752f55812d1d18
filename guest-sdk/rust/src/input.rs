//! The pads and the pointer during the current tick. The free functions read the first pad.

use glam::{IVec2, Vec2};

use crate::host::input::{self as host, PadState, PointerState};
use crate::mirror;

/// A button of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// D-pad up.
    Up,
    /// D-pad down.
    Down,
    /// D-pad left.
    Left,
    /// D-pad right.
    Right,
    /// The main action.
    A,
    /// The second action.
    B,
    /// Menu.
    Select,
    /// Back.
    Cancel,
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerButton {
    /// The main button, or a touch.
    Left,
    /// The second button.
    Right,
    /// The wheel's button.
    Middle,
}

fn has(set: u8, bit: u8) -> bool {
    set >> bit & 1 != 0
}

/// One player's buttons. A tap within one tick is pressed and released, but never down.
#[derive(Clone, Copy, Debug)]
pub struct Pad(PadState);

impl Pad {
    /// Whether a button is down at the end of this tick.
    pub fn down(self, button: Button) -> bool {
        has(self.0.held.bits(), button as u8)
    }

    /// Whether it went down in this tick.
    pub fn just_pressed(self, button: Button) -> bool {
        has(self.0.pressed.bits(), button as u8)
    }

    /// Whether it came up in this tick.
    pub fn just_released(self, button: Button) -> bool {
        has(self.0.released.bits(), button as u8)
    }

    /// Right minus left, and up minus down. A diagonal is not normalised.
    pub fn dpad(self) -> Vec2 {
        let axis = |plus, minus| f32::from(i8::from(self.down(plus)) - i8::from(self.down(minus)));
        Vec2::new(
            axis(Button::Right, Button::Left),
            axis(Button::Up, Button::Down),
        )
    }
}

/// The mouse or touch screen.
#[derive(Clone, Copy, Debug)]
pub struct Pointer(PointerState);

impl Pointer {
    /// From the top left, in the project's `resolution`.
    pub fn position(self) -> IVec2 {
        IVec2::new(self.0.x, self.0.y)
    }

    /// Notches turned in this tick; away from the player is positive.
    pub fn wheel(self) -> i32 {
        self.0.wheel
    }

    /// Whether a button is down at the end of this tick.
    pub fn down(self, button: PointerButton) -> bool {
        has(self.0.held.bits(), button as u8)
    }

    /// Whether it went down in this tick.
    pub fn just_pressed(self, button: PointerButton) -> bool {
        has(self.0.pressed.bits(), button as u8)
    }

    /// Whether it came up in this tick.
    pub fn just_released(self, button: PointerButton) -> bool {
        has(self.0.released.bits(), button as u8)
    }
}

/// The pad of player 0 to 3. Any other is idle.
pub fn player(index: u32) -> Pad {
    Pad(match index {
        0..4 => mirror::cached(|cache| &mut cache.pads[index as usize], || host::pad(index)),
        _ => host::pad(index),
    })
}

/// The pointer.
pub fn pointer() -> Pointer {
    Pointer(host::pointer())
}

/// Whether a button is down at the end of this tick.
pub fn down(button: Button) -> bool {
    player(0).down(button)
}

/// Whether a button went down in this tick.
pub fn just_pressed(button: Button) -> bool {
    player(0).just_pressed(button)
}

/// Whether a button came up in this tick.
pub fn just_released(button: Button) -> bool {
    player(0).just_released(button)
}

/// Right minus left, and up minus down. A diagonal is not normalised.
pub fn dpad() -> Vec2 {
    player(0).dpad()
}
