//! From the plain values that the imports return to a guest's results.

use vitrine_format::Projection;
use vitrine_runtime::engine::Fault;
use vitrine_runtime::wit::*;

use super::shape::Shape;
use super::writer::Writer;

type Stored = Result<(), Fault>;

pub trait Lower: Output + Shape {
    fn store(value: &Self::Value, to: &mut Writer) -> Stored;
}

macro_rules! simple {
    ($($($ty:ty),+ => |$it:ident, $to:ident| $store:expr;)+) => {$($(
        impl Lower for $ty {
            #[inline]
            fn store($it: &Self::Value, $to: &mut Writer) -> Stored {
                $to.within(Self::LAYOUT, |$to| {
                    $store;
                    Ok(())
                })
            }
        }
    )+)+};
}

#[inline(always)]
fn put_floats(floats: &[f32], to: &mut Writer) {
    for float in floats {
        to.put(float.to_le_bytes());
    }
}

fn put_camera(camera: &Camera, to: &mut Writer) {
    put_floats([camera.position, camera.look_at].as_flattened(), to);
    let (case, extent) = match camera.projection {
        Projection::Perspective { fov_deg } => (0, fov_deg),
        Projection::Orthographic { size } => (1, size),
    };
    to.put([case]);
    put_floats(&[extent, camera.near, camera.far], to);
}

fn put_pointer(pointer: &Pointer, to: &mut Writer) {
    const FLAGS: u8 = Pointer::LEFT | Pointer::RIGHT | Pointer::MIDDLE;
    for number in [pointer.x, pointer.y, pointer.wheel] {
        to.put(number.to_le_bytes());
    }
    for flags in [pointer.pressed, pointer.held, pointer.released] {
        to.put([flags & FLAGS]);
    }
}

simple! {
    bool => |it, to| to.put([u8::from(*it)]);
    u16, u32, u64, i32, f32, f64 => |it, to| to.put(it.to_le_bytes());
    Vec3, Quat, Color => |it, to| put_floats(it, to);
    Aabb => |it, to| put_floats([it.min, it.max].as_flattened(), to);
    Camera => |it, to| put_camera(it, to);
    Pointer => |it, to| put_pointer(it, to);
    Buttons => |it, to| for flags in [it.pressed, it.held, it.released] { to.put([flags]) };
    Newborn => |it, to| <(u32, u32)>::store(&(it.id, it.kind), to)?;
    Text => |it, to| to.put_text(it)?;
    WordList, Bytes => |it, to| to.plain_list(it).map(|list| to.put_pointer(list))?;
    Texts => |it, to| {
        let list = to.list(it, Text::LAYOUT, |text, to| to.put_text(text))?;
        to.put_pointer(list)
    };
    Vec<Newborn> => |it, to| put_list::<Newborn>(it, to)?;
    Vec<(i32, i32)> => |it, to| put_list::<(i32, i32)>(it, to)?;
}

fn put_list<T: Lower>(items: &[T::Value], to: &mut Writer) -> Stored {
    let list = to.list(items, T::LAYOUT, T::store)?;
    to.put_pointer(list);
    Ok(())
}

impl<T: Lower> Lower for Option<T> {
    #[inline]
    fn store(value: &Self::Value, to: &mut Writer) -> Stored {
        to.within(Self::LAYOUT, |to| {
            to.put_case(value.is_some(), Self::LAYOUT);
            value.as_ref().map_or(Ok(()), |it| T::store(it, to))
        })
    }
}

impl<T: Lower> Lower for Result<T, Text> {
    fn store(value: &Self::Value, to: &mut Writer) -> Stored {
        to.within(Self::LAYOUT, |to| {
            to.put_case(value.is_err(), Self::LAYOUT);
            match value {
                Ok(it) => T::store(it, to),
                Err(text) => to.put_text(text),
            }
        })
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))+) => {$(
        impl<$($ty: Lower),*> Lower for ($($ty,)*) {
            #[inline]
            fn store(_value: &Self::Value, to: &mut Writer) -> Stored {
                to.within(Self::LAYOUT, |_to| {
                    $($ty::store(&_value.$index, _to)?;)*
                    Ok(())
                })
            }
        }
    )+};
}

tuples! {
    ()
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
}
