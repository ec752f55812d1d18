//! Turns rapier's events about colliders into contacts between entities.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use glam::Vec3;

use super::rapier::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld,
    RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};
use super::{World, space};
use crate::error::Error;
use crate::findings::{Contact, Impact};

type Handles = [(u32, u32); 2];

#[derive(Default)]
pub struct Contacts {
    /// Those of this tick.
    pub events: Vec<Contact<u32, Vec3>>,
    /// The entities of each two colliders that touch. A removed collider can no longer be asked.
    pairs: BTreeMap<Handles, [u32; 2]>,
    /// How many of those pairs two entities have, in both orders.
    counts: BTreeMap<[u32; 2], u32>,
}

impl Contacts {
    /// Steps rapier once, and notes what it reports.
    pub fn step(&mut self, rapier: &mut PhysicsWorld) {
        let collector = Collector::default();
        rapier.step_with_events(&(), &collector);
        let reports = (collector.0.into_inner()).unwrap_or_else(PoisonError::into_inner);
        // Beginnings go first, so that a contact which passes to another collider never ends.
        let (began, ended): (Vec<_>, Vec<_>) = reports.into_iter().partition(|it| it.0.started());
        // Those of one pair alternate, so it cannot begin again before its end has been noted.
        let mut again = Vec::new();
        for (event, impact) in began {
            if self.pairs.contains_key(&handles(event)) {
                again.push((event, impact));
            } else {
                self.begin(&rapier.colliders, event, impact);
            }
        }
        for (event, _) in ended {
            match again.iter().position(|it| handles(it.0) == handles(event)) {
                Some(at) => drop(again.swap_remove(at)),
                None => self.end(event),
            }
        }
    }

    fn begin(
        &mut self,
        colliders: &ColliderSet,
        event: CollisionEvent,
        impact: Option<Impact<Vec3>>,
    ) {
        let id = |handle| colliders.get(handle).map_or(0, |it| it.user_data as u32);
        let ids = [event.collider1(), event.collider2()].map(id);
        let [a, b] = [ids[0].min(ids[1]), ids[0].max(ids[1])];
        if a == 0 || a == b {
            return;
        }
        self.pairs.insert(handles(event), [a, b]);
        let count = self.counts.get(&[a, b]).map_or(1, |count| count + 1);
        self.counts.insert([a, b], count);
        self.counts.insert([b, a], count);
        if count == 1 {
            let sign = if a == ids[0] { 1.0 } else { -1.0 };
            self.events.push(Contact {
                a,
                b,
                began: true,
                sensor: event.sensor(),
                impact: impact.map(|it| Impact {
                    normal: it.normal * sign,
                    ..it
                }),
            });
        }
    }

    fn end(&mut self, event: CollisionEvent) {
        let Some([a, b]) = self.pairs.remove(&handles(event)) else {
            return;
        };
        let count = self.counts[&[a, b]] - 1;
        for pair in [[a, b], [b, a]] {
            match count {
                0 => self.counts.remove(&pair),
                _ => self.counts.insert(pair, count),
            };
        }
        self.events.extend((count == 0).then_some(Contact {
            a,
            b,
            began: false,
            sensor: event.sensor(),
            impact: None,
        }));
    }
}

fn handles(event: CollisionEvent) -> Handles {
    let [a, b] = [event.collider1(), event.collider2()].map(ColliderHandle::into_raw_parts);
    [a.min(b), a.max(b)]
}

#[derive(Default)]
struct Collector(Mutex<Vec<(CollisionEvent, Option<Impact<Vec3>>)>>);

impl EventHandler for Collector {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        // The solver has not run yet, so the bodies still have the speed with which they met.
        let pair = pair.filter(|_| event.started());
        let impact = pair.and_then(|pair| impact(bodies, colliders, pair));
        let mut reports = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reports.push((event, impact));
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn impact(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: &ContactPair,
) -> Option<Impact<Vec3>> {
    let (manifold, contact) = pair.find_deepest_contact()?;
    let first = colliders.get(pair.collider1)?.position();
    let part = manifold.subshape_pos1().map_or(*first, |part| first * part);
    let point = part * contact.local_p1;
    let normal = part.rotation * manifold.local_n1;
    let velocity = |handle| {
        let body = colliders.get(handle)?.parent()?;
        Some(bodies.get(body)?.velocity_at_point(point))
    };
    let [own, other] = [pair.collider1, pair.collider2].map(|it| velocity(it).unwrap_or_default());
    Some(Impact {
        point: space::vec3(point),
        normal: space::vec3(normal),
        speed: (own - other).dot(normal).max(0.0),
    })
}

impl World {
    /// The contacts that began or ended in this tick's step.
    pub fn events(&mut self) -> Result<&[Contact<u32, Vec3>], Error> {
        self.catch_up()?;
        Ok(&self.contacts.events)
    }

    /// The live entities that one touches or shares a sensor with, in id order.
    pub fn touching(&mut self, id: u32) -> Result<Vec<u32>, Error> {
        self.about(id, |world| {
            let pairs = world.contacts.counts.range([id, 0]..=[id, u32::MAX]);
            let others = pairs.map(|([_, other], _)| *other);
            Ok(others.filter(|&it| world.scene.is_alive(it)).collect())
        })
    }
}
