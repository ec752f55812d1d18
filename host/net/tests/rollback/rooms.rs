//! Players in a room, against a small server of the tests' own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use vitrine_host::format::binary::Reader;
use vitrine_host::format::{Button, Buttons, PlayerInput};
use vitrine_host::{Hash, Playthrough};
use vitrine_net::rollback::{MatchError, Multiplayer, Phase, SeatInput, Seats, merge};
use vitrine_net::room::message::{End, Notice, Request, read_seats};
use vitrine_net::room::{RoomMatch, Sequencer, Socket, SocketEvent};
use vitrine_testing::{Seeded, cases};

use crate::machines::{Script, TESTBED, alone, busy, rivals};
use crate::merging::wild;

/// The testbed's.
const RATE: u64 = 20;
/// The turn at which tick 0 ends.
const COUNTDOWN: i64 = 40;

/// A connection, on which each message takes 2 to 4 turns and none overtakes another.
struct Line {
    turn: i64,
    dice: Seeded,
    is_cut: bool,
    up: VecDeque<(i64, Vec<u8>)>,
    down: VecDeque<(i64, SocketEvent)>,
    /// The server's end: the last tick that it has sent on this connection.
    sent: Option<u64>,
}

impl Line {
    fn due(&mut self) -> i64 {
        self.turn + 2 + self.dice.below(3) as i64
    }

    fn tell(&mut self, notice: &Notice) {
        let due = self.due();
        self.down
            .push_back((due, SocketEvent::Message(notice.to_bytes())));
    }

    fn cut(&mut self) {
        self.is_cut = true;
        self.sent = None;
        self.up.clear();
        self.down = [(0, SocketEvent::Closed)].into();
    }
}

struct Plug(Rc<RefCell<Line>>);

impl Socket for Plug {
    fn connect(&mut self) {
        let mut line = self.0.borrow_mut();
        line.sent = None;
        line.up.clear();
        let event = if line.is_cut {
            SocketEvent::Closed
        } else {
            SocketEvent::Opened
        };
        line.down = [(line.due(), event)].into();
    }

    fn send(&mut self, message: Vec<u8>) {
        let mut line = self.0.borrow_mut();
        let due = line.due();
        if !line.is_cut {
            line.up.push_back((due, message));
        }
    }

    fn receive(&mut self) -> Option<SocketEvent> {
        let mut line = self.0.borrow_mut();
        let turn = line.turn;
        line.down
            .pop_front_if(|(due, _)| *due <= turn)
            .map(|(_, event)| event)
    }
}

struct Guest {
    line: Rc<RefCell<Line>>,
    seat: Option<u8>,
    play: Playthrough,
    game: RoomMatch<Plug>,
    outcome: Result<Phase, MatchError>,
    is_frozen: bool,
}

struct Room {
    turn: i64,
    last_tick: u64,
    script: Script,
    sequencer: Sequencer,
    play: Playthrough,
    /// Stands in for the hash of its trace.
    false_hash: Option<Hash>,
    guests: Vec<Guest>,
}

fn start() -> Playthrough {
    Playthrough::start(&TESTBED, rivals()).unwrap()
}

fn last_seats(sequencer: &Sequencer) -> Seats {
    let (_, inputs) = sequencer.ticks_after(sequencer.tick() - 1).unwrap();
    read_seats(&mut Reader(inputs)).unwrap()
}

impl Room {
    fn new(seats: u8, script: Script, last_tick: u64) -> Self {
        let mut room = Self {
            turn: 0,
            last_tick,
            script,
            sequencer: Sequencer::default(),
            play: start(),
            false_hash: None,
            guests: Vec::new(),
        };
        (0..seats).for_each(|seat| room.enter(Some(seat)));
        room
    }

    fn enter(&mut self, seat: Option<u8>) {
        let line = Rc::new(RefCell::new(Line {
            turn: self.turn,
            dice: Seeded(self.guests.len() as u64),
            is_cut: false,
            up: VecDeque::new(),
            down: VecDeque::new(),
            sent: None,
        }));
        let play = start();
        let game =
            RoomMatch::new(&play, Plug(line.clone()), seat.map(|_| "key".into()), 1).unwrap();
        let outcome = Ok(Phase::Joining);
        self.guests.push(Guest {
            line,
            seat,
            play,
            game,
            outcome,
            is_frozen: false,
        });
    }

