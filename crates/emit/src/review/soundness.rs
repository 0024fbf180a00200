//! Finds the wrappers that `#[wrap]` or the compiler would refuse as unsound.

use super::types::Types;
use crate::wrappers;
use anyhow::Result;
use bindery_expand::Audit;
use bindery_model::{Coverage, Model};
use std::path::Path;

pub(super) fn check(model: &mut Model, manual: &Path) -> Result<Vec<String>> {
    let audits = wrappers::audit(model)?;
    let has_conditions = audits.iter().any(|audit| !audit.conditions.is_empty());
    let types = match has_conditions {
        true => Types::of(model, manual)?,
        false => Types::default(),
    };
    let mut faults = audits.into_iter().map(|audit| fault(audit, &types));
    let mut warnings = Vec::new();
    for item in &mut model.items {
        let own: Vec<_> = item.wrappers.iter().zip(&mut faults).collect();
        let unsound = (own.into_iter())
            .find_map(|(wrapper, fault)| Some((wrapper.rust.origin.clone(), fault?)));
        if let Some((origin, fault)) = unsound {
            let name = &item.name;
            warnings.push(format!(
                "{origin}: `{name}` stays raw: its roles are unsound: {fault}"
            ));
            item.wrappers.clear();
            item.coverage = Some(Coverage {
                reason: format!("Its roles are unsound: {fault}."),
                ..Coverage::default()
            });
        }
    }
    Ok(warnings)
}

fn fault(
    Audit {
        fault, conditions, ..
    }: Audit,
    types: &Types,
) -> Option<String> {
    let mut unmet = conditions.iter().filter_map(|(param, condition)| {
        let place = param.as_ref().map(|name| format!("for `{name}`, "));
        Some(place.unwrap_or_default() + &types.objection(condition)?)
    });
    fault.or_else(|| unmet.next())
}
