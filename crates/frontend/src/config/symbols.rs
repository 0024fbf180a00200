//! The patterns of `EXCLUDE_SYMBOLS`.
//!
//! Each becomes a regular expression. One with `::` is matched against an item's qualified name,
//! and any other against its plain name.

use anyhow::Result;
use regex::RegexSet;

/// Names with `*` for any text. As in Doxygen, a pattern matches whole words anywhere in a name,
/// unless `^` or `$` ties it to an end.
#[derive(Clone, Debug, Default)]
pub struct SymbolPatterns {
    for_names: RegexSet,
    /// Those with `::`.
    for_qualified_names: RegexSet,
}

impl SymbolPatterns {
    /// Fails for a class of characters that is faulty, such as `[9-0]`.
    pub fn new(patterns: &[String]) -> Result<Self> {
        let set = |is_qualified| {
            let chosen = patterns
                .iter()
                .filter(|text| text.contains("::") == is_qualified);
            RegexSet::new(chosen.map(|text| expression(text)))
        };
        Ok(Self {
            for_names: set(false)?,
            for_qualified_names: set(true)?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.for_names.is_empty() && self.for_qualified_names.is_empty()
    }

    pub fn matches(&self, name: &str, qualified_name: &str) -> bool {
        self.for_names.is_match(name) || self.for_qualified_names.is_match(qualified_name)
    }
}

fn expression(pattern: &str) -> String {
    let (start, pattern) = match pattern.strip_prefix('^').or(pattern.strip_prefix("::")) {
        Some(rest) => ("^", rest),
        None => (r"(?:^|\W)", pattern),
    };
    let (end, mut rest) = match pattern.strip_suffix('$') {
        Some(rest) => ("$", rest),
        None => (r"(?:$|\W)", pattern),
    };
    let mut expression = String::from(start);
    while let Some(letter) = rest.chars().next() {
        let class_end = rest.find(']').filter(|end| letter == '[' && *end > 1);
        let taken;
        (taken, rest) = rest.split_at(class_end.map_or(letter.len_utf8(), |end| end + 1));
        match letter {
            '*' => expression += ".*",
            '[' if class_end.is_some() => expression += taken,
            _ => expression += &regex::escape(taken),
        }
    }
    expression + end
}
