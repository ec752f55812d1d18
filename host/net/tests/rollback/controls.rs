//! Actions, axes, motion and text in a match.

use vitrine_host::Input;
use vitrine_host::format::{InputLog, PlayerInput};
use vitrine_host::world::Rng;
use vitrine_net::rollback::{Multiplayer, Phase};

use crate::machines::*;

const TICKS: u64 = 120;

/// Two players of a game that has as many controls as there can be.
fn with_controls() -> Party {
    let game = game_with_controls(32, 8);
    let mut party = Party::empty(busy);
    for seat in 0..2 {
        party.join(&game, game.default_start(), seating(2, seat, TICKS));
    }
    party
}

/// Plays a match of two, and checks that each machine has recorded all that both did.
fn share(party: &mut Party, script: fn(usize, u64) -> PlayerInput) {
    party.script = Box::new(move |seat, tick| script(seat, tick).into());
    party.finish();
    let mut expected = InputLog::default();
    for tick in 1..=TICKS {
        let mut input = Input::default();
        (0..2).for_each(|seat| input.set_player(seat, script(seat, tick)));
        expected.push(&input);
    }
    for it in &party.machines {
        assert_eq!(it.outcome.clone().unwrap(), Phase::Finished);
        assert!(*it.play.inputs() == expected, "seat {}", it.seat);
    }
}

#[test]
fn all_of_it_arrives_even_when_more_waits_than_a_packet_holds() {
    let frantic = |seat, tick| {
        let mut dice = Rng::new(tick * 2 + seat as u64);
        let mut input = PlayerInput::default();
        let values = &mut input.controls;
        values.actions.held = dice.u32();
        values.axes = values
            .axes
            .map(|_| (dice.u32() % 201).wrapping_sub(100) as i8);
        values.motion = values.motion.map(|_| dice.u32() as i16);
        values
            .text
            .add(&format!("{:016x}{:016x}", dice.u64(), dice.u64()));
        input
    };
    let mut party = with_controls();
    let mut to_lose = 60;
    // Input piles up while these are lost.
    party.network.air().meddler = Box::new(move |seat, packet| {
        assert!(packet.len() <= 1200, "a packet of {}", packet.len());
        if seat == 0 && packet.len() > 500 && to_lose > 0 {
            to_lose -= 1;
            return Vec::new();
        }
        vec![packet.to_vec()]
    });
    share(&mut party, frantic);
}

#[test]
fn a_steady_stick_and_a_held_action_are_predicted() {
    let steady = |_, _| {
        let mut input = PlayerInput::default();
        input.controls.axes[0] = 80;
        input.controls.actions.held = 1;
        input
    };
    let mut party = with_controls();
    share(&mut party, steady);
    for it in &mut party.machines {
        assert!(it.game.prediction().rollbacks() <= 1);
    }
}
