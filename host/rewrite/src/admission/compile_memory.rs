//! The memory that compiling takes, by a tariff that `docs/spec/memory.md` publishes.

use crate::facts::Facts;
use crate::rewrite::FunctionAnalysis;
use crate::survey::Wiring;

const CODE_BYTE: u64 = 4;
/// Each unit of compile cost, for the machine code that it becomes.
const UNIT: u64 = 16;
/// Each compiled function or trampoline, which is held in large buffers until all are linked.
const PIECE: u64 = 7 << 10;
/// Each unit of a function's cost, while that function is being compiled.
const UNIT_AT_WORK: u64 = 450;

/// What one component needs.
pub struct CompileMemory {
    held: u64,
    /// What each function needs while it is being compiled, the greatest first.
    at_work: Vec<u64>,
}

impl CompileMemory {
    pub fn of(wiring: &Wiring, facts: &Facts, functions: &[FunctionAnalysis]) -> Self {
        let modules = || wiring.modules.iter();
        // Any function, type or import may get a trampoline.
        let declared: usize = modules()
            .map(|it| it.types.len() + it.function_imports.len())
            .sum();
        let pieces = 2 * facts.functions + declared as u64;
        let costs = (functions.iter().map(|it| it.cost)).chain(modules().map(|it| it.setup_cost));
        let mut at_work: Vec<_> = costs
            .map(|cost| cost.saturating_mul(UNIT_AT_WORK))
            .collect();
        at_work.sort_unstable_by(|a, b| b.cmp(a));
        let for_code = facts.compile_cost.saturating_mul(UNIT);
        Self {
            held: for_code.saturating_add(facts.code_bytes * CODE_BYTE + pieces * PIECE),
            at_work,
        }
    }

    /// On one thread.
    pub fn least(&self) -> u64 {
        self.held
            .saturating_add(self.at_work.first().copied().unwrap_or(0))
    }

    /// How many functions may be compiled at once within `room`, whichever they are. At least one.
    pub fn threads_within(&self, room: u64) -> usize {
        let left = self
            .at_work
            .iter()
            .scan(room.saturating_sub(self.held), |left, &bytes| {
                *left = left.checked_sub(bytes)?;
                Some(())
            });
        left.count().max(1)
    }
}
