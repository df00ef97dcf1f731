//! What this computer can give the model.

use std::num::NonZero;
use std::{env, hint, thread};

use sysinfo::System;

/// Beyond this, memory sets the pace, and efficiency cores hold back the others.
const MOST_THREADS: usize = 8;

pub fn threads() -> usize {
    let chosen = env::var("PROVISO_THREADS").ok().and_then(|count| count.trim().parse().ok());
    let allowed = thread::available_parallelism().map_or(1, NonZero::get);
    let cores = System::physical_core_count().unwrap_or(allowed).clamp(1, MOST_THREADS);
    chosen.map_or(cores, NonZero::get).min(allowed)
}

pub fn has_memory(bytes: u64) -> bool {
    // A limit on this process shows only when it asks. Untouched memory costs nothing.
    let is_granted = hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes as usize).is_ok();
    is_granted && free_memory().is_none_or(|free| bytes <= free)
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // Elsewhere the system makes room by compressing memory, or by growing its swap file.
    let free = if cfg!(target_os = "linux") {
        system.available_memory() + system.free_swap()
    } else {
        system.total_memory()
    };
    Some(system.cgroup_limits().map_or(free, |limits| free.min(limits.total_memory)))
}
