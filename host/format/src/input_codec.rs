//! Input as bytes: in snapshots, in the logs of states, and between the peers of a match.
//!
//! A tick is five records of [fields](crate::binary): one for each player, and one for what they
//! share. A new kind of input takes the next tag in one of them.

use crate::binary::{Malformed, Reader, Writer};
use crate::input::{Buttons, Input, Pointer};

/// A field of a player's record.
const BUTTONS: u8 = 1;
/// A field of the shared record.
const POINTER: u8 = 1;

impl Buttons {
    /// The most bytes that [`write`](Self::write) takes. Zeros read as a player who does nothing.
    pub const MOST_BYTES: usize = 6;

    /// Appends one player's record.
    pub fn write(&self, out: &mut Writer) {
        if *self != Self::default() {
            out.field(BUTTONS, |out| self.write_sets(out));
        }
        out.end_fields();
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If the record is cut short, or has a field that this host does not know.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut buttons = Self::default();
        from.fields(|tag, from| {
            match tag {
                BUTTONS => buttons = Self::read_sets(from)?,
                _ => return Err(Malformed::unknown_field(tag)),
            }
            Ok(())
        })?;
        Ok(buttons)
    }

    fn write_sets(self, out: &mut Writer) {
        let Self {
            pressed,
            held,
            released,
        } = self;
        out.0.extend([pressed, held, released]);
    }

    fn read_sets(from: &mut Reader) -> Result<Self, Malformed> {
        let &[pressed, held, released] = from.array()?;
        Ok(Self {
            pressed,
            held,
            released,
        })
    }
}

impl Input {
    /// Appends one tick's input.
    pub fn write(&self, out: &mut Writer) {
        let Self { players, pointer } = self;
        for player in players {
            player.write(out);
        }
        if *pointer != Pointer::default() {
            out.field(POINTER, |out| {
                out.i32(pointer.x);
                out.i32(pointer.y);
                out.i32(pointer.wheel);
                pointer.buttons().write_sets(out);
            });
        }
        out.end_fields();
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// As for [`Buttons::read`].
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut input = Self::default();
        for player in &mut input.players {
            *player = Buttons::read(from)?;
        }
        from.fields(|tag, from| {
            match tag {
                POINTER => input.pointer = read_pointer(from)?,
                _ => return Err(Malformed::unknown_field(tag)),
            }
            Ok(())
        })?;
        Ok(input)
    }
}

fn read_pointer(from: &mut Reader) -> Result<Pointer, Malformed> {
    let motion = Pointer {
        x: from.i32()?,
        y: from.i32()?,
        wheel: from.i32()?,
        ..Pointer::default()
    };
    Ok(motion.with_buttons(Buttons::read_sets(from)?))
}
