//! What the generated thunks are made of.

mod call;
mod convert;
mod status;
mod target;

pub(crate) use call::{Call, forward};
pub(crate) use convert::{Content, Layout, Numbers};
pub(crate) use status::{Code, Codes, LAST_ERROR};
pub(crate) use target::{Route, Target, current_context, major};
