//! Writes core values to the desk or to a guest's memory, and makes room for strings and lists.

use bytemuck::{Pod, cast_slice};
use vitrine_rewrite::lodging::Encoding;
use vitrine_runtime::engine::Fault;

use super::reader::{UTF16_TAG, check_range};
use super::shape::Layout;
use crate::engine::current;
use crate::engine::lodger::{Convention, Visit};

pub struct Writer<'a, 'v> {
    visit: &'a mut Visit<'v>,
    convention: &'a Convention,
    /// Without an address, the one value goes on the desk.
    at: Option<usize>,
}

/// An address and a size, as `realloc` takes and gives them.
type Room = (usize, usize);

impl<'a, 'v> Writer<'a, 'v> {
    #[inline]
    pub fn new(visit: &'a mut Visit<'v>, convention: &'a Convention) -> Self {
        Self {
            visit,
            convention,
            at: None,
        }
    }

    #[inline]
    fn memory(&mut self) -> &mut [u8] {
        self.visit.lodger.block.fuel_and_memory().1
    }

    #[inline]
    pub fn go_to(&mut self, address: u32, layout: Layout) -> Result<(), Fault> {
        self.at = Some(check_range(
            self.memory(),
            address,
            layout.size as u64,
            layout.align,
        )?);
        Ok(())
    }

    /// Writes a scalar, from its bytes.
    #[inline(always)]
    pub fn put<const SIZE: usize>(&mut self, bytes: [u8; SIZE]) {
        let Some(at) = self.at else {
            let mut bits = [0; 8];
            bits[..SIZE].copy_from_slice(&bytes);
            return current::set_result(u64::from_le_bytes(bits));
        };
        let start = at.next_multiple_of(SIZE);
        self.memory()[start..][..SIZE].copy_from_slice(&bytes);
        self.at = Some(start + SIZE);
    }

    /// Has `write` begin where a value of this layout does, and then goes past all of that.
    #[inline(always)]
    pub fn within<R>(&mut self, layout: Layout, write: impl FnOnce(&mut Self) -> R) -> R {
        let start = self.at.map(|at| at.next_multiple_of(layout.align));
        self.at = start;
        let result = write(self);
        self.at = start.map(|at| at + layout.size);
        result
    }

    /// Writes a variant's discriminant, and goes to where its payload begins.
    #[inline]
    pub fn put_case(&mut self, case: bool, variant: Layout) {
        self.put([u8::from(case)]);
        self.at = self.at.map(|at| at.next_multiple_of(variant.align));
    }

    /// Writes the address and the length of a string or a list.
    pub fn put_pointer(&mut self, [address, length]: [u32; 2]) {
        self.put(address.to_le_bytes());
        self.put(length.to_le_bytes());
    }

    fn realloc(&mut self, (old, old_size): Room, align: usize, size: usize) -> Result<Room, Fault> {
        let realloc = self.convention.realloc.as_ref();
        let realloc = realloc.expect("validation has seen that it is there");
        let arguments = [old, old_size, align, size].map(|it| it as u32);
        let address = self.visit.call_sealed(realloc, arguments)?;
        Ok((
            check_range(self.memory(), address, size as u64, align)?,
            size,
        ))
    }

    fn shrink(&mut self, room: Room, size: usize) -> Result<Room, Fault> {
        if size < room.1 {
            self.realloc(room, 2, size)
        } else {
            Ok(room)
        }
    }

    fn copy(&mut self, bytes: &[u8], address: usize) {
        self.memory()[address..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Makes a list whose items lie in the guest as they do here.
    pub fn plain_list<T: Pod>(&mut self, items: &[T]) -> Result<[u32; 2], Fault> {
        let (address, _) = self.realloc((0, 0), align_of::<T>(), size_of_val(items))?;
        self.copy(cast_slice(items), address);
        Ok([address as u32, items.len() as u32])
    }

    /// Makes a list by writing each item.
    pub fn list<T>(
        &mut self,
        items: &[T],
        item: Layout,
        write: impl Fn(&T, &mut Self) -> Result<(), Fault>,
    ) -> Result<[u32; 2], Fault> {
        let (address, _) = self.realloc((0, 0), item.align, item.size * items.len())?;
        let outer = self.at.replace(address);
        items.iter().try_for_each(|it| write(it, self))?;
        self.at = outer;
        Ok([address as u32, items.len() as u32])
    }

    /// Makes a string, and writes where it is.
    pub fn put_text(&mut self, text: &str) -> Result<(), Fault> {
        let pointer = match self.convention.encoding {
            Encoding::Utf8 => self.plain_list(text.as_bytes())?,
            Encoding::Utf16 => {
                let room = self.realloc((0, 0), 2, 2 * text.len())?;
                self.end_in_utf16(room, 0, text)?
            }
            Encoding::Compact => self.compact(text)?,
        };
        self.put_pointer(pointer);
        Ok(())
    }

    /// Writes `rest` after the units that are there, and gives back the room that is left.
    fn end_in_utf16(&mut self, room: Room, written: usize, rest: &str) -> Result<[u32; 2], Fault> {
        let units: Vec<u16> = rest.encode_utf16().collect();
        self.copy(cast_slice(&units), room.0 + 2 * written);
        let (address, size) = self.shrink(room, 2 * (written + units.len()))?;
        Ok([address as u32, size as u32 / 2])
    }

    /// Begins in Latin-1, and widens that in place if a character does not fit.
    fn compact(&mut self, text: &str) -> Result<[u32; 2], Fault> {
        let room = self.realloc((0, 0), 2, text.len())?;
        let narrow: Vec<u8> = text.chars().map_while(|it| it.try_into().ok()).collect();
        self.copy(&narrow, room.0);
        let Some((wide, _)) = text.char_indices().nth(narrow.len()) else {
            let (address, size) = self.shrink(room, narrow.len())?;
            return Ok([address as u32, size as u32]);
        };
        let room = self.realloc(room, 2, 2 * text.len())?;
        let moved = self.memory()[room.0..][..narrow.len()].iter();
        let widened: Vec<u16> = moved.map(|&byte| byte.into()).collect();
        self.copy(cast_slice(&widened), room.0);
        let [address, units] = self.end_in_utf16(room, narrow.len(), &text[wide..])?;
        Ok([address, units | UTF16_TAG])
    }
}
