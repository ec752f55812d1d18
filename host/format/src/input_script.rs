//! The input of a whole run.

use std::sync::Arc;

use crate::binary::{Reader, Writer};
use crate::input::Input;

/// The ticks in which something happens, rising. They are kept encoded, since most of an
/// [`Input`] is usually zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Changes {
    /// Each one's tick, and where its bytes begin.
    starts: Vec<(u32, u32)>,
    bytes: Vec<u8>,
}

impl Changes {
    /// The tick is at most [`MAX_TICKS`](crate::MAX_TICKS).
    pub fn push(&mut self, tick: u64, input: &Input) {
        self.starts.push((tick as u32, self.bytes.len() as u32));
        let mut out = Writer(std::mem::take(&mut self.bytes));
        input.write(&mut out);
        self.bytes = out.0;
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, Input)> {
        (0..self.starts.len()).map(|index| self.get(index))
    }

    fn get(&self, index: usize) -> (u64, Input) {
        let (tick, start) = self.starts[index];
        let input = Input::read(&mut Reader(&self.bytes[start as usize..]));
        (tick.into(), input.expect("`push` wrote it"))
    }
}

/// The input of every tick of a run. Cheap to clone; the default presses nothing.
#[derive(Clone, Debug, Default)]
pub struct InputScript {
    pub(crate) changes: Arc<Changes>,
    /// How many changes lie at or before the tick last asked for.
    cursor: usize,
}

impl InputScript {
    pub(crate) fn of(changes: Changes) -> Self {
        Self {
            changes: Arc::new(changes),
            cursor: 0,
        }
    }

    /// The input of `tick`. Any tick may be asked for; the one after the last costs O(1).
    #[inline]
    pub fn input(&mut self, tick: u64) -> Input {
        let starts = &self.changes.starts;
        let is_due = |&(at, _): &(u32, u32)| u64::from(at) <= tick;
        let due = |index: usize| starts.get(index).is_some_and(is_due);
        let mut cursor = self.cursor + usize::from(due(self.cursor));
        if due(cursor) || (cursor > 0 && !due(cursor - 1)) {
            cursor = starts.partition_point(is_due);
        }
        self.cursor = cursor;
        match cursor.checked_sub(1).map(|last| self.changes.get(last)) {
            Some((at, input)) if at == tick => input,
            Some((_, input)) => input.carried_over(),
            None => Input::default(),
        }
    }
}
