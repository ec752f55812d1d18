//! Tickets, runs and boards.

use std::time::UNIX_EPOCH;

use serde_json::json;

use super::server::*;
use crate::support::Folder;

#[test]
fn a_board_ranks_each_players_best_by_the_servers_own_replay() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    let first = server.score(&ada, 2);
    assert_eq!(
        (&first["status"], &first["score"], &first["rank"]),
        (&json!("ranked"), &json!(2), &json!(1))
    );
    server.score(&bo, 3);
    server.score(&cy, 3);
    let best = server.score(&ada, 4);
    assert_eq!(server.score(&ada, 1)["rank"], json!(null));
    assert_eq!(server.board(""), ["1 Ada 4", "2 Bo 3", "3 Cy 3"]);
    assert_eq!(server.board("offset=1&limit=1"), ["2 Bo 3"]);

    // Its recording gives that score to anyone who replays it.
    let run = format!("/api/runs/{}", text(&best["id"]));
    folder.write("run.json", server.get(&format!("{run}/recording")).bytes);
    assert_eq!(
        folder
            .run("simulate games/testbed.wasm --scenario run.json")
            .passed()["events"]["hit"],
        4
    );

    server
        .ask(&ada, &format!("DELETE {run}"), "")
        .refused(401, "unauthorized");
    server.ask(OWNER, &format!("DELETE {run}"), "").ok();
    assert_eq!(server.board(""), ["1 Bo 3", "2 Cy 3", "3 Ada 2"]);
    assert_eq!(server.verdict(&first["id"])["rank"], 3);
    server.ask(OWNER, "DELETE /api/players/bo", "").ok();
    assert_eq!(server.board(""), ["1 Cy 3", "2 Ada 2"]);
    server
        .ask(&bo, "GET /api/me", "")
        .refused(401, "unauthorized");

    // Another meaning of the score has a board of its own, and the old one comes back with the old.
    let mut rules = hits_rules();
    rules["best"] = "lowest".into();
    server
        .ask(OWNER, "PUT /api/games/testbed/rules", rules.to_string())
        .ok();
    server.score(&ada, 2);
    server.score(&cy, 1);
    assert_eq!(server.board(""), ["1 Cy 1", "2 Ada 2"]);
    server
        .ask(
            OWNER,
            "PUT /api/games/testbed/rules",
            hits_rules().to_string(),
        )
        .ok();
    assert_eq!(server.board(""), ["1 Cy 3", "2 Ada 2"]);
}

#[test]
fn a_ticket_takes_one_run_of_its_player_from_its_seed_and_not_too_soon() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.player(name));
    server
        .ask("", "POST /api/games/testbed/tickets", "")
        .refused(401, "unauthorized");
    let [ticket, other] = [(); 2].map(|()| server.ticket(&ada));
    assert_ne!(ticket["seed"], other["seed"]);
    let run = run_of(&ticket, 2);
    let line = format!("POST /api/tickets/{}/run", text(&ticket["id"]));

    server
        .ask("", &line, run.to_string())
        .refused(401, "unauthorized");
    server
        .ask(&bo, &line, run.to_string())
        .refused(403, "forbidden");
    server
        .ask(&ada, &line, run_of(&other, 2).to_string())
        .refused(422, "other_seed");
    server.ask(&ada, &line, "[]").refused(400, "invalid");
    let mut hour = run.clone();
    hour["ticks"] = 72_001.into();
    assert!(
        server
            .ask(&ada, &line, hour.to_string())
            .refused(425, "too_early")
            .contains("3600.0 s")
    );
    // Only one of two lengths could be held against the ticket.
    let twice = format!("{{\"ticks\": 1, {}", &hour.to_string()[1..]);
    server.ask(&ada, &line, twice).refused(400, "invalid");

    let statuses = std::thread::scope(|scope| {
        let copies =
            [(); 8].map(|()| scope.spawn(|| server.api.hand_in(&ada, &ticket, &run, "").status));
        let mut statuses = copies.map(|copy| copy.join().unwrap());
        statuses.sort_unstable();
        statuses
    });
    assert_eq!(statuses, [202, 409, 409, 409, 409, 409, 409, 409]);
    assert_eq!(server.verdict(&ticket["id"])["score"], 2);
    server
        .ask(
            OWNER,
            &format!("DELETE /api/runs/{}", text(&ticket["id"])),
            "",
        )
        .ok();
    server
        .ask(&ada, &line, run.to_string())
        .refused(409, "ticket_used");
}

