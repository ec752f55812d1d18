//! The character controller: a shape that is swept along, with a thin gap around it.
//!
//! rapier has one too. In 2D it tells walls from floors only on one side, and in either dimension
//! it counts a slope of any steepness as ground, so a character could jump up a cliff.

use glam::Vec3;

use super::queries::distances;
use super::rapier::parry::query::ShapeCastOptions;
use super::rapier::prelude::{
    Collider, ColliderHandle, Pose, QueryFilter, QueryPipeline, Ray, Shape, Vector,
};
use super::{World, space};
use crate::declaration::{Body, Character};
use crate::error::{Cause, Error, bounded};
use crate::findings::Walk;

/// The gap, as a share of the character's height.
const GAP: f32 = 1.0 / 150.0;
/// After a contact it backs off by this share of the gap, so that the next sweep begins clear.
const NUDGE: f32 = 0.1;
/// A surface that faces further down than this stops a jump, and one that does not deflects it.
const CEILING: f32 = -0.7;
/// By default it speeds a body up by no more than this, in m/s², or one at a wall would be squeezed out.
const BRISKEST: f32 = 30.0;
/// Nor does it push with more newtons than this, so that what is heavy stays put.
const STRONGEST: f32 = 1000.0;

#[derive(Clone, Copy)]
struct Touch {
    collider: ColliderHandle,
    point: Vector,
    normal: Vector,
}

struct Mover<'a> {
    queries: QueryPipeline<'a>,
    shape: &'a dyn Shape,
    pose: Pose,
    /// From the shape's origin down to its lowest point.
    depth: f32,
    gap: f32,
    /// The least y of a floor's normal.
    level: f32,
    step: f32,
    floor: Option<Touch>,
    ceiling: Option<Touch>,
    walls: Vec<Touch>,
}

impl World {
    /// Moves a character for one tick at a velocity.
    pub fn walk(&mut self, id: u32, velocity: Vec3) -> Result<Walk<u32, Vec3>, Error> {
        self.about(id, |world| {
            let node = &world.nodes[&id];
            let (Some(Body::Character(settings)), None) = (node.body, node.place.parent) else {
                return Err(Cause::Needs("a character body that has no parent"));
            };
            let velocity = space::vector(bounded("the velocity", velocity)?);
            world.move_character(id, settings, velocity)
        })
    }

    fn move_character(
        &mut self,
        id: u32,
        settings: Character,
        velocity: Vector,
    ) -> Result<Walk<u32, Vec3>, Cause> {
        let node = &self.nodes[&id];
        let colliders = &self.rapier.colliders;
        let own = |&(handle, pose): &(_, Pose)| Some((colliders.get(handle)?, pose));
        let solid = node
            .built
            .iter()
            .filter_map(own)
            .find(|it| !it.0.is_sensor());
        let (collider, on_entity) = solid.ok_or(Cause::Needs("a collider that is no sensor"))?;
        let blocks = |_, other: &Collider| {
            let id = other.user_data as u32;
            !other.is_sensor() && (id == 0 || self.scene.is_alive(id))
        };
        let start = node.pose() * on_entity;
        let bounds =
            (collider.shape()).compute_aabb(&Pose::from_parts(Vector::ZERO, start.rotation));
        let height = bounds.extents().y;
        let mut mover = Mover {
            queries: self.rapier.query_pipeline_with_filter(QueryFilter {
                groups: Some(collider.collision_groups()),
                exclude_rigid_body: Some(node.handle),
                predicate: Some(&blocks),
                ..QueryFilter::default()
            }),
            shape: collider.shape(),
            pose: start,
            depth: -bounds.mins.y,
            gap: height * GAP,
            level: settings.steepest.to_radians().cos(),
            step: settings.step.unwrap_or(height / 5.0),
            floor: None,
            ceiling: None,
            walls: Vec::new(),
        };
        if let Some((ground, then)) = node.ground {
            mover.ride(ground, then);
        }
        mover.back_out();
        let dt = self.scene.dt();
        let snap = node.ground.map(|_| settings.snap.unwrap_or(mover.step));
        mover.travel(velocity * dt, snap);

        let Mover {
            pose,
            floor,
            ceiling,
            walls,
            ..
        } = mover;
        let entity =
            |it: &Touch| Some(colliders[it.collider].user_data as u32).filter(|&id| id != 0);
        let obstacle = ceiling.or(walls.last().copied());
        let mut walk = Walk {
            velocity: Vec3::ZERO,
            floor: floor.is_some(),
            ceiling: ceiling.is_some(),
            wall: !walls.is_empty(),
            normal: (floor.or(obstacle)).map_or(Vec3::ZERO, |it| space::vec3(it.normal)),
            ground: floor.as_ref().and_then(entity),
            obstacle: obstacle.as_ref().and_then(entity),
        };
        let ground = floor.map(|it| (it.collider, *colliders[it.collider].position()));

        let mut left = velocity;
        if walk.floor || walk.ceiling {
            left.y = 0.0;
        }
        let mut pushed = Vec::new();
        for wall in walls {
            let away = sideways(wall.normal).normalize_or_zero();
            let body = self.rapier.colliders[wall.collider].parent();
            match body.filter(|&it| self.rapier.bodies[it].is_dynamic()) {
                Some(handle) if pushed.contains(&handle) => {}
                Some(handle) => {
                    pushed.push(handle);
                    let body = &mut self.rapier.bodies[handle];
                    let needed = (body.linvel() - velocity).dot(away).max(0.0) * body.mass();
                    let usual = (BRISKEST * body.mass()).min(STRONGEST) * self.meter;
                    let most = settings.push.unwrap_or(usual) * dt;
                    if needed <= most {
                        body.apply_impulse(-away * needed, true);
                    } else {
                        self.pushes.push((handle, -away * most));
                    }
                }
                None => left -= away * left.dot(away).min(0.0),
            }
        }
        walk.velocity = space::vec3(left);

        if let Some(node) = self.nodes.get_mut(&id) {
            node.ground = ground;
            node.place.position += space::vec3(pose.translation - start.translation);
            (self.scene).place(&[(id, node.place.position, node.place.rotation)]);
        }
        self.steered.insert(id);
        Ok(walk)
    }
}

