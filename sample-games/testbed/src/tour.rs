//! Scene `tour`: one group of operations a tick, each checked against the documented rule.

use vitrine_sdk::prelude::*;

use crate::Testbed;

/// Counts its updates, and announces its construction.
#[derive(Default, Serialize)]
pub struct Counter {
    updates: u32,
}

impl Behaviour<Testbed> for Counter {
    fn start(&mut self, me: Entity) {
        event!("constructed", id = me);
    }

    fn update(&mut self, me: Entity, _game: &mut Testbed) {
        self.updates += 1;
        if me.has_tag("killer") {
            scene::tagged("victim")
                .into_iter()
                .for_each(Entity::despawn);
        }
    }
}

pub fn load_from_behaviour(me: Entity, _game: &mut Testbed) {
    scene::load("after-tour").unwrap();
    assert!(!me.is_alive());
}

fn find(name: &str) -> Entity {
    scene::find(name).unwrap_or_else(|| panic!("no entity {name}"))
}

pub fn update() {
    match tick() {
        1 => settings_and_random(),
        2 => properties(),
        3 => spawning(),
        4 => despawning(),
        5 => saving(),
        6 => reading_input(),
        7 => {
            assert!(
                scene::load("nowhere")
                    .unwrap_err()
                    .to_string()
                    .contains("unknown scene")
            );
            Spawn::new("loader").spawn();
            Spawn::new("counter").name("too_late").spawn();
        }
        _ => {}
    }
}

fn settings_and_random() {
    assert_eq!(
        (run::name().as_str(), run::players(), run::seed()),
        ("testbed", 2, 1)
    );
    assert_eq!(
        (run::tick_rate(), dt(), run::resolution().to_array()),
        (20.0, 0.05, [320, 240])
    );
    assert_eq!(run::bounds().min, vec3(-100.0, -50.0, -100.0));
    // The first three draws of seed 1.
    assert_eq!(random::u64(), 12_966_619_160_104_079_557);
    assert_eq!((random::f32(), random::below(6)), (0.520_436_6, 3));

    let camera = Camera::two_d(vec2(1.0, 2.0), 9.0);
    view::set_camera(camera);
    view::set_background(Color::rgb(0.1, 0.2, 0.3));
    let light = view::Light {
        ambient: Color::BLACK,
        ..view::light()
    };
    view::set_light(light);
    assert_eq!(
        (view::camera(), view::background().g, view::light()),
        (camera, 0.2, light)
    );
    assert_eq!(light.direction, vec3(-0.4, -1.0, -0.3));
}

fn properties() {
    let (arm, hand) = (find("arm"), find("hand"));
    assert_eq!(
        (hand.parent(), arm.children(), hand.kind()),
        (Some(arm), vec![hand], "static".into())
    );
    assert!(arm.set_parent(hand).is_err());
    arm.translate(Vec3::X);
    assert_eq!(
        (arm.position().x, hand.world_position()),
        (11.0, vec3(10.0, 2.0, 0.0))
    );
    assert_eq!(
        hand.world_matrix().transform_point3(Vec3::ONE),
        vec3(12.0, 4.0, 2.0)
    );
    assert_eq!(
        hand.bounds(),
        Some(Aabb {
            min: vec3(9.0, 1.0, -1.0),
            max: vec3(11.0, 3.0, 1.0)
        })
    );

    hand.add_tag("left");
    hand.add_tag("open");
    hand.remove_tag("left");
    hand.set_visible(false);
    hand.set_layer(-3);
    hand.set_frame(4);
    hand.set_material("skin");
    hand.set_tint(Color::hex(0xff0000));
    hand.set_hitbox(Aabb::centered(Vec3::splat(4.0)));
    assert_eq!(
        (hand.tags(), hand.layer(), hand.tint().g),
        (vec!["open".to_owned()], -3, 0.0)
    );
    assert_eq!(
        (hand.model(), hand.hitbox().map(|hitbox| hitbox.max.x)),
        ("cube".into(), Some(2.0))
    );
}

fn spawning() {
    // The move is still in the mirror, and the child's matrix must not use it before the tick ends.
    find("arm").translate(Vec3::X);
    let finger = Spawn::new("counter")
        .parent(find("hand"))
        .model("cube")
        .spawn();
    assert_eq!(
        (finger.name().as_str(), finger.world_position().x),
        ("counter_5", 11.0)
    );
    assert_eq!(finger.overlapping(), [find("hand")]);
    assert_eq!(Spawn::new("static").name("arm").spawn().name(), "arm#6");
    assert_eq!(
        Spawn::new("dragon").spawn().with(|_: &mut Counter| ()),
        None
    );
    assert_eq!(
        finger.with(|counter: &mut Counter| counter.updates),
        Some(0)
    );
}

fn despawning() {
    let (arm, hand) = (find("arm"), find("hand"));
    arm.despawn();
    arm.despawn();
    assert!(!hand.is_alive() && scene::find("hand").is_none() && scene::get(hand.id()).is_none());
    assert_eq!((scene::entities().len(), hand.name().as_str()), (7, "hand"));
    assert_eq!(Spawn::new("static").name("hand").spawn().name(), "hand#8");
    find("first").add_tag("killer");
}

fn saving() {
    assert_eq!(saves::read::<Vec<u8>>("given").unwrap(), Some(vec![1, 2]));
    saves::write("made", &[0.5f32]);
    assert_eq!(saves::names(), ["given", "made"]);
    saves::remove("given");
    assert_eq!(saves::read::<Vec<u8>>("given").unwrap(), None);
    assert!(saves::read::<String>("made").is_err());
}

fn reading_input() {
    let (second, pointer) = (input::player(1), input::pointer());
    assert!(
        second.just_pressed(Button::B)
            && second.just_released(Button::B)
            && !second.down(Button::B)
    );
    assert_eq!(
        (input::dpad(), second.dpad()),
        (vec2(-1.0, 1.0), Vec2::ZERO)
    );
    assert!(input::down(Button::Up) && !input::just_pressed(Button::Up));
    assert_eq!(
        (pointer.position(), pointer.wheel()),
        (IVec2::new(30, 40), -2)
    );
    assert!(pointer.just_pressed(PointerButton::Right) && !pointer.down(PointerButton::Left));
}
