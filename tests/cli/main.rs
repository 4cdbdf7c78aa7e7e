//! Tests of the real binary, a module for each command or topic.
#![cfg(feature = "cli")]

mod berthier;
mod book;
mod bounds;
mod canon;
#[cfg(feature = "arrow")]
mod columnar;
mod conventions;
mod coverage;
mod datasets;
mod derive;
mod generate;
mod grade;
mod help;
mod human;
mod hunt;
mod inputs;
mod keep;
mod ladder;
mod pages;
mod profile;
mod rate;
mod replace;
mod resume;
mod samples;
mod select;
mod serate;
mod shards;
mod solve;
mod stats;
mod support;
mod traces;
