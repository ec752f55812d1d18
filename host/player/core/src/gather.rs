//! Gathers the events between two ticks into one tick's input.

use vitrine_format::Input;
use vitrine_format::{Button, Buttons, MAX_PLAYERS, Pointer};

use crate::controls::Source;

/// Which buttons of a set are down, and which went both ways since the last tick.
#[derive(Clone, Copy, Debug, Default)]
struct Switches(Buttons);

impl Switches {
    fn set(&mut self, bits: u8, down: bool) {
        let buttons = &mut self.0;
        if down {
            buttons.pressed |= bits & !buttons.held;
            buttons.held |= bits;
        } else {
            buttons.released |= bits & buttons.held;
            buttons.held &= !bits;
        }
    }

    fn take(&mut self, held_before: u8) -> Buttons {
        let (held, both_ways) = (self.0.held, self.0.pressed & self.0.released);
        (self.0.pressed, self.0.released) = (0, 0);
        Buttons {
            pressed: (held & !held_before) | both_ways,
            held,
            released: (held_before & !held) | both_ways,
        }
    }
}

/// What has happened since the last tick. A tap is kept however short it is.
#[derive(Clone, Debug, Default)]
pub struct Gatherer {
    holders: Vec<(Source, usize, Button)>,
    players: [Switches; MAX_PLAYERS],
    pointer_buttons: Switches,
    position: [i32; 2],
    /// A touchpad turns the wheel by parts of a notch.
    wheel: f64,
}

impl Gatherer {
    /// Notes a press or a release. A button is down while any source holds it.
    pub fn button(&mut self, source: Source, player: usize, button: Button, down: bool) {
        let holder = (source, player, button);
        self.holders.retain(|&other| other != holder);
        self.holders.extend(down.then_some(holder));
        let mut holders = self.holders.iter();
        let is_held = holders.any(|&(_, whose, held)| (whose, held) == (player, button));
        if let Some(switches) = self.players.get_mut(player) {
            switches.set(button.bit(), is_held);
        }
    }

    /// Puts the pointer at a point of the game's resolution.
    pub fn move_pointer(&mut self, position: [i32; 2]) {
        self.position = position;
    }

    /// Notes a press or a release of the pointer's buttons, such as [`Pointer::LEFT`].
    pub fn pointer_buttons(&mut self, bits: u8, down: bool) {
        self.pointer_buttons.set(bits, down);
    }

    /// Turns the wheel; away from the person is positive.
    pub fn turn_wheel(&mut self, notches: f64) {
        if notches.is_finite() {
            self.wheel += notches;
        }
    }

    /// Lets go of everything. What is still physically down counts when it is pressed anew.
    pub fn release_all(&mut self) {
        self.holders.clear();
        for switches in self.players.iter_mut().chain([&mut self.pointer_buttons]) {
            switches.set(u8::MAX, false);
        }
    }

    /// The input of the tick after one that had `last`. It follows from `last` as a script's would,
    /// even if the run has jumped to another moment.
    pub fn take(&mut self, last: &Input) -> Input {
        let buttons = self.pointer_buttons.take(last.pointer.held);
        let wheel = self.wheel as i32;
        self.wheel = self.wheel.fract();
        Input {
            players: std::array::from_fn(|at| self.players[at].take(last.players[at].held)),
            pointer: Pointer {
                x: self.position[0],
                y: self.position[1],
                wheel,
                pressed: buttons.pressed,
                held: buttons.held,
                released: buttons.released,
            },
        }
    }
}
