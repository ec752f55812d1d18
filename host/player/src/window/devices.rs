//! A window's keyboard and pointer, where a game has a say in them.

use vitrine_host::format::Typed;
use winit::event::KeyEvent;
use winit::keyboard::{Key as Meaning, NamedKey, PhysicalKey};
use winit::window::{CursorGrabMode, Window};

use crate::Notes;
use crate::controls::{ControlEvent, Key, Keys, Source};

/// What the window was last told.
#[derive(Default)]
pub struct Modes {
    is_typing: bool,
    captures: bool,
    /// X11, which can only confine the pointer, then tells of each motion twice.
    is_told_twice: bool,
}

impl Modes {
    pub fn set_typing(&mut self, window: &Window, is_typing: bool) {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            window.set_ime_allowed(is_typing);
        }
    }

    /// What a motion of the mouse itself counts for, while the pointer is captured.
    pub fn motion(&self, (right, down): (f64, f64)) -> Option<[f64; 2]> {
        let share = if self.is_told_twice { 0.5 } else { 1.0 };
        self.captures.then_some([right * share, down * share])
    }

    pub fn set_capture(&mut self, window: &Window, captures: bool, notes: &Notes) {
        if std::mem::replace(&mut self.captures, captures) == captures {
            return;
        }
        window.set_cursor_visible(!captures);
        // Each system has at least one of the two ways.
        let grab = |mode| window.set_cursor_grab(mode);
        let grabbed = if captures {
            let locked = grab(CursorGrabMode::Locked);
            self.is_told_twice = cfg!(target_os = "linux") && locked.is_err();
            locked.or_else(|_| grab(CursorGrabMode::Confined))
        } else {
            grab(CursorGrabMode::None)
        };
        if let Err(error) = grabbed {
            notes.warn_once(
                "capture",
                format!("the pointer cannot be captured: {error}"),
            );
        }
    }
}

pub fn key_at(position: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = position else {
        return None;
    };
    // winit names its keys after the standard for browsers.
    Key::at(&format!("{code:?}"))
}

/// Appends what a press or a repeat types, in the person's own layout.
pub fn add_typed(event: &KeyEvent, keys: &Keys, events: &mut Vec<ControlEvent>) {
    // Ctrl with Alt is AltGr on Windows.
    if keys.is_down(Key::Control) && !keys.is_down(Key::Alt) {
        return;
    }
    let source = key_at(event.physical_key).map_or(Source::Screen, Source::Key);
    let typed = |character| ControlEvent::typed(source, character);
    match event.logical_key {
        Meaning::Named(NamedKey::Backspace) => events.push(typed(Typed::BACKSPACE)),
        Meaning::Named(NamedKey::Enter) => events.push(typed(Typed::ENTER)),
        _ => events.extend(event.text.iter().flat_map(|text| text.chars()).map(typed)),
    }
}
