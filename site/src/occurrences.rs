//! Every line on which each word stands, for the search's `refs:` and for the uses of macros.
//!
//! It reads the headers' text and not clang's tree, so it also sees locals, comments and inactive
//! branches. The files are scanned in parallel, and their lists are joined in order.

use bindery_ctext::is_word_letter;
use bindery_ctext::lexer::{Kind as Token, text_tokens};
use bindery_model::Model;
use foldhash::HashMap;
use rayon::prelude::*;

/// Where on a line a word occurs. If in several places, the last of these counts. `lines.js` has
/// the same numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OccurrenceKind {
    Comment,
    Literal,
    Code,
    Definition,
}

#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub file: u32,
    pub line: u32,
    pub kind: OccurrenceKind,
}

/// Each list is in order of file and line.
pub(crate) type Occurrences<'a> = HashMap<&'a str, Vec<Occurrence>>;

pub(crate) fn of(model: &Model) -> Occurrences<'_> {
    let files = model.files.par_iter().enumerate();
    let files = files.fold(Occurrences::default, |mut found, (index, file)| {
        scan(&file.text, index as u32, &mut found);
        found
    });
    let mut all = files.reduce(Occurrences::default, |mut earlier, later| {
        for (word, lines) in later {
            earlier.entry(word).or_default().extend(lines);
        }
        earlier
    });
    for item in &model.items {
        let place = (item.place.file as u32, item.place.line);
        if let Some(lines) = all.get_mut(item.name.as_str())
            && let Ok(at) = lines.binary_search_by_key(&place, |found| (found.file, found.line))
        {
            lines[at].kind = OccurrenceKind::Definition;
        }
    }
    all
}

fn scan<'a>(text: &'a str, file: u32, found: &mut Occurrences<'a>) {
    let (mut line, mut defines) = (1, false);
    for (token, piece) in text_tokens(text) {
        let kind = match token {
            Token::Mark | Token::Number => continue,
            Token::Comment => OccurrenceKind::Comment,
            Token::Literal => OccurrenceKind::Literal,
            Token::Name | Token::Keyword if defines => OccurrenceKind::Definition,
            _ => OccurrenceKind::Code,
        };
        if !token.is_space() {
            defines = token == Token::Directive && piece.ends_with("define");
        }
        for (index, part) in piece.split('\n').enumerate() {
            line += u32::from(index > 0);
            let words = part.split(|letter| !is_word_letter(letter));
            for word in words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
            {
                let lines = found.entry(word).or_default();
                match lines.last_mut() {
                    Some(last) if (last.file, last.line) == (file, line) => {
                        last.kind = last.kind.max(kind);
                    }
                    _ => lines.push(Occurrence { file, line, kind }),
                }
            }
        }
    }
}
