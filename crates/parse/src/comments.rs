//! Finds a file's comments and decides which declaration each documents.
//!
//! Clang's own attachment repeats an enumerator's comment on later ones and gives macros none.

use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// Commands that make a comment about a file or a group, and not about the next declaration.
static STRUCTURAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[@\\](file|defgroup|addtogroup|mainpage|page|cond|endcond|name)\b|\A[\s-]*(@[{}][\s-]*)+\z|\A\s*@\}")
        .expect("the pattern is valid")
});

/// Commands that show a plain comment to be documentation with a mistyped marker.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t!*]*[@\\](brief|param|tparam|returns?|file)\b")
        .expect("the pattern is valid")
});

/// An `#if`, with its first branch if the declaration is in the second. One comment often stands
/// above both.
static OPEN_CONDITIONAL: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
    regex::bytes::Regex::new(r"(?-u)#\s*if(?:[^#]*#\s*el)?[^\n]*").expect("the pattern is valid")
});

/// The arguments of an attribute macro, whose commas and strings end no declaration.
static ARGUMENTS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
    regex::bytes::Regex::new(r#"(?-u)\((?:"(?:\\.|[^"\\])*"|[^()";#]|\([^();#]*\))*\)"#)
        .expect("the pattern is valid")
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// `/**`, `/*!`, `///` or `//!`.
    Leading,
    /// The same with `<`.
    Trailing,
}

/// A block comment, or a run of line comments of one style.
pub(crate) struct Comment {
    pub(crate) range: Range<usize>,
    pub(crate) style: Style,
    /// The text without markers.
    pub(crate) text: String,
}

pub(crate) struct Comments(pub(crate) Vec<Comment>);

/// Literals are matched too, so that a `//` inside one opens no comment.
pub(crate) fn comments_and_literals(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    static TOKEN: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(
            r#"(?s-u)/\*.*?\*/|//[^\r\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#,
        )
        .expect("the pattern is valid")
    });
    TOKEN.find_iter(bytes).map(|token| token.range())
}

impl Comments {
    pub(crate) fn scan(bytes: &[u8]) -> Self {
        let mut comments: Vec<Comment> = Vec::new();
        for token in comments_and_literals(bytes).filter(|token| bytes[token.start] == b'/') {
            let (style, text) = unwrap(&String::from_utf8_lossy(&bytes[token.clone()]));
            match comments.last_mut() {
                Some(last) if last.style == style && continues(bytes, last, token.start) => {
                    last.range.end = token.end;
                    last.text.extend(["\n", &text]);
                }
                _ => comments.push(Comment {
                    range: token,
                    style,
                    text,
                }),
            }
        }
        for comment in &mut comments {
            if comment.style == Style::Plain && COMMAND.is_match(&comment.text) {
                comment.style = Style::Leading;
            }
        }
        Self(comments)
    }

    /// The comment at the very top of the file.
    pub(crate) fn preamble(&self, bytes: &[u8]) -> String {
        let opens_file = |comment: &&Comment| {
            !bytes[..comment.range.start]
                .iter()
                .any(u8::is_ascii_graphic)
        };
        self.0
            .first()
            .filter(opens_file)
            .map(|comment| comment.text.trim_start_matches('*').trim().to_owned())
            .unwrap_or_default()
    }

    /// The documentation of the declaration at `range`.
    pub(crate) fn documenting(&self, bytes: &[u8], range: Range<usize>) -> String {
        join([
            self.before(bytes, range.start),
            self.after(bytes, past_macros(bytes, range.end), b";,\\"),
        ])
    }

    /// The same for a parameter of the declaration that starts at `owner`.
    pub(crate) fn on_parameter(&self, bytes: &[u8], owner: usize, range: Range<usize>) -> String {
        let before = self
            .before(bytes, range.start)
            .filter(|it| it.range.start > owner);
        join([before, self.after(bytes, range.end, b",)>:{")])
    }

    /// The parts between `@cond` and `@endcond`, which a header keeps out of its documentation.
    pub(crate) fn conditional(&self) -> Vec<Range<usize>> {
        static COND: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[@\\](end)?cond\b").expect("the pattern is valid"));
        let (mut open, mut parts) = (Vec::new(), Vec::new());
        for comment in self.0.iter().filter(|it| it.style == Style::Leading) {
            for found in COND.find_iter(&comment.text) {
                match found.as_str().contains("end") {
                    true => parts.extend(open.pop().map(|start| start..comment.range.start)),
                    false => open.push(comment.range.end),
                }
            }
        }
        parts
    }

