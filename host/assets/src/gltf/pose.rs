//! The shape that a file leaves a mesh in: morphed by its weights, and placed by its joints or
//! else by its node.

use std::{collections::BTreeMap, rc::Rc};

use gltf_json::{
    Index, Node,
    accessor::Type,
    mesh::{Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{
    Loader, STEPS_PER_NODE,
    accessor::Accessor,
    document::{Document, element},
};
use crate::{
    budget::Budget,
    rig::Local,
    transform::Transform,
    vector::{self, Vector},
};

const STEPS_PER_ACCESSOR: u64 = 64;
const STEPS_TO_MIX_FOUR_JOINTS: u64 = 96;
const STEPS_TO_ADD_A_TARGET: u64 = 4;

/// From a node's space to its parent's.
pub(super) fn transform_of(node: &Node) -> Transform {
    match node.matrix {
        Some(matrix) => Transform::from_matrix(matrix.map(f64::from)),
        None => local_of(node).transform(),
    }
}

/// The place of a node that has no matrix.
pub(super) fn local_of(node: &Node) -> Local {
    Local {
        position: node.translation.unwrap_or_default().map(f64::from),
        rotation: node.rotation.unwrap_or_default().0.map(f64::from),
        scale: node.scale.unwrap_or([1.0; 3]).map(f64::from),
    }
}

/// What a node asks of its mesh.
pub(super) struct Pose<'a> {
    pub node: Transform,
    /// For each joint of its skin, from the mesh's space to the model's.
    pub joints: Option<Rc<[Transform]>>,
    /// For each morph target.
    pub weights: &'a [f32],
}

/// What has been worked out for a file's skins.
#[derive(Default)]
pub(super) struct Skins {
    parents: Vec<Option<usize>>,
    /// From a node's space to the model's.
    places: BTreeMap<usize, Transform>,
    joints: BTreeMap<usize, Rc<[Transform]>>,
}

impl Loader<'_, '_> {
    /// The joints of the skin of a `node` that is `placed`. `None` if they would put the mesh
    /// just where the node does, which adds no rounding of theirs to its bounds.
    pub(super) fn joints(
        &mut self,
        node: &Node,
        placed: &Transform,
    ) -> Result<Option<Rc<[Transform]>>, String> {
        let Some(index) = node.skin.map(|skin| skin.value()) else {
            return Ok(None);
        };
        if !self.skins.joints.contains_key(&index) {
            let joints = self
                .bind(index)
                .map_err(|msg| format!("skins[{index}]: {msg}"))?;
            self.skins.joints.insert(index, joints);
        }
        let joints = &self.skins.joints[&index];
        self.builder
            .budget
            .work(joints.len() as u64 * STEPS_PER_NODE)?;
        Ok((!joints.iter().all(|joint| placed.is_close_to(joint))).then(|| joints.clone()))
    }

    fn bind(&mut self, index: usize) -> Result<Rc<[Transform]>, String> {
        let document = self.document;
        let joints = bindings(document, index)?;
        let count = joints.len();
        self.builder
            .budget
            .work(2 * count as u64 * STEPS_PER_NODE)?;
        self.builder.budget.take_bytes(count as u64 * JOINT_BYTES)?;
        let joint = |(node, inverse)| Ok(self.skins.place(document, node)?.then(&inverse));
        joints.map(joint).collect()
    }
}

/// Each joint of a skin: its node, and what takes a mesh into that node's space.
pub(super) fn bindings<'a>(
    document: &'a Document<'_>,
    skin: usize,
) -> Result<impl ExactSizeIterator<Item = (Index<Node>, Transform)> + 'a, String> {
    let skin = element(&document.root.skins, Index::new(skin as u32), "skins")?;
    let inverses = (skin.inverse_bind_matrices)
        .map(|index| Accessor::new(document, index, &[Type::Mat4]))
        .transpose()?;
    let count = skin.joints.len();
    if inverses.as_ref().is_some_and(|all| all.count < count) {
        return Err(format!(
            "it has fewer inverseBindMatrices than its {count} joints"
        ));
    }
    Ok(skin.joints.iter().enumerate().map(move |(at, &node)| {
        let inverse = (inverses.as_ref()).map(|all| Transform::from_matrix(all.get(at)));
        (node, inverse.unwrap_or(Transform::IDENTITY))
    }))
}

/// A transform, twice while its list is gathered.
const JOINT_BYTES: u64 = 192;

