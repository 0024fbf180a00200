//! The settings that hide something. Where the Doxyfile is silent, Doxygen's default holds.

use super::settings::{Setting, Settings};
use anyhow::{Context, Result};
use bindery_ctext::doxygen::{Aliases, Rules};
use bindery_ctext::leading_word;
use bindery_parse::{SymbolPatterns, Visibility};
use regex::Regex;
use std::sync::LazyLock;

/// Each setting that, when it is off, hides the paragraphs of a command.
const LISTS: [(&str, &str); 4] = [
    ("GENERATE_TODOLIST", "todo"),
    ("GENERATE_TESTLIST", "test"),
    ("GENERATE_BUGLIST", "bug"),
    ("GENERATE_DEPRECATEDLIST", "deprecated"),
];

pub fn visibility(settings: &mut Settings) -> Result<Visibility> {
    let symbols = settings.take("EXCLUDE_SYMBOLS");
    let excluded_symbols = SymbolPatterns::new(&symbols.words()).context(symbols.origin)?;
    let hides_initializers = settings.take("MAX_INITIALIZER_LINES").words() == ["0"];
    let mut comments = Rules {
        enabled_sections: settings.take("ENABLED_SECTIONS").words(),
        aliases: aliases(&settings.take("ALIASES"))?,
        ..Rules::default()
    };
    if let Some(language) = settings.take("OUTPUT_LANGUAGE").text() {
        comments.language = language;
    }
    // It is obeyed only in part, so it stays among the settings that are reported.
    let shows_private = settings.peek("EXTRACT_PRIVATE").map(Setting::yes_or_no);
    let shows_private = shows_private.transpose()?.flatten() == Some(true);
    let mut is_on = |name, default| anyhow::Ok(settings.take(name).yes_or_no()?.unwrap_or(default));
    comments.shows_internal = is_on("INTERNAL_DOCS", false)?;
    for (name, command) in LISTS {
        if !is_on(name, true)? {
            comments.hidden_blocks.push(command);
        }
    }
    let extracts_all = is_on("EXTRACT_ALL", false)?;
    let has_source_browser = is_on("SOURCE_BROWSER", false)?;
    Ok(Visibility {
        comments,
        excluded_symbols,
        hides_initializers,
        hides_undocumented_classes: is_on("HIDE_UNDOC_CLASSES", false)? && !extracts_all,
        hides_undocumented_members: is_on("HIDE_UNDOC_MEMBERS", false)? && !extracts_all,
        hides_static: !is_on("EXTRACT_STATIC", false)?,
        hides_unnamed_namespaces: !is_on("EXTRACT_ANON_NSPACES", false)?,
        hides_friend_classes: is_on("HIDE_FRIEND_COMPOUNDS", false)?,
        shows_private,
        hides_listings: !is_on("VERBATIM_HEADERS", true)? && !has_source_browser,
        strips_comments: is_on("STRIP_CODE_COMMENTS", true)?,
        predefined: None,
    })
}

/// The macros of `PREDEFINED` by which a header can tell that it is being documented.
pub fn macro_names(definitions: &[String]) -> Vec<String> {
    let names = definitions
        .iter()
        .map(|definition| leading_word(definition));
    let names = names.filter(|name| *name != "__cplusplus");
    names.map(String::from).collect()
}

/// An alias is `"name=text"`, `name="text"` or `name=word`, with `{count}` after the name if it
/// takes arguments.
fn aliases(setting: &Setting) -> Result<Aliases> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:"(?:\\"|[^"])*"|[^\s"])+"#).expect("the pattern is valid")
    });
    let mut aliases = Aliases::default();
    let parts = setting.parts().iter();
    for written in parts.flat_map(|part| DEFINITION.find_iter(part)) {
        let pieces = written.as_str().trim_matches(',').split("\\\"");
        let pieces: Vec<_> = pieces.map(|piece| piece.replace('"', "")).collect();
        let definition = pieces.join("\"");
        if !definition.is_empty() {
            aliases.define(&definition).with_context(|| {
                format!(
                    "{}: the alias `{definition}` is not of the form `name=text`",
                    setting.origin
                )
            })?;
        }
    }
    Ok(aliases)
}
