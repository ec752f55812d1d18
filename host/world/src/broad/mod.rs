//! The broad phase: which boxes overlap.
//!
//! The trees do not hold a moving box itself but its reach: the box, stretched toward where it is
//! going. The pairs whose reaches overlap are kept in a list for as long as one of the two keeps
//! moving. So most ticks test only that list, and the trees are searched only for a box that has
//! set off or has left its reach.
//!
//! A pair has begun if its boxes did not overlap before they changed. Nothing here is therefore
//! part of a snapshot, and no result depends on the reaches or on the trees' shapes.

mod block;
mod forest;
mod pairs;
mod split;
#[cfg(test)]
mod tests;
mod tree;

use std::mem;

pub(crate) use forest::Forest;
use glam::Vec3A;
use pairs::{Pairs, Stop};

use crate::{bounds::Bounds, entities::Slot};

/// How many more moves like its last one a reach has room for.
const LEAD_MOVES: f32 = 12.0;
/// How far a reach may stand out from its box, as a share of the box's size.
const MOST_LEAD: f32 = 0.5;
/// For how many searches reaches are not stretched, once that has listed too many pairs.
const CAUTIOUS_SEARCHES: u32 = 64;

#[derive(Clone, Copy)]
struct Body {
    bounds: Bounds,
    /// What the tree holds.
    reach: Bounds,
    /// For a box that has just moved, what it was.
    before: Bounds,
}

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct State {
    is_static: bool,
    /// Whether it is in `moved`.
    moved: bool,
    /// Whether all pairs of its reach are listed, because it has moved in each search since.
    roaming: bool,
    listing: Listing,
}

/// How the list of pairs stands to a box's present reach.
#[derive(Clone, Copy, Default, PartialEq)]
enum Listing {
    #[default]
    Stale,
    /// This search has listed its pairs anew.
    Renewed,
    Current,
}

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// By slot.
    bodies: Vec<Body>,
    /// By slot.
    states: Vec<State>,
    /// Those that are not `static`, and those that are, which never pair with each other.
    forests: [Forest; 2],
    /// Changed since the last search.
    moved: Vec<Slot>,
    /// Those of them that need a new reach.
    strayed: Vec<Slot>,
    /// Changed before the last search. No other reach is larger than its box.
    moved_before: Vec<Slot>,
    pairs: Pairs,
    cautious_searches: u32,
}

impl BroadPhase {
    pub fn grow_to(&mut self, slots: usize) {
        let nobody = Body {
            bounds: Bounds::NOWHERE,
            reach: Bounds::NOWHERE,
            before: Bounds::NOWHERE,
        };
        self.bodies.resize(slots, nobody);
        self.states.resize(slots, State::default());
    }

    /// The last box that a slot was given, even if it was removed since.
    #[inline]
    pub fn bounds(&self, slot: Slot) -> &Bounds {
        &self.bodies[slot as usize].bounds
    }

    /// Shows a new box to queries at once. [`arrive`](Self::arrive) must follow.
    pub fn preview(&mut self, slot: Slot, is_static: bool, bounds: Bounds) {
        self.states[slot as usize].is_static = is_static;
        self.bodies[slot as usize].bounds = bounds;
        self.set_reach(slot, bounds);
    }

    /// Adds a box, all of whose overlaps are new.
    ///
    /// This and [`shift`](Self::shift) take each slot at most once. Then nothing else may be done
    /// before [`settle`](Self::settle) or [`find_contacts`](Self::find_contacts).
    pub fn arrive(&mut self, slot: Slot, is_static: bool, bounds: Bounds) {
        self.bodies[slot as usize].bounds = Bounds::NOWHERE;
        let state = &mut self.states[slot as usize];
        (state.is_static, state.roaming) = (is_static, false);
        self.note_move(slot, bounds);
    }

    /// Gives a slot a box, which may be the one that it has.
    #[inline]
    pub fn shift(&mut self, slot: Slot, bounds: Bounds) {
        if !self.bounds(slot).same_bits(&bounds) {
            self.note_move(slot, bounds);
        }
    }

