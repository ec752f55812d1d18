//! What `export` and `play --web` both need.

use vitrine_build::export::{ExportError, Shipment, WebHost};
use vitrine_host::Game;

use crate::output;

/// The host for browsers that is built into this program.
#[cfg(feature = "web")]
pub fn web_host() -> Result<WebHost<'static>, ExportError> {
    use vitrine_web_bundle::{HOST, SCRIPT, TYPES};
    WebHost::new(SCRIPT, TYPES, HOST)
}

#[cfg(not(feature = "web"))]
pub fn web_host() -> Result<WebHost<'static>, ExportError> {
    Err(ExportError::NoWebHost)
}

/// `game` was loaded from `file`.
pub fn shipment<'a>(file: &'a [u8], game: &Game) -> Shipment<'a> {
    let (shipment, bad_icon) = Shipment::new(file, game.project());
    if let Some(error) = bad_icon {
        output::warn(format_args!("the icon is left out: {error}"));
    }
    shipment
}
