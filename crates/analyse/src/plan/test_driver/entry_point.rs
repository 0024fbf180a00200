//! What a test driver is told about one function. `bindery-driverkit` acts on each of these cases.
//!
//! A handle's *kind* is its C type.

use proc_macro2::{Ident, TokenStream};
use std::collections::BTreeSet;

/// One C function of a test driver.
pub struct EntryPoint {
    /// The versions, extensions and features that every call needs.
    pub requires: BTreeSet<String>,
    /// One for each of C's parameters.
    pub params: Vec<Parameter>,
    /// What its result is.
    pub returns: Returns,
    /// What it does.
    pub behaviour: Behaviour,
}

/// What a parameter is for.
pub enum Parameter {
    /// Nothing that the model knows.
    Plain,
    /// A live handle of this kind.
    Handle(String),
    /// The same, or null.
    OptionalHandle(String),
    /// A live handle, of which the caller gives up one reference.
    Released(String),
    /// A list of live handles.
    Handles {
        /// Their kind.
        kind: String,
        /// The parameter that counts them.
        length: String,
    },
    /// Where to put a new handle of this kind.
    Made(String),
    /// The address of one value of this Rust type.
    Value(TokenStream),
    /// A C string.
    Text,
    /// A list of properties.
    Properties,
    /// The key of an info query.
    Key,
    /// Where to put an info query's answer.
    Answer {
        /// The parameter that says how much room there is.
        room: String,
        /// The parameter that takes the size needed.
        size: String,
    },
    /// Where to put the status.
    Status,
}

/// What a result is.
pub enum Returns {
    /// There is none.
    Nothing,
    /// A status.
    Status,
    /// A new handle of this kind.
    Handle(String),
    /// Anything else.
    Value,
}

/// What a function does when it is called.
pub enum Behaviour {
    /// What a hand-written function does.
    Manual {
        /// Its module in the driver's `manual`.
        module: Ident,
        /// Its name.
        function: Ident,
    },
    /// It adds a reference.
    Retain,
    /// It gives up a reference.
    Release,
    /// It returns a new handle.
    Create,
    /// It puts a new handle where a parameter points.
    Make,
    /// It answers an info query.
    Info,
    /// It queues a command.
    Command,
    /// It does nothing.
    Nothing,
}
