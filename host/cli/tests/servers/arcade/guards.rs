//! The limits on every request, and the API's description.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use super::server::*;
use crate::support::*;

/// Sends a request's head alone, and gives the status line.
fn status_of(server: &Server, head: &str) -> String {
    let mut stream = TcpStream::connect(&server.origin["http://".len()..]).unwrap();
    let mut line = [0; 12];
    let asked = stream.write_all(format!("{head}\r\n\r\n").as_bytes());
    let read = asked.and_then(|()| stream.read_exact(&mut line));
    read.map_or("closed".into(), |()| {
        String::from_utf8_lossy(&line[9..]).into()
    })
}

#[test]
fn one_address_has_so_many_requests_and_only_a_proxy_can_name_another() {
    let folder = Folder::new();
    for (flags, is_believed) in [("", false), ("--proxy 127.0.0.1", true)] {
        let server = Server::strict(&folder, flags);
        let new_player = |name: usize, from: &str| {
            let headers = [
                ("content-type", "application/json"),
                ("x-forwarded-for", from),
            ];
            let body = json!({"name": format!("{is_believed} {name}")}).to_string();
            server
                .try_ask("POST /api/players", &headers, body.as_bytes())
                .unwrap()
        };
        for name in 0..10 {
            new_player(name, &format!("192.0.2.{name}, 2001:db8::{name}")).ok();
        }
        let refused = new_player(10, "2001:db8::ffff");
        assert!(refused.headers.contains_key("retry-after"));
        refused.refused(429, "too_many");
        assert_eq!(new_player(11, "2001:db8:1::1").status == 201, is_believed);
        server
            .ask(
                OWNER,
                "POST /api/players",
                json!({"name": flags.len().to_string()}).to_string(),
            )
            .ok();
        assert_eq!(server.get("/healthz").text(), "ok\n");
    }
}

#[test]
fn bodies_connections_and_foreign_names_are_refused_at_the_door() {
    let folder = with_testbed();
    let server = Server::strict(&folder, "--url https://Arcade.example");
    let ada = server.player("Ada");
    let ticket = server.ticket(&ada);
    let too_long = format!(
        "POST /api/tickets/{}/run HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ada}\r\nContent-Length: 8388609",
        text(&ticket["id"])
    );
    assert_eq!(status_of(&server, &too_long), "413");
    server
        .ask("", "POST /api/players", " ".repeat(5000))
        .refused(413, "too_large");
    // Another site's page may send plain text without asking first.
    let plain = server.try_ask(
        "POST /api/players",
        &[("content-type", "text/plain")],
        br#"{"name":"x"}"#,
    );
    plain.unwrap().refused(400, "invalid");
    for (host, status) in [
        ("arcade.example", "200"),
        ("[::1]:9", "200"),
        ("rebound.example:8488", "403"),
    ] {
        assert_eq!(
            status_of(&server, &format!("GET /api/games HTTP/1.1\r\nHost: {host}")),
            status
        );
    }
    assert!(
        text(&server.room("testbed", json!({}))["link"]).starts_with("https://arcade.example/r/")
    );

    let health = "GET /healthz HTTP/1.1\r\nHost: localhost";
    let mut idle = Vec::new();
    eventually("the bound", || {
        idle.extend(
            (0..32).map(|_| TcpStream::connect(&server.origin["http://".len()..]).unwrap()),
        );
        (status_of(&server, health) == "closed").then_some(())
    });
    drop(idle);
    eventually("space", || {
        (status_of(&server, health) == "200").then_some(())
    });
}

#[test]
fn one_player_fills_neither_the_queue_nor_the_disk() {
    let folder = with_testbed();
    let server = Server::strict(&folder, "--jobs 1");
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.player(name));
    let hand_in = |secret: &str, padding: usize| {
        let ticket = server.ticket(secret);
        let line = format!("POST /api/tickets/{}/run", text(&ticket["id"]));
        // A refusal may close the connection under a long body.
        server.try_as(
            secret,
            &line,
            run_of(&ticket, 1).to_string() + &" ".repeat(padding),
        )
    };
    server.score(&ada, 1);
    server.signal_helpers("STOP");
    let statuses =
        [&ada, &ada, &ada, &ada, &ada, &bo].map(|secret| hand_in(secret, 0).unwrap().status);
    server.signal_helpers("CONT");
    assert_eq!(statuses, [202, 202, 202, 202, 429, 202]);

    eventually("the verdicts", || {
        (server.metric("vitrine_waiting_runs") == 0.0).then_some(())
    });
    let is_taken = [&ada, &bo, &ada, &bo, &ada]
        .map(|secret| hand_in(secret, 7 << 20).is_some_and(|it| it.status == 202));
    assert_eq!(is_taken, [true, true, true, true, false]);
}

/// Checks that an object has the keys of its schema, and no others.
#[track_caller]
fn fits(description: &Value, schema: &str, found: &Value) {
    let keys = |object: &Value| {
        object
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        keys(found),
        keys(&description["components"]["schemas"][schema]["properties"]),
        "{schema}"
    );
}

#[test]
fn the_description_is_whole_and_true() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let description = server.get("/api/openapi.json").ok();
    for name in description
        .to_string()
        .split("#/components/schemas/")
        .skip(1)
    {
        let name = name.split_once('"').unwrap().0;
        assert!(
            description["components"]["schemas"][name].is_object(),
            "{name}"
        );
    }
    let manual = std::fs::read_to_string(repository().join("docs/arcade-api.md")).unwrap();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let line = format!("{} {path}", method.to_uppercase());
            assert!(
                manual.contains(&format!("`{line}`")),
                "{line} is not in the manual"
            );
            let answer = server.ask("", &line.replace(['{', '}'], ""), "");
            assert!(
                answer.status != 405 && !answer.text().contains("no such page"),
                "{line}"
            );
            let is_guarded = operation["security"]
                .as_array()
                .is_some_and(|all| !all.contains(&json!({})));
            assert_eq!(answer.status == 401, is_guarded, "{line}");
        }
    }
    let ada = server.player("Ada");
    fits(&description, "Game", &server.get("/api/games/testbed").ok());
    fits(&description, "Ticket", &server.ticket(&ada));
    fits(&description, "Run", &server.score(&ada, 1));
    fits(&description, "Room", &server.room("testbed", json!({})));
    fits(
        &description,
        "Refusal",
        &server.get("/api/games/testbed/board?limit=many").json,
    );
}
