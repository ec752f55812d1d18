//! The browser's player. The page asks for one turn at each of its frames, and shows what comes back.

mod controls;
mod course;
mod jumps;
mod news;
mod painter;
mod room;
mod saves_file;
mod sound;
mod viewer;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use vitrine_format::{Rebound, Scenario, Wishes};
use vitrine_net::rollback::Multiplayer;
use vitrine_player_core::hud::Hud;
use vitrine_player_core::menu::Choice;
use vitrine_player_core::{Clock, Shown, Viewport};
use vitrine_runtime::{Game, Playthrough, Shot, Start};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use self::controls::{Controls, Event};
use self::course::Course;
use self::news::News;
use self::painter::{GpuCanvas, Painter};
use self::room::{Room, RoomSocket};
use self::sound::Speaker;
use self::viewer::Viewer;
use crate::engine::Browser;
use crate::error::{Error, Result, json};

/// No turn makes up for more time, so a game does not race after the page has stood still.
const LONGEST_TURN: Duration = Duration::from_millis(100);

/// More in one turn would keep the page busy.
const MOST_LOG_LINES: usize = 200;

/// A game that is loaded, and has not started.
#[wasm_bindgen]
pub struct Cartridge(Game);

#[wasm_bindgen]
impl Cartridge {
    /// Admits and compiles a game file.
    #[wasm_bindgen(constructor)]
    pub fn load(file: &[u8]) -> Result<Self> {
        Ok(Self(Game::load(file, &Browser::default())?))
    }

    /// What the page needs to know of it, as JSON.
    pub fn describe(&self) -> String {
        let manifest = &self.0.project().manifest;
        json(&json!({
            "name": manifest.name,
            "hash": self.0.hash(),
            "resolution": manifest.resolution,
            "tickRate": manifest.tick_rate,
        }))
    }

    /// Starts it, with saves that are given as a JSON object of texts.
    pub fn play(&self, saves: &str) -> Result<Player> {
        let saves: BTreeMap<String, String> = serde_json::from_str(saves).map_err(Error::new)?;
        let start = Start {
            saves,
            ..self.0.default_start()
        };
        let play = Playthrough::start(&self.0, start)?;
        Ok(Player::new(Course::Live(play), None))
    }

    /// Starts it as a scenario begins, and keeps no saves. With a socket it enters that room, and
    /// with a key it has a seat there.
    pub fn compete(
        &self,
        start: &str,
        socket: Option<RoomSocket>,
        key: Option<String>,
    ) -> Result<Player> {
        let scenario = Scenario::parse_for("the start", start.as_bytes(), self.0.controls())?;
        let start = self.0.start_of(&scenario);
        let play = Playthrough::start(&self.0, start.clone())?;
        let course = match socket {
            Some(socket) => Course::Shared(Room::enter(play, socket, key)?),
            None => Course::Live(play),
        };
        Ok(Player::new(course, Some(start)))
    }

    /// Starts to show a recording.
    pub fn view(&self, recording: &[u8]) -> Result<Player> {
        let scenario = Scenario::parse_for("the recording", recording, self.0.controls())?;
        let is_foreign = scenario.game_hash.is_some_and(|it| it != self.0.hash());
        let mut player = Player::new(Course::Viewed(Viewer::start(&self.0, scenario)?), None);
        if is_foreign {
            player.say("This was recorded with another build of the game.");
        }
        Ok(player)
    }
}

/// What the page says at the start of a turn.
#[derive(Deserialize)]
struct Turn {
    /// The seconds since the last one.
    elapsed: f64,
    /// The room for the picture, in the device's pixels.
    screen: [u32; 2],
    events: Vec<Event>,
}

/// Why a game waits for a restart or a state.
#[derive(Clone, Copy, PartialEq)]
enum Halt {
    Failed,
    Quit,
}

/// A game that is being played or watched.
#[wasm_bindgen]
pub struct Player {
    course: Course,
    /// How it begins, if the page has chosen that.
    given_start: Option<Start>,
    controls: Controls,
    clock: Clock,
    /// The game's time, which stands still between turns.
    now: Duration,
    speaker: Speaker,
    painter: Painter,
    hud: Hud,
    news: News,
    viewport: Option<Viewport>,
    needs_frame: bool,
    halted: Option<Halt>,
}

#[wasm_bindgen]
impl Player {
    fn new(course: Course, given_start: Option<Start>) -> Self {
        let menu = match (&course, &given_start) {
            (Course::Viewed(_), _) => controls::VIEWING,
            (_, Some(_)) => controls::COMPETING,
            (_, None) => controls::PLAYING,
        };
        let mut player = Self {
            controls: Controls::new(menu),
            given_start,
            course,
            clock: Clock::new(1.0),
            now: Duration::ZERO,
            speaker: Speaker::default(),
            painter: Painter::default(),
            hud: Hud::default(),
            news: News::default(),
            viewport: None,
            needs_frame: true,
            halted: None,
        };
        player.go_on();
        player.keep_saves();
        player
    }

