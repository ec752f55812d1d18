//! The waits that are too long to sit through, on a clock that the test turns.

use tokio::runtime::Runtime;
use vitrine_host::Options;

use super::*;
use crate::metrics::Metrics;
use crate::settings::{Settings, WebHost};

const MINUTE: Duration = Duration::from_secs(60);
const SECOND: Duration = Duration::from_secs(1);

/// A room of two seats. Nothing drives the runtime, so no helper starts.
struct Table {
    room: Room,
    now: Instant,
    /// The connections that go on pinging.
    awake: Vec<u64>,
    _runtime: Runtime,
}

fn unused_settings() -> Settings {
    Settings {
        games: None,
        data: Default::default(),
        listen: ([127, 0, 0, 1], 0).into(),
        url: None,
        proxies: Vec::new(),
        owner_token: None,
        rate: 1,
        rooms: 1,
        room_bytes: 0,
        data_bytes: 0,
        jobs: 1,
        deadline: SECOND,
        options: Options::default(),
        helper: Default::default(),
        queue: None,
        web: WebHost {
            script: "",
            wasm: &[],
        },
        log: Arc::new(drop),
    }
}

impl Table {
    fn new() -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        let runtime = runtime.unwrap();
        let followers = Followers::new(Arc::new(unused_settings()), Arc::new(Metrics::new().0));
        let plan = Plan {
            build: Hash::of(b"a game"),
            start: String::new(),
            rules: String::new(),
            seats: 2,
            tick_rate: 10.0,
            last_tick: u64::MAX,
        };
        let entered = runtime.enter();
        let room = Room::new(plan, Arc::new(followers));
        drop(entered);
        Self {
            now: room.attended,
            room,
            awake: Vec::new(),
            _runtime: runtime,
        }
    }

    fn offer_seat(&mut self) -> Option<(usize, String)> {
        self.room.seats.take(None, self.room.has_begun(), self.now)
    }

    fn sit_down(&mut self, connection: u64) {
        let (_, key) = self.offer_seat().unwrap();
        self.room.seats.connect(&key, connection).unwrap();
        self.awake.push(connection);
    }

    /// Lets time pass, and tells how the room has ended, if it has.
    fn after(&mut self, time: Duration) -> Option<Ending> {
        let end = self.now + time;
        while self.now < end {
            self.now += CHORES_EVERY;
            for &connection in &self.awake {
                let seat = self.room.seats.of(connection).unwrap();
                self.room.seats.hear(seat, self.now);
            }
            self.room.wake(self.now);
        }
        match self.room.stage {
            Stage::Closing(ending) => Some(ending),
            _ => None,
        }
    }
}

#[test]
fn a_room_waits_fifteen_minutes_for_its_match_and_leaves_no_result() {
    let mut table = Table::new();
    table.sit_down(1);
    assert_eq!(table.after(15 * MINUTE - SECOND), None);
    assert_eq!(table.after(2 * SECOND), Some(Ending::Deserted));
    assert!(table.room.conclude(Default::default()).is_none());
}

#[test]
fn a_match_ends_a_minute_after_its_last_player_is_away() {
    let mut table = Table::new();
    table.sit_down(1);
    table.sit_down(2);
    assert_eq!(table.after(SECOND), None);
    table.awake = vec![2];
    assert_eq!(table.after(20 * MINUTE), None);

    // One who comes back in time has a whole minute again. Two seconds of silence make one away.
    table.awake.clear();
    assert_eq!(table.after(MINUTE), None);
    table.awake = vec![1];
    assert_eq!(table.after(SECOND), None);
    table.awake.clear();
    assert_eq!(table.after(MINUTE + SECOND), None);
    assert_eq!(table.after(2 * SECOND), Some(Ending::Deserted));
    let (result, _) = table.room.conclude(Default::default()).unwrap();
    assert_eq!(result.ending, Ending::Deserted);
}

#[test]
fn an_unused_seat_is_given_anew_after_thirty_seconds_but_never_in_the_match() {
    let mut table = Table::new();
    table.sit_down(1);
    let (seat, old_key) = table.offer_seat().unwrap();
    table.after(29 * SECOND);
    assert_eq!(table.offer_seat(), None);
    table.after(2 * SECOND);
    assert_eq!(table.offer_seat().unwrap().0, seat);
    assert_eq!(table.room.seats.connect(&old_key, 2), None);

    table.room.begin(table.now);
    table.after(MINUTE);
    assert_eq!(table.offer_seat(), None);
}
