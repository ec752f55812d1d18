//! Makes one keyboard of several, from Linux's key codes.

use crate::controls::{ControlEvent, Key, Keys, Source};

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
        let Some(key) = Key::at_linux(code) else {
            return;
        };
        // A repeat without a press is of a key from before the start, such as the shell's Enter.
        if let 0 | 1 = value {
            self.held.retain(|&held| held != (keyboard, key));
            self.held.extend((value == 1).then_some((keyboard, key)));
            self.report(key, events);
        }
        if value != 0 && !self.keys.is_down(Key::Control) {
            let typed = key.typed(self.keys.is_down(Key::Shift));
            events.extend(typed.map(|it| ControlEvent::typed(Source::Key(key), it)));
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
