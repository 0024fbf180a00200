//! The result of reading an API: the model, and the messages for the user.

use crate::declarations::unbound::Unbound;
use crate::input::limits;
use crate::input::text::{Encoding, Encodings, STRAY_BYTES_ADVICE, TextFile};
use bindery_model::Model;
use std::collections::HashMap;
use std::path::PathBuf;

/// A model, and what its maintainer should know about it.
#[derive(Debug, Default)]
pub struct Parsed {
    /// The model.
    pub model: Model,
    /// Each names something that was left out, and why.
    pub warnings: Vec<String>,
    /// The same for what needs no mending.
    pub notes: Vec<String>,
    /// What C declares and the sys crate lacks.
    pub unbound: Vec<Unbound>,
    /// Where each of the model's files is on this machine.
    pub paths: HashMap<String, PathBuf>,
    /// How many of the headers that were asked for are not in the model.
    pub left_out: usize,
}

impl Parsed {
    /// Names each header in which U+FFFD stands for bytes that could not be decoded. An old header
    /// with a name in Latin-1 is no mistake, unless the user has named an encoding for it.
    pub(crate) fn note_stray_bytes(&mut self, encodings: &Encodings) {
        for file in &self.model.files {
            let path = &self.paths[&file.path];
            let encoding = encodings.of(path);
            let text =
                limits::read_file(path).map(|bytes| TextFile::decode(path, &bytes, encoding));
            let messages = match encoding == Encoding::default() {
                true => &mut self.notes,
                false => &mut self.warnings,
            };
            let loss = text.ok().and_then(|text| text.loss());
            messages.extend(loss.map(|loss| format!("{loss}. {STRAY_BYTES_ADVICE}")));
        }
    }
}
