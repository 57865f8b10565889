//! The settings of every property test.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` cases on every run, so a failure needs no file to remember it.
pub fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