#[test]
fn an_edited_run_gets_what_it_earns_and_a_false_claim_nothing() {
    let folder = with_testbed();
    let server = Server::start(&folder, "");
    let ada = server.player("Ada");
    let expects_nine = json!([{"tick": 2, "trace": "hit", "count_min": 9}]);
    let second_seat = json!([{"tick": 1, "player": 1, "press": ["a"]}]);
    for (key, value, query, kind) in [
        ("ticks", json!(2), "claim=9", "claim"),
        ("expect", expects_nine, "", "expectation"),
        ("inputs", second_seat, "", "forbidden"),
        ("scene", json!("tour"), "", "forbidden"),
        ("saves", json!({"hit": [1]}), "", "forbidden"),
        (
            "inputs",
            json!([{"tick": 1, "press": ["z"]}]),
            "",
            "unreadable",
        ),
    ] {
        let ticket = server.ticket(&ada);
        let mut run = run_of(&ticket, 2);
        run[key] = value;
        server.hand_in(&ada, &ticket, &run, query).ok();
        let verdict = server.verdict(&ticket["id"]);
        assert_eq!(
            (&verdict["status"], &verdict["rejection"]["kind"]),
            (&json!("rejected"), &json!(kind)),
            "{verdict}"
        );
        server
            .get(&format!("/api/runs/{}/recording", text(&ticket["id"])))
            .refused(404, "not_found");
    }
    assert_eq!(server.board(""), [""; 0]);

    let ticket = server.ticket(&ada);
    server
        .hand_in(&ada, &ticket, &run_of(&ticket, 2), "claim=2")
        .ok();
    assert_eq!(server.verdict(&ticket["id"])["status"], "ranked");
    assert_eq!(
        server.metric("vitrine_runs_total{status=\"rejected\"}"),
        6.0
    );
}

#[test]
fn a_name_is_one_players_and_is_plain_to_see() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let take = |name: &str| server.ask("", "POST /api/players", json!({"name": name}).to_string());
    let secret = text(&take("  Zoë  K ").ok()["secret"]).to_owned();
    assert_eq!(server.ask(&secret, "GET /api/me", "").ok()["name"], "Zoë K");
    for alike in ["ZOË K", "zoë_k", "Z.o.ë.K"] {
        take(alike).refused(409, "name_taken");
    }
    for bad in [
        "",
        "...",
        "a\u{202e}b",
        "a\u{1b}[2J",
        "\u{3164}",
        "a\u{200b}",
        &"x".repeat(25),
    ] {
        take(bad).refused(400, "invalid");
    }
    for good in ["山田", "नमस्ते", &"x".repeat(24)] {
        take(good).ok();
    }
}

#[test]
fn a_ticket_lasts_an_hour_longer_than_the_longest_run_and_a_run_is_timed_by_its_ticks() {
    let folder = with_testbed();
    let mut rules = hits_rules();
    rules["max_ticks"] = 12_000.into();
    folder.write("games/testbed.rules.json", rules.to_string());
    let server = Server::start(&folder, "");
    let ada = server.player("Ada");
    let now = || UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let (before, ticket, after) = (now(), server.ticket(&ada), now());
    // The testbed plays 20 ticks a second.
    let issued = ticket["expires"].as_u64().unwrap() - (600 + 3600) * 1000;
    assert!((before..=after).contains(&issued), "{ticket}");

    let run = server.hand_in(&ada, &ticket, &run_of(&ticket, 5), "wait=true");
    let run = run.ok();
    assert_eq!(
        (&run["status"], &run["seconds"]),
        (&json!("ranked"), &json!(0.25))
    );
}
