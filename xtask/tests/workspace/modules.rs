//! Reads a crate's modules, and works out which modules each one takes names from.
//!
//! A name is followed through `use` items to the module that defines it, so that a re-export
//! hides no dependency. Test modules are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree};

/// The names that lead from the crate's root to a module, or the segments of a path.
pub type Names = Vec<String>;

/// How many `use` items in a row a name is followed through. Glob imports may form a loop.
const LONGEST_CHAIN: usize = 6;

#[derive(Default)]
pub struct Module {
    pub is_folder: bool,
    defined: BTreeSet<String>,
    imported: BTreeMap<String, Names>,
    globs: Vec<Names>,
    /// Every path in the module, in `use` items and in code.
    paths: Vec<Names>,
}

pub struct Crate {
    pub modules: BTreeMap<Names, Module>,
}

impl Crate {
    /// Reads the crate whose `lib.rs` or `main.rs` is `root`.
    pub fn read(root: &Path) -> Self {
        let mut read = Self {
            modules: BTreeMap::new(),
        };
        read.add(Names::new(), root, root.parent().unwrap());
        read
    }

    /// Adds the module in `file`, whose children are in `folder`.
    fn add(&mut self, names: Names, file: &Path, folder: &Path) {
        let source = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
        let mut module = Module {
            is_folder: folder.is_dir(),
            ..Module::default()
        };
        for item in &source.items {
            match item {
                Item::Mod(child) if is_conditional_on_test(&child.attrs) => continue,
                Item::Mod(child) if child.content.is_none() => {
                    let folder = folder.join(child.ident.to_string());
                    let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                    // A module with a `#[path]` has neither file.
                    if let Some(file) = files.iter().find(|file| file.exists()) {
                        let names = [&names[..], &[child.ident.to_string()]].concat();
                        self.add(names, file, &folder);
                    }
                }
                _ => module.visit_item(item),
            }
            module.defined.extend(name_of(item));
        }
        self.modules.insert(names, module);
    }

    /// The modules that define what `user` names, each with one of the paths that lead there.
    pub fn used_by(&self, user: &Names) -> BTreeMap<Names, String> {
        let paths = self.modules[user].paths.iter();
        paths
            .filter_map(|path| Some((self.resolve(user, path, LONGEST_CHAIN)?, path.join("::"))))
            .collect()
    }

    /// The module of this crate that `path` names, or that defines the item that it names.
    fn resolve(&self, from: &[String], path: &[String], steps: usize) -> Option<Names> {
        let Some((first, rest)) = path.split_first() else {
            return Some(from.to_vec());
        };
        let (module, child) = (&self.modules[from], [from, &path[..1]].concat());
        let follow = |prefix: &[String], rest: &[String]| {
            self.resolve(from, &[prefix, rest].concat(), steps.checked_sub(1)?)
        };
        match first.as_str() {
            "crate" => self.resolve(&[], rest, steps),
            "super" => self.resolve(from.split_last()?.1, rest, steps),
            "self" => self.resolve(from, rest, steps),
            _ if self.modules.contains_key(&child) => self.resolve(&child, rest, steps),
            _ if module.defined.contains(first) => Some(from.to_vec()),
            _ => match module.imported.get(first) {
                Some(origin) => follow(origin, rest),
                None => module.globs.iter().find_map(|glob| {
                    let is_local = ["crate", "super", "self"].contains(&glob[0].as_str())
                        || module.defined.contains(&glob[0]);
                    is_local.then(|| follow(glob, path))?
                }),
            },
        }
    }
}

fn is_conditional_on_test(attributes: &[Attribute]) -> bool {
    let mut lists = attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, alias) = match tree {
            UseTree::Path(path) => return self.import(&extended(&path.ident), &path.tree),
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(prefix, tree));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        self.imported.insert(alias.to_string(), extended(name));
        self.paths.push(extended(name));
    }
}

impl<'ast> Visit<'ast> for Module {
    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}

    fn visit_path(&mut self, path: &'ast syn::Path) {
        let segments = path.segments.iter();
        let names: Names = segments.map(|segment| segment.ident.to_string()).collect();
        // A single name in lower case is most often a variable.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.paths.push(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            Visit::visit_expr(self, argument);
        }
        self.visit_path(&call.path);
    }
}
