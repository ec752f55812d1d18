//! Aseprite's files, as sheets.
//!
//! The crates for this format ignore z-indices and flipped tiles, and inflate without a bound.

mod blend;
mod document;
mod fault;
mod flatten;
mod parse;
mod reader;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};

use vitrine_format::{
    AssetKind, FileError, FileErrors, Files, FilesError, LeftOut, Location, NAME_RULE, Project,
    imported_name, is_name, quote, stem,
};

pub(crate) use self::fault::Budget;
use self::fault::{Fault, area};
use self::flatten::Flattener;
use crate::source::Source;

const SUFFIXES: [&str; 2] = [".aseprite", ".ase"];

/// Makes a texture of each Aseprite file whose name is free. Like a JPEG, one that cannot be
/// converted is an error only if an asset names it.
pub fn convert_all(source: &mut Source) -> Result<(), FilesError> {
    let mut paths = source.paths(AssetKind::Texture, &SUFFIXES);
    let spelling = |path: &str| stem(path, &SUFFIXES).unwrap_or_default().to_owned();
    paths.sort_by_cached_key(|path| (!is_name(&spelling(path)), path.matches('/').count()));
    let taken = texture_names(source);
    let mut named = BTreeMap::<String, String>::new();
    let mut faults = BTreeMap::new();
    let mut budget = Budget::default();
    for path in paths {
        let name = imported_name(&spelling(&path));
        // An original may lie beside what was exported from it.
        if taken.contains(&name) {
            continue;
        }
        let converted = match named.get(&name) {
            Some(first) => Err(format!(
                "the texture {name:?} is {}; rename one",
                quote(first)
            )),
            None if is_name(&name) => {
                named.insert(name.clone(), path.clone());
                convert(source, &path, &name, &mut budget).map_err(|fault| fault.to_string())
            }
            None => Err(format!(
                "{} is not a name, so rename the file; {NAME_RULE}",
                quote(&name)
            )),
        };
        faults.extend(converted.err().map(|why| (path, why)));
    }
    if faults.is_empty() {
        return Ok(());
    }
    let mut errors = FileErrors::default();
    for name in needed_textures(&source.files) {
        if let Some((path, why)) = named.get(&name).and_then(|it| faults.get_key_value(it)) {
            errors.add(|| FileError::new(path, Location::START, why));
        }
    }
    source.leave_out(faults.into_iter().map(|(path, why)| LeftOut {
        path,
        fault: Some(why),
    }));
    Ok(errors.into_result()?)
}

/// The first frame of an Aseprite file, as a PNG. `path` labels the error.
///
/// # Errors
/// If the file is damaged or too large.
pub fn first_frame_png(path: &str, bytes: &[u8]) -> Result<Vec<u8>, FileError> {
    first_frame_within(path, bytes, &mut Budget::default())
}

pub(crate) fn first_frame_within(
    path: &str,
    bytes: &[u8],
    budget: &mut Budget,
) -> Result<Vec<u8>, FileError> {
    let mut png = || {
        let document = parse::document(bytes)?;
        budget.take_texels(area(document.size))?;
        let pixels = Flattener::new(&document, budget).next_frame()?;
        sheet::png(document.size, &pixels)
    };
    png().map_err(|fault| FileError::new(path, Location::START, fault.to_string()))
}

fn convert(source: &mut Source, path: &str, name: &str, budget: &mut Budget) -> Result<(), Fault> {
    let bytes = source.read(path)?;
    let document = parse::document(&bytes)?;
    let grid = sheet::grid(&document)?;
    // No asset is looked for in a folder whose name starts with a dot.
    let image = format!("textures/.sheets/{name}.png");
    let texture = sheet::texture_file(&document, grid, path, &image)?;
    let picture = sheet::picture(&document, grid, budget)?;
    let assets = &source.manifest.assets;
    source.made.extend([
        (format!("{assets}/textures/{name}.tex.json"), texture),
        (format!("{assets}/{image}"), picture),
    ]);
    Ok(())
}

/// The names of the textures that needed no converting.
fn texture_names(source: &Source) -> BTreeSet<String> {
    let folder = format!("{}/textures/", source.manifest.assets);
    let paths = source.files.iter().map(|(path, _)| path);
    let name = |path| (AssetKind::Texture.name_of(path)).or(stem(path, &[".png", ".jpg", ".jpeg"]));
    let own = paths.filter(|path| path.starts_with(&folder));
    own.filter_map(name).map(imported_name).collect()
}

/// The textures that a project's assets name. One with other errors names none.
fn needed_textures(files: &Files) -> BTreeSet<String> {
    let project = Project::load(files.clone());
    let names = project.iter().flat_map(Project::needed_textures);
    names.map(str::to_owned).collect()
}
