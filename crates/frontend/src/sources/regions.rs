//! A set of a file's bytes, kept as sorted ranges so that a look-up is a binary search.

use std::ops::Range;

/// Ranges of a file's bytes, in order and apart from each other.
#[derive(Clone, Default)]
pub(crate) struct Regions(pub(crate) Vec<Range<usize>>);

impl Regions {
    /// The bytes that any of `ranges` has.
    pub fn union(mut ranges: Vec<Range<usize>>) -> Self {
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        Self(ranges)
    }

    /// Whether any of them has a byte of `range`.
    pub(crate) fn overlap(&self, range: &Range<usize>) -> bool {
        let index = self.0.partition_point(|region| region.end <= range.start);
        self.0.get(index).is_some_and(|next| next.start < range.end)
    }

    /// Whether one of them has every byte of `range`.
    pub fn cover(&self, range: &Range<usize>) -> bool {
        let index = self.0.partition_point(|region| region.end < range.end);
        self.0
            .get(index)
            .is_some_and(|next| next.start <= range.start)
    }

    pub(crate) fn contain(&self, offset: usize) -> bool {
        self.overlap(&(offset..offset + 1))
    }
}
