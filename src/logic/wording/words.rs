//! What every sentence is made from, and the wording that a variant's tables carry.

use crate::{
    grid::Notation,
    logic::{Step, step::Use},
};

/// A step, and how to name its cells.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub step: &'a Step,
    pub notation: Notation,
}

/// All the wording that only a variant needs. Classic tables lack it, so a program that has no others
/// does not link it.
pub struct VariantWording {
    pub(super) clue: fn(Words<'_>, usize, &Use) -> String,
    pub(super) asides: fn(Words<'_>) -> String,
    pub(super) implications: fn(Words<'_>) -> Vec<String>,
    pub(super) rules: fn(Words<'_>) -> Vec<usize>,
    pub(super) rule: fn(Words<'_>, u16) -> String,
    pub(super) implied: fn(Words<'_>, u16) -> String,
}
