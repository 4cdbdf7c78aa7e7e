//! Why a step holds, in words.

use std::fmt::Display;

use super::chain::{Inner, PlainBranch, PlainChain};
use crate::scales::se::hint::Basis;

fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(super) fn of_pattern(basis: &Basis) -> String {
    match *basis {
        Basis::Pattern { digits, cells, houses } if houses.is_empty() => format!("{digits} in {}", joined(cells, ",")),
        Basis::Pattern { digits, cells, houses } => {
            format!("{digits} in {} of {}", joined(cells, ","), joined(houses.iter(), ", "))
        }
        Basis::Chain { complexity } => format!("a chain of complexity {complexity}"),
    }
}

/// A line for each branch.
pub(super) fn of_chain(chain: &PlainChain) -> String {
    joined(chain.branches.iter().map(of_branch), "\n")
}

/// The literals in the order derived. `->` leads to one that follows from the last alone. Any other comes after `;`
/// with its parents, and with the inner rule that removed it.
fn of_branch(branch: &PlainBranch) -> String {
    let mut listed = branch.listing();
    listed.sort_unstable();
    let mut text = branch.nodes[0].literal.to_string();
    for pair in listed.windows(2) {
        let node = &branch.nodes[pair[1]];
        let mut parents = node.parents.clone();
        parents.sort_unstable();
        parents.dedup();
        if parents != [pair[0]] {
            text += &format!("; {}", joined(parents.iter().map(|&parent| branch.nodes[parent].literal), " & "));
        }
        text += &match &node.inner {
            None => String::new(),
            Some(Inner::Pattern(rule)) => format!(" [{rule}]"),
            Some(Inner::Chain(inner)) => {
                format!(" [{}: {}]", inner.rule, joined(inner.branches.iter().map(of_branch), " | "))
            }
        };
        text += &format!(" -> {}", node.literal);
    }
    text
}
