//! Gathers the events between two ticks into one tick's input.

use vitrine_format::{
    Actions, Button, Buttons, ControlValues, Input, MAX_AXES, MAX_PLAYERS, Pointer, Typed,
};

use crate::controls::Source;

/// What is typed beyond this, before the ticks have taken it, is dropped.
const MOST_WAITING_TEXT: usize = 1024;

/// Which buttons of a set are down, and which went both ways since the last tick.
#[derive(Clone, Copy, Debug, Default)]
struct Switches(Actions);

impl Switches {
    fn set(&mut self, bits: u8, down: bool) {
        self.0.set(bits.into(), down);
    }

    fn take_buttons(&mut self, held_before: u8) -> Buttons {
        self.take(held_before.into()).into()
    }

    fn take(&mut self, held_before: u32) -> Actions {
        let (held, both_ways) = (self.0.held, self.0.pressed & self.0.released);
        (self.0.pressed, self.0.released) = (0, 0);
        Actions {
            pressed: (held & !held_before) | both_ways,
            held,
            released: (held_before & !held) | both_ways,
        }
    }
}

/// One player's controls, motion and text since the last tick.
#[derive(Clone, Debug, Default)]
struct Gathered {
    actions: Switches,
    axes: [i8; MAX_AXES],
    /// The furthest that each axis has gone.
    peaks: [i8; MAX_AXES],
    motion: [f64; 2],
    text: String,
}

impl Gathered {
    fn take(&mut self, last: &ControlValues) -> ControlValues {
        let peaks = std::mem::take(&mut self.peaks);
        let was_tapped = |at: usize| self.axes[at] == 0 && last.axes[at] == 0;
        let axes = std::array::from_fn(|at| {
            if was_tapped(at) {
                peaks[at]
            } else {
                self.axes[at]
            }
        });
        let motion = self.motion.map(|it| it as i16);
        self.motion = self.motion.map(f64::fract);
        let mut text = Typed::default();
        self.text = text.add(&self.text).to_owned();
        ControlValues {
            actions: self.actions.take(last.actions.held),
            axes,
            motion,
            text,
        }
    }
}

/// What has happened since the last tick. A tap is kept however short it is.
#[derive(Clone, Debug, Default)]
pub struct Gatherer {
    holders: Vec<(Source, usize, Button)>,
    players: [Switches; MAX_PLAYERS],
    controls: [Gathered; MAX_PLAYERS],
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

    /// Forgets the eight buttons, their taps too.
    pub(crate) fn drop_buttons(&mut self) {
        self.holders.clear();
        self.players = Default::default();
    }

    /// Notes which of a player's actions are held, and where their axes stand.
    pub(crate) fn set_controls(&mut self, player: usize, actions: u32, axes: [i8; MAX_AXES]) {
        let gathered = &mut self.controls[player];
        gathered.actions.0.set(actions, true);
        gathered.actions.0.set(!actions, false);
        for ((peak, was), now) in gathered.peaks.iter_mut().zip(gathered.axes).zip(axes) {
            if now != was && now.unsigned_abs() > peak.unsigned_abs() {
                *peak = now;
            }
        }
        gathered.axes = axes;
    }

    /// What does not fit the next tick waits for those after it.
    pub(crate) fn add_text(&mut self, player: usize, character: char) {
        let text = &mut self.controls[player].text;
        if Typed::allows(character) && text.len() < MOST_WAITING_TEXT {
            text.push(character);
        }
    }

    pub(crate) fn drop_text(&mut self, player: usize) {
        self.controls[player].text.clear();
    }

    /// The mouse is the first player's.
    pub(crate) fn add_motion(&mut self, by: [f64; 2]) {
        for (motion, by) in self.controls[0].motion.iter_mut().zip(by) {
            if (*motion + by).is_finite() {
                *motion += by;
            }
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
        for player in 0..MAX_PLAYERS {
            self.set_controls(player, 0, [0; MAX_AXES]);
        }
    }

    /// The input of the tick after one that had `last`. It follows from `last` as a script's would,
    /// even if the run has jumped to another moment.
    pub fn take(&mut self, last: &Input) -> Input {
        let buttons = self.pointer_buttons.take_buttons(last.pointer.held);
        let wheel = self.wheel as i32;
        self.wheel = self.wheel.fract();
        Input {
            players: std::array::from_fn(|at| self.players[at].take_buttons(last.players[at].held)),
            controls: std::array::from_fn(|at| self.controls[at].take(&last.controls[at])),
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
