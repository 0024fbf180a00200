//! How an `Output` reaches the disk.

mod changes;
mod fixture;
#[cfg(unix)]
mod interruptions;
#[cfg(unix)]
mod links;
mod ownership;
mod version_control;
