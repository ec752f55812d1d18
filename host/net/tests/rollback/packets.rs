//! Packets that no honest player sends.

use std::net::UdpSocket;
use std::time::Instant;

use vitrine_host::world::Rng;
use vitrine_net::peers::{Peers, Wire};

use crate::machines::*;
use crate::network::{content, signed};

/// Where the last fields of a packet stand.
const RECEIVED: usize = 222;
const AFTER: usize = 230;
const INPUTS: usize = 238;

fn mutated(mut bytes: Vec<u8>, dice: &mut Rng) -> Vec<u8> {
    let at = dice.u32() as usize % bytes.len();
    match dice.u32() % 4 {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, dice.u32() as u8),
        2 => bytes[at] ^= 1 << (dice.u32() % 8),
        _ => bytes[at..]
            .iter_mut()
            .take(4)
            .for_each(|byte| *byte ^= 0xff),
    }
    bytes
}

#[test]
fn damaged_packets_change_nothing() {
    let (mut party, mut dice) = (Party::new(2, busy, 300), Rng::new(2));
    party.network.air().meddler = Box::new(move |_, packet| {
        let damaged = mutated(packet.to_vec(), &mut dice);
        vec![
            damaged,
            vec![],
            vec![7; 1201],
            packet.to_vec(),
            packet.to_vec(),
        ]
    });
    party.agrees(300);
    assert!(party.machines[0].game.refused_packets() > 700);
}

#[test]
fn what_no_player_could_send_changes_nothing_even_when_it_is_signed() {
    let mut party = Party::new(2, busy, 200);
    party.network.air().meddler = Box::new(|_, packet| {
        let body = content(packet);
        let huge = |at| [&body[..at], &u64::MAX.to_le_bytes(), &body[at + 8..]].concat();
        let forged = [
            huge(RECEIVED),
            huge(AFTER),
            // Far more idle ticks than a player can be ahead, and an input that is cut short.
            [&body[..INPUTS], &[0; 900]].concat(),
            [&body[..INPUTS], &[1, 3, 0]].concat(),
            body,
        ];
        forged.iter().map(|body| signed(body)).collect()
    });
    party.agrees(200);
    assert!(party.machines[0].game.refused_packets() > 800);
}

/// Such a packet may be a well-formed lie, which can end the match but never the process.
#[test]
fn no_mutation_that_is_signed_panics() {
    let mut refused = 0;
    for seed in 0..40 {
        let (mut party, mut dice) = (
            Party::new(2 + seed % 2, busy, 10_000),
            Rng::new(seed as u64),
        );
        if seed % 8 != 0 {
            party.until(|machines| machines[0].play.run().tick() > 0);
        }
        party.network.air().meddler = Box::new(move |_, packet| {
            let forged = (0..3).map(|_| signed(&mutated(content(packet), &mut dice)));
            forged.chain([packet.to_vec()]).collect()
        });
        (0..150).for_each(|_| party.turn());
        refused += party.machines[0].game.refused_packets();
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn the_socket_hears_only_the_peers() {
    let [peer, stranger] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let free = UdpSocket::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let peers: Peers = format!("local:{free},{}", peer.local_addr().unwrap())
        .parse()
        .unwrap();
    let mut wire = peers.bind().unwrap();
    assert!(
        peers
            .bind()
            .is_err_and(|error| error.to_string().contains("cannot listen"))
    );
    stranger.send_to(b"stranger", free).unwrap();
    peer.send_to(b"peer", free).unwrap();
    let (began, mut heard) = (Instant::now(), Vec::new());
    while heard.is_empty() && began.elapsed().as_secs() < 60 {
        heard = wire.receive();
    }
    assert_eq!(heard, [(1, b"peer".to_vec())]);
    assert_eq!(wire.take_stranger(), stranger.local_addr().ok());
}

#[test]
fn a_bad_list_of_peers_says_what_is_wrong() {
    for (list, words) in [
        ("local:1", "2 to 4 players, not 1"),
        ("127.0.0.1:1,127.0.0.1:2", "exactly one seat"),
        ("local:1,local:2", "exactly one seat"),
        ("local:0,127.0.0.1:2", "no address"),
        ("local:1,127.0.0.1", "no address"),
        ("local:1,127.0.0.1:2,127.0.0.1:2", "twice"),
        ("local:1,127.0.0.1:2,[::1]:3", "all IPv4 or all IPv6"),
    ] {
        let error = list.parse::<Peers>().unwrap_err().to_string();
        assert!(error.contains(words), "{list}: {error}");
    }
    let peers: Peers = "[::1]:2, local:1".parse().unwrap();
    assert_eq!((peers.seats(), peers.local()), (2, 1));
}
