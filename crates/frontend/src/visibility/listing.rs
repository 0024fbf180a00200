//! Works out which bytes of each header stay out of its listing.
//!
//! Those are the hidden declarations with their comments, all that lies under a `@cond` or in a
//! branch that the documentation's macros turn off, and each comment that hides some of its text.

use super::items::Withheld;
use crate::declarations::{Declared, Extent};
use crate::parallel;
use crate::sources::comments::{Comment, past_macros};
use crate::sources::{Regions, Source, Sources};
use bindery_ctext::markers::Style;
use bindery_ctext::preprocessor;
use bindery_model::{File, Kind};
use std::ops::Range;

pub(super) fn describe(
    sources: &Sources,
    declared: &mut [Declared],
    withheld: Withheld,
) -> Vec<File> {
    let mut by_file = vec![Vec::new(); sources.files.len()];
    for Extent { file, range } in withheld.declarations {
        by_file[file].push(with_comments(&sources.files[file], range));
    }
    for Extent { file, range } in withheld.parts {
        by_file[file].push(range);
    }
    let visibility = &sources.visibility;
    let is_hidden_macro = |name: &str| {
        withheld.macros.contains(name) || visibility.excluded_symbols.matches(name, name)
    };
    let has_hidden_macros = !withheld.macros.is_empty() || !visibility.excluded_symbols.is_empty();
    let regions = sources
        .files
        .iter()
        .zip(by_file)
        .map(|(source, mut ranges)| {
            ranges.extend(source.comments.conditional.0.iter().cloned());
            ranges.extend(source.inactive.by_predefined.iter().cloned());
            // Going by the text also finds the definitions in inactive branches.
            if has_hidden_macros {
                for directive in preprocessor::directives(&source.bytes) {
                    let name = directive.macro_name().map(String::from_utf8_lossy);
                    if name.is_some_and(|name| is_hidden_macro(&name)) {
                        ranges.push(with_comments(source, directive.range));
                    }
                }
            }
            Regions::union(ranges)
        });
    let regions: Vec<_> = regions.collect();
    for entry in declared {
        fold_hidden_members(entry, &regions[entry.item.place.file]);
    }
    let files = sources.files.iter().zip(regions).collect();
    parallel::map(files, |(source, code): (&Source, Regions)| {
        let preamble = source.comments.preamble(&source.bytes);
        let preamble = preamble.filter(|comment| !code.overlap(&comment.range));
        let preamble = preamble.filter(|_| !visibility.hides_listings);
        let is_withheld = |comment: &&Comment| {
            comment.is_cut || visibility.strips_comments && comment.style != Style::Plain
        };
        let comments = source.comments.all.iter().filter(is_withheld);
        let ranges = comments.map(|comment| comment.range.clone()).chain(code.0);
        let (text, withheld) = decoded(source, Regions::union(ranges.collect()));
        File {
            path: source.name.clone(),
            preamble: preamble
                .map_or("", |comment| comment.text.trim_start_matches('*'))
                .trim()
                .into(),
            incomplete: source.is_incomplete,
            is_unlisted: visibility.hides_listings,
            text,
            withheld,
            ..File::default()
        }
    })
}

/// A declaration's bytes, with its final `;`, its documentation and the comments that touch it.
fn with_comments(source: &Source, declaration: Range<usize>) -> Range<usize> {
    let (bytes, comments) = (&source.bytes, &source.comments);
    let documentation = source.documentation().around(bytes, declaration.clone());
    let (mut start, mut end) = (declaration.start, past_macros(bytes, declaration.end));
    let blanks =
        |from: &mut dyn Iterator<Item = &u8>| from.take_while(|byte| b" \t".contains(byte)).count();
    let next = end + blanks(&mut bytes[end..].iter());
    if matches!(bytes.get(next), Some(b';' | b',')) {
        end = next + 1;
    }
    let next = end + blanks(&mut bytes[end..].iter());
    let beside = comments.within(&(next..next + 1)).first();
    let beside = beside.filter(|comment| comment.style != Style::Leading);
    let ends = documentation.iter().copied().chain(beside);
    end = ends.fold(end, |end, comment| comment.range.end.max(end));

    // An export macro that expands to nothing stands outside the compiler's extent.
    let words = bytes[..start].iter().rev();
    let words = words.take_while(|byte| byte.is_ascii_alphanumeric() || b" \t_".contains(byte));
    let line_start = start - words.count();
    if line_start == 0 || bytes[line_start - 1] == b'\n' {
        start = line_start;
    }
    start = documentation
        .first()
        .map_or(start, |comment| comment.range.start.min(start));
    let above = comments.within(&(0..start)).iter().rev();
    for comment in above.take_while(|comment| comment.style == Style::Plain) {
        let gap = bytes.get(comment.range.end..start).unwrap_or_default();
        let indent = blanks(&mut bytes[..comment.range.start].iter().rev());
        let starts_line = bytes[..comment.range.start - indent].ends_with(b"\n");
        let touches =
            gap.trim_ascii().is_empty() && gap.iter().filter(|byte| **byte == b'\n').count() < 2;
        if !(starts_line && touches) {
            break;
        }
        start = comment.range.start;
    }
    start..end
}

/// A typedef or a variable may spell out a whole struct, hidden members and all.
fn fold_hidden_members(Declared { item, range, .. }: &mut Declared, withheld: &Regions) {
    if matches!(item.kind, Kind::Typedef | Kind::Variable | Kind::Field)
        && withheld.overlap(range)
        && let Some((open, close)) = item.declaration.find('{').zip(item.declaration.rfind('}'))
        && open < close
    {
        item.declaration.replace_range(open + 1..close, " … ");
    }
}

/// A header's text, and where in that the regions of its bytes lie.
fn decoded(source: &Source, regions: Regions) -> (String, Vec<Range<usize>>) {
    let (mut text, mut ranges, mut done) = (String::new(), Vec::new(), 0);
    // A cut must not separate the two bytes that end a line on Windows.
    let cut = |at: usize| at - usize::from(source.bytes[..at].ends_with(b"\r"));
    for region in regions.0 {
        let (start, end) = (cut(region.start).max(done), cut(region.end));
        text += &source.text(done..start);
        let first = text.len();
        text += &source.text(start..end);
        ranges.push(first..text.len());
        done = end.max(start);
    }
    text += &source.text(done..source.bytes.len());
    text.truncate(text.trim_end().len());
    (text, ranges)
}
