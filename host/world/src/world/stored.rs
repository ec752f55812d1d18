//! The world's sections of a snapshot file. What is read back is checked like a game's own calls.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Aabb, Camera, ColorSpace, InvariantSpec, Projection, Sections, is_name};

use super::edit::check_hitbox;
use super::snapshot::Contents;
use super::{Fog, Globals, Light, Snapshot, stored_posing, stored_sprites};
use crate::entities::{Clip, FrozenEntities, Record};
use crate::json::Canonicaliser;
use crate::limits::Gauge;
use crate::names::{Name, NameCache, Naming, check_name};
use crate::saves::Form;
use crate::transform::canonical;
use crate::{EntityId, Properties, Rng, Saves, Transform, WorldError, WorldLimits};

type Result<T> = std::result::Result<T, Malformed>;

/// Far beyond any run, and far enough below overflow.
const LAST_TICK: u64 = 1 << 53;

impl From<WorldError> for Malformed {
    fn from(error: WorldError) -> Self {
        Self(error.to_string())
    }
}

impl Snapshot {
    /// Appends the snapshot's sections. Equal worlds give equal bytes, whatever their history.
    pub fn write(&self, out: &mut Writer) {
        let Contents {
            globals,
            entities,
            failing,
        } = &*self.0;
        write_globals(globals, out);
        out.section(b"FAIL", |out| write_invariants(failing, out));
        let entities = entities.in_id_order();
        out.section(b"ENTS", |out| {
            out.list(&entities, |out, (record, local)| {
                write_entity(record, local, out)
            });
        });
        stored_sprites::write(globals, &entities, out);
        stored_posing::write(&entities, out);
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If no world under `limits` and `naming` could have been in that state.
    pub fn read(sections: &mut Sections, limits: &WorldLimits, naming: Naming) -> Result<Self> {
        let mut names = NameCache::new(naming);
        let mut globals = read_globals(sections, &mut names, limits)?;
        let failing = sections.required(b"FAIL", read_invariants)?;
        let mut entities = sections.required(b"ENTS", |from| {
            from.list(("entities", limits.entities), |from| {
                read_entity(from, &mut names, limits)
            })
        })?;
        check_relations(&entities, globals.last_id, limits)?;
        stored_sprites::read(sections, &mut globals, &mut entities, &mut names)?;
        stored_posing::read(sections, &mut entities, &mut names)?;
        let entities = FrozenEntities::of(entities);
        Ok(Self(Arc::new(Contents {
            globals,
            entities,
            failing,
        })))
    }
}

/// Writes a list of invariants as their texts.
pub fn write_invariants(invariants: &[InvariantSpec], out: &mut Writer) {
    out.list(invariants, |out, spec| out.text(&spec.to_string()));
}

/// Reads what [`write_invariants`] wrote.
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
        // These two are in `stored_sprites`.
        is_paused: _,
        paused_ticks: _,
        rng,
        scene,
        last_id,
        camera,
        light,
        background,
        fog,
        color_space,
        saves,
    } = globals;
    out.section(b"WRLD", |out| {
        out.u64(*tick);
        rng.state.iter().for_each(|&word| out.u64(word));
        out.text(scene);
        out.u32(*last_id);
        out.bool(*color_space == ColorSpace::Linear);
    });
    out.section(b"VIEW", |out| {
        write_camera(camera, out);
        out.floats(&light.direction);
        out.floats(&light.color);
        out.floats(&light.ambient);
        out.floats(background);
    });
    if let Some(Fog { color, start, end }) = fog {
        out.section(b"FOGS", |out| {
            out.floats(color);
            out.floats(&[*start, *end]);
        });
    }
    out.section(b"SAVE", |out| {
        out.list(saves.names(), |out, name| {
            out.text(name);
            out.text(saves.get(name).unwrap_or_default());
        });
    });
}

fn read_globals(
    sections: &mut Sections,
    names: &mut NameCache,
    limits: &WorldLimits,
) -> Result<Globals> {
    let (camera, light, background) = sections.required(b"VIEW", |from| -> Result<_> {
        let camera = read_camera(from)?;
        let light = Light {
            direction: floats(from)?,
            color: floats(from)?,
            ambient: floats(from)?,
        };
        Ok((camera, light, floats(from)?))
    })?;
    let fog = sections.optional(b"FOGS", |from| -> Result<Fog> {
        let color = floats(from)?;
        let [start, end] = floats(from)?;
        Ok(Fog { color, start, end })
    })?;
    let saves = sections.required(b"SAVE", |from| read_saves(from, limits))?;
    sections.required(b"WRLD", |from| {
        let tick = from.u64()?;
        let state = [from.u64()?, from.u64()?, from.u64()?, from.u64()?];
        // A generator of all zeros gives only zeros, and `below` would draw for ever.
        Malformed::unless(
            tick < LAST_TICK && state != [0; 4],
            "its tick or its generator is impossible",
        )?;
        let scene = from.text()?;
        check_name("scene name", scene)?;
        Ok(Globals {
            tick,
            is_paused: false,
            paused_ticks: 0,
            rng: Rng { state },
            scene: names.share(scene),
            last_id: from.u32()?,
            color_space: if from.bool()? {
                ColorSpace::Linear
            } else {
                ColorSpace::Direct
            },
            camera,
            light,
            background,
            fog,
            saves,
        })
    })
}

