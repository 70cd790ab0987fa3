//! Streaming allocates nothing.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use sigmode_prnn::{Forecaster, Predictor};
use sigmode_signals::Benchmark;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn nor_does_a_mixture_or_its_forecaster_even_while_it_retrains() {
    let mut series = Benchmark::Ar4.generate(700, 0);
    series[300..].iter_mut().for_each(|sample| *sample += 100.0);
    let mut forecaster = Forecaster::new(crate::named("auto"));
    forecaster.track(1..=3).unwrap();
    // The first forecast makes room for the paths.
    series[..17].iter().for_each(|&sample| forecaster.observe(sample, &[]).unwrap());
    let before = ALLOCATIONS.get();
    for &sample in &series[17..] {
        std::hint::black_box((forecaster.due(3), forecaster.mixture().weights().last()));
        forecaster.observe(sample, &[]).unwrap();
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn no_model_allocates_for_a_sample() {
    let series = Benchmark::Ar4.generate(200, 0);
    for (name, mut predictor) in crate::models() {
        let before = ALLOCATIONS.get();
        assert!(before > 0);
        for &sample in &series {
            std::hint::black_box((predictor.predict(), predictor.module_outputs().last()));
            predictor.observe(sample).unwrap();
        }
        assert_eq!(ALLOCATIONS.get(), before, "{name}");
    }
}
