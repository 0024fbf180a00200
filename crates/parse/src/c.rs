//! Reads headers as C: their declarations and, for the crates, their ABI and their overlay.

use crate::clang::{Input, Unit};
use crate::config::ApiConfig;
use crate::declarations::Purpose;
use crate::declared::Declared;
use crate::macros::Macros;
use crate::overlay::Overlay;
use crate::sources::Sources;
use crate::{Parsed, abi, constants, declarations, facts, unbound};
use anyhow::Result;
use bindery_model::Api;
use std::path::Path;

fn declare<'unit>(
    input: &Input,
    unit: &'unit Unit,
    sources: &Sources,
    purpose: Purpose,
) -> Result<(Vec<Declared>, Macros<'unit>)> {
    let mut declared = declarations::collect(unit, sources, purpose);
    let mut macros = Macros::of(unit);
    constants::evaluate(input, &mut macros, &mut declared)?;
    Ok((declared, macros))
}

/// What a site needs. `unit` has all that `input` declares.
pub(crate) fn describe(api: Api, input: &Input, unit: &Unit, sources: &Sources) -> Result<Parsed> {
    Ok(crate::assemble(
        api,
        sources,
        declare(input, unit, sources, Purpose::SiteAlone)?.0,
    ))
}

/// That, and what the crates need.
pub(crate) fn bind(
    config: &ApiConfig,
    overlay: &Overlay,
    upstream: &Path,
    (input, unit, sources): (&Input, &Unit, &Sources),
) -> Result<Parsed> {
    let (mut declared, macros) = declare(input, unit, sources, Purpose::Crates)?;
    facts::mine(&config.settings.facts, sources, upstream, &mut declared)?;
    overlay.type_constants(&mut declared)?;
    let binding = abi::join(config, (input, unit, sources), &macros, &mut declared)?;
    let unbound = unbound::list(&declared);
    let headings: Vec<_> = declared.iter_mut().map(|it| it.heading.take()).collect();
    let mut parsed = crate::assemble(config.api(), sources, declared);
    parsed.model.binding = binding;
    parsed.unbound = unbound;
    let warnings = overlay.apply(&mut parsed.model, &headings, &sources.top_level(unit))?;
    parsed.warnings.extend(warnings);
    Ok(parsed)
}
