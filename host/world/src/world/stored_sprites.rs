//! The sections of a snapshot file for sprites, for clips whose speed has changed, and for pauses.

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Sections, SpriteStyle};

use super::Globals;
use crate::entities::Record;
use crate::names::NameCache;
use crate::sprite::Sprite;
use crate::transform::Transform;

type Result<T> = std::result::Result<T, Malformed>;

pub(super) fn write(globals: &Globals, entities: &[(&Record, Transform)], out: &mut Writer) {
    if globals.is_paused || globals.paused_ticks > 0 {
        out.section(b"PAUS", |out| {
            out.bool(globals.is_paused);
            out.u64(globals.paused_ticks);
        });
    }
    let records = || entities.iter().map(|(record, _)| record);
    let sprites: Vec<_> = records()
        .filter_map(|record| Some((record.id, record.sprite.as_deref()?)))
        .collect();
    if !sprites.is_empty() {
        out.section(b"SPRT", |out| {
            out.list(sprites, |out, (id, sprite)| {
                out.u32(id);
                write_sprite(sprite, out);
            });
        });
    }
    let clips: Vec<_> = records()
        .filter_map(|record| Some((record.id, record.clip.as_ref()?.played)))
        .filter(|&(_, played)| played != 0.0)
        .collect();
    if !clips.is_empty() {
        out.section(b"PLYD", |out| {
            out.list(clips, |out, (id, played)| {
                out.u32(id);
                out.u64(played.to_bits());
            });
        });
    }
}

/// Adds to the globals and the entities, which are in id order.
pub(super) fn read(
    sections: &mut Sections,
    globals: &mut Globals,
    entities: &mut [(Record, Transform)],
    names: &mut NameCache,
) -> Result<()> {
    sections.optional(b"PAUS", |from| {
        globals.is_paused = from.bool()?;
        globals.paused_ticks = from.u64()?;
        let is_possible = globals.paused_ticks <= globals.tick;
        Malformed::unless(is_possible, "it was paused for longer than it ran")
    })?;
    let most = ("entities", entities.len());
    sections.optional(b"SPRT", |from| {
        from.list(most, |from| -> Result<()> {
            let record = find(entities, from)?;
            let texture = Some(from.text()?);
            let style = read_style(from)?;
            Sprite::check(texture, &style)?;
            record.sprite = Sprite::new(texture, style, names);
            Ok(())
        })
    })?;
    sections.optional(b"PLYD", |from| {
        from.list(most, |from| -> Result<()> {
            let clip = find(entities, from)?.clip.as_mut();
            let played = f64::from_bits(from.u64()?);
            let clip = clip.filter(|_| played > 0.0 && played.is_finite());
            let impossible = || Malformed("a clip's progress is impossible".into());
            clip.ok_or_else(impossible)?.played = played;
            Ok(())
        })
    })?;
    Ok(())
}

/// The entity whose id comes next.
pub(super) fn find<'a>(
    entities: &'a mut [(Record, Transform)],
    from: &mut Reader,
) -> Result<&'a mut Record> {
    let id = from.u32()?;
    let index = entities.binary_search_by_key(&id, |(record, _)| record.id);
    let index = index.map_err(|_| Malformed(format!("there is no entity {id}")))?;
    Ok(&mut entities[index].0)
}

fn write_sprite(Sprite { texture, style }: &Sprite, out: &mut Writer) {
    let SpriteStyle {
        size,
        pivot,
        region,
        flips: [flip_x, flip_y],
        adds,
        sorts_by_y,
    } = *style;
    out.text(texture.as_deref().unwrap_or_default());
    out.option(size, |out, size| out.floats(&size));
    out.floats(&pivot);
    out.option(region, |out, region| {
        region.into_iter().for_each(|it| out.u32(it))
    });
    for option in [flip_x, flip_y, adds, sorts_by_y] {
        out.bool(option);
    }
}

fn read_style(from: &mut Reader) -> Result<SpriteStyle> {
    Ok(SpriteStyle {
        size: from.option(|from| from.floats())?,
        pivot: from.floats()?,
        region: from.option(|from| -> Result<_> {
            Ok([from.u32()?, from.u32()?, from.u32()?, from.u32()?])
        })?,
        flips: [from.bool()?, from.bool()?],
        adds: from.bool()?,
        sorts_by_y: from.bool()?,
    })
}
