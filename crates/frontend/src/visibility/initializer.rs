//! Where a declaration's value starts, for `@hideinitializer`.

use bindery_ctext::lexer::{self, Kind as Token};
use bindery_model::{Item, Kind};

/// The length of `code`, a declaration of `item`, without its value; or nothing if it has none.
pub(super) fn start(code: &[u8], item: &Item) -> Option<usize> {
    let tokens = lexer::tokens(code).map(|(kind, range)| (kind, &code[range.clone()], range));
    let mut tokens = tokens.skip_while(|(_, text, _)| *text != item.name.as_bytes());
    let mut end = tokens.next()?.2.end;
    match item.kind {
        Kind::Macro if code.get(end) == Some(&b'(') => {
            tokens.find_map(|(_, text, range)| (text == b")").then_some(range.end))
        }
        Kind::Macro => Some(end),
        Kind::Variable | Kind::Field | Kind::Enumerator => {
            for (kind, text, range) in tokens {
                match (kind, text) {
                    (Token::Mark, b"=" | b"{") => return Some(end),
                    _ if kind.is_space() => {}
                    _ => end = range.end,
                }
            }
            None
        }
        _ => None,
    }
}

/// Takes the value off an item's declaration.
pub(super) fn cut(item: &mut Item) {
    if let Some(end) = start(item.declaration.as_bytes(), item) {
        item.declaration.truncate(end);
    }
}
