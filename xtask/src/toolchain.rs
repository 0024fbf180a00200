//! Chooses libclang and the system headers that it reads.

use crate::packages::{Set, Store};
use anyhow::Result;

/// Whether the pinned programs and drivers run here.
pub const HAS_PINS: bool = cfg!(all(
    target_os = "linux",
    target_arch = "x86_64",
    target_env = "gnu"
));

pub struct Toolchain {
    /// `None` for the host's own libclang.
    pinned: Option<Set>,
}

impl Toolchain {
    /// The pinned libclang, unless it cannot run here or `LIBCLANG_PATH` names another.
    ///
    /// # Safety
    /// No other thread is running: this sets `LIBCLANG_PATH`, the only way to choose for bindgen.
    pub unsafe fn select(store: &Store) -> Self {
        if !HAS_PINS || std::env::var_os("LIBCLANG_PATH").is_some() {
            return Self { pinned: None };
        }
        let set = Set::pinned("libclang", include_str!("../pins/libclang.txt"));
        // SAFETY: by the contract.
        unsafe { std::env::set_var("LIBCLANG_PATH", store.folder(&set).join("lib")) };
        Self { pinned: Some(set) }
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    /// Fetches what is missing, and returns the arguments that find the system's headers.
    pub fn provide(&self, store: &Store) -> Result<Vec<String>> {
        let Some(set) = &self.pinned else {
            return bindery_parse::system_include_args();
        };
        let folder = store.provide(set)?;
        Ok(vec![
            "--target=x86_64-unknown-linux-gnu".into(),
            format!(
                "--sysroot={}",
                folder.join("x86_64-conda-linux-gnu/sysroot").display()
            ),
            format!("-resource-dir={}", folder.join("lib/clang/21").display()),
        ])
    }
}
