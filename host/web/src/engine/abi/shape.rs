//! The size and the spelling of each of the WIT's types.

use vitrine_runtime::wit::*;

/// How a type lies in memory, and how many core values it is as an argument.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
    pub flat: usize,
}

const fn greater(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

impl Layout {
    const fn scalar(size: usize) -> Self {
        Self {
            size,
            align: size,
            flat: 1,
        }
    }

    const fn record(mut fields: &[Self]) -> Self {
        let mut all = Self {
            size: 0,
            align: 1,
            flat: 0,
        };
        while let [field, rest @ ..] = fields {
            all.size = all.size.next_multiple_of(field.align) + field.size;
            all.align = greater(all.align, field.align);
            all.flat += field.flat;
            fields = rest;
        }
        all.size = all.size.next_multiple_of(all.align);
        all
    }

    const fn either(a: Self, b: Self) -> Self {
        let payload = Self {
            size: greater(a.size, b.size),
            align: greater(a.align, b.align),
            flat: greater(a.flat, b.flat),
        };
        Self::record(&[Self::scalar(1), payload])
    }
}

/// An address and a length.
const POINTER: Layout = <(u32, u32)>::LAYOUT;

pub trait Shape {
    const LAYOUT: Layout;

    /// As [`Function::signature`](vitrine_rewrite::lodging::Function::signature) has it.
    fn spelling() -> String;
}

/// That of a function which takes the tuple `P`.
pub fn signature<P: Shape, R: Shape>() -> String {
    match R::LAYOUT.flat {
        0 => P::spelling(),
        _ => join(&[&P::spelling(), "->", &R::spelling()]),
    }
}

/// `format!` would repeat its code for every import.
#[inline(never)]
fn join(parts: &[&str]) -> String {
    parts.concat()
}

/// A label, and what spells its type.
type Part = (&'static str, fn() -> String);

#[inline(never)]
fn group(open: &str, parts: &[Part], close: &str) -> String {
    let parts: Vec<_> = parts
        .iter()
        .map(|(label, ty)| join(&[label, &ty()]))
        .collect();
    join(&[open, &parts.join(","), close])
}

macro_rules! plain {
    ($($ty:ty => $layout:expr, $spelling:expr;)+) => {$(
        impl Shape for $ty {
            const LAYOUT: Layout = $layout;

            fn spelling() -> String {
                $spelling.into()
            }
        }
    )+};
}

/// The flags `buttons`.
pub struct ButtonFlags;
/// The flags `pointer-buttons`.
pub struct PointerFlags;
/// The variant `projection`.
pub struct Lens;

plain! {
    bool => Layout::scalar(1), "bool";
    u16 => Layout::scalar(2), "u16";
    u32 => Layout::scalar(4), "u32";
    u64 => Layout::scalar(8), "u64";
    i32 => Layout::scalar(4), "s32";
    f32 => Layout::scalar(4), "f32";
    f64 => Layout::scalar(8), "f64";
    Text => POINTER, "string";
    Json => POINTER, "string";
    LastWords => POINTER, "string";
    Name => POINTER, "string";
    Texts => POINTER, "list<string>";
    WordList => POINTER, "list<u32>";
    Bytes => POINTER, "list<u8>";
    LogLevel => Layout::scalar(1), "enum{debug,info,warning,error}";
    ButtonFlags => Layout::scalar(1), "flags{up,down,left,right,a,b,select,cancel}";
    PointerFlags => Layout::scalar(1), "flags{left,right,middle}";
    Lens => Layout::either(f32::LAYOUT, f32::LAYOUT), "variant{perspective:f32,orthographic:f32}";
}

macro_rules! records {
    ($($ty:ty { $($name:literal: $field:ty),+ })+) => {$(
        impl Shape for $ty {
            const LAYOUT: Layout = Layout::record(&[$(<$field>::LAYOUT),+]);

            fn spelling() -> String {
                group("record{", &[$((concat!($name, ":"), <$field>::spelling)),+], "}")
            }
        }
    )+};
}

records! {
    Vec3 { "x": f32, "y": f32, "z": f32 }
    Quat { "x": f32, "y": f32, "z": f32, "w": f32 }
    Color { "r": f32, "g": f32, "b": f32, "a": f32 }
    Aabb { "min": Vec3, "max": Vec3 }
    Area { "column": u32, "row": u32, "columns": u32, "rows": u32 }
    Newborn { "id": u32, "kind": u32 }
    Camera { "position": Vec3, "look-at": Vec3, "projection": Lens, "near": f32, "far": f32 }
    Buttons { "pressed": ButtonFlags, "held": ButtonFlags, "released": ButtonFlags }
    Pointer {
        "x": i32, "y": i32, "wheel": i32,
        "pressed": PointerFlags, "held": PointerFlags, "released": PointerFlags
    }
    MeshPart {
        "positions": WordList, "normals": WordList, "uvs": WordList, "colors": WordList,
        "indices": WordList, "material": Text
    }
    Template {
        "kind": Text, "name": Text, "model": Text, "material": Text,
        "position": Vec3, "rotation": Quat, "scale": Vec3,
        "parent": Option<u32>, "tags": Tags, "visible": bool, "hitbox": Option<Aabb>
    }
}

impl<T: Shape> Shape for Vec<T> {
    const LAYOUT: Layout = POINTER;

    fn spelling() -> String {
        join(&["list<", &T::spelling(), ">"])
    }
}

impl<T: Shape, const EACH: u64, const MOST: usize> Shape for List<T, EACH, MOST> {
    const LAYOUT: Layout = POINTER;

    fn spelling() -> String {
        Vec::<T>::spelling()
    }
}

impl<T: Shape> Shape for Option<T> {
    const LAYOUT: Layout = Layout::either(<()>::LAYOUT, T::LAYOUT);

    fn spelling() -> String {
        join(&["option<", &T::spelling(), ">"])
    }
}

impl<T: Shape> Shape for Result<T, Text> {
    const LAYOUT: Layout = Layout::either(T::LAYOUT, POINTER);

    fn spelling() -> String {
        let ok = (T::LAYOUT.flat > 0).then(T::spelling);
        join(&["result<", &ok.unwrap_or_default(), ",string>"])
    }
}

macro_rules! tuples {
    ($(($($ty:ident),*))+) => {$(
        impl<$($ty: Shape),*> Shape for ($($ty,)*) {
            const LAYOUT: Layout = Layout::record(&[$($ty::LAYOUT),*]);

            fn spelling() -> String {
                group("(", &[$(("", $ty::spelling)),*], ")")
            }
        }
    )+};
}

tuples! {
    () (A) (A, B) (A, B, C) (A, B, C, D) (A, B, C, D, E) (A, B, C, D, E, F) (A, B, C, D, E, F, G)
}
