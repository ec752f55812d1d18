//! Conversions between the SDK's types and the bindings'.

use glam::{Quat, Vec3};

use crate::host::types;
use crate::{Aabb, Color};

/// Converts both ways between two structs with the same field names.
macro_rules! same_fields {
    ($ours:ident, $theirs:ident: $($field:ident),+) => {
        impl From<$ours> for types::$theirs {
            fn from(value: $ours) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }

        impl From<types::$theirs> for $ours {
            fn from(value: types::$theirs) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }
    };
}

same_fields!(Vec3, Vec3: x, y, z);
same_fields!(Aabb, Aabb: min, max);
same_fields!(Color, Color: r, g, b, a);

impl From<Quat> for types::Quat {
    fn from(rotation: Quat) -> Self {
        let [x, y, z, w] = rotation.to_array();
        Self { x, y, z, w }
    }
}

/// The matrix of three axes and a position.
pub fn affine(columns: (types::Vec3, types::Vec3, types::Vec3, types::Vec3)) -> glam::Affine3A {
    let [x, y, z, position] = <[_; 4]>::from(columns).map(|it| glam::Vec3::from(it).into());
    glam::Affine3A::from_cols(x, y, z, position)
}
