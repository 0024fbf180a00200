//! The model as the site sees it.
//!
//! `hidden` takes out all that the project hides. Only then does each item get its address, so not
//! even an anchor tells of a hidden overload. The site accepts nothing but a [`Published`], and
//! there is no other way to make one.

mod hidden;
mod places;

pub use places::PlaceFinder;

use crate::address::{self, Addresses};
use crate::description;
use anyhow::Result;
use bindery_model::Model;
use rayon::prelude::*;

/// A model that may be published whole, in which every item has its `url` and its `brief`.
pub struct Published {
    model: Model,
    addresses: Addresses,
    /// The headers with their hidden lines. No method returns any part of them.
    whole_texts: Vec<String>,
}

impl Published {
    pub(crate) fn of(mut model: Model) -> Result<Self> {
        address::check_api_name(&model.api.name)?;
        let whole_texts = hidden::remove(&mut model);
        let mut addresses = Addresses::of(&model);
        let urls = std::mem::take(&mut addresses.urls);
        (model.items.par_iter_mut().zip(urls)).for_each(|(item, url)| {
            item.url = url;
            item.brief = description::brief_of(item);
        });
        Ok(Self {
            model,
            addresses,
            whole_texts,
        })
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Where everything is on the site.
    pub fn addresses(&self) -> &Addresses {
        &self.addresses
    }

    /// What finds the line for a warning, in the headers as they were written.
    pub fn place_finder(&self) -> PlaceFinder<'_> {
        PlaceFinder::of(&self.whole_texts)
    }
}
