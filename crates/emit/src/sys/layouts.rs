//! Assertions that each type has the layout that clang gave it, which rustc checks on every build.

use bindery_model::{Layout, Model};
use std::fmt::Write;

/// rustc takes more than linear time for one constant with thousands of assertions.
const OFFSETS_PER_CONSTANT: usize = 100;

const MACROS: &str = r#"// The layouts of the target that the headers were read for. Where the compiler finds another,
// run `bindery bind` again with `-- --target=TRIPLE`.

macro_rules! same_as_in_c {
    ($($actual:expr => $expected:literal, $what:expr;)*) => {
        const _: () = {
            $(assert!(
                $actual == $expected,
                concat!($what, " is not ", $expected, ", as it is on the target that the headers were read for"),
            );)*
        };
    };
}

macro_rules! layout {
    ($name:ident, size $size:literal, align $align:literal) => {
        same_as_in_c! {
            ::core::mem::size_of::<$name>() => $size, concat!("the size of `", stringify!($name), "`");
            ::core::mem::align_of::<$name>() => $align, concat!("the alignment of `", stringify!($name), "`");
        }
    };
    ($name:ident { $($field:ident: $offset:literal),* }) => {
        same_as_in_c! {$(
            ::core::mem::offset_of!($name, $field) => $offset,
            concat!("the offset of `", stringify!($name), "::", stringify!($field), "`");
        )*}
    };
}
"#;

/// The text of the assertions, or nothing if no type has a layout.
pub(super) fn assertions(model: &Model) -> Option<String> {
    let mut text = format!("{MACROS}\n");
    if let Some(condition) = &model.binding.bit_field_target {
        let message =
            "C orders bit-fields otherwise here than on the target that the headers were read for";
        let _ = writeln!(
            text,
            "#[cfg(not({condition}))]\ncompile_error!({message:?});\n"
        );
    }
    for Layout {
        rust_name,
        size,
        align,
        offsets,
    } in &model.binding.layouts
    {
        let _ = writeln!(text, "layout!({rust_name}, size {size}, align {align});");
        for some in offsets.chunks(OFFSETS_PER_CONSTANT) {
            let fields: Vec<_> = some
                .iter()
                .map(|(field, offset)| format!("{field}: {offset}"))
                .collect();
            let _ = writeln!(text, "layout!({rust_name} {{ {} }});", fields.join(", "));
        }
    }
    (!model.binding.layouts.is_empty()).then_some(text)
}
