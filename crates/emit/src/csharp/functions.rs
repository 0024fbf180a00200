//! Imports of the exported functions, and delegates for those that are looked up.

use super::passing::Roles;
use super::text::{doc, identifier, string, xml};
use super::types::Types;
use super::{Declaration, Scope};
use crate::source::requirement;
use anyhow::Result;
use bindery_model::{Function, Item};

pub(super) fn function(
    types: &Types,
    roles: &Roles,
    item: &Item,
    function: &Function,
) -> Result<Declaration> {
    let (name, class) = (identifier(&item.name)?, &types.config.class);
    let result = roles.result(types, function)?;
    let params = function
        .params
        .iter()
        .map(|it| roles.param(types, item, it));
    let params = params.collect::<Result<Vec<_>>>()?;
    let listed = match params.len() {
        0 | 1 => params.concat(),
        _ => format!("\n    {}", params.join(",\n    ")),
    };
    let (about, convention) = (about(types, item), types.convention()?.1);
    // How a string is encoded does not change the call, and would bury the rest.
    let brief = params.iter().map(|param| match param.split_once(")] ") {
        Some((_, rest)) => rest,
        None => param,
    });
    let brief = brief.collect::<Vec<_>>().join(", ");
    let symbol = string(function.symbol.as_ref().unwrap_or(&item.name));
    let (scope, name, code) = if function.looked_up {
        let code = format!(
            "[UnmanagedFunctionPointer({convention})]\n\
             public delegate {result} {name}Delegate({listed});\n\n\
             {about}public {name}Delegate {name} =>\n    _{name} ??= Find<{name}Delegate>({symbol});\n\
             private {name}Delegate? _{name};\n"
        );
        (Scope::Extensions, format!("{class}Extensions.{name}"), code)
    } else {
        let entry = function
            .symbol
            .as_ref()
            .map(|_| format!("EntryPoint = {symbol}, "))
            .unwrap_or_default();
        let code = format!(
            "{about}[DllImport({}, {entry}CallingConvention = {convention}, ExactSpelling = true)]\n\
             public static extern {result} {name}({listed});\n",
            string(&function.library)
        );
        (Scope::Class, format!("{class}.{name}"), code)
    };
    Ok(Declaration {
        scope,
        shown: format!("{result} {name}({brief})"),
        name,
        code,
    })
}

fn about(types: &Types, item: &Item) -> String {
    let mut about = doc("summary", &item.summary);
    if let Some(origin) = item.extension.as_ref().or(item.since.as_ref()) {
        let origin = requirement(types.model, origin);
        about += &doc("remarks", &format!("From {origin}."));
    }
    if let Some(url) = &item.vendor_url {
        about += &format!("/// <seealso href=\"{}\"/>\n", xml(url));
    }
    if item.deprecated {
        about += "[Obsolete(\"The header deprecates it.\")]\n";
    }
    about
}
