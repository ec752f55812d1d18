//! Follows values through one function, to leave out NaN fixes and page marks that change nothing.
//!
//! Between two merges of control flow every value is known exactly. Across a merge, a local stands
//! for every value ever put in it, and whatever was on the operand stack counts as shown.
//!
//! A loop that runs straight to its branch back may carry a result in a local that only arithmetic
//! reads. Its NaN is then fixed once, after that branch.

use wasmparser::{MemArg, Operator as Op, ValType};

use super::float_ops::{self, Shape};
use crate::layout::MARK_REACH;

/// An index into [`ValueFlow::uses`]: 0 is unknown, and 1 + i is local i as last merged.
type Value = u32;
const UNKNOWN: Value = 0;
/// The base of a constant.
const ZERO: Value = Value::MAX;
/// A use that can tell one NaN from another. The lower bits are the [`Shape`]s.
const SHOWN: u8 = 0x80;
/// No use, but a note that `neg` or `abs` may have come after the fix.
const SIGNED: u8 = 0x40;
/// How many recent marks are remembered.
const RECENT_MARKS: usize = 16;
/// How far past a marked address the widest store may begin and still be covered.
const SHARED_SPAN: u32 = MARK_REACH as u32 - 16;

/// An `i32` that is known to be `base` plus a constant, wrapping.
#[derive(Clone, Copy)]
struct Sum {
    base: Value,
    constant: u32,
}

impl Sum {
    fn plus(self, more: u32) -> Self {
        Self {
            constant: self.constant.wrapping_add(more),
            ..self
        }
    }
}

/// What the rewrite adds to one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addition {
    FixNan(Shape),
    /// Fix the NaN in a local, after the instruction.
    FixLocal {
        local: u32,
        shape: Shape,
    },
    /// Mark the page at the store's address plus `offset`.
    MarkPage {
        stored: ValType,
        offset: u32,
    },
}

/// The start of a loop, up to the first instruction that branches or opens a block.
struct LoopHead {
    first_addition: usize,
    /// The locals that it reads before it sets them, each with a value for those reads alone.
    carried: Vec<(u32, Value)>,
}

#[derive(Default)]
pub struct ValueFlow {
    stack: Vec<Value>,
    /// For each value, the ways in which it is read.
    uses: Vec<u8>,
    /// `(to, from)`: whatever reads `to` may be reading `from`.
    copies: Vec<(Value, Value)>,
    /// For each local, its value and the stretch between merges in which that holds.
    locals: Vec<(Value, u32)>,
    stretch: u32,
    /// Locals set since the last branch or merge.
    unsettled: Vec<u32>,
    /// What is known of the values that were computed from constants, in their order.
    sums: Vec<(Value, Sum)>,
    marks: Vec<Sum>,
    additions: Vec<(u32, Addition, Value)>,
    loop_head: Option<LoopHead>,
}

impl ValueFlow {
    pub fn new(locals: u32) -> Self {
        Self {
            uses: vec![0; locals as usize + 1],
            locals: vec![(UNKNOWN, 0); locals as usize],
            stretch: 1,
            ..Self::default()
        }
    }

