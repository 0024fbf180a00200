//! Renders small models, and reads the pages that come out.

mod addresses;
mod entries;
mod fixture;
mod growth;
mod manual;
