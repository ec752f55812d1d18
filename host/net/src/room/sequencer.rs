//! Decides each tick's input in a room, and keeps it.

use std::collections::VecDeque;

use vitrine_format::MAX_PLAYERS;
use vitrine_format::binary::Writer;

use super::message::{MOST_TICKS, write_seats};
use crate::rollback::{SeatInput, Seats};

/// How many ticks ahead a seat may give input.
pub const MAX_LEAD: u64 = 1024;

/// A seat gave input that no delay explains.
#[derive(Debug, thiserror::Error)]
#[error("input may come at most {MAX_LEAD} ticks early")]
pub struct TooFarAhead;

/// Orders the seats' input into ticks. A seat that says nothing goes on holding what it held, and
/// input that comes late acts as soon as it can.
///
/// ```
/// use vitrine_net::room::Sequencer;
///
/// let mut sequencer = Sequencer::default();
/// sequencer.offer(1, 2, Default::default())?;
/// sequencer.order_tick();
/// let (last, _inputs) = sequencer.ticks_after(0).unwrap();
/// assert_eq!(last, 1);
/// # Ok::<(), vitrine_net::room::TooFarAhead>(())
/// ```
#[derive(Default)]
pub struct Sequencer {
    waiting: [VecDeque<(u64, SeatInput)>; MAX_PLAYERS],
    /// The next tick's if nothing happens.
    carried_over: Seats,
    /// Every tick's input, and where each ends.
    log: Writer,
    ends: Vec<usize>,
}

impl Sequencer {
    /// The last tick that is ordered.
    pub fn tick(&self) -> u64 {
        self.ends.len() as u64
    }

    /// How many bytes all their input takes.
    pub fn bytes(&self) -> usize {
        self.log.0.len()
    }

    /// Takes the input of a seat below [`MAX_PLAYERS`].
    ///
    /// # Errors
    /// If the tick lies far ahead.
    pub fn offer(&mut self, seat: usize, tick: u64, input: SeatInput) -> Result<(), TooFarAhead> {
        let furthest = self.tick() + MAX_LEAD;
        // So the ticks that wait are rising and still to come, which bounds their number.
        let mut tick = tick.max(self.tick() + 1);
        if let Some((last, earlier)) = self.waiting[seat].back_mut()
            && *last >= tick
        {
            if earlier.has_room_for(&input) {
                *earlier = earlier.then(input);
                return Ok(());
            }
            tick = *last + 1;
        }
        if tick > furthest {
            return Err(TooFarAhead);
        }
        self.waiting[seat].push_back((tick, input));
        Ok(())
    }

    /// Has a seat let go of everything, as when its player is gone.
    pub fn release(&mut self, seat: usize) {
        self.waiting[seat] = [(self.tick() + 1, SeatInput::default())].into();
    }

    /// Makes the next tick's input final. Says if it differs from what anyone would guess.
    pub fn order_tick(&mut self) -> bool {
        let tick = self.tick() + 1;
        let seats: Seats = std::array::from_fn(|seat| {
            let due = self.waiting[seat].pop_front_if(|(at, _)| *at == tick);
            due.map_or(self.carried_over[seat], |(_, input)| input)
        });
        write_seats(&seats, &mut self.log);
        self.ends.push(self.log.0.len());
        let guess = std::mem::replace(&mut self.carried_over, seats.map(|it| it.carried_over()));
        seats != guess
    }

    /// The input of as many ticks after `tick` as a message holds, with the last of them; `None`
    /// if there are none.
    pub fn ticks_after(&self, tick: u64) -> Option<(u64, &[u8])> {
        let first = usize::try_from(tick)
            .ok()
            .filter(|&it| it < self.ends.len())?;
        let last = self.ends.len().min(first + MOST_TICKS);
        let start = first.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some((last as u64, &self.log.0[start..self.ends[last - 1]]))
    }
}
