//! A block of code in the manual.
//!
//! The words after its fence name the language. In a tutorial they may also name the file that the
//! block belongs in, as in `rust file=src/main.rs`, which becomes its caption.

use crate::highlight::{Language, push_code};
use crate::html::{push_escaped, push_marked};

pub(super) fn html(info: &str, code: &str, is_rustdoc: bool) -> String {
    let words: Vec<_> = info.split([' ', ',']).collect();
    let mut html = String::new();
    let file = words.iter().find_map(|word| word.split_once('='));
    if let Some((_, path)) = file {
        push_marked(&mut html, "<p class=\"caption\">", path, "</p>");
    } else if words.contains(&"compile_fail") {
        html += "<p class=\"caption\">This does not compile</p>";
    }
    html += match words[0] {
        "console" | "text" => "<pre class=\"output\"><code>",
        _ => "<pre><code>",
    };
    match words[0] {
        "c" | "cpp" | "csharp" => push_code(&mut html, code, Language::C),
        "sh" | "toml" => push_code(&mut html, code, Language::Script),
        "console" => push_lines(&mut html, code, &[("$ ", "<strong>", "</strong>")]),
        "diff" => {
            let marks = [("+", "<ins>", "</ins>"), ("-", "<del>", "</del>")];
            push_lines(&mut html, code, &marks)
        }
        "" | "rust" | "no_run" | "should_panic" | "compile_fail" | "ignore" if is_rustdoc => {
            push_code(&mut html, &without_hidden_lines(code), Language::Rust)
        }
        "rust" => push_code(&mut html, code, Language::Rust),
        _ => push_escaped(&mut html, code),
    }
    html + "</code></pre>\n"
}

/// Appends text. Each of `marks` has the start of a line, and the markup around such a line.
fn push_lines(html: &mut String, text: &str, marks: &[(&str, &str, &str)]) {
    for line in text.split_inclusive('\n') {
        let mark = marks.iter().find(|(start, ..)| line.starts_with(start));
        let (_, open, close) = mark.copied().unwrap_or_default();
        push_marked(html, open, line, close);
    }
}

/// Rustdoc compiles the lines that start with `# `, and does not show them.
fn without_hidden_lines(code: &str) -> String {
    let is_hidden = |line: &str| line.trim() == "#" || line.trim_start().starts_with("# ");
    let lines = code.split_inclusive('\n');
    lines.filter(|line| !is_hidden(line)).collect()
}
