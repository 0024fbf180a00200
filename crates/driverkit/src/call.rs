//! One call of a C function, with copies of what its arguments pointed to.

use std::collections::BTreeMap;
use std::ffi::CStr;

/// What the model says about a C function.
#[derive(Debug)]
pub struct Function {
    /// The C name.
    pub name: &'static str,
    /// The versions, extensions and features that a driver must have for it.
    pub requires: &'static [&'static str],
    /// The parameters, by name.
    pub params: &'static [(&'static str, Role)],
    /// The result.
    pub returns: Returns,
}

/// What a parameter is for. Handles name their C type, and other strings name parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing that the model knows.
    Plain,
    /// A live handle.
    Handle(&'static str),
    /// A live handle, or null.
    OptionalHandle(&'static str),
    /// A live handle, of which the caller gives up one reference.
    Released(&'static str),
    /// A list of live handles, and its length.
    Handles(&'static str, &'static str),
    /// Where to put a new handle.
    Made(&'static str),
    /// The address of one value with this many bytes.
    Value(usize),
    /// A C string, or null.
    Text,
    /// Pairs of words up to a key of zero, or null.
    Properties,
    /// The key of an info query.
    Key,
    /// The room for an info query's answer, the size of that room, and where to put the size needed.
    Answer(&'static str, &'static str),
    /// Where to put the status, or null.
    Status,
}

/// What a function's result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// There is none.
    Nothing,
    /// The status.
    Status,
    /// A new handle of this C type, or null after a failure.
    Handle(&'static str),
    /// Anything else, or zero after a failure.
    Value,
}

/// An argument's bits, or its address if they do not fit.
pub fn word<T: Copy>(argument: &T) -> usize {
    let mut word = 0_usize;
    if size_of::<T>() > size_of::<usize>() {
        return std::ptr::from_ref(argument).expose_provenance();
    }
    // SAFETY: the argument fits, and C's numbers and pointers have no padding.
    unsafe { (&raw mut word).cast::<T>().write_unaligned(*argument) };
    word
}

/// A call in progress, or an entry of the log.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function that was called.
    pub function: &'static Function,
    /// The status that it reported. A behaviour sets it to fail and still return a value.
    pub status: i32,
    words: Vec<usize>,
    copies: BTreeMap<&'static str, Vec<u8>>,
}

impl Call {
    /// # Safety
    /// The arguments are what their roles say.
    pub(crate) unsafe fn new(function: &'static Function, words: &[usize]) -> Self {
        let mut call = Self {
            function,
            status: 0,
            words: words.into(),
            copies: BTreeMap::new(),
        };
        for (&(name, role), _) in function
            .params
            .iter()
            .zip(words)
            .filter(|(_, word)| **word != 0)
        {
            let list = call.pointer::<usize>(name);
            // SAFETY: by the contract; nothing is read past a terminator.
            unsafe {
                let bytes = match role {
                    Role::Text => CStr::from_ptr(call.pointer(name)).count_bytes(),
                    Role::Value(bytes) => bytes,
                    Role::Handles(_, length) => call.get(length) * size_of::<usize>(),
                    Role::Properties => {
                        let pairs = (0..).take_while(|pair| *list.add(2 * pair) != 0);
                        pairs.count() * size_of::<[usize; 2]>()
                    }
                    _ => continue,
                };
                call.copy(name, bytes);
            }
        }
        call
    }

    /// The argument of this name, if the function has one.
    pub fn find(&self, name: &str) -> Option<usize> {
        let mut params = self.function.params.iter();
        Some(self.words[params.position(|param| param.0 == name)?])
    }

    /// The argument of this name.
    #[track_caller]
    pub fn get(&self, name: &str) -> usize {
        match self.find(name) {
            Some(word) => word,
            None => panic!("{} has no parameter `{name}`", self.function.name),
        }
    }

    /// The argument of this name, as a pointer.
    #[track_caller]
    pub fn pointer<T>(&self, name: &str) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.get(name))
    }

    /// The name and the role of the first parameter that `wanted` accepts.
    pub fn param(&self, wanted: impl Fn(Role) -> bool) -> Option<(&'static str, Role)> {
        let mut params = self.function.params.iter().copied();
        params.find(|(_, role)| wanted(*role))
    }

    /// Each handle among the arguments, with its parameter's name and its C type.
    pub fn handles(&self) -> Vec<(&'static str, &'static str, usize)> {
        let mut handles = Vec::new();
        for (&(name, role), &word) in self.function.params.iter().zip(&self.words) {
            match role {
                Role::OptionalHandle(_) if word == 0 => {}
                Role::Handle(kind) | Role::OptionalHandle(kind) | Role::Released(kind) => {
                    handles.push((name, kind, word));
                }
                Role::Handles(kind, _) => {
                    handles.extend(
                        self.list(name)
                            .into_iter()
                            .map(|handle| (name, kind, handle)),
                    );
                }
                _ => {}
            }
        }
        handles
    }

    /// The first handle among the arguments, or zero.
    pub fn subject(&self) -> usize {
        self.handles().first().map_or(0, |handle| handle.2)
    }

    /// Keeps a copy of what an argument points to, unless it is null, and returns it.
    ///
    /// # Safety
    /// That many bytes can be read there.
    pub unsafe fn copy(&mut self, name: &'static str, bytes: usize) -> Vec<u8> {
        if self.get(name) != 0 {
            // SAFETY: by the contract.
            let copy = unsafe { std::slice::from_raw_parts(self.pointer(name), bytes) };
            self.copies.insert(name, copy.into());
        }
        self.bytes(name).into()
    }

    /// The copy of what an argument pointed to. Without one it is empty.
    pub fn bytes(&self, name: &str) -> &[u8] {
        self.copies.get(name).map_or(&[], Vec::as_slice)
    }

    /// [`Self::bytes`] as words.
    pub fn list(&self, name: &str) -> Vec<usize> {
        let words = self.bytes(name).as_chunks().0.iter();
        words.map(|word| usize::from_ne_bytes(*word)).collect()
    }

    /// [`Self::bytes`] as text.
    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(self.bytes(name)).into()
    }

    /// Writes through an argument, unless it is null.
    ///
    /// # Safety
    /// The call is in progress, and the argument is where to put a `T`.
    pub unsafe fn put<T>(&self, name: &str, value: T) {
        if self.get(name) != 0 {
            // SAFETY: by the contract.
            unsafe { self.pointer::<T>(name).write(value) };
        }
    }
}
