//! Tests of the real binary, a module for each command or topic.
#![cfg(feature = "cli")]

mod canon;
mod conventions;
mod inputs;
mod keep;
mod ladder;
mod rate;
mod resume;
mod serate;
mod shards;
mod solve;
mod stats;
mod support;
