//! Gives every kernel source the integers of 8 to 64 bits. HIP 6 has only the four widest, and
//! HIP 7 and NVRTC have none.

use bindery_ctext::is_word_letter;
use bindery_ctext::lexer::{Kind, text_tokens};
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

/// The text with a space for each comment and each literal.
fn without_comments(text: &str) -> String {
    let kept = text_tokens(text).map(|(kind, token)| match kind {
        Kind::Comment | Kind::Literal => " ",
        _ => token,
    });
    kept.collect()
}

/// Whether the code gives `name` a type that is not spelt as `ours`, such as plain `char`. The same
/// type may be declared twice, which serves a declaration that the preprocessor leaves out.
fn declares_otherwise(code: &str, name: &str, ours: &str) -> bool {
    let words =
        |text| str::split(text, |letter| !is_word_letter(letter)).filter(|word| !word.is_empty());
    code.match_indices(name).any(|(start, _)| {
        let (before, next) = (&code[..start], code[start + name.len()..].trim_start());
        let is_declarator = next.starts_with([';', '=', ',']) || next.starts_with("__attribute__");
        if before.ends_with(is_word_letter) || !is_declarator {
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
