//! The keyboard's keys.

use crate::input::Button;

/// A row has the key, its name in a manifest, its `KeyboardEvent.code`, its code in Linux's
/// `input-event-codes.h`, and what it types on a US keyboard without and with Shift.
macro_rules! keys {
    ($($key:ident $name:literal $code:literal $linux:literal $typed:literal,)*) => {
        /// A key's position, named by what a US keyboard has there. `Shift`, `Control` and `Alt`
        /// stand for either of two.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum Key { $($key,)* }

        const NAMES: &[(&str, Key)] = &[$(($name, Key::$key),)*];
        const CODES: &[&str] = &[$($code,)*];
        const LINUX_CODES: &[u16] = &[$($linux,)*];
        const TYPED: &[&str] = &[$($typed,)*];
    };
}

keys! {
    A "a" "KeyA" 30 "aA",
    B "b" "KeyB" 48 "bB",
    C "c" "KeyC" 46 "cC",
    D "d" "KeyD" 32 "dD",
    E "e" "KeyE" 18 "eE",
    F "f" "KeyF" 33 "fF",
    G "g" "KeyG" 34 "gG",
    H "h" "KeyH" 35 "hH",
    I "i" "KeyI" 23 "iI",
    J "j" "KeyJ" 36 "jJ",
    K "k" "KeyK" 37 "kK",
    L "l" "KeyL" 38 "lL",
    M "m" "KeyM" 50 "mM",
    N "n" "KeyN" 49 "nN",
    O "o" "KeyO" 24 "oO",
    P "p" "KeyP" 25 "pP",
    Q "q" "KeyQ" 16 "qQ",
    R "r" "KeyR" 19 "rR",
    S "s" "KeyS" 31 "sS",
    T "t" "KeyT" 20 "tT",
    U "u" "KeyU" 22 "uU",
    V "v" "KeyV" 47 "vV",
    W "w" "KeyW" 17 "wW",
    X "x" "KeyX" 45 "xX",
    Y "y" "KeyY" 21 "yY",
    Z "z" "KeyZ" 44 "zZ",
    Digit1 "1" "Digit1" 2 "1!",
    Digit2 "2" "Digit2" 3 "2@",
    Digit3 "3" "Digit3" 4 "3#",
    Digit4 "4" "Digit4" 5 "4$",
    Digit5 "5" "Digit5" 6 "5%",
    Digit6 "6" "Digit6" 7 "6^",
    Digit7 "7" "Digit7" 8 "7&",
    Digit8 "8" "Digit8" 9 "8*",
    Digit9 "9" "Digit9" 10 "9(",
    Digit0 "0" "Digit0" 11 "0)",
    Up "up" "ArrowUp" 103 "",
    Down "down" "ArrowDown" 108 "",
    Left "left" "ArrowLeft" 105 "",
    Right "right" "ArrowRight" 106 "",
    Space "space" "Space" 57 "  ",
    Enter "enter" "Enter" 28 "\n\n",
    Backspace "backspace" "Backspace" 14 "\x08\x08",
    Tab "tab" "Tab" 15 "",
    Escape "escape" "Escape" 1 "",
    Shift "shift" "" 0 "",
    ShiftLeft "left_shift" "ShiftLeft" 42 "",
    ShiftRight "right_shift" "ShiftRight" 54 "",
    Control "ctrl" "" 0 "",
    ControlLeft "left_ctrl" "ControlLeft" 29 "",
    ControlRight "right_ctrl" "ControlRight" 97 "",
    Alt "alt" "" 0 "",
    AltLeft "left_alt" "AltLeft" 56 "",
    AltRight "right_alt" "AltRight" 100 "",
    Minus "minus" "Minus" 12 "-_",
    Equal "equal" "Equal" 13 "=+",
    BracketLeft "left_bracket" "BracketLeft" 26 "[{",
    BracketRight "right_bracket" "BracketRight" 27 "]}",
    Backslash "backslash" "Backslash" 43 "\\|",
    Semicolon "semicolon" "Semicolon" 39 ";:",
    Quote "quote" "Quote" 40 "'\"",
    Backquote "backquote" "Backquote" 41 "`~",
    Comma "comma" "Comma" 51 ",<",
    Period "period" "Period" 52 ".>",
    Slash "slash" "Slash" 53 "/?",
    Insert "insert" "Insert" 110 "",
    Delete "delete" "Delete" 111 "",
    End "end" "End" 107 "",
    PageUp "page_up" "PageUp" 104 "",
    PageDown "page_down" "PageDown" 109 "",
    Numpad0 "numpad_0" "Numpad0" 82 "00",
    Numpad1 "numpad_1" "Numpad1" 79 "11",
    Numpad2 "numpad_2" "Numpad2" 80 "22",
    Numpad3 "numpad_3" "Numpad3" 81 "33",
    Numpad4 "numpad_4" "Numpad4" 75 "44",
    Numpad5 "numpad_5" "Numpad5" 76 "55",
    Numpad6 "numpad_6" "Numpad6" 77 "66",
    Numpad7 "numpad_7" "Numpad7" 71 "77",
    Numpad8 "numpad_8" "Numpad8" 72 "88",
    Numpad9 "numpad_9" "Numpad9" 73 "99",
    F1 "f1" "F1" 59 "",
    F2 "f2" "F2" 60 "",
    F3 "f3" "F3" 61 "",
    F4 "f4" "F4" 62 "",
    F5 "f5" "F5" 63 "",
    F6 "f6" "F6" 64 "",
    F7 "f7" "F7" 65 "",
    F8 "f8" "F8" 66 "",
    F9 "f9" "F9" 67 "",
    F10 "f10" "F10" 68 "",
    F12 "f12" "F12" 88 "",
    F11 "f11" "F11" 87 "",
}

