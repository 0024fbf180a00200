//! Search on the whole site. `site/browser/bench-search.js` does the timing.

use super::{Row, printed};
use crate::browser::{self, Browser};
use crate::packages::Store;
use crate::regen;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result};

pub fn run(store: &Store, toolchain: &Toolchain) -> Result<Vec<Row>> {
    let browser = Browser::find().context(browser::MISSING)?;
    let (_, site) = regen::build(&regen::Options::default(), store, toolchain)?;
    regen::write(&[&site])?;
    let output = printed(&mut browser.script("bench")?)?;
    Ok(serde_json::from_str(
        output.lines().next().unwrap_or_default(),
    )?)
}
