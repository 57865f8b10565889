//! The reader of exact-cover problems.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::cover::{self, Limits};

fuzz_target!(|input: &[u8]| {
    match cover::read(input, |_| ()) {
        Ok(problem) => {
            let outcome = problem.solver().count_within(&Limits::none().solutions(10).work(10_000));
            assert!(outcome.solutions <= 10);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
