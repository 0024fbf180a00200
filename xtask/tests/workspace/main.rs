//! Checks of the workspace as a whole: the rules in `docs/architecture.md` that no compiler enforces.

mod features;
mod layers;
mod modules;
