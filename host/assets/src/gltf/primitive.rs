//! One primitive as a placed mesh.

use std::sync::Arc;

use gltf_json::{
    accessor::Type,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{
    Loader,
    accessor::Accessor,
    document::Document,
    pose::{Pose, Posing},
    uv_map::UvSets,
};
use crate::{
    Mesh, Paint, Part,
    budget::{Budget, STEPS_PER_MESH},
    mesh::one_per_index,
    transform::Transform,
    vector::narrow,
};

const STEPS_PER_CORNER: u64 = 12;
const STEPS_PER_VERTEX: u64 = 16;
const STEPS_TO_ENCODE_A_COLOR: u64 = 48;

impl Loader<'_, '_> {
    /// `None` for a primitive without triangles.
    pub(super) fn part(
        &mut self,
        primitive: &Primitive,
        pose: &Pose<'_>,
    ) -> Result<Option<(Part, UvSets)>, String> {
        self.builder.budget.work(STEPS_PER_MESH)?;
        let mode = match primitive.mode {
            Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
            Valid(_) => {
                self.warnings
                    .insert("points and lines are not supported, so they are left out");
                return Ok(None);
            }
            _ => return Err("its mode is unknown".into()),
        };
        let (material, uv_sets) = primitive
            .material
            .map(|index| self.material(index))
            .transpose()?
            .unzip();
        let uv_sets = uv_sets.unwrap_or_default();
        let Some(vertices) = Vertices::new(self.document, primitive, &uv_sets)? else {
            self.warnings
                .insert("a primitive has no positions, so it is left out");
            return Ok(None);
        };
        let budget = &mut self.builder.budget;
        let mut corners = corners(
            self.document,
            primitive,
            mode,
            vertices.positions.count,
            budget,
        )?;
        if corners.is_empty() {
            return Ok(None);
        }
        let posing = Posing::new(
            self.document,
            (primitive, vertices.positions.count),
            pose,
            budget,
        )?;
        if posing.transform(corners[0] as usize)?.mirrors() {
            corners
                .chunks_exact_mut(3)
                .for_each(|triangle| triangle.swap(1, 2));
        }
        let mesh = vertices.mesh(corners, &posing, &uv_sets, budget)?;
        if uv_sets.second.is_some() && mesh.second_uvs.is_empty() {
            self.warnings.insert(
                "the UVs that a map names are missing or damaged, so it takes the base colour's",
            );
        }
        let mesh = Arc::new(mesh);
        Ok(Some((Part { mesh, material }, uv_sets)))
    }
}

/// A primitive's mesh as the file stores it, before any node, joint or target moves it.
pub(super) struct Stored {
    pub mesh: Mesh,
    /// Which of the primitive's vertices each of the mesh's is.
    pub vertices: Vec<u32>,
    /// How many the primitive has.
    pub count: usize,
}

impl Stored {
    /// For a primitive that has given a part.
    pub fn new(
        document: &Document<'_>,
        primitive: &Primitive,
        uv_sets: &UvSets,
        budget: &mut Budget,
    ) -> Result<Self, String> {
        budget.work(STEPS_PER_MESH)?;
        let source = Vertices::new(document, primitive, uv_sets)?;
        let (Some(source), Valid(mode)) = (source, primitive.mode) else {
            return Err("it has no triangles".into());
        };
        let count = source.positions.count;
        let corners = corners(document, primitive, mode, count, budget)?;
        let mut vertices = corners.clone();
        if source.normals.is_some() {
            vertices.sort_unstable();
            vertices.dedup();
        }
        let unmoved = Pose {
            node: Transform::IDENTITY,
            joints: None,
            weights: &[],
        };
        let posing = Posing::new(document, (primitive, count), &unmoved, budget)?;
        let mesh = source.mesh(corners, &posing, uv_sets, budget)?;
        Ok(Self {
            mesh,
            vertices,
            count,
        })
    }
}

/// Three vertices for each triangle, all below `vertices`.
fn corners(
    document: &Document<'_>,
    primitive: &Primitive,
    mode: Mode,
    vertices: usize,
    budget: &mut Budget,
) -> Result<Vec<u32>, String> {
    let indices = primitive
        .indices
        .map(|index| Accessor::new(document, index, &[Type::Scalar]))
        .transpose()?;
    if indices
        .as_ref()
        .is_some_and(|indices| !indices.holds_indices())
    {
        return Err("its indices must be unsigned integers".into());
    }
    let count = indices.as_ref().map_or(vertices, |indices| indices.count);
    let triangles = if mode == Mode::Triangles {
        count / 3
    } else {
        count.saturating_sub(2)
    };
    budget.expect_vertices(triangles as u64)?;
    budget.work(
        3 * triangles as u64 * (STEPS_PER_CORNER + indices.as_ref().map_or(0, Accessor::steps)),
    )?;
    let mut corners = Vec::with_capacity(3 * triangles);
    for i in 0..triangles {
        let places = match mode {
            Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::TriangleFan => [i + 1, i + 2, 0],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        for at in places {
            let vertex = indices
                .as_ref()
                .map_or(at, |indices| indices.get::<1>(at)[0] as usize);
            if vertex >= vertices {
                return Err(format!(
                    "indices[{at}] is {vertex}, but there are only {vertices} vertices"
                ));
            }
            corners.push(vertex as u32);
        }
    }
    Ok(corners)
}

/// A primitive's attributes, none shorter than the positions.
struct Vertices<'a> {
    positions: Accessor<'a>,
    normals: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    /// Only maps take these, so nothing about them stops a model from loading.
    second_uvs: Option<Accessor<'a>>,
    colors: Option<Accessor<'a>>,
}

impl<'a> Vertices<'a> {
    fn new(
        document: &'a Document<'_>,
        primitive: &Primitive,
        uv_sets: &UvSets,
    ) -> Result<Option<Self>, String> {
        let attribute = |semantic: Semantic, types: &[Type], least: usize| {
            let name = semantic.to_string();
            let Some(&index) = primitive.attributes.get(&Valid(semantic)) else {
                return Ok(None);
            };
            match Accessor::new(document, index, types) {
                Ok(Accessor { count, .. }) if count < least => Err(format!(
                    "{name} has {count} elements, but POSITION has {least}"
                )),
                result => result.map(Some).map_err(|msg| format!("{name}: {msg}")),
            }
        };
        let Some(positions) = attribute(Semantic::Positions, &[Type::Vec3], 0)? else {
            return Ok(None);
        };
        let count = positions.count;
        Ok(Some(Self {
            positions,
            normals: attribute(Semantic::Normals, &[Type::Vec3], count)?,
            uvs: attribute(Semantic::TexCoords(uv_sets.first.set), &[Type::Vec2], count)?,
            second_uvs: (uv_sets.second)
                .and_then(|set| attribute(Semantic::TexCoords(set), &[Type::Vec2], count).ok()?),
            colors: attribute(Semantic::Colors(0), &[Type::Vec4, Type::Vec3], count)?
                .map(Accessor::normalized),
        }))
    }

    /// Keeps only the vertices in use, since many primitives may share one long list.
    fn mesh(
        &self,
        mut corners: Vec<u32>,
        posing: &Posing<'_>,
        uv_sets: &UvSets,
        budget: &mut Budget,
    ) -> Result<Mesh, String> {
        let mut used = corners.clone();
        used.sort_unstable();
        used.dedup();
        // Flat normals need a vertex for each corner.
        let vertices = if self.normals.is_some() {
            used.len()
        } else {
            corners.len()
        };
        budget.take_mesh(vertices, corners.len() / 3)?;
        let optional = [&self.normals, &self.uvs, &self.colors]
            .into_iter()
            .flatten();
        let to_read =
            self.positions.steps() + posing.steps() + optional.map(Accessor::steps).sum::<u64>();
        let to_encode = self.colors.as_ref().map_or(0, |_| STEPS_TO_ENCODE_A_COLOR);
        budget
            .work(used.len() as u64 * (to_read + to_encode) + vertices as u64 * STEPS_PER_VERTEX)?;
        if used.last().is_some_and(|&last| last as usize >= used.len()) {
            for corner in &mut corners {
                *corner = used.partition_point(|vertex| vertex < corner) as u32;
            }
        }
        let mut positions = Vec::with_capacity(used.len());
        let mut normals = Vec::with_capacity(self.normals.as_ref().map_or(0, |_| used.len()));
        for vertex in used.iter().map(|&vertex| vertex as usize) {
            let given = self.normals.as_ref().map(|all| all.get(vertex));
            let [position, normal] = posing.morph(
                vertex,
                [self.positions.get(vertex), given.unwrap_or_default()],
            );
            let transform = posing.transform(vertex)?;
            positions.push(narrow(transform.point(position)));
            normals.extend(given.map(|_| narrow(transform.normal(normal))));
        }
        let mut second_uvs = gather(self.second_uvs.as_ref(), &used, narrow::<2>);
        if self.normals.is_none() {
            second_uvs = one_per_index(&second_uvs, &corners);
        }
        if !second_uvs.as_flattened().iter().all(|it| it.is_finite()) {
            second_uvs = Vec::new();
        }
        let mesh = Mesh::new(
            positions,
            normals,
            gather(self.uvs.as_ref(), &used, |uv| {
                narrow(uv_sets.first.apply(uv))
            }),
            gather(self.colors.as_ref(), &used, |color| {
                Paint::from_linear(narrow(color.map(|channel| channel.clamp(0.0, 1.0))))
            }),
            corners,
        );
        let mesh = mesh.map_err(|error| error.to_string())?;
        Ok(Mesh { second_uvs, ..mesh })
    }
}

fn gather<T, const N: usize>(
    accessor: Option<&Accessor<'_>>,
    used: &[u32],
    convert: impl Fn([f64; N]) -> T,
) -> Vec<T> {
    accessor.map_or_else(Vec::new, |accessor| {
        used.iter()
            .map(|&vertex| convert(accessor.get(vertex as usize)))
            .collect()
    })
}
