//! The lines on which each word stands, and those lines' text.
//!
//! A word's lines are stored as steps from each to the next, which keeps the numbers short. The text
//! is in other shards, so that only the files among the results are loaded.

use crate::occurrences::{Occurrence, Occurrences};
use crate::shard::{Shard, shard, shard_of};
use anyhow::Result;
use bindery_model::Model;
use rayon::prelude::*;

const LINES_IN_A_SHARD: usize = 20_000;

pub(super) fn references(occurrences: &Occurrences, folder: &str) -> Result<Vec<Shard>> {
    let total: usize = occurrences.values().map(Vec::len).sum();
    let count = total / LINES_IN_A_SHARD + 1;
    let mut shards = vec![Vec::new(); count];
    for (word, lines) in occurrences {
        shards[shard_of(word, count)].push((*word, lines));
    }
    let shards = shards
        .into_par_iter()
        .enumerate()
        .map(|(number, mut words)| {
            words.sort_unstable_by_key(|(word, _)| *word);
            let words: Vec<_> = words
                .into_iter()
                .map(|(word, lines)| (word, steps(lines)))
                .collect();
            shard(format!("{folder}/references/{number}.js"), &words)
        });
    shards.collect()
}

/// A negative number moves on by so many files. Any other is four times the step to the next
/// line, plus the kind of the occurrence.
fn steps(lines: &[Occurrence]) -> Vec<i64> {
    let (mut steps, mut file, mut line) = (Vec::with_capacity(lines.len()), 0, 0);
    for next in lines {
        if next.file != file {
            steps.push(-i64::from(next.file - file));
            (file, line) = (next.file, 0);
        }
        steps.push(i64::from(next.line - line) * 4 + next.kind as i64);
        line = next.line;
    }
    steps
}

/// One shard for each file.
pub(super) fn texts(model: &Model, folder: &str) -> Result<Vec<Shard>> {
    let files = model.files.par_iter().enumerate().map(|(number, file)| {
        let lines: Vec<_> = file.text.split('\n').map(str::trim).collect();
        shard(format!("{folder}/lines/{number}.js"), &lines)
    });
    files.collect()
}
