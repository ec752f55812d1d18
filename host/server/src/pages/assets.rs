//! The files that pages load. Their folder is named by their hash, so a browser asks only once.

use std::io::Write;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use tokio::sync::OnceCell;
use vitrine_host::Hash;

use crate::http::FOR_EVER;
use crate::refusal::{Result, internal, no_such};
use crate::settings::WebHost;
use crate::sync::blocking;

macro_rules! own_files {
    ($($name:literal),+) => {
        [$(($name, include_bytes!(concat!("../../../web/arcade/", $name)).as_slice())),+]
    };
}

struct Asset {
    name: &'static str,
    plain: &'static [u8],
    gzipped: OnceCell<Bytes>,
}

pub struct Assets {
    version: String,
    files: Vec<Asset>,
}

impl Assets {
    pub fn new(host: WebHost) -> Self {
        let own = own_files!(
            "arcade.css",
            "icon.svg",
            "common.js",
            "game.js",
            "me.js",
            "ranked.js",
            "room.js"
        );
        let player = [
            ("vitrine.js", host.script.as_bytes()),
            ("vitrine-host.wasm", host.wasm),
        ];
        let asset = |(name, plain)| Asset {
            name,
            plain,
            gzipped: OnceCell::new(),
        };
        let files: Vec<_> = own.into_iter().chain(player).map(asset).collect();
        let hashes: Vec<u8> = files
            .iter()
            .flat_map(|file| Hash::of(file.plain).0)
            .collect();
        let version = Hash::of(&hashes).to_string()[..16].into();
        Self { version, files }
    }

    pub fn folder(&self) -> String {
        format!("/assets/{}", self.version)
    }
}

fn gzip(plain: &[u8]) -> Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let written = encoder.write_all(plain).and_then(|()| encoder.finish());
    written.map(Bytes::from).map_err(internal)
}

pub async fn serve(
    State(assets): State<Arc<Assets>>,
    Path((version, name)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    let file = assets
        .files
        .iter()
        .find(|file| file.name == name && assets.version == version);
    let file = file.ok_or_else(|| no_such("file"))?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/wasm",
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::VARY, "accept-encoding"),
        FOR_EVER,
    ];
    let accepted = request
        .get(header::ACCEPT_ENCODING)
        .and_then(|it| it.to_str().ok());
    if !accepted.is_some_and(|list| list.split(',').any(|it| it.trim() == "gzip")) {
        return Ok((headers, file.plain).into_response());
    }
    let plain = file.plain;
    let pack = || blocking(move || gzip(plain));
    let gzipped = file.gzipped.get_or_try_init(pack).await?.clone();
    Ok((headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response())
}
