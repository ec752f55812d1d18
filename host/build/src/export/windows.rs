//! Gives a player for Windows the game's icon and title, and takes away its console window.

use std::error::Error;

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION,
    VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{VersionInfo, VersionStringTable};
use vitrine_assets::Image;

use super::shipment::Shipment;

/// The sizes that Explorer and the task bar ask for.
const ICON_SIDES: [u32; 4] = [256, 48, 32, 16];

pub fn dress(player: &[u8], game: &Shipment) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = editpe::Image::parse(player)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if let Some(icon) = &game.icon {
        resources.set_main_icon(ico_file(icon))?;
    }
    resources.set_version_info(&named(&game.title))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().into())
}

/// What Explorer and the Task Manager call the program.
fn named(title: &str) -> VersionInfo {
    let keys = [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME];
    let strings = keys.map(|key| (key.to_owned(), title.to_owned()));
    VersionInfo {
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.into_iter().collect(),
        }],
        vars: vec![VersionU16 {
            major: LANGUAGE_ID_EN_US,
            minor: CODE_PAGE_ID_EN_US,
        }],
        ..VersionInfo::default()
    }
}

/// A directory of 16 bytes for each size, and then a PNG for each.
fn ico_file(icon: &Image) -> Vec<u8> {
    let mut file = vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0];
    let mut pictures = Vec::new();
    let first_picture = file.len() + 16 * ICON_SIDES.len();
    for side in ICON_SIDES {
        let png = icon.squared(side).encode_png();
        // A side of 256 is written as 0. There is no palette, one plane, and 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend((png.len() as u32).to_le_bytes());
        file.extend(((first_picture + pictures.len()) as u32).to_le_bytes());
        pictures.extend(png);
    }
    [file, pictures].concat()
}
