//! What may be wrong with a world that loads.

use vitrine_format::{Growth, Location, Prefab, Project, StreamedWorld};
use vitrine_host::assets::streamed::{Generator, Placement};
use vitrine_host::assets::{Assets, Wrap};
use vitrine_host::render::View;

use super::findings::Problems;

pub fn grounds(file: &StreamedWorld, assets: &Assets, problems: &mut Problems) {
    for (index, biome) in file.biomes.iter().enumerate() {
        let texture = assets
            .material(&biome.ground)
            .and_then(|it| it.texture.as_ref());
        if texture.is_some_and(|texture| texture.wrap != [Wrap::Repeat; 2]) {
            let msg = format_args!(
                "biomes[{index}].ground: the texture of {:?} does not repeat; give it \"tiling\": true",
                biome.ground
            );
            problems.error(biome.at, msg);
        }
    }
}

/// Warns of each rule whose prefab may stand in none of the biomes that the rule allows.
pub fn barren_rules(project: &Project, file: &StreamedWorld, problems: &mut Problems) {
    let scatter = file.scatter.iter().map(|rule| (&rule.prefab, &rule.biomes));
    let vegetation = file
        .vegetation
        .iter()
        .filter_map(|rule| match &rule.growth {
            Growth::Prefab(prefab) => Some((prefab, &rule.biomes)),
            Growth::Model { .. } => None,
        });
    let sites = file.sites.iter();
    let sites = sites.flat_map(|rule| rule.prefabs.iter().map(|prefab| (prefab, &rule.biomes)));
    let allows = |list: &[String], biome: &String| list.is_empty() || list.contains(biome);
    for (used, of_rule) in scatter.chain(vegetation).chain(sites) {
        let of_prefab = &project.prefabs[&used.name].biomes;
        let mut biomes = file.biomes.iter().map(|biome| &biome.name);
        if !biomes.any(|biome| allows(of_rule, biome) && allows(of_prefab, biome)) {
            let msg = format_args!(
                "{:?} is never placed: none of its rules.biomes is a biome that this rule allows",
                used.name
            );
            problems.warn(used.at, msg);
        }
    }
}

pub fn places(project: &Project, file: &StreamedWorld, world: &Generator, problems: &mut Problems) {
    let all = world.places().map(|it| (it, &project.prefabs[&*it.prefab]));
    let all: Vec<_> = all.collect();
    for (index, (&(placed, prefab), place)) in all.iter().zip(&file.places).enumerate() {
        let subject = format!("places[{index}]: {:?}", place.name);
        // Halves of its size along x and z.
        let vertex = |halves: [u32; 2]| {
            [0, 1].map(|axis| placed.corner[axis] + (placed.size[axis] * halves[axis] / 2) as i32)
        };
        let mut samples = [[1, 1], [0, 0], [2, 0], [0, 2], [2, 2]].into_iter();
        if samples.any(|halves| world.natural(vertex(halves)).is_submerged()) {
            problems.warn(place.at, format_args!("{subject} stands in water"));
        }
        let biome = &file.biomes[world.biome(vertex([1, 1]))].name;
        if !prefab.biomes.is_empty() && !prefab.biomes.contains(biome) {
            let msg =
                format_args!("{subject} stands in {biome:?}, which its prefab does not allow");
            problems.warn(place.at, msg);
        }
        for (&(other, other_prefab), earlier) in all[..index].iter().zip(&file.places) {
            let gap = gap(placed, other);
            if gap < 0 {
                problems.error(
                    place.at,
                    format_args!("{subject} overlaps {:?}", earlier.name),
                );
                break;
            }
            if gap >= file.cells(prefab.largest_distance.max(other_prefab.largest_distance)) {
                continue;
            }
            let wanted = file.cells(asked(prefab, other_prefab).max(asked(other_prefab, prefab)));
            if gap < wanted {
                let msg = format_args!(
                    "{subject} is {gap} cells from {:?}, and min_distance asks for {wanted}",
                    earlier.name
                );
                problems.warn(place.at, msg);
                break;
            }
        }
    }
}

/// Warns if the camera, following the focus, can see level ground that is not loaded.
pub fn camera(project: &Project, file: &StreamedWorld, problems: &mut Problems) {
    let camera = file.scene.camera;
    let [width, height] = project.manifest.resolution.map(|side| side as f32);
    let view = View::new(camera, width / height);
    let farthest = file
        .scene
        .fog
        .map_or(camera.far, |fog| fog.end.min(camera.far));
    let reach = |corner: [f32; 2]| {
        let [near, far] = [camera.near, farthest].map(|distance| view.point_at(corner, distance));
        let crosses = near[1] > 0.0 && far[1] < 0.0;
        let share = if crosses {
            near[1] / (near[1] - far[1])
        } else {
            1.0
        };
        let [x, z] = [0, 2].map(|axis| (near[axis] + (far[axis] - near[axis]) * share).abs());
        x.max(z)
    };
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let seen = corners.map(reach).into_iter().fold(0.0, f32::max);
    let loaded = (file.view * file.chunk) as f32 * file.cell;
    if seen > loaded {
        let msg = format_args!(
            "the camera sees {seen:.1} metres from the focus, and only {loaded} are sure to be \
             loaded; raise view, add fog or look down more"
        );
        problems.warn(Location::START, msg);
    }
}

/// The free cells between two footprints; negative if they overlap.
fn gap(a: &Placement, b: &Placement) -> i64 {
    let after = |a: &Placement, b: &Placement, axis: usize| {
        i64::from(b.corner[axis] - a.corner[axis]) - i64::from(a.size[axis])
    };
    let along = |axis| after(a, b, axis).max(after(b, a, axis));
    along(0).max(along(1))
}

/// The metres that one prefab keeps from the tags of another.
fn asked(from: &Prefab, of: &Prefab) -> f32 {
    let distances = of.tags.iter().filter_map(|tag| from.min_distance.get(tag));
    distances.copied().fold(0.0, f32::max)
}
