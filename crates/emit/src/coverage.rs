//! Prints `coverage.tsv`: one row for each bound function, in the headers' order.

use bindery_model::counterpart::Portability;
use bindery_model::{Coverage, Model, Status};

/// The text of `coverage.tsv`.
pub(crate) fn table(model: &Model) -> String {
    let rows = model.items.iter().filter_map(|item| {
        let Coverage {
            status,
            manual,
            rust,
            reason,
            ..
        } = item.coverage.as_ref().filter(|_| item.abi.is_some())?;
        let status = match status {
            Status::Safe => "safe",
            Status::Unsafe => "unsafe",
            Status::Raw => "raw",
        };
        let by = if *manual { "manual" } else { "generated" };
        Some(format!(
            "{}\t{status}\t{by}\t{rust}\t{}{}\n",
            item.name,
            reason.replace(['\t', '\n'], " "),
            item.portability
                .as_ref()
                .map(portability_cell)
                .unwrap_or_default()
        ))
    });
    let counterpart = model.binding.counterpart.as_ref();
    let vendor = counterpart.map(|counterpart| format!("\t{}", counterpart.vendor.to_lowercase()));
    format!(
        "function\tstatus\tby\trust\treason{}\n{}",
        vendor.unwrap_or_default(),
        rows.collect::<String>()
    )
}

fn portability_cell(Portability { through, limit, .. }: &Portability) -> String {
    let answer = if through.is_empty() { "no" } else { "yes" };
    let colon = if limit.is_empty() { "" } else { ": " };
    format!("\t{answer}{colon}{limit}")
}
