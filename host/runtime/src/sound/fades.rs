//! Loops whose volume is on its way to another, and which loop is the music.

use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};

use super::command::{SoundChange, SoundCommand, VoiceId};
use super::voices::Voices;

/// The longest fade, in ticks: ten minutes at the highest rate.
const MOST_TICKS: u32 = 600_000;

#[derive(Clone, Copy)]
pub struct Fade {
    pub voice: VoiceId,
    /// In range.
    pub volume: f32,
    /// At least 1.
    pub ticks_left: u32,
    pub stops: bool,
}

#[derive(Clone, Default)]
pub struct Fades {
    /// It may have been stopped since.
    pub music: Option<VoiceId>,
    /// One for a loop at most. Shared with snapshots until it changes.
    running: Arc<Vec<Fade>>,
}

impl Fades {
    pub fn count(&self) -> usize {
        self.running.len()
    }

    pub fn is_used(&self) -> bool {
        self.music.is_some() || self.count() > 0
    }

    pub fn of(&self, voice: VoiceId) -> Option<&Fade> {
        self.running.iter().find(|fade| fade.voice == voice)
    }

    pub fn start(&mut self, fade: Fade) {
        self.cancel(fade.voice);
        Arc::make_mut(&mut self.running).push(fade);
    }

    /// Drops the fades that a command of the game's makes void.
    pub fn apply(&mut self, command: &SoundCommand) {
        match *command {
            SoundCommand::Change(voice, SoundChange::Volume(_)) | SoundCommand::Stop(voice) => {
                self.cancel(voice);
            }
            SoundCommand::StopAll => *self = Self::default(),
            _ => {}
        }
    }

    fn cancel(&mut self, voice: VoiceId) {
        if self.of(voice).is_some() {
            Arc::make_mut(&mut self.running).retain(|fade| fade.voice != voice);
        }
    }

    /// Takes each fade one tick further, by commands like the game's own.
    pub fn advance(&mut self, voices: &mut Voices, mut send: impl FnMut(SoundCommand)) {
        Arc::make_mut(&mut self.running).retain_mut(|fade| {
            let Some(now) = voices.find(fade.voice).map(|voice| voice.settings.volume) else {
                return false;
            };
            let step = (fade.volume - now) / fade.ticks_left as f32;
            fade.ticks_left -= 1;
            let command = match fade.ticks_left {
                0 if fade.stops => SoundCommand::Stop(fade.voice),
                0 => SoundCommand::Change(fade.voice, SoundChange::Volume(fade.volume)),
                _ => SoundCommand::Change(fade.voice, SoundChange::Volume(now + step).in_range()),
            };
            voices.apply(&command);
            send(command);
            fade.ticks_left > 0
        });
    }

    pub fn write(&self, out: &mut Writer) {
        let Self { music, running } = self;
        out.option(*music, |out, voice| out.u64(voice.0));
        out.list(running.iter(), |out, fade| {
            out.u64(fade.voice.0);
            out.floats(&[fade.volume]);
            out.u32(fade.ticks_left);
            out.bool(fade.stops);
        });
    }

    pub fn read(from: &mut Reader, voices: &Voices) -> Result<Self, Malformed> {
        let music = from.option(|from| from.u64().map(VoiceId))?;
        let running = from.list(("fades", voices.loops().len()), |from| {
            let fade = Fade {
                voice: VoiceId(from.u64()?),
                volume: from.floats::<1>()?[0],
                ticks_left: from.u32()?,
                stops: from.bool()?,
            };
            let volume = SoundChange::Volume(fade.volume);
            let is_possible =
                volume == volume.in_range() && (1..=MOST_TICKS).contains(&fade.ticks_left);
            Malformed::unless(is_possible, "a fade is out of range").map(|()| fade)
        })?;
        Ok(Self {
            music,
            running: Arc::new(running),
        })
    }
}
