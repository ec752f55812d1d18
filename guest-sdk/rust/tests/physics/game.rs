//! Starts in the scene `yard` of the Lua cases' project, and emits `passed` unless it panics.

#![cfg(any(feature = "2d", feature = "3d"))]

use physics::{Body, Cause, Collider, Drive, Dynamic, Filter, Joint, JointKind, Shape, Vector};
#[cfg(not(feature = "3d"))]
use vitrine_sdk::physics2d as physics;
#[cfg(feature = "3d")]
use vitrine_sdk::physics3d as physics;
use vitrine_sdk::prelude::*;

fn at(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

/// A spin about Z.
#[cfg(feature = "3d")]
fn turning(degrees: f32) -> physics::Spin {
    Vec3::Z * degrees
}

#[cfg(not(feature = "3d"))]
fn turning(degrees: f32) -> physics::Spin {
    degrees
}

#[track_caller]
fn about(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not {expected}"
    );
}

fn named(name: &str) -> Entity {
    scene::find(name).unwrap()
}

fn degrees(name: &str) -> f32 {
    math::rotation_to_degrees(named(name).rotation()).z
}

fn thing(
    name: &str,
    [x, y]: [f32; 2],
    body: impl Into<Option<Body>>,
    collider: Collider,
) -> Entity {
    let entity = Spawn::new("static").name(name).at_xy(vec2(x, y)).spawn();
    physics::add(entity, body, &[collider]).unwrap();
    entity
}

fn floating() -> Body {
    Body::Dynamic(Dynamic {
        gravity_scale: 0.0,
        ..Dynamic::default()
    })
}

#[derive(Default)]
struct Tester {
    contacts: Vec<physics::Contact>,
    walked: Option<physics::Walk>,
    old: Option<Entity>,
}

impl Tester {
    fn build(&mut self) -> Result {
        let ball = || Collider::ball(0.5);
        thing(
            "hero",
            [10.0, 0.0],
            Body::character(),
            Collider::capsule(0.3, 1.8).at(at(0.0, 0.9)),
        );
        thing(
            "wall",
            [14.0, 1.0],
            None,
            Collider::cuboid(Vec3::splat(2.0)),
        );
        thing("gate", [11.5, 1.0], None, ball().as_sensor());

        let puck = thing("puck", [0.0, 20.0], floating(), ball());
        physics::set_velocity(puck, at(1.0, 0.0))?;
        physics::impulse(puck, at(2.0, 0.0))?;
        physics::impulse_at(puck, at(0.0, 1.0), at(1.0, 20.0))?;
        assert_eq!(physics::velocity(puck)?, at(3.0, 1.0));
        assert_ne!(physics::spin(puck)?, turning(0.0));
        physics::set_spin(puck, turning(15.0))?;

        let wheel = thing("wheel", [-10.0, 20.0], Body::dynamic(), ball());
        let axle = Drive {
            axis: Vec3::Z,
            ..Drive::default()
        };
        let hinge = physics::join(wheel, None, Joint::new(JointKind::Hinge(axle)))?;
        physics::set_motor(hinge, -20.0, None)?;

        // What is done through rapier reaches the entity.
        let handle = physics::handle(thing("raw", [0.0, 30.0], Body::dynamic(), ball()))?;
        physics::with_rapier(|world| world.bodies[handle].set_gravity_scale(-0.5, true));

        Prefab::new("sign")
            .prefix("spawned")
            .at(vec3(30.0, 0.0, 0.0))
            .spawn()?;
        Prefab::new("sign")
            .prefix("placed")
            .at(vec3(40.0, 0.0, 0.0))
            .place()?;
        Ok(())
    }

