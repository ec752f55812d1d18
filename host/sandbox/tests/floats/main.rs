//! Rewritten code against three references: a softfloat library, the specification's tests, and
//! the same code run as it is under Cranelift's NaN option.

mod bridge;
mod flows;
mod generated;
mod instructions;
mod moves;
mod operands;
mod reference;
#[path = "../sandbox/seeded.rs"]
mod seeded;
mod softfloat;
mod spec_suite;
