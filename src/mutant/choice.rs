//! Choosing mutants by id or by lot.

use super::Mutant;
use crate::error::{Error, Result};

/// The index of the one mutant whose id starts with `prefix`, or `None` if no id does.
pub fn find(mutants: &[Mutant], prefix: &str) -> Result<Option<usize>> {
    let prefix = prefix.trim().to_lowercase();
    let found: Vec<usize> = (0..mutants.len()).filter(|index| mutants[*index].id.starts_with(&prefix)).collect();
    match found[..] {
        [first, second, ..] => {
            let (first, second) = (&mutants[first].id, &mutants[second].id);
            Err(Error::input(format!("`{prefix}` starts {} ids, such as {first} and {second}", found.len()))
                .remedy("give more digits"))
        }
        _ => Ok(found.first().copied()),
    }
}

/// At most `size` of `candidates`, in order. A mutant's lot depends only on the seed and its id,
/// so a sample is the same on every machine and changes little when the code does.
pub fn sample(mutants: &[Mutant], mut candidates: Vec<usize>, size: usize, seed: u64) -> Vec<usize> {
    candidates
        .sort_by_cached_key(|index| *blake3::hash(format!("{seed} {}", mutants[*index].id).as_bytes()).as_bytes());
    candidates.truncate(size);
    candidates.sort_unstable();
    candidates
}