    #[inline(always)]
    fn note_move(&mut self, slot: Slot, bounds: Bounds) {
        let (body, state) = (
            &mut self.bodies[slot as usize],
            &mut self.states[slot as usize],
        );
        body.before = mem::replace(&mut body.bounds, bounds);
        state.moved = true;
        self.moved.push(slot);
        if !(state.roaming & body.reach.contains(&bounds)) {
            state.listing = Listing::Stale;
            self.strayed.push(slot);
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        self.set_reach(slot, Bounds::NOWHERE);
        let state = &mut self.states[slot as usize];
        (state.roaming, state.listing) = (false, Listing::Stale);
    }

    /// Takes in the changes without looking for pairs, and forgets those that it has.
    pub fn settle(&mut self) {
        self.stop_the_resting();
        self.pairs.clear();
        self.strayed.clear();
        while let Some(slot) = self.moved.pop() {
            self.set_reach(slot, *self.bounds(slot));
            self.states[slot as usize].take_in(false);
        }
        self.forests.iter_mut().for_each(Forest::tidy);
    }

    /// Takes in the changes. Returns how many overlapping pairs one of them is part of, and those
    /// that have begun. Stops at one more than `max_contacts`.
    pub fn find_contacts(&mut self, max_contacts: usize) -> (usize, &[[Slot; 2]]) {
        self.stop_the_resting();
        self.cautious_searches = self.cautious_searches.saturating_sub(1);
        loop {
            match self.search(max_contacts) {
                Ok(()) => break,
                Err(Stop::TooManyContacts) => {
                    self.settle();
                    return (max_contacts + 1, &[]);
                }
                // Without stretched reaches, every listed pair is a contact.
                Err(Stop::TooManyMisses) => {
                    self.cautious_searches = CAUTIOUS_SEARCHES;
                    self.strayed.clone_from(&self.moved);
                    for &slot in &self.moved {
                        self.states[slot as usize].listing = Listing::Stale;
                    }
                }
            }
        }
        for &slot in &self.moved {
            self.states[slot as usize].take_in(true);
        }
        self.strayed.clear();
        mem::swap(&mut self.moved, &mut self.moved_before);
        self.pairs.found()
    }

    fn search(&mut self, max_contacts: usize) -> Result<(), Stop> {
        for index in 0..self.strayed.len() {
            let slot = self.strayed[index];
            let body = &self.bodies[slot as usize];
            let reach = (self.cautious_searches == 0).then(|| body.stretched());
            self.set_reach(slot, reach.flatten().unwrap_or(body.bounds));
        }
        let (bodies, states, pairs) = (&self.bodies, &mut self.states, &mut self.pairs);
        pairs.review(bodies, states);
        let check = |pairs: &Pairs| pairs.check(max_contacts, self.moved.len());
        check(pairs)?;
        for &slot in &self.strayed {
            let forests = if states[slot as usize].is_static {
                1
            } else {
                2
            };
            // Of two that have strayed, the earlier one lists the pair, so that the limits count
            // a query's work at once.
            states[slot as usize].listing = Listing::Renewed;
            for forest in &mut self.forests[..forests] {
                forest.find(&bodies[slot as usize].reach, |other| {
                    if states[other as usize].listing != Listing::Renewed {
                        pairs.add([slot, other], bodies, states);
                    }
                    false
                });
            }
            check(pairs)?;
        }
        Ok(())
    }

    /// Shrinks the reach of each box that has stopped.
    fn stop_the_resting(&mut self) {
        for index in 0..self.moved_before.len() {
            let slot = self.moved_before[index];
            let state = &mut self.states[slot as usize];
            if !state.moved && mem::take(&mut state.roaming) {
                self.set_reach(slot, *self.bounds(slot));
            }
        }
        self.moved_before.clear();
    }

    fn set_reach(&mut self, slot: Slot, reach: Bounds) {
        self.bodies[slot as usize].reach = reach;
        self.forests[usize::from(self.states[slot as usize].is_static)].set(slot, &reach);
    }

    /// Visits every box that overlaps that of `slot`, in no particular order.
    pub fn query(&mut self, slot: Slot, mut visit: impl FnMut(Slot)) {
        let bounds = *self.bounds(slot);
        self.query_area(&bounds, |other| {
            if other != slot {
                visit(other);
            }
        });
    }

    /// Visits every box that overlaps `area`, in no particular order.
    #[inline]
    pub fn query_area(&mut self, area: &Bounds, mut visit: impl FnMut(Slot)) {
        for forest in &mut self.forests {
            forest.find(area, |other| {
                if self.bodies[other as usize].bounds.overlaps(area) {
                    visit(other);
                }
                false
            });
        }
    }
}

impl State {
    #[inline]
    fn take_in(&mut self, roaming: bool) {
        (self.moved, self.roaming, self.listing) = (false, roaming, Listing::Current);
    }
}

impl Body {
    /// A reach for a box that has just moved, unless it is too fast for one to last.
    fn stretched(&self) -> Option<Bounds> {
        let Self { bounds, before, .. } = self;
        let (down, up) = (before.min - bounds.min, bounds.max - before.max);
        let (pace, most) = (
            down.abs().max(up.abs()),
            (bounds.max - bounds.min) * MOST_LEAD,
        );
        if !(down.is_finite() && up.is_finite() && most.is_finite() && pace.cmple(most).all()) {
            return None;
        }
        // Some room on every side, for a path that bends.
        let lead = |step: Vec3A| {
            (step * LEAD_MOVES)
                .max(Vec3A::splat(pace.max_element()))
                .min(most)
        };
        Some(Bounds {
            min: bounds.min - lead(down),
            max: bounds.max + lead(up),
        })
    }
}