    /// Takes in the validated instruction at `index`, which pops and pushes as `arity` says.
    pub fn step(&mut self, index: u32, op: &Op, arity: (u32, u32)) {
        match *op {
            // A sign change passes a NaN on, to be judged by the uses of the result.
            Op::F32Neg | Op::F32Abs | Op::F64Neg | Op::F64Abs => {
                self.uses[self.stack.last().map_or(UNKNOWN, |top| *top) as usize] |= SIGNED;
            }
            Op::Nop => {}
            Op::Block { .. } => self.loop_head = None,
            Op::Drop => drop(self.stack.pop()),
            Op::LocalGet { local_index } => {
                let value = self.local(local_index);
                self.stack.push(value);
            }
            Op::LocalSet { local_index } | Op::LocalTee { local_index } => {
                let value = self.stack.pop().unwrap_or_else(|| self.fresh());
                self.locals[local_index as usize] = (value, self.stretch);
                self.unsettled.push(local_index);
                self.stack.extend((arity.1 == 1).then_some(value));
            }
            Op::BrIf { relative_depth: 0 } if self.loop_head.is_some() => {
                self.postpone_fixes(index);
                self.branch();
            }
            Op::If { .. } | Op::Br { .. } | Op::BrIf { .. } | Op::BrTable { .. } | Op::Return => {
                self.branch();
            }
            Op::Loop { .. } | Op::Else | Op::End => {
                self.branch();
                self.stretch += 1;
                self.marks.clear();
                self.sums.clear();
                self.loop_head = matches!(op, Op::Loop { .. }).then(|| LoopHead {
                    first_addition: self.additions.len(),
                    carried: Vec::new(),
                });
            }
            Op::I32Const { value } => {
                let (base, constant) = (ZERO, value as u32);
                self.compute_sum(index, op, arity, Some(Sum { base, constant }));
            }
            Op::I32Add => {
                let sum = match self.stack[..] {
                    [.., a, b] => match (self.sum(a), self.sum(b)) {
                        (
                            sum,
                            Sum {
                                base: ZERO,
                                constant,
                            },
                        )
                        | (
                            Sum {
                                base: ZERO,
                                constant,
                            },
                            sum,
                        ) => Some(sum.plus(constant)),
                        _ => None,
                    },
                    _ => None,
                };
                self.compute_sum(index, op, arity, sum);
            }
            _ => self.compute(index, op, arity),
        }
    }

    /// The additions that are needed, by the index of their instruction, in order.
    pub fn finish(mut self) -> Vec<(u32, Addition)> {
        self.copies.sort_unstable();
        let mut changed: Vec<Value> = self.copies.iter().map(|&(to, _)| to).collect();
        changed.dedup();
        while let Some(to) = changed.pop() {
            let first = self.copies.partition_point(|copy| copy.0 < to);
            for &(_, from) in self.copies[first..].iter().take_while(|copy| copy.0 == to) {
                let gained = self.uses[to as usize] & !self.uses[from as usize];
                if gained != 0 {
                    self.uses[from as usize] |= gained;
                    changed.push(from);
                }
            }
        }
        let needed = |&&(_, addition, value): &&(u32, Addition, Value)| match addition {
            // Reading lanes of another width shows a payload as surely as a store does.
            Addition::FixNan(shape) | Addition::FixLocal { shape, .. } => {
                self.uses[value as usize] & !(1 << shape as u8 | SIGNED) != 0
            }
            Addition::MarkPage { .. } => true,
        };
        self.additions
            .iter()
            .filter(needed)
            .map(|&(index, addition, _)| (index, addition))
            .collect()
    }

    fn fresh(&mut self) -> Value {
        self.uses.push(0);
        (self.uses.len() - 1) as Value
    }

    fn local(&mut self, local: u32) -> Value {
        let (value, stretch) = self.locals[local as usize];
        if stretch == self.stretch {
            return value;
        }
        let (merged, value) = (local + 1, self.uses.len() as Value);
        let Some(head) = &mut self.loop_head else {
            return merged;
        };
        head.carried.push((local, value));
        self.uses.push(0);
        self.copies.push((value, merged));
        self.locals[local as usize] = (value, self.stretch);
        value
    }

    /// At the branch that ends a loop's head, moves the fixes that it can to just after it.
    fn postpone_fixes(&mut self, index: u32) {
        let Some(mut head) = self.loop_head.take() else {
            return;
        };
        self.show_stack();
        head.carried.sort_unstable();
        let holder = |&local: &u32| (self.locals[local as usize].0, local);
        let mut holders: Vec<(Value, u32)> = self.unsettled.iter().map(holder).collect();
        holders.sort_unstable();
        holders.dedup();
        let holders_of = |value: Value| {
            let from = &holders[holders.partition_point(|holder| holder.0 < value)..];
            &from[..from.partition_point(|holder| holder.0 == value)]
        };
        for at in head.first_addition..self.additions.len() {
            let (_, Addition::FixNan(shape), result) = self.additions[at] else {
                continue;
            };
            let &[(_, local)] = holders_of(result) else {
                continue;
            };
            let is_hidden = |value: Value| self.uses[value as usize] & !(1 << shape as u8) == 0;
            // The next turn reads the result unfixed, and must neither show it nor keep it.
            let carried = head.carried.binary_search_by_key(&local, |read| read.0);
            let carried = carried.ok().map(|at| head.carried[at].1);
            if is_hidden(result)
                && carried.is_none_or(|it| is_hidden(it) && holders_of(it).is_empty())
            {
                let fixed = self.fresh();
                self.locals[local as usize].0 = fixed;
                (self.additions).push((index, Addition::FixLocal { local, shape }, fixed));
            }
        }
    }

