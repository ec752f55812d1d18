//! A small glTF file to vary.

use serde_json::{Value, json};

use crate::support::png;

/// An 8 by 8 baseline JPEG of the grey 192.
pub fn jpeg() -> Vec<u8> {
    let one_code =
        |class: u8, symbol: u8| [&[0xff, 0xc4, 0, 20, class, 1][..], &[0; 15], &[symbol]].concat();
    [
        &[0xff, 0xd8, 0xff, 0xdb, 0, 67, 0][..],
        &[8; 64],
        &[0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0],
        &one_code(0x00, 7),
        &one_code(0x10, 0),
        &[0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, 0x40, 0x7f, 0xff, 0xd9],
    ]
    .concat()
}

/// A textured unit square that faces +Z, and its buffer.
pub fn square() -> (Value, Vec<u8>) {
    let mut buffer = Vec::new();
    for [x, y] in [[0u8, 0], [1, 0], [0, 1], [1, 1]] {
        buffer.extend(
            [x, y, 0]
                .into_iter()
                .flat_map(|value| f32::from(value).to_le_bytes()),
        );
        // A normal, two coordinates, and a colour.
        buffer.extend([0, 0, 127, 0, 255 * x, 255 * y, 0, 0, 255, 55, 0, 0]);
    }
    // Indices; then a sparse index and its position.
    buffer.extend([0, 1, 2, 2, 1, 3, 3, 0]);
    buffer.extend([4f32, 5.0, 0.0].into_iter().flat_map(f32::to_le_bytes));
    buffer.extend(png(2, &[0xff11_2233; 4]));
    let interleaved = |offset, component, kind| json!({"bufferView": 0, "byteOffset": offset, "count": 4, "componentType": component, "type": kind, "normalized": component != 5126});
    let document = json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scene": 1,
        "scenes": [{}, {"nodes": [0]}],
        "nodes": [{"children": [1], "extras": "any value"}, {"mesh": 0}],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "COLOR_0": 3, "_CUSTOM": 0},
            "indices": 4,
            "material": 0,
        }]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "accessors": [
            interleaved(0, 5126, "VEC3"),
            interleaved(12, 5120, "VEC3"),
            interleaved(16, 5121, "VEC2"),
            interleaved(20, 5121, "VEC3"),
            {"bufferView": 1, "count": 6, "componentType": 5121, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 96, "byteStride": 24},
            {"buffer": 0, "byteOffset": 96, "byteLength": 20},
            {"buffer": 0, "byteOffset": 116, "byteLength": buffer.len() - 116},
        ],
        "buffers": [{"byteLength": buffer.len()}],
    });
    (document, buffer)
}

/// Moves the last corner of [`square`] to (4, 5, 0).
pub fn sparse() -> Value {
    json!({
        "count": 1,
        "indices": {"bufferView": 1, "byteOffset": 6, "componentType": 5123},
        "values": {"bufferView": 1, "byteOffset": 8},
    })
}

/// Adds an accessor of floats to a file, and returns its index.
pub fn add_floats((document, buffer): &mut (Value, Vec<u8>), kind: &str, floats: &[f32]) -> usize {
    let width = match kind {
        "SCALAR" => 1,
        "VEC3" => 3,
        "VEC4" => 4,
        _ => 16,
    };
    buffer.resize(buffer.len().next_multiple_of(4), 0);
    let views = document["bufferViews"].as_array_mut().unwrap();
    let view = views.len();
    views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 4 * floats.len()}));
    buffer.extend(floats.iter().flat_map(|it| it.to_le_bytes()));
    document["buffers"][0]["byteLength"] = buffer.len().into();
    let accessors = document["accessors"].as_array_mut().unwrap();
    let count = floats.len() / width;
    accessors
        .push(json!({"bufferView": view, "count": count, "componentType": 5126, "type": kind}));
    accessors.len() - 1
}

pub fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], content: &[u8], padding: u8| {
        let mut content = content.to_vec();
        content.resize(content.len().next_multiple_of(4), padding);
        [&(content.len() as u32).to_le_bytes(), kind, &content].concat()
    };
    let chunks = [
        chunk(b"JSON", document.to_string().as_bytes(), b' '),
        chunk(b"BIN\0", buffer, 0),
    ]
    .concat();
    [
        &b"glTF\x02\0\0\0"[..],
        &(12 + chunks.len() as u32).to_le_bytes(),
        &chunks,
    ]
    .concat()
}
