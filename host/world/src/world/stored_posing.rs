//! The section of a snapshot file for what poses models.

use std::ops::RangeInclusive;
use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{SceneEntity, Sections};

use super::stored_sprites::find;
use crate::entities::{Clip, Record};
use crate::names::{NameCache, check_label};
use crate::posing::{Blend, Fade, Layer, Manner, Mount, Playback, Posing, Ramp};
use crate::transform::Transform;

type Result<T> = std::result::Result<T, Malformed>;

const FASTEST: f32 = SceneEntity::FASTEST_ANIM;

pub(super) fn write(entities: &[(&Record, Transform)], out: &mut Writer) {
    let posed: Vec<_> = (entities.iter())
        .filter_map(|(record, _)| Some((record.id, record.posing.as_deref()?)))
        .collect();
    if !posed.is_empty() {
        out.section(b"POSE", |out| {
            out.list(posed, |out, (id, posing)| {
                out.u32(id);
                write_posing(posing, out);
            });
        });
    }
}

/// Adds to the entities, which are in id order.
pub(super) fn read(
    sections: &mut Sections,
    entities: &mut [(Record, Transform)],
    names: &mut NameCache,
) -> Result<()> {
    let most = ("entities", entities.len());
    sections.optional(b"POSE", |from| {
        from.list(most, |from| -> Result<()> {
            let record = find(entities, from)?;
            record.posing = read_posing(from, names)?.shared();
            Ok(())
        })
    })?;
    Ok(())
}

fn write_posing(posing: &Posing, out: &mut Writer) {
    let Posing {
        manner,
        fades,
        layers,
        hidden,
        mount,
    } = posing;
    write_manner(manner, out);
    out.list(fades, |out, Fade { from, ramp }| {
        out.option(from.as_ref(), write_playback);
        write_ramp(out, *ramp);
    });
    out.list(layers, write_layer);
    out.list(hidden, |out, node| out.text(node));
    out.option(mount.as_ref(), |out, Mount { node, matrix }| {
        out.text(node);
        out.floats(matrix.as_flattened());
    });
}

fn read_posing(from: &mut Reader, names: &mut NameCache) -> Result<Posing> {
    let posing = Posing {
        manner: read_manner(from, names)?,
        fades: from.list(("fades", Posing::MOST_FADES), |from| -> Result<_> {
            Ok(Fade {
                from: from.option(|from| read_playback(from, names))?,
                ramp: read_ramp(from)?,
            })
        })?,
        layers: from.list(("layers", Posing::MOST_LAYERS), |from| {
            read_layer(from, names)
        })?,
        hidden: from.list(("hidden nodes", SceneEntity::MOST_HIDDEN_NODES), |from| {
            read_label(from, names)
        })?,
        mount: from.option(|from| -> Result<_> {
            let node = read_label(from, names)?;
            let matrix = [from.floats()?, from.floats()?, from.floats()?];
            let is_finite = matrix.as_flattened().iter().all(|it| it.is_finite());
            Malformed::unless(is_finite, "a node's place is not finite")?;
            Ok(Mount { node, matrix })
        })?,
    };
    let is_sorted = posing.hidden.is_sorted_by(|a, b| a < b);
    Malformed::unless(is_sorted, "an entity's hidden nodes are out of order")?;
    Ok(posing)
}

fn write_layer(out: &mut Writer, layer: &Layer) {
    let Layer {
        node,
        playback,
        weight,
        rise,
        fall,
        is_stopped,
    } = layer;
    out.option(node.as_deref(), Writer::text);
    write_playback(out, playback);
    out.floats(&[*weight]);
    write_ramp(out, *rise);
    out.option(*fall, write_ramp);
    out.bool(*is_stopped);
}

fn read_layer(from: &mut Reader, names: &mut NameCache) -> Result<Layer> {
    Ok(Layer {
        node: from.option(|from| read_label(from, names))?,
        playback: read_playback(from, names)?,
        weight: read_within(from, 0.0..=1.0)?,
        rise: read_ramp(from)?,
        fall: from.option(read_ramp)?,
        is_stopped: from.bool()?,
    })
}

fn write_playback(out: &mut Writer, playback: &Playback) {
    let Playback {
        clip,
        speed,
        manner,
    } = playback;
    out.text(&clip.name);
    out.u64(clip.began);
    out.u64(clip.played.to_bits());
    out.floats(&[*speed]);
    write_manner(manner, out);
}

fn read_playback(from: &mut Reader, names: &mut NameCache) -> Result<Playback> {
    let name = names.clip(Some(from.text()?))?;
    Ok(Playback {
        clip: Clip {
            name: name.ok_or_else(|| Malformed("a clip has no name".into()))?,
            began: from.u64()?,
            played: read_ticks(from)?,
        },
        speed: read_within(from, 0.0..=FASTEST * FASTEST)?,
        manner: read_manner(from, names)?,
    })
}

fn write_manner(Manner { is_once, blend }: &Manner, out: &mut Writer) {
    out.bool(*is_once);
    out.option(blend.as_ref(), |out, Blend { clip, weight, pace }| {
        out.text(clip);
        out.floats(&[*weight, *pace]);
    });
}

fn read_manner(from: &mut Reader, names: &mut NameCache) -> Result<Manner> {
    Ok(Manner {
        is_once: from.bool()?,
        blend: from.option(|from| -> Result<_> {
            Ok(Blend {
                clip: read_label(from, names)?,
                weight: read_within(from, 0.0..=1.0)?,
                pace: read_within(from, 0.0..=FASTEST)?,
            })
        })?,
    })
}

fn write_ramp(out: &mut Writer, Ramp { start, end }: Ramp) {
    out.u64(start.to_bits());
    out.u64(end.to_bits());
}

fn read_ramp(from: &mut Reader) -> Result<Ramp> {
    let start = read_ticks(from)?;
    let end = read_ticks(from)?;
    Malformed::unless(start <= end, "a fade ends before it begins")?;
    Ok(Ramp { start, end })
}

fn read_ticks(from: &mut Reader) -> Result<f64> {
    let ticks = f64::from_bits(from.u64()?);
    let is_possible = (0.0..=f64::MAX).contains(&ticks);
    Malformed::unless(is_possible, "a time in a pose is impossible")?;
    Ok(ticks)
}

fn read_within(from: &mut Reader, range: RangeInclusive<f32>) -> Result<f32> {
    let [value] = from.floats()?;
    Malformed::unless(range.contains(&value), "a number in a pose is out of range")?;
    Ok(value)
}

fn read_label(from: &mut Reader, names: &mut NameCache) -> Result<Arc<str>> {
    let text = from.text()?;
    check_label("name in a pose", text)?;
    Ok(names.share(text))
}
