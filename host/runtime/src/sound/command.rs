//! Voices, and the commands that a tick gives them.

use std::sync::Arc;

/// One playing of a sound. After a restore, later numbers are given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(pub u64);

/// How a voice sounds. Those that come from a run are in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundSettings {
    /// Multiplies the samples: 0 to 4.
    pub volume: f32,
    /// Multiplies the speed: 0.125 to 8.
    pub pitch: f32,
    /// From −1, the left, to 1, the right.
    pub pan: f32,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
        }
    }
}

impl SoundSettings {
    /// Moves each number into its range, as `wit/sound.wit` says.
    #[must_use]
    pub fn in_range(self) -> Self {
        let within = |value: f32, least: f32, most: f32, for_nan| {
            if value.is_nan() {
                for_nan
            } else {
                value.clamp(least, most)
            }
        };
        Self {
            volume: within(self.volume, 0.0, 4.0, 0.0),
            pitch: within(self.pitch, 0.125, 8.0, 1.0),
            pan: within(self.pan, -1.0, 1.0, 0.0),
        }
    }

    /// These settings after a change, in range.
    #[must_use]
    pub fn with(self, change: SoundChange) -> Self {
        match change {
            SoundChange::Volume(volume) => Self { volume, ..self },
            SoundChange::Pitch(pitch) => Self { pitch, ..self },
            SoundChange::Pan(pan) => Self { pan, ..self },
        }
        .in_range()
    }
}

/// A new value for one of a voice's [settings](SoundSettings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundChange {
    /// Its volume.
    Volume(f32),
    /// Its pitch.
    Pitch(f32),
    /// Its pan.
    Pan(f32),
}

impl SoundChange {
    pub(crate) fn in_range(self) -> Self {
        let settings = SoundSettings::default().with(self);
        match self {
            Self::Volume(_) => Self::Volume(settings.volume),
            Self::Pitch(_) => Self::Pitch(settings.pitch),
            Self::Pan(_) => Self::Pan(settings.pan),
        }
    }
}

/// A sound that is played, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    /// What later commands call it.
    pub id: VoiceId,
    /// The sound's name, which the project may lack.
    pub sound: Arc<str>,
    /// Its volume, pitch and pan.
    pub settings: SoundSettings,
}

/// One thing that a tick asked for. A voice that it names may have ended, or never have been.
#[derive(Clone, Debug, PartialEq)]
pub enum SoundCommand {
    /// Play a sound once.
    Play(Voice),
    /// Repeat a sound until it is stopped.
    Loop(Voice),
    /// Change a voice.
    Change(VoiceId, SoundChange),
    /// End a voice.
    Stop(VoiceId),
    /// End every voice.
    StopAll,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wild_numbers_are_brought_into_range() {
        let of = |value| {
            let settings = SoundSettings {
                volume: value,
                pitch: value,
                pan: value,
            };
            let SoundSettings { volume, pitch, pan } = settings.in_range();
            [volume, pitch, pan]
        };
        assert_eq!(of(0.5), [0.5; 3]);
        assert_eq!(of(f32::NAN), [0.0, 1.0, 0.0]);
        assert_eq!(of(f32::INFINITY), [4.0, 8.0, 1.0]);
        assert_eq!(of(-1e30), [0.0, 0.125, -1.0]);
    }
}
