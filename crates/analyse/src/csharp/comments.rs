//! An item's description as C#'s documentation comments.
//!
//! Each element is one line, so it has the first paragraph of its section, with code spans as its
//! only markup.

use super::text::{doc, with_code_spans, xml_attribute};
use super::types::Types;
use crate::description::{first_paragraph, param_index, sections_for_crates};
use bindery_model::{Function, Item, Section, SectionKind};

/// The overlay's summary, and the text of the header's comment if the project may have that.
pub(super) fn summary(types: &Types, item: &Item) -> String {
    let sections = sections_for_crates(item, types.has_comments);
    let texts = sections.filter(|section| section.kind <= SectionKind::Text);
    let texts = texts.map(|section| format!(" {}", first_paragraph(section, "`")));
    item.summary.clone() + &texts.collect::<String>()
}

/// The elements for a function's parameters and for its result.
pub(super) fn of_signature(types: &Types, item: &Item, function: &Function) -> String {
    let rows = |kinds: &'static [SectionKind]| {
        let sections = sections_for_crates(item, types.has_comments);
        sections.filter(move |section| kinds.contains(&section.kind))
    };
    let mut texts = vec![String::new(); function.params.len()];
    for row in rows(&[SectionKind::Parameter]) {
        if let Some(index) = param_index(item, &row.name) {
            texts[index] = with_code_spans(&first_paragraph(row, "`"));
        }
    }
    let mut comments = String::new();
    // The compiler warns of a parameter without an element if another parameter has one.
    if texts.iter().any(|text| !text.is_empty()) {
        for (param, text) in function.params.iter().zip(texts) {
            comments += &format!(
                "/// <param name=\"{}\">{text}</param>\n",
                xml_attribute(&param.name)
            );
        }
    }
    let results = rows(&[SectionKind::Returns, SectionKind::Error]).map(result_text);
    comments + &doc("returns", &Vec::from_iter(results).join(" "))
}

fn result_text(row: &Section) -> String {
    let text = first_paragraph(row, "`");
    match row.name.as_str() {
        "" => text,
        name => format!("`{name}`: {text}"),
    }
}
