//! A file of named whole numbers, such as the limits.

use crate::{error::FileErrors, source};

/// Reads an object whose keys are among `known` and whose values are whole numbers. The file's
/// tag may be left out.
pub fn parse_counts(
    file: &str,
    bytes: &[u8],
    tag: &str,
    known: &[&'static str],
) -> Result<Vec<(&'static str, u64)>, FileErrors> {
    source::read(file, bytes, |root| {
        let object = match root.any_object()?.get("vitrine") {
            Some(_) => root.tagged_root(tag, known)?,
            None => root.object(&[known, &["$schema"]].concat())?,
        };
        let read = |&name: &&'static str| Some((name, object.get(name)?.integer(0..=u64::MAX)?));
        Some(known.iter().filter_map(read).collect())
    })
}
