//! What the players do during the current tick. The free functions are about the first.
//!
//! ```no_run
//! # use vitrine_sdk::input;
//! # let mut name = String::new();
//! let run = input::axis("move");
//! let jumps = input::just_pressed("jump");
//! let is_named = input::edit(&mut name, 12);
//! ```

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

/// What can be held: a [`Button`], or the name of an action of the manifest's `controls`.
/// An unknown name fails the run.
pub trait Control {
    /// Whether it went down in this tick, is down at its end, and came up in it.
    fn state(self, pad: Pad) -> (bool, bool, bool);
}

impl Control for Button {
    #[inline]
    fn state(self, pad: Pad) -> (bool, bool, bool) {
        let sets = [pad.buttons.pressed, pad.buttons.held, pad.buttons.released];
        sets.map(|set| has(set.bits(), self as u8)).into()
    }
}

impl Control for &str {
    fn state(self, pad: Pad) -> (bool, bool, bool) {
        host::action(self, pad.player)
    }
}

/// One player's controls. A tap within one tick is pressed and released, but never down.
#[derive(Clone, Copy, Debug)]
pub struct Pad {
    player: u32,
    buttons: PadState,
}

impl Pad {
    /// Whether a button or an action is down at the end of this tick.
    pub fn down(self, control: impl Control) -> bool {
        control.state(self).1
    }

    /// Whether it went down in this tick.
    pub fn just_pressed(self, control: impl Control) -> bool {
        control.state(self).0
    }

    /// Whether it came up in this tick.
    pub fn just_released(self, control: impl Control) -> bool {
        control.state(self).2
    }

    /// An axis of the manifest's `controls`, from -1 to 1. An unknown name fails the run.
    pub fn axis(self, name: &str) -> f32 {
        host::axis(name, self.player) as f32 / 100.0
    }

    /// How far the mouse moved in this tick, right and down.
    pub fn motion(self) -> IVec2 {
        host::motion(self.player).into()
    }

    /// What was typed in this tick; `'\x08'` is Backspace and `'\n'` is Enter. For as long as every
    /// update calls it, the player's keys type and work no controls.
    pub fn text(self) -> String {
        host::text(self.player)
    }

    /// Applies this tick's [`text`](Self::text) to a line of at most `most` characters, and returns
    /// whether Enter has ended it.
    pub fn edit(self, line: &mut String, most: usize) -> bool {
        for character in self.text().chars() {
            match character {
                '\n' => return true,
                '\x08' => _ = line.pop(),
                _ if line.chars().count() < most => line.push(character),
                _ => {}
            }
        }
        false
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
    let buttons = match index {
        0..4 => mirror::cached(|cache| &mut cache.pads[index as usize], || host::pad(index)),
        _ => host::pad(index),
    };
    Pad {
        player: index,
        buttons,
    }
}

/// The pointer.
pub fn pointer() -> Pointer {
    Pointer(host::pointer())
}

/// Whether a button or an action is down at the end of this tick.
pub fn down(control: impl Control) -> bool {
    player(0).down(control)
}

/// Whether it went down in this tick.
pub fn just_pressed(control: impl Control) -> bool {
    player(0).just_pressed(control)
}

/// Whether it came up in this tick.
pub fn just_released(control: impl Control) -> bool {
    player(0).just_released(control)
}

/// Right minus left, and up minus down. A diagonal is not normalised.
pub fn dpad() -> Vec2 {
    player(0).dpad()
}

/// An axis of the manifest's `controls`, from -1 to 1.
pub fn axis(name: &str) -> f32 {
    player(0).axis(name)
}

/// How far the mouse moved in this tick, right and down.
pub fn motion() -> IVec2 {
    player(0).motion()
}

/// As [`Pad::text`].
pub fn text() -> String {
    player(0).text()
}

/// As [`Pad::edit`].
pub fn edit(line: &mut String, most: usize) -> bool {
    player(0).edit(line, most)
}

/// Hides the pointer and keeps it in the window, so that its [`motion`] has no end; or frees it.
pub fn capture_pointer(captured: bool) {
    host::capture_pointer(captured);
}

/// The names that can be [held](Control): the actions, and the buttons that are in use.
pub fn action_names() -> Vec<String> {
    host::action_names()
}

/// The names of the axes.
pub fn axis_names() -> Vec<String> {
    host::axis_names()
}
