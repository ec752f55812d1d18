//! The WIT's types, as the imports take and give them.
//!
//! An import's signature names types of this module. An engine lifts each [`Param`] out of the
//! guest as its plain `Value`, and lowers each [`Output`] back. What an argument costs is part of
//! its type, so no import can forget to charge for it.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;
pub use vitrine_assets::terrain::Area;
pub use vitrine_format::{Aabb, Buttons, Camera, Pointer};
use vitrine_world::World;

use crate::buffers::Numbers;
use crate::cost;
pub use crate::log::LogLevel;

/// A type that an import takes.
pub trait Param: 'static {
    /// What the import gets. It may borrow the guest's memory.
    type Value<'a>;

    /// What receiving it costs.
    #[inline]
    fn fuel(_value: &Self::Value<'_>) -> u64 {
        0
    }
}

/// A type that an import returns.
pub trait Output: 'static {
    /// What the import gives.
    type Value;
}

/// The record `vec3`, as `[f32; 3]`.
pub struct Vec3;
/// The record `quat`, as `[f32; 4]`.
pub struct Quat;
/// The record `color`, as `[f32; 4]`.
pub struct Color;
/// A `string`.
pub struct Text;
/// A `string` of JSON, which costs more.
pub struct Json;
/// A `string` that costs nothing, since the call ends the run.
pub struct LastWords;
/// A `string` that should be a name, and is copied or kept beside many others.
pub struct Name;
/// A `list<u32>`.
pub struct WordList;
/// A `list<string>` that is returned.
pub struct Texts;
/// A `list<u8>` that is returned.
pub struct Bytes;
/// The record `template`.
pub struct Template;
/// The record `mesh-part`.
pub struct MeshPart;

/// A list of strings or records. An engine charges `EACH` for every item before it lifts any, and
/// lifts only the first `MOST`.
pub struct List<T, const EACH: u64, const MOST: usize = { usize::MAX }>(PhantomData<T>);

impl<T, const EACH: u64, const MOST: usize> List<T, EACH, MOST> {
    /// What each item costs.
    pub const EACH: u64 = EACH;
}

/// What each item of a list counts toward [`most_lifted_bytes`], besides its own strings and lists.
/// These are the sizes of what wasmtime lifts, and every other engine must count alike.
///
/// [`most_lifted_bytes`]: crate::engine::Export::most_lifted_bytes
pub mod item_bytes {
    /// A string among an import's arguments.
    pub const NAME: usize = 40;
    /// A `mesh-part`.
    pub const MESH_PART: usize = 280;
    /// A string in an export's result.
    pub const RETURNED_NAME: usize = 24;
}

/// The tags of a [`Template`].
pub type Tags = List<Name, { cost::SEARCH }>;

/// The items of a [`List`]. A short one allocates nothing, since games draw with them.
pub struct Items<T> {
    /// Those that were lifted.
    pub first: SmallVec<[T; 16]>,
    /// How many the list has.
    pub count: usize,
}

/// The value of a [`Name`]. A list may name one huge string many times, so only its start is kept:
/// that is still too long for a name, and is quoted as the whole would be.
pub struct CutName<'a> {
    start: Cow<'a, str>,
    bytes: usize,
}

impl<'a> CutName<'a> {
    /// Cuts a string that was lifted.
    pub fn new(text: Cow<'a, str>) -> Self {
        const LONGEST: usize = 512;
        let end = text.floor_char_boundary(LONGEST);
        Self {
            bytes: text.len(),
            start: match text {
                Cow::Borrowed(text) => text[..end].into(),
                Cow::Owned(text) => text[..end].to_owned().into(),
            },
        }
    }
}

impl Deref for CutName<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.start
    }
}

/// The value of a [`Template`].
#[allow(missing_docs, reason = "the WIT documents the fields")]
pub struct TemplateValue<'a> {
    pub kind: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub model: Cow<'a, str>,
    pub material: Cow<'a, str>,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    pub parent: Option<u32>,
    pub tags: Items<CutName<'a>>,
    pub visible: bool,
    pub hitbox: Option<Aabb>,
}

/// The value of a [`MeshPart`].
pub struct MeshPartValue<'a> {
    /// Positions, normals, UVs, colours and indices.
    pub lists: [&'a [u32]; 5],
    /// The name of its material.
    pub material: CutName<'a>,
}

