//! TeX to MathML, which browsers show without a script or a font of ours.
//!
//! pulldown-latex does the conversion. Its output is used only if every element and attribute in it
//! is on the lists here.

use crate::html::push_marked;
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage};

const ELEMENTS: &str = "math mfrac mi mn mo mover mroot mrow mspace msqrt mstyle msub msubsup msup \
    mtable mtd mtext mtr munder munderover";
const ATTRIBUTES: &str = "accent class depth display displaystyle fence height largeop linethickness \
    lspace mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy symmetric width";

/// A formula that cannot be shown safely stays TeX.
pub(super) fn html(tex: &str, is_block: bool) -> String {
    mathml(tex, is_block)
        .filter(|markup| is_inert(markup).is_some())
        .unwrap_or_else(|| {
            let mut code = String::new();
            push_marked(&mut code, "<code>", tex, "</code>");
            code
        })
}

fn mathml(tex: &str, is_block: bool) -> Option<String> {
    // A macro can expand for ever, and brackets nest on the stack.
    if tex.len() > 2000
        || ["\\def", "\\edef", "\\gdef", "\\xdef", "command", "\\let"]
            .iter()
            .any(|command| tex.contains(command))
    {
        return None;
    }
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(tex, &storage).collect::<Result<_, _>>().ok()?;
    let display_mode = if is_block {
        DisplayMode::Block
    } else {
        DisplayMode::Inline
    };
    let (mut html, config) = (
        String::new(),
        RenderConfig {
            display_mode,
            ..RenderConfig::default()
        },
    );
    let events = events.into_iter().map(Ok::<_, std::fmt::Error>);
    pulldown_latex::push_mathml(&mut html, events, config).ok()?;
    Some(html)
}

/// Succeeds if the markup is balanced, and has only known elements and attributes.
fn is_inert(html: &str) -> Option<()> {
    let is_in = |list: &str, name| {
        list.split_whitespace()
            .any(|known| known == name)
            .then_some(())
    };
    let mut open = Vec::new();
    for markup in html.split('<').skip(1) {
        let (tag, _) = markup.split_once('>')?;
        if let Some(name) = tag.strip_prefix('/') {
            (open.pop() == Some(name)).then_some(())?;
            continue;
        }
        let inside = tag.trim_end_matches('/');
        let (name, mut attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        is_in(ELEMENTS, name)?;
        while !attributes.trim().is_empty() {
            let (attribute, value) = attributes.split_once("=\"")?;
            is_in(ATTRIBUTES, attribute.trim())?;
            (_, attributes) = value.split_once('"')?;
        }
        open.extend((!tag.ends_with('/')).then_some(name));
    }
    open.is_empty().then_some(())
}
