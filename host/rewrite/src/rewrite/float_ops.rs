//! Which instructions compute with floats, and so may make or absorb a NaN of any payload.

use wasmparser::Operator as Op;

/// How an instruction reads the bits of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    F32,
    F64,
    F32x4,
    F64x2,
}

/// An instruction that treats all NaNs of its operands' shape alike.
pub struct FloatOp {
    pub operands: Shape,
    /// The shape of its result, if that is a float whose NaNs the CPU chooses.
    pub result: Option<Shape>,
}

/// Anything not listed, `abs`, `copysign`, `pmin` and lane moves included, keeps or shows bits.
#[rustfmt::skip]
pub fn classify(op: &Op) -> Option<FloatOp> {
    use Shape::{F32, F32x4, F64, F64x2};
    let (operands, result) = match op {
        Op::F32Add | Op::F32Sub | Op::F32Mul | Op::F32Div | Op::F32Min | Op::F32Max | Op::F32Sqrt
        | Op::F32Ceil | Op::F32Floor | Op::F32Trunc | Op::F32Nearest => (F32, Some(F32)),
        Op::F64Add | Op::F64Sub | Op::F64Mul | Op::F64Div | Op::F64Min | Op::F64Max | Op::F64Sqrt
        | Op::F64Ceil | Op::F64Floor | Op::F64Trunc | Op::F64Nearest => (F64, Some(F64)),
        Op::F32x4Add | Op::F32x4Sub | Op::F32x4Mul | Op::F32x4Div | Op::F32x4Min | Op::F32x4Max
        | Op::F32x4Sqrt | Op::F32x4Ceil | Op::F32x4Floor | Op::F32x4Trunc | Op::F32x4Nearest
            => (F32x4, Some(F32x4)),
        Op::F64x2Add | Op::F64x2Sub | Op::F64x2Mul | Op::F64x2Div | Op::F64x2Min | Op::F64x2Max
        | Op::F64x2Sqrt | Op::F64x2Ceil | Op::F64x2Floor | Op::F64x2Trunc | Op::F64x2Nearest
            => (F64x2, Some(F64x2)),

        Op::F32DemoteF64 => (F64, Some(F32)),
        Op::F64PromoteF32 => (F32, Some(F64)),
        Op::F32x4DemoteF64x2Zero => (F64x2, Some(F32x4)),
        Op::F64x2PromoteLowF32x4 => (F32x4, Some(F64x2)),

        Op::F32Eq | Op::F32Ne | Op::F32Lt | Op::F32Gt | Op::F32Le | Op::F32Ge
        | Op::I32TruncF32S | Op::I32TruncF32U | Op::I64TruncF32S | Op::I64TruncF32U
        | Op::I32TruncSatF32S | Op::I32TruncSatF32U | Op::I64TruncSatF32S | Op::I64TruncSatF32U
            => (F32, None),
        Op::F64Eq | Op::F64Ne | Op::F64Lt | Op::F64Gt | Op::F64Le | Op::F64Ge
        | Op::I32TruncF64S | Op::I32TruncF64U | Op::I64TruncF64S | Op::I64TruncF64U
        | Op::I32TruncSatF64S | Op::I32TruncSatF64U | Op::I64TruncSatF64S | Op::I64TruncSatF64U
            => (F64, None),
        Op::F32x4Eq | Op::F32x4Ne | Op::F32x4Lt | Op::F32x4Gt | Op::F32x4Le | Op::F32x4Ge
        | Op::I32x4TruncSatF32x4S | Op::I32x4TruncSatF32x4U => (F32x4, None),
        Op::F64x2Eq | Op::F64x2Ne | Op::F64x2Lt | Op::F64x2Gt | Op::F64x2Le | Op::F64x2Ge
        | Op::I32x4TruncSatF64x2SZero | Op::I32x4TruncSatF64x2UZero => (F64x2, None),
        _ => return None,
    };
    Some(FloatOp { operands, result })
}
