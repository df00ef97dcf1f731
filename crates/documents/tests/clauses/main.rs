//! The clause tree, quote checking and version comparison, through the crate's public functions.

mod card;
mod compare;
mod converted;
mod quotes;
mod tree;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
