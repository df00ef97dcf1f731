//! What this computer can give the model.

use std::num::NonZero;
use std::{env, hint, thread};

use sysinfo::System;

use crate::bert;

/// Beyond this, memory sets the pace, and efficiency cores hold back the others.
const MOST_THREADS: usize = 8;
/// The share of the processor's speed at integer products that llama.cpp turns into reading.
const EFFICIENCY: f32 = 0.9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Machine {
    /// In bytes, whether free or not.
    pub memory: u64,
    /// Multiplications a second, on all the threads that a model would use.
    pub speed: f32,
}

impl Machine {
    /// Takes about a tenth of a second.
    pub fn measure() -> Machine {
        let memory = system().map_or(0, |system| within_limits(&system, system.total_memory()));
        let speed = thread::scope(|scope| {
            let timed: Vec<_> = (0..threads()).map(|_| scope.spawn(bert::product_speed)).collect();
            timed.into_iter().filter_map(|thread| thread.join().ok()).sum()
        });
        Machine { memory, speed }
    }

    /// In tokens a second, for a model of so many parameters.
    pub fn reading_speed(&self, parameters: f32) -> f32 {
        EFFICIENCY * self.speed / parameters
    }
}

/// What a model needs, with its cache, given the size of its file.
pub(super) fn memory_for(file_bytes: u64) -> u64 {
    file_bytes + file_bytes / 3
}

pub(super) fn threads() -> usize {
    let chosen = env::var("PROVISO_THREADS").ok().and_then(|count| count.trim().parse().ok());
    let allowed = thread::available_parallelism().map_or(1, NonZero::get);
    let cores = System::physical_core_count().unwrap_or(allowed).clamp(1, MOST_THREADS);
    chosen.map_or(cores, NonZero::get).min(allowed)
}

pub(super) fn has_memory(bytes: u64) -> bool {
    // A limit on this process shows only when it asks. Untouched memory costs nothing.
    let is_granted = hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes as usize).is_ok();
    is_granted && free_memory().is_none_or(|free| bytes <= free)
}

fn free_memory() -> Option<u64> {
    let system = system()?;
    // Elsewhere the system makes room by compressing memory, or by growing its swap file.
    let free = if cfg!(target_os = "linux") {
        system.available_memory() + system.free_swap()
    } else {
        system.total_memory()
    };
    Some(within_limits(&system, free))
}

fn system() -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    Some(system)
}

fn within_limits(system: &System, bytes: u64) -> u64 {
    system.cgroup_limits().map_or(bytes, |limits| bytes.min(limits.total_memory))
}
