//! Turns the bodies of version 1 snapshots and states into the sections of version 2.
//!
//! Version 1 had no tags: its parts followed each other. Most are the same bytes today, so this
//! only finds their ends. It checks no value, since the reader of the sections does that. It spells
//! out both layouts itself, so a later change to a writer cannot reach it.

use std::collections::BTreeMap;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{ColorSpace, Project, Sections};

use self::Shape::{Bytes, Fixed, List, Optional, Words};

type Result<T> = std::result::Result<T, Malformed>;

/// How to find the end of a value.
#[derive(Clone, Copy)]
enum Shape {
    Fixed(u64),
    /// A text, or bytes after their count.
    Bytes,
    /// Values of four bytes, after their count.
    Words,
    List(&'static [Shape]),
    Optional(&'static [Shape]),
}

const TEXTS: Shape = List(&[Bytes]);
const SAVES: Shape = List(&[Bytes, Bytes]);
const TEXTURES: Shape = List(&[Bytes, Fixed(12), Words]);
const MATERIALS: Shape = List(&[Bytes, Bytes, Words]);
const MODELS: Shape = List(&[Bytes, List(&[Words, Words, Words, Words, Words, Bytes])]);
#[rustfmt::skip]
const TERRAINS: Shape = List(&[
    Bytes, Fixed(8), Words, Words, Fixed(3), Bytes,
    Bytes, Fixed(8), Bytes, Fixed(8), Bytes, Fixed(8), Bytes, Fixed(8),
]);
const VOICES: [Shape; 2] = [Fixed(8), List(&[Fixed(8), Bytes, Fixed(12)])];
/// The seed, the fuel, the title and the wish to quit.
const PLAY: [Shape; 3] = [Fixed(16), Optional(&[Bytes]), Fixed(1)];
/// The camera, the light and the background.
const VIEW: Shape = Fixed(1 + 9 * 4 + 11 * 4 + 4 * 4);

pub fn snapshot<'a>(body: &'a [u8], project: &Project) -> Result<Sections<'a>> {
    let from = &mut Reader(body);
    let mut sections = Sections::default();
    sections.insert(b"INVS", take(from, &[TEXTS])?);
    sections.insert(b"TEXS", take(from, &[TEXTURES])?);
    sections.insert(b"MATS", take(from, &[MATERIALS])?);
    sections.insert(b"MODS", take(from, &[MODELS])?);
    sections.insert(b"TERS", take(from, &[TERRAINS])?);
    let clip_starts = take(from, &[List(&[Fixed(12)])])?;
    if from.bool()? {
        sections.insert(b"FOGS", from.take(20)?);
    }
    sections.insert(b"SNDS", take(from, &VOICES)?);
    sections.insert(b"PLAY", take(from, &PLAY)?);
    let pads = from.take(12)?;
    let motion = from.take(12)?;
    let mut input = Writer::default();
    write_input(pads, motion, from.take(3)?, &mut input);
    sections.insert(b"INPT", input.0);

    let mut world = Writer(from.take(40)?.to_vec());
    let scene = from.text()?;
    world.text(scene);
    world.u32(from.u32()?);
    // Version 1 looked the colour space up in the project each time.
    let space = project.scenes.get(scene).map(|scene| scene.color_space);
    world.bool(space == Some(ColorSpace::Linear));
    sections.insert(b"WRLD", world.0);
    sections.insert(b"VIEW", take(from, &[VIEW])?);
    sections.insert(b"SAVE", take(from, &[SAVES])?);
    sections.insert(b"FAIL", take(from, &[TEXTS])?);
    sections.insert(b"ENTS", entities(from, clip_starts)?);
    sections.insert(b"GLOB", take(from, &[Bytes])?);
    sections.insert(b"MEMO", from.0);
    Ok(sections)
}

pub fn state(body: &[u8]) -> Result<Sections<'_>> {
    let from = &mut Reader(body);
    let mut sections = Sections::default();
    sections.insert(b"STRT", take(from, &[Bytes, SAVES])?);

    let mut log = Writer(from.take(8)?.to_vec());
    let changes = from.u32()?;
    log.u32(changes);
    for _ in 0..changes {
        log.u32(from.u32()?);
        // Here the pointer's buttons came before its motion.
        let pads = from.take(12)?;
        let buttons = from.take(3)?;
        write_input(pads, from.take(12)?, buttons, &mut log);
    }
    sections.insert(b"ILOG", log.0);
    if from.bool()? {
        sections.insert(b"HASH", from.take(104)?);
    }
    sections.insert(b"SNAP", from.0);
    Ok(sections)
}

/// Takes the bytes of some values.
fn take<'a>(from: &mut Reader<'a>, shapes: &[Shape]) -> Result<&'a [u8]> {
    let start = from.0;
    for shape in shapes {
        match *shape {
            Fixed(length) => drop(from.take(length)?),
            Bytes => drop(from.bytes()?),
            Words => {
                let count = from.u32()?;
                from.take(4 * u64::from(count))?;
            }
            // Each item has some bytes, so a false count soon runs out of them.
            List(item) => (0..from.u32()?).try_for_each(|_| take(from, item).map(drop))?,
            Optional(value) => drop(from.option(|from| take(from, value))?),
        }
    }
    Ok(&start[..start.len() - from.0.len()])
}

fn write_input(pads: &[u8], motion: &[u8], buttons: &[u8], out: &mut Writer) {
    for pad in pads.chunks(3) {
        out.field(1, |out| out.0.extend(pad));
        out.end_fields();
    }
    out.field(1, |out| out.0.extend(motion.iter().chain(buttons)));
    out.end_fields();
}

/// `clip_starts` is a list of ids, each with the tick at which its entity's clip began.
fn entities(from: &mut Reader, clip_starts: &[u8]) -> Result<Vec<u8>> {
    let mut starts = Reader(clip_starts);
    let count = starts.u32()?;
    // An entity is far larger than its entry here, so this keeps the map in proportion.
    Malformed::unless(count as usize <= from.0.len() / 64, "it has too many clips")?;
    let starts = (0..count).map(|_| Ok((starts.u32()?, starts.u64()?)));
    let starts = starts.collect::<Result<BTreeMap<u32, u64>>>()?;

    let mut out = Writer::default();
    let count = from.u32()?;
    out.u32(count);
    for _ in 0..count {
        let id = from.u32()?;
        out.u32(id);
        // The name, kind, parent, model and material.
        out.0.extend(take(
            from,
            &[Bytes, Bytes, Optional(&[Fixed(4)]), Bytes, Bytes],
        )?);
        let clip = Some(from.text()?).filter(|name| !name.is_empty());
        out.option(clip, |out, name| {
            out.text(name);
            out.u64(starts.get(&id).copied().unwrap_or(0));
        });
        // The tags and the hitbox.
        out.0.extend(take(from, &[TEXTS, Optional(&[Fixed(24)])])?);
        // Visible, layer, frame and tint came before the transform, and are now fields 1 to 4.
        let properties = [from.take(1)?, from.take(4)?, from.take(2)?, from.take(16)?];
        out.0.extend(from.take(40)?);
        for (tag, value) in (1..).zip(properties) {
            out.field(tag, |out| out.0.extend(value));
        }
        out.end_fields();
    }
    Ok(out.0)
}
