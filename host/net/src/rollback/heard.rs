//! Keeps sounds from repeating when ticks are played again.

use std::sync::Arc;

use vitrine_runtime::SoundCommand;

struct Effect {
    tick: u64,
    sound: Arc<str>,
    /// Its tick was rolled back, and no tick has asked for it since.
    is_undone: bool,
}

#[derive(Default)]
pub struct Heard {
    /// Those of the ticks that may still be rolled back.
    effects: Vec<Effect>,
    furthest_tick: u64,
    new: Vec<SoundCommand>,
}

impl Heard {
    pub fn take(&mut self) -> Vec<SoundCommand> {
        std::mem::take(&mut self.new)
    }

    pub fn roll_back(&mut self, to_tick: u64) {
        for effect in &mut self.effects {
            effect.is_undone |= effect.tick > to_tick;
        }
    }

    pub fn settle(&mut self, confirmed_tick: u64) {
        self.effects.retain(|effect| effect.tick > confirmed_tick);
    }

    /// Effects are matched by name, because a correction often moves one by a tick or two.
    pub fn listen(&mut self, tick: u64, commands: &[SoundCommand]) {
        let is_first_time = tick > self.furthest_tick;
        self.furthest_tick = self.furthest_tick.max(tick);
        for command in commands {
            let is_new = match command {
                SoundCommand::Play(voice) => self.note(tick, &voice.sound),
                SoundCommand::Loop(_) => false,
                // A later effect may have begun since, and saying this again would cut it off.
                SoundCommand::StopAll => is_first_time,
                SoundCommand::Stop(_) | SoundCommand::Change(..) => true,
            };
            self.new.extend(is_new.then(|| command.clone()));
        }
    }

    fn note(&mut self, tick: u64, sound: &Arc<str>) -> bool {
        let is_same = |effect: &Effect| effect.is_undone && effect.sound == *sound;
        let undone = self.effects.iter().position(is_same);
        let was_heard = undone.map(|index| self.effects.remove(index)).is_some();
        self.effects.push(Effect {
            tick,
            sound: sound.clone(),
            is_undone: false,
        });
        !was_heard
    }
}
