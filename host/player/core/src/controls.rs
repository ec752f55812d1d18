//! What the player's devices say, and the meaning of the keyboard's keys.

use vitrine_format::Button;

/// Something that a person can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// One of the game's buttons.
    Button(Button),
    /// The player's own button, which no game sees.
    Home,
}

impl Control {
    /// Every one.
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
    /// The controls on a touch screen.
    Screen,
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

/// A key's position, named by what a US keyboard has there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    W,
    A,
    S,
    D,
    Space,
    Z,
    X,
    ShiftLeft,
    ShiftRight,
    Enter,
    Tab,
    Escape,
    Backspace,
    ControlLeft,
    ControlRight,
    Q,
    F11,
}

impl Key {
    /// Each key under its names in the standard for a browser's `KeyboardEvent.code`.
    pub const CODES: [(&str, Self); 22] = [
        ("ArrowUp", Self::Up),
        ("ArrowDown", Self::Down),
        ("ArrowLeft", Self::Left),
        ("ArrowRight", Self::Right),
        ("KeyW", Self::W),
        ("KeyA", Self::A),
        ("KeyS", Self::S),
        ("KeyD", Self::D),
        ("Space", Self::Space),
        ("KeyZ", Self::Z),
        ("KeyX", Self::X),
        ("ShiftLeft", Self::ShiftLeft),
        ("ShiftRight", Self::ShiftRight),
        ("Enter", Self::Enter),
        ("NumpadEnter", Self::Enter),
        ("Tab", Self::Tab),
        ("Escape", Self::Escape),
        ("Backspace", Self::Backspace),
        ("ControlLeft", Self::ControlLeft),
        ("ControlRight", Self::ControlRight),
        ("KeyQ", Self::Q),
        ("F11", Self::F11),
    ];

    /// The key with one of those names.
    pub fn at(code: &str) -> Option<Self> {
        let known = Self::CODES.iter().find(|(name, _)| *name == code);
        known.map(|&(_, key)| key)
    }

    /// The game's button that this key holds, if any.
    pub fn button(self) -> Option<Button> {
        Some(match self {
            Self::Up | Self::W => Button::Up,
            Self::Down | Self::S => Button::Down,
            Self::Left | Self::A => Button::Left,
            Self::Right | Self::D => Button::Right,
            Self::Space | Self::Z => Button::A,
            Self::X | Self::ShiftLeft | Self::ShiftRight => Button::B,
            Self::Enter | Self::Tab => Button::Select,
            Self::Escape | Self::Backspace => Button::Cancel,
            Self::ControlLeft | Self::ControlRight | Self::Q | Self::F11 => return None,
        })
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
        self.held.retain(|&held| held != key);
        self.held.extend(down.then_some(key));
        self.report(events);
    }

    /// Lets go of every key, as when the window loses the focus.
    pub fn release_all(&mut self, events: &mut Vec<ControlEvent>) {
        self.held.clear();
        self.report(events);
    }

    fn holder(&self, control: Control) -> Option<Key> {
        let mut held = self.held.iter().copied();
        match control {
            Control::Button(button) => held.find(|key| key.button() == Some(button)),
            Control::Home => {
                let ctrl = held.any(|key| matches!(key, Key::ControlLeft | Key::ControlRight));
                (ctrl && self.held.contains(&Key::Q)).then_some(Key::Q)
            }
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
