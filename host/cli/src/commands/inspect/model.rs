//! `vitrine inspect model`.

use std::collections::HashSet;

use serde_json::json;
use vitrine_format::{self as format, Aabb, Location, Scene};
use vitrine_host::assets::{Image, Mesh, Model, Part, Pose};
use vitrine_host::render::{
    Frame, Instance, Lighting, Mode, Picture, Placed, Queue, RenderLimits, Renderer, preset,
};

use super::findings::{Findings, Problems, number};
use super::paint;
use crate::error::{Error, Result};

/// By rows.
const VIEWS: [&str; 4] = ["iso", "front", "right", "top"];
const VIEW_SIDE: u32 = 320;

/// `file` is absent for a glTF file. The picture shows `pose`, if there is one, within `bounds`.
pub fn inspect(
    file: Option<&format::Model>,
    model: &Model,
    (pose, bounds): (Option<&Pose>, Aabb),
    problems: &mut Problems,
) -> Result<Findings> {
    let total = triangles(&model.parts);
    if total == 0 {
        problems.warn(Location::START, "it has no triangles");
    }
    let mut before = total;
    for (index, level) in model.levels.iter().enumerate() {
        let count = triangles(&level.parts);
        if count >= before {
            let msg =
                format_args!("lod[{index}] saves nothing: it has {count} triangles after {before}");
            problems.warn(Location::START, msg);
        }
        before = count;
    }
    if let Some(file) = file {
        check_hints(file, model, problems);
    }
    let meshes = model.parts.iter().map(|part| &*part.mesh);
    let levels = model.levels.iter();
    let levels = levels
        .map(|it| json!({"distance": number(it.distance), "triangles": triangles(&it.parts)}));
    let counts = json!({
        "degenerate": meshes.clone().map(degenerate_triangles).sum::<usize>(),
        "levels": levels.collect::<Vec<_>>(),
        "parts": model.parts.len(),
        "triangles": total,
        "vertices": meshes.map(|mesh| mesh.positions.len()).sum::<usize>(),
    });
    let picture = picture(model, pose, &bounds)?;
    Ok(Findings { counts, picture })
}

pub fn triangles(parts: &[Part]) -> u64 {
    parts
        .iter()
        .map(|it| it.mesh.indices.len() as u64 / 3)
        .sum()
}

fn check_hints(file: &format::Model, model: &Model, problems: &mut Problems) {
    let total = triangles(&model.parts);
    if total > file.triangle_budget.into() {
        let msg = format_args!(
            "it has {total} triangles, and its triangle_budget is {}",
            file.triangle_budget
        );
        problems.warn(Location::START, msg);
    }
    if let Some(axis) = file.symmetry.map(|axis| axis as usize)
        && let Some(point) = without_twin(model, axis)
    {
        let name = ["x", "y", "z"][axis];
        let msg =
            format_args!("its symmetry is {name}, but the vertex at {point:?} has no mirror image");
        problems.warn(Location::START, msg);
    }
}

/// A vertex whose mirror image, across the middle of the bounds, is no vertex.
fn without_twin(model: &Model, axis: usize) -> Option<[f32; 3]> {
    let Aabb { min, max } = model.bounds;
    let tolerance = (0..3).map(|it| max[it] - min[it]).fold(0.0, f32::max) / 1000.0;
    let cell = |point: [f32; 3]| [0, 1, 2].map(|it| ((point[it] - min[it]) / tolerance) as i16);
    let mut points = model
        .parts
        .iter()
        .flat_map(|it| it.mesh.positions.iter().copied());
    let taken: HashSet<_> = points.clone().map(cell).collect();
    points.find(|&point| {
        let mut twin = point;
        twin[axis] = min[axis] + (max[axis] - point[axis]);
        let near = |nth: i16| {
            let steps = [nth % 3 - 1, nth / 3 % 3 - 1, nth / 9 - 1];
            [0, 1, 2].map(|it| cell(twin)[it].saturating_add(steps[it]))
        };
        !(0..27).any(|nth| taken.contains(&near(nth)))
    })
}

/// Those without an area.
fn degenerate_triangles(mesh: &Mesh) -> usize {
    let is_flat = |corners: &&[u32; 3]| {
        let [a, b, c] = corners.map(|index| mesh.positions[index as usize].map(f64::from));
        let [u, v] = [b, c].map(|point| [0, 1, 2].map(|axis| point[axis] - a[axis]));
        (0..3).all(|i| u[i] * v[(i + 1) % 3] == u[(i + 1) % 3] * v[i])
    };
    mesh.indices.as_chunks().0.iter().filter(is_flat).count()
}

fn picture(model: &Model, pose: Option<&Pose>, bounds: &Aabb) -> Result<Image> {
    // At full detail, however far the camera stands.
    let model = Model::new(model.parts.clone());
    let mut renderer = Renderer::new(0);
    let mut views = Vec::new();
    for camera in VIEWS.iter().filter_map(|it| preset(it, bounds, 1.0)) {
        let mut frame = Frame::new(VIEW_SIDE, VIEW_SIDE, camera);
        frame.background = Scene::DEFAULT_BACKGROUND.to_f32();
        frame.lighting = Lighting {
            direction: [-0.4, -0.8, -0.6],
            color: [0.7; 3],
            ambient: [0.35; 3],
        };
        let placed = Placed {
            model: &model,
            material: None,
            matrix: Instance::PLAIN.matrix,
            tint: Instance::PLAIN.tint,
            cell: None,
            layer: 0,
            id: 1,
        };
        let mut queue = Queue::default();
        queue.begin(0, 1.0);
        match pose {
            Some(pose) => queue.add_posed(&frame.view, &placed, pose),
            None => queue.add(&frame.view, &placed),
        }
        queue.finish(&mut frame);
        let mut view = Picture::new(false);
        let drawn = renderer.render(&frame, Mode::Color, &RenderLimits::default(), &mut view);
        drawn.map_err(Error::new)?;
        views.push(view.image);
    }
    Ok(paint::image([2 * VIEW_SIDE; 2], |x, y| {
        let view = &views[(y / VIEW_SIDE * 2 + x / VIEW_SIDE) as usize];
        view.pixels[(y % VIEW_SIDE * VIEW_SIDE + x % VIEW_SIDE) as usize] | paint::BLACK
    }))
}
