//! The folder of games, and changing it.

use serde_json::{Value, json};
use vitrine_conformance::game;
use vitrine_format::Hash;

use super::server::*;
use crate::support::*;

fn titled(title: &str) -> Vec<u8> {
    let manifest = json!({"vitrine": "project/1", "name": "g", "title": title});
    game(json!({"files": {"vitrine.json": manifest}}), "").unwrap()
}

fn ids(server: &Server) -> Vec<String> {
    let games = server.get("/api/games").ok()["games"].take();
    games
        .as_array()
        .unwrap()
        .iter()
        .map(|game| text(&game["id"]).into())
        .collect()
}

fn counted_rules() -> Value {
    json!({"vitrine": "rules/1", "values": {"score": {"trace": "scene_load"}}})
}

#[test]
fn a_folder_as_people_keep_it_is_followed_as_it_changes() {
    let folder = Folder::new();
    folder.write("games/Space Race (2).WASM", titled("Space"));
    folder.write(
        "games/space race (2).Rules.json",
        format!("\u{feff}{:#}\r\n", counted_rules()),
    );
    for stray in [
        "._Space Race (2).WASM",
        ".DS_Store",
        "Thumbs.db",
        "notes.txt",
        "old/a.wasm",
    ] {
        folder.write(&format!("games/{stray}"), "x");
    }
    folder.write("games/broken.wasm", "not wasm");
    folder
        .write("games/twin.wasm", titled("One"))
        .write("games/Twin.wasm", titled("Two"));
    folder
        .write("games/strict.wasm", titled("Strict"))
        .write("games/strict.rules.json", "{\n  \"vitrine\": 1}");
    let server = Server::start(&folder, "");
    assert_eq!(ids(&server), ["space-race-2"]);
    for words in [
        "space-race-2 is ready, with a board",
        "broken is left out",
        "give one id",
        "strict.rules.json:2:",
    ] {
        server.says(words);
    }
    let log = server.process.output();
    assert_eq!(log.matches("warning").count(), 3, "{log}");
    let listed = server.get("/api/games/space-race-2").ok();
    assert_eq!(
        listed["score"],
        json!({"value": "score", "best": "highest"})
    );
    assert_eq!(server.get(text(&listed["file"])).bytes, titled("Space"));
    let picture = vitrine_host::assets::Image::decode_png(
        &server.get(text(&listed["picture"])).bytes,
        u64::MAX,
    );
    assert_eq!(picture.map(|it| [it.width, it.height]).unwrap(), [320, 240]);

    std::fs::remove_file(folder.path("games/Space Race (2).WASM")).unwrap();
    folder.write("games/broken.wasm", titled("Mended"));
    eventually("the change", || (ids(&server) == ["broken"]).then_some(()));
    server.get(text(&listed["file"])).refused(404, "not_found");
}

#[test]
fn the_owner_hears_of_a_game_that_fails_and_of_rules_that_do_not_fit_it() {
    let folder = Folder::new();
    folder.write(
        "games/crash.wasm",
        game(json!({}), "(func $game.update unreachable)").unwrap(),
    );
    for (id, rules) in [
        ("scene", json!({"vitrine": "rules/1", "scenes": ["mian"]})),
        (
            "value",
            json!({"vitrine": "rules/1", "values": {"score": {"entity": "heor", "path": "state.score"}}}),
        ),
    ] {
        folder.write(&format!("games/{id}.wasm"), titled(id));
        folder.write(&format!("games/{id}.rules.json"), rules.to_string());
    }
    let server = Server::start(&folder, "");
    let log = server.process.output();
    for (id, words) in [
        ("crash", "game.update"),
        ("scene", "mian"),
        ("value", "heor"),
    ] {
        let is_it =
            |line: &str| line.contains(&format!("{id} may not work")) && line.contains(words);
        assert!(log.lines().any(is_it), "{id} in {log}");
    }

    folder
        .write("project/vitrine.json", "{}")
        .run("serve project")
        .refused(&["vitrine build"]);
    assert_eq!(folder.list("project"), ["vitrine.json"]);
}

