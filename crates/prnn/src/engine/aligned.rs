//! A list that starts on a cache line.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// A `Vec` of numbers may start anywhere in a line, and then every wide load from it touches two.
/// That slows the passes over a covariance matrix, which are nearly all the time of RLS.
#[derive(Debug)]
pub struct Aligned<T> {
    /// The items, after some padding.
    store: Vec<T>,
    start: usize,
}

impl<T: Copy> Aligned<T> {
    pub fn filled(value: T, length: usize) -> Self {
        let most_padding = CACHE_LINE / size_of::<T>();
        let mut store: Vec<T> = Vec::with_capacity(length + most_padding);
        let start = store.as_ptr().align_offset(CACHE_LINE).min(most_padding);
        store.resize(start + length, value);
        Self { store, start }
    }
}

impl<T: Copy> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        let Some(&first) = self.first() else { return Self { store: Vec::new(), start: 0 } };
        let mut copy = Self::filled(first, self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.store[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.store[self.start..]
    }
}
