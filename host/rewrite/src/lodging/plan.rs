//! What a host needs to start a lodged component.

use super::gateway::Service;

/// A rewritten component, taken apart.
#[derive(Default)]
pub struct Plan {
    /// The module that exports each of the `services` under its position.
    pub gateway: Vec<u8>,
    /// An import is given by its position among the `imports`.
    pub services: Vec<Service<(usize, Options)>>,
    /// The core modules, in the order in which they start.
    pub modules: Vec<PlannedModule>,
    /// The functions of the instances that the component imports, whether it calls them or not.
    pub imports: Vec<Function>,
    /// The functions of the instances that it exports.
    pub exports: Vec<(Function, Lifted)>,
}

/// A core module. It imports `host.memory`, and the first two services as `host.grow-memory` and
/// `host.grow-table`. Its own imports come from the module with the empty name, by position.
pub struct PlannedModule {
    /// Its bytes.
    pub code: Vec<u8>,
    /// What each of its own imports is given.
    pub imports: Vec<Source>,
    /// The size at which the guest's memory begins, if this module brings it.
    pub memory_pages: Option<u64>,
    /// The size at which its own tables begin.
    pub table_elements: u64,
}

/// A function of a component's instance.
pub struct Function {
    /// The instance's name.
    pub interface: String,
    /// Its own.
    pub name: String,
    /// Its type, such as `(u32,record{x:f32,y:f32})->option<string>`.
    pub signature: String,
}

/// The core function behind an export.
#[derive(Clone, Debug)]
pub struct Lifted {
    /// The function.
    pub function: Source,
    /// How its values are passed.
    pub options: Options,
}

/// Where a core function, table, global or memory comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A module that has started.
    Export(CoreExport),
    /// The gateway, at this position.
    Service(usize),
}

/// An export of a core module.
#[derive(Clone, Debug)]
pub struct CoreExport {
    /// The module's position in the plan.
    pub module: usize,
    /// The export's name.
    pub name: String,
}

/// The canonical ABI's options for one function.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Of its strings.
    pub encoding: Encoding,
    /// Makes room for what the host writes.
    pub realloc: Option<Source>,
    /// Is called once the host has read an export's result.
    pub post_return: Option<Source>,
}

/// How a guest holds strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8.
    #[default]
    Utf8,
    /// UTF-16.
    Utf16,
    /// Latin-1, or UTF-16 where the length's top bit is set.
    Compact,
}
