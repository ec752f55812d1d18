//! What passes between the thread that handles events and the thread that plays.
//!
//! It is state, not a queue, so nothing piles up behind a game that has stopped answering.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use vitrine_host::format::Button;
use vitrine_player_core::Controller;
use vitrine_player_core::menu::Choice;

use crate::controls::{Control, ControlEvent};

const LONGEST_SLEEP_IN_A_SCREEN: Duration = Duration::from_millis(100);
const MOST_WAITING: usize = 32;
const LEAVE: Choice = Choice::Own("Leave");
const MENU: &[Choice] = &[
    Choice::Resume,
    Choice::Restart,
    Choice::SaveState,
    Choice::LoadState,
    Choice::Screenshot,
    Choice::FrameTimes,
    Choice::Controls,
    LEAVE,
];

/// Locks state that stays usable after a panic elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct State {
    pub controller: Controller,
    pub choices: Vec<Choice>,
    /// Only the launcher and a question take presses one by one.
    pub presses: Option<Vec<Button>>,
    pub screen: [u32; 2],
    /// The frames a second that the screen shows, if it tells.
    pub screen_rate: Option<f32>,
    /// The pixel of it at which the pointer last was.
    pub pointer: Option<[f64; 2]>,
    pub needs_frame: bool,
    pub leave: bool,
    pub abandoned: bool,
    // The playing thread sets the rest.
    pub resolution: Option<[u32; 2]>,
    pub title: String,
    pub ticks: u64,
    pub frames: u64,
    pub in_game_since: Option<Instant>,
    /// The game is over, and its files are being written.
    pub closing: bool,
}

impl State {
    /// Gives an event to the launcher, the menu or the game, whichever is on top.
    pub fn handle(&mut self, event: ControlEvent) {
        if let Some(presses) = &mut self.presses {
            if let (Control::Button(button), true) = (event.control, event.down) {
                self.needs_frame = true;
                presses.push(button);
            }
            return presses.truncate(MOST_WAITING);
        }
        let before = self.controller.shown();
        let choice = self.controller.handle(event);
        self.needs_frame |= self.controller.shown() != before;
        match choice {
            // The playing thread may be stuck.
            Some(LEAVE) => self.leave = true,
            choice => {
                self.choices.extend(choice);
                self.choices.truncate(MOST_WAITING);
            }
        }
    }

    pub fn toggle_menu(&mut self) {
        if self.presses.is_some() {
            return;
        }
        self.controller.toggle_menu(MENU);
        self.needs_frame = true;
    }

    fn is_urgent(&self) -> bool {
        self.needs_frame || self.leave
    }
}

/// The player has gone on without this thread.
pub struct Abandoned;

/// What a screen of the player's own, such as the launcher, has to act on.
pub struct Turn {
    pub leave: bool,
    pub screen: [u32; 2],
    pub needs_frame: bool,
    pub presses: Vec<Button>,
}

pub struct Link {
    state: Mutex<State>,
    changed: Condvar,
}

impl Link {
    pub fn new(state: State) -> Self {
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Changes the state, and wakes the playing thread if that cannot wait for a tick.
    pub fn tell(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        change(&mut state);
        if state.is_urgent() {
            self.changed.notify_one();
        }
    }

    /// Sleeps for `time`, or until something is urgent.
    pub fn wait(&self, time: Duration) -> MutexGuard<'_, State> {
        let is_calm = |state: &mut State| !state.is_urgent();
        let woken = self.changed.wait_timeout_while(self.state(), time, is_calm);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Waits a moment for something to happen, and takes the presses and the wish for a frame.
    pub fn next_turn(&self) -> Turn {
        let mut state = self.wait(LONGEST_SLEEP_IN_A_SCREEN);
        Turn {
            leave: state.leave,
            screen: state.screen,
            needs_frame: std::mem::take(&mut state.needs_frame),
            presses: state.presses.replace(Vec::new()).unwrap_or_default(),
        }
    }

    /// Runs the game's code, which may take very long. The caller must hold no lock. If it was
    /// abandoned meanwhile it gets nothing, and must end without touching anything shared.
    pub fn in_game<R>(&self, call: impl FnOnce() -> R) -> Result<R, Abandoned> {
        self.state().in_game_since = Some(Instant::now());
        let result = call();
        let mut state = self.state();
        state.in_game_since = None;
        (!state.abandoned).then_some(result).ok_or(Abandoned)
    }
}
