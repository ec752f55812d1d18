//! Input as bytes: in snapshots, in the logs of states, and between the peers of a match.
//!
//! A tick is five records of [fields](crate::binary): one for each player, and one for what they
//! share. A new kind of input takes the next tag in one of them.

use crate::binary::{Malformed, Reader, Writer};
use crate::control_values::{Actions, ControlValues, FULL_AXIS, Typed, Wishes};
use crate::input::{Buttons, Input, MAX_PLAYERS, PlayerInput, Pointer};

// The fields of a player's record.
const BUTTONS: u8 = 1;
const ACTIONS: u8 = 2;
const AXES: u8 = 3;
const MOTION: u8 = 4;
const TEXT: u8 = 5;
/// A field of the shared record.
const POINTER: u8 = 1;

impl PlayerInput {
    /// The most bytes that [`write`](Self::write) takes. Zeros read as a player who does nothing.
    pub const MOST_BYTES: usize = 70;

    /// Appends one player's record.
    pub fn write(&self, out: &mut Writer) {
        let ControlValues {
            actions,
            axes,
            motion,
            text,
        } = self.controls;
        if self.buttons != Buttons::default() {
            out.field(BUTTONS, |out| self.buttons.write_sets(out));
        }
        if actions != Actions::default() {
            let sets = [actions.pressed, actions.held, actions.released];
            out.field(ACTIONS, |out| sets.into_iter().for_each(|it| out.u32(it)));
        }
        if axes.iter().any(|&value| value != 0) {
            let bytes = axes.map(|it| it.clamp(-FULL_AXIS, FULL_AXIS).cast_unsigned());
            out.field(AXES, |out| out.0.extend(bytes));
        }
        if motion != [0; 2] {
            let bytes = motion.map(i16::to_le_bytes);
            out.field(MOTION, |out| out.0.extend(bytes.as_flattened()));
        }
        if text != Typed::default() {
            out.field(TEXT, |out| out.0.extend(text.as_str().bytes()));
        }
        out.end_fields();
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If the record is cut short, has a value that no player can give, or has a field that this
    /// host does not know.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut input = Self::default();
        let Self { buttons, controls } = &mut input;
        from.fields(|tag, from| {
            match tag {
                BUTTONS => *buttons = Buttons::read_sets(from)?,
                ACTIONS => {
                    controls.actions = Actions {
                        pressed: from.u32()?,
                        held: from.u32()?,
                        released: from.u32()?,
                    };
                }
                AXES => {
                    controls.axes = from.array()?.map(u8::cast_signed);
                    let fits = |value| (-FULL_AXIS..=FULL_AXIS).contains(value);
                    Malformed::unless(controls.axes.iter().all(fits), "an axis is out of range")?;
                }
                MOTION => controls.motion = [from.u16()?, from.u16()?].map(u16::cast_signed),
                TEXT => {
                    let text = str::from_utf8(std::mem::take(&mut from.0));
                    let is_whole = text.is_ok_and(|text| controls.text.add(text).is_empty());
                    Malformed::unless(is_whole, "it has text that cannot be typed")?;
                }
                _ => return Err(Malformed::unknown_field(tag)),
            }
            Ok(())
        })?;
        Ok(input)
    }
}

impl Buttons {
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
        let pointer = &self.pointer;
        for player in 0..MAX_PLAYERS {
            self.player(player).write(out);
        }
        if *pointer != Pointer::default() {
            out.field(POINTER, |out| pointer.write(out));
        }
        out.end_fields();
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// As for [`PlayerInput::read`].
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut input = Self::default();
        for player in 0..MAX_PLAYERS {
            input.set_player(player, PlayerInput::read(from)?);
        }
        from.fields(|tag, from| {
            match tag {
                POINTER => input.pointer = Pointer::read(from)?,
                _ => return Err(Malformed::unknown_field(tag)),
            }
            Ok(())
        })?;
        Ok(input)
    }
}

impl Wishes {
    /// Appends them to a snapshot.
    pub fn write(&self, out: &mut Writer) {
        let Self { typing, captures } = *self;
        out.u8(typing);
        out.bool(captures);
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If they are cut short, or name a player who cannot be.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let typing = from.u8()?;
        Malformed::unless(typing >> MAX_PLAYERS == 0, "a fifth player is typing")?;
        let captures = from.bool()?;
        Ok(Self { typing, captures })
    }
}

impl Pointer {
    /// Appends it, in 15 bytes.
    pub fn write(&self, out: &mut Writer) {
        out.i32(self.x);
        out.i32(self.y);
        out.i32(self.wheel);
        self.buttons().write_sets(out);
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If it is cut short.
    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let motion = Self {
            x: from.i32()?,
            y: from.i32()?,
            wheel: from.i32()?,
            ..Self::default()
        };
        Ok(motion.with_buttons(Buttons::read_sets(from)?))
    }
}