    fn show_stack(&mut self) {
        for value in self.stack.drain(..) {
            self.uses[value as usize] |= SHOWN;
        }
    }

    fn branch(&mut self) {
        self.loop_head = None;
        self.show_stack();
        for local in self.unsettled.drain(..) {
            self.copies.push((local + 1, self.locals[local as usize].0));
        }
    }

    fn sum(&self, value: Value) -> Sum {
        let found = self.sums.binary_search_by_key(&value, |known| known.0);
        found.map_or(
            Sum {
                base: value,
                constant: 0,
            },
            |at| self.sums[at].1,
        )
    }

    fn compute_sum(&mut self, index: u32, op: &Op, arity: (u32, u32), sum: Option<Sum>) {
        self.compute(index, op, arity);
        self.sums.extend(self.stack.last().copied().zip(sum));
    }

    fn compute(&mut self, index: u32, op: &Op, (pops, pushes): (u32, u32)) {
        let float = float_ops::classify(op);
        let usage = float
            .as_ref()
            .map_or(SHOWN, |float| 1 << float.operands as u8);
        let mut first_operand = UNKNOWN;
        for _ in 0..pops {
            first_operand = self.stack.pop().unwrap_or(UNKNOWN);
            self.uses[first_operand as usize] |= usage;
        }
        for _ in 0..pushes {
            let value = self.fresh();
            self.stack.push(value);
            if let Some(shape) = float.as_ref().and_then(|float| float.result) {
                self.additions.push((index, Addition::FixNan(shape), value));
            }
        }
        if let Some((stored, memarg)) = store(op) {
            self.mark(index, stored, first_operand, memarg.offset as u32);
        }
    }

    /// Stores at nearby distances from one base share a mark, as its reach covers them all.
    fn mark(&mut self, index: u32, stored: ValType, address: Value, offset: u32) {
        let address = self.sum(address);
        let start = address.plus(offset);
        let covers = |mark: &Sum| {
            mark.base == start.base && start.constant.wrapping_sub(mark.constant) <= SHARED_SPAN
        };
        if start.base != UNKNOWN && self.marks.iter().any(covers) {
            return;
        }
        // Rounding down lets the mark serve later stores at lower offsets too.
        let offset = offset & !(MARK_REACH as u32 / 2 - 1);
        if self.marks.len() == RECENT_MARKS {
            self.marks.remove(0);
        }
        self.marks.push(address.plus(offset));
        self.additions
            .push((index, Addition::MarkPage { stored, offset }, UNKNOWN));
    }
}

/// The type of value that a store takes, and where it puts it.
fn store(op: &Op) -> Option<(ValType, MemArg)> {
    Some(match *op {
        Op::I32Store { memarg } | Op::I32Store8 { memarg } | Op::I32Store16 { memarg } => {
            (ValType::I32, memarg)
        }
        Op::I64Store { memarg }
        | Op::I64Store8 { memarg }
        | Op::I64Store16 { memarg }
        | Op::I64Store32 { memarg } => (ValType::I64, memarg),
        Op::F32Store { memarg } => (ValType::F32, memarg),
        Op::F64Store { memarg } => (ValType::F64, memarg),
        Op::V128Store { memarg }
        | Op::V128Store8Lane { memarg, .. }
        | Op::V128Store16Lane { memarg, .. }
        | Op::V128Store32Lane { memarg, .. }
        | Op::V128Store64Lane { memarg, .. } => (ValType::V128, memarg),
        _ => return None,
    })
}
