//! Which of a project's files are its assets, and why the others are not. Paths alone decide.

use std::collections::BTreeMap;

use crate::{
    AssetKind, FileError, FileErrors, Location,
    asset::{data_path, imported_name, stem},
    text::{NAME_RULE, is_name, quote},
};

/// The path of each asset, by kind and name.
pub(crate) type Index = [BTreeMap<String, String>; AssetKind::ALL.len()];

/// Formats that yield a name to any other. Games were made while they were not imported.
const LAST_TO_BE_NAMED: [&str; 4] = [".jpg", ".jpeg", ".flac", ".mp3"];

/// Whether a file is of a format that yields its name, and its room, to any other.
pub fn yields_to_others(path: &str) -> bool {
    stem(path, &LAST_TO_BE_NAMED).is_some()
}

/// A file under the assets folder that no game can use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Its path in the project.
    pub path: String,
    /// Why, if it looks as if it was meant as an asset. An editor's own file does not.
    pub fault: Option<String>,
}

impl LeftOut {
    /// The warning that it deserves, if any.
    pub fn warning(&self) -> Option<FileError> {
        let why = format!("ignored: {}", self.fault.as_ref()?);
        Some(FileError::new(&self.path, Location::START, why))
    }
}

#[derive(Default)]
pub(crate) struct Catalog {
    pub index: Index,
    pub errors: FileErrors,
    /// An asset may still name one of these by its path.
    pub unnamed: Vec<LeftOut>,
}

impl Catalog {
    /// Sorts out those of `paths`, which are in order, that lie under the folder `assets`.
    /// Data files are no assets, whatever their suffixes.
    pub fn of<'a>(paths: impl Iterator<Item = &'a str>, assets: &str) -> Self {
        let mut catalog = Self::default();
        let mut imports = Vec::new();
        for path in paths.filter(|path| data_path(path, assets).is_none()) {
            let inside = path
                .strip_prefix(assets)
                .and_then(|rest| rest.strip_prefix('/'));
            let Some(inside) = inside.filter(|it| !it.split('/').any(|part| part.starts_with('.')))
            else {
                continue;
            };
            let is_in = |kind: AssetKind| inside.split('/').next() == Some(kind.folder());
            let mut kinds = AssetKind::ALL.into_iter();
            let claim = kinds
                .find_map(|kind| Some((kind, kind.name_of(path).or(kind.imported_stem(path))?)));
            match claim {
                None => catalog.leave_out(path, foreign_format(path, is_in)),
                Some((kind, _)) if !is_in(kind) => {
                    let why = format!("a {kind} belongs in {assets}/{}", kind.folder());
                    catalog.leave_out(path, Some(why));
                }
                Some((kind, name)) if kind.name_of(path).is_some() => {
                    catalog.add_own(kind, name, path)
                }
                Some((kind, stem)) => imports.push((kind, stem, path)),
            }
        }
        // A name goes first to our own files, then to a file that spells it exactly.
        imports.sort_by_key(|&(_, spelling, path)| {
            (
                yields_to_others(path),
                !is_name(spelling),
                path.matches('/').count(),
            )
        });
        for (kind, stem, path) in imports {
            catalog.add_import(kind, imported_name(stem), path);
        }
        catalog.unnamed.sort_by(|a, b| a.path.cmp(&b.path));
        catalog
    }

    fn leave_out(&mut self, path: &str, fault: Option<String>) {
        let path = path.to_owned();
        self.unnamed.push(LeftOut { path, fault });
    }

    fn add_import(&mut self, kind: AssetKind, name: String, path: &str) {
        let names = &mut self.index[kind as usize];
        let why = match names.get(&name) {
            Some(first) => format!("the {kind} {name:?} is {}; rename one", quote(first)),
            None if is_name(&name) => return drop(names.insert(name, path.to_owned())),
            None => no_name(&name),
        };
        self.leave_out(path, Some(why));
    }

    fn add_own(&mut self, kind: AssetKind, name: &str, path: &str) {
        let names = &mut self.index[kind as usize];
        let why = match names.get(name) {
            Some(first) => format!(
                "the {kind} {name:?} is also in {}; rename one",
                quote(first)
            ),
            None if is_name(name) => return drop(names.insert(name.to_owned(), path.to_owned())),
            None => no_name(name),
        };
        self.errors
            .add(|| FileError::new(path, Location::START, why));
    }
}

fn no_name(name: &str) -> String {
    format!(
        "{} is not a name, so rename the file; {NAME_RULE}",
        quote(name)
    )
}

/// What is wrong with a file that has none of our suffixes, if it seems to be meant as an asset.
fn foreign_format(path: &str, is_in: impl Fn(AssetKind) -> bool) -> Option<String> {
    let kinds = AssetKind::ALL.into_iter();
    if let Some(wanted) = kinds.clone().find_map(|kind| kind.conversion_for(path)) {
        return Some(format!(
            "this format is not imported; convert it to {wanted}"
        ));
    }
    let kind = kinds
        .clone()
        .find(|&kind| is_in(kind) && stem(path, &[".json"]).is_some())?;
    let [suffix, _] = kind.own_suffixes()?;
    Some(format!("the file of a {kind} ends in {suffix}; rename it"))
}
