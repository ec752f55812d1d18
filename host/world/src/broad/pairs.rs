//! The list of pairs whose reaches overlap, and what one search finds in it.

use super::{Body, Listing, State};
use crate::entities::Slot;

/// How many listed pairs that do not overlap are borne for each moving box, and besides.
const MISSES_PER_BOX: usize = 32;
const SPARE_MISSES: usize = 1024;

pub(super) enum Stop {
    TooManyContacts,
    TooManyMisses,
}

#[derive(Clone, Copy)]
struct Pair {
    slots: [Slot; 2],
    overlaps: bool,
}

#[derive(Default)]
pub(super) struct Pairs {
    listed: Vec<Pair>,
    /// How many of them overlap.
    contacts: usize,
    begun: Vec<[Slot; 2]>,
}

impl Pairs {
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.listed.len()
    }

    pub fn clear(&mut self) {
        self.listed.clear();
    }

    /// Starts a search: tests each pair again, and drops those that rest or are out of date.
    pub fn review(&mut self, bodies: &[Body], states: &[State]) {
        self.begun.clear();
        let (mut kept, mut contacts) = (0, 0);
        let listed = self.listed.as_mut_slice();
        // Only the rare case is a branch, since no other could be predicted.
        for index in 0..listed.len() {
            let pair = listed[index];
            let [a, b] = [pair.slots[0] as usize, pair.slots[1] as usize];
            let (p, q) = (states[a], states[b]);
            let current = (p.listing == Listing::Current) & (q.listing == Listing::Current);
            let keep = (p.moved | q.moved) & current;
            let overlaps = keep & bodies[a].bounds.overlaps(&bodies[b].bounds);
            if u8::from(overlaps) > u8::from(pair.overlaps) {
                self.begun.push(pair.slots);
            }
            listed[kept] = Pair { overlaps, ..pair };
            kept += usize::from(keep);
            contacts += usize::from(overlaps);
        }
        self.listed.truncate(kept);
        self.contacts = contacts;
    }

    /// Lists a pair whose first box has just moved.
    #[inline]
    pub fn add(&mut self, slots: [Slot; 2], bodies: &[Body], states: &[State]) {
        let (a, b) = (&bodies[slots[0] as usize], &bodies[slots[1] as usize]);
        let b_before = match states[slots[1] as usize].moved {
            true => &b.before,
            false => &b.bounds,
        };
        let overlaps = a.bounds.overlaps(&b.bounds);
        if u8::from(overlaps) > u8::from(a.before.overlaps(b_before)) {
            self.begun.push(slots);
        }
        self.listed.push(Pair { slots, overlaps });
        self.contacts += usize::from(overlaps);
    }

    #[inline]
    pub fn check(&self, max_contacts: usize, moving: usize) -> Result<(), Stop> {
        if self.contacts > max_contacts {
            Err(Stop::TooManyContacts)
        } else if self.listed.len() > 2 * self.contacts + moving * MISSES_PER_BOX + SPARE_MISSES {
            Err(Stop::TooManyMisses)
        } else {
            Ok(())
        }
    }

    /// How many pairs overlap, and those that did not before.
    pub fn found(&self) -> (usize, &[[Slot; 2]]) {
        (self.contacts, &self.begun)
    }
}
