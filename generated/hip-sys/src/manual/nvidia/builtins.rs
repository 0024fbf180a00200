//! NVRTC opens its library of built-ins by name alone, which fails if the dynamic loader does not
//! search NVRTC's own folder. A library that is open already is found all the same.

use super::release;
use crate::auto::nvidia::{COMPILER, MAJORS};
use crate::manual::search;
use bindery_runtime::Library;
use std::sync::Once;

/// If this fails, the log of the compilation says what is missing.
pub(super) fn preload() {
    static PRELOAD: Once = Once::new();
    PRELOAD.call_once(|| {
        if let Some(file) = beside_compiler() {
            let names = vec![&*file.leak()].leak();
            // SAFETY: it is a part of the NVRTC that is loaded already.
            let library = Box::leak(Box::new(unsafe { Library::new("", names) }));
            let _ = library.opened_file();
        }
    });
}

fn beside_compiler() -> Option<String> {
    let folders = search::folders_of(&COMPILER[release()], c"nvrtcCompileProgram");
    let prefix = format!("libnvrtc-builtins.so.{}.", MAJORS[release()]);
    let mut files = folders
        .iter()
        .flat_map(|folder| folder.read_dir())
        .flatten()
        .flatten();
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(&prefix))?;
    file.path().into_os_string().into_string().ok()
}
