//! `owned(state)`: new objects whose owners are assembled from the raw value and a state.

use bindery_macros::{Call, Error, Fault};
use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::Arc;

thread_local! {
    /// How many blocks C has given out and not got back.
    static LIVE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Device(u8);

impl Device {
    fn home(&self) -> Self {
        *self
    }
}

/// An owner that is written by hand.
#[derive(Debug)]
struct Block<T> {
    raw: *mut u8,
    device: Device,
    len: usize,
    element: PhantomData<T>,
}

impl<T> Block<T> {
    unsafe fn assemble(
        raw: *mut u8,
        device: Device,
        (call, len): (Call<Error>, usize),
    ) -> Result<Self, Error> {
        let block = Self {
            raw,
            device,
            len,
            element: PhantomData,
        };
        let block = (len > 0).then_some(block);
        call.ok(block.ok_or_else(|| Fault::argument("len", "is 0")))
    }
}

impl<T> Drop for Block<T> {
    fn drop(&mut self) {
        // SAFETY: this is the block's only owner.
        unsafe { block_free(self.raw) }
    }
}

/// Device memory, of which C only hears the size.
struct Span<T>(usize, PhantomData<T>);

impl<T> Span<T> {
    fn len(&self) -> usize {
        self.0
    }

    fn as_raw(&self) -> *mut u8 {
        std::ptr::null_mut()
    }

    fn home(&self) -> Device {
        Device(1)
    }
}

fn elements_in<T>(bytes: usize) -> usize {
    bytes / size_of::<T>()
}

/// Takes over a block, and returns the byte in it.
unsafe fn into_byte(raw: *mut u8, (): (), (): ()) -> Result<u8, Error> {
    // SAFETY: the caller gives a live block away.
    unsafe {
        let byte = *raw;
        block_free(raw);
        Ok(byte)
    }
}

#[bindery_macros::wrap(home = Device)]
unsafe extern "C" {
    #[handle(raw = *mut u8, shared, holds = Arc<str>, release = block_free)]
    type Named;
    fn block_free(block: *mut u8);

    #[rust(Named::new)]
    #[on(device: &Device)]
    #[returns(owned(Self, name.into()))]
    safe fn block_new(#[extra] name: &str) -> *mut u8;

    #[rust(seven)]
    #[returns(owned(u8, assemble = into_byte))]
    safe fn block_new() -> *mut u8;

    #[rust(Block<T>::pair)]
    #[on(device: &Device)]
    safe fn block_pair(
        state: usize,
        #[out(Self)]
        #[owned((CALL, state))]
        first: *mut *mut u8,
        #[out(Self)]
        #[owned((CALL, elements_in::<T>(size)))]
        second: *mut *mut u8,
        #[temporary] size: *mut usize,
    );

    #[rust(Block<T>::within)]
    #[returns(owned(Self, (CALL, offset)))]
    safe fn block_within(
        #[device(&Span<T>, offset = offset, covers = 1)] span: *mut u8,
        offset: usize,
    ) -> *mut u8;

    #[rust(Block<T>::of)]
    #[on(device: &Device)]
    #[returns(owned(Self, (CALL, len)))]
    safe fn block_within(
        #[fixed(null)] span: *mut u8,
        #[elements(T)]
        #[name(len)]
        offset: usize,
    ) -> *mut u8;

    #[rust(Block<T>::all)]
    #[on(device: &Device)]
    safe fn block_list(
        #[extra] raw: usize,
        #[list(Self, count = count)]
        #[owned((CALL, raw))]
        blocks: *mut *mut u8,
        count: *mut u32,
    );
}

mod c {
    use super::LIVE;

    #[unsafe(no_mangle)]
    extern "C" fn block_new() -> *mut u8 {
        LIVE.set(LIVE.get() + 1);
        Box::into_raw(Box::new(7))
    }

    #[unsafe(no_mangle)]
    extern "C" fn block_within(_: *mut u8, bytes: usize) -> *mut u8 {
        assert_eq!(bytes, 12);
        block_new()
    }

    #[unsafe(no_mangle)]
    extern "C" fn block_free(_: Box<u8>) {
        LIVE.set(LIVE.get() - 1);
    }

    #[unsafe(no_mangle)]
    extern "C" fn block_pair(_: usize, a: &mut *mut u8, b: &mut *mut u8, size: &mut usize) {
        (*a, *b, *size) = (block_new(), block_new(), 64);
    }

    #[unsafe(no_mangle)]
    extern "C" fn block_list(blocks: Option<&mut [*mut u8; 2]>, count: &mut u32) {
        if let Some(blocks) = blocks {
            *blocks = [block_new(), block_new()];
        }
        *count = 2;
    }
}

#[test]
fn a_shared_handle_gets_its_home_and_its_state() {
    let named = Named::new(&Device(3), "keel").unwrap();
    assert_eq!((named.home(), &**named.state()), (Device(3), "keel"));
    drop(named);
    assert_eq!(LIVE.get(), 0);
}

#[test]
fn a_state_sees_the_inputs_and_what_c_wrote() {
    let (first, second) = Block::<u32>::pair(&Device(1), 5).unwrap();
    assert_eq!((first.len, second.len, second.device), (5, 16, Device(1)));
    let all = Block::<u8>::all(&Device(1), 9).unwrap();
    assert_eq!((all[0].len, all[1].len, LIVE.get()), (9, 9, 4));
}

#[test]
fn a_state_sees_elements_where_c_gets_bytes() {
    let within = Block::<u32>::within(&Span(8, PhantomData), 3).unwrap();
    assert_eq!(within.len, 3);
    assert_eq!(Block::<u32>::of(&Device(1), 3).unwrap().len, 3);
}

#[test]
fn a_failed_assembly_names_the_call_and_leaks_no_other_output() {
    let error = Block::<u32>::pair(&Device(1), 0).unwrap_err();
    assert_eq!(error.to_string(), "block_pair: `len` is 0");
    assert!(Block::<u32>::all(&Device(1), 0).is_err());
    assert_eq!(LIVE.get(), 0);
}

#[test]
fn another_function_may_assemble_a_foreign_type() {
    assert_eq!((seven().unwrap(), LIVE.get()), (7, 0));
}
