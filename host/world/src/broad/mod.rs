//! The broad phase: which boxes overlap.
//!
//! Boxes live in a few bounding-volume trees of very different sizes. A tree in which many boxes
//! changed is refitted in place. From any other, the changed boxes move out into a new tree, which
//! swallows the trees no larger than about itself. So what moves ends up together, and what rests
//! is never touched again.
//!
//! No list of contacts is kept: a pair is new if its boxes did not overlap before they changed.
//! Nothing here is therefore part of a snapshot, and no result depends on the trees' shapes.

mod forest;
mod search;
mod split;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::ControlFlow;

pub(crate) use forest::Forest;
use search::{Search, Stop};
pub(crate) use tree::{Item, NOWHERE};
use vitrine_format::Aabb;

use crate::entities::Slot;

/// About how many steps of a search cost as much as building a tree costs for each box.
const BUILD_STEPS_PER_BOX: usize = 32;

/// What a search reports to.
pub(crate) trait Contacts {
    /// Takes an overlapping pair, of which at least one has changed. `Break` ends the search.
    fn found(&mut self, a: &Item, b: &Item) -> ControlFlow<()>;
    /// Forgets all pairs, because the search starts again.
    fn restart(&mut self);
}

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// `static` entities, which are never searched against each other.
    fixed: Forest,
    others: Forest,
    /// The fewest steps that a search has taken since the trees were last in good shape.
    best_steps: usize,
    /// The steps beyond that, summed over the searches since.
    wasted_steps: usize,
}

impl BroadPhase {
    pub fn forest(&mut self, is_static: bool) -> &mut Forest {
        if is_static {
            &mut self.fixed
        } else {
            &mut self.others
        }
    }

    /// Applies the staged changes without looking for pairs.
    pub fn settle(&mut self) {
        self.fixed.settle();
        self.others.settle();
    }

    /// Applies the staged changes, and reports each overlapping pair that one of them is part of.
    pub fn find_contacts(&mut self, contacts: &mut impl Contacts) {
        // Only a search notices when refitting has spoilt a tree, and none runs within `fixed`.
        self.fixed.commit(false);
        self.others.commit(true);
        // Rebuild once loose trees have wasted as much as that costs, even in mid-search.
        let loose = self.others.refitted_boxes();
        let allowance =
            (self.best_steps + loose * BUILD_STEPS_PER_BOX).saturating_sub(self.wasted_steps);
        match self.search(contacts, if loose == 0 { usize::MAX } else { allowance }) {
            Ok(steps) if loose > 0 => {
                self.best_steps = self.best_steps.min(steps);
                self.wasted_steps += steps - self.best_steps;
            }
            Ok(steps) => (self.best_steps, self.wasted_steps) = (steps, 0),
            Err(Stop::OutOfSteps) => {
                self.others.rebuild_refitted();
                contacts.restart();
                self.best_steps = self.search(contacts, usize::MAX).unwrap_or(0);
                self.wasted_steps = 0;
            }
            Err(Stop::Asked) => {}
        }
        self.fixed.forget_changes();
        self.others.forget_changes();
    }

    /// Returns the steps taken.
    fn search(&self, contacts: &mut impl Contacts, allowance: usize) -> Result<usize, Stop> {
        let mut search = Search {
            contacts,
            steps_left: allowance,
        };
        for (index, tree) in self.others.trees().enumerate() {
            search.within(tree, 0)?;
            for other in self.others.trees().take(index).chain(self.fixed.trees()) {
                search.between(tree, 0, other, 0)?;
            }
        }
        Ok(allowance - search.steps_left)
    }

    /// Visits every box that overlaps `bounds`, in no particular order.
    pub fn query(&mut self, bounds: &Aabb, mut visit: impl FnMut(Slot)) {
        for forest in [&mut self.fixed, &mut self.others] {
            forest.prepare_queries();
            forest.find(bounds, |slot| {
                visit(slot);
                false
            });
        }
    }
}
