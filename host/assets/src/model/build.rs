//! Builds a model from its file.

use std::{fmt::Display, sync::Arc};

use vitrine_format::{self as format, FileError, Location, Pivot, Solid};

use super::{placement::Placement, shape, solid};
use crate::{
    Level, Material, Model, Part,
    assets::Named,
    budget::{Budget, OverBudget, STEPS_PER_MESH},
    vector::{self, Vector},
};

/// A part with any mirrors traced back to their solid.
#[derive(Clone, Copy)]
struct Piece<'a> {
    solid: &'a Solid,
    placement: Placement,
    material: Option<&'a str>,
}

/// The model, with no parts yet in the levels that name another model; see [`borrow_levels`].
pub(crate) fn build(
    file: &format::Model,
    materials: &Named<Material>,
    budget: &mut Budget,
) -> Result<Model, FileError> {
    let pieces = pieces(file, budget)?;
    let pivot = pivot(file.pivot, &pieces);
    let mut parts_at = |level: u32, finer: &[Part]| {
        let part = |(index, piece): (usize, &Piece<'_>)| {
            let Piece {
                solid,
                placement,
                material,
            } = piece;
            let steps = |level| shape::steps(&solid.shape, level);
            if let Some(same) = finer.get(index).filter(|_| steps(level) == steps(0)) {
                return Ok(same.clone());
            }
            let over = |over| part_error(file, index, over);
            let triangles = shape::triangle_count(&solid.shape, level);
            budget.expect_vertices(triangles).map_err(over)?;
            let work = shape::work(&solid.shape, level) + triangles * solid::STEPS_PER_TRIANGLE;
            budget.work(work + STEPS_PER_MESH / 2).map_err(over)?;
            let mesh = solid::mesh(solid, level, placement, pivot, file.smooth_angle_deg).map_err(
                |_| {
                    part_error(
                        file,
                        index,
                        "a vertex does not fit a 32-bit float; make the part smaller",
                    )
                },
            )?;
            budget
                .take_mesh(mesh.positions.len(), triangles as usize)
                .map_err(over)?;
            Ok(Part {
                mesh: Arc::new(mesh),
                material: material.map(|name| materials.get(name).cloned().unwrap_or_default()),
            })
        };
        pieces
            .iter()
            .enumerate()
            .map(part)
            .collect::<Result<Vec<_>, FileError>>()
    };
    let mut model = Model::new(parts_at(0, &[])?);
    model.draw_distance = file.draw_distance;
    for (level, lod) in (1..).zip(&file.lod) {
        let parts = match lod.model {
            Some(_) => Vec::new(),
            None => parts_at(level, &model.parts)?,
        };
        model.levels.push(Level {
            distance: lod.distance,
            parts,
        });
    }
    Ok(model)
}

/// Gives each level that names a model that model's full-detail parts, so cycles do no harm.
pub(crate) fn borrow_levels(
    name: &str,
    file: &format::Model,
    models: &mut Named<Model>,
    budget: &mut Budget,
) -> Result<(), FileError> {
    for (index, lod) in file.lod.iter().enumerate() {
        let Some(lender) = lod.model.as_ref().and_then(|name| models.get(name)) else {
            continue;
        };
        budget
            .work(128 * lender.parts.len() as u64)
            .map_err(|over| {
                FileError::new(&file.file, Location::START, format!("lod[{index}]: {over}"))
            })?;
        let parts = lender.parts.clone();
        if let Some(model) = models.get_mut(name) {
            Arc::make_mut(model).levels[index].parts = parts;
        }
    }
    Ok(())
}

fn part_error(file: &format::Model, index: usize, msg: impl Display) -> FileError {
    FileError::new(
        &file.file,
        file.parts_at[index],
        format!("parts[{index}]: {msg}"),
    )
}

/// Also pays for finding the pivot, and refuses at once a model that cannot fit.
fn pieces<'a>(file: &'a format::Model, budget: &mut Budget) -> Result<Vec<Piece<'a>>, FileError> {
    let (mut pieces, mut triangles) = (Vec::<Piece<'_>>::new(), 0);
    for (index, part) in file.parts.iter().enumerate() {
        let piece = match part {
            format::Part::Solid(solid) => Piece {
                solid,
                placement: Placement::of(solid),
                material: solid.material.as_deref(),
            },
            format::Part::Mirror { axis, of, material } => Piece {
                solid: pieces[*of].solid,
                placement: pieces[*of].placement.mirrored(*axis),
                material: material.as_deref().or(pieces[*of].material),
            },
        };
        let over = |over: OverBudget| part_error(file, index, over);
        triangles += shape::triangle_count(&piece.solid.shape, 0);
        budget.expect_vertices(triangles).map_err(over)?;
        budget
            .work(shape::work(&piece.solid.shape, 0) + STEPS_PER_MESH / 2)
            .map_err(over)?;
        pieces.push(piece);
    }
    Ok(pieces)
}

fn pivot(pivot: Pivot, pieces: &[Piece<'_>]) -> Vector {
    if pivot == Pivot::Origin {
        return [0.0; 3];
    }
    let (min, max) = vector::extremes(pieces.iter().flat_map(|piece| {
        let points = solid::scaled_surface(piece.solid, 0).points;
        points.into_iter().map(|point| piece.placement.point(point))
    }));
    let [x, y, z] = vector::scale(vector::add(min, max), 0.5);
    [x, if pivot == Pivot::Center { y } else { min[1] }, z]
}
