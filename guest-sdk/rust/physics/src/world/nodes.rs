//! Gives entities their bodies and colliders, and has those follow what the game does.

use glam::Vec3;
use serde_json::Value;

use super::rapier::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle,
    Group, InteractionGroups, InteractionTestMode, Pose, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType,
};
use super::shapes::Piece;
use super::{World, space};
use crate::declaration::{Body, Collider, Shape, checked_colliders, group_bits};
use crate::error::{Cause, Error};
use crate::json::{self, Declaration};
use crate::scene::Place;

/// An entity that has a body or a collider.
pub struct Node {
    /// Its own, which has no collider while it is part of an ancestor's.
    pub handle: RigidBodyHandle,
    pub body: Option<Body>,
    colliders: Vec<Collider>,
    /// rapier's colliders, each with its place on the entity.
    pub built: Vec<(ColliderHandle, Pose)>,
    /// The scale that they were made for, once they have been.
    built_scale: Option<Vec3>,
    /// The models that they were made of.
    models: Vec<String>,
    /// Where the host last had it.
    pub place: Place,
    /// The ancestor whose body it is part of.
    pub carrier: Option<u32>,
    /// What a character stands on, and where that then was.
    pub ground: Option<(ColliderHandle, Pose)>,
}

impl Node {
    fn is_scenery(&self) -> bool {
        self.colliders.iter().any(|it| it.shape.is_scenery())
    }

    pub fn pose(&self) -> Pose {
        if self.is_scenery() {
            return Pose::IDENTITY;
        }
        let position = space::vector(self.place.position);
        Pose::from_parts(position, space::rotation(self.place.turn()))
    }

    fn body_type(&self) -> RigidBodyType {
        match self.body {
            None | Some(Body::Fixed) => RigidBodyType::Fixed,
            Some(Body::Dynamic(_)) if self.place.parent.is_none() => RigidBodyType::Dynamic,
            Some(_) => RigidBodyType::KinematicPositionBased,
        }
    }
}

