//! Paints a map, and then walks across a world. The tests play the same game in C and in Python.

use vitrine_sdk::prelude::*;

/// The tick in which the game leaves the world.
const LAST_TICK: u64 = 1000;

#[derive(Default)]
pub struct Lands {
    stride: i32,
    first_pebble: Option<Entity>,
}

impl Lands {
    pub fn init(&mut self) -> Result {
        self.stride = data::json("walk/stride.json")?;
        Ok(())
    }

    pub fn update(&mut self) -> Result {
        match tick() {
            1 | 2 if map::name().is_some() => paint()?,
            3 if world::name().is_none() => {
                map::load("yard")?;
                world::load("isle", IVec2::new(-3, 2))?;
            }
            4 => self.first_pebble = scene::tagged("pebble").first().copied(),
            5 | 20 => {
                let age = self
                    .first_pebble
                    .and_then(|it| it.with(|it: &mut Pebble| it.age));
                event!("first_pebble", age = age.map_or(-1, |age| age as i32));
            }
            LAST_TICK => scene::load("echo")?,
            _ => {}
        }
        if world::name().is_some() {
            world::focus(vec3((tick() as i32 * self.stride) as f32, 0.0, 0.0));
        }
        Ok(())
    }
}

fn paint() -> Result {
    let cell = map::cell(vec2(tick() as f32 - 0.5, -0.5));
    let was_solid = map::has(cell, "solid");
    let floor = map::layer("floor")?;
    let pool = map::terrain("pool")?;
    floor.set(cell, pool);
    map::layer("top")?.set(IVec2::ZERO, None);
    event!(
        "painted",
        was_solid = was_solid,
        is_solid = map::has(cell, "solid"),
        is_pool = floor.get(cell) == Some(pool),
        x = map::center(cell).x
    );
    Ok(())
}

/// Settles on the ground when it is streamed in, and counts its ticks.
#[derive(Default, Serialize)]
pub struct Pebble {
    age: u32,
}

impl<G> Behaviour<G> for Pebble {
    fn start(&mut self, me: Entity) {
        let at = me.position();
        me.set_position(at.with_y(world::height(at + Vec3::X)));
    }

    fn update(&mut self, _: Entity, _: &mut G) {
        self.age += 1;
    }
}

/// Checks the wrappers that only this SDK has.
pub fn survey() -> Result {
    #[derive(Deserialize)]
    struct Gate {
        to: String,
    }

    assert_eq!(run::title(), "Testbed");
    assert_eq!(data::names(), ["walk/stride.json"]);
    assert_eq!(data::text("walk/stride.json")?, "3\n");
    assert!(data::read("absent").is_err());

    assert_eq!(map::size(), IVec2::new(20, 3));
    assert_eq!((map::tile(), map::origin()), (1.0, vec3(-16.0, 1.0, 0.0)));
    assert!(map::contains(IVec2::new(19, 2)) && !map::contains(IVec2::new(20, 0)));
    assert_eq!(map::layers()[1].name(), "top");
    assert_eq!(map::terrains()[1].name(), "pool");
    assert_eq!(map::terrain("pool")?.tags(), ["solid"]);
    assert!(map::layer("top")?.has(IVec2::ZERO, "solid") && map::layer("roof").is_err());
    let gate = map::object("gate").ok_or("there is no gate")?;
    assert!(gate.contains(IVec2::new(3, 1)) && !gate.contains(IVec2::new(4, 1)));
    assert_eq!(gate.props::<Gate>()?.to, "isle");
    assert_eq!(map::objects(), [gate]);
    map::unload();
    assert_eq!(map::name(), None);

    let hut = Prefab::new("hut").at(vec3(10.0, 0.0, 20.0));
    let parts = hut.quarter_turns(1).place()?;
    assert_eq!(parts[0].parent(), Some(parts[1]));
    assert_eq!(parts[1].position(), vec3(10.5, 0.0, 23.0));

    world::load("isle", IVec2::new(8, -1))?;
    assert_eq!(world::focus_cell(), IVec2::new(8, -1));
    assert_eq!(world::cell(vec3(-0.5, 9.0, 2.0)), IVec2::new(-1, 2));
    assert_eq!(world::chunks()[..2], [IVec2::new(0, -2), IVec2::new(1, -2)]);
    assert_eq!(world::water(vec3(-6.0, 0.0, 4.0)), Some(-0.5));
    event!("surveyed");
    Ok(())
}
