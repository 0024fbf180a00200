//! A comment as Markdown for rustdoc, in which nothing is a doctest, HTML or a link to an item.

use super::{events, markdown, sections, tidy_direction};
use crate::links::{Linker, Names};
use bindery_ctext::doxygen::{Chunk, Inline, Role};
use pulldown_cmark::{Event, Tag, TagEnd};

/// Rewrites a header's comment for rustdoc.
pub fn rustdoc(doc: &str) -> String {
    // rustc refuses a bare carriage return in a comment, and the marks that turn text around.
    let is_refused = |it: char| {
        it.is_control() && !"\n\t".contains(it)
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let doc = doc.replace(is_refused, " ").replace('\t', "    ");
    let (mut blocks, mut heading) = (Vec::new(), None);
    for section in sections(&[&doc]) {
        let chunks = section.chunks.iter().map(|chunk| match chunk {
            Chunk::Prose(prose) => of_prose(prose),
            Chunk::Code(code) => format!("{0}c\n{code}\n{0}", ticks_around(code, 3)),
        });
        let text = chunks
            .collect::<Vec<_>>()
            .join("\n\n")
            .replace(is_refused, " ");
        // Only a paragraph can go on after a lead.
        let joint = if text.starts_with(['`', '-', '#', '|']) && text.contains('\n') {
            "\n\n"
        } else {
            " "
        };
        match section.role {
            Role::Brief | Role::Text => blocks.push(text),
            Role::Aside { title: "", .. } => blocks.push(text),
            Role::Aside { title, .. } => {
                blocks.push(format!("**{}:**{joint}{text}", escaped(title)))
            }
            Role::Row {
                list,
                name,
                direction,
            } => {
                if heading.replace(list) != Some(list) {
                    blocks.push(format!("# {}", list.title()));
                }
                let direction = if direction.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", escaped(&tidy_direction(direction)))
                };
                blocks.push(if name.is_empty() {
                    text
                } else {
                    format!("{}{direction}:{joint}{text}", code_span(name))
                });
            }
        }
    }
    blocks.retain(|it| !it.is_empty());
    blocks.join("\n\n")
}

fn ticks_around(code: &str, at_least: usize) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max();
    "`".repeat(at_least.max(longest.unwrap_or(0) + 1))
}

fn code_span(code: &str) -> String {
    let pad = if code.contains('`') { " " } else { "" };
    format!(
        "{0}{pad}{1}{pad}{0}",
        ticks_around(code, 1),
        code.replace('\n', " ")
    )
}

/// Text, with no letter that Markdown would act on.
fn escaped(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let opens_line = |text: &str| text.is_empty() || text.ends_with('\n');
        let is_inside_word = plain.ends_with(char::is_alphanumeric)
            && letters.peek().is_some_and(|it| it.is_alphanumeric());
        let is_special = match letter {
            ' ' if plain.ends_with(['\n', ' ']) => continue,
            '_' => !is_inside_word,
            '#' | '-' | '+' | '=' | '>' => opens_line(&plain),
            '.' | ')' => {
                plain.ends_with(char::is_numeric)
                    && opens_line(plain.trim_end_matches(char::is_numeric))
            }
            _ => "\\`*[]<&|~".contains(letter),
        };
        plain.extend(is_special.then_some('\\').into_iter().chain([letter]));
    }
    plain
}

fn of_prose(prose: &[Inline]) -> String {
    let linker = Linker {
        names: &Names::default(),
        page: "",
        subject: None,
    };
    let markdown = markdown::of(prose);
    let (mut text, mut lists, mut link) = (String::new(), 0_usize, None);
    let mut events = events::of(&markdown, linker).into_iter().peekable();
    while let Some(event) = events.next() {
        let indent = "  ".repeat(lists);
        match event {
            // A tag that is alone on its line would open a block of HTML.
            Event::Text(piece) if text.ends_with('>') => {
                text += &escaped(&piece.replace('\n', " "))
            }
            Event::Text(piece) => text += &escaped(&piece).replace('\n', &format!("\n{indent}")),
            Event::Code(code) | Event::InlineMath(code) | Event::DisplayMath(code) => {
                text += &code_span(&code)
            }
            Event::Start(Tag::Paragraph) if text.ends_with("- ") => {}
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::TableHead | Tag::TableRow) => {
                text += &format!("\n\n{indent}")
            }
            Event::Start(Tag::Heading { .. }) => text += &format!("\n\n{indent}# "),
            Event::Start(Tag::List(_)) => {
                text += if lists == 0 { "\n" } else { "" };
                lists += 1;
            }
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Item) => text += &format!("\n{}- ", &indent[2..]),
            Event::End(TagEnd::TableCell) if matches!(events.peek(), Some(Event::Start(_))) => {
                text += " \\| "
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => text += "*",
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => text += "**",
            Event::HardBreak if !text.is_empty() && !text.ends_with(char::is_whitespace) => {
                text += "<br>"
            }
            Event::InlineHtml(tag) => match tag
                .strip_prefix("<a href=\"")
                .and_then(|it| it.split('"').next())
            {
                Some(address) => {
                    link = Some(
                        address
                            .replace("&amp;", "&")
                            .replace(['<', '>', '\\', '\n'], ""),
                    );
                    text.push('[');
                }
                None if &*tag == "</a>" => {
                    text += &format!("](<{}>)", link.take().unwrap_or_default())
                }
                // Only tags of style are left, and each is closed.
                None => text += &tag,
            },
            _ => {}
        }
    }
    text.trim().to_owned()
}
