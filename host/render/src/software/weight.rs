//! A quick bound on the pixels that a frame covers.

use crate::vector::{axes, dot, placed_box, transform};
use crate::{Draw, Frame};

/// No less than the pixels in the bounding rectangles of the frame's triangles.
pub fn most_covered(frame: &Frame) -> u64 {
    let pixels = u64::from(frame.width) * u64::from(frame.height);
    let overlay = frame.overlay.mesh().indices.len() as u64 / 3 * pixels;
    let of_draw = |draw: &Draw| {
        let triangles = draw.mesh.indices.len() as u64 / 3;
        let each = frame.instances[draw.instances.clone()].iter();
        let boxes = each.map(|instance| placed_box(&instance.matrix, &draw.mesh.bounds));
        let covered: u64 = boxes.map(|placed| box_pixels(frame, placed)).sum();
        covered.saturating_mul(triangles)
    };
    // Most frames are light even if every triangle fills the screen.
    let crude = frame.triangles().saturating_mul(pixels);
    if crude < 1 << 32 {
        return crude;
    }
    let draws = frame.draws.iter().map(of_draw);
    draws.fold(overlay, u64::saturating_add)
}

fn box_pixels(frame: &Frame, (center, half): ([f32; 3], [f32; 3])) -> u64 {
    let rows = &frame.view.to_clip;
    let middle = transform(rows, center);
    let reach = rows.map(|row| dot(axes(&row).map(f32::abs), half));
    let nearest = middle[3] - reach[3];
    let side = |axis: usize, pixels: u32| {
        let share = (reach[axis] + reach[3] * (middle[axis] / middle[3]).abs()) / nearest;
        match nearest > 0.0 && share < 1.0 {
            true => (share * pixels as f32) as u64 + 2,
            false => pixels.into(),
        }
    };
    side(0, frame.width) * side(1, frame.height)
}
