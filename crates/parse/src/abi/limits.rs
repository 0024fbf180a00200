//! Refuses the types on which bindgen, or libclang for it, would take minutes or hours.
//!
//! bindgen has each function type written out, and libclang visits all members of a struct, at any
//! depth, for each offset that it gives. bindgen reads every declaration of the unit, bound or not.

use anyhow::{Result, bail};
use bindery_frontend::clang::{Cursor, Type, Unit};
use clang_sys::*;
use std::collections::HashMap;

const MOST_LEVELS: usize = 100;
const MOST_PARTS: usize = 10_000;
/// The time for one struct grows with the square of its fields.
const MOST_FIELDS: usize = 30_000;
const MOST_MEMBERS: usize = 100_000;

/// The size of a type with its typedefs written out.
#[derive(Clone, Copy, Default)]
struct Measure {
    levels: usize,
    parts: usize,
    /// Of a struct or a union: its fields, and those of the ones that it holds.
    members: usize,
    fields: usize,
}

/// By the address of each canonical type.
type Measures = HashMap<usize, Measure>;

pub(super) fn check(unit: &Unit) -> Result<()> {
    let mut known = Measures::new();
    let mut declarations = unit.top_level().iter().copied();
    declarations.try_for_each(|declaration| check_declaration(unit, declaration, &mut known))
}

fn check_declaration(unit: &Unit, declaration: Cursor<'_>, known: &mut Measures) -> Result<()> {
    match declaration.kind() {
        CXCursor_StructDecl | CXCursor_UnionDecl => {
            for member in declaration.children() {
                check_declaration(unit, member, known)?;
            }
        }
        CXCursor_FieldDecl | CXCursor_TypedefDecl | CXCursor_FunctionDecl | CXCursor_VarDecl => {}
        _ => return Ok(()),
    }
    let limit = match measure(declaration.ty(), known) {
        Measure { levels, .. } if levels > MOST_LEVELS => {
            "100 levels of pointers, arrays and functions"
        }
        Measure { parts, .. } if parts > MOST_PARTS => {
            "10,000 parts, with its typedefs written out"
        }
        Measure { members, .. } if members > MOST_MEMBERS => {
            "100,000 members, with those of the structs in it"
        }
        Measure { fields, .. } if fields > MOST_FIELDS => "30,000 fields",
        _ => return Ok(()),
    };
    let place = declaration.position().and_then(|at| {
        let file = unit.files().iter().find(|file| file.id == at.file)?;
        Some(format!("{}:{}: ", file.path.display(), at.line))
    });
    let (place, name) = (place.unwrap_or_default(), declaration.name());
    bail!("{place}the type of `{name}` passes the limit of {limit}")
}

fn measure(ty: Type<'_>, known: &mut Measures) -> Measure {
    let ty = ty.canonical();
    if let Some(measure) = known.get(&ty.address()) {
        return *measure;
    }
    let mut own = Measure {
        levels: 0,
        parts: 1,
        members: 0,
        fields: 0,
    };
    for inner in ty.inner().into_iter().chain(ty.signature()) {
        // What a pointer leads to may be the struct that holds it.
        let is_record = inner.canonical().kind() == CXType_Record;
        let inner = if is_record {
            Measure {
                parts: 1,
                ..Measure::default()
            }
        } else {
            measure(inner, known)
        };
        own.levels = own.levels.max(inner.levels + 1);
        own.parts = own.parts.saturating_add(inner.parts);
    }
    if ty.kind() == CXType_Record {
        for field in ty.fields() {
            own.fields += 1;
            own.members = own
                .members
                .saturating_add(measure(field.ty(), known).members)
                .saturating_add(1);
        }
    }
    known.insert(ty.address(), own);
    own
}
