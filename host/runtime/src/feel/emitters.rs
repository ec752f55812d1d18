//! The effects that have been started. Their particles are no state: each is worked out from its
//! number and its age when it is drawn.

use std::sync::Arc;

use vitrine_format::Particles;
use vitrine_format::binary::{Malformed, Reader, Writer};

use crate::content::Content;
use crate::words::COORDINATE;

/// Past this, the effect that would end first makes room.
const MOST_EMITTERS: usize = 1024;
/// One that goes on until it is stopped.
const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub struct Emitter {
    pub number: u64,
    /// Its index in the content's `particles`.
    pub effect: u32,
    pub position: [f32; 3],
    pub degrees: f32,
    /// Only a 3D effect has one. Unless it is zero, it replaces the file's.
    pub direction: Option<[f32; 3]>,
    /// When it began, on the world's clock.
    pub began: u64,
    /// When it makes its last particle at the latest.
    pub stops: u64,
}

impl Emitter {
    /// A time by which its last particle has gone.
    fn ends(&self, content: &Content) -> u64 {
        let (_, effect) = &content.particles[self.effect as usize];
        let life = content.project.manifest.ticks_in(effect.life[1]);
        self.stops.saturating_add(life + 2)
    }
}

#[derive(Clone, Default)]
pub struct Emitters {
    last_number: u64,
    /// Oldest first. Shared with snapshots until it changes.
    list: Arc<Vec<Emitter>>,
}

impl Emitters {
    pub fn list(&self) -> &[Emitter] {
        &self.list
    }

    pub fn is_used(&self) -> bool {
        self.last_number > 0
    }

    pub fn clear(&mut self) {
        if !self.list.is_empty() {
            self.list = Arc::default();
        }
    }

    /// Returns its number.
    pub fn start(
        &mut self,
        content: &Content,
        effect: u32,
        (position, degrees, direction): ([f32; 3], f32, [f32; 3]),
        clock: u64,
    ) -> u64 {
        let list = Arc::make_mut(&mut self.list);
        list.retain(|emitter| emitter.ends(content) > clock);
        if list.len() == MOST_EMITTERS {
            let soonest = (0..list.len()).min_by_key(|&index| list[index].ends(content));
            list.remove(soonest.unwrap_or_default());
        }
        let (
            _,
            Particles {
                rate,
                duration,
                volume,
                ..
            },
        ) = &content.particles[effect as usize];
        let lasts = match duration {
            Some(seconds) => content.project.manifest.ticks_in(*seconds) + 1,
            None if *rate > 0.0 => NEVER,
            None => 0,
        };
        self.last_number += 1;
        list.push(Emitter {
            number: self.last_number,
            effect,
            position,
            degrees,
            direction: volume.map(|_| direction),
            began: clock,
            stops: clock.saturating_add(lasts),
        });
        self.last_number
    }

    pub fn stop(&mut self, number: u64, clock: u64) {
        if let Ok(index) = self.list.binary_search_by_key(&number, |it| it.number) {
            let stops = &mut Arc::make_mut(&mut self.list)[index].stops;
            *stops = clock.min(*stops);
        }
    }

    pub fn write(&self, out: &mut Writer) {
        let Self { last_number, list } = self;
        out.u64(*last_number);
        out.list(list.iter(), |out, emitter| {
            out.u64(emitter.number);
            out.u32(emitter.effect);
            out.floats(&emitter.position);
            out.floats(&[emitter.degrees]);
            out.u64(emitter.began);
            out.u64(emitter.stops);
            if let Some(direction) = emitter.direction {
                out.floats(&direction);
            }
        });
    }

    pub fn read(from: &mut Reader, content: &Content) -> Result<Self, Malformed> {
        let last_number = from.u64()?;
        // No run gets this far, and from here the counter cannot overflow.
        Malformed::unless(last_number < 1 << 63, "it has started too many effects")?;
        let mut previous = 0;
        let list = from.list(("particle effects", MOST_EMITTERS), |from| {
            let mut emitter = Emitter {
                number: from.u64()?,
                effect: from.u32()?,
                position: from.floats()?,
                degrees: from.floats::<1>()?[0],
                began: from.u64()?,
                stops: from.u64()?,
                direction: None,
            };
            let file = content.particles.get(emitter.effect as usize);
            if file.is_some_and(|(_, effect)| effect.volume.is_some()) {
                emitter.direction = Some(from.floats()?);
            }
            let numbers = emitter.position.iter().chain([&emitter.degrees]);
            let mut numbers = numbers.chain(emitter.direction.iter().flatten());
            let is_possible = (previous + 1..=last_number).contains(&emitter.number)
                && file.is_some()
                && numbers.all(|number| COORDINATE.contains(number));
            previous = emitter.number;
            Malformed::unless(is_possible, "a particle effect is out of range").map(|()| emitter)
        })?;
        Ok(Self {
            last_number,
            list: Arc::new(list),
        })
    }
}
