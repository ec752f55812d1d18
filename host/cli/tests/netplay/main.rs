//! Matches between real processes.
#![cfg(all(feature = "player", target_os = "linux"))]

mod relay;

use vitrine_testing::{cli as support, playing};

use serde_json::{Value, json};
use vitrine_host::world::Rng;

use playing::{Playing, replay};
use relay::Relay;
use support::Folder;

fn join(folder: &Folder, relay: &Relay, seat: usize, arguments: &str) -> Playing {
    let display = "--display framebuffer:panel:64x48,xrgb8888";
    let peers = &relay.peers[seat];
    Playing::start(
        folder,
        &format!("{arguments} --peers {peers} {display} --record run.json"),
        &[],
    )
}

fn folders(game: &str) -> [Folder; 2] {
    [(); 2].map(|()| Folder::new().with(game))
}

/// Both players press and release buttons at random.
fn brawl(ticks: u64) -> String {
    const BUTTONS: [&str; 6] = ["up", "down", "left", "right", "a", "b"];
    let (mut dice, mut held, mut inputs) = (Rng::new(4), [[false; 6]; 2], Vec::new());
    for tick in (1..ticks).step_by(3) {
        let (player, button) = (
            usize::from(dice.bool()),
            dice.u32() as usize % BUTTONS.len(),
        );
        held[player][button] ^= true;
        let deed = if held[player][button] {
            "press"
        } else {
            "release"
        };
        inputs.push(json!({"tick": tick, "player": player, deed: [BUTTONS[button]]}));
    }
    json!({"vitrine": "scenario/1", "scene": "main", "seed": 7, "ticks": ticks, "inputs": inputs})
        .to_string()
}

fn number_before(log: &str, words: &str) -> u64 {
    let before = log.split_once(words).unwrap().0;
    before.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn three_thousand_ticks_over_a_bad_network_end_on_the_simulated_hash() {
    let (folders, relay) = (folders("duel"), Relay::start());
    let players = [0, 1].map(|seat| {
        folders[seat].write("script.json", brawl(3000));
        // The second is as an editor on Windows saves it.
        folders[seat].write(
            "secret",
            ["a secret of our own", "\u{feff}a secret of our own\r\n"][seat],
        );
        let arguments = format!(
            "duel.wasm --input script.json --secret-file secret --input-delay {}",
            1 + seat * 2
        );
        join(&folders[seat], &relay, seat, &arguments)
    });
    let expected = folders[0]
        .run("simulate duel.wasm --scenario script.json")
        .passed();
    for (player, folder) in players.into_iter().zip(&folders) {
        let log = player.ends(0);
        assert!(log.contains("the match is over at tick 3000"), "{log}");
        assert!(number_before(&log, " rollbacks") > 100, "{log}");
        assert!(number_before(&log, " refused packets") > 100, "{log}");
        assert_eq!(
            replay(folder, "duel.wasm")["trace_hash"],
            expected["trace_hash"]
        );
    }
}

#[test]
fn another_seed_is_refused_on_both_sides() {
    let (folders, relay) = (folders("duel"), Relay::start());
    let first = join(&folders[0], &relay, 0, "duel.wasm --seed 1");
    first.says("waiting for the other players");
    first.says("without --secret-file, anyone on the way can forge");
    let stranger = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let (own, _) = relay.peers[0]["local:".len()..].split_once(',').unwrap();
    stranger.send_to(b"hello", own).unwrap();
    first.says(&format!(
        "ignoring packets from {}, which is not in --peers",
        stranger.local_addr().unwrap()
    ));
    let second = join(&folders[1], &relay, 1, "duel.wasm --seed 2");
    assert!(first.ends(1).contains("player 1 has the seed 2, not 1"));
    assert!(second.ends(1).contains("player 0 has the seed 1, not 2"));
}

#[test]
fn a_player_who_leaves_ends_the_match_and_confirmed_saves_are_kept() {
    let (folders, relay) = (folders("testbed"), Relay::start());
    folders[1].write(
        "script.json",
        r#"[{"tick": 5, "player": 1, "press": ["a"]}]"#,
    );
    let live = join(
        &folders[0],
        &relay,
        0,
        "testbed.wasm --scene rivals --saves kept",
    );
    let scripted = join(
        &folders[1],
        &relay,
        1,
        "testbed.wasm --scene rivals --input script.json",
    );
    live.says("hit by 1");
    scripted.terminate();
    scripted.ends(0);
    let log = live.ends(0);
    assert!(log.contains("player 1 has left at tick"), "{log}");
    assert_eq!(log.matches("hit by 1").count(), 1, "{log}");
    replay(&folders[0], "testbed.wasm");

    // The next run begins with what the match has saved.
    let alone = "testbed.wasm --scene rivals --saves kept --frames 1 --record next.json";
    let display = "--display framebuffer:panel:64x48,xrgb8888";
    Playing::start(&folders[0], &format!("{alone} {display}"), &[]).ends(0);
    let next: Value = serde_json::from_str(&folders[0].read("next.json")).unwrap();
    assert_eq!(next["saves"], json!({"hit": [5]}));
}

#[test]
fn waiting_can_be_left_and_bad_flags_are_refused() {
    let ([folder, _], relay) = (folders("duel"), Relay::start());
    let waiting = join(&folder, &relay, 0, "duel.wasm");
    waiting.says("waiting for the other players");
    waiting.terminate();
    waiting.ends(0);
    for (flags, words) in [("--watch", "--watch"), ("--input-delay 11", "0..=10")] {
        let log = join(&folder, &relay, 0, &format!("duel.wasm {flags}")).ends(2);
        assert!(log.contains(words), "{log}");
    }
    let one_seat = Folder::new().with("lane-runner");
    let log = join(&one_seat, &relay, 0, "lane-runner.wasm").ends(2);
    assert!(log.contains("manifest allows 1"), "{log}");
}
