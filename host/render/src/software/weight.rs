//! A quick bound on the pixels that a frame covers.

use super::pass::Job;
use crate::Draw;
use crate::vector::{axes, dot, placed_box, transform};

/// No less than what the job counts toward the limit on covered pixels.
pub fn most_covered(job: &Job) -> u64 {
    let (frame, pixels) = (job.frame, u64::from(job.size[0]) * u64::from(job.size[1]));
    // Most frames are light even if every triangle fills the screen.
    let crude = job.triangles().saturating_mul(pixels);
    if crude < 1 << 32 && !job.is_physical {
        return crude;
    }
    let overlay = frame.overlay.mesh().indices.len() as u64 / 3 * pixels;
    let of_draw = |draw: &Draw| {
        let triangles = draw.mesh.indices.len() as u64 / 3;
        let poses = frame.poses_of(draw);
        let each = frame.instances[draw.instances.clone()].iter().enumerate();
        let boxes = each.map(|(at, instance)| match poses.get(at) {
            Some(pose) => pose.bounds,
            None => placed_box(&instance.matrix, &draw.mesh.bounds),
        });
        let covered: u64 = boxes.map(|placed| box_pixels(job, placed)).sum();
        covered.saturating_mul(triangles * job.weight_of(&draw.material))
    };
    let draws = job.draws.iter().map(of_draw);
    draws.fold(overlay, u64::saturating_add)
}

fn box_pixels(job: &Job, (center, half): ([f32; 3], [f32; 3])) -> u64 {
    let rows = &job.to_clip;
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
    side(0, job.size[0]) * side(1, job.size[1])
}