    /// After two seconds.
    fn judge(&mut self) -> Result {
        let height = |name| named(name).position().y;
        about(height("crate"), 0.5, 0.01);
        about(height("lamp"), 4.0, 0.02);
        about(height("spawned_board"), 2.5, 0.02);
        about(height("placed_board"), 2.5, 0.02);
        about(height("raw"), 30.0 + 9.81, 0.03);
        about(named("puck").position().x, 6.0, 1e-3);
        about(degrees("puck"), 30.0, 0.1);
        about(degrees("wheel"), -40.0, 1.0);

        let hero = named("hero");
        let walked = self.walked.unwrap();
        about(hero.position().x, 13.0 - 0.3 - 0.012, 0.004);
        assert_eq!(
            [walked.ground, walked.obstacle],
            ["floor", "wall"].map(scene::find)
        );
        let of_gate = self.contacts.iter().filter(|it| it.b == named("gate"));
        let of_gate: Vec<_> = of_gate.map(|it| (it.a, it.began, it.sensor)).collect();
        assert_eq!(of_gate, [(hero, true, true), (hero, false, true)]);
        // The crate fell 1.5, and so met the floor at the root of 2 g h.
        let landing = self.contacts.iter().find(|it| it.b == named("crate"));
        let impact = landing.and_then(|it| it.impact).unwrap();
        about(impact.speed, 5.42, 0.2);
        about(impact.normal.y, 1.0, 1e-3);
        assert_eq!(physics::touching(named("crate"))?, [named("floor")]);

        let [from, to] = [at(10.0, 1.0), at(20.0, 1.0)];
        assert_eq!(
            physics::cast(from, to, Filter::default())?.unwrap().entity,
            hero
        );
        let hit = physics::cast_shape(from, to, &Collider::ball(0.5), Filter::ignoring(hero))?;
        about(hit.unwrap().distance, 2.5, 1e-3);
        let near = physics::overlapping(at(13.0, 1.0), &Collider::ball(0.5), Filter::default())?;
        assert_eq!(near, [hero, named("wall")]);

        let [hinge] = physics::joints(named("wheel"))?[..] else {
            return Err("the wheel has one joint".into());
        };
        assert!(physics::joint_handle(hinge).is_some());
        physics::unjoin(hinge)?;
        physics::remove(named("wall"))?;
        assert!(physics::has(hero) && !physics::has(named("wall")));

        let refusal = physics::add(hero, None, &[Collider::ball(f32::NAN)]).unwrap_err();
        assert!(
            refusal
                .to_string()
                .starts_with("physics: entity \"hero\": radius is NaN")
        );
        let lost = Collider::new(Shape::Hull(Some("lost".into())));
        let refusal = physics::add(hero, None, &[lost]).unwrap_err();
        assert_eq!(refusal.cause, Cause::Unknown("model", "lost".into()));
        assert_eq!(assets::model_triangles("slab").unwrap().indices.len(), 12);

        // The SDK has not yet told the host of this move.
        named("crate").set_position(vec3(0.0, 10.0, 0.0));
        physics::impulse_at(named("crate"), at(0.0, 4.0), at(0.0, 10.0))?;
        Ok(())
    }

    /// Half a second later.
    fn judge_again(&mut self) -> Result {
        about(named("crate").position().y, 10.0 + 0.5 - 1.226, 0.02);
        about(degrees("crate"), 0.0, 0.5);
        about(named("wheel").position().y, 20.0 - 1.226, 0.02);
        assert!(named("hero").position().x > 13.5);

        self.old = Some(named("crate"));
        physics::set_meter(2.0)?;
        scene::load("yard")?;
        named("crate").set_position(vec3(0.0, 100.0, 0.0));
        Ok(())
    }

    fn play(&mut self) -> Result {
        self.contacts.extend(physics::events());
        match tick() {
            120 => self.judge()?,
            150 => self.judge_again()?,
            180 => {
                let old = self.old.unwrap();
                assert_eq!(
                    physics::velocity(old).unwrap_err().cause,
                    Cause::Dead(old.id())
                );
                // Two units to a metre double the default gravity.
                about(physics::velocity(named("crate"))?.y, -9.81, 0.01);
                physics::set_gravity(at(0.0, 9.81))?;
            }
            210 => {
                about(physics::velocity(named("crate"))?.y, -4.905, 0.01);
                event!("passed");
            }
            _ => {}
        }
        if let Some(hero) = scene::find("hero") {
            self.walked = Some(physics::walk(hero, at(3.0, -1.0))?);
        }
        Ok(())
    }
}

impl Game for Tester {
    fn init(&mut self) -> Result {
        self.build()
    }

    fn update(&mut self) {
        self.play().unwrap();
    }

    fn draw(&self) {
        physics::draw();
    }
}

vitrine_sdk::export!(Tester);
