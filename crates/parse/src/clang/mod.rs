//! A thin, safe layer over the parts of libclang that Bindery uses.

mod cursor;

pub(crate) use cursor::{Cursor, Evaluated, Position, Type};

use anyhow::{Result, anyhow, bail};
use clang_sys::*;
use std::ffi::{CStr, CString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const MISSING: &str = "libclang is needed. Install it, or set LIBCLANG_PATH to its folder:
  Debian, Ubuntu  apt-get install libclang-dev
  Fedora          dnf install clang-devel
  Arch            pacman -S clang
  macOS           xcode-select --install
  Windows         winget install LLVM.LLVM";

/// Makes libclang callable on this thread. bindgen then uses the same copy.
pub(crate) fn load() -> Result<()> {
    static LIBRARY: OnceLock<Result<Arc<SharedLibrary>, String>> = OnceLock::new();
    let library = LIBRARY
        .get_or_init(|| load_manually().map(Arc::new))
        .clone();
    set_library(Some(library.map_err(|cause| {
        anyhow!("{MISSING}\nThe search for it ended with: {cause}")
    })?));
    Ok(())
}

/// A main file, which need not be on the disk, and the arguments to read it with.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) text: Vec<u8>,
    pub(crate) args: Vec<String>,
}

impl Input {
    pub(crate) fn parse(&self) -> Result<Unit> {
        Unit::parse(&self.path, &self.text, &self.args)
    }
}

/// A parsed translation unit.
pub(crate) struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
}

/// An error that the compiler reported.
pub(crate) struct Diagnostic {
    pub(crate) message: String,
    /// The line of the main file, if the error is there or in a macro used there.
    pub(crate) main_file_line: Option<u32>,
    pub(crate) position: Option<Position>,
    /// Its first note, such as the one on the bracket that a missing one would match.
    pub(crate) note: Option<(Position, String)>,
}

impl Diagnostic {
    /// The place and the cause, without the word "error".
    pub(crate) fn bare_message(&self) -> String {
        self.message
            .replacen("fatal error: ", "error: ", 1)
            .replacen("error: ", "", 1)
    }
}

/// One reading of a file.
pub(crate) struct Inclusion {
    pub(crate) id: FileId,
    pub(crate) path: PathBuf,
    /// The line of the main file that led to it.
    pub(crate) main_file_line: Option<u32>,
}

/// A file that a unit read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FileId(CXFile);

impl Unit {
    /// Parses `text` as if it stood in the file `path`.
    pub(crate) fn parse(path: &Path, text: &[u8], args: &[String]) -> Result<Self> {
        load()?;
        let name = CString::new(path.as_os_str().as_encoded_bytes())?;
        let args = args.iter().map(|arg| CString::new(arg.as_str()));
        let args = args.collect::<Result<Vec<_>, _>>()?;
        let pointers: Vec<_> = args.iter().map(|arg| arg.as_ptr()).collect();
        let mut main = CXUnsavedFile {
            Filename: name.as_ptr(),
            Contents: text.as_ptr().cast(),
            Length: text.len().try_into()?,
        };
        // SAFETY: libclang is loaded on this thread, and `Drop` disposes of the index.
        let index = unsafe { clang_createIndex(0, 0) };
        let mut unit = Self {
            index,
            raw: std::ptr::null_mut(),
        };
        // SAFETY: the strings and the two arrays outlive the call, which copies what it keeps.
        let status = unsafe {
            clang_parseTranslationUnit2(
                index,
                name.as_ptr(),
                pointers.as_ptr(),
                pointers.len().try_into()?,
                &mut main,
                1,
                // `Incomplete` spares the templates that only the end of a unit would instantiate.
                CXTranslationUnit_DetailedPreprocessingRecord
                    | CXTranslationUnit_KeepGoing
                    | CXTranslationUnit_Incomplete,
                &mut unit.raw,
            )
        };
        if status != CXError_Success {
            bail!("libclang could not start: check the arguments for clang");
        }
        Ok(unit)
    }

    pub(crate) fn root(&self) -> Cursor<'_> {
        // SAFETY: the unit is alive, and the cursor borrows it.
        unsafe { Cursor::new(clang_getTranslationUnitCursor(self.raw)) }
    }

    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        let main_file = self.main_file();
        // SAFETY: the unit is alive, and owns the set and its diagnostics. A missing one is null,
        // which has no location.
        unsafe {
            let options = CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn;
            let described = |raw| text(clang_formatDiagnostic(raw, options));
            // Asking the unit for each would rebuild the set each time.
            let set = clang_getDiagnosticSetFromTU(self.raw);
            let all = (0..clang_getNumDiagnosticsInSet(set)).filter_map(|index| {
                let raw = clang_getDiagnosticInSet(set, index);
                (clang_getDiagnosticSeverity(raw) >= CXDiagnostic_Error).then(|| {
                    let position = Position::of(clang_getDiagnosticLocation(raw));
                    let in_main = position.filter(|at| Some(at.file) == main_file);
                    let first = clang_getDiagnosticInSet(clang_getChildDiagnostics(raw), 0);
                    let note = Position::of(clang_getDiagnosticLocation(first));
                    Diagnostic {
                        message: described(raw),
                        note: note.map(|at| (at, described(first))),
                        position,
                        main_file_line: in_main.map(|at| at.line),
                    }
                })
            });
            all.collect()
        }
    }

    fn main_file(&self) -> Option<FileId> {
        self.files().first().map(|file| file.id)
    }

    /// Every file that was read, the main one first.
    pub(crate) fn files(&self) -> Vec<Inclusion> {
        extern "C" fn collect(
            file: CXFile,
            stack: *mut CXSourceLocation,
            depth: u32,
            data: CXClientData,
        ) {
            // SAFETY: `data` is the vector below, `file` belongs to the live unit, and `stack` has
            // `depth` locations, the outermost last.
            unsafe {
                let outermost = depth
                    .checked_sub(1)
                    .and_then(|last| Position::of(*stack.add(last as usize)));
                (*data.cast::<Vec<Inclusion>>()).push(Inclusion {
                    id: FileId(file),
                    path: text(clang_getFileName(file)).into(),
                    main_file_line: outermost.map(|at| at.line),
                });
            }
        }
        let mut files: Vec<Inclusion> = Vec::new();
        // SAFETY: the unit is alive, and the callback runs only during the call.
        unsafe { clang_getInclusions(self.raw, collect, (&raw mut files).cast()) };
        files
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: both are ours, no cursor outlives the unit, and a null unit is ignored.
        unsafe {
            clang_disposeTranslationUnit(self.raw);
            clang_disposeIndex(self.index);
        }
    }
}

/// Copies and frees a string.
///
/// # Safety
/// `string` comes straight from libclang and is not used again.
unsafe fn text(string: CXString) -> String {
    // SAFETY: by the contract, the string is live until it is disposed of here.
    unsafe {
        let pointer = clang_getCString(string);
        let bytes = if pointer.is_null() {
            c""
        } else {
            CStr::from_ptr(pointer)
        };
        let copy = bytes.to_string_lossy().into_owned();
        clang_disposeString(string);
        copy
    }
}
