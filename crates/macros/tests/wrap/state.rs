//! A handle's state lasts for as long as C can use it, and a guard covers the checks.

use bindery_macros::{Error, Fault};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::Mutex;

thread_local!(static DROPPED: Cell<u32> = const { Cell::new(0) });

#[derive(Default)]
#[repr(C)]
struct Note(Cell<u64>);

impl Note {
    fn load(_: &Tag) -> Result<Self, Error> {
        Ok(Self::default())
    }
}

impl Drop for Note {
    fn drop(&mut self) {
        DROPPED.set(DROPPED.get() + 1);
    }
}

impl Child {
    fn parents(&self) -> Result<Note, Error> {
        Ok(Note::default())
    }
}

static SHELF: Mutex<()> = Mutex::new(());

fn under_lock<T>(value: T) -> Result<T, Fault> {
    let is_held = SHELF.try_lock().is_err();
    (is_held.then_some(value)).ok_or_else(|| Fault::argument("shelf", "is not locked"))
}

#[bindery_macros::wrap]
unsafe extern "C" {
    #[handle(raw = *mut c_void, retain = tag_retain, release = tag_release, clone, state = Box<Note>)]
    pub type Tag;
    #[handle(raw = *mut c_void, retain = tag_retain, release = tag_release, clone, state = Note, rust_only)]
    type Counted;
    #[handle(raw = *mut c_void, release = tag_release, state = Box<Note>)]
    type Single;
    #[handle(raw = *mut c_void, release = tag_release, keeps = Note)]
    type Child;
    #[handle(raw = *mut c_void, base = Tag, state = Note)]
    type Refined;
    fn tag_retain(tag: *mut c_void) -> c_int;
    fn tag_release(tag: *mut c_void);

    #[rust(Tag::new)]
    #[returns(owned(Self))]
    safe fn tag_new() -> *mut c_void;
    #[rust(Tag::attach)]
    safe fn tag_attach(
        #[this] tag: *mut c_void,
        #[fixed(&raw const *self.state)] note: *const Note,
    );
    #[rust(Tag::read)]
    safe fn tag_read(#[this] tag: *mut c_void) -> u64;

    #[rust(set)]
    #[holding(SHELF.lock())]
    safe fn shelf_set(
        #[typed(usize)]
        #[check(CALL.ok(under_lock(index)))]
        index: usize,
    ) -> usize;
    #[rust(copy_into)]
    #[holding(SHELF.lock())]
    safe fn shelf_copy(#[slice(covers = CALL.ok(under_lock(2))?)] room: *mut u8);
    #[rust(copy)]
    #[holding(SHELF.lock())]
    safe fn shelf_copy(#[written(Vec<u8>, bytes = CALL.ok(under_lock(2))?)] room: *mut u8);
}

mod c {
    use super::{Note, c_int};

    struct Tag(u32, *const Note);

    #[unsafe(no_mangle)]
    extern "C" fn tag_new() -> *mut Tag {
        Box::into_raw(Box::new(Tag(1, std::ptr::null())))
    }

    #[unsafe(no_mangle)]
    extern "C" fn tag_retain(tag: &mut Tag) -> c_int {
        tag.0 += 1;
        0
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn tag_release(tag: *mut Tag) {
        // SAFETY: the caller has a reference, and the last one frees the tag.
        unsafe {
            (*tag).0 -= 1;
            if (*tag).0 == 0 {
                drop(Box::from_raw(tag));
            }
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn tag_attach(tag: &mut Tag, note: *const Note) {
        tag.1 = note;
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn tag_read(tag: &Tag) -> u64 {
        // SAFETY: the note lives as long as the tag.
        unsafe { (*tag.1).0.get() }
    }

    #[unsafe(no_mangle)]
    extern "C" fn shelf_set(index: usize) -> usize {
        index
    }

    #[unsafe(no_mangle)]
    extern "C" fn shelf_copy(room: &mut [u8; 2]) {
        *room = [1, 2];
    }
}

#[test]
fn clones_share_one_state_until_the_last_is_dropped() {
    let first = Tag::new().unwrap();
    first.attach();
    let second = first.clone();
    first.state.0.set(5);
    drop(first);
    assert_eq!(DROPPED.get(), 0);
    assert_eq!((second.read(), second.state.0.get()), (5, 5));
    drop(second);
    assert_eq!(DROPPED.get(), 1);
}

#[test]
fn into_raw_leaks_what_c_may_still_use() {
    // SAFETY: each tag is new, and has one owner at a time.
    unsafe {
        let raw = Single::from_raw(tag_new()).unwrap().into_raw();
        let raw = Child::from_raw(raw).unwrap().into_raw();
        let raw = Refined::from_raw(raw).unwrap().into_raw();
        let tag = Tag::from_raw(raw).unwrap();
        tag_release(tag.clone().into_raw());
    }
    assert_eq!(DROPPED.get(), 0);
}

#[test]
fn a_state_for_rust_only_is_each_values_own() {
    // SAFETY: the tag is new.
    let mut first = unsafe { Counted::from_raw(tag_new()) }.unwrap();
    *first.state.0.get_mut() = 5;
    let second = first.clone();
    assert_eq!(second.state.0.get(), 0);
    // SAFETY: the reference is ours.
    unsafe { tag_release(second.into_raw()) };
    assert_eq!(DROPPED.get(), 1);
}

#[test]
fn checks_and_extents_run_under_the_guard() {
    assert_eq!(set(3), Ok(3));
    assert_eq!(copy_into(&mut [0; 2]), Ok(()));
    assert_eq!(copy(), Ok(vec![1, 2]));
}
