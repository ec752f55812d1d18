//! glTF and GLB files as models. Nothing in a file is trusted: every index and range is checked
//! where it is used, and an error is a message that starts with the place in the JSON.

mod accessor;
mod animation;
mod deformation;
mod document;
mod maps;
mod material;
mod pose;
mod primitive;
mod rigging;
mod texture;
mod uri;
mod uv_map;

use std::collections::BTreeSet;

use gltf_json::{Index, Node};
use vitrine_format::{FileError, Location};

use self::{
    document::{Document, element},
    material::Materials,
    pose::{Pose, Skins, transform_of},
};
use crate::{Model, Part, assets::Builder, transform::Transform};

pub(crate) use maps::{WantedMaps, add_maps};
pub(crate) use rigging::{PartSource, rig};

const STEPS_PER_NODE: u64 = 64;

/// The default scene, with a part for each primitive of each node, and where each came from.
pub(crate) fn load<'a>(
    path: &'a str,
    bytes: &'a [u8],
    builder: &mut Builder<'a>,
) -> Result<(Model, Vec<PartSource>), String> {
    let document = Document::parse(path, bytes, builder.project, &mut builder.budget)?;
    let mut loader = Loader {
        document: &document,
        builder,
        materials: Materials::default(),
        skins: Skins::default(),
        warnings: BTreeSet::new(),
        parts: Vec::new(),
        sources: Vec::new(),
    };
    loader.walk()?;
    let Loader {
        mut warnings,
        parts,
        sources,
        ..
    } = loader;
    builder.budget.free_bytes(document.held_bytes);
    if parts.is_empty() {
        warnings.insert("its scene has no triangles, so it draws nothing");
    }
    for warning in warnings {
        builder
            .warnings
            .add(|| FileError::new(path, Location::START, warning));
    }
    Ok((Model::new(parts), sources))
}

struct Loader<'l, 'a> {
    document: &'l Document<'a>,
    builder: &'l mut Builder<'a>,
    materials: Materials,
    skins: Skins,
    warnings: BTreeSet<&'static str>,
    parts: Vec<Part>,
    sources: Vec<PartSource>,
}

impl Loader<'_, '_> {
    /// Depth first, on a stack of our own, since a hierarchy may be very deep.
    fn walk(&mut self) -> Result<(), String> {
        let nodes = &self.document.root.nodes;
        let roots = self.roots()?;
        let mut stack = vec![(None, Transform::IDENTITY, roots.iter())];
        let mut is_ancestor = vec![false; nodes.len()];
        while let Some((parent, placed, children)) = stack.last_mut() {
            let Some(&index) = children.next() else {
                if let Some(parent) = *parent {
                    is_ancestor[parent] = false;
                }
                stack.pop();
                continue;
            };
            let (node, at) = (element(nodes, index, "nodes")?, index.value());
            if std::mem::replace(&mut is_ancestor[at], true) {
                return Err(format!("nodes[{at}]: is its own ancestor; break the cycle"));
            }
            self.builder
                .budget
                .work(STEPS_PER_NODE)
                .map_err(|over| format!("nodes[{at}]: {over}"))?;
            let transform = placed.then(&transform_of(node));
            self.add_mesh(at, &transform)?;
            stack.push((
                Some(at),
                transform,
                node.children.as_deref().unwrap_or_default().iter(),
            ));
        }
        Ok(())
    }

    /// The nodes of the default scene, or of the first; without scenes, all that have no parent.
    fn roots(&self) -> Result<Vec<Index<Node>>, String> {
        let root = &self.document.root;
        if root.scene.is_some() || !root.scenes.is_empty() {
            let scene = element(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scenes")?;
            return Ok(scene.nodes.clone());
        }
        let children = root
            .nodes
            .iter()
            .flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<_> = children.map(Index::value).collect();
        let orphans = (0..root.nodes.len()).filter(|index| !children.contains(index));
        Ok(orphans.map(|index| Index::new(index as u32)).collect())
    }

    fn add_mesh(&mut self, node_at: usize, transform: &Transform) -> Result<(), String> {
        let node = &self.document.root.nodes[node_at];
        let Some(index) = node.mesh else {
            return Ok(());
        };
        let mesh = element(&self.document.root.meshes, index, "meshes")?;
        let weights = node.weights.as_ref().or(mesh.weights.as_ref());
        let pose = Pose {
            node: *transform,
            joints: self.joints(node, transform)?,
            weights: weights.map_or(&[], Vec::as_slice),
        };
        for (at, primitive) in mesh.primitives.iter().enumerate() {
            let part = self.part(primitive, &pose);
            let part = part.map_err(|msg| format!("meshes[{index}].primitives[{at}]: {msg}"))?;
            if let Some((part, uv_sets)) = part {
                self.parts.push(part);
                self.sources.push(PartSource {
                    node: node_at,
                    mesh: index.value(),
                    primitive: at,
                    uv_sets,
                });
            }
        }
        Ok(())
    }
}
