//! The trace: one canonical line of JSON a tick, and its hash.

use sha2::{Digest, Sha256, digest::common::hazmat::SerializableState};
use vitrine_format::Hash;
use vitrine_math::quat_to_degrees;

use crate::{
    Entity, EntityId, World, WorldError,
    entities::Slot,
    json::{Canonicaliser, Root, print},
    limits::within,
    transform::same_bits,
};

/// Prints a world's ticks and hashes them. It only reads the world, and keeps no past lines.
///
/// Each entity's text is kept and printed again only when it has changed, restores included.
#[derive(Default)]
pub struct TraceWriter {
    hasher: Sha256,
    line: String,
    /// The world that `summaries` are of.
    serial: u64,
    /// By slot.
    summaries: Vec<Summary>,
    /// The capacity of all their texts.
    summary_bytes: usize,
    /// By slot.
    states: Vec<State>,
    /// The slots that hold a state.
    stated: Vec<Slot>,
    /// Counts the calls of `record`.
    round: u64,
    canonicaliser: Canonicaliser,
}

#[derive(Default)]
struct State {
    given: String,
    canonical: String,
    /// The last round in which it was given; 0 if there is none.
    round: u64,
}

impl TraceWriter {
    /// Makes the line, with its `\n`, of the tick that has just ended, and adds it to the hash.
    ///
    /// `states` gives JSON for the entities that have state, in any order. Empty text, and an id
    /// that is not alive, are skipped.
    ///
    /// # Errors
    /// If a state is not JSON or passes a limit. The hash is then unchanged.
    pub fn record<'a>(
        &mut self,
        world: &World,
        states: impl IntoIterator<Item = (EntityId, &'a str)>,
    ) -> Result<&str, WorldError> {
        self.record_within(world, states, usize::MAX)?;
        Ok(&self.line)
    }

    /// As [`record`](Self::record), unless the line would be longer than `most_bytes`. Returns
    /// whether it was recorded. If not, the [last line](Self::last_line) is the part that shows it.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn record_within<'a>(
        &mut self,
        world: &World,
        states: impl IntoIterator<Item = (EntityId, &'a str)>,
        most_bytes: usize,
    ) -> Result<bool, WorldError> {
        // The texts of entities that have gone, or have shrunk, must not pile up.
        let is_bloated = self.summary_bytes > 2 * self.line.len() + (1 << 20);
        if std::mem::replace(&mut self.serial, world.serial) != world.serial || is_bloated {
            self.summaries.clear();
            self.summary_bytes = 0;
        }
        let slots = world.entities.slot_count().max(self.states.len());
        self.summaries.resize_with(slots, Summary::default);
        self.states.resize_with(slots, State::default);
        self.take_states(world, states)?;

        let line = &mut self.line;
        line.clear();
        line.push_str("{\"entities\":[");
        print::separated(line, world.entities(), |line, entity| {
            if line.len() <= most_bytes {
                let slot = entity.slot as usize;
                let summary = &mut self.summaries[slot];
                self.summary_bytes -= summary.text.capacity();
                summary.append(line, entity, &self.states[slot].canonical);
                self.summary_bytes += summary.text.capacity();
            }
        });
        line.push_str("],\"events\":[");
        print::separated(line, world.events().iter(), |line, event| {
            if line.len() <= most_bytes {
                event.print(line);
            }
        });
        line.push_str(if world.is_paused() {
            "],\"paused\":true,\"tick\":"
        } else {
            "],\"tick\":"
        });
        print::integer(line, world.tick());
        line.push_str("}\n");
        let fits = line.len() <= most_bytes;
        if fits {
            self.hasher.update(line.as_bytes());
        }
        Ok(fits)
    }

    /// The line that was last recorded.
    pub fn last_line(&self) -> &str {
        &self.line
    }

    /// The SHA-256 of all lines so far.
    pub fn hash(&self) -> Hash {
        Hash(self.hasher.clone().finalize().into())
    }

    /// The unfinished hash, from which [`resume`](Self::resume) goes on.
    pub fn hash_state(&self) -> [u8; 104] {
        self.hasher.serialize().0
    }

    /// A writer whose hash goes on from a [`hash_state`](Self::hash_state), if `state` is one.
    pub fn resume(state: &[u8; 104]) -> Option<Self> {
        let hasher = Sha256::deserialize(&sha2::digest::array::Array(*state)).ok()?;
        Some(Self {
            hasher,
            ..Self::default()
        })
    }

    /// An entity's canonical state in the last line, while `world` is as it was recorded.
    pub fn state(&self, world: &World, id: EntityId) -> Option<&str> {
        let state = self.states.get(world.entities.slot(id).ok()? as usize)?;
        Some(state.canonical.as_str()).filter(|text| !text.is_empty())
    }

