//! The page that plays a game: among other files in a zip, or with them all inside it.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::error::ExportError;
use super::shipment::Shipment;

const PAGE: &str = "index.html";
const SCRIPT: &str = "vitrine.js";
const TYPES: &str = "vitrine.d.ts";
const HOST: &str = "vitrine-host.wasm";
const GAME: &str = "game.wasm";
const ICON_SIDE: u32 = 64;

/// The files of the host for browsers.
#[derive(Clone, Copy)]
pub struct WebHost<'a> {
    script: &'a str,
    types: &'a str,
    wasm: &'a [u8],
}

impl<'a> WebHost<'a> {
    /// Takes the constants of `vitrine-web-bundle`. `script` must be fit to stand inside a page.
    ///
    /// # Errors
    /// [`ExportError::NoWebHost`] if `wasm` is empty.
    pub fn new(script: &'a str, types: &'a str, wasm: &'a [u8]) -> Result<Self, ExportError> {
        if wasm.is_empty() {
            return Err(ExportError::NoWebHost);
        }
        Ok(Self {
            script,
            types,
            wasm,
        })
    }

    /// The names and contents of the files of a site, `index.html` first. `more` is HTML for the
    /// end of that page.
    pub fn site(&self, game: &Shipment, more: &str) -> Vec<(&'static str, Vec<u8>)> {
        let scripts = format!("<script src=\"{SCRIPT}\"></script>\n{more}");
        vec![
            (PAGE, page(game, GAME, HOST, &scripts).into()),
            (SCRIPT, self.script.into()),
            (TYPES, self.types.into()),
            (HOST, self.wasm.into()),
            (GAME, game.file.into()),
        ]
    }

    /// The [site](Self::site) as a zip, which itch.io takes.
    pub fn zip(&self, game: &Shipment) -> Vec<u8> {
        // Neither the time nor the system of the export shows in it.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(zip::System::Unix)
            .unix_permissions(0o644);
        let write = || -> zip::result::ZipResult<Vec<u8>> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, contents) in self.site(game, "") {
                zip.start_file(name, options)?;
                zip.write_all(&contents)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().expect("memory takes any write, and a game is far below a zip's 4 GiB")
    }

    /// One page that holds everything, and so works from a disk.
    pub fn html(&self, game: &Shipment) -> String {
        let [file, host] = [game.file, self.wasm].map(|it| data_url("application/gzip", &gzip(it)));
        let scripts = format!("<script>\n{}\n</script>\n", self.script);
        page(game, &file, &host, &scripts)
    }
}

fn page(game: &Shipment, game_url: &str, host_url: &str, scripts: &str) -> String {
    let title = as_text(&game.title);
    let save_key = as_text(&game.save_key);
    // Without an icon a browser would ask the site for one.
    let icon = match &game.icon {
        Some(icon) => data_url("image/png", &icon.squared(ICON_SIDE).encode_png()),
        None => "data:,".into(),
    };
    format!(
        r#"<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{icon}">
</head>
<body style="margin:0;background:#000;color:#fff;overflow:hidden">
<noscript>This game needs JavaScript.</noscript>
<vitrine-player autofocus src="{game_url}" host="{host_url}" save-key="{save_key}" style="width:100vw;height:100dvh"></vitrine-player>
{scripts}</body>
</html>
"#
    )
}

/// For an element's text, or an attribute in double quotes.
fn as_text(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("memory takes any write")
}
