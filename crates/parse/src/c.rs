//! Reads headers as C: their declarations and, for the crates, their ABI and their overlay.

use crate::clang::{Input, Unit};
use crate::config::ApiConfig;
use crate::declarations::Purpose;
use crate::declared::Declared;
use crate::overlay::Overlay;
use crate::sources::Sources;
use crate::{Parsed, abi, constants, declarations, facts, unbound};
use anyhow::Result;
use bindery_model::Api;
use std::path::Path;

fn declare(
    input: &Input,
    unit: &Unit,
    sources: &Sources,
    purpose: Purpose,
) -> Result<Vec<Declared>> {
    let mut declared = declarations::collect(unit, sources, purpose);
    constants::evaluate(input, &mut declared)?;
    Ok(declared)
}

/// What a site needs. `unit` has all that `input` declares.
pub(crate) fn describe(api: Api, input: &Input, unit: &Unit, sources: &Sources) -> Result<Parsed> {
    Ok(crate::assemble(
        api,
        sources,
        declare(input, unit, sources, Purpose::SiteAlone)?,
    ))
}

/// That, and what the crates need.
pub(crate) fn bind(
    config: &ApiConfig,
    overlay: &Overlay,
    upstream: &Path,
    (input, unit, sources): (&Input, &Unit, &Sources),
) -> Result<Parsed> {
    let mut declared = declare(input, unit, sources, Purpose::Crates)?;
    facts::mine(&config.settings.facts, sources, upstream, &mut declared)?;
    overlay.type_constants(&mut declared)?;
    let binding = abi::join(config, input, sources, &mut declared)?;
    let unbound = unbound::list(&declared);
    let headings: Vec<_> = declared.iter_mut().map(|it| it.heading.take()).collect();
    let mut parsed = crate::assemble(config.api(), sources, declared);
    parsed.model.binding = binding;
    parsed.unbound = unbound;
    let warnings = overlay.apply(&mut parsed.model, &headings)?;
    parsed.warnings.extend(warnings);
    Ok(parsed)
}
