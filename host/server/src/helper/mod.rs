//! The processes in which a server compiles and runs games.
//!
//! Neither a compile nor a tick can be interrupted, but a process can be killed.

mod examine;
mod follow;
pub(crate) mod process;
pub(crate) mod protocol;
mod shelf;
mod thread;

use std::io::{self, BufReader};
use std::sync::Arc;
use std::time::Duration;

use vitrine_host::{Backend, Limits, Options, Rules};

use self::follow::Rooms;
use self::protocol::{Answer, Replay, Setup, Task};
use self::shelf::Shelf;
use self::thread::spawn;

/// Does what the server says on stdin, until that ends.
///
/// # Errors
/// If stdin is not a server's.
pub fn run() -> io::Result<()> {
    let mut input = BufReader::new(io::stdin().lock());
    let setup: Setup = protocol::read(&mut input)?;
    step_back(setup.is_urgent);
    let mut options = Options::default();
    options.limits = Limits::parse("limits", setup.limits.as_bytes()).map_err(io::Error::other)?;
    options.compile_cache = setup.compile_cache;
    if setup.uses_pulley {
        options.backend = Backend::Pulley;
    }
    let shelf = Arc::new(Shelf::new(options));
    let mut rooms: Option<Rooms> = None;
    // The work is done on other threads, so that this one sees the server go even if that hangs.
    loop {
        let shelf = shelf.clone();
        match protocol::read(&mut input) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(error),
            Ok(Task::Examine(file)) => spawn(move || examine::examine(&shelf, &file))?,
            Ok(Task::Score(replay)) => spawn(move || score(&shelf, &replay, setup.deadline))?,
            Ok(Task::Room(id, task)) => {
                let rooms = match &mut rooms {
                    Some(rooms) => rooms,
                    none => none.insert(Rooms::start(shelf, setup.deadline)?),
                };
                rooms.take(id, task)?;
            }
        }
    }
}

fn score(shelf: &Shelf, replay: &Replay, deadline: Duration) {
    let rules = Rules::parse("rules", &replay.rules).map_err(|error| error.to_string());
    let verdict = rules.and_then(|rules| {
        let game = shelf.load(&replay.file)?;
        let found = game.score(&replay.recording, &rules, replay.seed, deadline);
        Ok(serde_json::to_string(&found).expect("a verification has string keys"))
    });
    protocol::answer(&Answer::Verdict(verdict));
}

/// Has the system give up a helper before the server. The CPU goes first to the server, for which
/// players wait, then to rooms, and then to replays, which must still meet their deadline.
#[cfg(unix)]
fn step_back(is_urgent: bool) {
    // Where any of this is not allowed, the helper works all the same.
    let _ = rustix::process::nice(if is_urgent { 5 } else { 7 });
    if cfg!(target_os = "linux") {
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        let _ = std::fs::write("/proc/self/comm", "vitrine-helper");
    }
}

#[cfg(not(unix))]
fn step_back(_: bool) {}
