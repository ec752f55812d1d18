//! `vitrine query`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use vitrine_format::read_file;
use vitrine_host::render::{Bundle, Coverage, Pixel};

use crate::error::{Error, Result};
use crate::output::{self, Status};

/// Four buffers of the largest frame, and its header.
const LARGEST_BUNDLE: u64 = 1200 << 20;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine render game.wasm --bundle --out shot.png
  vitrine query --frame shot.vframe --at 160,120
  vitrine query --frame shot.vframe --coverage")]
pub struct Query {
    /// A bundle from `render --bundle`
    #[arg(long, value_name = "FILE")]
    frame: PathBuf,
    /// Say what is at this pixel, counted from the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true, required_unless_present = "coverage")]
    at: Option<(i64, i64)>,
    /// Say how much of the frame each entity takes
    #[arg(long, conflicts_with = "at")]
    coverage: bool,
}

fn pixel(text: &str) -> std::result::Result<(i64, i64), &'static str> {
    let parsed = text
        .split_once(',')
        .and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parsed.ok_or("give two whole numbers, such as 160,120")
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<Coverage<'a>>,
    frame: String,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pixel: Option<Pixel<'a>>,
}

impl Query {
    pub fn run(self) -> Result {
        let path = self.frame;
        let about = |error| Error::new(error).about(&path);
        let bundle = Bundle::from_bytes(&read_file(&path, LARGEST_BUNDLE)?).map_err(about)?;
        let pixel = self
            .at
            .map(|(x, y)| bundle.pixel(x, y))
            .transpose()
            .map_err(about)?;
        let coverage = self.coverage.then(|| bundle.coverage());
        output::report(&Report {
            coverage,
            frame: output::path(&path),
            ok: true,
            pixel,
        })?;
        Ok(Status::Success)
    }
}
