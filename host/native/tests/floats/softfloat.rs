//! What each instruction makes of one lane, worked out with no float hardware.

use std::cmp::Ordering::{Equal, Greater, Less};

use rustc_apfloat::ieee::{Double, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use crate::operands::Lane;

/// An operation on one lane, which a scalar and a vector instruction may share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneOp {
    pub name: String,
    pub from: Lane,
    pub to: Lane,
}

impl LaneOp {
    pub fn compares(&self) -> bool {
        ["eq", "ne", "lt", "gt", "le", "ge"].contains(&&*self.name)
    }

    pub fn is_binary(&self) -> bool {
        let names = [
            "add", "sub", "mul", "div", "min", "max", "pmin", "pmax", "copysign",
        ];
        self.compares() || names.contains(&&*self.name)
    }

    /// The result's bits, or `None` for a trap. A comparison gives 0 or 1.
    pub fn apply(&self, a: u64, b: u64) -> Option<u64> {
        match (self.from, self.to) {
            (Lane::F32, _) | (Lane::I32 | Lane::I64, Lane::F32) => self.apply_as::<Single>(a, b),
            _ => self.apply_as::<Double>(a, b),
        }
    }

    fn apply_as<F>(&self, a: u64, b: u64) -> Option<u64>
    where
        F: Float + FloatConvert<Single> + FloatConvert<Double>,
    {
        let (x, y) = (F::from_bits(a.into()), F::from_bits(b.into()));
        let (sign, width) = (self.from.sign(), 8 * self.to.bytes());
        let round = |mode| self.arithmetic(x.round_to_integral(mode).value);
        let exact = |status: Status| !status.contains(Status::INVALID_OP);
        Some(match &*self.name {
            "add" => self.arithmetic((x + y).value),
            "sub" => self.arithmetic((x - y).value),
            "mul" => self.arithmetic((x * y).value),
            "div" => self.arithmetic((x / y).value),
            "sqrt" => self.arithmetic(square_root(x, self.from)),
            "min" | "max" => match (x.partial_cmp(&y), &*self.name) {
                (None, _) => self.to.canonical_nan(),
                (Some(Equal), "min") => a | b,
                (Some(Equal), _) => a & b,
                (Some(Less), "min") | (Some(Greater), "max") => a,
                _ => b,
            },
            "pmin" => {
                if y < x {
                    b
                } else {
                    a
                }
            }
            "pmax" => {
                if x < y {
                    b
                } else {
                    a
                }
            }
            "ceil" => round(Round::TowardPositive),
            "floor" => round(Round::TowardNegative),
            "trunc" => round(Round::TowardZero),
            "nearest" => round(Round::NearestTiesToEven),
            "abs" => a & !sign,
            "neg" => a ^ sign,
            "copysign" => a & !sign | b & sign,
            "reinterpret" => a,
            "eq" => (x == y).into(),
            "ne" => (x != y).into(),
            "lt" => (x < y).into(),
            "gt" => (x > y).into(),
            "le" => (x <= y).into(),
            "ge" => (x >= y).into(),
            "demote" => self.arithmetic::<Single>(x.convert(&mut false).value),
            "promote" => self.arithmetic::<Double>(x.convert(&mut false).value),
            "convert_u" => self.arithmetic(F::from_u128(a.into()).value),
            "convert_s" => {
                let signed = i128::from(a ^ sign) - i128::from(sign);
                self.arithmetic(F::from_i128(signed).value)
            }
            "trunc_sat_u" => x.to_u128(width).value as u64,
            "trunc_sat_s" => x.to_i128(width).value as u64 & self.to.mask(),
            "trunc_u" => Some(x.to_u128(width)).filter(|n| exact(n.status))?.value as u64,
            "trunc_s" => {
                Some(x.to_i128(width)).filter(|n| exact(n.status))?.value as u64 & self.to.mask()
            }
            other => panic!("no softfloat rule for {other}"),
        })
    }

    fn arithmetic<F: Float>(&self, result: F) -> u64 {
        if result.is_nan() {
            self.to.canonical_nan()
        } else {
            result.to_bits() as u64
        }
    }
}

/// The library has no square root, so this takes one of the significand as an integer.
fn square_root<F: Float>(x: F, lane: Lane) -> F {
    if x.is_zero() || x.is_pos_infinity() {
        return x;
    }
    if x.is_nan() || x.is_negative() {
        return F::NAN;
    }
    let (bits, fraction) = (x.to_bits(), lane.fraction_bits());
    let biased = (bits >> fraction) as i32;
    let significand = bits & ((1 << fraction) - 1) | u128::from(biased != 0) << fraction;
    let exponent = biased.max(1) - F::MAX_EXP - fraction as i32;
    // Widen it as far as leaves the exponent even.
    let shift = significand.leading_zeros() as i32 - 2;
    let shift = shift + ((exponent - shift) & 1);
    let root = (significand << shift).isqrt();
    let inexact = root * root != significand << shift;
    F::from_u128(root | u128::from(inexact))
        .value
        .scalbn((exponent - shift) / 2)
}
