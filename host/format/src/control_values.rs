//! What one player does in a tick beyond the eight buttons: actions, axes, motion and text.

use std::fmt;

/// The most actions that a game can declare.
pub const MAX_ACTIONS: usize = 32;
/// The most axes that a game can declare.
pub const MAX_AXES: usize = 8;
/// An axis goes from minus this to this.
pub const FULL_AXIS: i8 = 100;

/// One player's actions during a tick, as sets with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions {
    /// Went down during the tick.
    pub pressed: u32,
    /// Are down at its end.
    pub held: u32,
    /// Went up during it.
    pub released: u32,
}

impl Actions {
    /// Takes some down or up. Those that are so already do not change.
    pub fn set(&mut self, bits: u32, down: bool) {
        if down {
            self.pressed |= bits & !self.held;
            self.held |= bits;
        } else {
            self.released |= bits & self.held;
            self.held &= !bits;
        }
    }

    pub(crate) fn following(self, held_before: u32) -> Self {
        let changed = self.held ^ held_before;
        Self {
            pressed: self.pressed | changed & self.held,
            held: self.held,
            // One that ends as it began was released only if it was pressed too.
            released: changed & (self.released | held_before) | !changed & self.pressed,
        }
    }
}

/// What a player types in one tick: printable characters, [`BACKSPACE`](Self::BACKSPACE) and
/// [`ENTER`](Self::ENTER).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Typed {
    /// UTF-8, and then zeros.
    bytes: [u8; Self::MOST_BYTES],
}

impl Typed {
    /// The most UTF-8 in one tick.
    pub const MOST_BYTES: usize = 32;
    /// Takes back the character before it.
    pub const BACKSPACE: char = '\x08';
    /// Ends a line.
    pub const ENTER: char = '\n';

    /// Whether a character can be typed.
    pub fn allows(character: char) -> bool {
        !character.is_control() || matches!(character, Self::BACKSPACE | Self::ENTER)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        let end = self.bytes.iter().position(|&byte| byte == 0);
        str::from_utf8(&self.bytes[..end.unwrap_or(Self::MOST_BYTES)]).unwrap_or_default()
    }

    /// Adds as much of the start of `text` as fits and [is allowed](Self::allows), and returns
    /// the rest.
    pub fn add<'a>(&mut self, text: &'a str) -> &'a str {
        let start = self.as_str().len();
        let fitting = &text[..text.floor_char_boundary(Self::MOST_BYTES - start)];
        let length = fitting
            .find(|it| !Self::allows(it))
            .unwrap_or(fitting.len());
        self.bytes[start..start + length].copy_from_slice(&text.as_bytes()[..length]);
        &text[length..]
    }
}

impl fmt::Debug for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// One player's [controls](crate::Controls), motion and text during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlValues {
    /// The actions.
    pub actions: Actions,
    /// The axes, each within [`FULL_AXIS`] of zero.
    pub axes: [i8; MAX_AXES],
    /// How far the mouse moved, right and down.
    pub motion: [i16; 2],
    /// What was typed.
    pub text: Typed,
}

impl ControlValues {
    /// The next tick's if nothing happens: actions stay held, and axes stay where they are.
    #[inline]
    pub fn carried_over(&self) -> Self {
        Self {
            actions: Actions {
                held: self.actions.held,
                ..Actions::default()
            },
            axes: self.axes,
            ..Self::default()
        }
    }

    /// Adds to the motion.
    pub fn move_by(&mut self, by: [i16; 2]) {
        self.motion = [0, 1].map(|at| self.motion[at].saturating_add(by[at]));
    }

    pub(crate) fn following(&self, before: &Self) -> Self {
        Self {
            actions: self.actions.following(before.actions.held),
            axes: self.axes.map(|value| value.clamp(-FULL_AXIS, FULL_AXIS)),
            ..*self
        }
    }
}

/// What a game asks of the devices, as of the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    /// The players whose text it read in that tick, with a bit for each.
    pub typing: u8,
    /// Whether it has captured the pointer.
    pub captures: bool,
}
