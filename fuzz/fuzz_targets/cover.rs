//! The readers of exact-cover problems.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::cover::{self, Limits, Syntax};

fuzz_target!(|input: &[u8]| {
    let limits = Limits::none().solutions(10).work(10_000);
    for &syntax in Syntax::ALL {
        match cover::read_as(input, syntax, |_| ()) {
            Ok(problem) => assert!(problem.solver().count_within(&limits).solutions <= 10),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
