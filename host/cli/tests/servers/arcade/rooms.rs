//! Matches in rooms.

use serde_json::{Value, json};
use vitrine_format::{Button, Hash, PlayerInput};
use vitrine_net::room::message::{Notice, Request};
use vitrine_testing::playing::Playing;

use super::members::{Bare, bot, seat_key};
use super::server::*;
use crate::support::*;

fn press(seat: u8, tick: u64, button: Button) -> Request {
    let mut input = PlayerInput::default();
    input.buttons.held = button.bit();
    Request::Input {
        seat,
        tick,
        input: input.into(),
    }
}

fn reaches(server: &Server, room: &Value, tick: u64) {
    eventually("a tick", || {
        (server.look(room)["tick"].as_u64() >= Some(tick)).then_some(())
    });
}

fn close(server: &Server, room: &Value) {
    server
        .ask(
            OWNER,
            &format!("DELETE /api/rooms/{}", text(&room["code"])),
            "",
        )
        .ok();
}

#[test]
fn a_silent_seat_stalls_nobody_and_a_lost_helper_loses_no_match() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let ada = server.player("Ada");
    let room = server.room("testbed", json!({}));
    let player = bot(&server, &room, "", Some(&ada));
    // It starts the match with A held, and never reads or says anything again.
    let mut silent = Bare::enter(&server, &room, Some(&seat_key(&server, &room)));
    silent.say(&press(1, 1, Button::A));
    silent.say(&Request::Begin);
    reaches(&server, &room, 30);
    server.signal_helpers("KILL");
    let watcher = bot(&server, &room, "", None);
    eventually("the watcher", || {
        (server.look(&room)["watchers"] == 1).then_some(())
    });
    reaches(
        &server,
        &room,
        server.look(&room)["tick"].as_u64().unwrap() + 30,
    );
    close(&server, &room);

    let result = server.result(&room);
    for member in [player, watcher] {
        assert_eq!(
            json!(member.join().unwrap().unwrap()),
            result["trace_hash"],
            "{result}"
        );
    }
    assert_eq!(
        (&result["ending"], &result["players"]),
        (&json!("closed"), &json!([{"name": "Ada"}, {"name": null}]))
    );
    assert_eq!(server.metric("vitrine_lost_helpers_total"), 1.0);

    let path = format!("/api/rooms/{}", text(&room["code"]).to_lowercase());
    folder.write("run.json", server.get(&format!("{path}/recording")).bytes);
    let verified = folder
        .run("verify games/testbed.wasm run.json --rules games/testbed.rules.json")
        .passed();
    assert_eq!(verified["recordings"][0]["values"], result["values"]);
    assert!(result["values"]["score"].as_u64() > Some(2), "{result}");
    server
        .ask("", &format!("POST {path}/seats"), "")
        .refused(409, "no_seat");
    eventually("no helper", || server.helpers().is_empty().then_some(()));
    close(&server, &room);
    server.get(&path).refused(404, "not_found");
}

#[test]
fn nobody_speaks_for_another_seat() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let room = server.room("testbed", json!({"ticks": 10}));
    let keys = [(); 2].map(|()| seat_key(&server, &room));
    let seats = format!("POST /api/rooms/{}/seats", text(&room["code"]));
    server.ask("", &seats, "").refused(409, "no_seat");
    server
        .ask("no such secret", &seats, "")
        .refused(401, "unauthorized");

    let refused = |key: Option<&str>, request: Request| {
        let mut bare = Bare::enter(&server, &room, key);
        bare.say(&request);
        bare.refusal()
    };
    for (key, request, words) in [
        (
            Some(&*keys[0]),
            press(1, 3, Button::A),
            "seat 1 is not yours",
        ),
        (
            Some(&*keys[1]),
            press(200, 3, Button::A),
            "seat 200 is not yours",
        ),
        (
            Some(&*keys[1]),
            press(1, u64::MAX, Button::A),
            "ticks early",
        ),
        (None, press(0, 3, Button::A), "seat 0 is not yours"),
        (None, Request::Begin, "only a player"),
        (Some("a guess"), press(0, 3, Button::A), "no seat here"),
    ] {
        let why = refused(key, request);
        assert!(why.contains(words), "{why}");
    }
    let hello = |game, tick| {
        Request::Hello {
            game,
            key: None,
            tick,
        }
        .to_bytes()
    };
    let mut other_version = hello(Hash::of(b""), 0);
    other_version[1] = 9;
    for (first, words) in [
        (hello(Hash::of(b""), 0), "another game file"),
        (
            hello(text(&room["game_hash"]).parse().unwrap(), 5),
            "not come so far",
        ),
        (other_version, "protocol version 9"),
        (Request::Begin.to_bytes(), "begins with a hello"),
        (vec![77], "unknown"),
    ] {
        let mut bare = Bare::connect(&server, &room);
        bare.0.send(first.into()).unwrap();
        let why = bare.refusal();
        assert!(why.contains(words), "{why}");
    }
    let mut elsewhere = room.clone();
    elsewhere["socket"] = "/api/rooms/ZZZZZZZ/socket".into();
    assert!(
        Bare::enter(&server, &elsewhere, None)
            .refusal()
            .contains("the room is gone")
    );
    let mut flood = Bare::enter(&server, &room, None);
    (0..3000).for_each(|stamp| flood.say(&Request::Ping(stamp)));
    assert!(flood.refusal().contains("too many messages"));

    let mut first = Bare::enter(&server, &room, Some(&keys[0]));
    assert_eq!(first.hear(Some), Some(Notice::Welcome(Some(0))));
    let mut second = Bare::enter(&server, &room, Some(&keys[0]));
    assert!(first.refusal().contains("another connection"));
    second.say(&press(0, 3, Button::A));
    second.say(&Request::Begin);
    assert_eq!(second.end().unwrap().tick, 10);
    // Of all those presses, one was a seat's own.
    assert_eq!(server.result(&room)["values"]["score"], 1);
}

