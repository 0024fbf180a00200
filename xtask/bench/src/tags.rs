//! Compares two tag files, by qualified name without template arguments.

use anyhow::Result;
use roxmltree::{Document, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Names = BTreeMap<&'static str, BTreeSet<String>>;

fn without_arguments(name: &str) -> String {
    let (scopes, operator) = name.split_at(if name.starts_with("operator") {
        0
    } else {
        name.len()
    });
    let (mut angles, mut round, mut plain) = (0, 0, String::new());
    for letter in scopes.chars() {
        round += i32::from(letter == '(') - i32::from(letter == ')');
        match letter {
            '<' if round == 0 => angles += 1,
            '>' if round == 0 => angles -= 1,
            _ if angles == 0 => plain.push(letter),
            _ => {}
        }
    }
    (plain + operator).replace(' ', "")
}

fn field<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    let child = node.children().find(|child| child.has_tag_name(name));
    child.and_then(|child| child.text()).unwrap_or_default()
}

fn read(path: &Path) -> Result<Names> {
    let text = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
    let mut names = Names::new();
    for compound in Document::parse(&text)?.root_element().children() {
        let name = without_arguments(field(compound, "name"));
        let scope = match compound.attribute("kind") {
            Some("class" | "struct" | "union") => {
                names.entry("classes").or_default().insert(name.clone());
                name + "::"
            }
            Some("namespace") => name + "::",
            Some("file") => String::new(),
            _ => continue,
        };
        // Doxygen lists a namespace's members under their file too.
        let is_own = |member: &Node| {
            !scope.is_empty() || !field(*member, "anchorfile").starts_with("namespace")
        };
        for member in compound.children().filter(is_own) {
            let kind = match member.attribute("kind") {
                Some("function") => "functions",
                Some("typedef") => "typedefs",
                _ => continue,
            };
            let name = format!("{scope}{}", without_arguments(field(member, "name")));
            names.entry(kind).or_default().insert(name);
        }
    }
    Ok(names)
}

/// For each kind, how many per cent of Doxygen's names we have.
pub fn found(ours: &Path, doxygens: &Path) -> Result<Vec<(&'static str, f64)>> {
    let mut ours = read(ours)?;
    let shares = read(doxygens)?.into_iter().map(|(kind, names)| {
        let shared = names.intersection(ours.entry(kind).or_default()).count();
        (kind, 100.0 * shared as f64 / names.len() as f64)
    });
    Ok(shares.collect())
}

#[test]
fn arguments_go_and_operators_stay() {
    assert_eq!(without_arguments("a::B< C< (1 > 2) >, 3 >::D"), "a::B::D");
    assert_eq!(without_arguments("operator <<"), "operator<<");
}
