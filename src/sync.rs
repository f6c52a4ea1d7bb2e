//! Locking that a panic in another thread does not spoil.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic is reported where it happens. Poisoning would only repeat it in every other thread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
