//! The canonical ABI, for the WIT's few types.
//!
//! A guest's fuel and memory depend on each `realloc`, and its failure on which check comes first.
//! In both, this does what wasmtime does.

mod lift;
mod lower;
mod reader;
mod shape;
mod writer;

use vitrine_runtime::engine::Fault;
use vitrine_runtime::imports::Import;
use vitrine_runtime::wit::{Text, Texts, item_bytes};

pub use self::lift::Lift;
pub use self::lower::Lower;
pub use self::reader::{Reader, TOO_MUCH};
pub use self::shape::{Shape, signature};
use self::writer::Writer;
use super::current;
use super::lodger::{Convention, Visit};

/// More arguments than these are passed in memory.
const MOST_FLAT_ARGUMENTS: usize = 16;

/// Answers the call of an import whose arguments are on the desk.
#[inline]
pub fn answer<P: Lift, R: Lower>(
    import: &Import<P, R>,
    visit: &mut Visit,
    convention: &Convention,
) -> Result<(), Fault> {
    let is_flat = P::LAYOUT.flat <= MOST_FLAT_ARGUMENTS;
    let result_address = current::argument(if is_flat { P::LAYOUT.flat } else { 1 }) as u32;
    let most_lifted = visit.most_lifted;
    let (host, block) = visit.parts();
    let (fuel, memory) = block.fuel_and_memory();
    let mut reader = Reader::new(memory, convention.encoding, most_lifted);
    if !is_flat {
        reader.go_to(current::argument(0) as u32, P::LAYOUT)?;
    }
    let wire = P::find(&mut reader)?;
    P::check_items(&wire, &reader, fuel)?;
    let output = import.call(host, fuel, P::read(wire, &reader)?)?;

    let mut writer = Writer::new(visit, convention);
    if R::LAYOUT.flat > 1 {
        writer.go_to(result_address, R::LAYOUT)?;
    }
    R::store(&output, &mut writer)
}

/// Copies a list of `u32`s, or of records of them, into the guest. Returns its address and length.
pub fn give_list<T: bytemuck::Pod>(
    visit: &mut Visit,
    convention: &Convention,
    items: &[T],
) -> Result<[u32; 2], Fault> {
    Writer::new(visit, convention).plain_list(items)
}

/// An export's `string`, which is described at `address`.
pub fn returned_text(mut reader: Reader, address: u32) -> Result<String, Fault> {
    reader.go_to(address, Text::LAYOUT)?;
    reader.owned_text()
}

/// An export's `list<string>`.
pub fn returned_names(mut reader: Reader, address: u32) -> Result<Vec<String>, Fault> {
    reader.go_to(address, Texts::LAYOUT)?;
    let list = reader.list(Text::LAYOUT, item_bytes::RETURNED_NAME)?;
    reader.go_into(list);
    (0..list.count).map(|_| reader.owned_text()).collect()
}

/// The error of an export's `result<_, string>`.
pub fn returned_error(mut reader: Reader, address: u32) -> Result<Option<String>, Fault> {
    reader.go_to(address, Result::<(), Text>::LAYOUT)?;
    let is_error = reader.case(2)? == 1;
    is_error.then(|| reader.owned_text()).transpose()
}