    /// The comments that start within `range`.
    pub(crate) fn within(&self, range: &Range<usize>) -> &[Comment] {
        let index = |at| self.0.partition_point(|it| it.range.start < at);
        &self.0[index(range.start)..index(range.end.max(range.start))]
    }

    fn before(&self, bytes: &[u8], mut start: usize) -> Option<&Comment> {
        let earlier = &self.0[..self.0.partition_point(|comment| comment.range.end <= start)];
        for comment in earlier.iter().rev() {
            // Attribute macros may stand between, but nothing that ends another declaration.
            let gap = &bytes[comment.range.end..start];
            // Most gaps are long, and end in another declaration.
            if matches!(gap.trim_ascii_end().last(), Some(b';' | b',' | b'{' | b'}')) {
                return None;
            }
            let gap = OPEN_CONDITIONAL.replace_all(gap, b"");
            let gap = ARGUMENTS.replace_all(&gap, b"");
            if gap.iter().any(|byte| b";,{}#".contains(byte)) {
                return None;
            }
            match comment.style {
                Style::Plain => start = comment.range.start,
                Style::Leading if !STRUCTURAL.is_match(&comment.text) => return Some(comment),
                _ => return None,
            }
        }
        None
    }

    /// The trailing comment that only `separators` part from `end`.
    fn after(&self, bytes: &[u8], end: usize, separators: &[u8]) -> Option<&Comment> {
        let comment = self
            .0
            .get(self.0.partition_point(|comment| comment.range.start < end))?;
        let gap = &bytes[end..comment.range.start];
        let adjacent = gap
            .iter()
            .all(|byte| byte.is_ascii_whitespace() || separators.contains(byte));
        (adjacent && comment.style == Style::Trailing).then_some(comment)
    }
}

/// The compiler's extent ends before a macro that holds the parameters or an attribute.
fn past_macros(bytes: &[u8], end: usize) -> usize {
    static MACROS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let call = r"\w+[ \t]*(?:\((?:[^();#]|\((?:[^();#]|\([^();#]*\))*\))*\))?";
        regex::bytes::Regex::new(&format!(r"(?-u)\A[ \t]*(?:{call}[ \t]*)+[;,]"))
            .expect("the pattern is valid")
    });
    end + MACROS
        .find(bytes.get(end..).unwrap_or_default())
        .map_or(0, |it| it.len())
}

fn join(comments: [Option<&Comment>; 2]) -> String {
    let texts = comments.into_iter().flatten().map(|it| it.text.trim());
    texts.collect::<Vec<_>>().join("\n\n")
}

/// Whether the line comment at `start` goes on with `previous`, on the next line.
fn continues(bytes: &[u8], previous: &Comment, start: usize) -> bool {
    let left_of = |at: usize| {
        bytes[..at]
            .rsplit(|it| *it == b'\n')
            .next()
            .unwrap_or_default()
    };
    // A plain one beside code goes on only in its own column.
    let has_moved = || {
        let first = left_of(previous.range.start);
        previous.style == Style::Plain
            && first.iter().any(u8::is_ascii_graphic)
            && first.len() != left_of(start).len()
    };
    let gap = &bytes[previous.range.end..start];
    bytes[previous.range.start + 1] == b'/'
        && bytes[start + 1] == b'/'
        && gap.iter().all(u8::is_ascii_whitespace)
        && gap.iter().filter(|byte| **byte == b'\n').count() == 1
        && !has_moved()
}

/// Splits one comment into its style and its text.
fn unwrap(comment: &str) -> (Style, String) {
    let is_block = comment.starts_with("/*");
    let body = if is_block {
        &comment[2..comment.len() - 2]
    } else {
        &comment[2..]
    };
    let marker = if is_block { '*' } else { '/' };
    // A longer run of the marker is a banner.
    let documented = body
        .strip_prefix([marker, '!'])
        .filter(|rest| !rest.starts_with(marker));
    let trailing =
        documented.and_then(|rest| rest.strip_prefix('<').or_else(|| rest.strip_prefix(" < ")));
    let (style, body) = match (trailing, documented) {
        (Some(rest), _) => (Style::Trailing, rest),
        (None, Some(rest)) => (Style::Leading, rest),
        (None, None) => (Style::Plain, body),
    };
    let body = if is_block {
        body.trim_end_matches('*')
    } else {
        body
    };
    let lines = body.split('\n').enumerate().map(|(index, line)| {
        let starred = line.trim_start().strip_prefix('*').filter(|_| index > 0);
        let line = starred.map_or(line, |rest| rest.trim_start_matches('*'));
        line.strip_prefix(' ').unwrap_or(line).trim_end()
    });
    (style, lines.collect::<Vec<_>>().join("\n"))
}
