//! What `vitrine inspect model` says of a model's nodes, clips and materials.

use serde::Serialize;
use serde_json::{Value, json};
use vitrine_format::{Aabb, Alpha, Shading};
use vitrine_host::assets::{Cue, Material, Mix, Model, Pose, Rig, lacks};

use super::findings::number;
use crate::error::{Error, Result};

/// The keys that only a model's report has.
#[derive(Serialize)]
pub struct Contents {
    bounds: Value,
    clips: Vec<Value>,
    materials: Vec<Value>,
    nodes: Vec<Value>,
    /// The clip and the time that are shown.
    pose: Option<Value>,
    #[serde(skip)]
    pub aabb: Aabb,
}

pub fn seconds(text: &str) -> std::result::Result<f32, &'static str> {
    let parsed = text.trim().parse().ok();
    let seconds = parsed.filter(|seconds| (0.0..=f32::MAX).contains(seconds));
    seconds.ok_or("use a number of seconds from 0, such as 0.25")
}

/// `clip` is a name or, if no clip has that name, an index.
pub fn cue((name, model): (&str, &Model), clip: &str, seconds: f32) -> Result<Cue> {
    let rig = model.rig.as_deref();
    let count = rig.map_or(0, |rig| rig.clips().len());
    let index = clip.parse().ok();
    let found = rig.and_then(|rig| rig.find_clip(clip));
    match (found.or(index.filter(|&index| index < count)), index) {
        (Some(clip), _) => Ok(Cue { clip, seconds }),
        (None, Some(index)) => Err(Error::new(format!(
            "there is no clip {index}; the model has {count}, counted from 0"
        ))),
        (None, None) => {
            let known = rig.into_iter().flat_map(Rig::clip_names);
            Err(Error::new(lacks(Some(name), "clip", clip, known)))
        }
    }
}

/// A model that has a rig, with a clip or else at rest.
pub fn pose(model: &Model, cue: Option<Cue>) -> Option<Pose> {
    let mut pose = Pose::default();
    pose.set(model.rig.as_ref()?, &cue.map_or_else(Mix::default, Mix::of));
    Some(pose)
}

impl Contents {
    pub fn of(model: &Model, cue: Option<Cue>, pose: Option<&Pose>) -> Self {
        let posed = pose.filter(|_| cue.is_some());
        let aabb = posed.map_or(model.bounds, Pose::exact_bounds);
        let mut contents = Self {
            bounds: json!({"max": aabb.max.map(number), "min": aabb.min.map(number)}),
            clips: Vec::new(),
            materials: Vec::new(),
            nodes: Vec::new(),
            pose: None,
            aabb,
        };
        if let Some((rig, pose)) = model.rig.as_deref().zip(pose) {
            contents.clips = clips(rig);
            contents.materials = (rig.materials().iter())
                .map(|(name, it)| material(name, it))
                .collect();
            contents.nodes = nodes(model, rig, pose);
            contents.pose = cue.map(
                |it| json!({"clip": rig.clips()[it.clip].name, "seconds": number(it.seconds)}),
            );
        }
        contents
    }
}

fn clips(rig: &Rig) -> Vec<Value> {
    let clips = rig.clips().iter().enumerate();
    let clips = clips.map(|(index, clip)| {
        json!({
            "index": index,
            "name": clip.name,
            "nodes": clip.node_count(),
            "seconds": number(clip.seconds),
        })
    });
    clips.collect()
}

fn nodes(model: &Model, rig: &Rig, pose: &Pose) -> Vec<Value> {
    let mut triangles = vec![0; rig.nodes().len()];
    for (part, node) in model.parts.iter().zip(rig.part_nodes()) {
        triangles[node] += part.mesh.indices.len() / 3;
    }
    let nodes = rig.nodes().iter().enumerate().map(|(index, node)| {
        json!({
            "morph_targets": node.morph_targets(),
            "name": node.name,
            "parent": node.parent.map(|parent| &rig.nodes()[parent].name),
            "position": pose.place(index).map(|row| number(row[3])),
            "triangles": triangles[index],
        })
    });
    nodes.collect()
}

fn material(name: &str, material: &Material) -> Value {
    let alpha = match material.alpha {
        Alpha::Opaque => "opaque",
        Alpha::Cutout(_) => "cutout",
        Alpha::Blend => "blend",
        Alpha::Add => "add",
    };
    let glow = material.glow.get();
    let surface = material.maps.get().cloned().unwrap_or_default();
    let maps = [
        ("base_color", material.texture.is_some()),
        ("emissive", glow.is_some_and(|it| it.map.is_some())),
        ("metallic_roughness", surface.metallic_roughness.is_some()),
        ("normal", surface.normal.is_some()),
        ("occlusion", surface.occlusion.is_some()),
    ];
    let maps = maps.into_iter().filter(|(_, has_it)| *has_it);
    json!({
        "alpha": alpha,
        "maps": maps.map(|(map, _)| map).collect::<Vec<_>>(),
        "metallic": number(material.metallic),
        "name": name,
        "roughness": number(material.roughness),
        "two_sided": material.two_sided,
        "unlit": material.shading == Shading::Unlit,
    })
}
