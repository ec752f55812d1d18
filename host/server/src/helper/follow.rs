//! Plays the ticks that a server has ordered for the rooms of one game, each on its own thread.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use vitrine_host::format::binary::Reader;
use vitrine_host::{Playthrough, Rules, Scenario, Tally};
use vitrine_net::rollback::{Seats, merge};
use vitrine_net::room::message::read_seats;

use super::protocol::{Answer, Outcome, Pulse, Report, RoomTask, answer};
use super::shelf::Shelf;
use super::thread::spawn;
use crate::sync::lock;

const PULSE_EVERY: Duration = Duration::from_millis(500);
/// A tick may take this long, unless the deadline is shorter.
const LONGEST_TICK: Duration = Duration::from_secs(10);
/// A room may use half of a core, and this much more while it loads a level.
const MOST_DEBT: Duration = Duration::from_secs(10);
const TOO_SLOW: &str = "the game needs more than half of a core, which is too much for a room";

/// What a room's thread shows to the watchdog.
#[derive(Default)]
struct Vitals {
    /// By when the work in hand must be done.
    due: Mutex<Option<Instant>>,
    bytes: AtomicU64,
    ticks: AtomicU64,
    late_ticks: AtomicU64,
}

impl Vitals {
    fn within<R>(&self, time: Duration, work: impl FnOnce() -> R) -> R {
        *lock(&self.due) = Instant::now().checked_add(time);
        let result = work();
        *lock(&self.due) = None;
        result
    }
}

pub struct Rooms {
    shelf: Arc<Shelf>,
    deadline: Duration,
    inboxes: HashMap<u64, Sender<RoomTask>>,
    vitals: Arc<Mutex<HashMap<u64, Arc<Vitals>>>>,
}

impl Rooms {
    pub fn start(shelf: Arc<Shelf>, deadline: Duration) -> io::Result<Self> {
        let vitals = Arc::<Mutex<HashMap<_, _>>>::default();
        let watched = vitals.clone();
        spawn(move || {
            loop {
                std::thread::sleep(PULSE_EVERY);
                let pulse = take_pulse(&mut lock(&watched));
                answer(&pulse);
            }
        })?;
        Ok(Self {
            shelf,
            deadline,
            inboxes: HashMap::new(),
            vitals,
        })
    }

    pub fn take(&mut self, id: u64, task: RoomTask) -> io::Result<()> {
        match task {
            RoomTask::Open { file, start, rules } => {
                let (inbox, tasks) = mpsc::channel();
                let vitals = Arc::new(Vitals::default());
                self.inboxes.insert(id, inbox);
                lock(&self.vitals).insert(id, vitals.clone());
                let shelf = self.shelf.clone();
                let deadline = self.deadline;
                spawn(move || {
                    let opened =
                        vitals.within(deadline, || Room::open(&shelf, &file, &start, &rules));
                    let outcome = match opened {
                        Ok(room) => room.follow(id, &tasks, &vitals, deadline),
                        Err(error) => Outcome {
                            error: Some(error.to_string()),
                            ..Outcome::default()
                        },
                    };
                    answer(&Answer::Room(id, Report::Ended(outcome)));
                })?;
            }
            RoomTask::Forget => drop(self.inboxes.remove(&id)),
            // A room that has just ended takes no more.
            task => drop(self.inboxes.get(&id).map(|inbox| inbox.send(task))),
        }
        Ok(())
    }
}

fn take_pulse(rooms: &mut HashMap<u64, Arc<Vitals>>) -> Answer {
    let mut pulse = Pulse::default();
    for (&id, vitals) in &*rooms {
        if lock(&vitals.due).is_some_and(|due| Instant::now() > due) {
            return Answer::Room(id, Report::Stuck);
        }
        pulse.ticks += vitals.ticks.swap(0, Relaxed);
        pulse.late_ticks += vitals.late_ticks.swap(0, Relaxed);
        pulse.bytes.push((id, vitals.bytes.load(Relaxed)));
    }
    rooms.retain(|_, vitals| Arc::strong_count(vitals) > 1);
    Answer::Pulse(pulse)
}

