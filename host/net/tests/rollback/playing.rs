//! Matches that go well.

use serde_json::json;
use vitrine_host::format::{Button, Buttons};
use vitrine_net::rollback::{Multiplayer, Phase};
use vitrine_testing::games::guest;

use crate::machines::*;

#[test]
fn two_three_and_four_players_end_as_one_machine_would() {
    for seats in 2..=4 {
        let mut party = Party::new(seats, busy, 300);
        party.agrees(300);
        assert!(
            party
                .machines
                .iter_mut()
                .any(|it| it.game.prediction().rollbacks() > 20)
        );
        let log = alone(seats, busy, 300).run_mut().take_log();
        assert!(log.len() > 20);
        for it in &mut party.machines {
            assert_eq!(it.play.run_mut().take_log(), log);
        }
    }
}

#[test]
fn the_earliest_last_tick_holds_for_all() {
    let mut party = Party::empty(busy);
    party.join(&TESTBED, rivals(), seating(2, 0, 500));
    (0..2000).for_each(|_| party.turn());
    assert_eq!(party.machines[0].outcome.clone().unwrap(), Phase::Joining);
    party.join(&TESTBED, rivals(), seating(2, 1, 40));
    party.agrees(40);
}

#[test]
fn each_press_sounds_once_and_none_is_predicted() {
    let taps = |seat, tick| {
        let tap = Button::A.bit() * u8::from(tick % [4, 7][seat] == 0);
        Buttons {
            pressed: tap,
            held: 0,
            released: tap,
        }
    };
    let mut party = Party::new(2, taps, 280);
    party.agrees(280);
    for it in &party.machines {
        let count = |name| it.sounds.iter().filter(|sound| *sound == name).count();
        assert_eq!((count("hit0"), count("hit1")), (70, 40));
    }
    assert!(
        party
            .machines
            .iter_mut()
            .any(|it| it.game.prediction().rollbacks() > 20)
    );
}

#[test]
fn a_held_button_is_predicted_and_its_loop_ends_with_the_correction() {
    let mut party = Party::new(
        2,
        |seat, tick| holding(Button::Up, seat == 1 && tick < 100),
        200,
    );
    party.force_a_guess(|game| game.prediction().run().unwrap().tick() >= 100);
    let mut last_hum = 0;
    party.until(|machines| {
        let run = machines[0].game.prediction().run().unwrap();
        if !run.loops().is_empty() {
            last_hum = run.tick();
        }
        machines[0].is_done()
    });
    assert!((100..112).contains(&last_hum), "{last_hum}");
    // One for the release, and one for the press unless the other player began sooner.
    assert!((1..=2).contains(&party.machines[0].game.prediction().rollbacks()));
}

/// Player 0 presses `button` at tick 100, and player 1 holds Up until just before `end`.
fn trap(seat: usize, tick: u64, button: Button, end: u64) -> Buttons {
    match seat {
        0 => holding(button, tick == 100),
        _ => holding(Button::Up, tick < end),
    }
}

#[test]
fn a_failure_or_a_quit_that_was_only_predicted_ends_nothing() {
    let mut party = Party::new(2, |seat, tick| trap(seat, tick, Button::Select, 100), 200);
    party.force_a_guess(|game| game.prediction().run().is_none());
    party.agrees(200);
    assert_eq!(
        party.machines[0].game.prediction().run().unwrap().tick(),
        200
    );

    let mut party = Party::new(2, |seat, tick| trap(seat, tick, Button::Cancel, 100), 200);
    party.force_a_guess(|game| game.prediction().run().unwrap().wants_to_quit());
    party.agrees(200);
}

#[test]
fn a_confirmed_failure_or_quit_ends_the_match_for_all_at_its_tick() {
    Party::new(2, |seat, tick| trap(seat, tick, Button::Cancel, 101), 200).agrees(100);

    let mut party = Party::new(2, |seat, tick| trap(seat, tick, Button::Select, 101), 200);
    party.finish();
    for it in &party.machines {
        assert!(it.error().contains("the trap is sprung"), "{}", it.error());
        assert_eq!(it.play.recording().ticks, 100);
    }
}

#[test]
fn a_game_that_quits_as_it_starts_plays_one_tick_as_it_does_alone() {
    let manifest = json!({"vitrine": "project/1", "name": "g", "players": 2});
    let source = "(func $game.init (result i32) (call $run.quit) (i32.const 0))";
    let game = guest(json!({"files": {"vitrine.json": manifest}}), source);
    let mut party = Party::empty(busy);
    (0..2).for_each(|seat| party.join(&game, game.default_start(), seating(2, seat, 50)));
    assert!(party.machines[0].play.run().wants_to_quit());
    party.finish();
    for it in &party.machines {
        assert_eq!(
            (it.outcome.clone().unwrap(), it.play.run().tick()),
            (Phase::Finished, 1)
        );
    }
}
