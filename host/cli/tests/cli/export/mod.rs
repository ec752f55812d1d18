//! `vitrine export`, and `play --web`.

#[cfg(feature = "player")]
mod executables;
#[cfg(feature = "web")]
mod pages;
mod players;
#[cfg(all(feature = "player", feature = "web"))]
mod serving;

use vitrine_host::assets::Image;

/// Checks a square picture of the icon that `write_game` gives a game.
#[track_caller]
fn check_icon(png: &[u8], side: u32) {
    let icon = Image::decode_png(png, u64::MAX).unwrap();
    assert_eq!([icon.width, icon.height], [side; 2]);
    let at = |x: u32, y: u32| icon.pixels[(y * side + x) as usize];
    assert_eq!(at(0, side / 2), 0xffff_0000);
    // Its own clear half, and the margins that make it square.
    assert_eq!([at(side - 1, side / 2), at(0, 0), at(0, side - 1)], [0; 3]);
}
