//! Times whole programs on the same puzzles, in alternating runs, and checks their answers.

mod answers;
mod command;
mod contender;
mod contest;
mod dialogue;
mod process;
mod reply;
mod testbed;

pub(crate) use answers::Mistake;
pub(crate) use contender::Contender;
pub(crate) use contest::{Contest, ContestOptions};