impl Skins {
    /// Each node is worked out once, so a deep skeleton costs no more than a shallow one.
    fn place(&mut self, document: &Document<'_>, node: Index<Node>) -> Result<Transform, String> {
        let nodes = &document.root.nodes;
        element(nodes, node, "nodes")?;
        if self.parents.is_empty() {
            self.parents = vec![None; nodes.len()];
            for (parent, node) in nodes.iter().enumerate() {
                for child in node.children.iter().flatten() {
                    element(nodes, *child, "nodes")?;
                    self.parents[child.value()] = Some(parent);
                }
            }
        }
        let (mut chain, mut next) = (Vec::new(), Some(node.value()));
        while let Some(at) = next.filter(|at| !self.places.contains_key(at)) {
            if chain.len() == nodes.len() {
                return Err(format!("nodes[{at}]: is its own ancestor; break the cycle"));
            }
            chain.push(at);
            next = self.parents[at];
        }
        let mut place = next.map_or(Transform::IDENTITY, |known| self.places[&known]);
        for &at in chain.iter().rev() {
            place = place.then(&transform_of(&nodes[at]));
            self.places.insert(at, place);
        }
        Ok(place)
    }
}

/// Each set of four joints of a primitive's `vertices` vertices, and their weights.
pub(super) fn influences<'a>(
    document: &'a Document<'_>,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<[Accessor<'a>; 2]>, String> {
    let open = |index| Accessor::of_vertices(document, index, Type::Vec4, vertices);
    let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
    let pair = |set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set)));
    let sets = (0..).map_while(pair);
    sets.map(|(joints, weights)| Ok([open(joints)?, open(weights)?.normalized()]))
        .collect()
}

/// The joints that hold a vertex, each below `count`, and their weights, each above 0.
pub(super) fn holders<'a>(
    sets: &'a [[Accessor<'_>; 2]],
    vertex: usize,
    count: usize,
) -> impl Iterator<Item = Result<(usize, f64), String>> + 'a {
    let pairs = sets.iter().flat_map(move |[joints, weights]| {
        let joints = joints.get::<4>(vertex).into_iter();
        joints.zip(weights.get::<4>(vertex))
    });
    pairs
        .filter(|(_, weight)| *weight > 0.0)
        .map(move |(joint, weight)| {
            if joint as usize >= count {
                return Err(format!(
                    "vertex {vertex} names joint {joint}, but its skin has {count}"
                ));
            }
            Ok((joint as usize, weight))
        })
}

/// A pose, with what one primitive says of its vertices.
pub(super) struct Posing<'a> {
    pose: &'a Pose<'a>,
    /// The weight of each target that has one, and what it adds to positions and to normals.
    targets: Vec<(f64, [Option<Accessor<'a>>; 2])>,
    /// Each set of four joints, and their weights.
    influences: Vec<[Accessor<'a>; 2]>,
}

impl<'a> Posing<'a> {
    /// For a primitive of `vertices` vertices.
    pub fn new(
        document: &'a Document<'_>,
        (primitive, vertices): (&Primitive, usize),
        pose: &'a Pose<'a>,
        budget: &mut Budget,
    ) -> Result<Self, String> {
        let all_targets = primitive.targets.as_deref().unwrap_or_default();
        budget.work(
            (2 * all_targets.len() + primitive.attributes.len()) as u64 * STEPS_PER_ACCESSOR,
        )?;
        let open = |index, kind| Accessor::of_vertices(document, index, kind, vertices);
        let mut targets = Vec::new();
        for (target, &weight) in all_targets
            .iter()
            .zip(pose.weights)
            .filter(|(_, weight)| **weight != 0.0)
        {
            let [positions, normals] = [target.positions, target.normals]
                .map(|index| index.map(|index| open(index, Type::Vec3)).transpose());
            targets.push((weight.into(), [positions?, normals?]));
        }
        let influences = match pose.joints {
            Some(_) => influences(document, primitive, vertices)?,
            None => Vec::new(),
        };
        Ok(Self {
            pose,
            targets,
            influences,
        })
    }

    /// The work of posing one vertex.
    pub fn steps(&self) -> u64 {
        let morphing = self.targets.iter().flat_map(|(_, moves)| moves).flatten();
        let skinning = self.influences.iter().flatten();
        morphing
            .map(|moves| moves.steps() + STEPS_TO_ADD_A_TARGET)
            .sum::<u64>()
            + skinning
                .map(|set| set.steps() + STEPS_TO_MIX_FOUR_JOINTS)
                .sum::<u64>()
    }

    /// A vertex's position and normal with the morph targets added.
    pub fn morph(&self, vertex: usize, mut values: [Vector; 2]) -> [Vector; 2] {
        for (weight, moves) in &self.targets {
            for (value, moves) in values.iter_mut().zip(moves) {
                if let Some(moves) = moves {
                    *value = vector::add(*value, vector::scale(moves.get(vertex), *weight));
                }
            }
        }
        values
    }

    /// From the mesh's space to the model's, at a vertex. One that no joint holds follows the node.
    pub fn transform(&self, vertex: usize) -> Result<Transform, String> {
        let all = self.pose.joints.as_deref().unwrap_or_default();
        let (mut mean, mut total) = (self.pose.node, 0.0);
        for holder in holders(&self.influences, vertex, all.len()) {
            let (joint, weight) = holder?;
            total += weight;
            mean = mean.mixed(&all[joint], weight / total);
        }
        Ok(mean)
    }
}
