//! Sharing a list of jobs among workers.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Result};

/// Hands out each item once, until they run out or a worker fails.
pub struct Queue<'a, T> {
    items: &'a [T],
    next: AtomicUsize,
}

impl<'a, T> Queue<'a, T> {
    pub fn take(&self) -> Option<&'a T> {
        self.items.get(self.next.fetch_add(1, Ordering::Relaxed))
    }
}

/// Runs `worker` on `workers` threads, each with its number, and returns the first error.
pub fn share<T: Sync>(
    items: &[T],
    workers: usize,
    worker: impl Fn(usize, &Queue<'_, T>) -> Result<()> + Sync,
) -> Result<()> {
    let queue = Queue { items, next: AtomicUsize::new(0) };
    let failure: Mutex<Option<Error>> = Mutex::new(None);
    std::thread::scope(|scope| {
        for number in 0..workers.min(items.len()) {
            let (queue, failure, worker) = (&queue, &failure, &worker);
            scope.spawn(move || {
                if let Err(error) = worker(number, queue) {
                    queue.next.store(items.len(), Ordering::Relaxed);
                    failure.lock().expect("no panic while it is held").get_or_insert(error);
                }
            });
        }
    });
    failure.into_inner().expect("no panic while it is held").map_or(Ok(()), Err)
}
