//! Tiled's and LDtk's files, as maps.

mod document;
mod draft;
mod ldtk;
mod names;
mod outline;
mod textures;
mod tiled;

use std::collections::BTreeMap;
use std::rc::Rc;

use vitrine_format::{
    AssetKind, FileError, FileErrors, Files, FilesError, LeftOut, Location, MAX_JSON_BYTES,
    NAME_RULE, PixelMap, imported_name, is_name, quote, stem,
};

use self::document::{Document, Node};
use self::textures::Textures;
use crate::source::Source;

const TILED: [&str; 2] = [".tmx", ".tmj"];
const SUFFIXES: [&str; 3] = [".tmx", ".tmj", ".ldtk"];

/// The most cells and pixels that are worked on, for all maps.
const MOST_WORK: u64 = 16 * PixelMap::MAX_CELLS;

type Result<T, E = FileError> = std::result::Result<T, E>;

/// What the maps of one project share while they are converted.
struct Importer<'a> {
    source: &'a mut Source,
    textures: Textures,
    documents: BTreeMap<String, Rc<Document>>,
    /// The file that has each name.
    names: BTreeMap<String, String>,
    /// The files that gave no map, or not all of theirs, and why.
    passed_over: Vec<LeftOut>,
    made_bytes: u64,
    work: u64,
}

pub fn convert_all(source: &mut Source) -> Result<(), FilesError> {
    let mut paths = source.paths(AssetKind::Map, &SUFFIXES);
    paths.retain(|path| !is_backup(path));
    if paths.is_empty() {
        return Ok(());
    }
    // A name goes first to our own files, then to one that spells it exactly, and then to the
    // original of an export.
    paths.sort_by_key(|path| {
        let is_exact = stem(path, &SUFFIXES).is_some_and(is_name);
        let is_export = stem(path, &[".tmj"]).is_some();
        (!is_exact, path.matches('/').count(), is_export)
    });
    let own = source.files.iter().filter_map(|(path, _)| {
        let name = AssetKind::Map.name_of(path)?;
        let folder = format!("{}/{}/", source.manifest.assets, AssetKind::Map.folder());
        path.starts_with(&folder)
            .then(|| (name.to_owned(), path.to_owned()))
    });
    let mut importer = Importer {
        names: own.collect(),
        textures: Textures::new(source),
        documents: BTreeMap::new(),
        passed_over: Vec::new(),
        made_bytes: 0,
        work: 0,
        source,
    };
    let mut errors = FileErrors::default();
    for path in &paths {
        let name = imported_name(stem(path, &SUFFIXES).unwrap_or_default());
        let converted = if stem(path, &TILED).is_none() {
            ldtk::convert(&mut importer, path, &name)
        } else {
            tiled::convert(&mut importer, path, &name)
        };
        // Many maps may share a bad tileset.
        if let Some(error) = converted.err().filter(|it| !errors.errors.contains(it)) {
            errors.add(|| error);
        }
    }
    let passed_over = importer.passed_over;
    source.leave_out(passed_over.into_iter());
    Ok(errors.into_result()?)
}

/// LDtk keeps copies of a project beside it, and their paths lead nowhere.
fn is_backup(path: &str) -> bool {
    stem(path, &[".backup.ldtk"]).is_some()
        || stem(path, &[".ldtk"]).is_some() && path.split('/').any(|part| part == "backups")
}

impl Importer<'_> {
    /// Takes a map's name for a file, unless it is taken or is no name.
    fn claim(&mut self, name: &str, path: &str) -> bool {
        let why = match self.names.get(name) {
            Some(first) => format!("the map {name:?} is {}; rename one", quote(first)),
            None if is_name(name) => return self.names.insert(name.into(), path.into()).is_none(),
            None => format!("{} is not a name, so rename it; {NAME_RULE}", quote(name)),
        };
        self.passed_over.push(LeftOut {
            path: path.into(),
            fault: Some(why),
        });
        false
    }

    /// Counts a grid of cells or pixels that is to be worked on. A few bytes can ask for millions.
    fn spend(&mut self, by: Node, [width, height]: [u32; 2]) -> Result<()> {
        self.work = (self.work).saturating_add(u64::from(width) * u64::from(height));
        if self.work > MOST_WORK {
            return Err(by.error(format_args!(
                "the project's maps have more than the {MOST_WORK} cells and converted pixels allowed; use fewer or smaller ones"
            )));
        }
        Ok(())
    }

    fn add(&mut self, name: &str, map: &PixelMap) -> Result<()> {
        let refusal = |why: String| FileError::new(&map.source, Location::START, why);
        map.check().map_err(refusal)?;
        let text = serde_json::to_vec(map).map_err(|error| refusal(error.to_string()))?;
        if text.len() as u64 > MAX_JSON_BYTES {
            return Err(refusal(draft::TOO_LARGE.into()));
        }
        let path = format!("{}/{name}.map.json", AssetKind::Map.folder());
        self.make(&path, text).map_err(refusal)
    }

    /// Adds a file to the assets folder.
    fn make(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.made_bytes += bytes.len() as u64;
        if self.made_bytes > Files::MAX_BYTES {
            return Err(format!(
                "it takes the project past the {} bytes allowed",
                Files::MAX_BYTES
            ));
        }
        let path = format!("{}/{path}", self.source.manifest.assets);
        self.source.made.push((path, bytes));
        Ok(())
    }
}
