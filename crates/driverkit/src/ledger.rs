//! The objects that exist, who keeps them alive, and what the caller has done wrong.
//!
//! Each object counts the caller's references, and the children that keep it alive. A misuse is
//! noted as a fault, and after each test the suite fails on any fault and on any object that
//! remains.

use std::collections::{BTreeMap, VecDeque};

/// Stands for an object. None is used twice, so a stale one is always noticed.
pub type Handle = usize;

/// Something for the driver's own thread to do.
pub type Job = Box<dyn FnOnce() + Send>;

/// One object, with the API's own data `D`.
pub struct Object<D> {
    /// The C type of its handle.
    pub kind: &'static str,
    /// The references that the caller has yet to release.
    pub references: usize,
    /// The objects that it was made from, which it keeps alive.
    pub parents: Vec<Handle>,
    /// What info queries answer, by key.
    pub answers: BTreeMap<u32, Vec<u8>>,
    /// They run when it is freed, the last one first.
    pub destructors: Vec<Job>,
    /// The API's own data.
    pub data: D,
    permanent: bool,
    children: usize,
    holds: usize,
}

/// Every object of a driver.
#[derive(Default)]
pub struct Ledger<D> {
    /// What the caller has done that the API forbids.
    pub faults: Vec<String>,
    /// What the driver's thread is yet to do.
    pub jobs: VecDeque<Job>,
    objects: BTreeMap<Handle, Object<D>>,
    made: usize,
}

impl<D: Default> Ledger<D> {
    /// Makes an object, of which the caller has one reference.
    pub fn create(&mut self, kind: &'static str, parents: &[Handle]) -> Handle {
        parents
            .iter()
            .for_each(|parent| self[*parent].children += 1);
        self.made += 1;
        let handle = self.made << 4;
        let object = Object {
            kind,
            references: 1,
            parents: parents.into(),
            answers: BTreeMap::new(),
            destructors: Vec::new(),
            data: D::default(),
            permanent: false,
            children: 0,
            holds: 0,
        };
        self.objects.insert(handle, object);
        handle
    }

    /// Makes an object that is never freed, and whose references are not counted.
    pub fn create_permanent(&mut self, kind: &'static str, parents: &[Handle]) -> Handle {
        let handle = self.create(kind, parents);
        self[handle].permanent = true;
        handle
    }

    /// Whether the caller may use a handle. That takes a reference of its own, also while a child
    /// or a command keeps the object: some real drivers are as strict.
    pub fn is_live(&self, kind: &str, handle: Handle) -> bool {
        let object = self.objects.get(&handle);
        object.is_some_and(|object| object.kind == kind && object.references > 0)
    }

    /// Whether an object is not freed yet.
    pub fn exists(&self, handle: Handle) -> bool {
        self.objects.contains_key(&handle)
    }

    /// The object itself or its nearest first parent that is of this kind.
    pub fn ancestor(&self, kind: &str, handle: Handle) -> Option<Handle> {
        match self.objects.get(&handle)? {
            object if object.kind == kind => Some(handle),
            object => self.ancestor(kind, *object.parents.first()?),
        }
    }

    /// Counts one more reference of the caller's.
    pub fn retain(&mut self, handle: Handle) {
        self[handle].references += usize::from(!self[handle].permanent);
    }

    /// Counts one less. Returns whether the caller had one.
    pub fn release(&mut self, handle: Handle) -> bool {
        let object = &mut self[handle];
        let had_one = object.references > 0;
        object.references -= usize::from(had_one && !object.permanent);
        self.free_if_unused(handle);
        had_one
    }

    /// Keeps an object for the driver's own use.
    pub fn hold(&mut self, handle: Handle) {
        self[handle].holds += 1;
    }

    /// Undoes [`Self::hold`].
    pub fn let_go(&mut self, handle: Handle) {
        self[handle].holds -= 1;
        self.free_if_unused(handle);
    }

    fn free_if_unused(&mut self, handle: Handle) {
        let object = &self[handle];
        if object.references + object.children + object.holds > 0 {
            return;
        }
        let object = self.objects.remove(&handle).expect("it was just read");
        self.jobs.extend(object.destructors.into_iter().rev());
        for parent in object.parents {
            self[parent].children -= 1;
            self.free_if_unused(parent);
        }
    }

    /// The objects that can be freed and are not, oldest first.
    pub fn remaining(&self) -> impl Iterator<Item = (Handle, &Object<D>)> {
        let objects = self.objects.iter().filter(|(_, object)| !object.permanent);
        objects.map(|(handle, object)| (*handle, object))
    }

    /// The faults, and then a line for each object that remains.
    pub fn complaints(&self) -> Vec<String> {
        let leaks = self.remaining().map(|(handle, object)| {
            let (kind, references) = (object.kind, object.references);
            format!("{kind} {handle:#x} remains, with {references} references")
        });
        self.faults.iter().cloned().chain(leaks).collect()
    }

    pub(crate) fn clear(&mut self) {
        *self = Self {
            made: self.made,
            ..Self::default()
        };
    }
}

impl<D> std::ops::Index<Handle> for Ledger<D> {
    type Output = Object<D>;

    fn index(&self, handle: Handle) -> &Object<D> {
        self.objects.get(&handle).expect("the object exists")
    }
}

impl<D> std::ops::IndexMut<Handle> for Ledger<D> {
    fn index_mut(&mut self, handle: Handle) -> &mut Object<D> {
        self.objects.get_mut(&handle).expect("the object exists")
    }
}
