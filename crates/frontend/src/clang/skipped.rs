//! The branches of `#if` that the preprocessor skipped.

use super::{FileId, Position, Unit};
use clang_sys::*;
use std::ops::Range;

impl Unit {
    /// The bytes of one of its files from each directive that starts to skip, through the one that
    /// ends it. Of a file that was read twice, the first reading counts.
    pub fn skipped(&self, file: FileId) -> Vec<Range<usize>> {
        // SAFETY: the unit is alive and has the file. The list holds `count` ranges until it is
        // disposed of here.
        unsafe {
            let list = clang_getSkippedRanges(self.raw, file.0);
            let ranges = (0..(*list).count as usize).filter_map(|index| {
                let range = *(*list).ranges.add(index);
                let start = Position::of(clang_getRangeStart(range))?;
                Some(start.offset..Position::of(clang_getRangeEnd(range))?.offset)
            });
            let ranges = ranges.collect();
            clang_disposeSourceRangeList(list);
            ranges
        }
    }
}
