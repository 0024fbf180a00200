//! `doxygen.tag`, through which other projects' Doxygen pages link here.
//!
//! The file is XML. It has a `<compound>` for each header, class, namespace, topic and page, and every
//! other item is a `<member>` of the nearest class or namespace, or else of its header.

use crate::address::Addresses;
use crate::html::push_marked;
use crate::scopes::outwards;
use bindery_model::{Item, Kind, Model};

struct Tags<'a> {
    xml: String,
    /// Addresses are from the API's folder, which is what `TAGFILES` names.
    folder: &'a str,
}

impl Tags<'_> {
    fn element(&mut self, name: &str, text: &str) {
        // XML has no way to write a control character.
        let text = text.replace(char::is_control, " ");
        push_marked(
            &mut self.xml,
            &format!("<{name}>"),
            &text,
            &format!("</{name}>"),
        );
    }

    fn address(&mut self, name: &str, url: &str) {
        let page = url[self.folder.len() + 1..].split('#').next();
        self.element(name, page.unwrap_or_default());
    }

    fn compound(&mut self, kind: &str, url: &str, texts: &[(&str, &str)], members: &[&Item]) {
        self.xml.extend(["<compound kind=\"", kind, "\">"]);
        texts
            .iter()
            .for_each(|(name, text)| self.element(name, text));
        self.address("filename", url);
        for member in members {
            self.xml
                .extend(["\n<member kind=\"", kind_name(member.kind), "\">"]);
            self.element("name", &member.name);
            self.address("anchorfile", &member.url);
            self.element("anchor", member.url.split_once('#').unwrap_or_default().1);
            self.element("arglist", argument_list(member).unwrap_or_default());
            self.xml += "</member>";
        }
        self.xml += "</compound>\n";
    }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Function => "function",
        Kind::Class => "class",
        Kind::Struct => "struct",
        Kind::Union => "union",
        Kind::Enum => "enumeration",
        Kind::Typedef => "typedef",
        Kind::Field | Kind::Variable => "variable",
        Kind::Enumerator => "enumvalue",
        Kind::Macro => "define",
        Kind::Friend => "friend",
        Kind::Namespace => "namespace",
    }
}

/// What follows a function's name.
fn argument_list(item: &Item) -> Option<&str> {
    let names = item
        .declaration
        .match_indices(&item.name)
        .filter(|_| item.kind == Kind::Function);
    names
        .map(|(at, name)| item.declaration[at + name.len()..].trim_start())
        .find(|rest| rest.starts_with('('))
}

pub(crate) fn of(model: &Model, addresses: &Addresses) -> String {
    let items = &model.items;
    let is_compound = |item: &Item| item.kind.is_record() || item.kind == Kind::Namespace;
    let (mut in_scope, mut in_file) = (
        vec![Vec::new(); items.len()],
        vec![Vec::new(); model.files.len()],
    );
    for item in items
        .iter()
        .filter(|item| !item.name.is_empty() && !is_compound(item))
    {
        let mut scopes = std::iter::successors(item.parent, |&scope| items[scope].parent);
        match scopes.find(|&scope| is_compound(&items[scope])) {
            Some(scope) => in_scope[scope].push(item),
            None => in_file[item.place.file].push(item),
        }
    }
    let mut tags = Tags {
        xml: "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<tagfile>\n".into(),
        folder: &model.api.name,
    };
    for ((file, url), members) in model.files.iter().zip(&addresses.headers).zip(&in_file) {
        let (folder, name) = file
            .path
            .split_at(file.path.rfind('/').map_or(0, |at| at + 1));
        tags.compound("file", url, &[("name", name), ("path", folder)], members);
    }
    for (item, members) in items
        .iter()
        .zip(&in_scope)
        .filter(|(item, _)| is_compound(item))
    {
        let scopes: Vec<_> = outwards(items, item).collect();
        let parts: Vec<_> = scopes
            .iter()
            .rev()
            .map(|scope| format!("{}{}", scope.name, scope.specialization))
            .collect();
        tags.compound(
            kind_name(item.kind),
            &item.url,
            &[("name", &parts.join("::"))],
            members,
        );
    }
    for (kind, topics, urls) in [
        ("group", &model.topics, &addresses.topics),
        ("page", &model.pages, &addresses.pages),
    ] {
        for (topic, url) in topics
            .iter()
            .zip(urls)
            .filter(|(topic, _)| !topic.name.is_empty())
        {
            tags.compound(
                kind,
                url,
                &[("name", &topic.name), ("title", &topic.title)],
                &[],
            );
        }
    }
    tags.xml + "</tagfile>\n"
}
