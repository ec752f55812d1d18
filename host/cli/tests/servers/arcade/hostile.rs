//! Games that misbehave, and helpers that hang.

use serde_json::{Value, json};
use vitrine_conformance::{Case, game};
use vitrine_net::room::message::{Notice, Request};

use super::members::{Bare, bot, seat_key};
use super::server::*;
use crate::support::*;

/// Opens a room of one seat, and starts its match. A game that fails as it starts has no seat.
fn play(server: &Server, id: &str, ticks: u64) -> (Value, Option<Bare>) {
    let room = server.room(id, json!({"seats": 1, "ticks": ticks}));
    let seat = server.ask(
        "",
        &format!("POST /api/rooms/{}/seats", text(&room["code"])),
        "",
    );
    let player = seat.json["key"].as_str().map(|key| {
        let mut player = Bare::enter(server, &room, Some(key));
        player.say(&Request::Begin);
        player
    });
    (room, player)
}

fn with_board(server: &Server, id: &str, source: &str) {
    server
        .ask(
            OWNER,
            &format!("PUT /api/games/{id}"),
            game(json!({}), source).unwrap(),
        )
        .ok();
    let rules = json!({"vitrine": "rules/1", "values": {"score": {"trace": "scene_load"}}});
    server
        .ask(
            OWNER,
            &format!("PUT /api/games/{id}/rules"),
            rules.to_string(),
        )
        .ok();
}

#[test]
fn the_misbehaving_conformance_games_harm_no_other_room() {
    let folder = with_testbed();
    // The cases' own suite has each spend all of the default fuel. Here that would only take long.
    let fuel = vitrine_testing::cases(20_000_000).min(1_000_000_000);
    folder.write(
        "limits.json",
        json!({"fuel": fuel, "observation_fuel": fuel}).to_string(),
    );
    let server = Server::start(&folder, "--limits limits.json");
    let honest = server.room("testbed", json!({}));
    let players = [(); 2].map(|()| bot(&server, &honest, "", None));

    let cases = Case::built_in(|_| true)
        .unwrap()
        .into_iter()
        .filter(Case::misbehaves);
    let mut refused = 0;
    let mut rooms = Vec::new();
    for case in cases {
        let id = case.name.replace('/', "-");
        let answer = server.ask(OWNER, &format!("PUT /api/games/{id}"), &case.game);
        if answer.status == 200 {
            let ticks = case.scenario["ticks"].as_u64().unwrap().min(20);
            rooms.push((id.clone(), play(&server, &id, ticks)));
        } else {
            answer.refused(422, "bad_game");
            refused += 1;
        }
    }
    let endings: Vec<_> = rooms
        .iter()
        .map(|(id, (room, _))| (id, server.result(room)))
        .collect();
    let failed = endings
        .iter()
        .filter(|(_, result)| result["ending"] == "failed")
        .count();
    assert!(
        refused > 20 && failed > 80,
        "{refused} were refused, and {failed} failed"
    );
    let (_, endless) = endings
        .iter()
        .find(|(id, _)| *id == "limits-endless-update")
        .unwrap();
    assert!(
        text(&endless["error"]).contains("fuel") && endless["ticks"] == 2,
        "{endless}"
    );

    assert_eq!(server.look(&honest)["status"], "playing");
    server
        .ask(
            OWNER,
            &format!("DELETE /api/rooms/{}", text(&honest["code"])),
            "",
        )
        .ok();
    let result = server.result(&honest);
    for player in players {
        assert_eq!(
            json!(player.join().unwrap().unwrap()),
            result["trace_hash"],
            "{result}"
        );
    }
    assert_eq!(server.score(&server.player("Ada"), 2)["rank"], 1);
}

