//! Takes out of a comment all that its author hid, so that no later step can publish it.
//!
//! `@cond` reaches from one comment to a later one, so a filter is given a file's comments in
//! order. Every other command that hides ends with its comment, if it is not closed earlier.

use super::aliases::Aliases;
use super::scan::{self, Piece, Switch};
use super::tree::{Directive, Inline};

/// What a project has said about its comments.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The labels that `@if` and `@cond` take as true.
    pub enabled_sections: Vec<String>,
    /// Whether `@internal` text is shown.
    pub shows_internal: bool,
    /// The block commands, such as `todo`, whose paragraphs are hidden.
    pub hidden_blocks: Vec<&'static str>,
    /// Of the passages that `\~` marks, only this language's are shown.
    pub language: String,
    /// The project's own commands.
    pub aliases: Aliases,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            enabled_sections: Vec::new(),
            shows_internal: false,
            hidden_blocks: Vec::new(),
            language: "English".into(),
            aliases: Aliases::default(),
        }
    }
}

/// What may be published of a comment.
#[derive(Debug, PartialEq)]
pub struct Filtered {
    /// Its text, with aliases expanded and without the commands that hide.
    pub text: String,
    /// Whether anything but those commands is missing from it.
    pub is_cut: bool,
}

/// Filters the comments of one file.
pub struct Filter<'a> {
    rules: &'a Rules,
    conds: Branches,
}

/// Nested conditions. Each has whether its present branch is shown, and whether any has been.
#[derive(Default)]
struct Branches {
    open: Vec<(bool, bool)>,
    hidden_count: usize,
}

impl Branches {
    fn push(&mut self, is_shown: bool, was_shown: bool) {
        self.open.push((is_shown, is_shown || was_shown));
        self.hidden_count += usize::from(!is_shown);
    }

    /// Whether any branch of the innermost condition was shown.
    fn pop(&mut self) -> Option<bool> {
        let (is_shown, was_shown) = self.open.pop()?;
        self.hidden_count -= usize::from(!is_shown);
        Some(was_shown)
    }

    fn next_branch(&mut self, holds: bool) {
        if let Some(was_shown) = self.pop() {
            self.push(holds && !was_shown, was_shown);
        }
    }
}

/// What hides the present part of one comment.
#[derive(Default)]
struct State {
    ifs: Branches,
    /// Within `@internal`: the level of the heading that it stands under, or 0.
    internal: Option<u8>,
    heading_level: u8,
    is_other_language: bool,
    is_in_hidden_block: bool,
}

impl<'a> Filter<'a> {
    /// A filter for the start of a file.
    pub fn new(rules: &'a Rules) -> Self {
        let conds = Branches::default();
        Self { rules, conds }
    }

    /// Whether the code after the last comment is hidden.
    pub fn hides_code(&self) -> bool {
        self.conds.hidden_count > 0
    }

    /// Filters the file's next comment. Fails with the cause if its aliases pass a limit.
    pub fn apply(&mut self, comment: &str) -> Result<Filtered, String> {
        let text = self.rules.aliases.expand(comment)?;
        let (mut state, mut shown) = (State::default(), String::with_capacity(text.len()));
        let (mut is_cut, mut follows_gap) = (false, false);
        for (piece, range) in scan::pieces(&text) {
            let written = &text[range];
            let was_in_hidden_block = state.is_in_hidden_block;
            self.follow(&piece, written, &mut state);
            let is_hidden =
                was_in_hidden_block && matches!(piece, Piece::BlankLine) && written != "\n"
                    || self.hides_code()
                    || state.ifs.hidden_count > 0
                    || state.internal.is_some()
                    || state.is_other_language
                    || state.is_in_hidden_block;
            let is_kept = match piece {
                Piece::Switch(_) | Piece::Hidden => false,
                // These hide the item itself, and must not be lost to an `@internal` beside them.
                Piece::Directive(
                    Directive::Private
                    | Directive::Access { is_private: true }
                    | Directive::Initializer { is_shown: false },
                ) if state.internal.is_some() && !self.hides_code() => {
                    shown.push(' ');
                    true
                }
                _ => !is_hidden,
            };
            if !is_kept {
                is_cut |= !matches!(piece, Piece::Switch(_)) && !written.trim().is_empty();
                follows_gap = true;
                continue;
            }
            // A line that is left empty would end a paragraph.
            let line = shown.trim_end_matches([' ', '\t']);
            let is_emptied = follows_gap && (line.is_empty() || line.ends_with('\n'));
            if is_emptied && written.ends_with('\n') && written.trim().is_empty() {
                shown.truncate(line.len());
                follows_gap = false;
            } else {
                follows_gap &= written.trim().is_empty() && !written.contains('\n');
                shown += written;
            }
        }
        Ok(Filtered {
            text: shown,
            is_cut,
        })
    }

    fn follow(&mut self, piece: &Piece, written: &str, state: &mut State) {
        let (rules, enabled) = (self.rules, &self.rules.enabled_sections);
        match *piece {
            Piece::Switch(Switch::Cond(condition)) => {
                self.conds.push(condition.holds(enabled), false)
            }
            Piece::Switch(Switch::EndCond) => drop(self.conds.pop()),
            _ if self.hides_code() => {}
            Piece::Switch(Switch::If(condition, is_negated)) => state
                .ifs
                .push(condition.holds(enabled) != is_negated, false),
            Piece::Switch(Switch::ElseIf(condition)) => {
                state.ifs.next_branch(condition.holds(enabled))
            }
            Piece::Switch(Switch::Else) => state.ifs.next_branch(true),
            Piece::Switch(Switch::EndIf) => drop(state.ifs.pop()),
            _ if state.ifs.hidden_count > 0 => {}
            Piece::Switch(Switch::Internal) if !rules.shows_internal => {
                state.internal = state.internal.or(Some(state.heading_level))
            }
            Piece::Switch(Switch::EndInternal) => state.internal = None,
            Piece::Switch(Switch::Language(name)) => {
                let own = rules.language.split('-').next().unwrap_or_default();
                state.is_other_language = !name.is_empty() && !name.eq_ignore_ascii_case(own);
            }
            Piece::Inline(Inline::Heading { .. }) => {
                state.heading_level = scan::heading_level(written).unwrap_or(0);
                state.internal = state.internal.filter(|level| *level < state.heading_level);
                state.is_in_hidden_block = false;
            }
            Piece::Block(name, _) => state.is_in_hidden_block = rules.hidden_blocks.contains(&name),
            Piece::BlankLine | Piece::Directive(_) => state.is_in_hidden_block = false,
            _ => {}
        }
    }
}
