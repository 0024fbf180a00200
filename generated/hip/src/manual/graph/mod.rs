//! Graphs: work that is described once and launched often.
//!
//! HIP's nodes keep nothing alive and check little. So each graph has a table of its nodes, with the
//! kind of each and the resources that it uses. An [`Edit`] keeps that table in step with one change,
//! a [`Capture`] fills it from a stream, and an [`Instance`] takes a copy for its launches.

mod capture;
mod edit;
mod host_node;
mod instance;
mod nodes;
pub(crate) mod params;
mod removal;

pub use capture::Capture;
pub(crate) use edit::Edit;
pub(crate) use instance::Instance;
pub use nodes::Node;
pub(crate) use nodes::{Kind, Nodes};
