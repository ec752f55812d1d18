//! The side of the player that handles events. It never waits for a game.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use vitrine_host::format::{DebugFile, escape, read_file};
use vitrine_host::{Game, Options};

use crate::console::signals;
use crate::controls::{Control, ControlEvent};
use crate::launcher::Launcher;
use crate::link::{Link, State, lock};
use crate::recorder::Recorder;
use crate::shared::Shared;
use crate::sound::Speaker;
use crate::{
    Cartridge, Display, Home, Notes, PlayError, Program, Settings, Viewport, session, shelf,
};

/// A game that is to be left is abandoned once one call into it has lasted this long.
const PATIENCE: Duration = Duration::from_secs(2);
/// It always has this long to notice, which is enough to break off a reload.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);
/// It is abandoned after this long, whatever holds up its thread.
const LAST_PATIENCE: Duration = Duration::from_secs(30);
const LAUNCHER_PERF_PERIOD: Duration = Duration::from_secs(10);

/// The window's title while it shows no game.
pub(crate) const OWN_TITLE: &str = "Vitrine";

/// What a playing thread leaves behind.
enum Ending {
    Left,
    Chose(std::path::PathBuf),
}

/// The launcher or a game, on its thread.
struct Activity {
    link: Arc<Link>,
    thread: Option<JoinHandle<Result<Ending, PlayError>>>,
    is_game: bool,
    asked_to_leave: Option<Instant>,
}

/// Plays a [`Program`] on another thread. Give it events, and [`poll`](Self::poll) it often.
pub struct Player {
    shared: Arc<Shared>,
    activity: Activity,
    launcher: Option<(Arc<Mutex<Launcher>>, Options)>,
    home: Home,
    title: String,
    quitting: bool,
}

impl Activity {
    fn spawn(
        shared: &Arc<Shared>,
        (screen, is_game): ([u32; 2], bool),
        title: &str,
        work: impl FnOnce(&Shared, &Link) -> Result<Ending, PlayError> + Send + 'static,
    ) -> Result<Self, PlayError> {
        let link = Arc::new(Link::new(State {
            screen,
            needs_frame: true,
            presses: (!is_game).then(Vec::new),
            title: title.into(),
            ..State::default()
        }));
        let (shared, its_link) = (shared.clone(), link.clone());
        let thread = std::thread::Builder::new()
            .name("game".into())
            .stack_size(8 << 20)
            .spawn(move || work(&shared, &its_link))
            .map_err(|error| PlayError::Internal(error.to_string()))?;
        Ok(Self {
            link,
            thread: Some(thread),
            is_game,
            asked_to_leave: None,
        })
    }

    fn game(
        shared: &Arc<Shared>,
        screen: [u32; 2],
        title: &str,
        load: impl FnOnce() -> Result<Cartridge, PlayError> + Send + 'static,
    ) -> Result<Self, PlayError> {
        Self::spawn(shared, (screen, true), title, |shared, link| {
            let Ok(cartridge) = link.in_game(load) else {
                return Ok(Ending::Left);
            };
            session::play(cartridge?, shared, link).map(|()| Ending::Left)
        })
    }

    fn launcher(
        shared: &Arc<Shared>,
        screen: [u32; 2],
        launcher: &Arc<Mutex<Launcher>>,
    ) -> Result<Self, PlayError> {
        let launcher = launcher.clone();
        Self::spawn(shared, (screen, false), OWN_TITLE, move |shared, link| {
            let chosen = shelf::choose(&mut lock(&launcher), shared, link)?;
            Ok(chosen.map_or(Ending::Left, Ending::Chose))
        })
    }

    /// Gives up on the thread if it is to leave and does not. It ends when its game next returns.
    fn abandon_if_stuck(&mut self) -> bool {
        let mut state = self.link.state();
        if !state.leave || state.closing {
            return false;
        }
        let asked = *self.asked_to_leave.get_or_insert_with(Instant::now);
        let in_game = state.in_game_since.map(|since| since.elapsed());
        let patience = match in_game > Some(PATIENCE) {
            true => LEAST_PATIENCE,
            false => LAST_PATIENCE,
        };
        state.abandoned = asked.elapsed() > patience;
        state.abandoned
    }
}

