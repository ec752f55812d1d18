//! Matches that are refused or break off.

use vitrine_host::Start;
use vitrine_host::format::InvariantSpec;
use vitrine_net::rollback::{MatchError, Phase};

use crate::machines::*;
use crate::network::{opened, sealed};
use crate::support::sample;

#[track_caller]
fn both_refuse(mut party: Party, words: &str) {
    party.finish();
    for it in &party.machines {
        let error = it.error();
        assert!(
            error.contains("refused") && error.contains(words),
            "{error}"
        );
        assert_eq!(it.play.run().tick(), 0);
    }
}

#[test]
fn both_sides_name_what_differs() {
    let (duel, usual) = (sample("duel"), seating(2, 1, 9));
    let saves = [("hit".into(), "[1]".into())].into();
    let invariants = vec![InvariantSpec::Game("odd_tick".into())];
    for (game, start, seat, words) in [
        (&duel, duel.default_start(), usual, "another game file"),
        (
            &TESTBED,
            Start {
                scene: "echo".into(),
                ..rivals()
            },
            usual,
            "another scene",
        ),
        (
            &TESTBED,
            Start {
                seed: 777,
                ..rivals()
            },
            usual,
            "777",
        ),
        (
            &TESTBED,
            Start { saves, ..rivals() },
            usual,
            "starting saves",
        ),
        (
            &TESTBED,
            Start {
                invariants,
                ..rivals()
            },
            usual,
            "invariants",
        ),
        (&TESTBED, rivals(), seating(3, 1, 9), "seats, not"),
    ] {
        let mut party = Party::empty(busy);
        party.join(&TESTBED, rivals(), seating(2, 0, 9));
        party.join(game, start, seat);
        both_refuse(party, words);
    }
}

#[test]
fn another_start_cell_is_refused() {
    let mut party = Party::empty(busy);
    for seat in 0..2 {
        let start = rivals().in_world("isle", [seat as i32, 0]);
        party.join(&TESTBED, start, seating(2, seat, 9));
    }
    both_refuse(party, "--world and --at");
}

#[test]
fn another_protocol_version_is_refused() {
    let party = Party::new(2, busy, 9);
    party.network.air().meddler = Box::new(|_, packet| {
        let mut body = opened(packet);
        body[4] = 9;
        vec![sealed(&body)]
    });
    both_refuse(party, "protocol version 9, not 4");
}

#[test]
fn a_planted_desync_ends_the_match_on_both_sides() {
    // The second is planted so late that only the last hashes show it.
    for (planted, last_tick) in [(50, 1000), (50, 64)] {
        let mut party = Party::new(2, |_, _| Default::default(), last_tick);
        party.until(|machines| machines[1].play.run().tick() >= planted);
        let mut stray = vitrine_host::Input::default();
        stray.players[0].held = vitrine_host::format::Button::A.bit();
        party.machines[1].play.step(&stray).unwrap();
        party.finish();
        for it in &party.machines {
            let is_desync = matches!(it.outcome, Err(MatchError::Desync { tick: 50..120, .. }));
            assert!(is_desync, "{:?}", it.outcome);
        }
    }
}

#[test]
fn a_silent_player_is_waited_for_and_then_dropped() {
    let mut party = Party::new(3, busy, 10_000);
    let is_waiting =
        |machines: &mut [Machine]| matches!(machines[0].outcome, Ok(Phase::Interrupted(2)));
    party.until(|machines| machines[2].play.run().tick() > 50);
    party.machines[2].is_frozen = true;
    party.until(is_waiting);
    party.machines[2].is_frozen = false;
    party.until(|machines| machines[2].play.run().tick() > 150);
    party.machines[2].is_frozen = true;
    party.finish();
    for it in &party.machines[..2] {
        use MatchError::{Broken, Dropped};
        let is_dropped = matches!(
            it.outcome,
            Err(Dropped { seat: 2 } | Broken { seat: 2, .. })
        );
        assert!(is_dropped, "{:?}", it.outcome);
        assert_eq!(
            it.play.trace_hash(),
            alone(3, busy, it.play.run().tick()).trace_hash()
        );
    }
}

#[test]
fn the_others_are_told_who_has_left() {
    let mut party = Party::new(3, busy, 10_000);
    party.until(|machines| machines[2].play.run().tick() > 50);
    party.machines.pop();
    party.finish();
    for it in &party.machines {
        assert_eq!(it.outcome.clone().unwrap(), Phase::Left(2));
    }
}
