//! A snapshot as bytes. What is read back is checked like a game's own calls.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Aabb, Camera, InvariantSpec, Projection, is_name};

use super::edit::{check_hitbox, check_layer};
use super::snapshot::Contents;
use super::{Globals, Light, Snapshot};
use crate::entities::{FrozenEntities, Record};
use crate::json::Canonicaliser;
use crate::limits::Gauge;
use crate::names::{Name, NameCache};
use crate::transform::canonical;
use crate::{EntityId, Rng, Saves, Transform, WorldError, WorldLimits};

type Result<T> = std::result::Result<T, Malformed>;

/// Far beyond any run, and far enough below overflow.
const LAST_TICK: u64 = 1 << 53;

impl From<WorldError> for Malformed {
    fn from(error: WorldError) -> Self {
        Self(error.to_string())
    }
}

impl Snapshot {
    /// Appends the snapshot. Equal worlds give equal bytes, whatever their history.
    pub fn write(&self, out: &mut Writer) {
        let Contents {
            globals,
            entities,
            failing,
        } = &*self.0;
        write_globals(globals, out);
        out.list(failing, |out, spec| out.text(&spec.to_string()));
        out.list(entities.in_id_order(), |out, (record, local)| {
            write_entity(record, &local, out)
        });
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If no world under `limits` could have been in that state.
    pub fn read(from: &mut Reader, limits: &WorldLimits) -> Result<Self> {
        let mut names = NameCache::default();
        let globals = read_globals(from, &mut names, limits)?;
        let failing = read_invariants(from)?;
        let read = |from: &mut Reader| read_entity(from, &mut names, limits);
        let entities = from.list(("entities", limits.entities), read)?;
        check_relations(&entities, globals.last_id, limits)?;
        let entities = FrozenEntities::of(entities);
        Ok(Self(Arc::new(Contents {
            globals,
            entities,
            failing,
        })))
    }
}

/// Reads a list of invariants that were written as their texts.
pub fn read_invariants(from: &mut Reader) -> Result<Vec<InvariantSpec>> {
    from.list(("invariants", 64), |from| {
        from.text()?
            .parse()
            .map_err(|error| Malformed(format!("{error}")))
    })
}

fn floats<const N: usize>(from: &mut Reader) -> Result<[f32; N]> {
    Ok(from.floats()?.map(canonical))
}

fn write_globals(globals: &Globals, out: &mut Writer) {
    let Globals {
        tick,
        rng,
        scene,
        last_id,
        camera,
        light,
        background,
        saves,
    } = globals;
    out.u64(*tick);
    rng.state.iter().for_each(|&word| out.u64(word));
    out.text(scene);
    out.u32(*last_id);
    let (Projection::Perspective { fov_deg: extent } | Projection::Orthographic { size: extent }) =
        camera.projection;
    out.bool(matches!(camera.projection, Projection::Orthographic { .. }));
    for values in [
        &[extent, camera.near, camera.far],
        &camera.position,
        &camera.look_at,
        &light.direction,
    ] {
        out.floats(values);
    }
    [&light.color, &light.ambient, background]
        .into_iter()
        .for_each(|color| out.floats(color));
    out.list(saves.names(), |out, name| {
        out.text(name);
        out.text(saves.get(name).unwrap_or_default());
    });
}

fn read_globals(from: &mut Reader, names: &mut NameCache, limits: &WorldLimits) -> Result<Globals> {
    let tick = from.u64()?;
    let state = [from.u64()?, from.u64()?, from.u64()?, from.u64()?];
    // A generator of all zeros gives only zeros, and `below` would draw for ever.
    Malformed::unless(
        tick < LAST_TICK && state != [0; 4],
        "its tick or its generator is impossible",
    )?;
    let (scene, last_id) = (names.checked("scene name", from.text()?)?, from.u32()?);
    let (orthographic, [extent, near, far]) = (from.bool()?, floats(from)?);
    let projection = match orthographic {
        true => Projection::Orthographic { size: extent },
        false => Projection::Perspective { fov_deg: extent },
    };
    let camera = Camera {
        projection,
        near,
        far,
        position: floats(from)?,
        look_at: floats(from)?,
    };
    let light = Light {
        direction: floats(from)?,
        color: floats(from)?,
        ambient: floats(from)?,
    };
    let background = floats(from)?;

    let (mut saves, mut canonicaliser, gauge) = (
        Saves::default(),
        Canonicaliser::default(),
        Gauge::new(*limits),
    );
    from.list(("saves", limits.saves), |from| -> Result<()> {
        let name = from.text()?;
        let text = saves.prepare(name, from.text()?, &mut canonicaliser, &gauge)?;
        saves.insert(name.into(), text);
        Ok(())
    })?;
    Ok(Globals {
        tick,
        rng: Rng { state },
        scene,
        last_id,
        camera,
        light,
        background,
        saves,
    })
}

fn write_entity(record: &Record, local: &Transform, out: &mut Writer) {
    let Record {
        id,
        name,
        kind,
        parent,
        model,
        material,
        anim,
        tags,
        hitbox,
        visible,
        layer,
        frame,
        tint,
    } = record;
    out.u32(*id);
    out.text(name);
    out.text(kind);
    out.option(*parent, Writer::u32);
    for name in [model, material, anim] {
        out.text(name.as_deref().unwrap_or_default());
    }
    out.list(tags, |out, tag| out.text(tag));
    out.option(*hitbox, |out, hitbox| {
        out.floats([hitbox.min, hitbox.max].as_flattened())
    });
    out.bool(*visible);
    out.i32(*layer);
    out.u16(*frame);
    for values in [&tint[..], &local.position, &local.rotation, &local.scale] {
        out.floats(values);
    }
}

fn read_entity(
    from: &mut Reader,
    names: &mut NameCache,
    limits: &WorldLimits,
) -> Result<(Record, Transform)> {
    let (id, name) = (from.u32()?, from.text()?);
    let kind = names.checked("kind", from.text()?)?;
    let given = name.strip_suffix(&format!("#{id}")).unwrap_or(name);
    Malformed::unless(
        is_name(given) || given == format!("{kind}_{id}"),
        "an entity has a bad name",
    )?;
    let record = Record {
        id,
        name: name.into(),
        kind,
        parent: from.option(Reader::u32)?,
        model: names.optional("model name", Some(from.text()?))?,
        material: names.optional("material name", Some(from.text()?))?,
        anim: names.optional("clip name", Some(from.text()?))?,
        tags: from.list(
            ("tags on one entity", limits.tags_per_entity),
            |from| -> Result<Name> { Ok(names.checked("tag", from.text()?)?) },
        )?,
        hitbox: check_hitbox(from.option(|from| -> Result<Aabb> {
            Ok(Aabb {
                min: from.floats()?,
                max: from.floats()?,
            })
        })?)?,
        visible: from.bool()?,
        layer: check_layer(from.i32()?)?,
        frame: from.u16()?,
        tint: floats(from)?,
    };
    let distinct: HashSet<&Name> = record.tags.iter().collect();
    Malformed::unless(
        distinct.len() == record.tags.len(),
        "an entity has a tag twice",
    )?;
    Ok((
        record,
        Transform {
            position: floats(from)?,
            rotation: floats(from)?,
            scale: floats(from)?,
        },
    ))
}

fn check_relations(
    entities: &[(Record, Transform)],
    last_id: EntityId,
    limits: &WorldLimits,
) -> Result<()> {
    let records = || entities.iter().map(|(record, _)| record);
    let in_order = records().is_sorted_by(|a, b| a.id < b.id);
    let given_out = records().all(|record| (1..=last_id).contains(&record.id));
    Malformed::unless(in_order && given_out, "its entity ids are out of order")?;
    let names: HashSet<&Name> = records().map(|record| &record.name).collect();
    Malformed::unless(names.len() == entities.len(), "two entities have one name")?;

    let parents: HashMap<EntityId, Option<EntityId>> =
        records().map(|record| (record.id, record.parent)).collect();
    let deepest = limits.hierarchy_depth.min(entities.len());
    for record in records() {
        Malformed::unless(
            record.parent.is_none_or(|id| parents.contains_key(&id)),
            "a parent is missing",
        )?;
        let mut ancestors = successors(record.parent, |id| *parents.get(id)?);
        Malformed::unless(
            ancestors.nth(deepest).is_none(),
            "its hierarchy is too deep, or a cycle",
        )?;
    }
    Ok(())
}
