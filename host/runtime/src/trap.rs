//! What a trapping instruction did, in the words that every engine reports.
#![expect(missing_docs, reason = "the values say it all")]

pub const UNREACHABLE: &str = "unreachable code was reached";
pub const MEMORY_BOUNDS: &str = "a memory access was out of bounds";
pub const TABLE_BOUNDS: &str = "a table access was out of bounds";
pub const NULL_CALL: &str = "a null function was called";
pub const SIGNATURE: &str = "an indirect call had the wrong signature";
pub const OVERFLOW: &str = "an integer overflowed";
pub const DIVISION: &str = "an integer was divided by zero";
pub const CONVERSION: &str = "a NaN was converted to an integer";
pub const COMPONENT_RULE: &str = "it broke a rule of the component model";
