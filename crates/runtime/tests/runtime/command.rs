//! A command whose progress the test decides.

use bindery_runtime::{Completion, Progress, lock};
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug)]
pub struct Command {
    progress: Arc<Mutex<Progress>>,
    /// What waiting for it comes to.
    outcome: Progress,
}

impl Command {
    /// It runs until something waits for it.
    pub fn ending_with(status: i32) -> Self {
        Self {
            outcome: Progress::Ended(status),
            ..Self::lost()
        }
    }

    /// The driver fails to wait for it.
    pub fn lost() -> Self {
        Self {
            progress: Arc::new(Mutex::new(Progress::Running)),
            outcome: Progress::Running,
        }
    }

    pub fn end(&self, status: i32) {
        *lock(&self.progress) = Progress::Ended(status);
    }

    pub fn is_running(&self) -> bool {
        self.progress() == Progress::Running
    }

    pub fn copies(&self) -> usize {
        Arc::strong_count(&self.progress)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.progress, &other.progress)
    }
}

// SAFETY: it touches no memory at all.
unsafe impl Completion for Command {
    fn progress(&self) -> Progress {
        *lock(&self.progress)
    }

    fn wait_until_done(&self) -> Progress {
        if self.is_running() {
            *lock(&self.progress) = self.outcome;
        }
        self.progress()
    }
}
