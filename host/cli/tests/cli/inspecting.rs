//! `vitrine inspect`.
