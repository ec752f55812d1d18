//! Finds the overlaps that begin, using parry3d's tree the way rapier does.
//!
//! Each leaf is larger than its box by a margin. Only a leaf whose box has left it is searched
//! again; the pairs of other leaves are remembered.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

pub struct Pairs {
    margin: f32,
    /// The ticks between two improvements of the tree.
    period: usize,
    tick: usize,
    tree: Bvh,
    workspace: BvhWorkspace,
    boxes: Vec<Aabb>,
    before: Vec<Aabb>,
    left_its_leaf: Vec<bool>,
    /// The pairs whose leaves overlap.
    near: Vec<[u32; 2]>,
    begun: Vec<[u32; 2]>,
}

impl Pairs {
    /// `margin` is above 0, or the tree would not note changes.
    pub fn new(boxes: Vec<Aabb>, margin: f32, period: usize) -> Self {
        let leaves: Vec<Aabb> = boxes.iter().map(|aabb| aabb.loosened(margin)).collect();
        let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        let (mut workspace, mut near) = (BvhWorkspace::default(), Vec::new());
        tree.refit(&mut workspace);
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| near.push([a, b]));
        Self {
            margin,
            period,
            tick: 0,
            tree,
            workspace,
            left_its_leaf: vec![false; boxes.len()],
            before: boxes.clone(),
            boxes,
            near,
            begun: Vec::new(),
        }
    }

    /// Lets `fill` write every box, and returns the pairs that have begun to overlap, sorted.
    pub fn step(&mut self, fill: impl FnOnce(&mut [Aabb])) -> &[[u32; 2]] {
        std::mem::swap(&mut self.boxes, &mut self.before);
        fill(&mut self.boxes);
        for (index, aabb) in self.boxes.iter().enumerate() {
            let status = (self.tree).insert_or_update_partially(*aabb, index as u32, self.margin);
            self.left_its_leaf[index] = !matches!(status, BvhLeafUpdateStatus::Unchanged);
        }
        self.tick += 1;
        if self.tick.is_multiple_of(self.period) {
            self.tree.optimize_incremental(&mut self.workspace);
        }
        self.tree.refit(&mut self.workspace);

        let (left, near) = (&self.left_its_leaf, &mut self.near);
        let changed = |a: u32, b: u32| left[a as usize] | left[b as usize];
        near.retain(|&[a, b]| !changed(a, b));
        (self.tree).traverse_bvtt_single_tree::<true>(&mut self.workspace, &mut |a, b| {
            if changed(a, b) {
                near.push([a, b]);
            }
        });

        self.begun.clear();
        for &[a, b] in &self.near {
            let overlap_in = |boxes: &[Aabb]| overlap(&boxes[a as usize], &boxes[b as usize]);
            if overlap_in(&self.boxes) && !overlap_in(&self.before) {
                self.begun.push([a.min(b), a.max(b)]);
            }
        }
        self.begun.sort_unstable();
        &self.begun
    }
}

/// Unlike in parry3d, boxes that only touch do not overlap.
fn overlap(a: &Aabb, b: &Aabb) -> bool {
    (a.mins.cmplt(b.maxs) & a.maxs.cmpgt(b.mins)).all()
}
