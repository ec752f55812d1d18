//! A file's nodes, skins and animations as a rig.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use vitrine_format::{Project, quote};

use super::{
    STEPS_PER_NODE,
    animation::{Animation, CurveReader},
    deformation::{add_influences, add_targets},
    document::{Document, element},
    pose::{bindings, local_of},
    primitive::Stored,
    uv_map::UvSets,
};
use crate::{
    Model, Part,
    budget::Budget,
    rig::{Deformation, Joint, ModelClip, Movement, Names, Node, Rig, RigPart, Skeleton},
    transform::Transform,
};

/// A node, a part or a clip, with its name.
const ITEM_BYTES: u64 = 640;
/// A joint of a skin, or what one holds of a part.
const JOINT_BYTES: u64 = 128;

/// Where in its file a part of a model came from.
pub(crate) struct PartSource {
    pub(super) node: usize,
    pub(super) mesh: usize,
    pub(super) primitive: usize,
    pub(super) uv_sets: UvSets,
}

/// What a model needs only to be posed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    nodes: Vec<Named>,
    materials: Vec<Named>,
    animations: Vec<Animation>,
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
}

/// The rig of the `model` that the file at `path` gave.
pub(crate) fn rig(
    (project, path): (&Project, &str),
    (model, sources): (&Model, &[PartSource]),
    budget: &mut Budget,
) -> Result<Rig, String> {
    let bytes = project.files.get(path).unwrap_or_default();
    let document = Document::parse(path, bytes, project, budget)?;
    let extras: Extras = document.read()?;
    let items = (extras.nodes.len() + extras.animations.len() + sources.len()) as u64;
    budget.work(items * 8 * STEPS_PER_NODE)?;
    budget.take_bytes(items * ITEM_BYTES)?;
    let (skeleton, places) = skeleton(&document, &extras, budget)?;
    let mut rigger = Rigger {
        document: &document,
        budget,
        skeleton,
        places,
        moves: Vec::new(),
        joints: Vec::new(),
        skins: BTreeMap::new(),
    };
    let clips = rigger.clips(&extras.animations)?;
    rigger.note_what_moves(&clips);
    let mut parts = Vec::with_capacity(sources.len());
    let mut used = BTreeMap::new();
    for (part, source) in model.parts.iter().zip(sources) {
        let at = |msg| {
            let (mesh, primitive) = (source.mesh, source.primitive);
            format!("meshes[{mesh}].primitives[{primitive}]: {msg}")
        };
        parts.push(rigger.part(part, source).map_err(at)?);
        let primitive = &document.root.meshes[source.mesh].primitives[source.primitive];
        used.extend((primitive.material.map(|it| it.value())).zip(part.material.clone()));
    }
    let mut names = Names::default();
    let materials = used.into_iter().map(|(index, material)| {
        let given = extras.materials[index].name.as_deref();
        (names.add(given, "material", index), material)
    });
    let materials = materials.collect();
    let rig = Rig::new(rigger.skeleton, clips, (parts, rigger.joints), materials);
    budget.free_bytes(document.held_bytes);
    Ok(rig)
}

/// All of the file's nodes, each before its descendants, and the place among them of each.
fn skeleton(
    document: &Document<'_>,
    extras: &Extras,
    budget: &mut Budget,
) -> Result<(Skeleton, Vec<usize>), String> {
    let all = &document.root.nodes;
    let mut parents = vec![None; all.len()];
    for (parent, node) in all.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            element(all, child, "nodes")?;
            if parents[child.value()].replace(parent).is_some() {
                return Err(format!("nodes[{child}]: has two parents; give it one"));
            }
        }
    }
    let mut names = Names::default();
    let given = extras.nodes.iter().map(|node| node.name.as_deref());
    let names: Vec<_> = (given.enumerate())
        .map(|(index, name)| names.add(name, "node", index))
        .collect();
    let mut skeleton = Skeleton::default();
    let mut places = vec![usize::MAX; all.len()];
    let roots = (0..all.len()).filter(|&index| parents[index].is_none());
    let mut pending: Vec<_> = roots.rev().collect();
    while let Some(index) = pending.pop() {
        let node = &all[index];
        let mesh = (node.mesh).and_then(|mesh| document.root.meshes.get(mesh.value()));
        let primitives = mesh.map_or(&[][..], |mesh| &mesh.primitives);
        budget.work(primitives.len() as u64)?;
        let targets = primitives.iter().filter_map(|it| it.targets.as_ref());
        let targets = targets.map(Vec::len).max().unwrap_or(0);
        budget.take_bytes(16 * targets as u64)?;
        let given = (node.weights.as_ref()).or(mesh.and_then(|mesh| mesh.weights.as_ref()));
        let given = given.into_iter().flatten().copied();
        let weights = given.map(|it| it.clamp(f32::MIN, f32::MAX));
        let matrix = (node.matrix).map(|it| Transform::from_matrix(it.map(f64::from)));
        let parent = parents[index].map(|parent| places[parent]);
        places[index] = skeleton.add(
            Node::new(names[index].clone(), parent, local_of(node), matrix),
            weights.chain(std::iter::repeat(0.0)).take(targets),
        );
        pending.extend(node.children.iter().flatten().rev().map(|it| it.value()));
    }
    match places.iter().position(|&place| place == usize::MAX) {
        Some(mut index) => {
            // It is on a cycle or below one, and as many steps up as there are nodes end on it.
            for _ in all {
                index = parents[index].unwrap_or(index);
            }
            Err(format!(
                "nodes[{index}]: is its own ancestor; break the cycle"
            ))
        }
        None => Ok((skeleton, places)),
    }
}