fn sideways(vector: Vector) -> Vector {
    vector - Vector::Y * vector.y
}

impl Mover<'_> {
    fn feet(&self) -> f32 {
        self.pose.translation.y - self.depth
    }

    fn nudge(&mut self, direction: Vector) {
        self.pose.translation += direction * self.gap * NUDGE;
    }

    /// Goes as far as it can. Returns what stopped it, and the rest of the way.
    fn sweep(&mut self, way: Vector) -> Option<(Touch, Vector)> {
        let direction = way.try_normalize()?;
        let options = ShapeCastOptions {
            max_time_of_impact: way.length(),
            target_distance: self.gap,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let found = (self.queries).cast_shape(&self.pose, direction, self.shape, options);
        let gone = found.map_or(way, |(_, hit)| direction * hit.time_of_impact);
        self.pose.translation += gone;
        let (collider, hit) = found?;
        let touch = Touch {
            collider,
            point: hit.witness1,
            normal: hit.normal1,
        };
        Some((touch, way - gone))
    }

    /// Goes along with what it stood on.
    fn ride(&mut self, ground: ColliderHandle, then: Pose) {
        let now = self.queries.colliders.get(ground).map(Collider::position);
        if let Some(&now) = now.filter(|&&now| now != then) {
            let feet = self.pose.translation - Vector::Y * self.depth;
            self.queries.filter.exclude_collider = Some(ground);
            self.sweep(now * then.inverse_transform_point(feet) - feet);
            self.queries.filter.exclude_collider = None;
        }
    }

    /// Leaves what has come too near. A dynamic body is the one to give way.
    fn back_out(&mut self) {
        let bodies = self.queries.bodies;
        let is_firm = |it: &&Collider| it.parent().is_none_or(|body| !bodies[body].is_dynamic());
        for _ in 0..4 {
            let mut bounds = self.shape.compute_aabb(&self.pose);
            bounds.mins -= self.gap;
            bounds.maxs += self.gap;
            let near = self.queries.intersect_aabb_conservative(bounds);
            let worst = (near.map(|(_, collider)| collider).filter(is_firm))
                .flat_map(|other| distances(self.pose, self.shape, other, self.gap / 2.0))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((distance, away)) = worst else {
                return;
            };
            self.pose.translation += away * (self.gap * (1.0 + NUDGE) - distance);
        }
    }

    /// `snap` is given if it stood on something.
    fn travel(&mut self, way: Vector, snap: Option<f32>) {
        let start = self.pose.translation;
        self.cross(sideways(way), snap.is_some() && way.y <= 0.0);
        self.rise_or_fall(way.y);
        if self.floor.is_none() && way.y <= 0.0 {
            let above = self.pose.translation;
            self.floor = self.land(snap.unwrap_or(0.0) + self.gap);
            if self.floor.is_none() {
                self.pose.translation = above;
            }
        }
        // Sweeps are not exact, and one that stands still should not tremble.
        let is_still = self.floor.is_some() && sideways(way) == Vector::ZERO;
        if is_still && self.pose.translation.distance(start) < self.gap / 2.0 {
            self.pose.translation = start;
        }
    }

    /// Moves sideways: up slopes and steps, and along walls.
    fn cross(&mut self, wanted: Vector, may_step: bool) {
        let mut way = wanted;
        let mut last_wall = Vector::ZERO;
        for _ in 0..8 {
            let Some((touch, rest)) = self.sweep(way) else {
                return;
            };
            let rest = sideways(rest);
            if touch.normal.y >= self.level {
                self.nudge(Vector::Y);
                way = rest + Vector::Y * (-rest.dot(touch.normal) / touch.normal.y).max(0.0);
            } else if let Some(rest) = may_step.then(|| self.climb(rest)).flatten() {
                way = rest;
            } else {
                let away = sideways(touch.normal).normalize_or_zero();
                self.nudge(touch.normal.with_y(touch.normal.y.min(0.0)));
                self.walls.push(touch);
                way = rest - away * rest.dot(away).min(0.0);
                // In a corner, each wall would only send it into the other.
                let is_cornered = way.normalize_or_zero().dot(last_wall) < -0.01;
                if is_cornered || way.dot(wanted) <= 0.0 {
                    return;
                }
                last_wall = away;
            }
        }
    }

    /// Tries going up, on and down. Returns the rest of the way if that has put it on a step.
    fn climb(&mut self, way: Vector) -> Option<Vector> {
        let start = self.pose.translation;
        let feet = self.feet();
        self.sweep(Vector::Y * self.step);
        let risen = self.feet() - feet;
        let rest = self.sweep(way).map_or(Vector::ZERO, |(_, rest)| rest);
        let has_advanced = (way - rest).length() > (way.length() / 2.0).min(self.gap);
        let landed = has_advanced.then(|| self.land(risen + self.gap)).flatten();
        if landed.is_some_and(|it| it.point.y > feet && it.point.y <= feet + self.step) {
            return Some(rest);
        }
        self.pose.translation = start;
        None
    }

    /// Goes down, and returns the floor that stopped it, if one did.
    fn land(&mut self, most: f32) -> Option<Touch> {
        let (touch, _) = self.sweep(Vector::NEG_Y * most)?;
        self.stand_on(touch)
    }

    /// If it has come down on a floor, sets its height above that. A sweep can be some millimetres
    /// out on a large floor, and a camera that followed would show it.
    fn stand_on(&mut self, touch: Touch) -> Option<Touch> {
        let floor = self.as_floor(touch)?;
        let other = &self.queries.colliders[touch.collider];
        let beneath = distances(self.pose, self.shape, other, 2.0 * self.gap)
            .filter(|(_, away)| away.dot(touch.normal) > 0.99 && away.y > 0.3);
        let lifts = beneath.map(|(distance, away)| (self.gap * (1.0 + NUDGE) - distance) / away.y);
        let lift = lifts.reduce(f32::max).unwrap_or(self.gap * NUDGE);
        self.pose.translation.y += lift.clamp(-self.gap, self.gap);
        Some(floor)
    }

    fn rise_or_fall(&mut self, height: f32) {
        let mut way = Vector::Y * height;
        let mut last = None;
        for _ in 0..4 {
            let Some((touch, rest)) = self.sweep(way) else {
                return;
            };
            if height < 0.0 {
                self.floor = self.stand_on(touch);
                if self.floor.is_some() {
                    return;
                }
            } else if touch.normal.y < CEILING {
                self.ceiling = Some(touch);
                return self.nudge(Vector::NEG_Y);
            }
            self.nudge(touch.normal);
            self.walls.push(touch);
            way = rest - touch.normal * rest.dot(touch.normal).min(0.0);
            last = Some(touch);
        }
        // It is wedged between steep slopes, and must be able to jump out.
        self.floor = last.filter(|it| height < 0.0 && it.normal.y > 0.1);
    }

    /// A round shape meets a step's edge at a slant, so the surface beyond the edge decides.
    fn as_floor(&self, touch: Touch) -> Option<Touch> {
        if touch.normal.y >= self.level {
            return Some(touch);
        }
        if touch.normal.y <= 0.0 || touch.point.y > self.feet() + self.step {
            return None;
        }
        let inward = -sideways(touch.normal).normalize_or_zero();
        let ray = Ray::new(
            touch.point + (inward + Vector::Y * 2.0) * self.gap,
            Vector::NEG_Y,
        );
        let other = &self.queries.colliders[touch.collider];
        let hit = (other.shape()).cast_ray_and_get_normal(
            other.position(),
            &ray,
            4.0 * self.gap,
            true,
        )?;
        let normal = hit.normal;
        (hit.time_of_impact > 0.0 && normal.y >= self.level).then_some(Touch { normal, ..touch })
    }
}
