//! What must hold at the end of every tick. Each check looks only at the entities that changed.

use std::collections::BTreeSet;

use serde::Serialize;
use vitrine_format::{Aabb, InvariantSpec};

use crate::{
    Entity,
    bounds::Bounds,
    broad::Forest,
    entities::{Entities, Slot},
    json::print,
};

/// An invariant that has begun to fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Violation {
    /// When.
    pub tick: u64,
    /// The invariant, as it is listed.
    pub name: String,
    /// The first offender in id order, or what else is wrong.
    pub detail: String,
    /// The invariant's place in the list.
    #[serde(skip)]
    pub index: usize,
}

/// Not escaped for a terminal.
impl std::fmt::Display for Violation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (name, tick, detail) = (&self.name, self.tick, &self.detail);
        write!(f, "invariant {name} violated at tick {tick}: {detail}")
    }
}

pub(crate) struct Invariants {
    list: Vec<Invariant>,
    /// The configuration's bounds, and those that are in force.
    configured: Aabb,
    bounds: Aabb,
    overlap_watchers: usize,
}

struct Invariant {
    spec: InvariantSpec,
    /// Whether it failed when last checked. This alone is state; the rest is derived.
    failing: bool,
    /// For an invariant about single entities, those that break it.
    offenders: BTreeSet<Slot>,
    overlaps: Overlaps,
}

impl Invariants {
    pub fn new(specs: Vec<InvariantSpec>, bounds: Aabb) -> Self {
        let invariant = |spec| Invariant {
            spec,
            failing: false,
            offenders: BTreeSet::new(),
            overlaps: Overlaps::default(),
        };
        let watches = |spec: &&InvariantSpec| matches!(spec, InvariantSpec::NoOverlap(..));
        Self {
            overlap_watchers: specs.iter().filter(watches).count(),
            list: specs.into_iter().map(invariant).collect(),
            configured: bounds,
            bounds,
        }
    }

    /// How many of them keep boxes of their own.
    pub fn overlap_watchers(&self) -> usize {
        self.overlap_watchers
    }

    pub fn specs(&self) -> impl Iterator<Item = &InvariantSpec> {
        self.list.iter().map(|invariant| &invariant.spec)
    }

    /// Forgets everything, for a new scene.
    pub fn reset(&mut self) {
        let specs = self.list.drain(..).map(|invariant| invariant.spec);
        *self = Self::new(specs.collect(), self.configured);
    }

    /// Returns whether that changes the bounds.
    pub fn set_reach(&mut self, reach: Option<f32>) -> bool {
        let Aabb { min, max } = self.configured;
        let bounds = reach.map_or(self.configured, |reach| Aabb {
            min: [-reach, min[1], -reach],
            max: [reach, max[1], reach],
        });
        std::mem::replace(&mut self.bounds, bounds) != bounds
    }

    pub fn failing(&self) -> Vec<InvariantSpec> {
        self.list
            .iter()
            .filter(|one| one.failing)
            .map(|one| one.spec.clone())
            .collect()
    }

    pub fn set_failing(&mut self, failing: &[InvariantSpec]) {
        self.list
            .iter_mut()
            .for_each(|one| one.failing = failing.contains(&one.spec));
    }

    #[inline]
    pub fn check<E>(
        &mut self,
        entities: &mut Entities,
        tick: u64,
        violations: &mut Vec<Violation>,
        mut predicate: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<(), E> {
        for (index, invariant) in self.list.iter_mut().enumerate() {
            let holds = match &invariant.spec {
                InvariantSpec::Game(name) => predicate(name)?,
                _ => invariant.builtin_holds(entities, &self.bounds),
            };
            if !holds && !invariant.failing {
                let (name, detail) = (
                    invariant.spec.to_string(),
                    invariant.detail(entities, &self.bounds),
                );
                violations.push(Violation {
                    tick,
                    name,
                    detail,
                    index,
                });
            }
            invariant.failing = !holds;
        }
        entities.clear_touched();
        Ok(())
    }
}

impl Invariant {
    fn builtin_holds(&mut self, entities: &Entities, bounds: &Aabb) -> bool {
        match &self.spec {
            InvariantSpec::FinitePositions => self.all(entities, |entity| {
                let finite_box = |bounds: Aabb| is_finite(bounds.min) & is_finite(bounds.max);
                is_finite(entity.world_position()) & entity.bounds().is_none_or(finite_box)
            }),
            InvariantSpec::WithinBounds => self.all(entities, |entity| {
                let position = entity.world_position();
                (0..3).all(|axis| (bounds.min[axis]..=bounds.max[axis]).contains(&position[axis]))
            }),
            InvariantSpec::EntityCountMax(max) => entities.iter().len() <= *max as usize,
            InvariantSpec::NoOverlap(a, b) => !self.overlaps.any(entities, [a, b]),
            InvariantSpec::Game(_) => true,
        }
    }

