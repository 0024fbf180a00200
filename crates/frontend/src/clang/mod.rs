//! A thin, safe layer over the parts of libclang that Bindery uses.
//!
//! An [`Input`] is parsed into a [`Unit`], which owns libclang's tree. Each [`Cursor`] and [`Type`]
//! borrows its unit, so none can outlive it. libclang is loaded at run time, at the first parse.

mod cursor;
mod skipped;
mod system;

pub use cursor::{Cursor, Evaluated, Position, Type};
pub use system::system_include_args;

use anyhow::{Result, anyhow, bail};
use clang_sys::*;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::{CStr, CString};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

const MISSING: &str = "libclang is needed. Install it, or set LIBCLANG_PATH to its folder:
  Debian, Ubuntu  apt-get install libclang-dev
  Fedora          dnf install clang-devel
  Arch            pacman -S clang
  macOS           xcode-select --install
  Windows         winget install LLVM.LLVM";

/// Makes libclang callable on this thread. bindgen then uses the same copy.
pub fn load() -> Result<()> {
    static LIBRARY: OnceLock<Result<Arc<SharedLibrary>, String>> = OnceLock::new();
    let library = LIBRARY
        .get_or_init(|| load_manually().map(Arc::new))
        .clone();
    set_library(Some(library.map_err(|cause| {
        match cause.contains("failed to map segment") {
            true => anyhow!("libclang does not fit into the memory that the system allows (see `ulimit -v`): {cause}"),
            false => anyhow!("{MISSING}\nThe search for it ended with: {cause}"),
        }
    })?));
    Ok(())
}

static PASSES_BEGUN: AtomicUsize = AtomicUsize::new(0);

/// How often libclang has begun to read headers. A limit of time starts anew with each pass.
pub fn passes_begun() -> usize {
    PASSES_BEGUN.load(Ordering::Relaxed)
}

/// Files, each with the text that libclang reads in place of its bytes.
pub type DecodedFiles = Arc<Vec<(PathBuf, String)>>;

/// A main file, which need not be on the disk, and the arguments to read it with.
pub struct Input {
    pub path: PathBuf,
    pub text: Vec<u8>,
    pub args: Vec<String>,
    pub decoded: DecodedFiles,
}

impl Input {
    pub fn parse(&self) -> Result<Unit> {
        self.parse_with(&self.text, &self.args)
    }

    /// Reads the same headers with another text for the main file, and other arguments.
    pub(crate) fn parse_with(&self, text: &[u8], args: &[String]) -> Result<Unit> {
        Unit::parse_decoded(&self.path, text, args, &self.decoded)
    }
}

/// A parsed translation unit.
pub struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
    files: Vec<Inclusion>,
    /// These are only ever lent for as long as the unit is borrowed.
    top_level: OnceCell<Vec<Cursor<'static>>>,
}

/// An error that the compiler reported.
pub struct Diagnostic {
    pub message: String,
    /// The line of the main file, if the error is there or in a macro used there.
    pub main_file_line: Option<u32>,
    pub position: Option<Position>,
    /// Its first note, such as the one on the bracket that a missing one would match.
    pub note: Option<(Position, String)>,
}

impl Diagnostic {
    /// The message without its place.
    pub fn cause(&self) -> &str {
        let parts = self.message.split_once("error: ");
        parts.map_or(&*self.message, |(_, cause)| cause).trim()
    }

    /// The place and the cause, without the word "error".
    pub fn bare_message(&self) -> String {
        self.message
            .replacen("fatal error: ", "error: ", 1)
            .replacen("error: ", "", 1)
    }
}

/// One reading of a file.
pub struct Inclusion {
    pub id: FileId,
    pub path: PathBuf,
    /// The line of the main file that led to it.
    pub main_file_line: Option<u32>,
}

/// A file that a unit read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(CXFile);

impl Unit {
    /// Parses `text` as if it stood in the file `path`.
    pub fn parse(path: &Path, text: &[u8], args: &[String]) -> Result<Self> {
        Self::parse_decoded(path, text, args, &[])
    }