#[test]
fn only_the_owner_adds_and_removes_and_an_old_run_keeps_its_build() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let ada = server.player("Ada");
    for secret in ["", &ada, "the-owner's-own-tokeN"] {
        for line in [
            "PUT /api/games/g",
            "PUT /api/games/g/rules",
            "DELETE /api/games/g",
            "DELETE /api/runs/r",
            "DELETE /api/rooms/R",
            "DELETE /api/players/Ada",
        ] {
            server.ask(secret, line, "").refused(401, "unauthorized");
        }
    }
    for id in ["..%2Fup", "A", "a.b", "-", "%00"] {
        server
            .ask(OWNER, &format!("PUT /api/games/{id}"), titled("One"))
            .refused(400, "invalid");
    }
    server.ask(OWNER, "PUT /api/games/g", titled("One")).ok();
    server
        .ask(&ada, "POST /api/games/g/tickets", "")
        .refused(409, "no_board");
    server
        .ask(OWNER, "PUT /api/games/g", "not wasm")
        .refused(422, "bad_game");
    server
        .ask(OWNER, "PUT /api/games/g/rules", "{}")
        .refused(400, "invalid");
    server
        .ask(OWNER, "PUT /api/games/g/rules", counted_rules().to_string())
        .ok();
    assert_eq!(
        folder.list("games"),
        ["arcade-data", "g.rules.json", "g.wasm"]
    );

    // A ticket is for the build that it was issued on.
    let ticket = server.ask(&ada, "POST /api/games/g/tickets", "").ok();
    assert_eq!(
        server.ask(OWNER, "PUT /api/games/g", titled("Two")).ok()["title"],
        "Two"
    );
    let run = server
        .hand_in(&ada, &ticket, &ticket["start"], "wait=true")
        .ok();
    assert_eq!(
        server.verdict(&run["id"])["game_hash"],
        json!(Hash::of(&titled("One")))
    );
    assert_eq!(server.get("/api/games/g/board").ok()["total"], 1);
    assert_eq!(
        server
            .get(&format!(
                "/api/builds/{}/game.wasm",
                text(&run["game_hash"])
            ))
            .bytes,
        titled("One")
    );

    server.ask(OWNER, "DELETE /api/games/g", "").ok();
    server
        .get(&format!("/api/runs/{}", text(&run["id"])))
        .refused(404, "not_found");
    assert_eq!(ids(&server), [""; 0]);
    server.ask(OWNER, "PUT /api/games/g", titled("Three")).ok();
    assert_eq!(server.get("/api/games/g/board").ok()["total"], 1);
}

#[test]
fn titles_and_names_stay_text_in_every_page() {
    let folder = Folder::new();
    folder.write("games/g.wasm", titled("\"'><script>t()</script>"));
    folder.write("games/g.rules.json", counted_rules().to_string());
    let server = Server::start(&folder, "");
    let secret = server.player("\"><script>n()</script>");
    let ticket = server.ask(&secret, "POST /api/games/g/tickets", "").ok();
    server.hand_in(&secret, &ticket, &ticket["start"], "").ok();
    assert_eq!(server.verdict(&ticket["id"])["rank"], 1);
    let room = server.room("g", json!({"listed": true}));
    let run = format!("/runs/{}", text(&ticket["id"]));
    for path in [
        "/",
        "/g/g",
        "/g/g/practice",
        "/g/g/ranked",
        &run,
        text(&room["link"]),
    ] {
        let page = server.get(path);
        let policy = page.headers["content-security-policy"].to_str().unwrap();
        assert!(
            policy.starts_with("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"),
            "{policy}"
        );
        assert!(
            page.text().contains("&lt;script&gt;t()") && !page.text().contains("<script>"),
            "{path}"
        );
    }
    assert!(
        server
            .get("/g/g")
            .text()
            .contains("&quot;&gt;&lt;script&gt;n()")
    );
    let lost = server
        .try_ask("GET /g/%3Cscript%3E", &[("accept", "text/html")], b"")
        .unwrap();
    assert!(
        lost.status == 404 && lost.text().contains("<h1>Not found"),
        "{}",
        lost.text()
    );
    for typed in [
        "%2F%2Fab-c%0D%0A+1",
        "https://example.com/r/abc1/%3Fwatch%23key",
    ] {
        assert_eq!(
            server.get(&format!("/join?code={typed}")).headers["location"],
            "/r/ABC1"
        );
    }
}
