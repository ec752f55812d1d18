//! The world, through its public interface.

mod reference_run;