    fn parse_decoded(
        path: &Path,
        text: &[u8],
        args: &[String],
        decoded: &[(PathBuf, String)],
    ) -> Result<Self> {
        load()?;
        PASSES_BEGUN.fetch_add(1, Ordering::Relaxed);
        let decoded = decoded
            .iter()
            .map(|(path, text)| (&**path, text.as_bytes()));
        let (mut names, mut in_memory) = (Vec::new(), Vec::new());
        for (path, text) in [(path, text)].into_iter().chain(decoded) {
            names.push(CString::new(path.as_os_str().as_encoded_bytes())?);
            in_memory.push(CXUnsavedFile {
                Filename: names[in_memory.len()].as_ptr(),
                Contents: text.as_ptr().cast(),
                Length: text.len().try_into()?,
            });
        }
        let args = args.iter().map(|arg| CString::new(arg.as_str()));
        let args = args.collect::<Result<Vec<_>, _>>()?;
        let pointers: Vec<_> = args.iter().map(|arg| arg.as_ptr()).collect();
        // SAFETY: libclang is loaded on this thread, and `Drop` disposes of the index.
        let index = unsafe { clang_createIndex(0, 0) };
        let mut unit = Self {
            index,
            raw: std::ptr::null_mut(),
            files: Vec::new(),
            top_level: OnceCell::new(),
        };
        // SAFETY: the strings and the two arrays outlive the call, which copies what it keeps.
        let status = unsafe {
            clang_parseTranslationUnit2(
                index,
                names[0].as_ptr(),
                pointers.as_ptr(),
                pointers.len().try_into()?,
                in_memory.as_mut_ptr(),
                in_memory.len().try_into()?,
                // `Incomplete` spares the templates that only the end of a unit would instantiate.
                CXTranslationUnit_DetailedPreprocessingRecord
                    | CXTranslationUnit_KeepGoing
                    | CXTranslationUnit_Incomplete,
                &mut unit.raw,
            )
        };
        match status {
            CXError_Success => {}
            CXError_Crashed => bail!("libclang crashed, or ran out of memory, on these headers"),
            _ => bail!("libclang could not start: check the arguments for clang"),
        }
        // Only now is it known which files the `#include` lines mean.
        unit.files = unit.inclusions();
        let mut seen = HashSet::new();
        unit.files.retain(|file| seen.insert(file.id));
        for file in unit.files.iter().skip(1).filter(|file| file.path.exists()) {
            bindery_ctext::files::check_file(&file.path)?;
        }
        Ok(unit)
    }

    /// The bytes that libclang read for a file, which its offsets count.
    pub fn contents(&self, file: FileId) -> &[u8] {
        let mut size = 0;
        // SAFETY: the unit is alive, and owns the `size` bytes that it returns for one of its files.
        unsafe {
            let start = clang_getFileContents(self.raw, file.0, &mut size);
            match start.is_null() {
                true => &[],
                false => std::slice::from_raw_parts(start.cast(), size),
            }
        }
    }

    pub fn root(&self) -> Cursor<'_> {
        // SAFETY: the unit is alive, and the cursor borrows it.
        unsafe { Cursor::new(clang_getTranslationUnitCursor(self.raw)) }
    }

    /// The children of [`Self::root`], with those from the system's headers.
    pub fn top_level(&self) -> &[Cursor<'_>] {
        self.top_level.get_or_init(|| {
            // SAFETY: the unit is alive, and this method's result ties the cursors to a borrow of it.
            unsafe { Cursor::new(clang_getTranslationUnitCursor(self.raw)) }.children()
        })
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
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

    pub fn main_file(&self) -> Option<FileId> {
        self.files().first().map(|file| file.id)
    }

    /// The first reading of each file, starting with the main one.
    pub fn files(&self) -> &[Inclusion] {
        &self.files
    }

    /// Every reading of a file, in order.
    fn inclusions(&self) -> Vec<Inclusion> {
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
