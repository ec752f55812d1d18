//! A steady run neither allocates nor grows, and what it keeps is counted.

use allocation_counter::measure;
use vitrine_world::*;

use crate::{config, cube, tick};

const INVARIANTS: &str = "finite_positions,entity_count_max:9999,no_overlap:a,b,mine";

#[test]
fn a_steady_traced_tick_allocates_nothing() {
    let (mut world, mut trace) = (World::new(config(INVARIANTS)), TraceWriter::default());
    for index in 0..500 {
        let kind = if index < 50 { "hero" } else { "static" };
        world
            .spawn(&cube(kind, [index as f32 % 25.0, (index / 25) as f32, 0.0]))
            .unwrap();
    }
    let mut run = |ticks: std::ops::Range<u32>| {
        for now in ticks {
            tick(&mut world, |world| {
                for id in 1..=50 {
                    world
                        .set_position(id, [((id * now) % 20) as f32 * 1.25, id as f32 / 2.0, 0.0])
                        .unwrap();
                }
                world
                    .set_material(1, Some(["red", "blue"][now as usize % 2]))
                    .unwrap();
                world.overlapping(1).unwrap();
                world.emit("step", r#"{"z":1,"a":[2.50]}"#).unwrap();
            });
            trace
                .record(
                    &world,
                    [(
                        1,
                        [r#"{"b":1,"a":2}"#, r#"{"b":2,"a":1}"#][now as usize % 2],
                    )],
                )
                .unwrap();
        }
    };
    run(0..100);
    assert_eq!(measure(|| run(100..200)).count_total, 0);
}

#[test]
fn dropped_ids_and_names_leave_nothing_behind() {
    let (mut world, mut trace) = (World::new(config(INVARIANTS)), TraceWriter::default());
    let mut referee = Referee::new(&[]);
    let mut run = |ticks: std::ops::Range<u32>| {
        for now in ticks {
            tick(&mut world, |world| {
                let name = format!("n{now}");
                let tags = [name.clone(), "a".into()];
                let template = Template {
                    material: Some(&name),
                    tags: &tags,
                    ..cube("hero", [now as f32, 0.0, 0.0])
                };
                let id = world.spawn(&template).unwrap();
                world.despawn(id.saturating_sub(10)).unwrap();
                world.emit(&name, "").unwrap();
            });

            trace.record(&world, [(now, "{}")]).unwrap();
            referee.observe(&world, |_| None);
            let snapshot = world.snapshot();
            world.restore(&snapshot);
        }
    };
    run(0..5000);
    let grown = measure(|| run(5000..35_000)).bytes_current;
    // A hash table may still double once, as its deleted entries pile up.
    assert!(grown < 60_000, "grew by {grown} bytes");
}

#[test]
fn a_save_counts_twice_the_bytes_of_its_texts_until_it_is_removed() {
    let mut world = World::new(config(""));
    let empty = world.held_bytes();
    let mut held_after = |change: &dyn Fn(&mut World)| {
        tick(&mut world, change);
        // The change's event is gone a tick later.
        tick(&mut world, |_| {});
        world.held_bytes() - empty
    };
    let plain = held_after(&|world| world.write_save("a", "[1, 2]").unwrap());
    let exact = held_after(&|world| world.write_exact_save("a", "[1, 2]").unwrap());
    let none = held_after(&|world| assert!(world.remove_save("a").unwrap()));
    assert_eq!([plain, exact, none], [2 * 5, 2 * (5 + 6), 0]);
}
