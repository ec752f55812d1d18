//! The server of `play --web`.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::{Value, json};
use vitrine_format::Hash;
use vitrine_testing::exports::write_game;
use vitrine_testing::playing::Playing;

use crate::support::*;

struct Served {
    playing: Playing,
    port: u16,
}

impl Served {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let playing = Playing::start(folder, &format!("{arguments} --web --port 0"), &[]);
        let rest = playing.says("open http://127.0.0.1:");
        let port = rest.split('/').next().unwrap().parse().unwrap();
        Self { playing, port }
    }

    /// The head and the body of the answer.
    fn ask(&self, request: &str, host: &str) -> (String, Vec<u8>) {
        let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let host = format!("Host: {host}:{}", self.port);
        write!(
            socket,
            "{request} HTTP/1.1\r\n{host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut head = Vec::new();
        socket.read_to_end(&mut head).unwrap();
        let body = head.split_off(head.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(head).unwrap(), body)
    }

    fn get(&self, path: &str) -> Vec<u8> {
        let (head, body) = self.ask(&format!("GET {path}"), "127.0.0.1");
        assert!(head.starts_with("HTTP/1.1 200"), "{path}: {head}");
        body
    }

    fn status_becomes(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        let status = || serde_json::from_slice(&self.get("/status.json")).ok();
        until(|| self.playing.log(), || status().filter(&is_it))
    }
}

#[test]
fn it_serves_its_few_files_and_only_to_this_machine_s_names() {
    let folder = Folder::new().with_guest(json!({}), "");
    let served = Served::start(&folder, "g.wasm");
    let page = String::from_utf8(served.get("/")).unwrap();
    assert!(
        page.contains("<vitrine-player ") && !page.contains("watch.js"),
        "{page}"
    );
    assert!(served.get("/game.wasm?1") == std::fs::read(folder.path("g.wasm")).unwrap());
    assert!(served.get("/vitrine.js") == vitrine_web_bundle::SCRIPT.as_bytes());
    let (head, host) = served.ask("GET /vitrine-host.wasm", "localhost");
    assert!(host == vitrine_web_bundle::HOST);
    assert!(head.contains("Content-Type: application/wasm"), "{head}");

    for (request, host, status) in [
        ("GET /game.wasm", "games.example", 403),
        ("GET /game.wasm", "localhost.example", 403),
        ("POST /game.wasm", "localhost", 405),
        ("GET /g.wasm", "localhost", 404),
        ("GET /../g.wasm", "localhost", 404),
    ] {
        let (head, _) = served.ask(request, host);
        assert!(
            head.starts_with(&format!("HTTP/1.1 {status}")),
            "{request} {host}: {head}"
        );
    }
    let taken = folder.run(&format!("play g.wasm --web --port {}", served.port));
    taken.refused(&["cannot listen", "--port"]);
}

#[test]
fn watching_serves_each_good_build_and_tells_of_a_bad_one() {
    let folder = Folder::new();
    let write = |title: &str| {
        write_game(&folder, json!({"name": "g", "title": title}), "");
        Hash::of(&std::fs::read(folder.path("g.wasm")).unwrap())
    };
    let first = write("First");
    let served = Served::start(&folder, "g.wasm --watch");
    let page = String::from_utf8(served.get("/")).unwrap();
    assert!(
        page.contains(&format!(r#"src="watch.js" data-build="{first}""#)),
        "{page}"
    );
    assert!(!served.get("/watch.js").is_empty());

    folder.write("g.wasm", "broken");
    let status = served.status_becomes(|it| it["problem"].is_string());
    assert!(
        status["problem"]
            .as_str()
            .unwrap()
            .contains("not WebAssembly"),
        "{status}"
    );
    assert_eq!(status["build"], json!(first));
    assert_eq!(Hash::of(&served.get("/game.wasm")), first);

    let second = write("Second");
    served.status_becomes(|it| *it == json!({"build": second, "problem": null}));
    assert_eq!(Hash::of(&served.get("/game.wasm")), second);
}

#[test]
fn what_means_nothing_in_a_browser_is_refused() {
    let folder = Folder::new().with_guest(json!({}), "");
    for (arguments, words) in [
        (
            "g.wasm --web --record run.json",
            "'--web' cannot be used with '--record",
        ),
        (
            "g.wasm --web --engine pulley",
            "'--web' cannot be used with '--engine",
        ),
        (
            "g.wasm --web --scene main",
            "'--web' cannot be used with '--scene",
        ),
        ("g.wasm --port 0", "--web"),
        (". --web --port 0", "--web needs one game"),
    ] {
        let outcome = folder.run(&format!("play {arguments}"));
        assert_eq!(outcome.code, 2, "{arguments}");
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}
