//! Cuts C and C++ into tokens. It takes any bytes and drops none, so the tokens' ranges tile the
//! input. Comments and literals end where the compiler ends them.

use std::ops::Range;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// White space within a line. A backslash at the end of a line is white space too.
    Space,
    /// White space that ends at least one line.
    LineBreak,
    /// A comment, with its markers.
    Comment,
    /// A string, a character, or the `<name>` of an `#include`.
    Literal,
    /// A reserved word.
    Keyword,
    /// An identifier.
    Name,
    /// A digit, and the letters and digits that follow it.
    Number,
    /// `#` and its word, at the start of a line.
    Directive,
    /// `::`, or one other character.
    Mark,
}

impl Kind {
    /// Whether it is white space.
    pub fn is_space(self) -> bool {
        matches!(self, Self::Space | Self::LineBreak)
    }
}

/// The tokens of a file in any encoding that extends ASCII.
pub fn tokens(code: &[u8]) -> impl Iterator<Item = (Kind, Range<usize>)> {
    let (mut at, mut place) = (0, Place::LineStart);
    std::iter::from_fn(move || {
        let (kind, length) = next(&code[at..], place)?;
        let range = at..at + length;
        at = range.end;
        place = match kind {
            Kind::LineBreak => Place::LineStart,
            Kind::Space | Kind::Comment => place,
            Kind::Directive if names_a_file(&code[range.clone()]) => Place::AfterInclude,
            _ => Place::Within,
        };
        Some((kind, range))
    })
}

/// The tokens that a compiler keeps: all but white space and comments.
pub fn code_tokens(code: &[u8]) -> impl Iterator<Item = (Kind, Range<usize>)> {
    tokens(code).filter(|(kind, _)| !kind.is_space() && *kind != Kind::Comment)
}

/// The tokens of a text.
pub fn text_tokens(code: &str) -> impl Iterator<Item = (Kind, &str)> {
    tokens(code.as_bytes()).map(|(kind, range)| (kind, &code[range]))
}

/// The word of a [`Kind::Directive`], such as `define`.
pub fn directive_name(directive: &[u8]) -> &[u8] {
    directive[1..].trim_ascii_start()
}

