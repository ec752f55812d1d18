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

pub(crate) use forest::Forest;
use search::{Search, Stop};
pub(crate) use tree::NOWHERE;
use vitrine_format::Aabb;

use crate::entities::Slot;

/// About how many steps of a search cost as much as building a tree costs for each box.
const BUILD_STEPS_PER_BOX: usize = 32;

/// Two overlapping boxes: each one's slot, and whether it has changed, as at least one has.
pub(crate) type Contact = [(Slot, bool); 2];

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// `static` entities, which are never searched against each other.
    fixed: Forest,
    others: Forest,
    contacts: Vec<Contact>,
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

    /// Applies the staged changes, and returns each overlapping pair that one of them is part of.
    /// Stops looking once there are more than `max_contacts`.
    pub fn find_contacts(&mut self, max_contacts: usize) -> &[Contact] {
        // Only a search notices when refitting has spoilt a tree, and none runs within `fixed`.
        self.fixed.commit(false);
        self.others.commit(true);
        // Rebuild once loose trees have wasted as much as that costs, even in mid-search.
        let loose = self.others.refitted_boxes();
        let allowance =
            (self.best_steps + loose * BUILD_STEPS_PER_BOX).saturating_sub(self.wasted_steps);
        match self.search(
            max_contacts,
            if loose == 0 { usize::MAX } else { allowance },
        ) {
            Ok(steps) if loose > 0 => {
                self.best_steps = self.best_steps.min(steps);
                self.wasted_steps += steps - self.best_steps;
            }
            Ok(steps) => (self.best_steps, self.wasted_steps) = (steps, 0),
            Err(Stop::OutOfSteps) => {
                self.others.rebuild_refitted();
                self.best_steps = self.search(max_contacts, usize::MAX).unwrap_or(0);
                self.wasted_steps = 0;
            }
            Err(Stop::TooManyContacts) => {}
        }
        self.fixed.forget_changes();
        self.others.forget_changes();
        &self.contacts
    }

    /// Returns the steps taken.
    fn search(&mut self, max_contacts: usize, allowance: usize) -> Result<usize, Stop> {
        self.contacts.clear();
        let mut search = Search {
            contacts: &mut self.contacts,
            max_contacts,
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
