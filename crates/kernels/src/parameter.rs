//! Takes one parameter apart, with its qualifiers in any order.
//!
//! The tokens are read once, from left to right. The first name that is no qualifier is the type,
//! and the next is the parameter's own. A star or a square bracket makes it a pointer, and the
//! qualifiers before that describe what it points to.

use crate::Language;
use crate::reader::after_attribute;
use crate::tokens::{Kind, Token, after_group};

/// The words that C joins into the name of one number.
pub(crate) const NUMBER_WORDS: [&str; 8] = [
    "signed", "unsigned", "char", "short", "int", "long", "float", "double",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameter {
    pub(crate) name: Option<String>,
    /// The type of the value, or of what it points to, without qualifiers.
    pub(crate) element: String,
    /// `struct` and its kin, where the source has one.
    pub(crate) tag: Option<String>,
    pub(crate) is_pointer: bool,
    /// These two are about what it points to.
    pub(crate) is_const: bool,
    pub(crate) is_volatile: bool,
    /// OpenCL's words, without underscores.
    pub(crate) space: Option<&'static str>,
    pub(crate) access: Option<&'static str>,
    pub(crate) is_pipe: bool,
}

/// Tokens as one text, with a space only between two words.
pub(crate) fn spell<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    let (mut text, mut after_word) = (String::new(), false);
    for token in tokens {
        let is_word = token.kind == Kind::Word;
        text.extend((std::mem::replace(&mut after_word, is_word) && is_word).then_some(' '));
        text += &token.text;
    }
    text
}

impl Parameter {
    /// `None` if it has words that only a macro would explain, or a shape that no launch can pass.
    pub(crate) fn read(language: Language, tokens: &[Token]) -> Option<Self> {
        let (mut parameter, mut at) = (Self::default(), 0);
        let is_cpp = language == Language::Hip;
        // The qualifiers since the last star.
        let (mut is_const, mut is_volatile) = (false, false);
        while let Some(token) = tokens.get(at) {
            if let Some(next) = after_attribute(tokens, at) {
                tokens[at..next]
                    .iter()
                    .all(|word| !changes_type(word))
                    .then_some(())?;
                at = next;
                continue;
            }
            let mut next = at + 1;
            match token.text.trim_matches('_') {
                "const" if is_keyword(token) => is_const = true,
                "volatile" if is_keyword(token) => is_volatile = true,
                "restrict" | "register" | "grid_constant" if is_keyword(token) => {}
                "typename" if is_cpp && token.is("typename") => {}
                _ if ["struct", "union", "enum"].contains(&token.text.as_str())
                    || is_cpp && token.is("class") =>
                {
                    parameter.tag = Some(token.text.clone())
                }
                "*" | "[" => {
                    if std::mem::replace(&mut parameter.is_pointer, true) {
                        // An array of arrays is a pointer to rows, whose size is not known here.
                        (!tokens[at - 1].is("]")).then_some(())?;
                        parameter.element.push('*');
                    }
                    (parameter.is_const, parameter.is_volatile) = (is_const, is_volatile);
                    (is_const, is_volatile, next) = (false, false, after_group(tokens, at));
                }
                // Before OpenCL 2.0, `pipe` is a name like any other.
                _ if !(is_cpp || token.is("pipe") && next == tokens.len())
                    && parameter.qualify(token) => {}
                _ if !token.is_name() && !token.is("::") => return None,
                _ if parameter.element.is_empty() => {
                    next = after_type(tokens, at);
                    parameter.element = spell(&tokens[at..next]);
                }
                _ if NUMBER_WORDS.contains(&token.text.as_str()) => {
                    parameter
                        .element
                        .split(' ')
                        .all(|word| NUMBER_WORDS.contains(&word))
                        .then_some(())?;
                    parameter.element += &format!(" {}", token.text);
                }
                _ if parameter.name.is_none() && token.is_name() => {
                    parameter.name = Some(token.text.clone())
                }
                _ => return None,
            }
            at = next;
        }
        (!parameter.element.is_empty()).then_some(parameter)
    }

    /// Takes one of OpenCL's own qualifiers.
    fn qualify(&mut self, token: &Token) -> bool {
        let word = token.text.strip_prefix("__").unwrap_or(&token.text);
        let among = |words: &[&'static str]| words.iter().copied().find(|known| *known == word);
        let space = among(&["global", "constant", "local", "private"]);
        let access = among(&["read_only", "write_only", "read_write"]);
        // After a star, `private` is about the pointer itself.
        self.space = if self.is_pointer {
            self.space
        } else {
            space.or(self.space)
        };
        self.access = access.or(self.access);
        self.is_pipe |= token.is("pipe");
        space.is_some() || access.is_some() || token.is("pipe")
    }
}

/// Whether it names an attribute that makes another type of the one beside it.
fn changes_type(token: &Token) -> bool {
    let word = token.text.trim_matches('_');
    ["ext_vector_type", "vector_size", "address_space", "mode"].contains(&word)
        || word.starts_with("opencl_")
}

/// Tells `__restrict__` from a parameter that is called `restrict_`.
fn is_keyword(token: &Token) -> bool {
    token.text.starts_with("__") || !token.text.contains('_')
}

/// The index after a name such as `std::size_t` or `Tile<float, 4>::Row`.
fn after_type(tokens: &[Token], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(token) = tokens.get(at) {
        at = match token.text.as_str() {
            "<" => after_group(tokens, at),
            _ if token.is("::") || tokens[at - 1].is("::") => at + 1,
            _ => break,
        };
    }
    at
}
