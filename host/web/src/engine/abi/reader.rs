//! Reads core values from the desk or from a guest's memory, and checks what they point to.

use std::borrow::Cow;

use vitrine_rewrite::lodging::Encoding;
use vitrine_runtime::engine::Fault;

use super::shape::Layout;
use crate::engine::current;

/// What [`Fault::Abi`] says when the strings and lists of one call take more than they may.
pub const TOO_MUCH: &str = "too much data is being copied between the host and the guest";
/// In the length of a compact string, this bit stands for UTF-16.
pub const UTF16_TAG: u32 = 1 << 31;

#[cold]
pub fn broken(why: &str) -> Fault {
    Fault::Abi(why.into())
}

/// Checks that `bytes` at `address` are aligned, and within a memory.
#[inline]
pub fn check_range(memory: &[u8], address: u32, bytes: u64, align: usize) -> Result<usize, Fault> {
    if u64::from(address) + bytes > memory.len() as u64 {
        return Err(broken("a pointer or a length is out of bounds of memory"));
    }
    if !(address as usize).is_multiple_of(align) {
        return Err(broken("a pointer is not aligned"));
    }
    Ok(address as usize)
}

/// A list or a string that is known to lie within the memory.
#[derive(Clone, Copy)]
pub struct Span {
    address: usize,
    /// A string's has its [`UTF16_TAG`].
    pub count: usize,
}

#[derive(Clone)]
pub struct Reader<'a> {
    memory: &'a [u8],
    encoding: Encoding,
    /// An index of the desk's values, or else an address.
    at: usize,
    is_flat: bool,
    /// What strings and lists may take in all, and may still take.
    most_bytes: u64,
    room: u64,
}

impl<'a> Reader<'a> {
    /// One at the first value on the desk.
    #[inline]
    pub fn new(memory: &'a [u8], encoding: Encoding, most_bytes: u64) -> Self {
        Self {
            memory,
            encoding,
            at: 0,
            is_flat: true,
            most_bytes,
            room: most_bytes,
        }
    }

    pub fn go_to(&mut self, address: u32, layout: Layout) -> Result<(), Fault> {
        self.at = check_range(self.memory, address, layout.size as u64, layout.align)?;
        self.is_flat = false;
        Ok(())
    }

    pub fn go_into(&mut self, list: Span) {
        (self.at, self.is_flat) = (list.address, false);
    }

    /// A reader of a list's items, which have as much room as the arguments had.
    pub fn items(&self, list: Span) -> Self {
        let mut items = Self::new(self.memory, self.encoding, self.most_bytes);
        items.go_into(list);
        items
    }

    /// The next scalar of this size. On the desk, a small one may have more bits set.
    #[inline(always)]
    pub fn take(&mut self, size: usize) -> u64 {
        if self.is_flat {
            self.at += 1;
            return current::argument(self.at - 1);
        }
        self.take_from_memory(size)
    }

    fn take_from_memory(&mut self, size: usize) -> u64 {
        self.at = self.at.next_multiple_of(size) + size;
        let bytes = self.memory[self.at - size..self.at].iter();
        bytes.rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }

    /// Has `read` begin where a value of this layout does, and then goes past all of that.
    #[inline(always)]
    pub fn within<R>(&mut self, layout: Layout, read: impl FnOnce(&mut Self) -> R) -> R {
        let align = if self.is_flat { 1 } else { layout.align };
        let size = if self.is_flat {
            layout.flat
        } else {
            layout.size
        };
        let start = (self.at + align - 1) & !(align - 1);
        self.at = start;
        let value = read(self);
        self.at = start + size;
        value
    }

    /// The discriminant of a variant that has this many cases.
    #[inline]
    pub fn case(&mut self, cases: u64) -> Result<usize, Fault> {
        match self.take(1) {
            case if case < cases => Ok(case as usize),
            _ => Err(broken("a discriminant is invalid")),
        }
    }

    /// A list, each of whose items takes `counted` bytes of the room.
    pub fn list(&mut self, item: Layout, counted: usize) -> Result<Span, Fault> {
        let address = self.take(4) as u32;
        let count = self.take(4);
        check_range(self.memory, address, count * item.size as u64, 1)?;
        self.count(count * counted as u64)?;
        let address = check_range(self.memory, address, 0, item.align)?;
        let count = count as usize;
        Ok(Span { address, count })
    }

    pub fn string(&mut self) -> Result<Span, Fault> {
        let address = self.take(4) as u32;
        let count = self.take(4) as usize;
        let (bytes, _) = self.measure(count);
        let align = if self.encoding == Encoding::Utf8 {
            1
        } else {
            2
        };
        let address = check_range(self.memory, address, bytes, align)?;
        self.count(bytes)?;
        Ok(Span { address, count })
    }

    fn count(&mut self, bytes: u64) -> Result<(), Fault> {
        let left = self.room.checked_sub(bytes);
        self.room = left.ok_or_else(|| broken(TOO_MUCH))?;
        Ok(())
    }

    /// The bytes of a string of this length, and whether they are UTF-16.
    fn measure(&self, count: usize) -> (u64, bool) {
        let count = count as u64;
        let tag = u64::from(UTF16_TAG);
        match self.encoding {
            Encoding::Utf16 => (2 * count, true),
            Encoding::Compact if count & tag != 0 => (2 * (count ^ tag), true),
            _ => (count, false),
        }
    }

    pub fn words(&self, list: Span) -> &'a [u32] {
        bytemuck::cast_slice(&self.memory[list.address..][..4 * list.count])
    }

    pub fn text(&self, string: Span) -> Result<Cow<'a, str>, Fault> {
        let (bytes, is_utf16) = self.measure(string.count);
        let bytes = &self.memory[string.address..][..bytes as usize];
        let text = match self.encoding {
            Encoding::Utf8 => str::from_utf8(bytes).map(Cow::from).ok(),
            _ if is_utf16 => String::from_utf16(bytemuck::cast_slice(bytes))
                .map(Cow::from)
                .ok(),
            _ => Some(bytes.iter().copied().map(char::from).collect()),
        };
        text.ok_or_else(|| broken("a string is not valid in its encoding"))
    }

    /// The next string, copied.
    pub fn owned_text(&mut self) -> Result<String, Fault> {
        let string = self.string()?;
        Ok(self.text(string)?.into_owned())
    }
}
