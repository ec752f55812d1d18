//! The WIT's records, variants and flags as wasmtime lifts and lowers them.

use vitrine_runtime::{LogLevel, wit};
use wasmtime::component::{ComponentType, Lift, Lower, WasmList, WasmStr, flags};

/// Defines a record of `f32`s that converts to and from an array.
macro_rules! floats {
    ($name:ident[$count:literal]: $($field:ident),+) => {
        #[derive(Clone, Copy, ComponentType, Lift, Lower)]
        #[component(record)]
        pub struct $name {
            $($field: f32,)+
        }

        impl From<[f32; $count]> for $name {
            fn from([$($field),+]: [f32; $count]) -> Self {
                Self { $($field),+ }
            }
        }

        impl From<$name> for [f32; $count] {
            fn from($name { $($field),+ }: $name) -> Self {
                [$($field),+]
            }
        }
    };
}

floats!(Vec3[3]: x, y, z);
floats!(Quat[4]: x, y, z, w);
floats!(Color[4]: r, g, b, a);

#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(record)]
pub struct Aabb {
    min: Vec3,
    max: Vec3,
}

impl From<vitrine_format::Aabb> for Aabb {
    fn from(aabb: vitrine_format::Aabb) -> Self {
        Self {
            min: aabb.min.into(),
            max: aabb.max.into(),
        }
    }
}

impl From<Aabb> for vitrine_format::Aabb {
    fn from(aabb: Aabb) -> Self {
        Self {
            min: aabb.min.into(),
            max: aabb.max.into(),
        }
    }
}

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(record)]
pub struct Newborn {
    id: u32,
    kind: u32,
}

impl From<wit::Newborn> for Newborn {
    fn from(wit::Newborn { id, kind }: wit::Newborn) -> Self {
        Self { id, kind }
    }
}

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(record)]
pub struct Area {
    column: u32,
    row: u32,
    columns: u32,
    rows: u32,
}

impl From<Area> for wit::Area {
    fn from(area: Area) -> Self {
        Self {
            first: [area.column, area.row],
            size: [area.columns, area.rows],
        }
    }
}

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
#[allow(dead_code, reason = "wasmtime makes the variants from their numbers")]
pub enum Level {
    #[component(name = "debug")]
    Debug,
    #[component(name = "info")]
    Info,
    #[component(name = "warning")]
    Warning,
    #[component(name = "error")]
    Error,
}

impl From<Level> for LogLevel {
    fn from(level: Level) -> Self {
        [Self::Debug, Self::Info, Self::Warning, Self::Error][level as usize]
    }
}

#[derive(ComponentType, Lift)]
#[component(record)]
pub struct Template {
    pub kind: WasmStr,
    pub name: WasmStr,
    pub model: WasmStr,
    pub material: WasmStr,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub parent: Option<u32>,
    pub tags: WasmList<WasmStr>,
    pub visible: bool,
    pub hitbox: Option<Aabb>,
}

#[derive(ComponentType, Lift)]
#[component(record)]
pub struct MeshPart {
    pub positions: WasmList<u32>,
    pub normals: WasmList<u32>,
    pub uvs: WasmList<u32>,
    pub colors: WasmList<u32>,
    pub indices: WasmList<u32>,
    pub material: WasmStr,
}

#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(variant)]
pub enum Projection {
    #[component(name = "perspective")]
    Perspective(f32),
    #[component(name = "orthographic")]
    Orthographic(f32),
}

#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(record)]
pub struct Camera {
    pub position: Vec3,
    #[component(name = "look-at")]
    pub look_at: Vec3,
    pub projection: Projection,
    pub near: f32,
    pub far: f32,
}

impl From<vitrine_format::Camera> for Camera {
    fn from(camera: vitrine_format::Camera) -> Self {
        use vitrine_format::Projection::{Orthographic, Perspective};
        Self {
            position: camera.position.into(),
            look_at: camera.look_at.into(),
            projection: match camera.projection {
                Perspective { fov_deg } => Projection::Perspective(fov_deg),
                Orthographic { size } => Projection::Orthographic(size),
            },
            near: camera.near,
            far: camera.far,
        }
    }
}

impl From<Camera> for vitrine_format::Camera {
    fn from(camera: Camera) -> Self {
        use vitrine_format::Projection::{Orthographic, Perspective};
        Self {
            position: camera.position.into(),
            look_at: camera.look_at.into(),
            projection: match camera.projection {
                Projection::Perspective(fov_deg) => Perspective { fov_deg },
                Projection::Orthographic(size) => Orthographic { size },
            },
            near: camera.near,
            far: camera.far,
        }
    }
}

/// Defines flags that convert from a byte, whose bits they name from the lowest up.
macro_rules! bit_set {
    ($name:ident: $($constant:ident $text:literal),+) => {
        flags!($name { $(#[component(name = $text)] const $constant;)+ });

        impl From<u8> for $name {
            fn from(bits: u8) -> Self {
                let set = (0..).zip([$(Self::$constant),+]).filter(|(bit, _)| bits >> bit & 1 != 0);
                set.fold(Self::empty(), |all, (_, flag)| all | flag)
            }
        }
    };
}

bit_set!(Buttons: UP "up", DOWN "down", LEFT "left", RIGHT "right", A "a", B "b", SELECT "select", CANCEL "cancel");
bit_set!(PointerButtons: LEFT "left", RIGHT "right", MIDDLE "middle");

#[derive(ComponentType, Lower)]
#[component(record)]
pub struct Pad {
    pub pressed: Buttons,
    pub held: Buttons,
    pub released: Buttons,
}

impl From<wit::Buttons> for Pad {
    fn from(pad: wit::Buttons) -> Self {
        Self {
            pressed: pad.pressed.into(),
            held: pad.held.into(),
            released: pad.released.into(),
        }
    }
}

#[derive(ComponentType, Lower)]
#[component(record)]
pub struct Pointer {
    pub x: i32,
    pub y: i32,
    pub wheel: i32,
    pub pressed: PointerButtons,
    pub held: PointerButtons,
    pub released: PointerButtons,
}

impl From<wit::Pointer> for Pointer {
    fn from(pointer: wit::Pointer) -> Self {
        Self {
            x: pointer.x,
            y: pointer.y,
            wheel: pointer.wheel,
            pressed: pointer.pressed.into(),
            held: pointer.held.into(),
            released: pointer.released.into(),
        }
    }
}
