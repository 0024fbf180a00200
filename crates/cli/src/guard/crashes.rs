//! Turns a crash, or a failed allocation, into a message and exit status 1.
//!
//! libclang's own recovery is turned off in `main`: it goes on with a damaged heap, and does not
//! survive a stack overflow.

use libc::c_int;
use std::mem::{transmute, zeroed};

const SIGNALS: [c_int; 6] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGTRAP,
    libc::SIGFPE,
    libc::SIGABRT,
];

const OUT_OF_MEMORY: &str = "error: reading the headers ran out of memory, at the limit that the system \
    sets (see `ulimit -v`). Look for a macro or a template that expands without bound\n";
const CRASH: &str = "error: libclang crashed while it read the headers. Look for very deep nesting \
    or a macro that expands without bound, or name another libclang in LIBCLANG_PATH\n";

/// The actions that the signals had before, which dropping this puts back.
pub struct Handlers([libc::sigaction; SIGNALS.len()]);

impl Handlers {
    /// libclang must have been loaded.
    pub fn install() -> Self {
        report_failed_new();
        let is_limited = super::process::address_space_limit().is_some();
        Self(SIGNALS.map(|signal| {
            // LLVM and Rust abort when an allocation fails, which takes such a limit.
            let handler: extern "C" fn(c_int) = match signal {
                libc::SIGABRT if is_limited => on_failed_allocation,
                _ => on_crash,
            };
            // SAFETY: zeros are a valid `sigaction`, and the handler makes only calls that a
            // signal handler may.
            unsafe {
                let (mut action, mut earlier): (libc::sigaction, _) = (zeroed(), zeroed());
                action.sa_sigaction = handler as usize;
                // Rust gives each thread a second stack, on which an overflow can be handled.
                action.sa_flags = libc::SA_ONSTACK;
                libc::sigaction(signal, &action, &mut earlier);
                earlier
            }
        }))
    }
}

impl Drop for Handlers {
    fn drop(&mut self) {
        for (signal, earlier) in SIGNALS.into_iter().zip(&self.0) {
            // SAFETY: the action is the one that the system reported for this signal.
            unsafe { libc::sigaction(signal, earlier, std::ptr::null_mut()) };
        }
    }
}

/// C++'s `new` would otherwise throw an exception into Rust.
fn report_failed_new() {
    type SetNewHandler = unsafe extern "C" fn(extern "C" fn()) -> *const ();
    extern "C" fn on_failed_new() {
        say_and_exit(OUT_OF_MEMORY);
    }
    // SAFETY: this only finds the library if libclang has loaded it, and the symbol is
    // `std::set_new_handler`, which has that type.
    unsafe {
        let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD;
        let library = libc::dlopen(c"libstdc++.so.6".as_ptr(), flags);
        let function = libc::dlsym(library, c"_ZSt15set_new_handlerPFvvE".as_ptr());
        if !function.is_null() {
            transmute::<*mut libc::c_void, SetNewHandler>(function)(on_failed_new);
        }
    }
}

extern "C" fn on_crash(_: c_int) {
    say_and_exit(CRASH);
}

extern "C" fn on_failed_allocation(_: c_int) {
    say_and_exit(OUT_OF_MEMORY);
}

fn say_and_exit(message: &str) -> ! {
    // SAFETY: the pointer and the length are those of `message`.
    unsafe { libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len()) };
    exit()
}

/// Unlike `std::process::exit`, this runs none of libclang's destructors under its running threads.
pub fn exit() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(1) }
}
