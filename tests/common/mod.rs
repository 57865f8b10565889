//! What the test binaries share.

#[allow(dead_code, reason = "only the command's tests solve other problems than puzzles")]
#[path = "../../crates/dlx-cover/tests/engine/problems.rs"]
pub mod cover;
pub mod oracle;
#[allow(dead_code, reason = "only the library's tests have properties")]
pub mod property;
#[allow(dead_code, reason = "only the library's tests mix rules")]
pub mod random_variant;
#[allow(dead_code, reason = "each test binary asks it other questions")]
pub mod variant;

/// Runs `run` in a rayon pool of its own.
#[allow(dead_code, reason = "the command's tests pass --threads")]
pub fn on_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

/// The variants that come in several sizes, and that ISS can state. The samurai has tests of its own.
#[allow(dead_code, reason = "only the library's tests go through them all")]
pub fn variants() -> Vec<sudoku_dlx::rules::Variant> {
    use sudoku_dlx::rules::Variant;
    Variant::ALL.iter().copied().filter(|&it| it != Variant::Samurai).collect()
}
