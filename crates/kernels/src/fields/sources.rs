//! Finds the definitions of a name in the Rust files of the crate that calls `kernels!`.
//!
//! A macro cannot ask the compiler what a name means, so this reads the crate's folders itself. A
//! search of the text picks the files that may define the name, and only those are parsed. A
//! definition's scope comes from its file's path and from the modules and functions around it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::visit::{self, Visit};
use syn::{Expr, Fields, Ident, Type};

pub(super) enum Meaning {
    Struct(Fields),
    Alias(Type),
    Constant(Expr),
}

pub(super) struct Definition {
    /// The modules and functions around it, as far as folders tell. A crate's root is `crate`.
    pub(super) scope: Vec<String>,
    pub(super) name: String,
    pub(super) meaning: Meaning,
}

struct File {
    scope: Vec<String>,
    text: String,
    definitions: OnceCell<Vec<Rc<Definition>>>,
}

/// Reads the files when the first name is asked for, and parses only those that define one.
pub(super) struct Sources {
    root: PathBuf,
    /// The file that calls the macro.
    caller: Option<PathBuf>,
    files: OnceCell<Vec<File>>,
    found: RefCell<HashMap<String, Vec<Rc<Definition>>>>,
}

fn read_folder(folder: &Path, scope: &[String], files: &mut Vec<File>) {
    let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().replace('-', "_"),
        );
        let within = |name: &str| match name {
            "lib" | "main" | "mod" => scope.to_vec(),
            "src" if scope.is_empty() => vec!["crate".into()],
            _ => [scope, &[name.to_owned()]].concat(),
        };
        // Cargo's own folders and other packages hold none of this crate's code.
        let is_foreign = || {
            ["Cargo.toml", "CACHEDIR.TAG"]
                .iter()
                .any(|mark| path.join(mark).exists())
        };
        if name.starts_with('.') {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_foreign() {
            read_folder(&path, &within(&name), files);
        } else if let Some(stem) = name.strip_suffix(".rs") {
            files.extend(File::read(&path, within(stem)));
        }
    }
}

impl Sources {
    pub(super) fn at(root: &Path, caller: Option<PathBuf>) -> Self {
        Self {
            root: root.to_owned(),
            caller: caller.and_then(|path| std::path::absolute(path).ok()),
            files: OnceCell::new(),
            found: RefCell::default(),
        }
    }

    pub(super) fn named(&self, name: &str) -> Vec<Rc<Definition>> {
        let files = self.files.get_or_init(|| {
            let mut files = Vec::new();
            if self.root.join("Cargo.toml").exists() {
                read_folder(&self.root, &[], &mut files);
            }
            // `Cargo.toml` may make any file the root of a crate, under any name.
            let caller = self
                .caller
                .iter()
                .filter(|path| !path.starts_with(self.root.join("src")));
            files.extend(caller.flat_map(|path| File::read(path, vec!["crate".into()])));
            files
        });
        let search = || {
            let defining = files.iter().filter(|file| file.may_define(name));
            let all = defining.flat_map(|file| file.definitions.get_or_init(|| file.parse()));
            all.filter(|found| found.name == name).cloned().collect()
        };
        let mut found = self.found.borrow_mut();
        found.entry(name.into()).or_insert_with(search).clone()
    }
}

impl File {
    fn read(path: &Path, scope: Vec<String>) -> Option<Self> {
        Some(Self {
            scope,
            text: std::fs::read_to_string(path).ok()?,
            definitions: OnceCell::new(),
        })
    }

    fn may_define(&self, name: &str) -> bool {
        self.text.match_indices(name).any(|(at, _)| {
            let before = self.text[..at].trim_end();
            ["struct", "type", "const", " as"]
                .iter()
                .any(|word| before.ends_with(word))
        })
    }

    fn parse(&self) -> Vec<Rc<Definition>> {
        let mut walk = Walk {
            scope: self.scope.clone(),
            found: Vec::new(),
        };
        // The compiler reports a file that does not parse, if the crate uses it.
        if let Ok(file) = syn::parse_file(&self.text) {
            walk.visit_file(&file);
        }
        walk.found
    }
}

struct Walk {
    scope: Vec<String>,
    found: Vec<Rc<Definition>>,
}

impl Walk {
    fn add(&mut self, name: &Ident, meaning: Meaning) {
        self.found.push(Rc::new(Definition {
            scope: self.scope.clone(),
            name: name.to_string(),
            meaning,
        }));
    }

    fn within(&mut self, name: &Ident, visit: impl FnOnce(&mut Self)) {
        self.scope.push(name.to_string());
        visit(self);
        self.scope.pop();
    }
}

impl Visit<'_> for Walk {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.within(&module.ident, |walk| visit::visit_item_mod(walk, module));
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.within(&function.sig.ident, |walk| {
            walk.visit_block(&function.block)
        });
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.within(&function.sig.ident, |walk| {
            walk.visit_block(&function.block)
        });
    }

    fn visit_item_struct(&mut self, record: &syn::ItemStruct) {
        self.add(&record.ident, Meaning::Struct(record.fields.clone()));
    }

    fn visit_item_type(&mut self, alias: &syn::ItemType) {
        self.add(&alias.ident, Meaning::Alias((*alias.ty).clone()));
    }

    fn visit_item_const(&mut self, constant: &syn::ItemConst) {
        self.add(&constant.ident, Meaning::Constant((*constant.expr).clone()));
    }

    fn visit_use_rename(&mut self, import: &syn::UseRename) {
        let original = &import.ident;
        if let Ok(ty) = syn::parse2(quote::quote!(#original)) {
            self.add(&import.rename, Meaning::Alias(ty));
        }
    }
}