#[test]
fn a_native_player_joins_by_the_link_and_a_stopped_server_keeps_the_result() {
    let folder = Folder::new();
    folder.write("games/duel.wasm", sample("duel"));
    folder.write(
        "games/duel.rules.json",
        std::fs::read(repository().join("sample-games/duel.rules.json")).unwrap(),
    );
    folder.write("script.json", r#"[{"tick": 1, "press": ["left"]}]"#);
    let mut server = Server::start(&folder, "");
    folder.write("secret", server.player("Ada"));
    let room = server.room("duel", json!({"seats": 1, "listed": true}));
    let private = server.room("duel", json!({}));
    let link = format!("{}{}", server.origin, text(&room["link"]));
    let flags = "--display framebuffer:panel:64x48,xrgb8888 --record run.json --input script.json --secret-file secret";
    let player = Playing::start(&folder, &format!("--join {link} {flags}"), &[]);
    assert!(
        player
            .says("to return to it, join ")
            .starts_with(&format!("{link}#"))
    );
    // The first seat is player 1 on the room's page too.
    player.says("playing as player 1");
    reaches(&server, &room, 240);
    let listed = server.get("/api/games/duel/rooms").ok();
    assert_eq!(listed["rooms"].as_array().unwrap().len(), 1);
    assert_eq!(listed["rooms"][0]["seats"][0]["name"], "Ada");

    server.process.signal("TERM");
    assert_eq!(server.process.exit_code(), Some(0));
    let log = player.ends(0);
    let server = Server::start(&folder, "");
    let result = server.result(&room);
    assert!(
        log.contains(&format!(
            "the server's trace hash is {}",
            text(&result["trace_hash"])
        )),
        "{log}"
    );
    let recording: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    assert_eq!(recording["trace_hash"], result["trace_hash"]);
    let verified = folder
        .run("verify games/duel.wasm run.json --rules games/duel.rules.json")
        .passed();
    assert_eq!(verified["recordings"][0]["values"], result["values"]);
    assert!(result["values"]["red_wins"].is_u64(), "{result}");
    assert_eq!(recording["inputs"][0]["press"], json!(["left"]));
    server
        .get(&format!("/api/rooms/{}", text(&private["code"])))
        .refused(404, "not_found");

    let link = format!("{}{}", server.origin, text(&room["link"]));
    folder
        .run(&format!("play --join {link}"))
        .refused(&["the match is over"]);
    folder
        .run(&format!("play --join {}/r/ZZZZZZZ", server.origin))
        .refused(&["no such room"]);
    assert_eq!(folder.run("play --join ZZZZZZZ").code, 2);
}

#[test]
fn a_missing_file_of_authorities_is_named_even_if_there_are_others() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let link = format!("--join {}/r/K7M2QXB", server.origin).replace("http", "https");
    let variables = [
        ("SSL_CERT_FILE", "nowhere.pem"),
        ("SSL_CERT_DIR", "/etc/ssl/certs"),
    ];
    let log = Playing::start(&folder, &link, &variables).ends(1);
    assert!(log.contains("nowhere.pem"), "{log}");
}

#[test]
fn rooms_are_bounded_and_end_when_their_players_leave() {
    let folder = with_testbed();
    let server = Server::start(&folder, "--rooms 1");
    let open =
        |settings: Value| server.ask("", "POST /api/games/testbed/rooms", settings.to_string());
    for bad in [
        json!({"seats": 0}),
        json!({"seats": 3}),
        json!({"ticks": 225_001}),
        json!({"seat": 1}),
    ] {
        open(bad).refused(400, "invalid");
    }
    let room = open(json!({})).ok();
    open(json!({})).refused(503, "busy");
    let mut player = Bare::enter(&server, &room, Some(&seat_key(&server, &room)));
    player.say(&Request::Begin);
    reaches(&server, &room, 2);
    player.say(&Request::Leave);
    let result = server.result(&room);
    assert_eq!(
        (&result["ending"], &result["players"][1]),
        (&json!("deserted"), &json!(null))
    );
    eventually("space", || (open(json!({})).status == 201).then_some(()));
}
