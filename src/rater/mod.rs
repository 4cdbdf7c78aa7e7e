//! One puzzle in, one rating out.

mod status;
mod validate;

pub use status::Status;
pub(crate) use validate::{Setback, validate};
