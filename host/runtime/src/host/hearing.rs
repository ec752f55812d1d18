//! Keeps placed sounds with their entities, and works out what a player is to make of them.

use super::Host;
use crate::float_mode::StandardFloats;
use crate::sound::command::{SoundChange, SoundCommand, SoundSettings, Voice};
use crate::sound::ear::Ear;
use crate::sound::placed::{Anchor, Source, point_of};

impl Host {
    /// At the end of a tick, moves each source with its entity, and drops those that have ended.
    pub(super) fn move_sounds(&mut self) {
        // Backwards, so that removing one moves none that is still to come.
        for index in (0..self.state.placed.sources().len()).rev() {
            let source = self.state.placed.sources()[index];
            match self.moved(source) {
                Some(moved) if moved == source => {}
                Some(moved) => self.state.placed.sources_mut()[index] = moved,
                None => {
                    self.state.placed.sources_mut().remove(index);
                    if source.once.is_none() {
                        let stop = SoundCommand::Stop(source.voice);
                        self.state.voices.apply(&stop);
                        self.state.fades.apply(&stop);
                        self.sounds.commands.push(stop);
                    }
                }
            }
        }
    }

    fn moved(&self, mut source: Source) -> Option<Source> {
        match source.anchor {
            Anchor::World => {}
            Anchor::Gone => return None,
            Anchor::Entity(id, point) => match self.world.entity(id) {
                Ok(entity) => {
                    let position = point_of(entity.world_matrix(), point);
                    source.position = position.unwrap_or(source.position);
                }
                // A last cry rings out where its entity was.
                Err(_) => source.anchor = source.once.map(|_| Anchor::World)?,
            },
        }
        let has_ended = source
            .once
            .is_some_and(|once| once.until < self.world.tick());
        (!has_ended).then_some(source)
    }

    pub(crate) fn ear(&self) -> Ear {
        let listener = self.world.entity(self.state.placed.listener).ok();
        Ear::new(self.world.camera(), listener.map(|it| it.world_position()))
    }

    /// The last tick's commands and the loops, for a player.
    pub(crate) fn heard(&self) -> (&[SoundCommand], &[Voice]) {
        if self.state.placed.sources().is_empty() {
            return (&self.sounds.commands, self.state.voices.loops());
        }
        let (commands, loops) = self.sounds.heard.get_or_init(|| self.listen());
        (commands, loops)
    }

    fn listen(&self) -> (Vec<SoundCommand>, Vec<Voice>) {
        let _floats = StandardFloats::enter();
        let ear = self.ear();
        let placed = &self.state.placed;
        let hear = |source: &Source| {
            let of_loop = || Some(self.state.voices.find(source.voice)?.settings.volume);
            let volume = source
                .once
                .map(|once| once.volume)
                .or_else(of_loop)
                .unwrap_or(0.0);
            ear.hear(
                source,
                SoundSettings {
                    volume,
                    ..SoundSettings::default()
                },
            )
        };
        let place = |voice: &mut Voice| {
            if let Some(index) = placed.index_of(voice.id) {
                let pitch = voice.settings.pitch;
                voice.settings = SoundSettings {
                    pitch,
                    ..hear(&placed.sources()[index])
                };
            }
        };

        let mut commands = self.sounds.commands.clone();
        for command in &mut commands {
            if let SoundCommand::Play(voice) | SoundCommand::Loop(voice) = command {
                place(voice);
            }
        }
        for source in placed.sources() {
            let SoundSettings { volume, pan, .. } = hear(source);
            let changes = [SoundChange::Volume(volume), SoundChange::Pan(pan)];
            commands.extend(changes.map(|change| SoundCommand::Change(source.voice, change)));
        }
        let mut loops = self.state.voices.loops().to_vec();
        loops.iter_mut().for_each(place);
        (commands, loops)
    }
}
