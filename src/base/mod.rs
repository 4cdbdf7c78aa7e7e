//! What every other module builds on. It knows nothing of Sudoku.

pub(crate) mod error;
pub(crate) mod lanes;
pub(crate) mod meter;
pub(crate) mod random;
pub(crate) mod simd;
