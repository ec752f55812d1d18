//! What an export takes from a game.

use vitrine_assets::{Image, ImageError};
use vitrine_format::Project;

/// A game file, with what a page or an executable shows of it.
pub struct Shipment<'a> {
    pub(super) file: &'a [u8],
    pub(super) title: String,
    pub(super) icon: Option<Image>,
    pub(super) save_key: String,
}

impl<'a> Shipment<'a> {
    /// `project` is what `file` holds. An icon that cannot be decoded is left out, and its error
    /// given.
    pub fn new(file: &'a [u8], project: &Project) -> (Self, Option<ImageError>) {
        let manifest = &project.manifest;
        let (icon, error) = match project.icon().map(Image::decode_icon).transpose() {
            Ok(icon) => (icon, None),
            Err(error) => (None, Some(error)),
        };
        let shipment = Self {
            file,
            title: manifest.title.clone(),
            icon,
            save_key: manifest.save_key().unwrap_or_else(|| manifest.name.clone()),
        };
        (shipment, error)
    }
}
