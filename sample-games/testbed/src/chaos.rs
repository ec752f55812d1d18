//! Scene `chaos`: changes every kind of state at random and by input, to try snapshots on.

use std::collections::HashMap;

use vitrine_sdk::prelude::*;

use crate::{Testbed, gallery};

#[derive(Default)]
pub struct Chaos {
    sparks: Vec<Entity>,
    /// Grows the memory now and then.
    ballast: Vec<Vec<u8>>,
    seen: HashMap<u32, u32>,
}

impl Chaos {
    pub fn update(&mut self) {
        self.sparks.retain(|spark| spark.is_alive());
        let pick = |sparks: &[Entity]| sparks.get(random::below(sparks.len() + 1)).copied();
        let (some, other) = (pick(&self.sparks), pick(&self.sparks));
        match (random::below(19), some) {
            (0, _) => self
                .ballast
                .push(vec![tick() as u8; random::below(400_000)]),
            (1, _) => saves::write(["left", "right"][random::below(2)], &[random::u32()]),
            (2, _) => saves::remove("left"),
            (3, Some(spark)) => spark.despawn(),
            (4, Some(spark)) => drop(spark.set_parent(other)),
            (5, Some(spark)) => spark.add_tag(["hot", "cold"][random::below(2)]),
            (6, Some(spark)) => {
                spark.set_hitbox(Aabb::centered(Vec3::splat(random::range(0.0, 3.0))))
            }
            (7, Some(spark)) => {
                spark.set_layer(random::int_range(-5, 5));
                spark.set_frame(random::below(4) as u16);
                spark.set_tint(Color::hex(random::u32()));
            }
            (9, Some(spark)) => {
                assets::set_model("made:pyramid", &gallery::pyramid(random::range(0.5, 3.0)));
                spark.set_model("made:pyramid");
            }
            (10, _) => {
                assets::Material::new()
                    .texture("made:check")
                    .two_sided()
                    .set("made:check");
                gallery::check(Color::hex(random::u32()));
            }
            (11, _) if random::bool() => assets::remove_model("made:pyramid"),
            (12, Some(spark)) => {
                spark.set_material("sign");
                spark.play("blink");
                view::set_fog(Color::WHITE, 0.0..random::range(-5.0, 30.0));
            }
            (8, _) => {
                view::set_camera(Camera::looking_at(
                    vec3(random::range(1.0, 9.0), 4.0, 9.0),
                    Vec3::ZERO,
                ));
                view::set_background(Color::hex(random::u32()));
                run::set_title(&format!("chaos {}", tick()));
            }
            _ => self.sparks.push(
                Spawn::new("spark")
                    .model("cube")
                    .at(Vec3::X * random::f32())
                    .spawn(),
            ),
        }
        if input::just_pressed(Button::Select) {
            scene::load("chaos").unwrap();
        }
        *self.seen.entry(random::u32() % 64).or_default() += 1;
        event!(
            "state",
            first_seen = self.seen.keys().next(),
            ballast = self
                .ballast
                .iter()
                .filter_map(|bytes| bytes.last())
                .collect::<Vec<_>>(),
            saves = saves::read::<Vec<u32>>("left").unwrap(),
            hot = scene::tagged("hot"),
            eye = view::camera().position,
            background = view::background(),
            looks = self
                .sparks
                .last()
                .filter(|spark| spark.is_alive())
                .map(|spark| (spark.layer(), spark.tint())),
        );
    }
}

#[derive(Default, Serialize)]
pub struct Spark {
    age: u32,
    touching: usize,
}

impl Behaviour<Testbed> for Spark {
    fn update(&mut self, me: Entity, _game: &mut Testbed) {
        self.age += 1;
        self.touching = me.overlapping().len();
        if random::bool() {
            me.translate(input::dpad().extend(random::range(-1.0, 1.0)) * 0.3);
            me.rotate(Quat::from_rotation_y(0.1));
        }
    }
}
