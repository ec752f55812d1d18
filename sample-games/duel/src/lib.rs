//! Sumo for two: push the other out of a shrinking ring, three times.
//!
//! A dashes. B braces, which throws a dash back but roots you to the spot. Red plays by itself
//! until the second player presses a button.

mod status;
mod wrestler;

use vitrine_sdk::prelude::*;
use wrestler::{Orders, RADIUS, Wrestler};

const NAMES: [&str; 2] = ["blue", "red"];
const COLORS: [Color; 2] = [Color::hex(0x50a0ff), Color::hex(0xff6050)];
const WINS_NEEDED: u32 = 3;
const FULL_RING: f32 = 5.0;
/// The ring shrinks by this much a tick, so that every bout ends.
const SHRINKING: f32 = 0.0035;
const READY_TICKS: u32 = 60;
const PAUSE_TICKS: u32 = 75;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Ready,
    Fighting,
    /// With the bout's winner, unless both fell.
    Fallen(Option<usize>),
    Won(usize),
}

#[derive(Default)]
struct Duel {
    phase: Phase,
    /// Since the phase began.
    ticks: u32,
    ring: f32,
    wins: [u32; 2],
    red_is_human: bool,
    /// Where the last clash was, and its age in ticks.
    clash: Option<(Vec2, u32)>,
}

/// What a room's rules report of a match.
#[derive(Serialize)]
struct Standing {
    wins: [u32; 2],
}

fn entity(name: &str) -> Entity {
    scene::find(name).expect("the scene has it")
}

fn wrestlers() -> [Wrestler; 2] {
    NAMES.map(|name| {
        entity(name)
            .with(|it: &mut Wrestler| *it)
            .unwrap_or_default()
    })
}

impl Duel {
    fn enter(&mut self, phase: Phase) {
        (self.phase, self.ticks) = (phase, 0);
    }

    fn line_up(&mut self) -> [Wrestler; 2] {
        self.enter(Phase::Ready);
        self.ring = FULL_RING;
        [Vec2::X, Vec2::NEG_X].map(Wrestler::facing)
    }

    fn fight(&mut self, [blue, red]: &mut [Wrestler; 2]) {
        let red_orders = match self.red_is_human {
            true => Orders::of_player(1),
            false => Orders::of_machine(red, blue, self.ring),
        };
        blue.obey(Orders::of_player(0));
        red.obey(red_orders);
        if let Some(force) = blue.collide(red) {
            let at = blue.at.midpoint(red.at);
            self.clash = Some((at, 0));
            event!("clash", force = force);
            let volume = (force * 5.0).min(1.0);
            Sound::new("clash").volume(volume).pan(at.x / 8.0).play();
        }
        self.ring -= SHRINKING;
        let winner = match [&blue, &red].map(|it| it.at.length() > self.ring + RADIUS / 2.0) {
            [false, false] => return,
            [true, true] => None,
            [blue_is_out, _] => Some(usize::from(blue_is_out)),
        };
        event!("bout", winner = winner.map_or("nobody", |seat| NAMES[seat]));
        sound::play("fall");
        if let Some(seat) = winner {
            self.wins[seat] += 1;
        }
        self.enter(Phase::Fallen(winner));
    }
}

impl Game for Duel {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Wrestler>("wrestler");
    }

    fn init(&mut self) -> Result {
        for (seat, wrestler) in self.line_up().into_iter().enumerate() {
            entity(NAMES[seat]).with(|it| *it = wrestler);
            entity(NAMES[seat]).set_tint(COLORS[seat]);
        }
        Ok(())
    }

    fn update(&mut self) {
        let pads = [0, 1].map(input::player);
        if pads.iter().any(|pad| pad.just_pressed(Button::Cancel)) {
            run::quit();
        }
        self.red_is_human |= Orders::of_player(1) != Orders::default();
        self.ticks += 1;
        self.clash = self.clash.map(|(at, age)| (at, age + 1));

        let mut both = wrestlers();
        let wants_more = pads.iter().any(|pad| pad.just_pressed(Button::A));
        match self.phase {
            Phase::Ready if self.ticks >= READY_TICKS => {
                sound::play("gong");
                self.enter(Phase::Fighting);
            }
            Phase::Fighting => self.fight(&mut both),
            Phase::Fallen(winner) if self.ticks < PAUSE_TICKS => {
                for (seat, wrestler) in both.iter_mut().enumerate() {
                    wrestler.coast(winner != Some(seat));
                }
            }
            Phase::Fallen(Some(seat)) if self.wins[seat] == WINS_NEEDED => {
                event!("won", winner = NAMES[seat]);
                sound::play("won");
                self.enter(Phase::Won(seat));
            }
            Phase::Fallen(_) => both = self.line_up(),
            Phase::Won(_) if wants_more && self.ticks > PAUSE_TICKS => {
                (self.wins, both) = ([0; 2], self.line_up());
            }
            Phase::Ready | Phase::Won(_) => {}
        }
        for (name, wrestler) in NAMES.into_iter().zip(both) {
            entity(name).with(|it| *it = wrestler);
        }
        let across = 2.0 * self.ring.max(0.01);
        entity("ring").set_scale(vec3(across, across, 1.0));
    }

    fn own_state(&self) -> impl Serialize {
        Standing { wins: self.wins }
    }

    fn draw(&self) {
        status::draw(self);
    }
}

vitrine_sdk::export!(Duel);
