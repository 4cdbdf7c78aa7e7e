mod samples;

use super::{InputError, ReadOptions, Reader, Source};

const A: &str = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.";
const B: &str = "...64..951...5.3.....8......391...6......9..3.......5.3.6..4..9....2...8..4...23.";
const C: &str = ".....926...38.....26.7.....3.7..4..9.8...6..5..63..42......3...89...7.3...469....";

/// Each record's line, and its puzzle or `!` and the cause.
fn drain(mut reader: Reader) -> Result<Vec<(u64, String)>, InputError> {
    let mut records = Vec::new();
    while let Some(block) = reader.next_block()? {
        for record in block.records() {
            assert_eq!(record.index(), records.len() as u64);
            assert_eq!(record.fields().len(), reader.header().len());
            assert_eq!(record.claimed_solution().is_some(), reader.has_solutions());
            let text = record.puzzle().map_or_else(|cause| format!("!{cause}"), |puzzle| puzzle.to_string());
            records.push((record.line(), text));
        }
    }
    Ok(records)
}
