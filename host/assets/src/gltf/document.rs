//! A file's JSON and buffers.

use std::borrow::Cow;

use gltf_json::{self as json, Index};
use serde::{Deserialize, de::DeserializeOwned};
use vitrine_format::{
    Project, escape,
    gltf::{slice, split},
    quote,
};

use super::uri::{self, Resource};
use crate::budget::Budget;

const SUPPORTED_EXTENSIONS: [&str; 6] = [
    // Lights are left out, and no mesh needs them.
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// Parsed JSON is far larger than its text, so these bound its memory.
const MAX_OBJECTS: usize = 500_000;
const MAX_VALUES: usize = 4_000_000;

const STEPS_TO_RESOLVE_A_URI: u64 = 4096;

/// The parts of a file that make a model. Cameras and the like are never read, and animations only
/// later, so neither can spoil it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<json::Accessor>,
    buffer_views: Vec<json::buffer::View>,
    buffers: Vec<json::Buffer>,
    pub materials: Vec<json::Material>,
    pub textures: Vec<json::Texture>,
    pub samplers: Vec<json::texture::Sampler>,
    pub images: Vec<json::Image>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asset {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<Index<json::Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Skin {
    pub joints: Vec<Index<json::Node>>,
    pub inverse_bind_matrices: Option<Index<json::Accessor>>,
}

/// Enough to tell whether the rest can be understood.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Header {
    asset: Asset,
    extensions_required: Vec<String>,
}

pub(super) struct Document<'a> {
    pub root: Root,
    /// What it has taken of the budget's memory.
    pub held_bytes: u64,
    text: &'a [u8],
    pub path: &'a str,
    project: &'a Project,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    pub fn parse(
        path: &'a str,
        bytes: &'a [u8],
        project: &'a Project,
        budget: &mut Budget,
    ) -> Result<Self, String> {
        let (text, binary) = split(bytes).map_err(|error| error.to_string())?;
        let (root, held_bytes) = parse_json(text, budget)?;
        budget.work(root.buffers.len() as u64 * STEPS_TO_RESOLVE_A_URI)?;
        let mut document = Self {
            root,
            held_bytes,
            text,
            path,
            project,
            buffers: Vec::new(),
        };
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let bytes = document.buffer(buffer, binary.filter(|_| index == 0));
            document
                .buffers
                .push(bytes.map_err(|msg| format!("buffers[{index}]: {msg}"))?);
        }
        Ok(document)
    }

    fn buffer(
        &self,
        buffer: &json::Buffer,
        binary: Option<&'a [u8]>,
    ) -> Result<Cow<'a, [u8]>, String> {
        let (holder, bytes) = match &buffer.uri {
            Some(uri) => {
                let Resource { path, bytes } = self.resource(uri)?;
                (
                    path.map_or("its data URI".into(), |path| quote(&path)),
                    bytes,
                )
            }
            None => (
                "the binary chunk".into(),
                binary
                    .ok_or("has no uri, and there is no binary chunk for it")?
                    .into(),
            ),
        };
        let needed = buffer.byte_length.0;
        match bytes.len() as u64 {
            found if found >= needed => Ok(bytes),
            0 => Err(format!(
                "{holder} is empty, but should have {needed} bytes; export it again"
            )),
            found => Err(format!(
                "{holder} has {found} bytes, but should have {needed}; export it again"
            )),
        }
    }

    /// Reads more of the JSON than [`Root`] holds.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_slice(self.text).map_err(invalid)
    }

    pub fn resource(&self, uri: &str) -> Result<Resource<'a>, String> {
        uri::open(uri, self.path, self.project)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), String> {
        let view = element(&self.root.buffer_views, index, "bufferViews")?;
        let buffer = element(
            &self.buffers,
            Index::new(view.buffer.value() as u32),
            "buffers",
        )?;
        let bytes = slice(
            buffer,
            view.byte_offset.unwrap_or_default().0,
            view.byte_length.0,
        );
        let bytes =
            bytes.ok_or_else(|| format!("bufferViews[{index}] runs past the end of its buffer"))?;
        Ok((
            bytes,
            view.byte_stride
                .map(|stride| stride.0)
                .filter(|&stride| stride != 0),
        ))
    }
}

pub(super) fn element<'a, T>(list: &'a [T], index: Index<T>, name: &str) -> Result<&'a T, String> {
    list.get(index.value())
        .ok_or_else(|| format!("there is no {name}[{index}]; the file has {}", list.len()))
}

fn parse_json(text: &[u8], budget: &mut Budget) -> Result<(Root, u64), String> {
    let count = |marks: [u8; 2]| {
        text.iter()
            .filter(|&&byte| byte == marks[0] || byte == marks[1])
            .count()
    };
    let (objects, values) = (count(*b"{{"), count(*b",["));
    if objects > MAX_OBJECTS || values > MAX_VALUES {
        return Err(format!(
            "the JSON has more than {MAX_OBJECTS} objects or {MAX_VALUES} values; split the model"
        ));
    }
    budget.work((text.len() + 128 * objects + 16 * values) as u64)?;
    // Data URIs are held as text, and again decoded.
    let held_bytes = (2 * text.len() + 1024 * objects + 64 * values) as u64;
    budget.take_bytes(held_bytes)?;
    let Header {
        asset,
        extensions_required,
    } = serde_json::from_slice(text).map_err(invalid)?;
    if !asset.version.starts_with("2.") {
        return Err(format!(
            "asset.version: must be \"2.0\", not {}; export it as glTF 2.0",
            quote(&asset.version)
        ));
    }
    if let Some(name) = extensions_required
        .iter()
        .find(|name| !SUPPORTED_EXTENSIONS.contains(&name.as_str()))
    {
        return Err(format!(
            "extensionsRequired: {} is not supported; export the model without it",
            quote(name)
        ));
    }
    Ok((serde_json::from_slice(text).map_err(invalid)?, held_bytes))
}

fn invalid(error: serde_json::Error) -> String {
    let cause = error.to_string();
    // The cause may quote a huge string, and ends with the line and column.
    let shown = match cause.char_indices().nth(200) {
        Some((end, _)) => format!("{}... at line {}", &cause[..end], error.line()),
        None => cause,
    };
    format!("not a valid glTF file: {}", escape(&shown))
}
