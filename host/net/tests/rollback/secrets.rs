//! Matches whose packets are signed.

use std::sync::{Arc, Mutex};

use vitrine_net::peers::Secret;
use vitrine_net::rollback::{Multiplayer, Phase};

use crate::machines::*;
use crate::network::{content, opened, sealed, signed};

const FAREWELL: usize = 208;

fn with_secrets(secrets: [&str; 2], last_tick: u64) -> Party {
    let mut party = Party::empty(busy);
    for (seat, secret) in secrets.into_iter().enumerate() {
        party.secret = Secret::new(secret).unwrap();
        party.join(&TESTBED, rivals(), seating(2, seat, last_tick));
    }
    party
}

/// The same packet, saying that its sender has left.
fn leaving(mut body: Vec<u8>, seat: usize) -> Vec<u8> {
    body[FAREWELL..FAREWELL + 2].copy_from_slice(&[3, seat as u8]);
    body
}

#[test]
fn a_forged_farewell_ends_only_a_match_without_a_secret() {
    let forge = |seat, packet: &[u8]| {
        let mut other_version = opened(packet);
        other_version[4] = 9;
        vec![
            signed(&leaving(content(packet), seat)),
            sealed(&leaving(opened(packet), seat)),
            sealed(&other_version),
            packet.to_vec(),
        ]
    };
    let mut guarded = with_secrets(["correct horse battery"; 2], 100);
    guarded.network.air().meddler = Box::new(forge);
    guarded.agrees(100);

    let mut open = Party::new(2, busy, 100);
    open.until(|machines| machines[0].play.run().tick() > 0);
    open.network.air().meddler = Box::new(forge);
    open.finish();
    assert_eq!(open.machines[0].outcome.clone().unwrap(), Phase::Left(1));
}

#[test]
fn the_packets_of_an_earlier_match_change_nothing() {
    let secrets = ["correct horse battery"; 2];
    let taped = Arc::new(Mutex::new([Vec::new(), Vec::new()]));
    let mut earlier = with_secrets(secrets, 20);
    let tape = taped.clone();
    earlier.network.air().meddler = Box::new(move |seat, packet| {
        tape.lock().unwrap()[seat].push(packet.to_vec());
        vec![packet.to_vec()]
    });
    earlier.agrees(20);

    let mut later = with_secrets(secrets, 100);
    later.network.air().meddler = Box::new(move |seat, packet| {
        let old = taped.lock().unwrap()[seat].pop();
        old.into_iter().chain([packet.to_vec()]).collect()
    });
    later.agrees(100);
}

#[test]
fn another_secret_is_named_once_and_a_short_one_is_refused() {
    let mut party = with_secrets(["correct horse battery", "correct horse staple"], 20);
    (0..300).for_each(|_| party.turn());
    let first = &mut party.machines[0];
    assert_eq!(first.outcome.clone().unwrap(), Phase::Joining);
    let notices = first.game.take_notices();
    assert!(
        matches!(&notices[..], [it] if it.contains("player 1") && it.contains("another secret")),
        "{notices:?}"
    );
    assert!(Secret::new("fifteen letters").is_err());
}
