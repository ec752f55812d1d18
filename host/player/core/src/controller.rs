//! Gives what a person does to the menu while that is open, and otherwise to the game.

use vitrine_format::Button;

use crate::controls::Source;
use crate::gather::Gatherer;
use crate::menu::{Choice, Menu};

/// The input of the next tick, and the menu over it.
#[derive(Default)]
pub struct Controller {
    /// What the game will get.
    pub input: Gatherer,
    /// The menu, while it is open.
    pub menu: Option<Menu>,
}

impl Controller {
    /// A button went down or up. If that makes a choice, the menu closes.
    pub fn button(
        &mut self,
        source: Source,
        player: usize,
        button: Button,
        down: bool,
    ) -> Option<Choice> {
        let Some(menu) = &mut self.menu else {
            self.input.button(source, player, button, down);
            return None;
        };
        let choice = down.then(|| menu.press(button))??;
        self.menu = None;
        Some(choice)
    }

    /// Closes the menu, or opens this one. The game runs on with nothing held.
    pub fn toggle_menu(&mut self, menu: Menu) {
        self.menu = self.menu.xor(Some(menu));
        self.input.release_all();
    }

    /// The pointer is at this point of the game's resolution.
    pub fn move_pointer(&mut self, position: [i32; 2]) {
        if self.menu.is_none() {
            self.input.move_pointer(position);
        }
    }

    /// One of the pointer's buttons, by its bit, went down or up.
    pub fn pointer_button(&mut self, bit: u8, down: bool) {
        self.input.pointer_buttons(bit, down && self.menu.is_none());
    }

    /// The wheel turned; away from the person is positive.
    pub fn turn_wheel(&mut self, notches: f64) {
        if self.menu.is_none() {
            self.input.turn_wheel(notches);
        }
    }
}
