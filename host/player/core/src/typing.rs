//! Takes a player's keys and pad for typing, while the game asks for their text.

use vitrine_format::{Button, Key};

use crate::controls::{Control, ControlEvent, Source};
use crate::screen_keys::ScreenKeys;

/// What becomes of an event.
pub enum Use {
    Game,
    Types(char),
    Nothing,
}

/// One player's.
#[derive(Default)]
pub struct Typing {
    is_asked: bool,
    /// A console's own buttons may be a keyboard of a few keys.
    is_console: bool,
    /// Whether the last press was of something that has no letters.
    needs_screen: bool,
    /// The last press has only brought up the keyboard on the screen.
    has_just_shown: bool,
    screen: ScreenKeys,
    /// The keys that went down to type. One that was held before does not repeat into the text.
    keys: Vec<Key>,
}

impl Typing {
    pub fn new(is_console: bool) -> Self {
        Self {
            is_console,
            needs_screen: is_console,
            ..Self::default()
        }
    }

    pub fn ask(&mut self, is_asked: bool) {
        self.is_asked = is_asked;
        if !is_asked {
            self.screen = ScreenKeys::default();
            self.keys.clear();
        }
    }

    pub fn screen(&self) -> Option<ScreenKeys> {
        (self.is_asked && self.needs_screen).then_some(self.screen)
    }

    fn works_screen(&self, source: Source) -> bool {
        match source {
            Source::Pad(_) => true,
            Source::Key(Key::Up | Key::Down | Key::Left | Key::Right) => self.is_console,
            Source::Key(Key::Space) => self.is_console && self.needs_screen,
            _ => false,
        }
    }

    pub fn take_in(&mut self, event: ControlEvent) -> Use {
        let ControlEvent {
            source,
            control,
            down,
            ..
        } = event;
        let works_screen = self.works_screen(source);
        if let (Control::Raw(_), true) = (control, down) {
            self.has_just_shown = !self.needs_screen;
            self.needs_screen = works_screen || self.is_console && !self.is_asked;
        }
        if let (Source::Key(key), Control::Raw(_)) = (source, control) {
            self.keys.retain(|&it| it != key);
            self.keys
                .extend((down && self.is_asked && !works_screen).then_some(key));
        }
        match (control, source) {
            (Control::Typed(_), _) if !self.is_asked => Use::Nothing,
            (Control::Typed(_), Source::Key(key)) if !self.keys.contains(&key) => Use::Nothing,
            (Control::Typed(character), _) => Use::Types(character),
            _ if !self.is_asked || !down => Use::Game,
            _ if works_screen => self.work_screen(control),
            (_, Source::Key(key)) if key.is_for_typing() => Use::Nothing,
            _ => Use::Game,
        }
    }

    /// Cancel stays the game's, as Escape does, and so does what is none of the eight buttons.
    fn work_screen(&mut self, control: Control) -> Use {
        match control {
            Control::Button(Button::Cancel) => Use::Game,
            Control::Button(_) if self.has_just_shown => Use::Nothing,
            Control::Button(button) => self.screen.press(button).map_or(Use::Nothing, Use::Types),
            Control::Raw(binding) if binding.button().is_some_and(|it| it != Button::Cancel) => {
                Use::Nothing
            }
            _ => Use::Game,
        }
    }
}