fn write_camera(camera: &Camera, out: &mut Writer) {
    let (Projection::Perspective { fov_deg: extent } | Projection::Orthographic { size: extent }) =
        camera.projection;
    out.bool(matches!(camera.projection, Projection::Orthographic { .. }));
    out.floats(&[extent, camera.near, camera.far]);
    out.floats(&camera.position);
    out.floats(&camera.look_at);
}

fn read_camera(from: &mut Reader) -> Result<Camera> {
    let is_orthographic = from.bool()?;
    let [extent, near, far] = floats(from)?;
    Ok(Camera {
        projection: if is_orthographic {
            Projection::Orthographic { size: extent }
        } else {
            Projection::Perspective { fov_deg: extent }
        },
        near,
        far,
        position: floats(from)?,
        look_at: floats(from)?,
    })
}

fn read_saves(from: &mut Reader, limits: &WorldLimits) -> Result<Saves> {
    let mut saves = Saves::default();
    let mut canonicaliser = Canonicaliser::default();
    let gauge = Gauge::new(*limits);
    from.list(("saves", limits.saves), |from| -> Result<()> {
        let name = from.text()?;
        let save = saves.prepare(name, from.text()?, Form::Exact, &mut canonicaliser, &gauge)?;
        saves.insert(name.into(), save);
        Ok(())
    })?;
    Ok(saves)
}

fn write_entity(record: &Record, local: &Transform, out: &mut Writer) {
    let Record {
        id,
        name,
        kind,
        parent,
        model,
        material,
        // This, and how far a clip has played, are in `stored_sprites`.
        sprite: _,
        // This is in `stored_posing`.
        posing: _,
        clip,
        tags,
        hitbox,
        properties,
    } = record;
    out.u32(*id);
    out.text(name);
    out.text(kind);
    out.option(*parent, Writer::u32);
    out.text(model.as_deref().unwrap_or_default());
    out.text(material.as_deref().unwrap_or_default());
    out.option(clip.as_ref(), |out, clip| {
        out.text(&clip.name);
        out.u64(clip.began);
    });
    out.list(tags, |out, tag| out.text(tag));
    out.option(*hitbox, |out, hitbox| {
        out.floats([hitbox.min, hitbox.max].as_flattened())
    });
    out.floats(&local.position);
    out.floats(&local.rotation);
    out.floats(&local.scale);
    properties.write(out);
}

fn read_entity(
    from: &mut Reader,
    names: &mut NameCache,
    limits: &WorldLimits,
) -> Result<(Record, Transform)> {
    let id = from.u32()?;
    let name = from.text()?;
    let kind = names.checked("kind", from.text()?)?;
    let given = name.strip_suffix(&format!("#{id}")).unwrap_or(name);
    let is_allowed = match names.naming {
        Naming::Strict => is_name(given),
        Naming::Open => given.len() <= Naming::LONGEST,
    };
    Malformed::unless(
        is_allowed || given == format!("{kind}_{id}"),
        "an entity has a bad name",
    )?;
    let parent = from.option(Reader::u32)?;
    let model = names.optional("model name", Some(from.text()?))?;
    let material = names.optional("material name", Some(from.text()?))?;
    let clip = from.option(|from| -> Result<Clip> {
        let name = names.clip(Some(from.text()?))?;
        Ok(Clip {
            name: name.ok_or_else(|| Malformed("a clip has no name".into()))?,
            began: from.u64()?,
            played: 0.0,
        })
    })?;
    let tags = from.list(
        ("tags on one entity", limits.tags_per_entity),
        |from| -> Result<Name> { Ok(names.checked("tag", from.text()?)?) },
    )?;
    let distinct: HashSet<&Name> = tags.iter().collect();
    Malformed::unless(distinct.len() == tags.len(), "an entity has a tag twice")?;
    let hitbox = from.option(|from| -> Result<Aabb> {
        Ok(Aabb {
            min: from.floats()?,
            max: from.floats()?,
        })
    })?;
    let local = Transform {
        position: floats(from)?,
        rotation: floats(from)?,
        scale: floats(from)?,
    };
    let record = Record {
        id,
        name: name.into(),
        kind,
        parent,
        model,
        material,
        sprite: None,
        posing: None,
        clip,
        tags,
        hitbox: check_hitbox(hitbox)?,
        properties: Properties::read(from)?.checked(names.naming)?,
    };
    Ok((record, local))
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
