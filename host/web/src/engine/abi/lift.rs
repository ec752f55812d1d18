//! From a guest's arguments to the plain values that the imports take.
//!
//! It takes three steps, each over all the arguments, since that decides which failure is met.

use vitrine_format::Projection;
use vitrine_runtime::engine::Fault;
use vitrine_runtime::wit::*;

use super::reader::{Reader, Span};
use super::shape::{Lens, Shape};

type Lifted<T = ()> = Result<T, Fault>;

pub trait Lift: Param + Shape {
    /// The value, with a [`Span`] for each string and list.
    type Wire;

    fn find(from: &mut Reader) -> Lifted<Self::Wire>;

    /// Charges for the items of its lists, and finds them.
    #[inline]
    fn check_items(_wire: &Self::Wire, _from: &Reader, _fuel: &mut i64) -> Lifted {
        Ok(())
    }

    fn read<'a>(wire: Self::Wire, from: &Reader<'a>) -> Lifted<Self::Value<'a>>;
}

/// Types that hold no list of strings or records.
macro_rules! simple {
    ($($ty:ty: $wire:ty, |$from:ident| $find:expr $(=> |$it:ident| $read:expr)?;)+) => {$(
        impl Lift for $ty {
            type Wire = $wire;

            #[inline]
            fn find($from: &mut Reader) -> Lifted<$wire> {
                Ok($find)
            }

            #[inline]
            #[allow(unused_variables, reason = "most values are read already")]
            fn read<'a>(wire: $wire, $from: &Reader<'a>) -> Lifted<Self::Value<'a>> {
                $(let $it = wire; let wire = $read;)?
                Ok(wire)
            }
        }
    )+};
}

#[inline(always)]
fn floats<const N: usize>(from: &mut Reader) -> [f32; N] {
    let mut floats = [0.0; N];
    for float in &mut floats {
        *float = f32::from_bits(from.take(4) as u32);
    }
    floats
}

fn projection(from: &mut Reader) -> Lifted<Projection> {
    from.within(Lens::LAYOUT, |from| {
        Ok(match (from.case(2)?, f32::find(from)?) {
            (0, fov_deg) => Projection::Perspective { fov_deg },
            (_, size) => Projection::Orthographic { size },
        })
    })
}

const LEVELS: [LogLevel; 4] = [
    LogLevel::Debug,
    LogLevel::Info,
    LogLevel::Warning,
    LogLevel::Error,
];
type MeshWire = ((WordList, WordList, WordList, WordList, WordList), Name);

simple! {
    bool: bool, |from| from.take(1) != 0;
    u16: u16, |from| from.take(2) as u16;
    u32: u32, |from| from.take(4) as u32;
    u64: u64, |from| from.take(8);
    i32: i32, |from| from.take(4) as i32;
    f32: f32, |from| f32::from_bits(from.take(4) as u32);
    Vec3: [f32; 3], |from| floats(from);
    Quat: [f32; 4], |from| floats(from);
    Color: [f32; 4], |from| floats(from);
    LogLevel: LogLevel, |from| LEVELS[from.case(4)?];
    Aabb: Aabb, |from| Aabb { min: floats(from), max: floats(from) };
    Area: Area, |from| Area {
        first: <(u32, u32)>::find(from)?.into(),
        size: <(u32, u32)>::find(from)?.into(),
    };
    Camera: Camera, |from| Camera {
        position: floats(from),
        look_at: floats(from),
        projection: projection(from)?,
        near: f32::find(from)?,
        far: f32::find(from)?,
    };
    Text: Span, |from| from.string()? => |it| from.text(it)?;
    Json: Span, |from| from.string()? => |it| from.text(it)?;
    LastWords: Span, |from| from.string()? => |it| from.text(it)?;
    Name: Span, |from| from.string()? => |it| CutName::new(from.text(it)?);
    WordList: Span, |from| from.list(u32::LAYOUT, 4)? => |it| from.words(it);
    MeshPart: <MeshWire as Lift>::Wire, |from| MeshWire::find(from)? => |it| {
        let (lists, material) = MeshWire::read(it, from)?;
        MeshPartValue { lists: lists.into(), material }
    };
}