struct Room {
    play: Playthrough,
    tally: Tally,
    /// Its memory at tick 0, and the room that `run_bytes` left it then. The rest of that limit
    /// counts the game's code and assets, which all its rooms share.
    first_bytes: u64,
    first_spare: u64,
    /// The time that it has used beyond its share.
    debt: Duration,
}

impl Room {
    fn open(
        shelf: &Shelf,
        file: &Path,
        start: &str,
        rules: &str,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let game = shelf.load(file)?;
        let start = Scenario::parse_for("the start", start.as_bytes(), game.controls())?;
        let play = Playthrough::start(&game, game.start_of(&start))?;
        let mut tally = Tally::new(Rules::parse("the rules", rules.as_bytes())?);
        tally.count(play.run());
        Ok(Self {
            first_bytes: play.run().memory_bytes() as u64,
            first_spare: play.run().spare_bytes(),
            debt: Duration::ZERO,
            play,
            tally,
        })
    }

    fn follow(
        mut self,
        id: u64,
        tasks: &Receiver<RoomTask>,
        vitals: &Vitals,
        deadline: Duration,
    ) -> Outcome {
        let mut error = None;
        while error.is_none() && !self.play.run().has_quit() {
            let grown = self
                .first_spare
                .saturating_sub(self.play.run().spare_bytes());
            vitals.bytes.store(self.first_bytes + grown, Relaxed);
            match tasks.recv() {
                Ok(RoomTask::Ticks(inputs, due)) => {
                    error = self.play_ticks(&inputs, vitals, deadline.min(LONGEST_TICK));
                    let is_late = due.is_some_and(|due| SystemTime::now() > due);
                    vitals.ticks.fetch_add(due.is_some().into(), Relaxed);
                    vitals.late_ticks.fetch_add(is_late.into(), Relaxed);
                }
                Ok(RoomTask::Snapshot) => {
                    let save = || self.play.save_state().map(|it| (it.tick(), it.to_bytes()));
                    match vitals.within(deadline, save) {
                        Ok((tick, file)) => answer(&Answer::Room(id, Report::State(tick, file))),
                        Err(failure) => error = Some(failure.to_string()),
                    }
                }
                Ok(_) => break,
                Err(_) => return Outcome::default(),
            }
        }
        vitals.within(deadline, || self.outcome(error))
    }

    /// Gives the reason why the match cannot go on, if there is one.
    fn play_ticks(&mut self, inputs: &[u8], vitals: &Vitals, longest: Duration) -> Option<String> {
        let share = 0.5 / self.play.run().game().project().manifest.tick_rate;
        let mut from = Reader(inputs);
        while !self.play.run().has_quit()
            && let Ok(seats) = read_seats(&mut from)
        {
            let began = Instant::now();
            if let Err(failure) = vitals.within(longest, || self.step(&seats)) {
                return Some(failure.to_string());
            }
            self.debt =
                (self.debt + began.elapsed()).saturating_sub(Duration::from_secs_f32(share));
            if self.debt > MOST_DEBT {
                return Some(TOO_SLOW.into());
            }
        }
        None
    }

    fn step(&mut self, seats: &Seats) -> Result<(), vitrine_host::RunError> {
        let run = self.play.run();
        self.play
            .step(&merge(run.game().controls(), seats, run.input().pointer))?;
        self.tally.count(self.play.run());
        Ok(())
    }

    fn outcome(&mut self, error: Option<String>) -> Outcome {
        let values = error
            .is_none()
            .then(|| self.tally.values(self.play.run_mut()));
        let run = self.play.run();
        Outcome {
            tick: run.tick(),
            hash: self.play.trace_hash().filter(|_| error.is_none()),
            has_quit: run.has_quit(),
            error,
            values: values.and_then(|values| serde_json::to_string(&values).ok()),
            recording: self.play.recording().to_json().ok(),
        }
    }
}
