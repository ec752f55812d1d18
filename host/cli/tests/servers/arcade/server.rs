//! Starts an arcade, and asks its API.

use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use crate::fleet::Process;
use crate::support::*;

pub const OWNER: &str = "the-owner's-own-token";

/// In the testbed's scene `rivals`, each press of A is a `hit`.
pub fn hits_rules() -> Value {
    json!({"vitrine": "rules/1", "scenes": ["rivals"], "values": {"score": {"trace": "hit"}}})
}

/// A folder with `games/testbed.wasm` and its rules.
pub fn with_testbed() -> Folder {
    let folder = Folder::new();
    folder.write("games/testbed.wasm", sample("testbed"));
    folder.write("games/testbed.rules.json", hits_rules().to_string());
    folder
}

/// A run from a ticket's start, in which A is tapped in each of the first ticks.
pub fn run_of(ticket: &Value, hits: u64) -> Value {
    let tap = |tick| ["press", "release"].map(|deed| json!({"tick": tick, deed: ["a"]}));
    let mut run = ticket["start"].clone();
    run["ticks"] = hits.max(1).into();
    run["inputs"] = (1..=hits).flat_map(tap).collect();
    run
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no text"))
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub json: Value,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(
            (200..300).contains(&self.status),
            "{} {}",
            self.status,
            self.text()
        );
        self.json
    }

    #[track_caller]
    pub fn refused(self, status: u16, kind: &str) -> String {
        assert_eq!(
            (self.status, &self.json["kind"]),
            (status, &json!(kind)),
            "{}",
            self.text()
        );
        text(&self.json["error"]).into()
    }
}

/// It outlives a server, and may be shared between threads.
#[derive(Clone)]
pub struct Api {
    pub origin: String,
}

impl Api {
    /// `line` is a method and a path. `None` if the server is not there.
    pub fn try_ask(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Option<Answer> {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .max_redirects(0);
        let agent = config
            .timeout_global(Some(Duration::from_secs(300)))
            .build()
            .new_agent();
        let (parts, mut body) = agent.run(request.body(body).unwrap()).ok()?.into_parts();
        let bytes = body.with_config().read_to_vec().ok()?;
        Some(Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
            bytes,
        })
    }

    /// With an empty `secret` it asks as a stranger.
    pub fn try_as(&self, secret: &str, line: &str, body: impl AsRef<[u8]>) -> Option<Answer> {
        let bearer = format!("Bearer {secret}");
        let headers = [
            ("content-type", "application/json"),
            ("authorization", &bearer),
        ];
        self.try_ask(
            line,
            &headers[..2 - usize::from(secret.is_empty())],
            body.as_ref(),
        )
    }

    #[track_caller]
    pub fn ask(&self, secret: &str, line: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_as(secret, line, body).expect("the server answers")
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        self.ask("", &format!("GET {path}"), "")
    }

    /// Gives their secret.
    pub fn player(&self, name: &str) -> String {
        let made = self.ask("", "POST /api/players", json!({"name": name}).to_string());
        text(&made.ok()["secret"]).into()
    }

    pub fn ticket(&self, secret: &str) -> Value {
        self.ask(secret, "POST /api/games/testbed/tickets", "").ok()
    }

    /// Hands a run in as soon as its ticket is old enough.
    pub fn hand_in(&self, secret: &str, ticket: &Value, run: &Value, query: &str) -> Answer {
        let line = format!("POST /api/tickets/{}/run?{query}", text(&ticket["id"]));
        eventually("an old ticket", || {
            Some(self.ask(secret, &line, run.to_string())).filter(|it| it.status != 425)
        })
    }

    pub fn verdict(&self, id: &Value) -> Value {
        let path = format!("/api/runs/{}?wait=true", text(id));
        eventually("a verdict", || {
            Some(self.get(&path).ok()).filter(|run| run["status"] != "pending")
        })
    }

    /// Plays for the board, and gives the verdict.
    pub fn score(&self, secret: &str, hits: u64) -> Value {
        let ticket = self.ticket(secret);
        self.hand_in(secret, &ticket, &run_of(&ticket, hits), "")
            .ok();
        self.verdict(&ticket["id"])
    }

    /// Each entry as `rank name score`.
    pub fn board(&self, query: &str) -> Vec<String> {
        let board = self.get(&format!("/api/games/testbed/board?{query}")).ok();
        let line = |it: &Value| format!("{} {} {}", it["rank"], text(&it["player"]), it["score"]);
        board["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    pub fn room(&self, game: &str, settings: Value) -> Value {
        self.ask(
            "",
            &format!("POST /api/games/{game}/rooms"),
            settings.to_string(),
        )
        .ok()
    }

    pub fn look(&self, room: &Value) -> Value {
        self.get(&format!("/api/rooms/{}", text(&room["code"])))
            .ok()
    }

    pub fn result(&self, room: &Value) -> Value {
        eventually("a result", || {
            Some(self.look(room)["result"].take()).filter(Value::is_object)
        })
    }

    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").text();
        let value = |line: &str| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok();
        text.lines().find_map(value).unwrap_or(0.0)
    }
}

pub struct Server {
    pub api: Api,
    pub process: Process,
}

impl std::ops::Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Server {
    /// Serves the folder's `games`, with generous rates, and waits until they are ready.
    pub fn start(folder: &Folder, flags: &str) -> Self {
        Self::strict(folder, &format!("--rate 1000 {flags}"))
    }

    pub fn strict(folder: &Folder, flags: &str) -> Self {
        std::fs::create_dir_all(folder.path("games")).unwrap();
        let server = Self::spawn(folder, &format!("serve games --listen 127.0.0.1:0 {flags}"));
        eventually("the games", || {
            (server.ask(OWNER, "GET /api/games", "").ok()["preparing"] == 0).then_some(())
        });
        server
    }

    /// Runs any command that says where it listens.
    pub fn spawn(folder: &Folder, arguments: &str) -> Self {
        let mut command = vitrine();
        command
            .args(arguments.split_whitespace())
            .env("VITRINE_OWNER_TOKEN", OWNER);
        let process = Process::start(&mut command, folder).unwrap();
        let address = || {
            Some(
                process
                    .output()
                    .split_once(" at http://")?
                    .1
                    .split_once('/')?
                    .0
                    .to_owned(),
            )
        };
        let origin = format!("http://{}", until(|| process.output(), address));
        Self {
            api: Api { origin },
            process,
        }
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        let what = || format!("{words:?} in {}", self.process.output());
        until(what, || self.process.output().contains(words).then_some(()));
    }

    /// The ids of its child processes.
    pub fn helpers(&self) -> Vec<String> {
        let is_child = |id: &String| {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
            status.contains(&format!("PPid:\t{}\n", self.process.id()))
                && !status.contains("zombie")
        };
        let all = std::fs::read_dir("/proc").unwrap().flatten();
        all.map(|it| it.file_name().to_string_lossy().into())
            .filter(is_child)
            .collect()
    }

    /// Sends a signal to each of them.
    pub fn signal_helpers(&self, name: &str) {
        let helpers = eventually("a helper", || {
            Some(self.helpers()).filter(|it| !it.is_empty())
        });
        let script = format!("kill -{name} {}", helpers.join(" "));
        std::process::Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap();
    }
}
