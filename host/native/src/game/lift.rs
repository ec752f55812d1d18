//! From what wasmtime lifts to the plain values that the imports take.
//!
//! Nothing is copied but a string that is not UTF-8. That takes two steps, since finding the items
//! of a list needs the store mutably, and so cannot happen while others borrow its memory.

use smallvec::SmallVec;
use vitrine_runtime::engine::Host;
use vitrine_runtime::wit::{
    self, CutName, Items, List, MeshPartValue, Param, Tags, TemplateValue, item_bytes,
};
use wasmtime::component::{Lift, WasmList, WasmStr};
use wasmtime::{AsContextMut, Result, StoreContext, StoreContextMut};

use super::records;
use crate::hosted::Hosted;

type Store<'a> = StoreContext<'a, Hosted<Host>>;
type StoreMut<'a> = StoreContextMut<'a, Hosted<Host>>;

const _: () = assert!(size_of::<WasmStr>() == item_bytes::NAME);
const _: () = assert!(size_of::<records::MeshPart>() == item_bytes::MESH_PART);
const _: () = assert!(size_of::<String>() == item_bytes::RETURNED_NAME);

pub trait Lifted: Param {
    /// What wasmtime lifts.
    type Wire: Lift + 'static;
    /// That, with the items of its lists found.
    type Located;

    fn locate(wire: Self::Wire, store: &mut StoreMut) -> Result<Self::Located>;
    fn read<'a>(located: &Self::Located, store: &'a Store<'a>) -> Result<Self::Value<'a>>;
}

/// Types that hold no list of strings or records.
macro_rules! flat {
    ($($ty:ty: $wire:ty => |$it:ident, $store:pat_param| $value:expr;)+) => {$(
        impl Lifted for $ty {
            type Wire = $wire;
            type Located = $wire;

            #[inline]
            fn locate(wire: $wire, _: &mut StoreMut) -> Result<$wire> {
                Ok(wire)
            }

            #[inline]
            fn read<'a>($it: &$wire, $store: &'a Store<'a>) -> Result<Self::Value<'a>> {
                $value
            }
        }
    )+};
}

flat! {
    bool: bool => |it, _| Ok(*it);
    u16: u16 => |it, _| Ok(*it);
    u32: u32 => |it, _| Ok(*it);
    u64: u64 => |it, _| Ok(*it);
    i32: i32 => |it, _| Ok(*it);
    f32: f32 => |it, _| Ok(*it);
    wit::Vec3: records::Vec3 => |it, _| Ok((*it).into());
    wit::Quat: records::Quat => |it, _| Ok((*it).into());
    wit::Color: records::Color => |it, _| Ok((*it).into());
    wit::Aabb: records::Aabb => |it, _| Ok((*it).into());
    wit::Area: records::Area => |it, _| Ok((*it).into());
    wit::Camera: records::Camera => |it, _| Ok((*it).into());
    wit::LogLevel: records::Level => |it, _| Ok((*it).into());
    wit::Text: WasmStr => |it, store| it.to_str(store);
    wit::Json: WasmStr => |it, store| it.to_str(store);
    wit::LastWords: WasmStr => |it, store| it.to_str(store);
    wit::Name: WasmStr => |it, store| it.to_str(store).map(CutName::new);
    wit::WordList: WasmList<u32> => |it, store| Ok(it.as_le_slice(store));
    wit::MeshPart: records::MeshPart => |it, store| {
        let lists = [&it.positions, &it.normals, &it.uvs, &it.colors, &it.indices];
        Ok(MeshPartValue {
            lists: lists.map(|list| list.as_le_slice(store)),
            material: CutName::new(it.material.to_str(store)?),
        })
    };
}

impl<T, const EACH: u64, const MOST: usize> Lifted for List<T, EACH, MOST>
where
    T: Lifted<Located = <T as Lifted>::Wire>,
{
    type Wire = WasmList<T::Wire>;
    type Located = Items<T::Wire>;

    fn locate(list: Self::Wire, store: &mut StoreMut) -> Result<Self::Located> {
        find_items(&list, EACH, MOST, store)
    }

    fn read<'a>(items: &Self::Located, store: &'a Store<'a>) -> Result<Self::Value<'a>> {
        let values = items.first.iter().map(|item| T::read(item, store));
        gather(values, items.count)
    }
}

fn find_items<T: Lift>(
    list: &WasmList<T>,
    each: u64,
    most: usize,
    store: &mut StoreMut,
) -> Result<Items<T>> {
    store.data().charge(list.len() as u64 * each)?;
    gather(list.iter(store.as_context_mut())?.take(most), list.len())
}

/// Collecting into a `Result` would lose the length, and leave room for up to twice as many.
fn gather<T>(items: impl ExactSizeIterator<Item = Result<T>>, count: usize) -> Result<Items<T>> {
    let mut first = SmallVec::with_capacity(items.len());
    for item in items {
        first.push(item?);
    }
    Ok(Items { first, count })
}

impl Lifted for wit::Template {
    type Wire = records::Template;
    type Located = (records::Template, Items<WasmStr>);

    fn locate(template: Self::Wire, store: &mut StoreMut) -> Result<Self::Located> {
        let tags = find_items(&template.tags, Tags::EACH, usize::MAX, store)?;
        Ok((template, tags))
    }

    fn read<'a>(
        (template, tags): &Self::Located,
        store: &'a Store<'a>,
    ) -> Result<TemplateValue<'a>> {
        Ok(TemplateValue {
            tags: Tags::read(tags, store)?,
            kind: template.kind.to_str(store)?,
            name: template.name.to_str(store)?,
            model: template.model.to_str(store)?,
            material: template.material.to_str(store)?,
            position: template.position.into(),
            rotation: template.rotation.into(),
            scale: template.scale.into(),
            parent: template.parent,
            visible: template.visible,
            hitbox: template.hitbox.map(Into::into),
        })
    }
}

impl<T: Lifted> Lifted for Option<T> {
    type Wire = Option<T::Wire>;
    type Located = Option<T::Located>;

    #[inline]
    fn locate(wire: Self::Wire, store: &mut StoreMut) -> Result<Self::Located> {
        wire.map(|it| T::locate(it, store)).transpose()
    }

    #[inline]
    fn read<'a>(located: &Self::Located, store: &'a Store<'a>) -> Result<Self::Value<'a>> {
        located.as_ref().map(|it| T::read(it, store)).transpose()
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))+) => {$(
        impl<$($ty: Lifted),*> Lifted for ($($ty,)*) {
            type Wire = ($($ty::Wire,)*);
            type Located = ($($ty::Located,)*);

            #[inline]
            fn locate(_wire: Self::Wire, _store: &mut StoreMut) -> Result<Self::Located> {
                Ok(($($ty::locate(_wire.$index, _store)?,)*))
            }

            #[inline]
            fn read<'a>(_located: &Self::Located, _store: &'a Store<'a>) -> Result<Self::Value<'a>> {
                Ok(($($ty::read(&_located.$index, _store)?,)*))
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