/// What some clip does to a node.
#[derive(Clone, Copy, Default)]
struct Moves {
    place: bool,
    weights: bool,
}

struct Rigger<'r, 'a> {
    document: &'r Document<'a>,
    budget: &'r mut Budget,
    skeleton: Skeleton,
    /// Where each of the file's nodes is in the skeleton.
    places: Vec<usize>,
    moves: Vec<Moves>,
    /// Those of all skins in use.
    joints: Vec<Joint>,
    /// Where each skin begins among `joints`.
    skins: BTreeMap<usize, usize>,
}

impl Rigger<'_, '_> {
    fn clips(&mut self, animations: &[Animation]) -> Result<Vec<ModelClip>, String> {
        let targets = |&place: &usize| self.skeleton.nodes[place].weights.len();
        let targets: Vec<_> = self.places.iter().map(targets).collect();
        let mut reader = CurveReader::new(self.document, self.budget);
        let mut names = Names::default();
        let clip = |(index, animation): (usize, &Animation)| {
            let name = names.add(animation.name.as_deref(), "clip", index);
            let at = |msg| format!("animations[{index}].{msg} (in the clip {})", quote(&name));
            let channels = reader.read(animation, &targets).map_err(at)?;
            let placed = |(node, channels): (usize, _)| (self.places[node], channels);
            Ok(ModelClip::new(name, channels.into_iter().map(placed)))
        };
        animations.iter().enumerate().map(clip).collect()
    }

    fn note_what_moves(&mut self, clips: &[ModelClip]) {
        self.moves = vec![Moves::default(); self.places.len()];
        for (node, channels) in clips.iter().flat_map(|clip| &clip.nodes) {
            self.moves[*node].place |= channels.moves_place();
            self.moves[*node].weights |= channels.weights.is_some();
        }
        for (at, node) in self.skeleton.nodes.iter().enumerate() {
            self.moves[at].place |= node.parent.is_some_and(|it| self.moves[it].place);
        }
    }

    /// Where a skin's joints are in the list, and whether any of them moves.
    fn skin(&mut self, index: usize) -> Result<(std::ops::Range<usize>, bool), String> {
        let joints = bindings(self.document, index)?;
        let count = joints.len();
        if count >= u16::MAX.into() {
            return Err(format!(
                "skins[{index}] has {count} joints; use under 65535"
            ));
        }
        self.budget.work(count as u64 * STEPS_PER_NODE)?;
        if !self.skins.contains_key(&index) {
            self.budget.take_bytes(count as u64 * JOINT_BYTES)?;
            self.skins.insert(index, self.joints.len());
            for (node, inverse) in joints {
                element(&self.document.root.nodes, node, "nodes")?;
                let node = self.places[node.value()];
                self.joints.push(Joint { node, inverse });
            }
        }
        let range = self.skins[&index]..self.skins[&index] + count;
        let mut joints = self.joints[range.clone()].iter();
        Ok((range, joints.any(|joint| self.moves[joint.node].place)))
    }

    fn part(&mut self, at_rest: &Part, source: &PartSource) -> Result<RigPart, String> {
        let root = &self.document.root;
        let node = self.places[source.node];
        let skin = root.nodes[source.node].skin;
        let skin = skin.map(|skin| self.skin(skin.value())).transpose()?;
        let Moves { place, weights } = self.moves[node];
        if !place && !weights && !skin.as_ref().is_some_and(|(_, moves)| *moves) {
            return Ok(RigPart::new(at_rest.clone(), node, None));
        }
        let primitive = &root.meshes[source.mesh].primitives[source.primitive];
        let stored = Stored::new(self.document, primitive, &source.uv_sets, self.budget)?;
        let from = (self.document, primitive, &stored);
        let mut deformation = Deformation::default();
        add_targets(&mut deformation, from, self.budget)?;
        let mut joints = skin.map_or(0..0, |(joints, _)| joints);
        let count = joints.len() as u16;
        if count > 0 {
            add_influences(&mut deformation, from, count, self.budget)?;
            self.budget.take_bytes(u64::from(count) * JOINT_BYTES)?;
        }
        if (deformation.influences.iter()).any(|it| it.joints[0] == count) {
            // What no joint holds follows the node, so this part needs a list of its own.
            self.budget.take_bytes(u64::from(count) * JOINT_BYTES)?;
            let start = self.joints.len();
            self.joints.extend_from_within(joints);
            let inverse = Transform::IDENTITY;
            self.joints.push(Joint { node, inverse });
            joints = start..self.joints.len();
        }
        let mut mesh = stored.mesh;
        // A renderer sees that an instance is mirrored, but not that its joints are.
        let first = deformation.influences.first();
        let first = first.map(|it| &self.joints[joints.start + usize::from(it.joints[0])]);
        if first.is_some_and(|it| self.skeleton.is_mirrored(it.node) != it.inverse.mirrors()) {
            let triangles = mesh.indices.as_chunks_mut::<3>().0;
            triangles.iter_mut().for_each(|it| it.swap(1, 2));
        }
        let movement = Movement::new(&mesh, deformation, joints);
        let part = Part {
            mesh: Arc::new(mesh),
            material: at_rest.material.clone(),
        };
        Ok(RigPart::new(part, node, Some(movement)))
    }
}
