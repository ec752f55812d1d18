//! How far a GPU's picture may be from the software one.

use vitrine_assets::Image;

/// The tolerance that docs/spec/rendering.md states: the mean difference of a channel, and the most
/// pixels in any 8 by 8 square that differ by more than 32.
pub fn difference(a: &Image, b: &Image) -> (f64, usize) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let (mut sum, width) = (0, a.width as usize);
    let mut squares = vec![0; width.div_ceil(8) * (a.height as usize).div_ceil(8)];
    for (at, (a, b)) in a.pixels.iter().zip(&b.pixels).enumerate() {
        let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
        let channels = [0, 1, 2, 3].map(|channel| u64::from(a[channel].abs_diff(b[channel])));
        sum += channels.iter().sum::<u64>();
        let square = at / width / 8 * width.div_ceil(8) + at % width / 8;
        squares[square] += usize::from(channels.iter().any(|&apart| apart > 32));
    }
    let mean = sum as f64 / (a.pixels.len() * 3) as f64;
    (mean, squares.into_iter().max().unwrap())
}

/// Whether a [`difference`] is within that tolerance.
pub fn agree((mean, worst_square): (f64, usize)) -> bool {
    mean <= 1.0 && worst_square <= 20
}
