//! Makes a texture of each image that a map shows, wherever in the project it lies.

use std::collections::BTreeMap;

use vitrine_assets::Image;
use vitrine_format::{AssetKind, imported_name, quote, stem};

use super::document::Node;
use super::names::{Names, joined, name_of};
use super::{Importer, Result};
use crate::aseprite::{Budget, first_frame_within};
use crate::source::Source;

const ASEPRITE: [&str; 2] = [".aseprite", ".ase"];
const IMAGES: [&str; 3] = [".png", ".jpg", ".jpeg"];

#[derive(Clone)]
pub struct Texture {
    pub name: String,
    pub size: [u32; 2],
}

pub struct Textures {
    names: Names,
    /// The name of each image that is a texture already.
    own: BTreeMap<String, String>,
    /// By path and by the colour that is made clear.
    known: BTreeMap<(String, Option<[u8; 4]>), Texture>,
    aseprite: Budget,
}

impl Textures {
    pub fn new(source: &Source) -> Self {
        let folder = format!(
            "{}/{}/",
            source.manifest.assets,
            AssetKind::Texture.folder()
        );
        let made = source.made.iter().map(|(path, _)| path.as_str());
        let mut claims: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for path in source.files.iter().map(|(path, _)| path).chain(made) {
            let name = AssetKind::Texture.name_of(path).or(stem(path, &IMAGES));
            if let Some(name) = name.filter(|_| path.starts_with(&folder)) {
                claims.entry(imported_name(name)).or_default().push(path);
            }
        }
        let mut names = Names::default();
        let mut own = BTreeMap::new();
        for (name, paths) in claims {
            if let [path] = paths[..]
                && vitrine_format::is_name(&name)
            {
                own.insert(path.to_owned(), name.clone());
            }
            names.reserve(name);
        }
        Self {
            names,
            own,
            known: BTreeMap::new(),
            aseprite: Budget::default(),
        }
    }
}

impl Importer<'_> {
    /// The texture of the image that a node names under `key`, with one colour made clear.
    pub fn texture(&mut self, by: Node, key: &str, clear: Option<[u8; 4]>) -> Result<Texture> {
        let known = (by.path(key, "image")?, clear);
        if let Some(texture) = self.textures.known.get(&known) {
            return Ok(texture.clone());
        }
        let path = &known.0;
        let mut bytes = self.read(by, path, "image")?;
        if stem(path, &ASEPRITE).is_some() {
            bytes = first_frame_within(path, &bytes, &mut self.textures.aseprite)?;
        }
        let texture = self.add_texture(by, (path, bytes), clear)?;
        self.textures.known.insert(known, texture.clone());
        Ok(texture)
    }

    /// Makes a texture of a PNG or JPEG file.
    pub fn add_texture(
        &mut self,
        by: Node,
        (path, mut bytes): (&str, Vec<u8>),
        clear: Option<[u8; 4]>,
    ) -> Result<Texture> {
        let refusal = |why| by.error(format_args!("the image {} is unusable: {why}", quote(path)));
        let size = Image::size_in(&bytes).map_err(refusal)?;
        if let Some(name) = self.textures.own.get(path).filter(|_| clear.is_none()) {
            let name = name.clone();
            return Ok(Texture { name, size });
        }
        if let Some([r, g, b, _]) = clear {
            self.spend(by, size)?;
            let mut image = Image::decode(&bytes).map_err(refusal)?;
            let key = u32::from_be_bytes([255, r, g, b]);
            let keyed = image.pixels.iter_mut().filter(|it| **it == key);
            keyed.for_each(|it| *it = 0);
            bytes = image.encode_png();
        }
        let file = path.rsplit('/').next().unwrap_or_default();
        let name = name_of(file.rsplit_once('.').map_or(file, |it| it.0));
        let name = joined(name.as_deref().unwrap_or("image"), "-tiles");
        let name = self.textures.names.take(&name, "tiles");
        // A texture's content tells its format.
        let made = self.make(
            &format!("{}/{name}.png", AssetKind::Texture.folder()),
            bytes,
        );
        made.map_err(|why| by.error(why))?;
        Ok(Texture { name, size })
    }
}
