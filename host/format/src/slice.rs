//! The slices of a texture: named rectangles, which may change from frame to frame.

use serde::Serialize;
use serde_json::Value as Json;

use crate::{
    field::Field,
    table::{Array, Integer, Table, non_empty, record},
};

const fn pixels<const N: usize>() -> Array<Integer<i32>, N> {
    Array("whole numbers", Integer(i32::MIN, i32::MAX))
}

record! {
    /// A slice, from one frame until its next key.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    pub struct SliceKey, const KEY: SliceKeyKeys, fn read_key {
        /// The middle of a nine-slice: x and y from the slice's top left, width and height.
        pub center: Option<[i32; 4]> = pixels::<4>(), optional;
        /// The first frame for which it holds.
        pub frame: u16 = Integer(0, u16::MAX), or 0;
        /// A point, from the slice's top left.
        pub pivot: Option<[i32; 2]> = pixels::<2>(), optional;
        /// Its x and y from a frame's top left, width and height; without an area it is absent.
        pub rect: [i32; 4] = pixels::<4>(), required;
    }
}

pub(crate) fn schema() -> Json {
    non_empty(KEY.schema())
}

pub(crate) fn read(field: Field<'_>) -> Option<Vec<SliceKey>> {
    field.ensure(field.elements()?.len() > 0, "needs at least one key")?;
    let keys = field.list(|key| KEY.open(key).map(read_key));
    let is_rising = keys.is_sorted_by(|a, b| a.frame < b.frame);
    field.ensure(is_rising, "must have its keys in the order of their frames")?;
    Some(keys)
}
