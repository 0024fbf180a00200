//! Cuts a comment into pieces, which tile its text. No command counts in code, in a formula or
//! after an escape; `context` knows the other places where one does not.

use super::arguments::{self, skip_blanks, until_command};
use super::commands::{self, Command};
use super::condition::Condition;
use super::context::command_at;
use super::subject;
use super::tree::{Directive, Font, Inline, Role, Tone};
use crate::{is_word_letter, leading_word};
use std::ops::Range;

pub(super) enum Piece<'a> {
    Inline(Inline<'a>),
    /// The first of the line breaks between two paragraphs, or an `@endparblock`.
    BlankLine,
    /// A block command's name, or its list's, and the section that it opens.
    Block(&'a str, Role<'a>),
    Code(&'a str),
    Directive(Directive<'a>),
    Switch(Switch<'a>),
    /// What no reader is to see.
    Hidden,
    /// A command that has no effect.
    Ignored,
}

/// A command that decides whether the text after it is shown.
#[derive(Clone, Copy)]
pub(super) enum Switch<'a> {
    Cond(Condition<'a>),
    EndCond,
    If(Condition<'a>, bool),
    ElseIf(Condition<'a>),
    Else,
    EndIf,
    Internal,
    EndInternal,
    /// What follows is for readers of this language; or, if that is empty, for all.
    Language(&'a str),
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = (Piece<'_>, Range<usize>)> {
    let mut scanner = Scanner {
        text,
        at: 0,
        unclosed: Vec::new(),
        is_in_sentence: false,
        is_in_paragraphs: false,
    };
    std::iter::from_fn(move || scanner.next())
}

/// The depth of the heading that `text` starts with, from 1 for a section.
pub(super) fn heading_level(text: &str) -> Option<u8> {
    match commands::lookup(leading_word(text.get(1..)?))? {
        Command::Heading(level) => Some(level),
        _ => None,
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// The closers that the rest of the text is known to lack.
    unclosed: Vec<&'static str>,
    /// Whether words of an unfinished sentence stand earlier on the line.
    is_in_sentence: bool,
    /// Whether a `@parblock` is open.
    is_in_paragraphs: bool,
}

type Found<'a> = Option<(Piece<'a>, &'a str)>;

impl<'a> Scanner<'a> {
    fn next(&mut self) -> Option<(Piece<'a>, Range<usize>)> {
        let (before, text) = self.text.split_at(self.at);
        let (piece, rest) = self.special(before, text).or_else(|| plain(text))?;
        let range = self.at..self.text.len() - rest.len();
        self.at = range.end;
        self.is_in_sentence = match &piece {
            Piece::Inline(Inline::Text(words)) if words.ends_with('\n') => false,
            Piece::Inline(Inline::Text(words)) if !words.contains(is_word_letter) => {
                self.is_in_sentence
            }
            Piece::Inline(Inline::Text(words)) => !words.ends_with(". "),
            Piece::Inline(Inline::LineBreak) => false,
            other => matches!(other, Piece::Inline(_)),
        };
        Some((piece, range))
    }

    fn special(&mut self, before: &str, text: &'a str) -> Found<'a> {
        if before.is_empty() || before.ends_with('\n') {
            if let Some((code, rest)) = arguments::fenced_code(text) {
                return Some((Piece::Code(code), rest));
            } else if let Some((_, rest)) = arguments::markdown_comment(text) {
                return Some((Piece::Hidden, rest));
            }
        }
        let rest = text.get(1..)?;
        match text.as_bytes()[0] {
            b'\n' => {
                let is_blank = rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n');
                (is_blank && !self.is_in_paragraphs).then_some((Piece::BlankLine, rest))
            }
            b'`' => {
                let span = arguments::code_span(text)?;
                Some((Piece::Inline(Inline::CodeSpan(span)), &text[span.len()..]))
            }
            // One that is never closed hides the rest, as it does in a browser.
            b'<' => {
                let inside = text.strip_prefix("<!--")?;
                let rest = inside.split_once("-->").map_or("", |(_, rest)| rest);
                Some((Piece::Hidden, rest))
            }
            sign @ (b'@' | b'\\') => self.after_sign(before, sign, rest),
            _ => None,
        }
    }

    fn after_sign(&mut self, before: &str, sign: u8, text: &'a str) -> Found<'a> {
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        let piece = match first {
            '{' => Piece::Directive(Directive::Open),
            '}' => Piece::Directive(Directive::Close),
            '~' if !before.ends_with(is_word_letter) => return Some(language(text)),
            'f' if rest.starts_with(['$', '[', '(']) => return self.formula(rest),
            '@' | '\\' => Piece::Inline(Inline::Escaped(&text[..1])),
            _ if sign == b'\\' && first.is_ascii_punctuation() => {
                Piece::Inline(Inline::Escaped(&text[..1]))
            }
            _ => {
                let (command, name, rest) = command_at(self.text, self.at)?;
                if name == "code" && before.ends_with('{') {
                    return javadoc_code(rest);
                }
                if self.is_spoken_of(command, before, rest) {
                    return None;
                }
                return self.obey(name, command, rest);
            }
        };
        Some((piece, rest))
    }

    /// In the middle of a sentence, a command that would move the comment elsewhere is only a word.
    fn is_spoken_of(&self, command: Command, before: &str, rest: &str) -> bool {
        // `@file` may close a sentence, alone or with the file's name.
        let is_last = || {
            let name = arguments::line(crate::nearby(rest, 200)).0.trim();
            name.is_empty() || name.trim_end_matches('.').contains('.') && !name.contains(' ')
        };
        let closes_sentence =
            matches!(command, Command::File) && before.ends_with(' ') && is_last();
        self.is_in_sentence && command.is_structural() && !closes_sentence
    }

    /// Returns nothing if the command lacks its arguments, and so stays text.
    fn obey(&mut self, name: &'a str, command: Command, text: &'a str) -> Found<'a> {
        let inline = |inline, rest| Some((Piece::Inline(inline), rest));
        let directive = |directive, rest| Some((Piece::Directive(directive), rest));
        let switch = |switch, rest| Some((Piece::Switch(switch), rest));
        match command {
            Command::Block(role) => {
                let rest = text.strip_prefix(':').unwrap_or(text);
                Some((Piece::Block(name, role), rest))
            }
            Command::NamedRow(list) => {
                let (role, rest) = arguments::named_row(list, text);
                Some((Piece::Block(name, role), rest))
            }
            Command::Paragraph => {
                let ((title, rest), tone) = (arguments::title(text), Tone::Titled);
                Some((Piece::Block(name, Role::Aside { tone, title }), rest))
            }
            Command::ListedPassage => {
                let (key, role, rest) = arguments::listed_passage(text)?;
                Some((Piece::Block(key, role), rest))
            }
            Command::Paragraphs(is_open) => {
                self.is_in_paragraphs = is_open;
                Some((
                    if is_open {
                        Piece::Ignored
                    } else {
                        Piece::BlankLine
                    },
                    text,
                ))
            }
            Command::Verbatim(closer) => {
                let options = crate::nearby(text, 40).strip_prefix('{');
                let end = options.and_then(|inside| inside.find('}'));
                let end = end.filter(|end| !text[..*end].contains(char::is_whitespace));
                let text = &text[end.map_or(0, |end| end + 2)..];
                let (code, rest) = self.until(text, closer).unwrap_or((text, ""));
                Some((Piece::Code(code), rest))
            }
            Command::OtherOutput(closer) => {
                let (_, rest) = self.until(text, closer).unwrap_or((text, ""));
                Some((Piece::Hidden, rest))
            }

            Command::Styled(font) => {
                let (word, rest) = arguments::operand(text)?;
                inline(Inline::Styled(font, word), rest)
            }
            Command::Reference => {
                let (reference, rest) = arguments::reference(text)?;
                inline(reference, rest)
            }
            Command::Link => {
                let (reference, rest) = arguments::link(text)?;
                inline(reference, rest)
            }
            Command::Heading(_) => {
                let (line, rest) = arguments::title(text);
                let (label, title) = arguments::word(line);
                let title = if title.is_empty() {
                    label
                } else {
                    title.trim()
                };
                inline(Inline::Heading { label, title }, rest)
            }
            Command::Anchor => {
                let (label, rest) = arguments::word(text);
                inline(Inline::Anchor(label), rest)
            }
            Command::ListItem => inline(Inline::ListItem, text),
            Command::LineBreak => inline(Inline::LineBreak, text),

            Command::Flag(flag) => directive(flag, text),
            Command::File => directive(Directive::File, arguments::title(text).1),
            Command::MemberGroup => directive(Directive::MemberGroup, arguments::title(text).1),
            Command::MainPage => {
                let (title, rest) = arguments::title(text);
                directive(Directive::Page { name: "", title }, rest)
            }
            Command::Page | Command::Group => {
                let (name, rest) = arguments::label(text);
                let (title, rest) = arguments::title(rest);
                match command {
                    _ if name.is_empty() => Some((Piece::Ignored, rest)),
                    Command::Page => directive(Directive::Page { name, title }, rest),
                    _ => directive(Directive::Group { name, title }, rest),
                }
            }
            Command::InGroup => {
                let (name, rest) = arguments::label(text);
                directive(Directive::InGroup(name), arguments::title(rest).1)
            }
            Command::About(kind) => {
                let (subject, rest) = subject::read(kind, text);
                directive(Directive::About(subject), rest)
            }

            Command::Cond => {
                let (condition, rest) = Condition::read(text);
                switch(Switch::Cond(condition), rest)
            }
            Command::If { is_negated } => {
                let (condition, rest) = Condition::read(text);
                switch(Switch::If(condition, is_negated), rest)
            }
            Command::ElseIf => {
                let (condition, rest) = Condition::read(text);
                switch(Switch::ElseIf(condition), rest)
            }
            Command::EndCond => switch(Switch::EndCond, text),
            Command::Else => switch(Switch::Else, text),
            Command::EndIf => switch(Switch::EndIf, text),
            Command::Internal => switch(Switch::Internal, text),
            Command::EndInternal => switch(Switch::EndInternal, text),
            Command::HiddenLine => Some((Piece::Hidden, arguments::line(text).1)),
            Command::Ignored => Some((Piece::Ignored, text)),
        }
    }

    /// `text` starts with the bracket after `\f`.
    fn formula(&mut self, text: &'a str) -> Found<'a> {
        let closer = match text.as_bytes()[0] {
            b'$' => "f$",
            b'[' => "f]",
            _ => "f)",
        };
        let (tex, rest) = self.until(&text[1..], closer)?;
        let is_block = closer == "f]";
        Some((Piece::Inline(Inline::Formula { tex, is_block }), rest))
    }

    fn until(&mut self, text: &'a str, closer: &'static str) -> Option<(&'a str, &'a str)> {
        if self.unclosed.contains(&closer) {
            return None;
        }
        let found = until_command(text, closer);
        self.unclosed.extend(found.is_none().then_some(closer));
        found
    }
}

/// The word of `{@code word}`, which has no `@endcode`. The braces stay text.
fn javadoc_code(text: &str) -> Found<'_> {
    let (code, rest) = text.split_at(crate::nearby(text, 400).find('}')?);
    Some((Piece::Inline(Inline::Styled(Font::Code, code)), rest))
}

/// `text` starts with the tilde of `\~german`. Before a word that is no language, as in a
/// destructor's name, the backslash is Markdown's escape.
fn language(text: &str) -> (Piece<'_>, &str) {
    const LANGUAGES: &str = "afrikaans arabic armenian brazilian bulgarian catalan chinese \
        croatian czech danish dutch english esperanto farsi finnish french german greek hindi \
        hungarian indonesian italian japanese korean latvian lithuanian macedonian norwegian \
        persian polish portuguese romanian russian serbian slovak slovene spanish swedish turkish \
        ukrainian vietnamese";
    let (name, rest) = text[1..].split_at(leading_word(&text[1..]).len());
    let is_known = |language: &str| language.eq_ignore_ascii_case(name);
    match name.is_empty() || LANGUAGES.split(' ').any(is_known) {
        true => (Piece::Switch(Switch::Language(name)), skip_blanks(rest)),
        false => (Piece::Inline(Inline::Escaped("~")), &text[1..]),
    }
}

/// Text up to the next character that may start something else. A line break is a piece of its own,
/// and a run of backticks stays whole.
fn plain(text: &str) -> Found<'_> {
    let first = text.chars().next()?;
    let length = match first {
        '\n' => 1,
        '`' => text.len() - text.trim_start_matches('`').len(),
        _ => {
            let rest = &text[first.len_utf8()..];
            let end = rest.find(['\n', '`', '<', '@', '\\']);
            first.len_utf8() + end.unwrap_or(rest.len())
        }
    };
    let (taken, rest) = text.split_at(length);
    Some((Piece::Inline(Inline::Text(taken)), rest))
}
