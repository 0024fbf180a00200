//! Search on the whole site. `site/browser/bench-search.js` does the timing.

use crate::{Row, printed};
use anyhow::{Context, Result};
use xtask::browser::{self, Browser};
use xtask::packages::Store;
use xtask::regen;
use xtask::toolchain::Toolchain;

pub fn run(store: &Store, toolchain: &Toolchain) -> Result<Vec<Row>> {
    let browser = Browser::find().context(browser::MISSING)?;
    let (_, site) = regen::build(&regen::Options::default(), store, toolchain)?;
    regen::write(&[&site])?;
    let output = printed(&mut browser.script("bench")?)?;
    Ok(serde_json::from_str(
        output.lines().next().unwrap_or_default(),
    )?)
}
