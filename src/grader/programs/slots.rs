//! Limiting how many programs run at once.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::support::threads::lock;

/// A fixed number of slots, which limits how many programs run at once.
pub(crate) struct Slots {
    total: usize,
    free: Mutex<usize>,
    freed: Condvar,
    /// A job holds this lock while it waits for slots, so that later jobs cannot overtake a job
    /// that needs all the slots.
    queue: Mutex<()>,
}

impl Slots {
    pub(crate) fn new(total: usize) -> Self {
        Self { total, free: total.into(), freed: Condvar::new(), queue: ().into() }
    }

    /// Runs `job` in one slot. Other jobs may run at the same time.
    pub(crate) fn in_one<R>(&self, job: impl FnOnce() -> R) -> R {
        self.holding(1, job)
    }

    /// Waits until all the slots are free, and then runs `job` with no other job running.
    pub(crate) fn alone<R>(&self, job: impl FnOnce() -> R) -> R {
        self.holding(self.total, job)
    }

    fn holding<R>(&self, slots: usize, job: impl FnOnce() -> R) -> R {
        {
            let _first_in_line = lock(&self.queue);
            let waited = self.freed.wait_while(lock(&self.free), |free| *free < slots);
            *waited.unwrap_or_else(PoisonError::into_inner) -= slots;
        }
        let result = job();
        *lock(&self.free) += slots;
        self.freed.notify_all();
        result
    }
}