/// What a list may hold.
pub trait Item: Lift {
    /// Its figure in [`item_bytes`].
    const COUNTED: usize = item_bytes::NAME;
}

impl Item for Text {}
impl Item for Name {}
impl Item for MeshPart {
    const COUNTED: usize = item_bytes::MESH_PART;
}

impl<T: Item, const EACH: u64, const MOST: usize> Lift for List<T, EACH, MOST> {
    type Wire = Span;

    fn find(from: &mut Reader) -> Lifted<Span> {
        from.list(T::LAYOUT, T::COUNTED)
    }

    fn check_items(list: &Span, from: &Reader, fuel: &mut i64) -> Lifted {
        *fuel = fuel.saturating_sub_unsigned(list.count as u64 * EACH);
        if *fuel < 0 {
            return Err(Fault::Fuel);
        }
        let mut items = from.items(*list);
        (0..list.count.min(MOST)).try_for_each(|_| T::find(&mut items).map(drop))
    }

    fn read<'a>(list: Span, from: &Reader<'a>) -> Lifted<Self::Value<'a>> {
        let mut items = from.items(list);
        let count = list.count;
        let mut lifted = Items {
            first: Default::default(),
            count,
        };
        lifted.first.reserve_exact(count.min(MOST));
        for _ in 0..count.min(MOST) {
            lifted.first.push(T::read(T::find(&mut items)?, from)?);
        }
        Ok(lifted)
    }
}

/// The fields of a template. Every group begins at a multiple of 4, so they lie as the record's do.
type TemplateFields = (
    (Text, Text, Text, Text),
    (Vec3, Quat, Vec3),
    (Option<u32>, Tags, bool, Option<Aabb>),
);

impl Lift for Template {
    type Wire = <TemplateFields as Lift>::Wire;

    fn find(from: &mut Reader) -> Lifted<Self::Wire> {
        TemplateFields::find(from)
    }

    fn check_items(wire: &Self::Wire, from: &Reader, fuel: &mut i64) -> Lifted {
        TemplateFields::check_items(wire, from, fuel)
    }

    fn read<'a>(wire: Self::Wire, from: &Reader<'a>) -> Lifted<TemplateValue<'a>> {
        let (texts, (position, rotation, scale), rest) = TemplateFields::read(wire, from)?;
        let ((kind, name, model, material), (parent, tags, visible, hitbox)) = (texts, rest);
        Ok(TemplateValue {
            kind,
            name,
            model,
            material,
            position,
            rotation,
            scale,
            parent,
            tags,
            visible,
            hitbox,
        })
    }
}

impl<T: Lift> Lift for Option<T> {
    type Wire = Option<T::Wire>;

    #[inline]
    fn find(from: &mut Reader) -> Lifted<Self::Wire> {
        from.within(Self::LAYOUT, |from| {
            let is_some = from.case(2)? == 1;
            is_some.then(|| T::find(from)).transpose()
        })
    }

    #[inline]
    fn check_items(wire: &Self::Wire, from: &Reader, fuel: &mut i64) -> Lifted {
        wire.as_ref()
            .map_or(Ok(()), |it| T::check_items(it, from, fuel))
    }

    #[inline]
    fn read<'a>(wire: Self::Wire, from: &Reader<'a>) -> Lifted<Self::Value<'a>> {
        wire.map(|it| T::read(it, from)).transpose()
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))+) => {$(
        impl<$($ty: Lift),*> Lift for ($($ty,)*) {
            type Wire = ($($ty::Wire,)*);

            #[inline]
            fn find(from: &mut Reader) -> Lifted<Self::Wire> {
                from.within(Self::LAYOUT, |_from| Ok(($($ty::find(_from)?,)*)))
            }

            #[inline]
            fn check_items(_wire: &Self::Wire, _from: &Reader, _fuel: &mut i64) -> Lifted {
                $($ty::check_items(&_wire.$index, _from, _fuel)?;)*
                Ok(())
            }

            #[inline]
            fn read<'a>(_wire: Self::Wire, _from: &Reader<'a>) -> Lifted<Self::Value<'a>> {
                Ok(($($ty::read(_wire.$index, _from)?,)*))
            }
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
