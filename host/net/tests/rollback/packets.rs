//! Packets that no honest player sends.

use std::net::UdpSocket;
use std::time::Instant;

use vitrine_host::world::Rng;
use vitrine_net::rollback::{Peers, Wire};

use crate::network::{opened, sealed};
use crate::room::*;

/// Where a message's kind stands, and where an input's first frame and runs do.
const KIND: usize = 17;
const START: usize = 19;
const RUNS: usize = 27;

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
    let (mut room, mut dice) = (Room::new(2, busy, 300), Rng::new(2));
    room.network.air().meddler = Box::new(move |_, packet| {
        let damaged = mutated(packet.to_vec(), &mut dice);
        vec![
            damaged,
            vec![],
            vec![7; 1201],
            packet.to_vec(),
            packet.to_vec(),
        ]
    });
    room.agrees(300);
    assert!(room.machines[0].game.refused_packets() > 1000);
}

#[test]
fn what_would_break_ggrs_changes_nothing_even_with_a_good_checksum() {
    let mut room = Room::new(2, busy, 200);
    room.network.air().meddler = Box::new(|_, packet| {
        let body = opened(packet);
        let mut forged = Vec::new();
        if (body[14], body[KIND]) == (0, 2) {
            // A length of 70, and then 71 zeros.
            let idle = [2, 70, 0x9d, 2];
            for runs in [
                // A run of 2^60 bytes, a varint and a run that are cut short, and too many inputs.
                &[0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x40][..],
                &[0x80],
                &[100, 1],
                &idle.repeat(128),
                &idle.repeat(300),
            ] {
                forged.push([&body[..RUNS], runs].concat());
            }
            for field in [START, START + 4] {
                forged.push([&body[..field], &i32::MAX.to_le_bytes(), &body[field + 4..]].concat());
            }
            // An answer to a ping of 1970.
            forged.push([&body[..KIND], &[5], &[0; 8]].concat());
        }
        forged
            .iter()
            .chain([&body])
            .map(|body| sealed(body))
            .collect()
    });
    room.agrees(200);
    assert!(room.machines[0].game.refused_packets() > 1000);
}

/// Such a packet may be a well-formed lie, which can end the match but never the process.
#[test]
fn no_mutation_with_a_good_checksum_panics() {
    let mut refused = 0;
    for seed in 0..40 {
        let (mut room, mut dice) = (Room::new(2 + seed % 2, busy, 10_000), Rng::new(seed as u64));
        if seed % 8 != 0 {
            room.until(|machines| machines[0].play.run().tick() > 0);
        }
        room.network.air().meddler = Box::new(move |_, packet| {
            let body = opened(packet);
            // A false status ends a match too soon to try much else.
            let count = if body[14] == 0 {
                3
            } else {
                usize::from(seed % 5 == 0)
            };
            let forged = (0..count).map(|_| sealed(&mutated(body.clone(), &mut dice)));
            forged.chain([packet.to_vec()]).collect()
        });
        (0..150).for_each(|_| room.turn());
        refused += room.machines[0].game.refused_packets();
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
