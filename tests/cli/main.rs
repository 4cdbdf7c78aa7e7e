//! Tests of the real binary, a module for each command or topic.
#![cfg(feature = "cli")]

mod canon;
mod inputs;
mod serate;
mod solve;
mod support;
