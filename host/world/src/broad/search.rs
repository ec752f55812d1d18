//! Walks trees against themselves and each other, past everything that has not changed.

use vitrine_format::Aabb;

use super::{
    Contact,
    tree::{Beneath, Item, Tree},
};

pub(super) enum Stop {
    OutOfSteps,
    TooManyContacts,
}

pub(super) struct Search<'a> {
    pub contacts: &'a mut Vec<Contact>,
    pub max_contacts: usize,
    pub steps_left: usize,
}

impl Search<'_> {
    /// The pairs beneath one node.
    pub fn within(&mut self, tree: &Tree, node: usize) -> Result<(), Stop> {
        if !tree.nodes[node].changed {
            return Ok(());
        }
        match tree.beneath(node) {
            Beneath::Items(items) => {
                (1..items.len()).try_for_each(|index| self.among(&items[index], &items[..index]))
            }
            Beneath::Nodes([left, right]) => {
                self.within(tree, left)?;
                self.within(tree, right)?;
                self.between(tree, left, tree, right)
            }
        }
    }

    /// The pairs with one box beneath each node.
    #[inline]
    pub fn between(&mut self, a: &Tree, i: usize, b: &Tree, j: usize) -> Result<(), Stop> {
        let (p, q) = (&a.nodes[i], &b.nodes[j]);
        if !((p.changed | q.changed) & p.bounds.overlaps(&q.bounds)) {
            Ok(())
        } else if girth(&p.bounds) > girth(&q.bounds) {
            self.open(a, i, b, j)
        } else {
            self.open(b, j, a, i)
        }
    }

    /// As [`between`](Self::between), by way of what is beneath the first node.
    fn open(&mut self, a: &Tree, i: usize, b: &Tree, j: usize) -> Result<(), Stop> {
        self.step()?;
        match a.beneath(i) {
            Beneath::Items(items) => items.iter().try_for_each(|item| self.against(item, b, j)),
            Beneath::Nodes([left, right]) => {
                self.between(a, left, b, j)?;
                self.between(a, right, b, j)
            }
        }
    }

    /// The pairs of `item` with a box beneath a node.
    #[inline]
    fn against(&mut self, item: &Item, tree: &Tree, index: usize) -> Result<(), Stop> {
        let node = &tree.nodes[index];
        if (item.changed | node.changed) & item.bounds.overlaps(&node.bounds) {
            return self.descend(item, tree, index);
        }
        Ok(())
    }

    fn descend(&mut self, item: &Item, tree: &Tree, index: usize) -> Result<(), Stop> {
        self.step()?;
        match tree.beneath(index) {
            Beneath::Items(items) => self.among(item, items),
            Beneath::Nodes([left, right]) => {
                self.against(item, tree, left)?;
                self.against(item, tree, right)
            }
        }
    }

    #[inline]
    fn among(&mut self, item: &Item, others: &[Item]) -> Result<(), Stop> {
        for other in others {
            if (item.changed | other.changed) & item.bounds.overlaps(&other.bounds) {
                self.contacts
                    .push([item, other].map(|item| (item.slot, item.changed)));
                if self.contacts.len() > self.max_contacts {
                    return Err(Stop::TooManyContacts);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Stop::OutOfSteps)?;
        Ok(())
    }
}

#[inline]
fn girth(Aabb { min, max }: &Aabb) -> f32 {
    (max[0] - min[0]) + (max[1] - min[1]) + (max[2] - min[2])
}
