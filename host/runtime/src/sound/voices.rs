//! The part of sound that a snapshot holds: the voice counter and the loops.

use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::is_name;

use super::command::{SoundCommand, SoundSettings, Voice, VoiceId};
use crate::limits::as_count;

#[derive(Clone, Default)]
pub struct Voices {
    last_id: u64,
    /// In id order. Shared with snapshots until it changes.
    loops: Arc<Vec<Voice>>,
}

impl Voices {
    pub fn loops(&self) -> &[Voice] {
        &self.loops
    }

    pub fn next_id(&mut self) -> VoiceId {
        self.last_id += 1;
        VoiceId(self.last_id)
    }

    pub fn has_given(&self, id: VoiceId) -> bool {
        id.0 <= self.last_id
    }

    pub fn apply(&mut self, command: &SoundCommand) {
        match *command {
            SoundCommand::Play(_) => {}
            SoundCommand::Loop(ref voice) => Arc::make_mut(&mut self.loops).push(voice.clone()),
            SoundCommand::Change(id, change) => {
                if let Some(index) = self.index_of(id) {
                    let settings = &mut Arc::make_mut(&mut self.loops)[index].settings;
                    *settings = settings.with(change);
                }
            }
            SoundCommand::Stop(id) => {
                if let Some(index) = self.index_of(id) {
                    Arc::make_mut(&mut self.loops).remove(index);
                }
            }
            SoundCommand::StopAll => Arc::make_mut(&mut self.loops).clear(),
        }
    }

    /// The loop with this number.
    pub fn find(&self, id: VoiceId) -> Option<&Voice> {
        self.index_of(id).map(|index| &self.loops[index])
    }

    fn index_of(&self, id: VoiceId) -> Option<usize> {
        self.loops.binary_search_by_key(&id, |voice| voice.id).ok()
    }

    pub fn write(&self, out: &mut Writer) {
        let Self { last_id, loops } = self;
        out.u64(*last_id);
        out.list(loops.iter(), |out, voice| {
            let Voice {
                id,
                sound,
                settings: SoundSettings { volume, pitch, pan },
            } = voice;
            out.u64(id.0);
            out.text(sound);
            out.floats(&[*volume, *pitch, *pan]);
        });
    }

    pub fn read(from: &mut Reader, most_loops: u64) -> Result<Self, Malformed> {
        let last_id = from.u64()?;
        // No run gets this far, and from here the counter cannot overflow.
        Malformed::unless(last_id < 1 << 63, "it has played too many sounds")?;
        let mut previous = 0;
        let loops = from.list(("sound loops", as_count(most_loops)), |from| {
            let id = from.u64()?;
            let sound = from.text()?;
            let [volume, pitch, pan] = from.floats()?;
            let settings = SoundSettings { volume, pitch, pan };
            let is_in_order = previous < id && id <= last_id;
            Malformed::unless(is_in_order, "its sound loops are out of order")?;
            Malformed::unless(is_name(sound), "a loop's sound has no valid name")?;
            let is_in_range = settings == settings.in_range();
            Malformed::unless(is_in_range, "a loop's settings are out of range")?;
            previous = id;
            Ok::<_, Malformed>(Voice {
                id: VoiceId(id),
                sound: sound.into(),
                settings,
            })
        })?;
        Ok(Self {
            last_id,
            loops: Arc::new(loops),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(last_id: u64, loops: &[(u64, &str, f32)]) -> Result<usize, String> {
        let mut out = Writer::default();
        out.u64(last_id);
        out.list(loops, |out, &(id, sound, pitch)| {
            out.u64(id);
            out.text(sound);
            out.floats(&[1.0, pitch, 0.0]);
        });
        let voices = Voices::read(&mut Reader(&out.0), 2).map_err(|error| error.0)?;
        Ok(voices.loops().len())
    }

    #[test]
    fn a_file_holds_only_what_a_game_could_have_asked_for() {
        assert_eq!(read(5, &[(2, "a", 1.0), (5, "b", 8.0)]), Ok(2));
        let three = [(1, "a", 1.0), (2, "a", 1.0), (3, "a", 1.0)];
        for (last_id, loops, why) in [
            (u64::MAX, &[][..], "too many sounds"),
            (5, &three, "at most 2"),
            (5, &[(2, "a", 1.0), (2, "b", 1.0)], "out of order"),
            (5, &[(6, "a", 1.0)], "out of order"),
            (5, &[(1, "\x1b[2J", 1.0)], "no valid name"),
            (5, &[(1, "a", 9.0)], "out of range"),
        ] {
            let error = read(last_id, loops).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }
}
