//! Keeps the allocator from reserving address space that libclang needs under `ulimit -v`.
//!
//! mimalloc reserves a gibibyte at its first allocation, if that much is free. Rust allocates
//! before `main`, so the loader has to call this.

/// mimalloc's `mi_option_arena_reserve`, which counts KiB. Its crate has no name for it.
const ARENA_RESERVE: libc::c_int = 23;

unsafe extern "C" {
    fn mi_option_set(option: libc::c_int, value: libc::c_long);
}

// SAFETY: the section holds pointers to functions, and this one needs nothing of Rust's runtime.
#[unsafe(link_section = ".init_array")]
#[used]
static AT_LOAD: extern "C" fn() = reserve_in_small_steps;

extern "C" fn reserve_in_small_steps() {
    if super::process::address_space_limit().is_some() {
        // SAFETY: this is the signature in `mimalloc.h`, and the call only stores a number.
        unsafe { mi_option_set(ARENA_RESERVE, 64 << 10) }
    }
}
