//! Making puzzles: fill a random grid, then dig holes while the solution stays unique.

mod random;
