//! The syntax of a table.

/// Declares the keys of an object, as a constant with a [`Key`](super::key::Key) for each row.
///
/// ```text
/// table! {
///     const CLIP: ClipKeys {
///         /// Frames a second.
///         fps: f32 = Number::Positive, required;
///         /// Whether it starts again.
///         looping as "loop": bool = Bool, or true;
///         /// The clip that follows.
///         next: String = NAME, optional;
///     }
/// }
/// ```
///
/// A row has the schema's description, the key, its Rust type, its type in the file (one of
/// [`types`](super::types)) and what happens without it. Errors list the keys in this order.
macro_rules! table {
    (const $table:ident: $Keys:ident {$(
        #[doc = $about:literal]
        $key:ident $(as $name:literal)?: $Output:ty = $type:expr, $absent:ident $($default:expr)?;
    )*}) => {
        struct $Keys {
            $($key: $crate::table::key::Key<$Output, $crate::table::absent!($absent: $Output)>,)*
        }

        const $table: $Keys = $Keys {$(
            $key: $crate::table::key::Key {
                name: [$($name,)? stringify!($key)][0],
                about: $about,
                value_type: &$type,
                absent: $crate::table::absent!($absent $($default)?),
            },
        )*};

        impl $crate::table::Table for $Keys {
            const NAMES: &[&str] = &[$($table.$key.name),*];
            const ROWS: $crate::table::Rows = &[$(&$table.$key),*];
        }
    };
}

/// The type, or the value, that the end of a row stands for.
#[rustfmt::skip]
macro_rules! absent {
    (required $(: $Output:ty)?) => { $crate::table::key::Required };
    (optional $(: $Output:ty)?) => { $crate::table::key::Optional };
    (or: $Output:ty) => { $crate::table::key::Or<$Output> };
    (or $default:expr) => { $crate::table::key::Or(|| $default) };
}

/// Declares a public struct and its [`table!`] together.
///
/// ```text
/// record! {
///     /// A lamp.
///     pub struct Lamp, const LAMP: LampKeys, fn read_lamp {
///         /// Both a field and a key. This first line is the schema's description.
///         pub range: f32 = Number::Positive, or 10.0;
///         /// Only a key.
///         watts: f32 = Number::Positive, optional;
///         /// Only a field.
///         pub at: Location;
///     }
/// }
/// ```
///
/// With `fn`, it also writes the reader, here `read_lamp(object, at) -> Lamp`. That takes the
/// `value` of each key that is a field, in order, and has a parameter for each other field.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident, const $table:ident: $Keys:ident $(, fn $read:ident)? { $($rows:tt)* }
    ) => {
        // Row by row, this fills four lists: the struct's fields, the table's rows, the fields
        // that the reader reads, and those that it is given.
        record!(@sort [[$(#[$meta])*] $Name $table $Keys [$($read)?]] [] [] [] [] $($rows)*);
    };
    // A field and its key, whose type lacks the `Option`.
    (
        @sort $head:tt [$($fields:tt)*] [$($keys:tt)*] [$($read:tt)*] $given:tt
        #[doc = $about:literal] $(#[$more:meta])*
        pub $key:ident $(as $name:literal)?: Option<$Output:ty> = $type:expr, optional;
        $($rest:tt)*
    ) => {
        record!(@sort $head
            [$($fields)* #[doc = $about] $(#[$more])* pub $key: Option<$Output>,]
            [$($keys)* #[doc = $about] $key $(as $name)?: $Output = $type, optional;]
            [$($read)* $key] $given $($rest)*);
    };
    // Any other field and its key.
    (
        @sort $head:tt [$($fields:tt)*] [$($keys:tt)*] [$($read:tt)*] $given:tt
        #[doc = $about:literal] $(#[$more:meta])*
        pub $key:ident $(as $name:literal)?: $Output:ty = $type:expr, $absent:ident $($default:expr)?;
        $($rest:tt)*
    ) => {
        record!(@sort $head
            [$($fields)* #[doc = $about] $(#[$more])* pub $key: $Output,]
            [$($keys)* #[doc = $about] $key $(as $name)?: $Output = $type, $absent $($default)?;]
            [$($read)* $key] $given $($rest)*);
    };
    // Only a field.
    (
        @sort $head:tt [$($fields:tt)*] $keys:tt $read:tt [$($given:tt)*]
        $(#[$doc:meta])* pub $field:ident: $Type:ty;
        $($rest:tt)*
    ) => {
        record!(@sort $head [$($fields)* $(#[$doc])* pub $field: $Type,]
            $keys $read [$($given)* $field: $Type,] $($rest)*);
    };
    // Only a key.
    (
        @sort $head:tt $fields:tt [$($keys:tt)*] $read:tt $given:tt
        #[doc = $about:literal]
        $key:ident $(as $name:literal)?: $Output:ty = $type:expr, $absent:ident $($default:expr)?;
        $($rest:tt)*
    ) => {
        record!(@sort $head $fields
            [$($keys)* #[doc = $about] $key $(as $name)?: $Output = $type, $absent $($default)?;]
            $read $given $($rest)*);
    };
    // No rows are left.
    (
        @sort [[$($meta:tt)*] $Name:ident $table:ident $Keys:ident $reader:tt]
        [$($fields:tt)*] [$($keys:tt)*] $read:tt $given:tt
    ) => {
        $($meta)* pub struct $Name { $($fields)* }
        $crate::table::table!(const $table: $Keys { $($keys)* });
        record!(@reader $reader $Name $table $read $given);
    };
    (@reader [] $($unused:tt)*) => {};
    (@reader [$reader:ident] $Name:ident $table:ident [$($key:ident)*] [$($field:ident: $Type:ty,)*]) => {
        fn $reader(object: $crate::field::Object<'_>, $($field: $Type),*) -> $Name {
            $Name { $($key: $table.$key.value(object),)* $($field,)* }
        }
    };
}

pub(crate) use {absent, record, table};