fn load(path: &Path, options: &Options) -> Result<Cartridge, PlayError> {
    let file = read_file(path, options.limits.largest_game_file())?;
    // A bad one costs only the lines of a trap.
    let debug_file = DebugFile::read_beside(path, &file).unwrap_or_default();
    let game = Game::load(&file, &options.with_debug_file(debug_file))?;
    Ok(Cartridge::new(game, path))
}

impl Player {
    /// How often to poll it, and the pads.
    pub const POLL_EVERY: Duration = Duration::from_millis(4);

    /// Opens the sound device and begins. The settings' display is not looked at.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn start(
        program: Program,
        mut settings: Settings,
        display: Display,
        notes: &Notes,
    ) -> Result<Self, PlayError> {
        if matches!(program, Program::Launcher { .. }) {
            settings.perf_period.get_or_insert(LAUNCHER_PERF_PERIOD);
        }
        let (speaker, silence) = Speaker::open_or_wait();
        if let Some(error) = silence {
            notes.warn(format_args!(
                "playing in silence until there is a device: {error}"
            ));
        }
        let recorder = settings.record.clone().map(Recorder::start).transpose();
        let recorder = recorder.map_err(|error| PlayError::Internal(error.to_string()))?;
        let screen = display.size();
        let shared = Arc::new(Shared {
            settings,
            notes: notes.clone(),
            display: Mutex::new(display),
            speaker: Mutex::new(speaker),
            saves: Mutex::default(),
            recorder,
            began: Instant::now(),
            shot_is_taken: Mutex::default(),
        });
        let (activity, launcher) = match program {
            Program::Game(cartridge) => {
                let title = cartridge.game.project().manifest.title.clone();
                let activity = Activity::game(&shared, screen, &title, || Ok(*cartridge))?;
                (activity, None)
            }
            Program::Launcher { folder, options } => {
                let launcher = Arc::new(Mutex::new(Launcher::scan(folder)));
                let activity = Activity::launcher(&shared, screen, &launcher)?;
                (activity, Some((launcher, *options)))
            }
        };
        Ok(Self {
            shared,
            activity,
            launcher,
            home: Home::default(),
            title: String::new(),
            quitting: false,
        })
    }

    fn tell(&self, change: impl FnOnce(&mut State)) {
        self.activity.link.tell(change);
    }

    /// Something was done on a keyboard or a pad.
    pub fn control(&mut self, event: ControlEvent) {
        let ControlEvent { source, down, .. } = event;
        match event.control {
            Control::Home => {
                if self.home.set(source, down, Instant::now()) && self.activity.is_game {
                    self.tell(|state| match self.shared.settings.no_overlay {
                        true => state.leave = true,
                        false => state.toggle_menu(),
                    });
                }
            }
            _ => self.tell(|state| state.handle(event)),
        }
    }

    /// Whether the keyboard types, so that an input method is wanted.
    pub fn is_typing(&self) -> bool {
        self.activity.link.state().controller.is_typing()
    }

    /// Whether the pointer is to be captured.
    pub fn captures(&self) -> bool {
        self.activity.link.state().controller.captures()
    }

    /// The mouse itself has moved this far. It counts while the pointer is captured.
    pub fn move_mouse(&self, by: [f64; 2]) {
        self.tell(|state| state.controller.move_mouse(by));
    }

    /// The pointer is at this pixel of the screen.
    pub fn move_pointer(&self, point: [f64; 2]) {
        self.tell(|state| {
            let was = state.pointer.replace(point).unwrap_or(point);
            if state.controller.captures() {
                state.pointer = None;
            } else {
                state
                    .controller
                    .move_mouse([0, 1].map(|at| point[at] - was[at]));
            }
            let viewport = state
                .resolution
                .and_then(|size| Viewport::new(size, state.screen));
            if let Some(viewport) = viewport {
                state.controller.move_pointer(viewport.to_game(point));
            }
        });
    }

    /// One of the pointer's buttons, by its bit, went down or up.
    pub fn pointer_button(&self, bit: u8, down: bool) {
        self.tell(|state| state.controller.pointer_button(bit, down));
    }

    /// The wheel turned; away from the person is positive.
    pub fn turn_wheel(&self, notches: f64) {
        self.tell(|state| state.controller.turn_wheel(notches));
    }

    /// The window has lost the focus, and will not hear of releases.
    pub fn lose_focus(&self) {
        self.tell(|state| state.controller.release_all());
        let text = "the window lost the focus, so its keys were released; the game goes on";
        self.shared.notes.warn_once("focus", text);
    }

    /// The screen has a new size, which may be empty.
    pub fn resize(&self, size: [u32; 2]) {
        if size.contains(&0) {
            let text = "the window has no area, so nothing is drawn; the game goes on";
            self.shared.notes.warn_once("area", text);
        }
        self.tell(|state| (state.screen, state.needs_frame) = (size, true));
    }

    /// The window is on a screen that shows this many frames a second.
    pub fn set_screen_rate(&self, rate: Option<f32>) {
        self.tell(|state| state.screen_rate = rate);
    }

    /// The screen has lost its picture.
    pub fn redraw(&self) {
        self.tell(|state| state.needs_frame = true);
    }

    /// Leaves the game, and the launcher too.
    pub fn quit(&mut self) {
        self.quitting = true;
        self.tell(|state| state.leave = true);
    }

    /// The title for a window, if it has changed since the last call.
    pub fn new_title(&mut self) -> Option<&str> {
        let title = escape(&self.activity.link.state().title);
        (title != self.title).then(|| {
            self.title = title;
            self.title.as_str()
        })
    }

    /// Does what is due. Once it returns a result the player is over.
    pub fn poll(&mut self) -> Option<Result<(), PlayError>> {
        let time_limit = self.shared.settings.time_limit;
        if signals::leave_requested() || time_limit.is_some_and(|t| self.shared.began.elapsed() > t)
        {
            self.quit();
        }
        if self.home.take_long_hold(Instant::now()) {
            self.tell(|state| state.leave = true);
        }
        let mut ending = match self.activity.thread.take_if(|thread| thread.is_finished()) {
            Some(thread) => thread
                .join()
                .unwrap_or_else(|_| Err(PlayError::Internal("its game thread panicked".into()))),
            None if self.activity.abandon_if_stuck() => {
                self.shared.notes.warn("the game had stopped answering");
                Ok(Ending::Left)
            }
            None => return None,
        };
        if self.activity.is_game {
            match (self.close_game(), &ending) {
                (Ok(()), _) => {}
                (Err(unwritten), Ok(_)) => ending = Err(unwritten),
                (Err(unwritten), Err(_)) => self.shared.notes.warn(unwritten),
            }
        }
        match self.go_on(ending) {
            Ok(true) => None,
            Ok(false) if self.shared.owes_shot() => {
                let text = "the shot was not written, since no frame could be drawn for it";
                self.shared.notes.warn(text);
                Some(Ok(()))
            }
            over => Some(over.map(drop)),
        }
    }

    /// Ends at once, for a system that is about to end the process. The saves and the recording are
    /// kept up to the last whole tick.
    ///
    /// # Errors
    /// If the recording cannot be written.
    pub fn end(self) -> Result<(), PlayError> {
        // The game's thread may be waiting for this one, to draw, so nothing waits for it.
        self.tell(|state| (state.leave, state.abandoned) = (true, true));
        if self.activity.is_game {
            self.close_game()
        } else {
            Ok(())
        }
    }

    fn close_game(&self) -> Result<(), PlayError> {
        let closed = self.shared.close_game();
        let state = self.activity.link.state();
        let (frames, ticks, title) = (state.frames, state.ticks, escape(&state.title));
        self.shared.notes.say(format_args!(
            "left after {frames} frames and {ticks} ticks; the title was \"{title}\""
        ));
        closed
    }

    /// Starts what follows an activity, and returns whether anything does.
    fn go_on(&mut self, ending: Result<Ending, PlayError>) -> Result<bool, PlayError> {
        let Some((launcher, options)) = self.launcher.as_ref().filter(|_| !self.quitting) else {
            return ending.map(|_| false);
        };
        let screen = self.activity.link.state().screen;
        self.activity = match ending {
            Ok(Ending::Chose(path)) => {
                let options = options.clone();
                Activity::game(&self.shared, screen, OWN_TITLE, move || {
                    load(&path, &options)
                })?
            }
            ending if !self.activity.is_game => return ending.map(|_| false),
            ending => {
                if let Err(error) = ending {
                    self.shared.notes.say(format_args!("error: {error}"));
                    lock(launcher).show_message(&error.to_string());
                }
                Activity::launcher(&self.shared, screen, launcher)?
            }
        };
        // The press that left a game must not go on to leave the launcher.
        self.home = Home::default();
        Ok(true)
    }
}
