//! A world's section of a snapshot file. The chunks themselves are generated again.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};

use super::Streamed;
use super::loaded::{Ids, Loaded};
use crate::content::Content;

impl Streamed {
    pub fn write(&self, out: &mut Writer) {
        // The rest follows from the name.
        let Self {
            name,
            focus,
            loaded,
            generator: _,
            view: _,
            reach: _,
        } = self;
        out.text(name);
        write_pair(out, *focus);
        out.list(loaded.structures(), |out, (key, ids)| {
            out.text(key);
            write_ids(out, ids);
        });
        out.list(loaded.chunks(), |out, (chunk, ids)| {
            write_pair(out, chunk.at);
            write_ids(out, ids);
        });
    }

    pub fn read(from: &mut Reader, content: &Content) -> Result<Self, Malformed> {
        let (mut streamed, _) = Self::find(content, from.text()?).map_err(Malformed)?;
        streamed.focus = read_pair(from)?;
        let most = content.limits.world().entities;
        let mut structures = BTreeMap::new();
        from.list(("structures", MOST_STRUCTURES), |from| {
            let key = from.text()?;
            let is_new = structures.insert(key, read_ids(from, most)?).is_none();
            Malformed::unless(is_new, "a structure is listed twice")
        })?;

        let mut loaded = Loaded::default();
        let side = 2 * (streamed.view as usize + 1) + 1;
        from.list(("chunks", side * side), |from| {
            let at = read_pair(from)?;
            let is_possible = streamed.generator.has_chunk(at) && loaded.chunk(at).is_none();
            Malformed::unless(is_possible, "a chunk is repeated, or outside its world")?;
            let chunk = streamed.generator.chunk(at);
            let chunk = chunk.map_err(|error| Malformed(error.to_string()))?;
            for key in chunk.ground.structures.iter().map(|it| it.key.as_str()) {
                if !loaded.hold(key) {
                    let missing = || Malformed("a chunk's structure is missing".into());
                    loaded.add_structure(key, structures.remove(key).ok_or_else(missing)?);
                }
            }
            loaded.put_chunk(chunk, read_ids(from, most)?);
            let fits = loaded.held_bytes() <= content.limits.run_bytes;
            Malformed::unless(fits, "its chunks are past the limit `run_bytes`")
        })?;
        Malformed::unless(structures.is_empty(), "a structure touches no loaded chunk")?;
        streamed.loaded = Arc::new(loaded);
        Ok(streamed)
    }
}

/// Twice the cells of the most chunks that can be loaded, each of the largest size.
const MOST_STRUCTURES: usize = 1 << 20;

fn write_pair(out: &mut Writer, pair: [i32; 2]) {
    pair.into_iter().for_each(|value| out.i32(value));
}

fn read_pair(from: &mut Reader) -> Result<[i32; 2], Malformed> {
    Ok([from.i32()?, from.i32()?])
}

fn write_ids(out: &mut Writer, ids: &[u32]) {
    out.list(ids, |out, &id| out.u32(id));
}

fn read_ids(from: &mut Reader, most: usize) -> Result<Ids, Malformed> {
    Ok(from.list(("streamed entities", most), Reader::u32)?.into())
}