/// The record `newborn`: an entity whose behaviour must be constructed.
#[derive(Clone, Copy)]
pub struct Newborn {
    /// The entity.
    pub id: u32,
    /// The index of its kind.
    pub kind: u32,
}

impl Newborn {
    /// The entities that have a behaviour, just after a scene has loaded.
    pub(crate) fn all_in(world: &World) -> Vec<Self> {
        let behaviours = world.behaviours();
        let pairs = behaviours.ids.iter().zip(&behaviours.kinds);
        pairs.map(|(&id, &kind)| Self { id, kind }).collect()
    }
}

macro_rules! free_params {
    ($($ty:ty => $value:ty),+ $(,)?) => {$(
        impl Param for $ty {
            type Value<'a> = $value;
        }
    )+};
}

free_params!(
    bool => bool, u16 => u16, u32 => u32, u64 => u64, i32 => i32, f32 => f32,
    Vec3 => [f32; 3], Quat => [f32; 4], Color => [f32; 4],
    Aabb => Aabb, Area => Area, Camera => Camera, LogLevel => LogLevel,
    LastWords => Cow<'a, str>,
);

macro_rules! charged_params {
    ($($ty:ty => $value:ty, |$it:ident| $fuel:expr;)+) => {$(
        impl Param for $ty {
            type Value<'a> = $value;

            #[inline]
            fn fuel($it: &Self::Value<'_>) -> u64 {
                $fuel
            }
        }
    )+};
}

charged_params! {
    Text => Cow<'a, str>, |it| it.len() as u64 * cost::BYTE;
    Json => Cow<'a, str>, |it| it.len() as u64 * (cost::BYTE + cost::JSON_BYTE);
    Name => CutName<'a>, |it| it.bytes as u64 * cost::BYTE;
    WordList => &'a [u32], |it| it.len() as u64 * cost::ITEM;
    MeshPart => MeshPartValue<'a>, |it| {
        it.lists.iter().map(WordList::fuel).sum::<u64>() + Name::fuel(&it.material)
    };
    Template => TemplateValue<'a>, |it| {
        let texts = [&it.kind, &it.name, &it.model, &it.material];
        texts.into_iter().map(Text::fuel).sum::<u64>() + Tags::fuel(&it.tags)
    };
}

impl<T: Param, const EACH: u64, const MOST: usize> Param for List<T, EACH, MOST> {
    type Value<'a> = Items<T::Value<'a>>;

    fn fuel(items: &Self::Value<'_>) -> u64 {
        items.first.iter().map(T::fuel).sum()
    }
}

impl<T: Param> Param for Option<T> {
    type Value<'a> = Option<T::Value<'a>>;

    #[inline]
    fn fuel(value: &Self::Value<'_>) -> u64 {
        value.as_ref().map_or(0, T::fuel)
    }
}

macro_rules! outputs {
    ($($ty:ty => $value:ty),+ $(,)?) => {$(
        impl Output for $ty {
            type Value = $value;
        }
    )+};
}

outputs!(
    bool => bool, u16 => u16, u32 => u32, u64 => u64, i32 => i32, f32 => f32, f64 => f64,
    Vec3 => [f32; 3], Quat => [f32; 4], Color => [f32; 4],
    Aabb => Aabb, Camera => Camera, Buttons => Buttons, Pointer => Pointer,
    Text => Arc<String>, Texts => Arc<Vec<String>>, WordList => Numbers,
    Bytes => Vec<u8>, Newborn => Newborn, Vec<Newborn> => Vec<Newborn>,
    Vec<(i32, i32)> => Vec<(i32, i32)>,
);

impl<T: Output> Output for Option<T> {
    type Value = Option<T::Value>;
}

/// A `result` whose error is a `string`.
impl<T: Output> Output for Result<T, Text> {
    type Value = Result<T::Value, String>;
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))+) => {$(
        impl<$($ty: Param),*> Param for ($($ty,)*) {
            type Value<'a> = ($($ty::Value<'a>,)*);

            #[inline]
            fn fuel(_value: &Self::Value<'_>) -> u64 {
                0 $(+ $ty::fuel(&_value.$index))*
            }
        }

        impl<$($ty: Output),*> Output for ($($ty,)*) {
            type Value = ($($ty::Value,)*);
        }
    )+};
}

tuples! {
    ()
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
}
