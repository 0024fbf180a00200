//! Takes out of a model all that its project has hidden.

use crate::{File, Model};
use std::collections::HashSet;

impl Model {
    /// Removes the hidden items, the hidden values and the withheld text, with every trace of them.
    /// What is left may be published whole. Returns the files' texts as they were.
    pub fn remove_hidden(&mut self) -> Vec<String> {
        let texts = self.files.iter_mut().map(File::remove_withheld).collect();
        self.remove_hidden_items();
        for item in &mut self.items {
            item.references
                .retain(|place| self.files[place.file].lists(place.line));
            if item.hides_value && item.constant.take().is_some() {
                item.csharp.clear();
            }
        }
        texts
    }

    fn remove_hidden_items(&mut self) {
        let (mut moved, mut count) = (Vec::<Option<usize>>::new(), 0);
        let mut names = HashSet::new();
        for index in 0..self.items.len() {
            let item = &self.items[index];
            let is_kept =
                !item.is_hidden && item.parent.is_none_or(|parent| moved[parent].is_some());
            moved.push(is_kept.then_some(count));
            count += usize::from(is_kept);
            if !is_kept {
                names.insert(item.name.clone());
                // A type's definitions in Rust and C# spell out all its members.
                let mut scope = item.parent;
                while let Some(outer) = scope.map(|scope| &mut self.items[scope]) {
                    (outer.abi, outer.csharp, scope) = (None, String::new(), outer.parent);
                }
            }
        }
        let mut places = moved.iter();
        self.items
            .retain(|_| places.next().is_some_and(Option::is_some));
        for item in &mut self.items {
            let bases = item.bases.iter_mut().map(|base| &mut base.item);
            for index in bases.chain([&mut item.parent]) {
                *index = index.and_then(|index| moved[index]);
            }
        }
        if !names.is_empty() {
            // These name types and fields, but not by item.
            self.binding.layouts.clear();
            self.binding.support_source.clear();
        }
        for value_type in &mut self.binding.wrapping.value_types {
            value_type
                .members
                .retain(|member| !names.contains(&member.constant));
        }
    }
}

impl File {
    /// Whether its listing has this line, once [`Model::remove_hidden`] has run.
    pub fn lists(&self, line: u32) -> bool {
        !self.is_unlisted && self.omitted_lines.binary_search(&line).is_err()
    }

    /// Every line keeps its number. Returns the text as it was.
    fn remove_withheld(&mut self) -> String {
        let whole = std::mem::take(&mut self.text);
        if self.is_unlisted {
            return whole;
        }
        let mut ranges = std::mem::take(&mut self.withheld);
        ranges.sort_by_key(|range| range.start);
        let (mut done, mut line, mut touched) = (0, 1, Vec::new());
        for range in ranges {
            let start = range.start.clamp(done, whole.len());
            let end = range.end.clamp(start, whole.len());
            self.text += &whole[done..start];
            line += whole[done..start].matches('\n').count();
            let breaks = whole[start..end].matches('\n').count();
            self.text += &"\n".repeat(breaks);
            touched.extend(line..=line + breaks);
            (done, line) = (end, line + breaks);
        }
        self.text += &whole[done..];
        let lines: Vec<_> = self.text.split('\n').collect();
        touched.dedup();
        touched.retain(|line| lines[line - 1].trim().is_empty());
        self.omitted_lines
            .extend(touched.into_iter().map(|line| line as u32));
        whole
    }
}
