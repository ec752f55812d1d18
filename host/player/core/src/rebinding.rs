//! The menu's page of controls.

use vitrine_format::{Binding, Button, Device, Key, Rebound};

use crate::bindings::Bindings;
use crate::controls::Control;
use crate::held::{PRESSES, RELEASES};
use crate::menu::Page;

const RESET: &str = "Reset all";
const BACK: &str = "Back";

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Choosing,
    Listening,
    /// This is still down, and what it means as a button must not work the page.
    Heard(Binding),
}

pub struct Rebinding {
    cursor: usize,
    stage: Stage,
    /// Whether it lists a pad's bindings.
    on_pad: bool,
}

impl Rebinding {
    pub fn new(on_pad: bool) -> Self {
        Self {
            cursor: 0,
            stage: Stage::Choosing,
            on_pad,
        }
    }

    pub fn is_listening(&self) -> bool {
        self.stage == Stage::Listening
    }

    /// Returns whether the page stays open.
    pub fn take_in(&mut self, control: Control, down: bool, bindings: &mut Bindings) -> bool {
        match (self.stage, control) {
            (Stage::Choosing, Control::Raw(it)) if down => self.on_pad = it.device() == Device::Pad,
            (Stage::Choosing, Control::Button(button)) if down => {
                return self.press(button, bindings);
            }
            (Stage::Listening, Control::Raw(it)) if down => self.hear(it, bindings),
            (Stage::Listening, Control::Lean(axis, to)) if to.saturating_abs() > PRESSES => {
                self.hear(Binding::Lean(axis, to.signum()), bindings);
            }
            (Stage::Heard(heard), Control::Raw(it)) if it == heard && !down => {
                self.stage = Stage::Choosing;
            }
            (Stage::Heard(Binding::Lean(heard, _)), Control::Lean(axis, to))
                if axis == heard && to.saturating_abs() < RELEASES =>
            {
                self.stage = Stage::Choosing;
            }
            _ => {}
        }
        true
    }

    /// A row was clicked. Returns whether the page stays open.
    pub fn choose(&mut self, row: usize, bindings: &mut Bindings) -> bool {
        if std::mem::replace(&mut self.stage, Stage::Choosing) == Stage::Listening {
            return true;
        }
        self.cursor = row;
        self.press(Button::A, bindings)
    }

    fn hear(&mut self, binding: Binding, bindings: &mut Bindings) {
        self.stage = Stage::Heard(binding);
        if binding != Binding::Key(Key::Escape) && binding.name().is_some() {
            self.on_pad = binding.device() == Device::Pad;
            bindings.rebind(self.cursor, binding);
        }
    }

    fn press(&mut self, button: Button, bindings: &mut Bindings) -> bool {
        let slots = bindings.labels().len();
        let rows = slots + 2;
        match button {
            Button::Up => self.cursor = (self.cursor + rows - 1) % rows,
            Button::Down => self.cursor = (self.cursor + 1) % rows,
            Button::A | Button::Select if self.cursor < slots => self.stage = Stage::Listening,
            Button::A | Button::Select if self.cursor == slots => {
                bindings.rebound = Rebound::default()
            }
            Button::Left | Button::Right => {}
            _ => return false,
        }
        true
    }

    pub fn page(&self, bindings: &Bindings) -> Page {
        let row = |(slot, label): (usize, &str)| {
            let detail = if self.is_listening() && slot == self.cursor {
                "press one...".into()
            } else {
                bindings.describe(slot, self.on_pad)
            };
            (label.to_owned(), detail)
        };
        let last = [RESET, BACK].map(|label| (label.to_owned(), String::new()));
        Page {
            rows: bindings.labels().enumerate().map(row).chain(last).collect(),
            cursor: self.cursor,
            hint: if self.is_listening() {
                "Escape keeps what it has"
            } else {
                "Choose one, then press its new key"
            },
            is_listening: self.is_listening(),
        }
    }
}
