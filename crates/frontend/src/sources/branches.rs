//! The branches of `#if` that are off.
//!
//! libclang gives the ranges that it skipped, but one of those may span several branches, and it
//! includes the directives at both its ends. So the branches are found in the text, and each is off
//! if a skipped range covers it.

use super::regions::Regions;
use bindery_ctext::preprocessor;
use std::ops::Range;

/// Each branch runs from the end of one directive to the start of the next.
#[derive(Default)]
pub(crate) struct InactiveBranches {
    all: Regions,
    /// Those that a macro for the documentation turns off, as after `#ifndef DOXYGEN`, or after
    /// the `#else` of `#ifdef DOXYGEN`.
    pub(crate) by_predefined: Vec<Range<usize>>,
}

impl InactiveBranches {
    /// `predefined` has the macros that the project defines for its documentation.
    pub(super) fn find(bytes: &[u8], skipped: &Regions, predefined: &[String]) -> Self {
        if skipped.0.is_empty() {
            return Self::default();
        }
        let is_predefined = |word: &&[u8]| predefined.iter().any(|name| name.as_bytes() == *word);
        let (mut all, mut by_predefined) = (Vec::new(), Vec::new());
        // For each open `#if`: whether one of its conditions so far names such a macro, and where
        // its present branch starts.
        let mut open = Vec::<(bool, usize)>::new();
        for directive in preprocessor::directives(bytes) {
            let mut names_predefined = false;
            if directive.closes_branch()
                && let Some((named_earlier, start)) = open.pop()
            {
                let branch = start..directive.range.start;
                if skipped.cover(&branch) {
                    by_predefined.extend(named_earlier.then(|| branch.clone()));
                    all.push(branch);
                }
                names_predefined = named_earlier;
            }
            if directive.opens_branch() {
                names_predefined |= directive.arguments.iter().any(is_predefined);
                open.push((names_predefined, directive.range.end));
            }
        }
        Self {
            all: Regions::union(all),
            by_predefined,
        }
    }

    /// Those that start in `range`, as far as they lie in it.
    pub(super) fn starting_in(&self, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (all, end) = (&self.all.0, range.end);
        let first = all.partition_point(|branch| branch.start < range.start);
        let inside = all[first..]
            .iter()
            .take_while(move |branch| branch.start < end);
        inside.map(move |branch| branch.start..branch.end.min(end))
    }
}
