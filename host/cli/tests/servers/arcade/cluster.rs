//! An arcade with workers, and with another server for its rooms.

use std::net::TcpListener;

use serde_json::json;

use super::members::bot;
use super::server::*;
use crate::fleet::Fleet;
use crate::support::*;

#[test]
fn runs_go_to_the_workers_and_wait_for_one() {
    let Some(mut fleet) = Fleet::start(with_testbed(), "") else {
        return;
    };
    let nats = format!("--server {}", fleet.address());
    let server = Server::start(&fleet.folder, &nats);
    let ada = server.player("Ada");
    let ticket = server.ticket(&ada);
    assert_eq!(
        server.hand_in(&ada, &ticket, &run_of(&ticket, 3), "").ok()["status"],
        "pending"
    );
    eventually("the job", || {
        (fleet.stream("vitrine-default-jobs")["messages"] == 1).then_some(())
    });

    drop(server);
    let server = Server::start(&fleet.folder, &nats);
    let worker = Server::spawn(
        &fleet.folder,
        &format!("worker --listen 127.0.0.1:0 {nats}"),
    );
    assert_eq!(server.verdict(&ticket["id"])["score"], 3);
    let cheat = server.ticket(&ada);
    let mut run = run_of(&cheat, 1);
    run["inputs"] = json!([{"tick": 1, "player": 1, "press": ["a"]}]);
    server.hand_in(&ada, &cheat, &run, "").ok();
    assert_eq!(
        server.verdict(&cheat["id"])["rejection"]["kind"],
        "forbidden"
    );
    assert_eq!(server.helpers(), [""; 0]);
    let done = || worker.metric("vitrine_worker_jobs_total{outcome=\"done\"}");
    eventually("the count", || (done() == 2.0).then_some(()));

    assert_eq!(
        [&server, &worker].map(|it| it.get("/healthz").status),
        [200; 2]
    );
    fleet.stop_server();
    eventually("ill health", || {
        ([&server, &worker].map(|it| it.get("/healthz").status) == [503; 2]).then_some(())
    });
    server.says("warning: the NATS server is away");
}

#[test]
fn a_room_goes_to_the_server_with_the_most_space_and_outlives_the_arcade() {
    let Some(fleet) = Fleet::start(with_testbed(), "") else {
        return;
    };
    let flags = format!("--rooms 1 --server {}", fleet.address());
    let server = Server::start(&fleet.folder, &flags);
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let own = format!(
        "--listen {address} --url http://{address} --server {}",
        fleet.address()
    );
    let mut host = Server::spawn(
        &fleet.folder,
        &format!("serve --rooms-only --data elsewhere --rooms 2 {own}"),
    );
    server.says("holds rooms for this arcade");

    let room = server.room("testbed", json!({}));
    assert!(
        text(&room["socket"]).starts_with(&format!("ws://{address}/")),
        "{room}"
    );
    let policy = &server.get(text(&room["link"])).headers["content-security-policy"];
    assert!(
        policy
            .to_str()
            .unwrap()
            .ends_with(&format!("connect-src 'self' ws://{address}"))
    );
    let ada = server.player("Ada");
    let players = [Some(&*ada), None].map(|secret| bot(&server, &room, "", secret));
    let others = [(); 2].map(|()| server.room("testbed", json!({})));
    let is_local = |room: &serde_json::Value| text(&room["socket"]).starts_with('/');
    assert_eq!(others.iter().filter(|room| is_local(room)).count(), 1);
    server
        .ask("", "POST /api/games/testbed/rooms", "{}")
        .refused(503, "busy");
    eventually("play", || {
        (server.look(&room)["tick"].as_u64() > Some(10)).then_some(())
    });

    drop(server);
    let server = Server::start(&fleet.folder, &flags);
    assert_eq!(server.look(&room)["status"], "playing");
    let lost = others.iter().find(|room| is_local(room)).unwrap();
    assert!(text(&server.result(lost)["error"]).contains("has stopped"));
    host.process.signal("TERM");
    assert_eq!(host.process.exit_code(), Some(0));
    let result = server.result(&room);
    assert_eq!(result["players"][0]["name"], "Ada");
    for player in players {
        assert_eq!(json!(player.join().unwrap().unwrap()), result["trace_hash"]);
    }
    let recording = server
        .get(&format!("/api/rooms/{}/recording", text(&room["code"])))
        .ok();
    assert_eq!(recording["trace_hash"], result["trace_hash"]);
}
