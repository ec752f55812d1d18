//! Rewritten code against three references: a softfloat library, the specification's tests, and
//! the same code run as it is under Cranelift's NaN option.

mod bridge;
mod flows;
mod flushing;
mod generated;
mod instructions;
mod moves;
mod operands;
mod reference;
mod softfloat;
mod spec_suite;
