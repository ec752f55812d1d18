//! Writes a document as a texture file and the PNG that it shows.

use std::borrow::Cow;

use serde_json::{Map, Value, json};
use vitrine_format::{imported_name, is_name};

use super::blend::Rgba;
use super::document::{Document, Slice, Tag};
use super::fault::{Budget, Fault, MOST_SIDE, MOST_STEPS, area};
use super::flatten::Flattener;

/// The columns, or rows, of a texture's grid.
const MOST_CELLS: u32 = 256;
/// Leaves room in a name for the number that tells it from another.
const LONGEST_NAME: usize = 56;

/// The columns and rows that hold the frames.
pub fn grid(document: &Document) -> Result<[u32; 2], Fault> {
    let count = document.frames.len() as u32;
    let [columns, rows] = document.size.map(|side| (MOST_SIDE / side).min(MOST_CELLS));
    let needed = count.div_ceil(columns);
    if needed > rows {
        let [width, height] = document.size;
        return Err(Fault::TooLarge(document.frames.len(), width, height));
    }
    Ok([count.div_ceil(needed), needed])
}

fn size(document: &Document, grid: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| document.size[axis] * grid[axis])
}

/// The PNG of all the frames.
pub fn picture(document: &Document, grid: [u32; 2], budget: &mut Budget) -> Result<Vec<u8>, Fault> {
    let size = size(document, grid);
    budget.take_texels(area(size))?;
    let mut pixels = vec![[0; 4]; area(size) as usize];
    let mut flattener = Flattener::new(document, budget);
    let [width, height] = document.size.map(|side| side as usize);
    let columns = grid[0] as usize;
    for index in 0..document.frames.len() {
        let frame = flattener.next_frame()?;
        let rows = pixels
            .chunks_mut(width * columns)
            .skip(index / columns * height);
        for (row, part) in rows.zip(frame.chunks(width)) {
            row[index % columns * width..][..width].copy_from_slice(part);
        }
    }
    png(size, &pixels)
}

pub fn png([width, height]: [u32; 2], pixels: &[Rgba]) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The texture file for the document at `path`, whose picture is at `image`.
pub fn texture_file(
    document: &Document,
    grid: [u32; 2],
    path: &str,
    image: &str,
) -> Result<Vec<u8>, Fault> {
    let keys = document.slices.iter().map(|slice| slice.keys.len().max(1));
    if document
        .tags
        .iter()
        .map(steps)
        .chain(keys)
        .fold(0, usize::saturating_add)
        > MOST_STEPS
    {
        return Err(Fault::TooManySteps);
    }
    let times: Vec<_> = document.frames.iter().map(|frame| frame.ms).collect();
    let clips = document.tags.iter().map(|tag| (&tag.name, clip(tag)));
    let slices = document.slices.iter().filter(|it| !it.keys.is_empty());
    let file = json!({
        "vitrine": "texture/1",
        "source": path,
        "size": size(document, grid),
        "grid": grid,
        "frame_ms": times,
        "layers": [{"type": "image", "path": image}],
        "clips": by_name("tag", clips),
        "slices": by_name("slice", slices.map(|it| (&it.name, slice(it)))),
    });
    Ok(file.to_string().into_bytes())
}

/// The length of a tag's clip. A bounce shows the frame at each turn once.
fn steps(tag: &Tag) -> usize {
    let count = tag.frames.len();
    match (tag.bounces && count > 1, usize::from(tag.repeats)) {
        (false, repeats) => count * repeats.max(1),
        (true, 0) => 2 * (count - 1),
        (true, ways) => ways * (count - 1) + 1,
    }
}

fn clip(tag: &Tag) -> Value {
    let mut round: Vec<_> = tag.frames.clone().collect();
    if tag.is_reversed {
        round.reverse();
    }
    if tag.bounces {
        let back: Vec<_> = round[1..].iter().rev().skip(1).copied().collect();
        round.extend(back);
    }
    let frames: Vec<_> = round.into_iter().cycle().take(steps(tag)).collect();
    json!({"frames": frames, "loop": tag.repeats == 0})
}

fn slice(slice: &Slice) -> Value {
    let keys = slice.keys.iter().map(|(frame, key)| {
        json!({"frame": frame, "rect": key.rect, "center": key.center, "pivot": key.pivot})
    });
    keys.collect()
}

/// Names each as a file is named. The second of one name gets `_2`, and so on.
fn by_name<'a>(
    unnamed: &str,
    values: impl Iterator<Item = (&'a Cow<'a, str>, Value)>,
) -> Map<String, Value> {
    let mut named = Map::new();
    let mut counts = std::collections::BTreeMap::<String, u32>::new();
    for (given, value) in values {
        let plain = imported_name(given);
        let plain = plain.trim_start_matches(['_', '-']);
        let plain = Some(&plain[..plain.len().min(LONGEST_NAME)]).filter(|it| is_name(it));
        let plain = plain.unwrap_or(unnamed);
        let count = counts.entry(plain.to_owned()).or_insert(1);
        let mut name = plain.to_owned();
        while named.contains_key(&name) {
            *count += 1;
            name = format!("{plain}_{count}");
        }
        named.insert(name, value);
    }
    named
}