impl World {
    /// Takes in what the host has to tell: a new scene, files' declarations, and edited assets.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        let text = self.scene.changes();
        if text.is_empty() {
            return Ok(());
        }
        let changes = json::parse(&text)?;
        if changes["scene"] == true {
            self.leave_scene();
        }
        self.follow_assets(&changes);
        let rows = |key| changes[key].as_array().into_iter().flatten();
        let id_at = |row: &Value, at: usize| json::whole(&row[at]).unwrap_or(0);
        // All come first, since a child may come before the ancestor whose body it is part of.
        let mut added = Vec::new();
        for row in rows("bodies") {
            let id = id_at(row, 0);
            let Some(place) = Place::of(self.scene, id) else {
                continue;
            };
            let inserted =
                Declaration::read(&row[1]).and_then(|Declaration { body, colliders }| {
                    let colliders = checked_colliders(body.as_ref(), &colliders, space::IS_3D)?;
                    place.check()?;
                    self.insert(id, body, colliders, place);
                    Ok(())
                });
            match inserted {
                Ok(()) => added.push(id),
                Err(cause) => drop(self.unbuilt.insert(id, cause)),
            }
        }
        added.into_iter().for_each(|id| self.rebuild(id));
        for row in rows("joints") {
            let id = id_at(row, 0);
            let joint = json::joint(&row[2]).and_then(|it| it.check().map(|()| it));
            let joint = joint.map_err(|cause| self.blame(id, cause))?;
            self.link(id, Some(id_at(row, 1)).filter(|&other| other != 0), joint);
        }
        Ok(())
    }

    fn follow_assets(&mut self, changes: &Value) {
        let assets = &changes["assets"];
        let has_new_map = changes["map"] == true;
        if assets.is_null() && !has_new_map {
            return;
        }
        let names = assets.as_array().map_or(&[][..], Vec::as_slice);
        let has_changed = |name: &str| *assets == true || names.iter().any(|it| it == name);
        self.models.forget(has_changed);
        let is_stale = |id: &u32, node: &Node| {
            self.unbuilt.contains_key(id)
                || node.models.iter().any(|name| has_changed(name))
                || node.colliders.iter().any(|it| match &it.shape {
                    Shape::Terrain(name) => has_changed(name),
                    Shape::Map(_) => has_new_map,
                    _ => false,
                })
        };
        let stale = self.nodes.iter().filter(|(id, node)| is_stale(id, node));
        let stale: Vec<u32> = stale.map(|(&id, _)| id).collect();
        stale.into_iter().for_each(|id| self.rebuild(id));
    }

    /// Gives an entity a body or colliders, in place of those that it has. Its joints stay.
    pub fn add(
        &mut self,
        id: u32,
        body: Option<Body>,
        colliders: &[Collider],
    ) -> Result<(), Error> {
        self.catch_up()?;
        let place = Place::of(self.scene, id).ok_or(Cause::Dead(id))?;
        let made = place.check().and_then(|()| {
            let colliders = checked_colliders(body.as_ref(), colliders, space::IS_3D)?;
            let pieces = self.pieces(id, &colliders, place.scale)?;
            Ok((colliders, pieces))
        });
        let (colliders, pieces) = made.map_err(|cause| self.blame(id, cause))?;
        self.insert(id, body, colliders, place);
        self.attach(id, pieces);
        self.rebuild_descendants(id);
        Ok(())
    }

    /// Removes an entity's body, colliders and joints, if it has any.
    pub fn remove(&mut self, id: u32) -> Result<(), Error> {
        self.catch_up()?;
        self.forget(id);
        if self.scene.is_alive(id) {
            self.rebuild_descendants(id);
        }
        Ok(())
    }

    /// Whether an entity is alive, and has a body or a collider.
    pub fn has(&mut self, id: u32) -> Result<bool, Error> {
        self.catch_up()?;
        Ok(self.nodes.contains_key(&id) && self.scene.is_alive(id))
    }

    /// The body that an entity has, or is part of.
    pub fn handle(&mut self, id: u32) -> Result<RigidBodyHandle, Error> {
        self.about(id, |world| Ok(world.owner(id).handle))
    }

    /// The node whose body holds the colliders of one that exists.
    pub(super) fn owner(&self, id: u32) -> &Node {
        let node = &self.nodes[&id];
        (node.carrier.and_then(|it| self.nodes.get(&it))).unwrap_or(node)
    }

    pub(super) fn forget(&mut self, id: u32) {
        self.unbuilt.remove(&id);
        self.steered.remove(&id);
        self.unlink_all(id);
        if let Some(node) = self.nodes.remove(&id) {
            for (collider, _) in node.built {
                self.rapier.remove_collider(collider);
            }
            self.rapier.remove_body(node.handle);
        }
    }

    fn insert(&mut self, id: u32, body: Option<Body>, colliders: Vec<Collider>, place: Place) {
        let old = self.nodes.remove(&id);
        let mut node = Node {
            handle: old.as_ref().map_or_else(Default::default, |it| it.handle),
            body,
            colliders,
            built: old.map_or_else(Vec::new, |it| it.built),
            built_scale: None,
            models: Vec::new(),
            place,
            carrier: None,
            ground: None,
        };
        if !self.rapier.bodies.contains(node.handle) {
            let new = RigidBodyBuilder::new(node.body_type()).user_data(id.into());
            node.handle = self.rapier.insert_body(new.pose(node.pose()));
        }
        let own = &mut self.rapier.bodies[node.handle];
        own.set_body_type(node.body_type(), true);
        own.set_position(node.pose(), true);
        if let Some(Body::Dynamic(settings)) = body {
            own.set_linvel(space::vector(settings.velocity), true);
            own.set_gravity_scale(settings.gravity_scale, true);
            own.set_linear_damping(settings.damping);
            own.set_angular_damping(settings.spin_damping);
            own.lock_rotations(settings.upright, true);
            own.enable_ccd(settings.fast);
        }
        self.nodes.insert(id, node);
    }

    /// Makes an entity's colliders again. What goes wrong is kept for the next step.
    fn rebuild(&mut self, id: u32) {
        let Some(node) = self.nodes.get(&id).filter(|_| self.scene.is_alive(id)) else {
            return;
        };
        let was_built = node.built_scale.is_some();
        match self.pieces(id, &node.colliders.clone(), node.place.scale) {
            Ok(pieces) => self.attach(id, pieces),
            // The game has removed or emptied what it was made of, and may make that again.
            Err(Cause::Unknown(..) | Cause::Flat(_)) if was_built => self.detach(id),
            Err(cause) => drop(self.unbuilt.insert(id, cause)),
        }
    }

    fn rebuild_descendants(&mut self, id: u32) {
        let mut waiting = self.scene.children(id);
        while let Some(next) = waiting.pop() {
            if self.nodes.get(&next).is_none_or(|it| it.body.is_none()) {
                self.rebuild(next);
                waiting.extend(self.scene.children(next));
            }
        }
    }

    fn detach(&mut self, id: u32) {
        let built = self.nodes.get_mut(&id).map(|node| &mut node.built);
        for (collider, _) in built.map(std::mem::take).unwrap_or_default() {
            self.rapier.remove_collider(collider);
        }
    }

    /// Replaces an entity's colliders with one for each piece.
    fn attach(&mut self, id: u32, pieces: Vec<Piece>) {
        self.detach(id);
        self.unbuilt.remove(&id);
        let carrier = self.find_carrier(&self.nodes[&id]);
        let node = &self.nodes[&id];
        let owner = carrier.map_or(node, |it| &self.nodes[&it]);
        // The game may have removed it through rapier.
        if !self.rapier.bodies.contains(owner.handle) {
            return;
        }
        let within_owner = carrier.map(|_| owner.pose().inv_mul(&node.pose()));

        // Sensors weigh nothing, unless there is nothing else.
        let has_solid = node.colliders.iter().any(|it| !it.sensor);
        let weighs = |it: &Collider| !(it.sensor && has_solid);
        let pairs = || node.colliders.iter().zip(&pieces);
        let density = match node.body {
            Some(Body::Dynamic(settings)) => {
                let solids = pairs().filter(|(it, _)| weighs(it));
                let shapes = solids.filter_map(|(_, piece)| piece.shape.as_ref());
                settings.mass / shapes.map(|it| it.mass_properties(1.0).mass()).sum::<f32>()
            }
            _ => 0.0,
        };

        let mut built = Vec::new();
        for (collider, piece) in pairs() {
            let Some(shape) = piece.shape.clone() else {
                continue;
            };
            let new = described(ColliderBuilder::new(shape), collider)
                .position(within_owner.map_or(piece.pose, |it| it * piece.pose))
                .density(if weighs(collider) { density } else { 0.0 })
                .user_data(id.into());
            let handle = self.rapier.insert_collider(new, Some(owner.handle));
            // Casts then find it before the next step.
            let bounds = self.rapier.colliders[handle].compute_aabb();
            let settings = &self.rapier.integration_parameters;
            self.rapier.broad_phase.set_aabb(settings, handle, bounds);
            built.push((handle, piece.pose));
        }
        if let Some(body) = self.rapier.bodies.get_mut(owner.handle) {
            body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
        }
        if let Some(node) = self.nodes.get_mut(&id) {
            node.built = built;
            node.built_scale = Some(node.place.scale);
            node.models = pieces.into_iter().filter_map(|it| it.model).collect();
            node.carrier = carrier;
        }
    }

    fn find_carrier(&self, node: &Node) -> Option<u32> {
        if node.body.is_some() || node.is_scenery() {
            return None;
        }
        let parent_of = |&id: &u32| Place::of(self.scene, id)?.parent;
        let has_body = |id: &u32| self.nodes.get(id).is_some_and(|it| it.body.is_some());
        std::iter::successors(node.place.parent, parent_of).find(has_body)
    }

    /// Has one entity's body follow it. If this succeeds, it has a node, and rapier has its body.
    pub(super) fn refresh(&mut self, id: u32) -> Result<(), Cause> {
        let place = Place::of(self.scene, id).ok_or(Cause::Dead(id))?;
        if let Some(cause) = self.unbuilt.get(&id) {
            return Err(cause.clone());
        }
        let node = self.nodes.get_mut(&id).ok_or(Cause::NoBody)?;
        if !self.rapier.bodies.contains(node.handle) {
            return Err(Cause::NoBody);
        }
        if node.place != place {
            place.check()?;
            let before = std::mem::replace(&mut node.place, place);
            self.follow(id, before);
        }
        Ok(())
    }

    /// Has every body follow its entity, and drops those of the dead.
    pub(super) fn refresh_all(&mut self) -> Result<(), Error> {
        let ids: Vec<u32> = self.nodes.keys().copied().collect();
        let words = self.scene.places(&ids);
        let mut words = &words[..];
        let mut dead = Vec::new();
        let mut moved = Vec::new();
        for (&id, node) in &mut self.nodes {
            // The game may have removed a body through rapier.
            match Place::take(&mut words).filter(|_| self.rapier.bodies.contains(node.handle)) {
                None => dead.push(id),
                Some(place) if place == node.place => {}
                Some(place) => moved.push((id, std::mem::replace(&mut node.place, place))),
            }
        }
        dead.into_iter().for_each(|id| self.forget(id));
        for (id, _) in &moved {
            let checked = self.nodes[id].place.check();
            checked.map_err(|cause| self.blame(*id, cause))?;
        }
        (moved.into_iter()).for_each(|(id, before)| self.follow(id, before));
        Ok(())
    }

    /// Answers a change of a node's place.
    fn follow(&mut self, id: u32, before: Place) {
        let node = &self.nodes[&id];
        if node.is_scenery() {
            return;
        }
        // A scale that is taken from a matrix wavers as that turns.
        let scale = node.place.scale;
        let is_resized = (node.built_scale)
            .is_some_and(|built| (built - scale).abs().cmpgt(scale.abs() * 1e-4).any());
        if node.place.parent != before.parent {
            self.rapier.bodies[node.handle].set_body_type(node.body_type(), true);
            self.rebuild(id);
            self.rebuild_descendants(id);
        } else if is_resized {
            self.rebuild(id);
        }

        let node = &self.nodes[&id];
        let pose = node.pose();
        if node.carrier.is_some() {
            let within_owner = self.owner(id).pose().inv_mul(&pose);
            return self.shift_colliders(id, within_owner);
        }
        let distance = space::vector(node.place.position - before.position).length();
        let is_steered = match node.body {
            Some(Body::Character(_)) => distance == 0.0,
            // Any faster, it has been put somewhere else, and should not fling what it finds there.
            _ => distance < 100.0 * self.meter * self.scene.dt(),
        };
        let own = &mut self.rapier.bodies[node.handle];
        if is_steered && own.is_kinematic() {
            self.steered.insert(id);
        } else {
            own.set_position(pose, true);
            self.nodes.entry(id).and_modify(|node| node.ground = None);
        }
    }

    /// Moves the colliders of an entity that is part of another's body.
    fn shift_colliders(&mut self, id: u32, within_owner: Pose) {
        for &(handle, on_entity) in &self.nodes[&id].built {
            let wanted = within_owner * on_entity;
            let present = self.rapier.colliders.get(handle);
            // Rounding alone must not keep the body awake.
            let has_moved = |present: &Pose| {
                let turn = space::quat(present.rotation.inverse() * wanted.rotation);
                present.translation.distance(wanted.translation) > 1e-4 * self.meter
                    || turn.xyz().length() > 1e-4
            };
            if (present.and_then(|it| it.position_wrt_parent())).is_some_and(has_moved) {
                self.rapier.colliders[handle].set_position_wrt_parent(wanted);
            }
        }
    }
}

fn described(builder: ColliderBuilder, collider: &Collider) -> ColliderBuilder {
    let groups = |list: &[u32]| Group::from_bits_retain(group_bits(list).unwrap_or(0));
    let met = !groups(&collider.ignores);
    // A sensor also notices what the game moves.
    let pairs = if collider.sensor {
        ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED
    } else {
        ActiveCollisionTypes::default()
    };
    let own = groups(&[collider.group]);
    builder
        .friction(collider.friction)
        .restitution(collider.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .sensor(collider.sensor)
        .collision_groups(InteractionGroups::new(own, met, InteractionTestMode::And))
        .active_collision_types(pairs)
        .active_events(ActiveEvents::COLLISION_EVENTS)
}
