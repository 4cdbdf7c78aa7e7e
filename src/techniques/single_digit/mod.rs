//! Patterns on one digit, other than fish.

pub(super) mod colouring;
pub(super) mod turbots;
