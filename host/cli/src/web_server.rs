//! The server of `play --web`: one game's page, for this machine alone.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};
use vitrine_format::Hash;
use vitrine_player::watch::Watcher;

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output;
use crate::shipping::{shipment, web_host};

/// A browser keeps saves for each port, so it is the same one each time.
const USUAL_PORT: u16 = 8487;
const WATCH_SCRIPT: &str = include_str!("../../web/page/watch.js");
const POLL_EVERY: Duration = Duration::from_millis(50);

/// What is served for one build.
pub struct Site {
    build: Hash,
    files: BTreeMap<&'static str, Arc<[u8]>>,
    /// Why a later build has not replaced it.
    problem: Option<String>,
}

impl Site {
    /// Builds the game, and loads it here too, so that the terminal shows what is wrong with it.
    pub fn build(args: &GameArgs, is_watched: bool) -> Result<Self> {
        let host = web_host()?;
        let (file, game) = args.load_to_ship()?;
        let build = game.hash();
        let mut files = BTreeMap::new();
        let mut more = String::new();
        if is_watched {
            files.insert("watch.js", WATCH_SCRIPT.as_bytes().into());
            more = format!("<script src=\"watch.js\" data-build=\"{build}\"></script>\n");
        }
        let site = host.site(&shipment(&file, &game), &more);
        files.extend(site.into_iter().map(|(name, bytes)| (name, bytes.into())));
        Ok(Self {
            build,
            files,
            problem: None,
        })
    }

    fn file(&self, name: &str) -> Option<Arc<[u8]>> {
        if name == "status.json" {
            let status = serde_json::json!({"build": self.build, "problem": self.problem});
            return Some(status.to_string().as_bytes().into());
        }
        self.files.get(name).cloned()
    }
}

/// Serves until the process is ended.
pub fn serve(mut site: Site, watchers: &[Watcher<Site>], port: Option<u16>) -> Result {
    let (server, port) = listen(port)?;
    output::note(format_args!(
        "open http://127.0.0.1:{port}/ to play; Ctrl+C stops the server"
    ));
    loop {
        for built in watchers.iter().filter_map(Watcher::poll) {
            match built {
                Ok(new) => {
                    site = new;
                    output::note("rebuilt the game");
                }
                Err(problem) => {
                    let problem = format!("the build failed: {problem}");
                    output::note(format_args!("error: {problem}"));
                    site.problem = Some(problem);
                }
            }
        }
        let stopped = |cause| Error::new(format!("the server has stopped: {cause}"));
        if let Some(request) = server.recv_timeout(POLL_EVERY).map_err(stopped)? {
            let response = answer(&request, &site);
            // A tab that is slow to read must not hold up another. One that has gone is no error.
            let respond = move || request.respond(response).ok();
            std::thread::Builder::new().spawn(respond).ok();
        }
    }
}

fn listen(chosen: Option<u16>) -> Result<(Server, u16)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = chosen.unwrap_or(USUAL_PORT);
    let start = || -> std::result::Result<_, Box<dyn std::error::Error + Send + Sync>> {
        let listener = match bind(wanted) {
            Err(cause) if chosen.is_none() && cause.kind() == ErrorKind::AddrInUse => {
                output::warn(format_args!(
                    "port {wanted} is taken, and a browser has other saves for another"
                ));
                bind(0)?
            }
            bound => bound?,
        };
        let port = listener.local_addr()?.port();
        Ok((Server::from_listener(listener, None)?, port))
    };
    start().map_err(|cause| {
        Error::new(format!(
            "cannot listen on port {wanted}: {cause}; choose another with --port"
        ))
    })
}

fn answer(request: &Request, site: &Site) -> Response<Cursor<Arc<[u8]>>> {
    let refuse = |status, why: &str| response(status, "text/plain", why.as_bytes().into());
    if !is_addressed_here(request) {
        return refuse(
            403,
            "This server answers only to 127.0.0.1 and localhost.\n",
        );
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refuse(405, "This server takes only GET and HEAD.\n");
    }
    let name = match request.url().split('?').next().unwrap_or_default() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let Some(file) = site.file(name) else {
        return refuse(404, "There is no such file.\n");
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    };
    response(200, media_type, file)
}

/// Any site can have its own name lead to this machine, and would then read an unreleased game.
/// The port is not checked, since a tunnel may change it.
fn is_addressed_here(request: &Request) -> bool {
    let mut headers = request.headers().iter();
    let host = headers.find(|header| header.field.equiv("Host"));
    let host = host.map_or("", |header| header.value.as_str());
    let name = host.split_once(':').map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

fn response(status: u16, media_type: &str, body: Arc<[u8]>) -> Response<Cursor<Arc<[u8]>>> {
    let headers = [
        ("Content-Type", media_type),
        ("Cache-Control", "no-store"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let header = |(name, value)| Header::from_bytes(name, value).expect("these are ASCII");
    let length = Some(body.len());
    let headers = headers.map(header).into();
    // Never in chunks: the page's loading bar needs the length.
    Response::new(status.into(), headers, Cursor::new(body), length, None)
        .with_chunked_threshold(usize::MAX)
}
