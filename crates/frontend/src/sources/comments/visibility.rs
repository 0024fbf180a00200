//! The commands by which a comment hides its own item: `@private` hides all of it, and
//! `@hideinitializer` and `@showinitializer` decide about its value.

use bindery_ctext::doxygen::{Comment, Directive};

#[derive(Default)]
pub(crate) struct VisibilityCommands {
    pub(crate) is_private: bool,
    /// Nothing if the comment leaves that to the project's setting.
    pub(crate) shows_initializer: Option<bool>,
}

impl VisibilityCommands {
    pub(crate) fn in_text(doc: &str) -> Self {
        // Few comments have either word, and the rest need not be parsed.
        match doc.contains("private") || doc.contains("initializer") {
            true => Self::in_tree(&Comment::parse(doc)),
            false => Self::default(),
        }
    }

    pub(super) fn in_tree(tree: &Comment<'_>) -> Self {
        let mut commands = Self::default();
        for directive in tree.directives() {
            match directive {
                Directive::Private => commands.is_private = true,
                Directive::Initializer { is_shown } => commands.shows_initializer = Some(is_shown),
                _ => {}
            }
        }
        commands
    }

    pub(crate) fn hide_anything(&self) -> bool {
        self.is_private || self.shows_initializer == Some(false)
    }
}
