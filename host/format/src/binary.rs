//! The little-endian encoding of Vitrine's binary files.
//!
//! Floats travel as their bits. A list or a text follows its length as a `u32`, and an optional
//! value follows a byte that is 1 if it is there.
//!
//! A record that may grow is a list of *fields*: each a tag byte, a length byte and that many
//! bytes, in rising order of tags, and then a zero. A field that has its default is left out, so a
//! file from before a field existed needs no migration.

/// Why bytes are not what they should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub String);

impl Malformed {
    /// `Ok` if `holds`, and otherwise an error that says `what` is wrong.
    pub fn unless(holds: bool, what: &str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self(what.into()))
        }
    }

    /// The error for a field that a later host wrote.
    pub fn unknown_field(tag: u8) -> Self {
        Self(format!(
            "it has field {tag}, which is newer than this host; update Vitrine"
        ))
    }
}

/// Appends values to a buffer.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

/// Takes values from the front of a buffer.
pub struct Reader<'a>(pub &'a [u8]);

macro_rules! numbers {
    ($($ty:ident),+) => {
        impl Writer {$(
            #[doc = concat!("Writes one `", stringify!($ty), "`.")]
            pub fn $ty(&mut self, value: $ty) {
                self.0.extend(value.to_le_bytes());
            }
        )+}

        impl Reader<'_> {$(
            #[doc = concat!("Reads one `", stringify!($ty), "`.")]
            pub fn $ty(&mut self) -> Result<$ty, Malformed> {
                self.array().map(|bytes| $ty::from_le_bytes(*bytes))
            }
        )+}
    };
}

numbers!(u8, u16, u32, u64, i32, f32);

impl Writer {
    /// Writes a byte that is 0 or 1.
    pub fn bool(&mut self, value: bool) {
        self.u8(value.into());
    }

    /// Writes floats, without their count.
    pub fn floats(&mut self, values: &[f32]) {
        values.iter().for_each(|&value| self.f32(value));
    }

    /// Writes bytes after their length.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.u32(bytes.len() as u32);
        self.0.extend_from_slice(bytes);
    }

    /// Writes UTF-8 after its length.
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Writes a value that may be absent.
    pub fn option<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.bool(value.is_some());
        if let Some(value) = value {
            write(self, value);
        }
    }

    /// Writes items after their count.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let (start, mut count) = (self.0.len(), 0u32);
        self.u32(0);
        for item in items {
            write(self, item);
            count += 1;
        }
        self.0[start..start + 4].copy_from_slice(&count.to_le_bytes());
    }

    /// Writes one field of a record. [`end_fields`](Self::end_fields) follows the last.
    ///
    /// # Panics
    /// If `write` writes more than 255 bytes.
    pub fn field(&mut self, tag: u8, write: impl FnOnce(&mut Self)) {
        self.0.extend([tag, 0]);
        let start = self.0.len();
        write(self);
        self.0[start - 1] = u8::try_from(self.0.len() - start).expect("a field is short");
    }

    /// Ends the fields of a record.
    pub fn end_fields(&mut self) {
        self.u8(0);
    }

    /// Writes one section of a file, for [`Sections`](crate::Sections) to read.
    pub fn section(&mut self, tag: &[u8; 4], write: impl FnOnce(&mut Self)) {
        self.0.extend(tag);
        self.u64(0);
        let start = self.0.len();
        write(self);
        let length = (self.0.len() - start) as u64;
        self.0[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }
}

impl<'a> Reader<'a> {
    /// Reads a fixed number of bytes.
    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N], Malformed> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(taken)
    }

    /// Reads a byte that is 0 or 1.
    pub fn bool(&mut self) -> Result<bool, Malformed> {
        let byte = self.u8()?;
        Malformed::unless(byte <= 1, "a flag is neither 0 nor 1").map(|()| byte == 1)
    }

    /// Reads a fixed number of floats.
    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N], Malformed> {
        let mut values = [0.0; N];
        values
            .iter_mut()
            .try_for_each(|value| self.f32().map(|read| *value = read))?;
        Ok(values)
    }

    /// Reads bytes after their length.
    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.u32()?;
        self.take(length.into())
    }

    /// Reads this many bytes.
    pub fn take(&mut self, length: u64) -> Result<&'a [u8], Malformed> {
        let length = usize::try_from(length).map_err(|_| ends_early())?;
        self.0.split_off(..length).ok_or_else(ends_early)
    }

    /// Gives `read` the tag and the content of each field of a record. It must take all of that.
    pub fn fields(
        &mut self,
        mut read: impl FnMut(u8, &mut Self) -> Result<(), Malformed>,
    ) -> Result<(), Malformed> {
        let mut previous = 0;
        loop {
            let tag = self.u8()?;
            if tag == 0 {
                return Ok(());
            }
            Malformed::unless(tag > previous, "its fields are out of order")?;
            previous = tag;
            let length = self.u8()?;
            let mut content = Reader(self.take(length.into())?);
            read(tag, &mut content)?;
            content.finish()?;
        }
    }

    /// Reads UTF-8 after its length.
    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        str::from_utf8(self.bytes()?).map_err(|_| Malformed("a text is not UTF-8".into()))
    }

    /// Reads a value that may be absent.
    pub fn option<T, E: From<Malformed>>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// Reads at most `most` items, which an error calls `what`, after their count.
    pub fn list<T, E: From<Malformed>>(
        &mut self,
        (what, most): (&str, usize),
        mut read: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        let count = self.u32()? as usize;
        if count > most {
            return Err(Malformed(format!(
                "it has {count} {what}, and at most {most} are allowed"
            ))
            .into());
        }
        (0..count).map(|_| read(self)).collect()
    }

    /// Checks that nothing is left.
    pub fn finish(self) -> Result<(), Malformed> {
        Malformed::unless(self.0.is_empty(), "it goes on past its end")
    }
}

fn ends_early() -> Malformed {
    Malformed("it ends early".into())
}
