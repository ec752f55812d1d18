//! The ids in a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use vitrine_format::{PixelMap, quote};

use crate::maps::Result;
use crate::maps::document::Node;

/// A rectangle of a layer's cells.
pub struct Chunk {
    /// The column and row of its top left cell.
    first: [i64; 2],
    columns: usize,
    ids: Vec<u32>,
}

impl Chunk {
    /// The column, the row and the id of each cell that is not empty.
    pub fn painted(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let all = self
            .ids
            .iter()
            .enumerate()
            .filter(|(_, id)| **id & super::ID_BITS != 0);
        all.map(|(index, &id)| {
            let [column, row] = [index % self.columns, index / self.columns].map(|it| it as i64);
            ([self.first[0] + column, self.first[1] + row], id)
        })
    }
}

/// A layer's chunks. `room` is how many more cells the map may have.
pub fn chunks(layer: Node, room: &mut u64) -> Result<Vec<Chunk>> {
    let is_blank = |data: Node| data.value.as_str().is_some_and(|it| it.trim().is_empty());
    let whole = layer
        .get("data")
        .filter(|&data| !is_blank(data))
        .map(|_| layer);
    let read = |chunk: Node| {
        let [columns, rows] = chunk.wholes(["width", "height"], None)?;
        let count = u64::from(columns) * u64::from(rows);
        *room = room.checked_sub(count).ok_or_else(|| {
            let most = PixelMap::MAX_CELLS;
            chunk.error(format_args!(
                "the map has more than the {most} cells allowed in all layers"
            ))
        })?;
        let name = quote(layer.text("name"));
        let refusal = |why| chunk.error(format_args!("the cells of the layer {name} {why}"));
        let ids = decode(layer, chunk, count).map_err(refusal)?;
        if ids.len() as u64 != count {
            let found = if ids.len() as u64 > count {
                "more"
            } else {
                "fewer"
            };
            return Err(refusal(format!(
                "are {found} than its size, {columns} by {rows}, says"
            )));
        }
        Ok(Chunk {
            first: chunk.numbers(["x", "y"], 0.0)?.map(|it| (it as i32).into()),
            columns: columns as usize,
            ids,
        })
    };
    layer.list("chunks").chain(whole).map(read).collect()
}

pub fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let letters: String = text.split_ascii_whitespace().collect();
    (STANDARD.decode(letters)).map_err(|error| format!("are not base64: {error}"))
}

fn decode(layer: Node, chunk: Node, count: u64) -> Result<Vec<u32>, String> {
    let not_ids = || "have something that is no tile's id".to_owned();
    let Some(text) = chunk.value["data"].as_str() else {
        let ids: Option<_> = chunk.list("data").map(Node::as_whole).collect();
        return ids.ok_or_else(not_ids);
    };
    match layer.text("encoding") {
        "base64" => {}
        "csv" => {
            let words = text.trim_end().split_terminator(',');
            return words
                .map(|it| it.trim().parse().map_err(|_| not_ids()))
                .collect();
        }
        other => return Err(format!("have the unknown encoding {}", quote(other))),
    }
    let packed = from_base64(text)?;
    let damaged = |error: &dyn std::fmt::Display| format!("are damaged: {error}");
    let reader: Box<dyn Read> = match layer.text("compression") {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|it| damaged(&it))?),
        other => return Err(format!("have the unknown compression {}", quote(other))),
    };
    let mut bytes = Vec::new();
    let read = reader.take(4 * (count + 1)).read_to_end(&mut bytes);
    read.map_err(|it| damaged(&it))?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|&it| u32::from_le_bytes(it))
        .collect())
}
