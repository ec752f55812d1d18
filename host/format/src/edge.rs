//! How a texture meets its neighbours on a tile map: by spilling over them, or as an autotile.

use crate::{
    field::Field,
    table::{FRACTION, Integer, Number, Table, record},
};

record! {
    /// A border that a terrain spills over the cells around it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Edge, const EDGE: EdgeKeys {
        /// It spills over terrains of a lower priority.
        pub priority: u16 = Integer(1, 1000), required;
        /// In texels, up to half a frame's shorter side; by default a quarter.
        pub width: f32 = Number::Positive, optional;
        /// How far the border wanders.
        pub roughness: f32 = FRACTION, or 0.5;
        /// Picks the border's shape.
        /// Only its low 32 bits count.
        pub seed: i64 = Integer(i64::MIN, i64::MAX), or 0;
    }
}

pub(crate) fn schema() -> serde_json::Value {
    EDGE.schema()
}

/// Reads the edge of a texture whose frames have the size `frame`, if that is known.
pub(crate) fn read(field: Field<'_>, frame: Option<[u32; 2]>) -> Option<Edge> {
    let edge = EDGE.open(field)?;
    let priority = EDGE.priority.value(edge);
    let roughness = EDGE.roughness.value(edge);
    let seed = EDGE.seed.value(edge);
    let [width, height] = frame?;
    field.ensure(
        width % 2 == 0 && height % 2 == 0,
        format_args!("needs frames with even sides, and these are {width} by {height}"),
    )?;
    let half = width.min(height) as f32 / 2.0;
    let wanted = format!("greater than 0 and at most {half}, half a frame's shorter side");
    let width = EDGE.width.read_with(edge, |field| {
        field.number_where(&wanted, |width| width > 0.0 && width <= half)
    });
    Some(Edge {
        priority,
        width: width.unwrap_or(half / 2.0),
        roughness,
        seed,
    })
}

/// Reports `field` unless a frame is the drawing that an autotile needs.
pub(crate) fn check_autotile(field: Field<'_>, [width, height]: [u32; 2]) {
    field.ensure(
        height % 6 == 0 && width == 2 * height,
        format_args!(
            "needs frames of 6 by 3 square tiles of an even size, such as 96 by 48, and these \
             are {width} by {height}"
        ),
    );
}
