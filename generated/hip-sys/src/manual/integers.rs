//! Gives every kernel source the integers of 8 to 64 bits. HIP 6 has only the four widest, and
//! HIP 7 and NVRTC have none.

use std::ffi::{CStr, c_char};

/// The types are those of HIP 6, so that its own declarations agree.
const INTEGERS: [(&str, &str); 8] = [
    ("int8_t", "signed char"),
    ("uint8_t", "unsigned char"),
    ("int16_t", "short"),
    ("uint16_t", "unsigned short"),
    ("int32_t", "int"),
    ("uint32_t", "unsigned int"),
    ("int64_t", "long long"),
    ("uint64_t", "unsigned long long"),
];

/// These keep the C library's `<stdint.h>` from declaring the integers again, with other types.
const GUARDS: &str = "#define _BITS_STDINT_INTN_H 1\n#define _BITS_STDINT_UINTN_H 1\n";

/// Declares the integers to which neither the source nor a header gives another type.
///
/// # Safety
/// Each pointer is null or a string.
pub(super) unsafe fn declarations(source: *const c_char, headers: &[*const c_char]) -> String {
    let mut missing = INTEGERS.to_vec();
    for text in headers
        .iter()
        .chain([&source])
        .filter(|text| !text.is_null())
    {
        // SAFETY: by the contract.
        let code = without_comments(&unsafe { CStr::from_ptr(*text) }.to_string_lossy());
        missing.retain(|(name, ty)| !declares_otherwise(&code, name, ty));
    }
    let guards = if missing.len() == INTEGERS.len() {
        GUARDS
    } else {
        ""
    };
    // An option may have made the name a macro.
    missing.iter().fold(guards.into(), |text, (name, ty)| {
        text + &format!(
            "#ifndef {name}\ntypedef {ty} {name}; namespace std {{ using ::{name}; }}\n#endif\n"
        )
    })
}

/// The text with a space for each comment, and for each string, which may look like one.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['/', '"']) {
        code += &text[..start];
        let (rest, ends): (_, &[&str]) = match &text.as_bytes()[start..] {
            [b'/', b'*', ..] => (&text[start + 2..], &["*/"]),
            [b'/', b'/', ..] => (&text[start + 2..], &["\n"]),
            [b'"', ..] => (&text[start + 1..], &["\"", "\n"]),
            _ => (&text[start + 1..], &[""]),
        };
        code.push(' ');
        let mut tails = rest.char_indices().map(|(place, _)| &rest[place..]);
        let after = tails.find_map(|tail| ends.iter().find_map(|end| tail.strip_prefix(end)));
        text = after.unwrap_or_default();
    }
    code + text
}

/// Whether the code gives `name` a type that is not spelt as `ours`, such as plain `char`. The same
/// type may be declared twice, which serves a declaration that the preprocessor leaves out.
fn declares_otherwise(code: &str, name: &str, ours: &str) -> bool {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words =
        |text| str::split(text, move |letter| !is_word(letter)).filter(|word| !word.is_empty());
    code.match_indices(name).any(|(start, _)| {
        let (before, next) = (&code[..start], code[start + name.len()..].trim_start());
        let is_declarator = next.starts_with([';', '=', ',']) || next.starts_with("__attribute__");
        if before.ends_with(is_word) || !is_declarator {
            return false;
        }
        let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
        if let Some(rest) = next.strip_prefix('=') {
            let ty = rest.split(';').next().unwrap_or_default();
            return words(statement).next_back() == Some("using") && !words(ty).eq(ours.split(' '));
        }
        let mut ty = words(statement).skip_while(|word| *word != "typedef");
        // In brackets the name is a parameter's type or a template's argument.
        let own = statement.rsplit("typedef").next().unwrap_or_default();
        let is_nested = own.matches(['(', '<']).count() > own.matches([')', '>']).count();
        ty.next().is_some() && !is_nested && !ty.eq(ours.split(' '))
    })
}
