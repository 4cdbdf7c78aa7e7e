//! Why a deduction holds. A proof names a pattern; `check` tests it against the position.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::drawing::Drawing;
use crate::board::Grid;

/// Cells, digits and houses that prove something. It prints as the proof, on one line.
pub(crate) trait Pattern: Any + fmt::Display + fmt::Debug + Send + Sync + RefUnwindSafe {
    /// Highlights it in the position that it was found in.
    fn draw(&self, grid: &Grid, drawing: &mut Drawing);
}

/// A pattern of any kind.
#[derive(Clone, Debug)]
pub(crate) struct Proof(Arc<dyn Pattern>);

impl Proof {
    /// Its pattern, if that is of this kind.
    pub(crate) fn pattern<P: Pattern>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(crate) fn drawing(&self, grid: &Grid) -> Drawing {
        let mut drawing = Drawing::default();
        self.0.draw(grid, &mut drawing);
        drawing
    }
}

impl<P: Pattern> From<P> for Proof {
    fn from(pattern: P) -> Self {
        Self(Arc::new(pattern))
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
