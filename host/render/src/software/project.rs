//! Takes the vertices of some of an instance's triangles to the screen, eight at a time.

use std::cell::Cell;

use super::clip::NOT_FINITE;
use super::deform::Shape;
use super::geometry::SUBPIXELS;
use super::placement::Placement;
use crate::simd::{Floats, Ints, Kernel, LANES, Lanes3, Triple};
use crate::vector::axes;

/// How many vertices are remembered while some triangles are searched for theirs.
const REMEMBERED: usize = 1024;

/// A vertex on the screen.
#[derive(Clone, Copy)]
pub struct Projected {
    /// In subpixels.
    pub at: [i32; 2],
    pub depth: f32,
    pub inverse_w: f32,
    /// Its index in the mesh.
    pub index: u32,
    /// A bit for each plane of the view that it lies outside of, or [`NOT_FINITE`].
    pub outcode: u8,
    /// Its index in the chunk, once a visible triangle has needed it.
    pub emitted: Option<u16>,
}

/// The buffers of a thread.
#[derive(Default)]
pub struct Projector {
    /// Indices in the mesh.
    wanted: Vec<u32>,
    /// By an index's low bits, where in `wanted` it may be.
    last_seen: Vec<u32>,
    /// Places in `wanted`.
    corners: Vec<u32>,
    positions: Vec<Lanes3>,
    projected: Vec<Projected>,
}

thread_local! {
    pub static PROJECTOR: Cell<Projector> = Cell::default();
}

impl Projector {
    /// Projects the vertices that `indices` name. Returns each one's place among them, and them.
    pub fn project<'a, S: Shape>(
        &'a mut self,
        placement: &Placement,
        shape: S,
        indices: &'a [u32],
    ) -> (&'a [u32], &'a mut [Projected]) {
        let (mesh, count) = (placement.mesh, placement.mesh.positions.len());
        // Searching for a part's vertices costs more than projecting a few too many.
        let takes_all = count <= indices.len()
            && (indices.len() == mesh.indices.len()
                || (!S::IS_COSTLY && 2 * count <= indices.len()));
        self.wanted.clear();
        match takes_all {
            true => self.wanted.extend(0..count as u32),
            false => self.search(indices),
        }
        self.positions
            .resize(self.wanted.len().div_ceil(LANES), Lanes3::default());
        for (indices, lanes) in self.wanted.chunks(LANES).zip(&mut self.positions) {
            for (lane, &index) in indices.iter().enumerate() {
                let [x, y, z] = shape.position(index as usize);
                (lanes[0][lane], lanes[1][lane], lanes[2][lane]) = (x, y, z);
            }
        }
        self.projected.clear();
        placement.job.path.run(Project {
            placement,
            positions: &self.positions,
            wanted: &self.wanted,
            projected: &mut self.projected,
        });
        let corners = if takes_all { indices } else { &self.corners };
        (corners, &mut self.projected)
    }

    fn search(&mut self, indices: &[u32]) {
        self.last_seen.resize(REMEMBERED, 0);
        self.wanted.resize(indices.len(), 0);
        self.corners.clear();
        let (last_seen, wanted) = (&mut self.last_seen[..REMEMBERED], &mut self.wanted[..]);
        let mut count = 0;
        self.corners.extend(indices.iter().map(|&index| {
            let seen = &mut last_seen[index as usize % REMEMBERED];
            // No branch could predict whether it is new.
            wanted[count as usize] = index;
            let guess = count.min(*seen);
            *seen = std::hint::select_unpredictable(wanted[guess as usize] == index, guess, count);
            count += u32::from(*seen == count);
            *seen
        }));
        self.wanted.truncate(count as usize);
    }
}

struct Project<'a> {
    placement: &'a Placement<'a>,
    positions: &'a [Lanes3],
    wanted: &'a [u32],
    projected: &'a mut Vec<Projected>,
}

impl Kernel for Project<'_> {
    type Output = ();

    /// Gives the bits of [`Placement::in_clip_space`] and [`Placement::snap`].
    #[inline(always)]
    fn run<F: Floats>(self) {
        let placement = self.placement;
        let ([to_x, to_y, to_z, to_w], size) = (&placement.to_clip, placement.job.size);
        for (indices, lanes) in self.wanted.chunks(LANES).zip(self.positions) {
            let point = Triple::<F>::load(lanes);
            let (x, y, w) = (
                through(to_x, point),
                through(to_y, point),
                through(to_w, point),
            );
            let mut z = through(to_z, point);
            if placement.job.is_shadow {
                z = F::splat(-1.0).max(z);
            }
            let across = snap(x / w, size[0], placement.half()).to_array();
            let down = snap(y.scaled(-1.0) / w, size[1], placement.half()).to_array();
            let depths = (z / w).scaled(0.5).plus(0.5).to_array();
            let inverse_ws = (F::splat(1.0) / w).to_array();
            let outcodes = outcodes([x, y, z, w]).to_array();
            let vertices = (0..LANES).zip(indices).map(|(lane, &index)| Projected {
                at: [across[lane], down[lane]],
                depth: depths[lane],
                inverse_w: inverse_ws[lane],
                index,
                outcode: outcodes[lane] as u8,
                emitted: None,
            });
            self.projected.extend(vertices);
        }
    }
}

/// Points through a row of a matrix.
#[inline(always)]
pub fn through<F: Floats>(row: &[f32; 4], point: Triple<F>) -> F {
    point.dot(Triple::splat(axes(row))).plus(row[3])
}

#[inline(always)]
fn snap<F: Floats>(value: F, side: u32, half: f32) -> F::Ints {
    let subpixels = side as i32 * SUBPIXELS;
    let place = value.plus(1.0).scaled((subpixels / 2) as f32).plus(half);
    place.clamp(0.0, subpixels as f32).to_ints()
}

#[inline(always)]
#[allow(clippy::eq_op, reason = "x − x is NaN unless x is finite")]
fn outcodes<F: Floats>([x, y, z, w]: [F; 4]) -> F::Ints {
    let (low, mut planes) = (w.scaled(-1.0), F::Ints::splat(0));
    for (axis, value) in [z, x, y].into_iter().enumerate() {
        let below = value.less(low) & F::Ints::splat(1 << (2 * axis));
        planes = planes | below | (w.less(value) & F::Ints::splat(2 << (2 * axis)));
    }
    let is_finite = ((x - x) + (y - y) + ((z - z) + (w - w))).less(F::splat(1.0));
    is_finite.select(planes, F::Ints::splat(NOT_FINITE.into()))
}