    /// Decodes the game's sounds. That can be slow, so it comes after the first frame.
    #[wasm_bindgen(js_name = loadSounds)]
    pub fn load_sounds(&mut self) -> js_sys::Array {
        let (sounds, refused) = self.speaker.load(self.course.run());
        self.news.log.extend(refused);
        sounds
    }

    /// Takes up the bindings that the page has kept, as a file.
    pub fn rebind(&mut self, file: &str) {
        match Rebound::parse("the kept bindings", file.as_bytes()) {
            Ok(rebound) => self.controls.controller.rebind(rebound),
            Err(error) => self.news.log.push(error.to_string()),
        }
    }

    /// Asks its room to start with the seats that are taken.
    pub fn begin(&mut self) {
        if let Course::Shared(room) = &mut self.course {
            room.game.begin();
        }
    }

    /// Draws on the GPU from now on.
    #[wasm_bindgen(js_name = useGpu)]
    pub fn use_gpu(&mut self, canvas: GpuCanvas) {
        self.painter.gpu = Some(canvas);
        self.needs_frame = true;
    }

    /// Takes in what has happened, plays the ticks that are due, and draws. Returns the news.
    pub fn turn(&mut self, turn: &str) -> Result<String> {
        let turn: Turn = serde_json::from_str(turn).map_err(Error::new)?;
        let viewport = Viewport::new(self.course.manifest().resolution, turn.screen);
        self.needs_frame |= std::mem::replace(&mut self.viewport, viewport) != viewport;
        for event in turn.events {
            self.take_in(event);
        }
        let began = Instant::now();
        let elapsed = Duration::try_from_secs_f64(turn.elapsed).unwrap_or_default();
        let outcome = self.pass_time(elapsed.min(LONGEST_TURN));
        if let Err(error) = outcome.and_then(|()| self.draw(began.elapsed())) {
            self.news.failure = Some(error.into_report());
            self.halt(Halt::Failed);
        }
        Ok(json(&self.take_news()))
    }

    /// The picture of the last turn, if the software renderer drew one: four bytes a pixel.
    pub fn pixels(&self) -> js_sys::Uint8ClampedArray {
        self.painter.pixels().into()
    }
}

impl Player {
    fn say(&mut self, notice: impl Into<String>) {
        self.news.notices.push(notice.into());
    }

    fn take_in(&mut self, event: Event) {
        match (event, &mut self.course) {
            (Event::SoundEnded { voice }, _) => self.speaker.note_end(voice),
            (Event::Seek { tick }, Course::Viewed(viewer)) => {
                viewer.seek(tick);
                self.go_on();
            }
            (Event::Speed { speed }, Course::Viewed(viewer)) => viewer.set_speed(speed),
            (event, _) => {
                for choice in self.controls.take_in(event, self.viewport) {
                    self.carry_out(choice);
                }
            }
        }
    }

