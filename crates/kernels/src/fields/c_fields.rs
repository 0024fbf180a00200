//! Lists the fields of the struct that a name means, with those of the structs inside it.
//!
//! A name is followed through typedefs to its definitions, of which the preprocessor may choose one
//! among several. Each is flattened into paths such as `parts[0].mass`, and each path keeps the
//! `#if` conditions under which its field exists.

use super::c_structs::{Body, CStructs, Conditions, Definition, MOST_NESTING};

/// Past this many fields, those of a nested struct are not listed.
const MOST_FIELDS: usize = 1000;

/// One field at any depth. Of an array of structs, only the first element's are listed.
pub(super) struct CField {
    /// As in `parts[0].mass`.
    pub(super) path: String,
    pub(super) dimensions: usize,
    /// Whether the lanes of a vector are floating-point numbers, and their size.
    pub(super) lanes: Option<(bool, usize)>,
    /// Whether it is in a union without a name.
    pub(super) is_alternative: bool,
    /// Whether its own fields follow it.
    pub(super) has_parts: bool,
    pub(super) conditions: Conditions,
}

/// One definition of a struct.
pub(super) struct CStruct {
    pub(super) spelling: String,
    pub(super) fields: Vec<CField>,
    /// Whether `fields` always are all of its data.
    pub(super) is_complete: bool,
    pub(super) conditions: Conditions,
}

impl CStructs {
    /// The definitions that a name may mean, each with its spelling as a type.
    fn find(&self, name: &str) -> Vec<(&Definition, String)> {
        let (name, arguments) = name.split_at(name.find('<').unwrap_or(name.len()));
        let name = name.trim_start_matches("::");
        let means = |own: &str| own == name || own.ends_with(&format!("::{name}"));
        let found = self.definitions.iter().filter_map(|definition| {
            let (own, spelling) = definition.names.iter().find(|(own, _)| means(own))?;
            Some((
                definition,
                if arguments.is_empty() {
                    spelling.clone()
                } else {
                    format!("{own}{arguments}")
                },
            ))
        });
        let found: Vec<_> = found.collect();
        // Unless the preprocessor chooses among them, they are specialisations or namesakes.
        let is_rival = |at: usize| {
            found[..at]
                .iter()
                .any(|(other, _)| other.conditions == found[at].0.conditions)
        };
        if (0..found.len()).any(is_rival) {
            Vec::new()
        } else {
            found
        }
    }

    fn find_through_typedefs(&self, name: &str) -> Vec<(&Definition, String)> {
        let names = std::iter::successors(Some(name), |name| self.typedefs.get(*name)?.as_deref());
        let mut found = names.take(MOST_NESTING).map(|name| self.find(name));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Neither language has one test for the lanes of any type, so a vector is known by its name.
    fn lanes(&self, name: &str) -> Option<(bool, usize)> {
        let names = std::iter::successors(Some(name), |name| self.typedefs.get(*name)?.as_deref());
        let name = names.take(MOST_NESTING).last()?;
        let scalar = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_vector = ["1", "2", "3", "4", "8", "16"].contains(&&name[scalar.len()..]);
        let lanes = match scalar.trim_start_matches('u') {
            "char" => (false, 1),
            "short" => (false, 2),
            "int" => (false, 4),
            "long" | "longlong" => (false, 8),
            "float" => (true, 4),
            "double" => (true, 8),
            _ => return None,
        };
        let is_own = self.macros.contains(name) || self.typedefs.contains_key(name);
        (is_vector && !is_own).then_some(lanes)
    }

    /// Each definition that the preprocessor may choose for a name.
    pub(super) fn named(&self, name: &str) -> Vec<CStruct> {
        let found = self.find_through_typedefs(name);
        // An include guard, or any condition that all of them share, holds if the name is used.
        let is_shared = |level: &usize| {
            let mut lines = found
                .iter()
                .map(|(definition, _)| definition.conditions.get(*level));
            lines
                .next()
                .flatten()
                .is_some_and(|first| lines.all(|other| other == Some(first)))
        };
        let shared = (0..).take_while(is_shared).count();
        let structs = found.iter().map(|(definition, spelling)| {
            let mut whole = CStruct {
                spelling: spelling.clone(),
                fields: Vec::new(),
                is_complete: true,
                conditions: definition.conditions[shared..].to_vec(),
            };
            self.list(&definition.body, ("", &Conditions::new()), &mut whole);
            whole
        });
        structs.collect()
    }

    fn list(&self, body: &Body, (prefix, outer): (&str, &Conditions), whole: &mut CStruct) {
        whole.is_complete &= !body.is_partial;
        for member in &body.members {
            let found = member
                .ty
                .as_ref()
                .map(|name| self.find_through_typedefs(name));
            let parts = match found.as_deref() {
                Ok([(definition, _)]) => Some(&definition.body),
                Ok(_) => None,
                Err(body) => Some(*body),
            };
            let has_room =
                whole.fields.len() < MOST_FIELDS && prefix.matches('.').count() < MOST_NESTING;
            let parts = parts.filter(|parts| has_room && !parts.members.is_empty());
            let (path, conditions) = (
                format!("{prefix}{}", member.name),
                [&outer[..], &member.conditions].concat(),
            );
            let inner = format!("{path}{}.", "[0]".repeat(member.dimensions));
            whole.is_complete &= conditions.is_empty();
            whole.fields.push(CField {
                path,
                dimensions: member.dimensions,
                lanes: member.ty.as_ref().ok().and_then(|name| self.lanes(name)),
                is_alternative: member.is_alternative,
                has_parts: parts.is_some(),
                conditions: conditions.clone(),
            });
            parts
                .into_iter()
                .for_each(|parts| self.list(parts, (&inner, &conditions), whole));
        }
    }
}
