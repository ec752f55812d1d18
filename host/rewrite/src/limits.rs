//! The counted limits that the sandbox enforces.

/// What a component may use. Every limit is a count, so a breach repeats on every host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SandboxLimits {
    /// Fuel for all start functions together. The embedder sets the fuel of later calls.
    pub fuel: u64,
    /// The sum of the frame sizes of all active functions.
    pub depth: u64,
    /// The size of the linear memory.
    pub memory_bytes: u64,
    /// The elements of all tables together.
    pub table_elements: u64,
    /// The size of the component.
    pub code_bytes: u64,
    /// The compile cost of any one function.
    pub function_cost: u64,
    /// The compile cost of all functions and declarations together.
    pub compile_cost: u64,
    /// The memory of a whole run, which compiling must fit into as well.
    pub run_bytes: u64,
}

impl SandboxLimits {
    /// The largest `depth` that takes effect: its native stack is 2 GiB of address space.
    pub const MAX_DEPTH: u64 = 1 << 25;

    /// The limit on depth that takes effect.
    pub fn depth(&self) -> u32 {
        self.depth.min(Self::MAX_DEPTH) as u32
    }
}

impl Default for SandboxLimits {
    fn default() -> Self {
        Self {
            fuel: 1_000_000_000,
            depth: 1 << 20,
            memory_bytes: 256 << 20,
            table_elements: 1_000_000,
            code_bytes: 64 << 20,
            function_cost: 600_000,
            compile_cost: 20_000_000,
            run_bytes: vitrine_format::Project::DEFAULT_ROOM,
        }
    }
}