    fn all(&mut self, entities: &Entities, holds: impl Fn(Entity<'_>) -> bool) -> bool {
        for &slot in entities.touched() {
            if !entities.living(slot).is_none_or(&holds) {
                self.offenders.insert(slot);
            } else if !self.offenders.is_empty() {
                self.offenders.remove(&slot);
            }
        }
        self.offenders.is_empty()
    }

    fn detail(&mut self, entities: &Entities, bounds: &Aabb) -> String {
        let offenders = self.offenders.iter().map(|&slot| entities.at(slot));
        let first = offenders.min_by_key(|entity| entity.id());
        match (
            &self.spec,
            first.map(|entity| (entity.name(), entity.world_position())),
        ) {
            (InvariantSpec::WithinBounds, Some((name, position))) => {
                let [position, min, max] = [position, bounds.min, bounds.max].map(printed);
                format!("entity {name} at {position} outside [{min},{max}]")
            }
            (_, Some((name, position))) if is_finite(position) => {
                format!("entity {name} bounds are not finite")
            }
            (_, Some((name, position))) => format!("entity {name} position {}", printed(position)),
            (InvariantSpec::EntityCountMax(max), _) => {
                format!("{} entities, max {max}", entities.iter().len())
            }
            (InvariantSpec::NoOverlap(a, b), _) => {
                let [first, second] = self.overlaps.first(entities, a).unwrap_or_default();
                format!("{first} ({a}) overlaps {second} ({b})")
            }
            _ => "predicate returned false".to_owned(),
        }
    }
}

#[inline]
fn is_finite([x, y, z]: [f32; 3]) -> bool {
    x.is_finite() & y.is_finite() & z.is_finite()
}

fn printed(vector: [f32; 3]) -> String {
    let mut text = String::new();
    print::vec3(&mut text, vector);
    text
}

/// Watches the entities with one tag for overlaps with those with another.
#[derive(Default)]
struct Overlaps {
    /// The boxes of each tag, apart from the rest, so that other crowds cost nothing.
    sides: [Forest; 2],
    /// A pair, by side, that overlapped when last checked, if any did.
    witness: Option<[Slot; 2]>,
}

impl Overlaps {
    fn any(&mut self, entities: &Entities, tags: [&str; 2]) -> bool {
        let bounds = |side: usize, slot| {
            entities
                .living(slot)
                .filter(|entity| entity.has_tag(tags[side]))?
                .bounds()
                .map(Bounds::from)
        };
        for (side, forest) in self.sides.iter_mut().enumerate() {
            for &slot in entities.touched() {
                forest.set(slot, &bounds(side, slot).unwrap_or(Bounds::NOWHERE));
            }
        }
        let mut pair = |side: usize, slot| {
            let other = self.sides[1 - side].find(&bounds(side, slot)?, |other| other != slot)?;
            Some(if side == 0 {
                [slot, other]
            } else {
                [other, slot]
            })
        };
        self.witness = match self.witness {
            // With no overlap before, any now involves something that changed.
            None => entities
                .touched()
                .iter()
                .find_map(|&slot| pair(0, slot).or_else(|| pair(1, slot))),
            Some([a, b]) => pair(0, a).or_else(|| pair(1, b)).or_else(|| {
                let side =
                    usize::from(entities.tagged(tags[1]).len() < entities.tagged(tags[0]).len());
                entities
                    .tagged(tags[side])
                    .find_map(|entity| pair(side, entity.slot))
            }),
        };
        self.witness.is_some()
    }

    /// The names of the first overlapping pair in id order.
    fn first<'a>(&mut self, entities: &'a Entities, first_tag: &str) -> Option<[&'a str; 2]> {
        entities.tagged(first_tag).find_map(|entity| {
            let mut others = Vec::new();
            self.sides[1].find(&entity.bounds()?.into(), |slot| {
                others.extend((slot != entity.slot).then(|| entities.at(slot)));
                false
            });
            Some([
                entity.name(),
                others.into_iter().min_by_key(|other| other.id())?.name(),
            ])
        })
    }
}
