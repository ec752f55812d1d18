//! The voices that have a place in the world. How loud that makes them is no state: it is worked
//! out when something listens.

use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_world::Matrix;

use super::command::{SoundChange, SoundCommand, SoundSettings, VoiceId};
use super::voices::Voices;
use crate::failure::Failure;
use crate::words::{COORDINATE, EXTENT, within};

/// As many as a player mixes. Past this, the oldest that plays once stays as it was last heard.
const MOST_ONCE: usize = 64;

/// What a voice is fixed to.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    World,
    /// An entity, and a point in its space.
    Entity(u32, [f32; 3]),
    /// A scene that has been left, so that the voice ends with this tick.
    Gone,
}

/// What is kept of a sound that plays once, as [`Voices`] keeps a loop's.
#[derive(Clone, Copy, PartialEq)]
pub struct Once {
    pub volume: f32,
    /// The last tick in which it is followed. A run does not know how long a sound is.
    pub until: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Source {
    pub voice: VoiceId,
    pub anchor: Anchor,
    /// Where it was last seen, within [`COORDINATE`].
    pub position: [f32; 3],
    /// The distances at which it begins to fade, and is silent.
    pub range: [f32; 2],
    pub once: Option<Once>,
}

/// Where a point of an entity's space is in the world, unless that is out of range.
pub fn point_of(matrix: Matrix, [x, y, z]: [f32; 3]) -> Option<[f32; 3]> {
    let point = matrix.map(|row| row[0] * x + row[1] * y + row[2] * z + row[3]);
    point
        .iter()
        .all(|value| COORDINATE.contains(value))
        .then_some(point)
}

pub fn checked_range([near, far]: [f32; 2]) -> Result<[f32; 2], Failure> {
    within("a sound's range", [near, far], EXTENT)?;
    if near >= far {
        return Err(Failure::Misuse(format!(
            "a sound's near distance of {near} must be less than its far one of {far}"
        )));
    }
    Ok([near, far])
}

#[derive(Clone, Default)]
pub struct Placed {
    /// An entity, or 0 for the camera.
    pub listener: u32,
    /// In the order of their voices. Shared with snapshots until it changes.
    sources: Arc<Vec<Source>>,
}

impl Placed {
    #[inline]
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn sources_mut(&mut self) -> &mut Vec<Source> {
        Arc::make_mut(&mut self.sources)
    }

    pub fn is_used(&self) -> bool {
        self.listener != 0 || !self.sources.is_empty()
    }

    pub fn index_of(&self, voice: VoiceId) -> Option<usize> {
        self.sources
            .binary_search_by_key(&voice, |it| it.voice)
            .ok()
    }

    /// Adds the newest voice.
    pub fn add(&mut self, source: Source) {
        let sources = self.sources_mut();
        sources.push(source);
        let mut once = (0..sources.len()).filter(|&index| sources[index].once.is_some());
        if let Some(oldest) = once.next().filter(|_| once.count() == MOST_ONCE) {
            sources.remove(oldest);
        }
    }

    /// Follows a command, and returns whether a player may have it as it is. The volume and pan of
    /// a voice with a place reach a player only as they are heard.
    pub fn apply(&mut self, command: &SoundCommand) -> bool {
        match *command {
            SoundCommand::Change(_, SoundChange::Pitch(_)) => {}
            SoundCommand::Change(voice, change) => {
                let Some(index) = self.index_of(voice) else {
                    return true;
                };
                if let SoundChange::Volume(volume) = change
                    && let Some(once) = &mut self.sources_mut()[index].once
                {
                    once.volume = volume;
                }
                return false;
            }
            SoundCommand::Stop(voice) => {
                if let Some(index) = self.index_of(voice) {
                    self.sources_mut().remove(index);
                }
            }
            SoundCommand::StopAll if !self.sources.is_empty() => self.sources_mut().clear(),
            _ => {}
        }
        true
    }

    pub fn leave_scene(&mut self) {
        self.listener = 0;
        if !self.sources.is_empty() {
            self.sources_mut()
                .iter_mut()
                .for_each(|it| it.anchor = Anchor::Gone);
        }
    }

    pub fn write(&self, out: &mut Writer) {
        let Self { listener, sources } = self;
        out.u32(*listener);
        out.list(sources.iter(), |out, source| {
            let Source {
                voice,
                anchor,
                position,
                range,
                once,
            } = *source;
            out.u64(voice.0);
            let on = match anchor {
                Anchor::Entity(id, point) => Some((id, point)),
                // None is gone at the end of a tick.
                Anchor::World | Anchor::Gone => None,
            };
            out.option(on, |out, (id, point)| {
                out.u32(id);
                out.floats(&point);
            });
            out.floats(&position);
            out.floats(&range);
            out.option(once, |out, Once { volume, until }| {
                out.floats(&[volume]);
                out.u64(until);
            });
        });
    }

    pub fn read(from: &mut Reader, voices: &Voices) -> Result<Self, Malformed> {
        let listener = from.u32()?;
        let sources = from.list(("placed sounds", voices.loops().len() + MOST_ONCE), source)?;
        let is_known = |source: &Source| match source.once {
            Some(_) => voices.has_given(source.voice),
            None => voices.find(source.voice).is_some(),
        };
        let is_possible = sources.is_sorted_by(|a, b| a.voice < b.voice)
            && sources.iter().all(is_known)
            && sources.iter().filter(|it| it.once.is_some()).count() <= MOST_ONCE;
        Malformed::unless(is_possible, "its placed sounds are not those of its voices")?;
        Ok(Self {
            listener,
            sources: Arc::new(sources),
        })
    }
}

fn source(from: &mut Reader) -> Result<Source, Malformed> {
    let voice = VoiceId(from.u64()?);
    let on = from.option(|from| Ok::<_, Malformed>((from.u32()?, from.floats::<3>()?)))?;
    let position: [f32; 3] = from.floats()?;
    let range = from.floats()?;
    let once = from.option(|from| {
        Ok::<_, Malformed>(Once {
            volume: from.floats::<1>()?[0],
            until: from.u64()?,
        })
    })?;
    let mut coordinates = position
        .iter()
        .chain(on.iter().flat_map(|(_, point)| point));
    let in_range = |volume| {
        SoundSettings::default()
            .with(SoundChange::Volume(volume))
            .volume
    };
    let is_possible = coordinates.all(|value| COORDINATE.contains(value))
        && checked_range(range).is_ok()
        && once.is_none_or(|once| in_range(once.volume) == once.volume);
    Malformed::unless(is_possible, "a placed sound is out of range")?;
    let anchor = on.map_or(Anchor::World, |(id, point)| Anchor::Entity(id, point));
    Ok(Source {
        voice,
        anchor,
        position,
        range,
        once,
    })
}
