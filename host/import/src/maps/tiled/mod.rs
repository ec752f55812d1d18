//! Tiled's maps: `.tmx` and `.tmj`, with their tilesets and templates in either form.

mod cells;
mod layers;
mod layout;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::rc::Rc;

use vitrine_format::PixelMap;

use self::layout::Layout;
use self::tilesets::Tileset;
pub use self::xml::from_xml;
use super::document::{Document, Node};
use super::draft::Draft;
use super::names::Names;
use super::{Importer, Result};

const NEWEST: [u32; 2] = [1, 12];
/// The bits of a cell's number that are not its flips.
const ID_BITS: u32 = (1 << 28) - 1;

/// One map, while it is converted.
struct Converter<'a, 'b> {
    importer: &'a mut Importer<'b>,
    draft: Draft,
    layout: Layout,
    /// Each with its first id in this map, rising.
    tilesets: Vec<(u32, Rc<Tileset>)>,
    /// Those in files of their own, by path.
    external: BTreeMap<String, Rc<Tileset>>,
    /// The index of each tile that has been added, by its tileset's name and its id there.
    tiles: BTreeMap<(Rc<str>, u32), u32>,
    tileset_names: Names,
    /// By id.
    object_names: BTreeMap<u32, String>,
    /// The classes of the editor's project, by name.
    classes: BTreeMap<String, Rc<Document>>,
}

pub fn convert(importer: &mut Importer, path: &str, name: &str) -> Result<()> {
    // A file that gives no map may be damaged.
    let document = importer.open(path);
    let is_rules = document
        .as_ref()
        .is_ok_and(|it| has_built_in_tiles(it.root()));
    if is_rules || !importer.claim(name, path) {
        return Ok(());
    }
    let map = read_map(importer, path, document?.root())?;
    importer.add(name, &map)
}

/// Only rules for automapping use a tileset that is inside the editor.
fn has_built_in_tiles(root: Node) -> bool {
    let mut sources = root.list("tilesets").map(|it| it.text("source"));
    sources.any(|it| it.starts_with(":/") || it.starts_with("qrc:/"))
}

fn read_map(importer: &mut Importer, path: &str, root: Node) -> Result<PixelMap> {
    check_file(root, "map")?;
    let mut draft = Draft::new(path, importer.source.manifest.pixels_per_unit);
    let layers = layers::gather(root)?;
    let layout = Layout::new(
        root,
        layers.iter().flat_map(|it| &it.chunks),
        &mut draft.map,
    )?;
    let mut converter = Converter {
        classes: properties::classes(importer, path)?,
        importer,
        draft,
        layout,
        tilesets: Vec::new(),
        external: BTreeMap::new(),
        tiles: BTreeMap::new(),
        tileset_names: Names::default(),
        object_names: BTreeMap::new(),
    };
    converter.read_tilesets(root)?;
    let objects = converter.name_objects(&layers)?;
    converter.add_marked_tiles()?;
    for (layer, objects) in layers.iter().zip(objects) {
        converter.add_layer(root, layer, &objects)?;
    }
    let props = converter.properties(class_of(root), &[root])?;
    let mut draft = converter.draft;
    draft.map.props = draft.props(root, props)?;
    draft.map.background = root.color("backgroundcolor")?.map(|[r, g, b, _]| [r, g, b]);
    Ok(draft.finish())
}

/// Checks that a file is a `map`, a `tileset` or a `template`, of a version that is known.
fn check_file(root: Node, wanted: &str) -> Result<()> {
    if !root.value.is_object() || !["", wanted].contains(&root.text("type")) {
        return Err(root.error(format_args!("it is not a {wanted} of Tiled's")));
    }
    root.check_version("version", "Tiled", NEWEST)
}

/// The class of a map or a layer.
fn class_of(node: Node<'_>) -> &str {
    node.text("class")
}

/// The class of a tile or an object, which only Tiled 1.9 calls that.
fn type_of(node: Node<'_>) -> &str {
    Some(node.text("type"))
        .filter(|it| !it.is_empty())
        .unwrap_or(class_of(node))
}