#[test]
fn a_tick_or_a_load_that_never_ends_is_killed_and_takes_no_other_room_of_its_game() {
    let folder = Folder::new();
    folder.write(
        "limits.json",
        json!({"fuel": 1u64 << 52, "observation_fuel": 1u64 << 52}).to_string(),
    );
    // The deadline is short only once the game is compiled.
    let hangs_at_40 = "(func $game.update (loop $forever (br_if $forever (i64.eq (i64.const 40) (call $run.tick)))))";
    with_board(
        &Server::start(&folder, "--limits limits.json"),
        "hang",
        hangs_at_40,
    );
    let server = Server::start(&folder, "--limits limits.json --deadline 5");

    let waiting = server.room("hang", json!({"ticks": 10}));
    let (stuck, _player) = play(&server, "hang", 100);
    let ada = server.player("Ada");
    let ticket = server.ask(&ada, "POST /api/games/hang/tickets", "").ok();
    let mut run = ticket["start"].clone();
    run["ticks"] = 40.into();
    server.hand_in(&ada, &ticket, &run, "").ok();
    let never_loads = game(
        json!({}),
        "(func $start (loop $forever (br $forever))) (start $start)",
    )
    .unwrap();
    let why = server
        .ask(OWNER, "PUT /api/games/never", never_loads)
        .refused(422, "bad_game");
    assert!(why.contains("more than the 5 s"), "{why}");

    assert!(text(&server.result(&stuck)["error"]).contains("too long"));
    let verdict = server.verdict(&ticket["id"]);
    assert_eq!(
        (&verdict["status"], &verdict["rejection"]["kind"]),
        (&json!("failed"), &json!("system"))
    );
    let mut player = Bare::enter(&server, &waiting, Some(&seat_key(&server, &waiting)));
    player.say(&Request::Begin);
    let end = player.end().unwrap();
    assert_eq!((end.tick, end.error), (10, None));
    eventually("no helper", || server.helpers().is_empty().then_some(()));

    // A server that is killed leaves no process behind, even one that hangs.
    let (stuck, _player) = play(&server, "hang", 100);
    eventually("the tick", || {
        (server.look(&stuck)["tick"].as_u64() > Some(40)).then_some(())
    });
    let helpers = server.helpers();
    drop(server);
    for id in helpers {
        let status = || std::fs::read_to_string(format!("/proc/{id}/status")).ok();
        eventually("its end", || {
            status()
                .is_none_or(|it| it.contains("zombie"))
                .then_some(())
        });
    }
}

#[test]
fn the_room_that_takes_the_most_memory_goes_first() {
    let folder = with_testbed();
    let server = Server::start(&folder, "--room-memory 64");
    with_board(
        &server,
        "greedy",
        "(func $game.update (drop (memory.grow (i32.const 100))))",
    );
    let modest = server.room("testbed", json!({}));
    let (greedy, _player) = play(&server, "greedy", 1000);
    let error = server.result(&greedy)["error"].take();
    assert!(text(&error).contains("run out of memory"), "{error}");
    assert_eq!(server.look(&modest)["status"], "waiting");
}

#[test]
fn a_large_state_reaches_a_watcher_past_those_who_do_not_read_theirs() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let noise = "(memory $memory 130)
        (func $game.update (local $at i32) (local $bits i64)
          (br_if 0 (i64.ne (call $run.tick) (i64.const 1)))
          (loop $next
            (local.set $bits (i64.add (i64.mul (local.get $bits) (i64.const 6364136223846793005)) (i64.const 1)))
            (i64.store32 offset=131072 (local.get $at) (i64.shr_u (local.get $bits) (i64.const 32)))
            (br_if $next (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 4))) (i32.const 0x800000)))))";
    with_board(&server, "large", noise);
    let (room, _player) = play(&server, "large", 10_000);
    let tick = || server.look(&room)["tick"].as_u64().unwrap();
    eventually("a late tick", || (tick() > 25).then_some(()));
    let peak = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        let kib = status
            .split_once("VmHWM:")
            .unwrap()
            .1
            .split_whitespace()
            .next();
        kib.unwrap().parse::<u64>().unwrap() << 10
    };
    let before = peak();
    let _idle: Vec<_> = (0..30).map(|_| Bare::enter(&server, &room, None)).collect();
    let mut reader = Bare::enter(&server, &room, None);
    let mut bytes = 0;
    reader.hear(|notice| match notice {
        Notice::State { part, is_last } => {
            bytes += part.len();
            is_last.then_some(())
        }
        _ => None,
    });
    // A copy for each would take 240 MiB.
    assert!(
        bytes > 8 << 20 && peak() - before < 100 << 20,
        "{bytes} bytes took {}",
        peak() - before
    );
}

#[test]
fn a_game_that_would_keep_a_core_to_itself_is_ended() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    // From tick 40, each tick has more divisions in a row than any machine does in 25 ms.
    let busy = "(func $game.update (local $n i64)
        (br_if 0 (i64.lt_u (call $run.tick) (i64.const 40)))
        (loop $again
          (i64.store (i32.const 64) (i64.div_u (i64.const -1) (i64.or (i64.load (i32.const 64)) (i64.const 3))))
          (br_if $again (i64.ne (local.tee $n (i64.add (local.get $n) (i64.const 1))) (i64.const 30000000)))))";
    with_board(&server, "busy", busy);
    let (room, _player) = play(&server, "busy", 1000);
    let error = server.result(&room)["error"].take();
    assert!(text(&error).contains("half of a core"), "{error}");
}

#[test]
fn a_replay_whose_helper_dies_is_done_again() {
    let folder = with_testbed();
    let server = Server::start(&folder, "--jobs 1");
    let ada = server.player("Ada");
    server.score(&ada, 1);
    server.signal_helpers("KILL");
    assert_eq!(server.score(&ada, 2)["score"], 2);
    assert_eq!(server.metric("vitrine_lost_helpers_total"), 1.0);
}