    fn take_states<'a>(
        &mut self,
        world: &World,
        states: impl IntoIterator<Item = (EntityId, &'a str)>,
    ) -> Result<(), WorldError> {
        self.round += 1;
        let mut bytes = 0;
        for (id, text) in states {
            bytes += text.len();
            within!(world.limits, state_bytes, bytes)?;
            let entity = world
                .entities
                .get(id)
                .filter(|e| e.is_alive() && !text.is_empty());
            let Some(entity) = entity else { continue };
            let state = &mut self.states[entity.slot as usize];
            if std::mem::replace(&mut state.round, self.round) == 0 {
                self.stated.push(entity.slot);
            }
            if state.given != text {
                recycle(&mut state.given, text.len());
                recycle(&mut state.canonical, text.len());
                let what = || format!("the state of entity \"{}\"", entity.name());
                self.canonicaliser.append(
                    &mut state.canonical,
                    text,
                    Root::Any,
                    &world.limits,
                    what,
                )?;
                state.given.push_str(text);
            }
        }
        self.stated.retain(|&slot| {
            let state = &mut self.states[slot as usize];
            if state.round != self.round {
                *state = State::default();
            }
            state.round != 0
        });
        Ok(())
    }
}

/// Empties a buffer, and frees it if it is far larger than needed, so that a large state passing
/// from entity to entity does not leave its size behind in each.
fn recycle(buffer: &mut String, needed: usize) {
    buffer.clear();
    if buffer.capacity() > 4 * needed + 256 {
        *buffer = String::new();
    }
}

/// An entity as the trace shows it, less its state.
#[derive(Default)]
pub(crate) struct Summary {
    revision: u64,
    text: String,
    /// Where in `text` the state belongs.
    state_at: usize,
    /// The last rotation and its angles, which are slow to work out and often stay the same.
    angles: Option<([f32; 4], [f32; 3])>,
}

impl Summary {
    /// Appends the entity's object, with its canonical `state` unless that is empty.
    #[inline]
    pub fn append(&mut self, out: &mut String, entity: Entity<'_>, state: &str) {
        if self.revision != entity.revision() {
            self.print(entity);
        }
        if state.is_empty() {
            out.push_str(&self.text);
        } else {
            let (before, after) = self.text.split_at(self.state_at);
            out.extend([before, ",\"state\":", state, after]);
        }
    }

    fn print(&mut self, entity: Entity<'_>) {
        let local = entity.transform();
        let known = self
            .angles
            .filter(|(rotation, _)| same_bits(rotation, &local.rotation));
        let angles = known.map_or_else(|| quat_to_degrees(local.rotation), |(_, angles)| angles);
        self.angles = Some((local.rotation, angles));
        self.revision = entity.revision();

        let out = &mut self.text;
        let capacity = out.capacity();
        out.clear();
        out.push('{');
        if let Some(bounds) = entity.bounds() {
            out.push_str("\"aabb\":{\"max\":");
            print::vec3(out, bounds.max);
            out.push_str(",\"min\":");
            print::vec3(out, bounds.min);
            out.push_str("},");
        }
        if let Some(anim) = entity.anim() {
            out.push_str("\"anim\":");
            print::string(out, anim);
            out.push(',');
        }
        let anim_speed = entity.properties().anim_speed;
        if anim_speed != 1.0 {
            out.push_str("\"anim_speed\":");
            print::float(out, anim_speed);
            out.push(',');
        }
        let flips = entity.sprite_style().flips.into_iter();
        let keys = flips.zip(["\"flip_x\":true,", "\"flip_y\":true,"]);
        out.extend(keys.filter_map(|(is_on, key)| is_on.then_some(key)));
        if entity.frame() != 0 {
            out.push_str("\"frame\":");
            print::integer(out, entity.frame());
            out.push(',');
        }
        out.push_str("\"id\":");
        print::integer(out, entity.id());
        for (key, name) in [
            (",\"kind\":", Some(entity.kind())),
            (",\"material\":", entity.material()),
            (",\"model\":", entity.model()),
            (",\"name\":", Some(entity.name())),
            (",\"parent\":", entity.parent_name()),
        ] {
            out.push_str(key);
            print_name(out, name.unwrap_or_default());
        }
        out.push_str(",\"position\":");
        print::vec3(out, entity.world_position());
        out.push_str(",\"rotation_deg\":");
        print::vec3(out, angles);
        out.push_str(",\"scale\":");
        print::vec3(out, local.scale);
        if let Some(sprite) = entity.sprite() {
            out.push_str(",\"sprite\":");
            print_name(out, sprite);
        }
        self.state_at = out.len();
        out.push_str(",\"tags\":[");
        print::separated(out, entity.tags(), print_name);
        out.push_str(if entity.visible() {
            "],\"visible\":true}"
        } else {
            "],\"visible\":false}"
        });
        if out.capacity() > capacity {
            // Doubling would leave much unused. The rest is room for longer numbers.
            out.shrink_to(out.len() + 96);
        }
    }
}

/// Few names need escaping, and looking at their bytes is quicker than decoding them.
#[inline]
fn print_name(out: &mut String, name: &str) {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    if name.bytes().all(is_plain) {
        out.extend(["\"", name, "\""]);
    } else {
        print::string(out, name);
    }
}
