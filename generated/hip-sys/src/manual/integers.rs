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

/// Declares the integers that the source and the headers do not declare themselves.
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
        let text = unsafe { CStr::from_ptr(*text) }.to_string_lossy();
        missing.retain(|(name, _)| !declares(&text, name));
    }
    let guards = if missing.len() == INTEGERS.len() {
        GUARDS
    } else {
        ""
    };
    missing.iter().fold(guards.into(), |text, (name, ty)| {
        text + &format!("typedef {ty} {name}; namespace std {{ using ::{name}; }}\n")
    })
}

/// Whether the text gives `name` a type. It may be another than ours, such as plain `char`.
fn declares(text: &str, name: &str) -> bool {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(name).any(|(start, _)| {
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let next = after.trim_start();
        if before.ends_with(is_word) || !next.starts_with([';', '=']) {
            return false;
        }
        // A declaration that is commented out on its line does not count.
        let line = before.rsplit('\n').next().unwrap_or_default();
        let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
        let mut words = statement.split(|letter| !is_word(letter));
        let is_alias = next.starts_with('=') && statement.trim_end().ends_with("using");
        !line.contains("//") && (is_alias || words.any(|word| word == "typedef"))
    })
}
