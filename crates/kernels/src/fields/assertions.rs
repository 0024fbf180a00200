//! Writes the source that only compiles if a struct's fields lie where Rust has them.
//!
//! A field is compared with the Rust field of its name, whatever the case and the underscores.
//! One without a namesake must start and end where Rust's fields do, or lie within one array.

use super::c_fields::{CField, CStruct};
use super::c_structs::Conditions;
use super::rust_structs::{Layout, Shape};
use crate::Language;

pub(super) struct Assertions<'a> {
    pub(super) language: Language,
    pub(super) c_struct: &'a CStruct,
    pub(super) rust_name: &'a str,
    /// A name for the C type that nothing else has.
    pub(super) alias: String,
}

/// A Rust field at any depth.
struct RustField<'a> {
    path: String,
    start: usize,
    end: usize,
    shape: &'a Shape,
    /// Whether its own fields follow it. For an array, those are its first element's, and then
    /// one array for all the others.
    has_parts: bool,
}

/// What is compared of a field's path.
fn key(path: &str) -> String {
    path.replace("[0]", "").replace('_', "").to_lowercase()
}

fn is_padding(path: &str) -> bool {
    let name = path.rsplit('.').next().unwrap_or_default();
    let word = key(name);
    let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    name.starts_with('_') || ["pad", "padding", "reserved", "unused"].contains(&word)
}

fn element(layout: &Layout) -> &Layout {
    match &layout.shape {
        Shape::Array(inner) => element(inner),
        _ => layout,
    }
}

/// The size of the smallest number in a type.
fn unit(layout: &Layout) -> usize {
    match &element(layout).shape {
        Shape::Struct(fields) => fields
            .iter()
            .map(|(_, field)| unit(field))
            .min()
            .unwrap_or(1),
        _ => element(layout).size.max(1),
    }
}

fn flatten<'a>(layout: &'a Layout, prefix: &str, mut start: usize, all: &mut Vec<RustField<'a>>) {
    let Shape::Struct(fields) = &layout.shape else {
        return;
    };
    for (name, field) in fields.iter().filter(|(_, field)| field.size > 0) {
        let (path, first, end) = (
            format!("{prefix}{name}"),
            element(field),
            start + field.size,
        );
        let (shape, has_parts) = (&field.shape, matches!(first.shape, Shape::Struct(_)));
        all.push(RustField {
            path: path.clone(),
            start,
            end,
            shape,
            has_parts,
        });
        flatten(first, &format!("{path}."), start, all);
        if has_parts && first.size < field.size {
            let (path, start) = (format!("{path}[1..]"), start + first.size);
            all.push(RustField {
                path,
                start,
                end,
                shape,
                has_parts: false,
            });
        }
        start = end;
    }
}

fn under(conditions: &Conditions, text: &str) -> String {
    let opening: String = conditions
        .iter()
        .flatten()
        .map(|line| format!("{line}\n"))
        .collect();
    format!("{opening}{text}{}", "#endif\n".repeat(conditions.len()))
}

fn any(tests: impl Iterator<Item = String>) -> String {
    format!(
        "({})",
        tests.fold("0".to_owned(), |all, test| format!("{all} || ({test})"))
    )
}

