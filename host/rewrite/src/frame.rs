//! The functions that were active at a trap.

/// One function that was active at a trap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The function's index in its module.
    pub index: u32,
    /// Its demangled name, if the module has one. It is the guest's text: escape it.
    pub name: Option<String>,
    /// Its `file:line`, if the module has DWARF. This is the guest's text too.
    pub place: Option<String>,
    /// The instruction's offset in the rewritten component.
    pub offset: Option<usize>,
}

/// A function's name from a module, demangled and cut to a length that a report can carry.
pub fn readable_name(name: &str) -> String {
    const LONGEST_NAME: usize = 200;
    let name: String = name.chars().take(4 * LONGEST_NAME).collect();
    let name = format!("{:#}", rustc_demangle::demangle(&name));
    name.chars().take(LONGEST_NAME).collect()
}
