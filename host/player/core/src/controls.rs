//! What the player's devices say, and the meaning of the keyboard's keys.

pub use vitrine_format::Key;
use vitrine_format::{Binding, Button, PadAxis};

/// Something that a person can do. A key or a pad's button is told as itself, and then as what it
/// means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// One of the eight buttons.
    Button(Button),
    /// The player's own button, which no game sees.
    Home,
    /// A key or a pad's button itself.
    Raw(Binding),
    /// A stick or a trigger stands here, in hundredths. It is never told as up.
    Lean(PadAxis, i8),
    /// A character was typed. It is never told as up.
    Typed(char),
}

impl Control {
    /// The eight buttons and Home.
    pub const ALL: [Self; 9] = [
        Self::Button(Button::Up),
        Self::Button(Button::Down),
        Self::Button(Button::Left),
        Self::Button(Button::Right),
        Self::Button(Button::A),
        Self::Button(Button::B),
        Self::Button(Button::Select),
        Self::Button(Button::Cancel),
        Self::Home,
    ];
}

/// What holds a control down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A key. A release names the same key as its press.
    Key(Key),
    /// A pad, by a number that lasts while it is plugged in.
    Pad(usize),
    /// The controls on a touch screen, or a way to type that has no keys.
    Screen,
    /// The mouse.
    Mouse,
}

/// A control went down or up. For one source and control, the two alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlEvent {
    /// The key or pad.
    pub source: Source,
    /// Whose control it is, from 0. The keyboard is player 0's.
    pub player: usize,
    /// What changed.
    pub control: Control,
    /// Whether it is now held.
    pub down: bool,
}

impl ControlEvent {
    /// The first player has typed a character.
    pub fn typed(source: Source, character: char) -> Self {
        Self {
            source,
            player: 0,
            control: Control::Typed(character),
            down: true,
        }
    }
}

/// Turns keys into player 0's controls. Ctrl+Q is Home.
#[derive(Debug, Default)]
pub struct Keys {
    held: Vec<Key>,
    /// The key that pressed each of [`Control::ALL`], while it is down.
    pressed_by: [Option<Key>; Control::ALL.len()],
}

impl Keys {
    /// Notes that a key is down or up, and appends what that changes. A repeat changes nothing,
    /// and a button stays down until all of its keys are up.
    pub fn set(&mut self, key: Key, down: bool, events: &mut Vec<ControlEvent>) {
        if self.held.contains(&key) == down {
            return;
        }
        self.held.retain(|&held| held != key);
        self.held.extend(down.then_some(key));
        events.push(raw(key, down));
        self.report(events);
    }

    /// Lets go of every key, as when the window loses the focus.
    pub fn release_all(&mut self, events: &mut Vec<ControlEvent>) {
        events.extend(self.held.drain(..).map(|key| raw(key, false)));
        self.report(events);
    }

    /// Whether a key, or either of the two that it stands for, is down.
    pub fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|&it| it == key || it.either() == key)
    }

    fn holder(&self, control: Control) -> Option<Key> {
        let mut held = self.held.iter().copied();
        match control {
            Control::Button(button) => held.find(|key| key.button() == Some(button)),
            Control::Home => (self.is_down(Key::Control) && self.is_down(Key::Q)).then_some(Key::Q),
            _ => None,
        }
    }

    fn report(&mut self, events: &mut Vec<ControlEvent>) {
        for (index, control) in Control::ALL.into_iter().enumerate() {
            let (key, down) = match (self.pressed_by[index], self.holder(control)) {
                (None, Some(key)) => (key, true),
                (Some(key), None) => (key, false),
                _ => continue,
            };
            self.pressed_by[index] = down.then_some(key);
            events.push(ControlEvent {
                source: Source::Key(key),
                player: 0,
                control,
                down,
            });
        }
    }
}

fn raw(key: Key, down: bool) -> ControlEvent {
    ControlEvent {
        source: Source::Key(key),
        player: 0,
        control: Control::Raw(Binding::Key(key)),
        down,
    }
}