impl Assertions<'_> {
    fn member(&self, field: &CField) -> String {
        format!("(({} *)0)->{}", self.alias, field.path)
    }

    fn start(&self, field: &CField) -> String {
        let offset_of = match self.language {
            Language::OpenCl => "__builtin_offsetof",
            Language::Hip => "bindery_offset_of",
        };
        format!("{offset_of}({}, {})", self.alias, field.path)
    }

    fn size(&self, field: &CField) -> String {
        format!("sizeof({})", self.member(field))
    }

    fn end(&self, field: &CField) -> String {
        format!("({} + {})", self.start(field), self.size(field))
    }

    /// A test that the field is not a number of the other class, and the name of Rust's.
    fn class(&self, field: &CField, shape: &Shape) -> Option<(String, &'static str)> {
        let (member, is_float) = match shape {
            Shape::Float | Shape::Integer => (self.member(field), *shape == Shape::Float),
            _ => return None,
        };
        let test = match self.language {
            // The class of an integer is 1, and that of a floating-point number 8.
            Language::OpenCl => format!(
                "__builtin_classify_type({member}) != {}",
                if is_float { 1 } else { 8 }
            ),
            Language::Hip => {
                let class = format!("bindery_element<decltype({member})>::bindery_class");
                if is_float {
                    format!("{class} % 3 == 0")
                } else {
                    format!("{class} != 3")
                }
            }
        };
        Some((
            test,
            if is_float {
                "a floating-point number"
            } else {
                "an integer"
            },
        ))
    }

    fn assert(&self, test: &str, message: &str) -> String {
        let keyword = match self.language {
            Language::OpenCl => "_Static_assert",
            Language::Hip => "static_assert",
        };
        format!(
            "{keyword}(({test}), \"{}\");\n",
            message.replace(['"', '\\'], "'")
        )
    }

    fn about(&self, field: &CField, test: &str, complaint: &str) -> String {
        let name = self.c_struct.spelling.trim_start_matches("struct ");
        let message = format!("the field `{}` of `{name}` {complaint}", field.path);
        under(&field.conditions, &self.assert(test, &message))
    }

    fn whole(&self, assertions: &str) -> String {
        let CStruct {
            spelling,
            conditions,
            ..
        } = self.c_struct;
        // C++ needs no keyword, and a class would not take this one.
        let spelling = match self.language {
            Language::OpenCl => spelling,
            Language::Hip => spelling.trim_start_matches("struct "),
        };
        under(
            conditions,
            &format!("typedef {spelling} {};\n{assertions}", self.alias),
        )
    }

    /// For a Rust type whose fields are not known. Only a gap can move them unseen.
    pub(super) fn without_twin(&self) -> String {
        let complaint = format!(
            "comes after padding, and the fields of {0} are not in the source of this crate: \
             state them, as in `type name = {0} {{ first: f32, ... }};`",
            self.rust_name
        );
        let fields = &self.c_struct.fields;
        let gapless = fields.iter().enumerate().skip(1).map(|(index, field)| {
            // Whatever ends before a field, be it a part of an earlier one, is listed before it.
            let is_first_part = fields[index - 1].has_parts;
            let follows = fields[..index]
                .iter()
                .map(|earlier| format!("{} == {}", self.end(earlier), self.start(field)));
            match self.c_struct.is_complete && !is_first_part {
                true => self.about(field, &any(follows.rev().take(32)), &complaint),
                false => String::new(),
            }
        });
        self.whole(&gapless.collect::<String>())
    }

    pub(super) fn with_twin(&self, layout: &Layout) -> String {
        let mut rust = Vec::new();
        flatten(layout, "", 0, &mut rust);
        let (size, name) = (layout.size, self.rust_name);
        let spelling = &self.c_struct.spelling;
        let message = format!("`{spelling}` does not have the {size} bytes of {name}");
        let mut text = String::new();
        for field in self
            .c_struct
            .fields
            .iter()
            .filter(|field| !is_padding(&field.path) || field.has_parts)
        {
            let mut namesakes = rust
                .iter()
                .filter(|twin| key(&twin.path) == key(&field.path));
            let exact = namesakes
                .clone()
                .find(|twin| twin.path == field.path.replace("[0]", ""));
            text += &match exact.or_else(|| namesakes.next()) {
                Some(twin) => self.by_name(field, twin),
                None if field.has_parts => String::new(),
                None => self.by_place(field, &rust),
            };
        }
        self.whole(&(text + &self.assert(&format!("sizeof({}) == {size}", self.alias), &message)))
    }

    fn by_name(&self, field: &CField, twin: &RustField<'_>) -> String {
        let (
            RustField {
                start, end, shape, ..
            },
            name,
        ) = (twin, self.rust_name);
        let place = format!("is not at byte {start}, where {name} has it");
        let mut text = self.about(field, &format!("{} == {start}", self.start(field)), &place);
        let (own, size) = (self.size(field), end - start);
        let fits = match (field.is_array, field.has_parts, shape) {
            // Rust may have the padding at the end of a struct or a vector beside it, or inside.
            (false, true, _) => return text,
            (false, false, Shape::Array(_) | Shape::Struct(_)) => {
                format!("{own} <= {size} || {own} * 3 == {size} * 4")
            }
            (true, _, Shape::Array(inner))
                if !matches!(inner.shape, Shape::Array(_) | Shape::Struct(_)) =>
            {
                format!("{own} <= {size}")
            }
            _ => format!("{own} == {size}"),
        };
        text += &self.about(
            field,
            &fits,
            &format!("does not have {size} bytes, as it has in {name}"),
        );
        if let Some((test, class)) = self.class(field, shape) {
            text += &self.about(field, &test, &format!("is not {class}, as it is in {name}"));
        }
        text
    }

    fn by_place(&self, field: &CField, rust: &[RustField<'_>]) -> String {
        let (start, end, size, name) = (
            self.start(field),
            self.end(field),
            self.size(field),
            self.rust_name,
        );
        let leaves = || rust.iter().filter(|twin| !twin.has_parts);
        let starts = any(leaves().map(|twin| format!("{start} == {}", twin.start)));
        let ends = any(leaves().map(|twin| format!("{end} == {}", twin.end)));
        let inside = any(leaves().filter_map(|twin| {
            let Shape::Array(inner) = twin.shape else { return None };
            let (from, to, unit) = (twin.start, twin.end, unit(inner));
            Some(format!("{start} + 1 > {from} && {end} <= {to} && {start} % {unit} == {} && {size} % {unit} == 0", from % unit))
        }));
        let mut test = format!("({starts} && {ends}) || {inside}");
        if self.c_struct.is_complete && leaves().any(|twin| is_padding(&twin.path)) {
            // It reads Rust's padding, while some of Rust's data lies in a gap.
            let covers = |field: &CField, at: usize| {
                format!(
                    "{} <= {at} && {at} < {}",
                    self.start(field),
                    self.end(field)
                )
            };
            let reads_padding = any(leaves()
                .filter(|twin| is_padding(&twin.path))
                .map(|twin| covers(field, twin.start)));
            let is_lost = any(leaves().filter(|twin| !is_padding(&twin.path)).map(|twin| {
                let fields = self
                    .c_struct
                    .fields
                    .iter()
                    .filter(|field| !field.has_parts || field.is_array);
                format!("!{}", any(fields.map(|field| covers(field, twin.start))))
            }));
            test = format!("({test}) && !({reads_padding} && {is_lost})");
        }
        let mut text = self.about(
            field,
            &test,
            &format!("does not lie where a field of {name} does"),
        );
        let classes = leaves()
            .filter(|twin| !is_padding(&twin.path))
            .filter_map(|twin| {
                let (is_alike, _) = self.class(field, twin.shape)?;
                Some(format!("{start} == {} && !({is_alike})", twin.start))
            });
        let complaint = format!("lies where {name} has another kind of number");
        text += &self.about(field, &format!("!{}", any(classes)), &complaint);
        text
    }
}
