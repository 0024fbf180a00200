//! What a comment says about whether its item is shown.

use bindery_ctext::doxygen::{Comment, Directive};

#[derive(Default)]
pub(crate) struct Wishes {
    pub(crate) is_private: bool,
    pub(crate) shows_initializer: Option<bool>,
}

impl Wishes {
    pub(crate) fn of(doc: &str) -> Self {
        let mut wishes = Self::default();
        // Few comments have either word, and the rest need not be parsed.
        if doc.contains("private") || doc.contains("initializer") {
            for directive in Comment::parse(doc).directives() {
                match directive {
                    Directive::Private => wishes.is_private = true,
                    Directive::Initializer { is_shown } => {
                        wishes.shows_initializer = Some(is_shown)
                    }
                    _ => {}
                }
            }
        }
        wishes
    }

    pub(crate) fn hide_anything(&self) -> bool {
        self.is_private || self.shows_initializer == Some(false)
    }
}
