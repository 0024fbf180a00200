//! Marks the headers that lost declarations, and tells the user what was left out and why.

use super::Headers;
use super::attempt::Attempt;
use super::includes::Header;
use super::selection::Origin;
use bindery_frontend::assemble::Parsed;
use std::collections::{HashMap, HashSet};

impl Headers {
    /// `why_unread` is the reason for a header that was asked for and is not in the model.
    pub(super) fn add_remarks(&self, parsed: &mut Parsed, attempts: &[&Attempt], why_unread: &str) {
        parsed.warnings.extend_from_slice(&self.warnings);
        let mut incomplete = HashSet::new();
        for attempt in attempts {
            parsed.warnings.extend(attempt.warnings());
            incomplete.extend(attempt.faulty().map(|header| &self.names[header]));
        }
        incomplete.extend(self.shared_guards(parsed));
        for file in &mut parsed.model.files {
            file.incomplete = incomplete.contains(&file.path);
        }

        let unread = self.named_headers().filter(|(header, name)| {
            header.origin.is_asked_for() && !parsed.paths.contains_key(*name)
        });
        let unread: Vec<_> = unread.map(|(_, name)| name.clone()).collect();
        parsed.left_out = unread.len();
        let mut notes = Vec::from_iter(left_out(&unread, why_unread));

        let headers = self.graph.headers.iter();
        let dependencies = headers.filter(|header| header.origin == Origin::Dependency);
        let paths = dependencies.map(|header| header.path.display().to_string());
        let why = match self.scope.selection.doxyfile {
            Some(_) => "INPUT does not cover them",
            None => "they lie outside the project and are not named",
        };
        notes.extend(left_out(&Vec::from_iter(paths), why));
        notes.append(&mut parsed.notes);
        parsed.notes = notes;

        // Where the user has named an encoding, bytes that do not fit it are a mistake.
        for (header, name) in self.named_headers() {
            let is_published = parsed.paths.contains_key(name);
            let stray_bytes = header.stray_bytes.clone().filter(|_| is_published);
            parsed.warnings.extend(stray_bytes);
        }
    }

    fn named_headers(&self) -> impl Iterator<Item = (&Header, &String)> {
        let all = self.graph.headers.iter().zip(&self.names);
        all.filter(|(header, _)| header.origin != Origin::Dependency)
    }

    /// Warns of each header with another's include guard, and returns those that it emptied.
    fn shared_guards(&self, parsed: &mut Parsed) -> Vec<&String> {
        let model = &parsed.model;
        let files: HashSet<_> = model.items.iter().map(|item| item.place.file).collect();
        let declaring: HashSet<_> = files.iter().map(|file| &model.files[*file].path).collect();
        let (mut owners, mut emptied) = (HashMap::new(), Vec::new());
        for (header, name) in self.named_headers() {
            if let Some(guard) = &header.guard
                && parsed.paths.contains_key(name)
                && let Some(other) = owners.insert(guard, name)
            {
                parsed.warnings.push(format!(
                    "{}: {other} has the same include guard `{guard}`, so only one of them counts",
                    header.path.display()
                ));
                let both = [name, other].into_iter();
                emptied.extend(both.filter(|name| !declaring.contains(name)));
            }
        }
        emptied
    }
}

fn left_out(names: &[String], why: &str) -> Option<String> {
    const SHOWN: usize = 5;
    let more = if names.len() > SHOWN { ", …" } else { "" };
    let some = names[..names.len().min(SHOWN)].join(", ");
    let count = names.len();
    (count > 0).then(|| format!("left out {count} of the headers, as {why}: {some}{more}"))
}
