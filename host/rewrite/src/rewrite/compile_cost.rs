//! What compiling a function costs. `docs/spec/fuel.md` publishes these rules.
//!
//! A unit is about the work that one instruction of ordinary code takes. Each weight and each
//! product below stands for a shape of code that was measured to take far more.

use wasmparser::Operator as Op;

use super::value_flow::Addition;

const FUNCTION: u64 = 50;
const NAN_FIX: u64 = 8;
const PAGE_MARK: u64 = 2;

/// A `block`, `loop` or `if` that has not ended yet.
struct Label {
    is_loop: bool,
    /// The count of assignments when it began.
    assignments: u64,
    /// The branches to it.
    edges: u64,
}

/// The cost of one function, as far as it has been read.
#[derive(Default)]
pub struct CompileCost {
    locals: u64,
    tallest_stack: u64,
    linear: u64,
    /// The places where the compiled code branches or joins.
    branches: u64,
    assignments: u64,
    labels: Vec<Label>,
    open_loops: u64,
    /// Values merged at labels, in eighths of a unit.
    merges: u64,
    /// Finding each branch's loop, in 1024ths of a unit.
    loop_search: u64,
}

impl CompileCost {
    pub fn new(locals: u32) -> Self {
        Self {
            locals: locals.into(),
            ..Self::default()
        }
    }

    /// Takes in a validated instruction, which pops and pushes as `arity` says.
    pub fn step(&mut self, op: &Op, (pops, pushes): (u32, u32), stack_height: u32) {
        let (weight, mut branches) = weight_and_branches(op);
        match op {
            Op::LocalSet { .. } | Op::LocalTee { .. } => self.assignments += 1,
            Op::Block { .. } | Op::Loop { .. } | Op::If { .. } => self.open(op),
            Op::End => self.close(),
            Op::Br { relative_depth } | Op::BrIf { relative_depth } => self.reach(*relative_depth),
            Op::BrTable { targets } => {
                targets
                    .targets()
                    .flatten()
                    .for_each(|depth| self.reach(depth));
                self.reach(targets.default());
                branches += u64::from(targets.len());
            }
            _ => {}
        }
        let extra_values = u64::from(pops + pushes).saturating_sub(4);
        self.linear += weight;
        self.linear += extra_values
            * if matches!(op, Op::BrTable { .. }) {
                branches
            } else {
                1
            };
        self.tallest_stack = self.tallest_stack.max(stack_height.into());
        self.branches += branches;
        self.loop_search += branches * self.open_loops * self.open_loops;
    }

    /// Takes in something that the rewrite adds.
    pub fn add(&mut self, addition: Addition) {
        match addition {
            Addition::FixNan(_) | Addition::FixLocal { .. } => {
                self.linear += NAN_FIX;
                self.branches += 1;
            }
            Addition::MarkPage { .. } => self.linear += PAGE_MARK,
        }
    }

    pub fn total(&self) -> u64 {
        // Every live value is followed through every branch.
        let tracking = (self.locals + self.tallest_stack) * self.branches / 32;
        let ordering = self.branches * self.branches / 4096;
        let control =
            self.branches + tracking + ordering + self.merges / 8 + self.loop_search / 1024;
        FUNCTION + self.locals + self.linear + control
    }

    fn open(&mut self, op: &Op) {
        let is_loop = matches!(op, Op::Loop { .. });
        self.open_loops += u64::from(is_loop);
        self.labels.push(Label {
            is_loop,
            assignments: self.assignments,
            edges: u64::from(matches!(op, Op::If { .. })),
        });
    }

    fn reach(&mut self, depth: u32) {
        if let Some(label) = self.labels.iter_mut().nth_back(depth as usize) {
            label.edges += 1;
        }
    }

    fn close(&mut self) {
        let Some(label) = self.labels.pop() else {
            return;
        };
        self.open_loops -= u64::from(label.is_loop);
        if label.edges > 0 {
            let assigned = self.locals.min(self.assignments - label.assignments);
            self.merges += assigned * (4 + label.edges);
        }
    }
}

/// The heavier instructions become checks, loops or calls into the engine.
fn weight_and_branches(op: &Op) -> (u64, u64) {
    match op {
        Op::Block { .. } | Op::Loop { .. } | Op::If { .. } => (1, 1),
        Op::Br { .. } | Op::BrIf { .. } | Op::BrTable { .. } => (1, 1),
        Op::Call { .. } | Op::ReturnCall { .. } | Op::RefFunc { .. } => (4, 0),
        Op::MemoryGrow { .. } => (4, 1),
        Op::CallIndirect { .. } | Op::ReturnCallIndirect { .. } => (20, 2),
        Op::TableGet { .. } | Op::TableSet { .. } => (20, 2),
        Op::MemoryCopy { .. } | Op::MemoryFill { .. } | Op::MemoryInit { .. } => (40, 4),
        Op::TableCopy { .. } | Op::TableFill { .. } => (70, 8),
        Op::TableInit { .. } | Op::TableGrow { .. } => (70, 8),
        _ => (1, 0),
    }
}
