//! A tree of boxes over a mesh's triangles. It only saves time: no result depends on its shape.

use std::fmt;
use std::sync::OnceLock;

use vitrine_format::Aabb;

use super::{Cast, Hit, Ray, Triangle, box_of};
use crate::Mesh;
use crate::mesh::bounds_of;

/// The most triangles of a leaf. With this many, a tree takes at most 10 bytes for each.
const LEAF: usize = 16;

/// What the first ray at a [`Mesh`] builds for the later ones. A clone starts empty, and all are
/// equal. Replace it if you change a mesh that has met a ray.
#[derive(Default)]
pub struct RayTree(OnceLock<Tree>);

impl Clone for RayTree {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for RayTree {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for RayTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RayTree")
    }
}

impl RayTree {
    pub(super) fn cast(&self, mesh: &Mesh, ray: &Ray) -> Cast {
        let tree = self.0.get_or_init(|| Tree::new(mesh));
        let mut search = Search {
            mesh,
            ray,
            boxes: &tree.boxes,
            best: None,
            crossed: 0,
        };
        search.visit(1, &tree.order);
        Cast {
            hit: search.best.map(|(hit, _)| hit),
            crossed: search.crossed,
        }
    }
}

/// Node 1 has all the triangles of `order`, and the nodes 2n and 2n + 1 the halves of node n's.
struct Tree {
    order: Box<[u32]>,
    boxes: Box<[Aabb]>,
}

fn triangle(mesh: &Mesh, number: u32) -> Triangle {
    let corners = mesh.indices.as_chunks::<3>().0[number as usize];
    corners.map(|index| mesh.positions[index as usize])
}

/// A triangle's middle, and its number.
type Item = ([f32; 3], u32);

impl Tree {
    fn new(mesh: &Mesh) -> Self {
        let count = mesh.indices.len() / 3;
        let item = |number| {
            let Aabb { min, max } = box_of(triangle(mesh, number));
            (
                [0, 1, 2].map(|axis| min[axis] / 2.0 + max[axis] / 2.0),
                number,
            )
        };
        let mut items: Vec<Item> = (0..count as u32).map(item).collect();
        let mut boxes = vec![mesh.bounds; 2 * count.div_ceil(LEAF).next_power_of_two()];
        split(mesh, 1, &mut items, &mut boxes);
        Self {
            order: items.iter().map(|&(_, number)| number).collect(),
            boxes: boxes.into(),
        }
    }
}

/// Orders the items of a node, and finds its box and those beneath it.
fn split(mesh: &Mesh, node: usize, items: &mut [Item], boxes: &mut [Aabb]) {
    if items.len() <= LEAF {
        boxes[node] = bounds_of(items.iter().flat_map(|&(_, number)| triangle(mesh, number)));
        return;
    }
    let Aabb { min, max } = bounds_of(items.iter().map(|&(middle, _)| middle));
    let side = |axis: usize| max[axis] - min[axis];
    let longest = (0..3)
        .max_by(|&a, &b| side(a).total_cmp(&side(b)))
        .unwrap_or(0);
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| a.0[longest].total_cmp(&b.0[longest]));
    let (first, second) = items.split_at_mut(half);
    split(mesh, 2 * node, first, boxes);
    split(mesh, 2 * node + 1, second, boxes);
    let halves = boxes[2 * node..][..2].iter();
    boxes[node] = bounds_of(halves.flat_map(|half| [half.min, half.max]));
}

struct Search<'a> {
    mesh: &'a Mesh,
    ray: &'a Ray,
    boxes: &'a [Aabb],
    /// With its triangle's number, which settles a tie.
    best: Option<(Hit, u32)>,
    crossed: usize,
}

impl Search<'_> {
    fn visit(&mut self, node: usize, numbers: &[u32]) {
        if numbers.len() <= LEAF {
            return numbers.iter().for_each(|&number| self.test(number));
        }
        let (first, second) = numbers.split_at(numbers.len() / 2);
        // What lies behind the best hit is searched too, or the count would depend on the tree.
        for (node, numbers) in [(2 * node, first), (2 * node + 1, second)] {
            if self.ray.enters(&self.boxes[node]).is_some() {
                self.visit(node, numbers);
            }
        }
    }

    fn test(&mut self, number: u32) {
        let triangle = triangle(self.mesh, number);
        let Some(enters) = self.ray.enters(&box_of(triangle)) else {
            return;
        };
        self.crossed += 1;
        if let Some(hit) = self.ray.meets_from(enters, triangle)
            && (self.best).is_none_or(|(best, its)| (hit.distance, number) < (best.distance, its))
        {
            self.best = Some((hit, number));
        }
    }
}
