//! Finds the wrappers that `#[wrap]` or the compiler would refuse as unsound.
//!
//! The audit of a wrapper gives a fault in its roles, or conditions on its types. `types` decides
//! those, and one unsound wrapper leaves the whole function raw.

use super::types::Types;
use crate::manual::ManualCode;
use anyhow::Result;
use bindery_expand::Audit;
use bindery_model::{Coverage, Model};

/// Leaves raw each function with an unsound wrapper, and returns the warnings. `audits` has one
/// for each wrapper, in the order of the items.
pub(crate) fn check_soundness(
    model: &mut Model,
    audits: Vec<Audit>,
    manual: &ManualCode,
) -> Result<Vec<String>> {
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

fn fault(audit: Audit, types: &Types) -> Option<String> {
    let mut unmet = audit.conditions.iter().filter_map(|(param, condition)| {
        let place = param.as_ref().map(|name| format!("for `{name}`, "));
        Some(place.unwrap_or_default() + &types.objection(condition)?)
    });
    audit.fault.or_else(|| unmet.next())
}
