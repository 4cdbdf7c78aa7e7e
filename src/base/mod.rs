//! What every other module builds on. It knows nothing of Sudoku.

pub(crate) mod bit_set;
pub(crate) mod crew;
pub(crate) mod error;
pub(crate) mod meter;
pub(crate) mod random;
pub(crate) mod simd;
pub(crate) mod wide_set;
