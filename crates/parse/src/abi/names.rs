//! Finds the name that bindgen gives each C type, or another where bindgen would use one twice.
//!
//! C keeps tags apart from typedefs, and lets a struct have no name at all. Rust has one namespace
//! for them. A struct and the typedef that repeats or supplies its name are one Rust type. A struct
//! without a name that is declared inside another is named after that one.

use bindery_frontend::clang::{Cursor, Type};
use bindery_frontend::declarations::tags::{tag_defined_by, tag_keyword, tag_name};
use clang_sys::*;
use proc_macro2::Ident;
use quote::format_ident;
use std::collections::{HashMap, HashSet};

/// Rust's keywords, past and present, and the primitive types that C does not reserve itself.
const RESERVED: &str = "_ abstract alignof as async await become bool box break const continue \
    crate do dyn else enum extern f32 f64 false final fn for gen i128 i16 i32 i64 i8 if impl in \
    isize let loop macro match mod move mut offsetof override priv proc pub pure ref return Self \
    self sizeof static str struct super trait true try type typeof u128 u16 u32 u64 u8 unsafe \
    unsized use usize virtual where while yield";

/// What all declarations of one thing have in common.
pub(super) type Key = usize;

pub(super) fn key(cursor: Cursor<'_>) -> Key {
    cursor.canonical().address()
}

/// The name in Rust of something that C calls `name`, unless another has that.
pub(super) fn rust_name(name: &str) -> String {
    static WORDS: std::sync::LazyLock<HashSet<&str>> =
        std::sync::LazyLock::new(|| RESERVED.split(' ').collect());
    let is_plain = |sign: char| sign.is_ascii_alphanumeric() || sign == '_';
    let is_valid = name.chars().all(is_plain) || syn::parse_str::<syn::Ident>(name).is_ok();
    if is_valid && !WORDS.contains(name) {
        return name.to_owned();
    }
    name.replace(|sign| !is_plain(sign), "_") + "_"
}

