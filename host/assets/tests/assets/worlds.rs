//! What a streamed world generates: published values, and rules checked by brute force.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_assets::{
    Assets,
    streamed::{Generator, Placement, Vertex},
};
use vitrine_testing::{Seeded, cases, outside};

use crate::{outside::build_folder, support::*};

pub const ONE_BIOME: &str = r#""biomes":[{"name":"a","ground":"a"}]"#;
pub const TWO_BIOMES: &str =
    r#""biome_scale":8,"biomes":[{"name":"a","ground":"a","weight":3},{"name":"b","ground":"b"}]"#;

const HOUSE: &str = r#"{"vitrine":"prefab/1","footprint":[3,2],"tags":["house"]}"#;

/// A project with a world `w` of these fields, and assets for it to name.
pub fn assets_with(fields: &str, more: &[(&str, &str)]) -> Result<Assets, String> {
    let world = format!(
        r#"{{"vitrine":"world/1","camera":{{"position":[0,1,1],"look_at":[0,0,0]}},{fields}}}"#
    );
    let files = [
        ("worlds/w.vworld", &*world),
        ("materials/a.vmat", r#"{"vitrine":"material/1"}"#),
        ("materials/b.vmat", r#"{"vitrine":"material/1"}"#),
        ("prefabs/house.vprefab", HOUSE),
        (
            "prefabs/tree.vprefab",
            r#"{"vitrine":"prefab/1","footprint":[1,1],"rules":{"min_distance":{"house":2}}}"#,
        ),
        (
            "prefabs/fort.vprefab",
            r#"{"vitrine":"prefab/1","footprint":[5,5],"rules":{"min_distance":{"house":3}}}"#,
        ),
        (
            "models/weed.vmodel",
            r#"{"vitrine":"model/1","lod":[{"distance":9}],"draw_distance":20,"parts":[{"shape":"sphere","radius":0.1,"segments":8,"rings":4}]}"#,
        ),
    ];
    let files = files.iter().chain(more);
    build(
        &files
            .map(|(path, text)| (*path, text.as_bytes()))
            .collect::<Vec<_>>(),
    )
}

pub fn world(fields: &str) -> Arc<Generator> {
    assets_with(fields, &[])
        .unwrap()
        .world("w")
        .unwrap()
        .clone()
}

pub fn square(reach: i32) -> impl Iterator<Item = [i32; 2]> {
    (-reach..reach).flat_map(move |z| (-reach..reach).map(move |x| [x, z]))
}

fn height(world: &Generator, x: f32, z: f32) -> f32 {
    world.ground(world.chunk_at(x, z)).unwrap().height(x, z)
}

fn water(world: &Generator, x: f32, z: f32) -> Option<f32> {
    world.ground(world.chunk_at(x, z)).unwrap().water(x, z)
}

fn structures(world: &Generator, reach: i32) -> BTreeMap<String, Placement> {
    let all = square(reach).flat_map(|chunk| world.ground(chunk).unwrap().structures.clone());
    all.map(|it| (it.key.clone(), it)).collect()
}

/// The free cells between two footprints; negative if they overlap.
fn gap(a: &Placement, b: &Placement) -> i32 {
    let after = |a: &Placement, b: &Placement, axis: usize| {
        b.corner[axis] - a.corner[axis] - a.size[axis] as i32
    };
    let along = |axis| after(a, b, axis).max(after(b, a, axis));
    along(0).max(along(1))
}

#[test]
fn overworld_has_its_published_values() {
    let Some(outside) = outside() else { return };
    let assets = build_folder(&outside.join("veduta/games/overworld/assets"), "");
    let world = assets.world("overworld").unwrap();
    let natural = [[0, 0], [3, -16], [-8, 1]].map(|at| world.natural(at));
    assert_eq!(natural.map(|it| it.height), [-877, 2915, -2228]);
    assert_eq!(natural.map(|it| it.water), [None, None, Some(-728)]);
    assert_eq!(height(world, 0.5, 0.5), -0.87075);
    assert_eq!(water(world, -8.0, 1.0), Some(-0.728));
    assert_eq!(water(world, 0.5, 0.5), None);
    assert_eq!([[0, 0], [-5, 9]].map(|cell| world.biome(cell)), [0, 0]);
    let sites = structures(world, 1);
    let site = |key: &str| (sites[key].corner, sites[key].level);
    assert_eq!(site("site_0_0_0"), ([2, 14], -238));
    assert_eq!(site("site_1_n1_n1"), ([-7, -5], -678));
    let chunk = world.chunk([0, 0]).unwrap();
    assert_eq!(chunk.ground.step, 2);
    let plants = chunk.flora.iter().map(|it| it.plants.len());
    assert_eq!(plants.sum::<usize>(), 74);
    let keys: Vec<_> = chunk.scattered.iter().map(|it| &it.key).collect();
    assert_eq!(keys, ["chunk_0_0_c173"]);

    // The first tick has 58 entities: the player, and those of nine chunks.
    let nine: Vec<_> = square(2).filter(|at| at[0] > -2 && at[1] > -2).collect();
    let chunks: Vec<_> = nine.iter().map(|&at| world.chunk(at).unwrap()).collect();
    let touching = chunks.iter().flat_map(|it| &it.ground.structures);
    let size = |it: &Placement| if &*it.prefab == "village" { 5 } else { 1 };
    let built: BTreeMap<_, _> = touching.map(|it| (&it.key, size(it))).collect();
    let own = chunks
        .iter()
        .map(|it| 1 + it.flora.len() + it.scattered.len());
    assert_eq!(1 + own.sum::<usize>() + built.values().sum::<usize>(), 58);
    assert_eq!(chunks[0].key(), "chunk_n1_n1");
}

#[test]
fn features_shape_the_ground_in_order() {
    let world = world(&format!(
        r#"{ONE_BIOME},"terrain":{{"sea_level":-5}},"features":[
{{"name":"h","kind":"hill","cell":[0,0],"radius":8,"height":4,"roughness":0}},
{{"name":"p","kind":"plain","cell":[0,4],"radius":2,"falloff":0,"roughness":0}},
{{"name":"l","kind":"lake","cell":[100,0],"radius":8,"height":1,"falloff":4,"roughness":0}},
{{"name":"s","kind":"sea","cell":[200,0],"radius":8,"roughness":0}}]"#
    ));
    let along = |xs: [i32; 4]| xs.map(|x| world.natural([x, 0]).height);
    // A smooth step is a half in the middle, and 5/32 at a quarter.
    assert_eq!(along([0, 4, 6, 8]), [4000, 2000, 625, 0]);
    assert_eq!([3, 5].map(|z| world.natural([0, z]).height), [2000; 2]);
    assert_eq!(along([100, 104, 108, 110]), [-1000, 25, 1050, 1050]);
    assert_eq!(along([112, 114, 200, 209]), [525, 0, -13000, -4950]);
    let wet = [107, 108, 200].map(|x| world.natural([x, 0]).water);
    assert_eq!(wet, [Some(1000), Some(-5000), Some(-5000)]);
    assert_eq!(water(&world, 100.5, 0.5), Some(1.0));
    assert_eq!(water(&world, 108.5, 0.5), None);
}

#[test]
fn biomes_get_their_shares() {
    // At this scale the samples fall between the knots of the noise, as most cells do.
    let world = world(&TWO_BIOMES.replace(":8,", ":12,"));
    let second: usize = square(200).map(|cell| world.biome(cell)).sum();
    assert!((36_000..44_000).contains(&second), "{second} of 160000");
}

#[test]
fn a_place_is_turned_and_flattens_the_ground() {
    for (rotation, size) in [(0, [6, 4]), (90, [4, 6]), (180, [6, 4]), (270, [4, 6])] {
        let world = world(&format!(
            r#"{ONE_BIOME},"cell":0.5,"terrain":{{"relief":9,"relief_scale":8}},
            "places":[{{"name":"home","prefab":"house","cell":[14,-2],"rotation":{rotation}}}]"#
        ));
        let touches = |at: &[i32; 2]| !world.ground(*at).unwrap().structures.is_empty();
        let touched: Vec<_> = square(3).filter(touches).collect();
        assert_eq!(touched, [[0, -1], [1, -1], [0, 0], [1, 0]]);
        let ground = world.ground([0, 0]).unwrap();
        let place = &ground.structures[0];
        let level = world
            .natural([14 + size[0] as i32 / 2, size[1] as i32 / 2 - 2])
            .height;
        assert_eq!(
            (&*place.key, place.size, place.level),
            ("place_home", size, level)
        );
        assert_eq!((place.origin, place.rotation), ([7.0, -1.0], rotation));
        let [far, near] = [12, 13].map(|x| world.natural([x, 0]).height);
        let found = [12, 13, 14, 16].map(|x| ground.vertex([x, 0]).unwrap().height);
        assert_eq!(found, [far, near + ((level - near) >> 1), level, level]);
    }
}

fn crowded(seed: u64, chunk: u32) -> Arc<Generator> {
    world(&format!(
        r#"{TWO_BIOMES},"seed":{seed},"chunk":{chunk},"extent":{},
"terrain":{{"relief":2,"relief_scale":12,"sea_level":-0.7}},
"places":[{{"name":"keep","prefab":"fort","cell":[-2,-2]}}],
"sites":[{{"tag":"fort","prefabs":["fort"],"spacing":14,"chance":0.7}},
{{"tag":"hamlet","prefabs":["house"],"spacing":5,"biomes":["a"]}}],
"scatter":[{{"prefab":"tree","density":0.3}}],
"vegetation":[{{"name":"v","model":"weed","density":0.5,"biomes":["b"]}}]"#,
        32 / chunk
    ))
}

#[test]
fn all_that_stands_keeps_its_distance_its_biome_and_its_feet_dry() {
    for seed in 0..cases(6) {
        let world = crowded(seed, 16);
        let built = structures(&world, 3);
        let chunks: Vec<_> = square(2).map(|at| world.chunk(at).unwrap()).collect();
        let trees: Vec<_> = chunks.iter().flat_map(|it| &it.scattered).collect();
        assert!(built.len() > 20 && trees.len() > 100);
        for site in built.values() {
            let is_house = &*site.prefab == "house";
            for other in built.values().filter(|it| it.key != site.key) {
                let wanted = if is_house && &*other.prefab == "fort" {
                    3
                } else {
                    0
                };
                assert!(gap(site, other) >= wanted, "{site:?} {other:?}");
            }
            let nearest = trees.iter().map(|tree| gap(site, tree)).min();
            assert!(nearest >= Some(if is_house { 2 } else { 0 }));
            let [x, z] = site.corner;
            let [width, depth] = site.size.map(|side| side as i32);
            assert!(x.min(z) >= -32 && (x + width).max(z + depth) <= 32);
            assert!(!is_house || world.biome([x + 1, z + 1]) == 0);
            let mut vertices = (0..=width).flat_map(|i| (0..=depth).map(move |j| [x + i, z + j]));
            assert!(
                site.key == "place_keep" || !vertices.any(|at| world.natural(at).is_submerged())
            );
        }
        for chunk in &chunks {
            for plant in chunk.flora.iter().flat_map(|it| &it.plants) {
                let [x, y, z] = [0, 1, 2].map(|axis| plant.position[axis] + chunk.origin[axis]);
                let cell = world.cell_at(x, z);
                assert_eq!(world.biome(cell), 1);
                assert_near([y], [height(&world, x, z)], 1e-4);
                assert!((0.8..=1.2).contains(&plant.scale));
                let holds = |it: &Placement| {
                    (0..2).all(|axis| {
                        (0..it.size[axis] as i32).contains(&(cell[axis] - it.corner[axis]))
                    })
                };
                assert!(!built.values().any(holds));
            }
        }
    }
}

#[test]
fn the_size_of_chunks_changes_no_structure_and_no_vertex() {
    for seed in 0..cases(4) {
        let small = crowded(seed, 4);
        let large = crowded(seed, 32);
        assert_eq!(structures(&small, 8), structures(&large, 1));
        // The ring around a chunk too, which its normals come from.
        for chunk in square(7) {
            let ground = small.ground(chunk).unwrap();
            for at in square(4).map(|[i, j]| [4 * chunk[0] + 2 + i, 4 * chunk[1] + 2 + j]) {
                let theirs = large.ground(large.chunk_of(at)).unwrap().vertex(at);
                let is_same = |ours: Vertex| Some(ours) == theirs;
                assert!(ground.vertex(at).is_none_or(is_same), "{at:?}");
            }
        }
    }
}

#[test]
fn the_surface_stays_within_six_centimetres_of_every_vertex() {
    let mut steps = BTreeMap::new();
    for relief in ["0", "0.2", "1", "4", "40"] {
        let world = world(&format!(r#"{ONE_BIOME},"terrain":{{"relief":{relief}}}"#));
        for [x, z] in square(32) {
            let exact = world.natural([x, z]).height as f32 / 1000.0;
            assert_near([height(&world, x as f32, z as f32)], [exact], 0.06001);
            steps.insert(world.ground(world.chunk_of([x, z])).unwrap().step, ());
        }
    }
    assert!(steps.into_keys().eq([1, 2, 4, 8, 16]));
    let step = |fields: &str| world(fields).ground([0, 0]).unwrap().step;
    assert_eq!(step(&format!(r#"{ONE_BIOME},"chunk":12"#)), 4);
    assert_eq!(step(&format!(r#"{ONE_BIOME},"chunk":64,"extent":8"#)), 16);
    // Biomes keep their outlines on flat ground, and give way by one step on any other.
    assert_eq!(step(TWO_BIOMES), 1);
    assert_eq!(
        step(&format!(r#"{TWO_BIOMES},"terrain":{{"relief":0.02}}"#)),
        2
    );
}

#[test]
fn neither_results_nor_work_depend_on_what_was_asked_before() {
    let used = crowded(3, 8);
    let mut random = Seeded(1);
    for _ in 0..cases(30) {
        let at = [(); 2].map(|()| random.below(8) as i32 - 4);
        let [ours, fresh] = [&used, &crowded(3, 8)].map(|world| world.chunk(at).unwrap());
        assert_eq!(ours.ground, fresh.ground);
        assert_eq!((ours.work, &ours.scattered), (fresh.work, &fresh.scattered));
    }
}

#[test]
fn any_point_has_a_height() {
    let world = crowded(1, 16);
    for x in [f32::NAN, f32::INFINITY, f32::MIN, 1e9, -1e-30] {
        assert!(height(&world, x, -x).abs() <= 2.0);
        assert!(water(&world, x, x).is_none_or(|level| level == -0.7));
    }
    assert!(world.chunk([i32::MIN, i32::MAX]).is_ok());
    let inside = [[-2, 1], [-3, 0], [0, 2]].map(|at| world.has_chunk(at));
    assert_eq!(inside, [true, false, false]);
}
