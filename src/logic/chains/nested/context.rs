//! The limits and the threads that a search runs with.

use super::inner::InnerSearch;
use crate::{
    cover::{End, Limits},
    share,
};

/// How the work of one step is run.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub limits: &'a Limits,
    pub is_parallel: bool,
}

impl Context<'_> {
    /// Does `work` on each of `jobs`, and gives the results in their order.
    pub fn map<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J, &mut InnerSearch) -> Result<T, End> + Sync,
    ) -> Result<Vec<T>, End> {
        share::map(jobs, self.is_parallel, InnerSearch::default, |search, job| work(job, search))
    }
}
