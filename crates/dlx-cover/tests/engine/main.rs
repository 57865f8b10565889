//! Tests of the crate through its public interface.

mod figures;
mod oracle;
mod problems;
mod questions;
mod search;
mod text;
mod turns;
