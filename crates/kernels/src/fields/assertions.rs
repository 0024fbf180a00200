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

fn own_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

/// Whether a field may be padding. A leading underscore is also how some name their data.
fn is_padding(path: &str) -> bool {
    own_name(path).starts_with('_') || is_surely_padding(path)
}

fn is_surely_padding(path: &str) -> bool {
    let word = key(own_name(path));
    let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ["pad", "padding", "reserved", "unused"].contains(&word)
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

    /// The tests that a value is an integer, and that it is a floating-point number.
    fn classes(&self, value: &str) -> (String, String) {
        match self.language {
            Language::OpenCl => {
                let class = format!("__builtin_classify_type({value})");
                (format!("{class} == 1"), format!("{class} == 8"))
            }
            Language::Hip => {
                let class = format!("bindery_element<decltype({value})>::bindery_class");
                (format!("{class} % 3 != 0"), format!("{class} == 3"))
            }
        }
    }

    /// A test that the field is not a number of the other class, and the name of Rust's.
    fn class(&self, field: &CField, shape: &Shape) -> Option<(String, &'static str)> {
        let (integer, float) = self.classes(&self.member(field));
        match shape {
            Shape::Float => Some((format!("!({integer})"), "a floating-point number")),
            Shape::Integer => Some((format!("!({float})"), "an integer")),
            _ => None,
        }
    }

    /// A test that the numbers in an array or a vector are those in Rust's. Bytes may stand for
    /// anything, and one integer for several.
    fn lanes(&self, field: &CField, shape: &Shape) -> Option<String> {
        let Shape::Array(inner) = shape else {
            return None;
        };
        let Layout { size, shape } = element(inner);
        let is_float = *shape == Shape::Float;
        if *size == 1 || !is_float && *shape != Shape::Integer {
            return None;
        }
        if let Some(lanes) = field.lanes {
            let fits = lanes == (is_float, *size) || lanes == (false, 1) && !is_float;
            return Some(u8::from(fits).to_string());
        }
        let first = self.member(field) + &"[0]".repeat(field.dimensions);
        let (integer, float) = self.classes(&first);
        let is_alike = format!("sizeof({first}) == {size}");
        Some(match (is_float, field.dimensions) {
            (true, _) => format!("!({integer}) && (!({float}) || {is_alike})"),
            (false, 0) => format!("!({float})"),
            (false, _) => {
                format!("!({float}) && (!({integer}) || {is_alike} || sizeof({first}) == 1)")
            }
        })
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
    pub(super) fn without_equivalent(&self) -> String {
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

    pub(super) fn with_equivalent(&self, layout: &Layout) -> String {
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
            .filter(|field| !is_surely_padding(&field.path) || field.has_parts)
        {
            let mut namesakes = rust
                .iter()
                .filter(|equivalent| key(&equivalent.path) == key(&field.path));
            let exact = namesakes
                .clone()
                .find(|equivalent| equivalent.path == field.path.replace("[0]", ""));
            let may_be_padding = is_padding(&field.path) && !field.has_parts;
            text += &match exact.or_else(|| namesakes.next().filter(|_| !may_be_padding)) {
                Some(equivalent) if may_be_padding || field.is_alternative => {
                    self.by_start(field, equivalent)
                }
                None if may_be_padding || field.is_alternative => String::new(),
                Some(equivalent) => self.by_name(field, equivalent),
                None if field.has_parts => String::new(),
                None => self.by_place(field, &rust),
            };
        }
        self.whole(&(text + &self.assert(&format!("sizeof({}) == {size}", self.alias), &message)))
    }

    fn by_start(&self, field: &CField, equivalent: &RustField<'_>) -> String {
        let (start, name) = (equivalent.start, self.rust_name);
        let place = format!("is not at byte {start}, where {name} has it");
        self.about(field, &format!("{} == {start}", self.start(field)), &place)
    }

    fn by_name(&self, field: &CField, equivalent: &RustField<'_>) -> String {
        let (
            RustField {
                start, end, shape, ..
            },
            name,
        ) = (equivalent, self.rust_name);
        let mut text = self.by_start(field, equivalent);
        let (own, size) = (self.size(field), end - start);
        let fits = match (field.dimensions > 0, field.has_parts, shape) {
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
        if let Some(test) = self.lanes(field, shape) {
            text += &self.about(field, &test, &format!("holds other numbers than in {name}"));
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
        let leaves = || rust.iter().filter(|equivalent| !equivalent.has_parts);
        let starts = any(leaves().map(|equivalent| format!("{start} == {}", equivalent.start)));
        let ends = any(leaves().map(|equivalent| format!("{end} == {}", equivalent.end)));
        let inside = any(leaves().filter_map(|equivalent| {
            let Shape::Array(inner) = equivalent.shape else { return None };
            let (from, to, unit) = (equivalent.start, equivalent.end, unit(inner));
            Some(format!("{start} + 1 > {from} && {end} <= {to} && {start} % {unit} == {} && {size} % {unit} == 0", from % unit))
        }));
        let mut test = format!("({starts} && {ends}) || {inside}");
        if self.c_struct.is_complete && leaves().any(|equivalent| is_padding(&equivalent.path)) {
            // It reads Rust's padding, while some of Rust's data lies in a gap.
            let covers = |field: &CField, at: usize| {
                format!(
                    "{} <= {at} && {at} < {}",
                    self.start(field),
                    self.end(field)
                )
            };
            let reads_padding = any(leaves()
                .filter(|equivalent| is_padding(&equivalent.path))
                .map(|equivalent| covers(field, equivalent.start)));
            let is_lost = any(leaves()
                .filter(|equivalent| !is_padding(&equivalent.path))
                .map(|equivalent| {
                    let fields = self
                        .c_struct
                        .fields
                        .iter()
                        .filter(|field| !field.has_parts || field.dimensions > 0);
                    format!(
                        "!{}",
                        any(fields.map(|field| covers(field, equivalent.start)))
                    )
                }));
            test = format!("({test}) && !({reads_padding} && {is_lost})");
        }
        let mut text = self.about(
            field,
            &test,
            &format!("does not lie where a field of {name} does"),
        );
        let classes = leaves()
            .filter(|equivalent| !is_padding(&equivalent.path))
            .filter_map(|equivalent| {
                if let Some(is_alike) = self.lanes(field, equivalent.shape) {
                    let place = format!(
                        "{start} == {} && {end} == {}",
                        equivalent.start, equivalent.end
                    );
                    return Some(format!("{place} && !({is_alike})"));
                }
                let (is_alike, _) = self.class(field, equivalent.shape)?;
                Some(format!("{start} == {} && !({is_alike})", equivalent.start))
            });
        let complaint = format!("lies where {name} has another kind of number");
        text += &self.about(field, &format!("!{}", any(classes)), &complaint);
        text
    }
}