/// Whether a [`Kind::Directive`] includes a file.
pub fn names_a_file(directive: &[u8]) -> bool {
    matches!(
        directive_name(directive),
        b"include" | b"include_next" | b"import"
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    LineStart,
    AfterInclude,
    Within,
}

fn next(code: &[u8], place: Place) -> Option<(Kind, usize)> {
    if let Some(space) = space(code) {
        return Some(space);
    }
    Some(match code {
        [] => return None,
        [b'/', b'/', ..] => (Kind::Comment, line_length(code)),
        [b'/', b'*', rest @ ..] => (Kind::Comment, 2 + length_through(rest, b"*/")),
        [quote @ (b'"' | b'\''), ..] => (Kind::Literal, quoted_length(code, *quote)),
        [b'<', ..] if place == Place::AfterInclude => (Kind::Literal, quoted_length(code, b'>')),
        [b'#', rest @ ..] if place == Place::LineStart => {
            let indent = rest.iter().take_while(|byte| b" \t".contains(byte));
            let start = 1 + indent.count();
            (Kind::Directive, start + word_length(&code[start..]))
        }
        [b':', b':', ..] => (Kind::Mark, 2),
        [b'0'..=b'9', ..] => (Kind::Number, number_length(code)),
        _ => match code.split_at(word_length(code)) {
            ([], _) => (Kind::Mark, 1),
            (word, rest) => match raw_string_length(word, rest) {
                Some(length) => (Kind::Literal, word.len() + length),
                None if is_keyword(word) => (Kind::Keyword, word.len()),
                None => (Kind::Name, word.len()),
            },
        },
    })
}

fn space(code: &[u8]) -> Option<(Kind, usize)> {
    let (mut kind, mut length) = (Kind::Space, 0);
    loop {
        length += match &code[length..] {
            [b'\n' | b'\r', ..] => {
                kind = Kind::LineBreak;
                1
            }
            [b' ' | b'\t' | 0x0b | 0x0c, ..] => 1,
            rest => match splice_length(rest).or_else(|| wide_space_length(rest)) {
                Some(length) => length,
                None => return (length > 0).then_some((kind, length)),
            },
        };
    }
}

/// A no-break space or a byte order mark, in UTF-8.
fn wide_space_length(code: &[u8]) -> Option<usize> {
    match code {
        [0xc2, 0xa0, ..] => Some(2),
        [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// A backslash that joins two lines. Compilers allow spaces after it.
fn splice_length(code: &[u8]) -> Option<usize> {
    let rest = code.strip_prefix(b"\\")?;
    let spaces = rest.iter().take_while(|byte| b" \t".contains(byte)).count();
    match rest[spaces..] {
        [b'\r', b'\n', ..] => Some(spaces + 3),
        [b'\r' | b'\n', ..] => Some(spaces + 2),
        _ => None,
    }
}

fn line_length(code: &[u8]) -> usize {
    let mut length = 0;
    while code.get(length).is_some_and(|byte| !b"\r\n".contains(byte)) {
        length += splice_length(&code[length..]).unwrap_or(1);
    }
    length
}

/// Up to and including `end`; or all, if that never comes.
fn length_through(code: &[u8], end: &[u8]) -> usize {
    let mut windows = code.windows(end.len());
    let found = windows.position(|window| window[0] == end[0] && window == end);
    found.map_or(code.len(), |at| at + end.len())
}

/// An apostrophe in `#error` or in dead code has no partner, so the line's end closes it too.
fn quoted_length(code: &[u8], closer: u8) -> usize {
    let mut length = 1;
    loop {
        length += match &code[length..] {
            [] | [b'\r' | b'\n', ..] => return length,
            [byte, ..] if *byte == closer => return length + 1,
            rest @ [b'\\', _, ..] => splice_length(rest).unwrap_or(2),
            _ => 1,
        };
    }
}

/// The rest of `R"fence(…)fence"`, given its prefix.
fn raw_string_length(prefix: &[u8], rest: &[u8]) -> Option<usize> {
    const LONGEST_FENCE: usize = 16;
    let inside = rest.strip_prefix(b"\"")?;
    matches!(prefix, b"R" | b"LR" | b"uR" | b"UR" | b"u8R").then_some(())?;
    let mut opening = inside.iter().take(LONGEST_FENCE + 1);
    let fence = &inside[..opening.position(|byte| *byte == b'(')?];
    let is_allowed = |byte: &u8| byte.is_ascii_graphic() && !b")\\".contains(byte);
    fence.iter().all(is_allowed).then_some(())?;
    let end = [b")", fence, b"\""].concat();
    Some(1 + length_through(inside, &end))
}

fn word_length(code: &[u8]) -> usize {
    let ends_word = |at: &usize| match code[*at] {
        b'_' | b'$' => false,
        0x80.. => wide_space_length(&code[*at..]).is_some(),
        byte => !byte.is_ascii_alphanumeric(),
    };
    (0..code.len()).find(ends_word).unwrap_or(code.len())
}

/// An apostrophe between digits separates them, and opens no character.
fn number_length(code: &[u8]) -> usize {
    let mut length = word_length(code);
    while let [b'\'', digit, ..] = code[length..]
        && digit.is_ascii_alphanumeric()
    {
        length += 1 + word_length(&code[length + 1..]);
    }
    length
}

#[rustfmt::skip]
fn is_keyword(word: &[u8]) -> bool {
    matches!(word,
        b"_Bool" | b"alignas" | b"alignof" | b"asm" | b"auto" | b"bool" | b"break" | b"case"
        | b"catch" | b"char" | b"class" | b"const" | b"const_cast" | b"constexpr" | b"continue"
        | b"decltype" | b"default" | b"delete" | b"do" | b"double" | b"dynamic_cast" | b"else"
        | b"enum" | b"explicit" | b"extern" | b"false" | b"float" | b"for" | b"friend" | b"goto"
        | b"if" | b"inline" | b"int" | b"long" | b"mutable" | b"namespace" | b"new" | b"noexcept"
        | b"nullptr" | b"operator" | b"override" | b"private" | b"protected" | b"public"
        | b"reinterpret_cast" | b"restrict" | b"return" | b"short" | b"signed" | b"sizeof"
        | b"static" | b"static_assert" | b"static_cast" | b"struct" | b"switch" | b"template"
        | b"this" | b"throw" | b"true" | b"try" | b"typedef" | b"typename" | b"union"
        | b"unsigned" | b"using" | b"virtual" | b"void" | b"volatile" | b"while")
}