/// Takes `name`, with as many `_` after it as make it new.
pub(super) fn distinct(taken: &mut HashSet<String>, mut name: String) -> String {
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

#[derive(Default)]
pub(super) struct Names<'unit> {
    /// Every name at file scope. One that Bindery makes up must be none of these.
    in_c: HashSet<String>,
    /// The names that a macro takes from their types.
    pub(super) taken_by_macros: HashSet<String>,
    given: HashSet<String>,
    by_key: HashMap<Key, String>,
    tags: HashMap<String, Cursor<'unit>>,
    pub(super) tags_by_key: HashMap<Key, Cursor<'unit>>,
    pub(super) typedefs: HashMap<String, Cursor<'unit>>,
    /// The declarations of each function. The last has all that the earlier ones say.
    pub(super) functions: HashMap<String, Vec<Cursor<'unit>>>,
    /// By tag: the typedef that repeats or supplies its name.
    typedef_of: HashMap<Key, Cursor<'unit>>,
    /// By struct or union: the types without a name that are declared in it.
    nested: HashMap<Key, Vec<Cursor<'unit>>>,
    /// The reverse of that, with the number of each, from 1.
    outer: HashMap<Key, (Cursor<'unit>, usize)>,
    unnamed_count: usize,
}

impl<'unit> Names<'unit> {
    pub(super) fn of(top_level: &[Cursor<'unit>]) -> Self {
        let mut names = Self::default();
        names
            .in_c
            .extend(["Some", "None", "Ok", "Err"].map(String::from));
        for &cursor in top_level {
            match cursor.kind() {
                CXCursor_TypedefDecl => names.note_typedef(cursor),
                CXCursor_FunctionDecl => names
                    .functions
                    .entry(cursor.name())
                    .or_default()
                    .push(cursor),
                CXCursor_MacroDefinition => {}
                _ => {
                    names.note_tag(cursor);
                    continue;
                }
            }
            names.in_c.insert(cursor.name());
        }
        names
    }

    fn note_typedef(&mut self, typedef: Cursor<'unit>) {
        let name = typedef.name();
        let unnamed = tag_defined_by(typedef).filter(|tag| tag_name(*tag).is_none());
        let namesake = Some(typedef.ty().canonical().declaration())
            .filter(|tag| tag_name(*tag).as_ref() == Some(&name));
        if let Some(tag) = unnamed.or(namesake) {
            self.typedef_of.entry(key(tag)).or_insert(typedef);
        }
        self.typedefs.entry(name).or_insert(typedef);
    }

    fn note_tag(&mut self, tag: Cursor<'unit>) {
        if tag_keyword(tag).is_none() {
            return;
        }
        self.tags_by_key.insert(key(tag), tag);
        if let Some(name) = tag_name(tag) {
            self.in_c.insert(name.clone());
            self.tags.entry(name).or_insert(tag);
        }
        for member in tag.children() {
            if member.kind() == CXCursor_EnumConstantDecl {
                self.in_c.insert(member.name());
            } else if tag_keyword(member).is_some() && tag_name(member).is_none() {
                let nested = self.nested.entry(key(tag)).or_default();
                nested.push(member);
                self.outer.insert(key(member), (tag, nested.len()));
            }
            self.note_tag(member);
        }
    }

    /// The declaration that stands for a tag. Each prototype that mentions an undeclared struct
    /// declares one of its own, and programs treat them as one.
    pub(super) fn resolve(&mut self, tag: Cursor<'unit>) -> Cursor<'unit> {
        let tag = match (tag.definition(), tag_name(tag)) {
            (None, Some(name)) => *self.tags.entry(name).or_insert(tag),
            _ => tag,
        };
        tag.definition().unwrap_or(tag)
    }

    /// The typedef that is one Rust type with `tag`. It may change a struct's alignment, as long as
    /// the size stays a multiple of that.
    fn merged_typedef(&self, tag: Cursor<'unit>) -> Option<Cursor<'unit>> {
        let typedef = *self.typedef_of.get(&key(tag))?;
        let (size, align) = (tag.ty().size().unwrap_or(0), typedef.ty().alignment());
        let fits = tag.kind() != CXCursor_EnumDecl && size.is_multiple_of(align);
        (fits || align == tag.ty().alignment()).then_some(typedef)
    }

    /// The tag that is one Rust type with `typedef`.
    pub(super) fn merged_tag(&self, typedef: Cursor<'unit>) -> Option<Cursor<'unit>> {
        let tag = typedef.ty().canonical().declaration();
        let is_merged =
            tag_keyword(tag).is_some() && key(self.merged_typedef(tag)?) == key(typedef);
        is_merged.then_some(tag)
    }

    /// The C type whose alignment the tag's Rust type has.
    pub(super) fn laid_out_as(&self, tag: Cursor<'unit>) -> Type<'unit> {
        self.merged_typedef(tag).unwrap_or(tag).ty()
    }

    pub(super) fn nested(&self, tag: Cursor<'unit>) -> Vec<Cursor<'unit>> {
        self.nested.get(&key(tag)).cloned().unwrap_or_default()
    }

    /// The struct or union whose definition includes that of `tag`, which may be `tag` itself.
    pub(super) fn outermost(&self, mut tag: Cursor<'unit>) -> Cursor<'unit> {
        while let Some((outer, _)) = self.outer.get(&key(tag)) {
            tag = *outer;
        }
        tag
    }

    /// The Rust name of a typedef, or of a tag that is resolved.
    pub(super) fn of_type(&mut self, cursor: Cursor<'unit>) -> Ident {
        if !self.by_key.contains_key(&key(cursor)) {
            let (wanted, is_own) = self.wanted(cursor);
            let mut name = rust_name(&wanted);
            let mut is_own = is_own && name == wanted;
            while self.given.contains(&name)
                || self.taken_by_macros.contains(&name)
                || !is_own && self.in_c.contains(&name)
            {
                name.push('_');
                is_own = false;
            }
            self.given.insert(name.clone());
            self.by_key.insert(key(cursor), name);
        }
        format_ident!("{}", self.by_key[&key(cursor)])
    }

    /// The name to try first, and whether C gave it to this very type.
    fn wanted(&mut self, cursor: Cursor<'unit>) -> (String, bool) {
        // In `typedef struct a *a`, the struct keeps the name.
        let points_to_namesake = |typedef: Cursor<'_>| {
            let ty = typedef.ty().canonical();
            let pointee = ty.inner().filter(|_| ty.kind() == CXType_Pointer);
            pointee.is_some_and(|pointee| tag_name(pointee.declaration()) == Some(typedef.name()))
        };
        if cursor.kind() == CXCursor_TypedefDecl {
            return match points_to_namesake(cursor) {
                true => (format!("{}_ptr", cursor.name()), false),
                false => (cursor.name(), true),
            };
        }
        if let Some(typedef) = self.merged_typedef(cursor) {
            return (typedef.name(), true);
        }
        if let Some(name) = tag_name(cursor) {
            let typedef = self.typedefs.get(&name);
            let is_own = typedef.is_none_or(|typedef| points_to_namesake(*typedef));
            return (name, is_own);
        }
        let name = if let Some(&(outer, number)) = self.outer.get(&key(cursor)) {
            format!("{}__bindgen_ty_{number}", self.of_type(outer))
        } else if let Some(typedef) = self.typedef_of.get(&key(cursor)) {
            format!("{}__bindgen_ty_1", typedef.name())
        } else {
            self.unnamed_count += 1;
            format!("_bindgen_ty_{}", self.unnamed_count)
        };
        (name, false)
    }

    pub(super) fn is_in_c(&self, name: &str) -> bool {
        self.in_c.contains(name)
    }

    /// Whether C has a typedef or a tag of this name.
    pub(super) fn is_type(&self, name: &str) -> bool {
        self.typedefs.contains_key(name) || self.tags.contains_key(name)
    }

    /// Whether a Rust type has this name.
    pub(super) fn is_given(&self, name: &str) -> bool {
        self.given.contains(name)
    }

    /// A name for a variable. That of a constant or an enum would be a pattern, and one of those may
    /// have gained a `_` itself.
    pub(super) fn variable(&self, wanted: &str) -> String {
        let name = rust_name(wanted);
        match self.in_c.contains(wanted) || self.in_c.contains(&name) {
            true => format!("__bindery_{name}"),
            false => name,
        }
    }

    /// A name for a function or a constant, which must be none of `taken`.
    pub(super) fn value(&self, c_name: &str, taken: &mut HashSet<String>) -> String {
        let mut name = rust_name(c_name);
        while name != c_name && self.in_c.contains(&name) || !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}