    fn carry_out(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => {}
            Choice::FrameTimes => {
                self.hud.shows_times ^= true;
                self.needs_frame = true;
            }
            // The others need the page's storage or screen, or a call that it makes anyway.
            _ => self.news.chosen.push(choice.label()),
        }
    }

    fn pass_time(&mut self, elapsed: Duration) -> Result {
        if self.halted.is_some() {
            return Ok(());
        }
        let mut left = elapsed;
        if let Course::Viewed(viewer) = &mut self.course {
            if viewer.is_seeking() {
                self.needs_frame = viewer.go_on_seeking()?;
                self.speaker.follow(viewer.heard_loops());
                return Ok(());
            }
            left = elapsed.mul_f64(viewer.speed());
        }
        self.needs_frame |= self.course.manifest().interpolate && !left.is_zero();
        let began = Instant::now();
        // The clock would drop the ticks of a game that has many for each frame of the display.
        while !left.is_zero() && began.elapsed() < LONGEST_TURN {
            let part = left.min(self.clock.period());
            (self.now, left) = (self.now + part, left - part);
            for _ in 0..self.clock.due(self.now) {
                self.tick()?;
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result {
        if self.halted.is_some() {
            return Ok(());
        }
        if self.course.manifest().interpolate {
            self.painter.studio.remember(self.course.shown());
        }
        let stepped = self.course.step(&mut self.controls.controller);
        self.pass_on_wishes();
        self.keep_log();
        if !stepped? {
            self.speaker.follow(&[]);
            return Ok(());
        }
        self.needs_frame = true;
        self.keep_saves();
        self.speaker.play(&self.course.sounds());
        if let Course::Shared(room) = &mut self.course {
            self.news.notices.extend(room.game.take_notices());
            self.speaker.follow(self.course.shown().loops());
        }
        if self.course.has_quit() {
            self.halt_for_quit();
        }
        Ok(())
    }

    fn draw(&mut self, update: Duration) -> Result {
        // A match may reach its end many ticks after the last frame.
        let has_just_ended = self.news.quit && matches!(self.course, Course::Shared(_));
        let is_due = self.needs_frame && (self.halted.is_none() || has_just_ended);
        let Some(viewport) = self.viewport.filter(|_| is_due) else {
            return Ok(());
        };
        self.needs_frame = false;
        let [width, height] = viewport.frame_size(self.painter.gpu.is_some());
        let mut shot = Shot::new(width, height);
        shot.has_display = true;
        shot.between = self.clock.share(self.now);
        let began = Instant::now();
        let budget = self.clock.period();
        // The page shows the menu.
        let shown = Shown {
            menu: None,
            ..self.controls.controller.shown()
        };
        let hud = &mut self.hud;
        let mut paint =
            |run: &mut _| (self.painter).paint(run, &shot, |frame| hud.draw(frame, &shown, budget));
        let mut painted = paint(self.course.shown());
        if painted.is_err() && matches!(self.course, Course::Shared(_)) {
            // What fails on a guess may never happen, so the confirmed run stands in.
            painted = paint(self.course.run());
        }
        self.hud
            .count_frame([update, began.elapsed(), Duration::ZERO]);
        if let Some(why) = painted? {
            self.say(format!("The game is now drawn in software, since {why}."));
        }
        self.news.frame = Some(news::Frame {
            size: [width, height],
            place: viewport.place,
            on_gpu: self.painter.gpu.is_some(),
        });
        Ok(())
    }

    /// Goes on from the moment at which the run now stands.
    fn go_on(&mut self) {
        self.clock = Clock::new(self.course.manifest().tick_rate);
        // Frames then come midway between ticks, where their jitter changes no count.
        self.now = self.clock.period() / 2;
        self.halted = None;
        self.needs_frame = true;
        self.news.resumed = true;
        self.controls.take_up(&self.course.manifest().controls);
        self.pass_on_wishes();
    }

    fn pass_on_wishes(&mut self) {
        let mut wishes = self.course.run().wishes();
        match self.course.seat().filter(|_| self.halted.is_none()) {
            None => wishes = Wishes::default(),
            Some(0) => {}
            Some(seat) => wishes.typing = wishes.typing >> seat & 1,
        }
        self.controls.controller.follow(wishes);
    }

    /// The page hears of it once, however often the ended run is reloaded.
    fn halt_for_quit(&mut self) {
        self.news.quit |= self.halted != Some(Halt::Quit);
        self.halt(Halt::Quit);
    }

    fn halt(&mut self, why: Halt) {
        self.halted = Some(why);
        self.pass_on_wishes();
        self.speaker.follow(&[]);
    }

    fn keep_saves(&mut self) {
        if !matches!(self.course, Course::Viewed(_)) && self.given_start.is_none() {
            for (name, json) in self.course.run().world().save_changes() {
                self.news.saves.insert(name.into(), json.map(Into::into));
            }
        }
    }

    fn keep_log(&mut self) {
        let lines = self.course.run().take_log();
        let room = MOST_LOG_LINES.saturating_sub(self.news.log.len());
        self.news
            .log
            .extend(lines.iter().take(room).map(ToString::to_string));
        if lines.len() > room && self.news.log.len() == MOST_LOG_LINES {
            self.news
                .log
                .push("the rest of this frame's log is left out".into());
        }
    }

    fn take_news(&mut self) -> News {
        self.keep_log();
        if let Course::Live(play) = &mut self.course {
            self.news.log.extend(play.take_warning());
        }
        match &self.course {
            Course::Viewed(viewer) => self.news.viewer = Some(viewer.state()),
            Course::Shared(room) => self.news.room = Some(room.state()),
            _ => {}
        }
        let run = self.course.run();
        News {
            tick: run.tick(),
            title: run.title().into(),
            menu: self.controls.controller.shown().menu.map(Into::into),
            devices: self.controls.take_devices(),
            bindings: self
                .controls
                .controller
                .take_rebound()
                .map(|it| it.to_json()),
            sounds: self.speaker.take_orders(),
            ..std::mem::take(&mut self.news)
        }
    }
}
