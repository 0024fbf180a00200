//! The branches of `#if` that the preprocessor skipped.

use super::{FileId, Position, Unit};
use clang_sys::*;
use std::collections::HashMap;
use std::ops::Range;

impl Unit {
    /// By file: the bytes from each directive that starts to skip, through the one that ends it.
    /// Of a file that was read twice, the first reading counts.
    pub(crate) fn skipped(&self) -> HashMap<FileId, Vec<Range<usize>>> {
        let mut by_file = HashMap::new();
        for file in self.files() {
            by_file.entry(file.id).or_insert_with(|| {
                // SAFETY: the unit is alive and has the file. The list holds `count` ranges until
                // it is disposed of here.
                unsafe {
                    let list = clang_getSkippedRanges(self.raw, file.id.0);
                    let ranges = (0..(*list).count as usize).filter_map(|index| {
                        let range = *(*list).ranges.add(index);
                        let start = Position::of(clang_getRangeStart(range))?;
                        Some(start.offset..Position::of(clang_getRangeEnd(range))?.offset)
                    });
                    let ranges = ranges.collect();
                    clang_disposeSourceRangeList(list);
                    ranges
                }
            });
        }
        by_file
    }
}
