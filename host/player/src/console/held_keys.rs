//! Makes one keyboard of several, from Linux's key codes.

use crate::controls::{ControlEvent, Key, Keys};

/// The keys that are down on any keyboard. A key is up once it is up on all of them.
#[derive(Debug, Default)]
pub struct HeldKeys {
    held: Vec<(usize, Key)>,
    keys: Keys,
}

impl HeldKeys {
    /// Takes in an `EV_KEY` event of the keyboard numbered `keyboard`: its `value` is 0 for a
    /// release, 1 for a press and 2 for a repeat.
    pub fn set(&mut self, keyboard: usize, code: u16, value: i32, events: &mut Vec<ControlEvent>) {
        // A repeat without a press is of a key from before the start, such as the shell's Enter.
        if let (Some(key), 0 | 1) = (key_at(code), value) {
            self.held.retain(|&held| held != (keyboard, key));
            self.held.extend((value == 1).then_some((keyboard, key)));
            self.report(key, events);
        }
    }

    /// Lets go of a keyboard's keys.
    pub fn unplug(&mut self, keyboard: usize, events: &mut Vec<ControlEvent>) {
        while let Some(index) = self.held.iter().position(|held| held.0 == keyboard) {
            let (_, key) = self.held.remove(index);
            self.report(key, events);
        }
    }

    fn report(&mut self, key: Key, events: &mut Vec<ControlEvent>) {
        let down = self.held.iter().any(|held| held.1 == key);
        self.keys.set(key, down, events);
    }
}

/// The codes are those of `linux/input-event-codes.h`.
pub(super) fn key_at(code: u16) -> Option<Key> {
    Some(match code {
        1 => Key::Escape,
        14 => Key::Backspace,
        15 => Key::Tab,
        16 => Key::Q,
        17 => Key::W,
        28 | 96 => Key::Enter,
        29 => Key::ControlLeft,
        30 => Key::A,
        31 => Key::S,
        32 => Key::D,
        42 => Key::ShiftLeft,
        44 => Key::Z,
        45 => Key::X,
        54 => Key::ShiftRight,
        57 => Key::Space,
        87 => Key::F11,
        97 => Key::ControlRight,
        103 => Key::Up,
        105 => Key::Left,
        106 => Key::Right,
        108 => Key::Down,
        _ => return None,
    })
}