    fn serve(&mut self) {
        if self.turn > COUNTDOWN && self.sequencer.tick() < self.last_tick {
            self.sequencer.order_tick();
            let pointer = self.play.run().input().pointer;
            self.play
                .step(&merge(
                    TESTBED.controls(),
                    &last_seats(&self.sequencer),
                    pointer,
                ))
                .unwrap();
        }
        let now = self.sequencer.tick();
        for guest in &self.guests {
            let mut line = guest.line.borrow_mut();
            line.turn = self.turn;
            while let Some((_, bytes)) = line.up.pop_front_if(|(due, _)| *due <= self.turn) {
                match Request::read(&bytes).unwrap() {
                    Request::Hello { tick, .. } => {
                        line.sent = Some(tick);
                        if now > tick + RATE {
                            let mut part = self.play.save_state().unwrap().to_bytes();
                            let rest = part.split_off(100);
                            line.tell(&Notice::State {
                                part,
                                is_last: false,
                            });
                            line.tell(&Notice::State {
                                part: rest,
                                is_last: true,
                            });
                            line.sent = Some(now);
                        }
                        line.tell(&Notice::Welcome(guest.seat));
                    }
                    Request::Ping(stamp) => {
                        line.tell(&Notice::Pong(stamp, Some(self.turn - COUNTDOWN)))
                    }
                    Request::Input { seat, tick, input } => {
                        self.sequencer.offer(seat.into(), tick, input).unwrap()
                    }
                    Request::Begin | Request::Leave => {}
                }
            }
            if let Some(sent) = line.sent
                && let Some((last, inputs)) = self.sequencer.ticks_after(sent)
            {
                line.tell(&Notice::Ticks(sent, inputs.into()));
                line.sent = Some(last);
                if last == self.last_tick {
                    let hash = self.false_hash.or(self.play.trace_hash());
                    line.tell(&Notice::End(End {
                        tick: last,
                        hash,
                        error: None,
                    }));
                }
            }
        }
    }

    fn pass(&mut self, turns: u64) {
        for _ in 0..turns {
            self.turn += 1;
            self.serve();
            let now = Duration::from_millis(self.turn as u64 * 1000 / RATE);
            for it in self
                .guests
                .iter_mut()
                .filter(|it| !it.is_frozen && it.outcome.is_ok())
            {
                let seat = it.seat.unwrap_or(0).into();
                let mut local = |tick| PlayerInput::from((self.script)(seat, tick)).into();
                it.outcome = it.game.advance(&mut it.play, now, &mut local);
                while it.game.confirm(&mut it.play) {}
            }
        }
    }

    #[track_caller]
    fn all_agree(&mut self) {
        self.pass(self.last_tick + 200);
        assert_eq!(self.play.run().tick(), self.last_tick);
        for it in &self.guests {
            assert_eq!(it.outcome.clone().unwrap(), Phase::Finished);
            assert_eq!(it.play.trace_hash(), self.play.trace_hash());
            assert!(it.play.inputs() == self.play.inputs());
        }
    }
}

#[test]
fn every_input_arrives_for_its_own_tick_through_delay_and_jitter() {
    let mut room = Room::new(4, busy, 400);
    room.enter(None);
    room.all_agree();
    assert_eq!(room.play.trace_hash(), alone(4, busy, 400).trace_hash());
    assert!(room.guests[0].game.prediction().rollbacks() > 20);
    assert_eq!(room.guests[4].game.prediction().rollbacks(), 0);
}

#[test]
fn one_who_drops_out_or_comes_late_goes_on_from_a_state_and_stalls_nobody() {
    let mut room = Room::new(2, busy, 400);
    room.pass(140);
    room.guests[1].line.borrow_mut().cut();
    room.pass(100);
    assert_eq!(room.guests[1].outcome.clone().unwrap(), Phase::Reconnecting);
    assert!(room.guests[0].play.run().tick() > 190);
    room.guests[1].line.borrow_mut().is_cut = false;
    room.enter(None);
    room.enter(Some(2));
    room.all_agree();
    let jumped: Vec<_> = room
        .guests
        .iter_mut()
        .map(|it| it.game.prediction().take_jump())
        .collect();
    assert_eq!(jumped, [false, true, true, true]);
    // They have a say again.
    let mut script = room.play.inputs().script();
    for tick in 380..=400 {
        for seat in 0..3 {
            assert_eq!(script.input(tick).players[seat].held, busy(seat, tick).held);
        }
    }
}

#[test]
fn one_who_stood_still_catches_up_by_ticks_or_by_a_state() {
    for (seconds, jumps) in [(5, false), (35, true)] {
        let mut room = Room::new(2, busy, 1000);
        room.pass(100);
        room.guests[1].is_frozen = true;
        room.pass(seconds * RATE);
        room.guests[1].is_frozen = false;
        room.all_agree();
        assert_eq!(
            room.guests[1].game.summary().contains("and 1 reconnection"),
            jumps
        );
    }
}