/// The keypad's Enter counts as the other one.
const NUMPAD_ENTER: (&str, u16) = ("NumpadEnter", 96);

impl Key {
    /// Those that a control can have, by name. The last key, F11, is the player's own.
    pub(crate) const BINDABLE: &[(&str, Self)] = NAMES.split_at(NAMES.len() - 1).0;

    /// Every key of a keyboard, under its names in the standard for `KeyboardEvent.code`.
    pub fn codes() -> impl Iterator<Item = (&'static str, Self)> {
        let all = CODES
            .iter()
            .zip(NAMES)
            .map(|(&code, &(_, key))| (code, key));
        all.filter(|(code, _)| !code.is_empty())
            .chain([(NUMPAD_ENTER.0, Self::Enter)])
    }

    /// The key with one of those names.
    pub fn at(code: &str) -> Option<Self> {
        Self::codes().find_map(|(name, key)| (name == code).then_some(key))
    }

    /// The key with one of Linux's codes.
    pub fn at_linux(code: u16) -> Option<Self> {
        if code == NUMPAD_ENTER.1 {
            return Some(Self::Enter);
        }
        let index = LINUX_CODES.iter().position(|&it| it == code && it != 0)?;
        Some(NAMES[index].1)
    }

    /// Its name in a manifest.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// What it types on a US keyboard.
    pub fn typed(self, is_shifted: bool) -> Option<char> {
        TYPED[self as usize].chars().nth(is_shifted.into())
    }

    /// Whether it has a part in typing, and so holds no control while a game asks for text.
    pub fn is_for_typing(self) -> bool {
        self.typed(false).is_some() || self.either() == Self::Shift || self == Self::AltRight
    }

    /// The key that stands for this one and its twin, or else this one.
    pub fn either(self) -> Self {
        match self {
            Self::ShiftLeft | Self::ShiftRight => Self::Shift,
            Self::ControlLeft | Self::ControlRight => Self::Control,
            Self::AltLeft | Self::AltRight => Self::Alt,
            other => other,
        }
    }

    /// Which of the eight buttons it holds, if any.
    pub fn button(self) -> Option<Button> {
        Some(match self.either() {
            Self::Up | Self::W => Button::Up,
            Self::Down | Self::S => Button::Down,
            Self::Left | Self::A => Button::Left,
            Self::Right | Self::D => Button::Right,
            Self::Space | Self::Z => Button::A,
            Self::X | Self::Shift => Button::B,
            Self::Enter | Self::Tab => Button::Select,
            Self::Escape | Self::Backspace => Button::Cancel,
            _ => return None,
        })
    }
}
