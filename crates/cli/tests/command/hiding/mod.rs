//! What a comment or a Doxyfile hides is in no file of the site.
//!
//! In these headers, each hidden name and word has `secret` in it, and each other one `open`.

mod comments;
mod settings;
mod values;

use crate::fixture::Folder;
use crate::site::Site;

pub fn trials() -> Vec<bindery_testkit::Trial> {
    [comments::trials(), settings::trials(), values::trials()]
        .into_iter()
        .flatten()
        .collect()
}

impl Site {
    #[track_caller]
    fn lacks(&self, words: &[&str]) -> &Self {
        for (path, text) in self
            .files
            .iter()
            .filter(|(path, _)| !path.starts_with("static/") && *path != ".bindery-doc")
        {
            let (path, text) = (path.to_lowercase(), text.to_lowercase());
            for word in words {
                let line = text.lines().find(|line| line.contains(word));
                assert!(
                    line.is_none() && !path.contains(word),
                    "{path} has `{word}`: {line:.300?}"
                );
            }
        }
        self
    }

    /// It has nothing secret, and exactly these items.
    #[track_caller]
    fn shows(&self, names: &[&str]) -> &Self {
        assert_eq!(self.lacks(&["secret"]).names(), names);
        self
    }

    fn listing(&self) -> &str {
        let mut listings = self
            .files
            .iter()
            .filter(|(path, _)| path.contains("/source/"));
        listings.next().map_or("", |(_, html)| html)
    }
}

fn with_doxyfile(name: &str, header: &str, settings: &str) -> Site {
    let folder = Folder::new().with(name, header);
    let doxyfile = format!("PROJECT_NAME = p\nINPUT = {name}\n{settings}");
    folder.with("Doxyfile", doxyfile).doc("Doxyfile")
}