#[test]
fn another_hash_than_the_servers_is_a_desync_and_a_lost_server_is_given_up() {
    let mut room = Room::new(2, busy, 50);
    room.false_hash = Some(Hash::of(b""));
    room.guests[1].line.borrow_mut().cut();
    room.pass(100 * RATE);
    assert!(matches!(
        room.guests[0].outcome,
        Err(MatchError::NotAsServer(50))
    ));
    assert!(matches!(
        room.guests[1].outcome,
        Err(MatchError::ServerLost)
    ));
}

#[test]
fn late_input_acts_in_the_next_tick_and_loses_no_press() {
    let a = Button::A.bit();
    let input = |pressed, held, released| {
        SeatInput::from(PlayerInput::from(Buttons {
            pressed,
            held,
            released,
        }))
    };
    let mut sequencer = Sequencer::default();
    let next = |sequencer: &mut Sequencer| (sequencer.order_tick(), last_seats(sequencer)[1]);
    (0..5).for_each(|_| assert_eq!(next(&mut sequencer), (false, input(0, 0, 0))));
    sequencer.offer(1, 2, input(a, a, 0)).unwrap();
    sequencer.offer(1, 3, input(0, 0, a)).unwrap();
    sequencer.offer(1, 8, input(a, a, 0)).unwrap();
    assert_eq!(next(&mut sequencer), (true, input(a, 0, a)));
    assert_eq!(next(&mut sequencer), (false, input(0, 0, 0)));
    assert_eq!(next(&mut sequencer), (true, input(a, a, 0)));
    assert_eq!(next(&mut sequencer), (false, input(0, a, 0)));
    sequencer.release(1);
    assert_eq!(next(&mut sequencer), (true, input(0, 0, 0)));
    assert!(sequencer.offer(1, 10 + 1024, input(0, 0, 0)).is_ok());
    assert!(sequencer.offer(1, 11 + 1024, input(0, 0, 0)).is_err());
}

#[test]
fn however_late_input_comes_every_press_click_and_letter_arrives() {
    let mut dice = Seeded(9);
    for _ in 0..cases(100) {
        let mut sequencer = Sequencer::default();
        let mut sent = Vec::new();
        let mut ordered = Vec::new();
        for tick in 1..=80 {
            if tick <= 30 {
                let mut input = wild(&mut dice);
                input.player.buttons.pressed &= dice.pick(&[0, 1, 3]);
                input.player.controls.actions.pressed &= dice.pick(&[0, 1]);
                input
                    .pointer
                    .iter_mut()
                    .for_each(|it| it.pressed &= dice.pick(&[0, 1]));
                sequencer.offer(0, dice.below(tick) as u64, input).unwrap();
                sent.push(input);
            }
            if tick > 30 || dice.below(4) == 0 {
                sequencer.order_tick();
                ordered.push(last_seats(&sequencer)[0]);
            }
        }
        let deeds = |inputs: &[SeatInput]| {
            let players = || inputs.iter().map(|it| &it.player);
            let presses =
                players().map(|it| it.buttons.pressed.count_ones() + it.controls.actions.pressed);
            let clicks = inputs
                .iter()
                .filter_map(|it| it.pointer)
                .filter(|it| it.pressed != 0);
            let text: String = players().map(|it| it.controls.text.as_str()).collect();
            (
                presses.sum::<u32>(),
                clicks.map(|it| it.y).collect::<Vec<_>>(),
                text,
            )
        };
        assert_eq!(deeds(&ordered), deeds(&sent));
    }
}

#[test]
fn a_request_reads_back_and_no_damage_to_a_message_panics() {
    let mut dice = Seeded(5);
    let mut refused = 0;
    for _ in 0..cases(300) {
        let request = Request::Input {
            seat: 3,
            tick: dice.bits(),
            input: wild(&mut dice),
        };
        assert_eq!(Request::read(&request.to_bytes()), Ok(request));

        let mut room = Room::new(1, busy, 50);
        room.pass(COUNTDOWN as u64 + dice.below(12) as u64);
        let notices = [
            Notice::Pong(
                dice.pick(&[0, u64::MAX]),
                Some(dice.pick(&[i64::MIN, i64::MAX])),
            ),
            Notice::Ticks(room.sequencer.tick(), vec![1, 0, 0]),
            Notice::Welcome(Some(3)),
            Notice::State {
                part: vec![0; 9],
                is_last: true,
            },
            Notice::End(End {
                tick: dice.pick(&[0, u64::MAX]),
                hash: None,
                error: None,
            }),
        ];
        let mut bytes = notices[dice.below(notices.len())].to_bytes();
        let at = dice.below(bytes.len());
        bytes[at] ^= dice.pick(&[0, 0, 1, 0x80]);
        room.guests[0]
            .line
            .borrow_mut()
            .down
            .push_back((0, SocketEvent::Message(bytes)));
        room.pass(15);
        refused += u32::from(room.guests[0].outcome.is_err());
    }
    assert!(refused > 50, "{refused}");
}
