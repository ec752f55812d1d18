//! Groups a queue's sorted items into instanced draws.

use super::grid::Grid;
use super::{Item, Phase};
use crate::Frame;
use crate::vector::Vec3;

/// Items of one mesh and material that are drawn together.
#[derive(Clone, Copy)]
pub struct Batch {
    pub pair: u32,
    /// Where its members end among those of all batches.
    end: u32,
}

/// It keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Batcher {
    batches: Vec<Batch>,
    /// The instances' indices, batch by batch.
    members: Vec<u32>,
    /// For each item, its batch.
    chosen: Vec<u32>,
    /// For each mesh and material, the last batch made of them.
    latest: Vec<Option<u32>>,
    grid: Grid,
}

impl Batcher {
    /// An item joins the last batch of its mesh and material unless being drawn that early could
    /// show. It cannot for opaque parts of one layer, where depth decides, except under a 2D
    /// camera, where sprites tie in depth all the time.
    pub fn group(
        &mut self,
        frame: &Frame,
        (items, bounds): (&[Item], &[(Vec3, Vec3)]),
        pairs: usize,
        is_unbatched: bool,
    ) {
        self.batches.clear();
        self.chosen.clear();
        self.latest.clear();
        self.latest.resize(pairs, None);
        let (mut first_of_pass, mut has_grid) = (0, false);
        let is_alike =
            |a: &Item, b: &Item| (a.pair, a.layer, a.phase) == (b.pair, b.layer, b.phase);
        while let Some(item) = items.get(self.chosen.len()) {
            let (at, count) = (self.chosen.len(), self.batches.len() as u32);
            let before = items[..at].last();
            if before.is_none_or(|it| (it.layer, it.phase) != (item.layer, item.phase)) {
                first_of_pass = count;
            }
            let latest = self.latest[item.pair as usize].filter(|_| !is_unbatched);
            let joined = latest.filter(|&batch| {
                if batch + 1 == count {
                    return true;
                }
                if !frame.view.is_orthographic() {
                    return item.phase == Phase::Solid && batch >= first_of_pass;
                }
                // Many frames never ask the grid.
                if !std::mem::replace(&mut has_grid, true) {
                    let boxes = items.iter().map(|item| bounds[item.index as usize]);
                    self.grid.begin(frame, boxes);
                }
                batch >= self.grid.last_batch_under(&self.chosen)
            });
            let batch = joined.unwrap_or_else(|| {
                let pair = item.pair;
                self.batches.push(Batch { pair, end: 0 });
                *self.latest[pair as usize].insert(count)
            });
            self.chosen.push(batch);
            // Whatever is like it follows it into the last batch.
            if batch as usize + 1 == self.batches.len() && !is_unbatched {
                let like = items[at + 1..]
                    .iter()
                    .take_while(|next| is_alike(item, next));
                self.chosen.resize(at + 1 + like.count(), batch);
            }
            self.batches[batch as usize].end += (self.chosen.len() - at) as u32;
        }
        self.list_members(items);
    }

    /// A counting sort, from batches whose `end` is their size.
    fn list_members(&mut self, items: &[Item]) {
        self.members.clear();
        let (is_in_order, mut total) = (self.chosen.is_sorted(), 0);
        for batch in &mut self.batches {
            total += batch.end;
            batch.end = if is_in_order {
                total
            } else {
                total - batch.end
            };
        }
        if is_in_order {
            return self.members.extend(items.iter().map(|item| item.index));
        }
        self.members.resize(items.len(), 0);
        for (item, &batch) in items.iter().zip(&self.chosen) {
            let end = &mut self.batches[batch as usize].end;
            self.members[*end as usize] = item.index;
            *end += 1;
        }
    }

    /// The instances' indices, in drawing order.
    pub fn members(&self) -> &[u32] {
        &self.members
    }

    /// Each batch's pair, and its share of [`members`](Self::members).
    pub fn batches(&self) -> impl Iterator<Item = (u32, std::ops::Range<usize>)> {
        let mut start = 0;
        self.batches.iter().map(move |batch| {
            let end = batch.end as usize;
            (batch.pair, std::mem::replace(&mut start, end)..end)
        })
    }
}
