//! Work in batches on rayon's threads, with the results in order.

use std::ops::ControlFlow;

use crate::{
    cover::Limits,
    pipeline::{self, Ends},
};

/// Has `work` fill an `R` for each of `jobs`, and shows each to `sink` until that breaks. The `R`s are
/// reused. Meanwhile this thread polls the stop flag of `limits`, as only it may be able to see a signal.
pub fn run<J: Send, R: Default + Send, B>(
    jobs: impl Iterator<Item = J>,
    limits: &Limits,
    work: impl Fn(J, &mut R) + Sync,
    sink: &mut dyn FnMut(&mut R) -> ControlFlow<B>,
) -> Option<B> {
    let work =
        |(job, results): &mut (Option<J>, R)| work(job.take().expect("it is filled"), results);
    pipeline::run(&mut Batches { jobs, limits, sink }, work).break_value()
}

struct Batches<'a, I, R, B> {
    jobs: I,
    limits: &'a Limits,
    sink: &'a mut dyn FnMut(&mut R) -> ControlFlow<B>,
}

impl<I: Iterator<Item: Send>, R: Default + Send, B> Ends for Batches<'_, I, R, B> {
    type Batch = (Option<I::Item>, R);
    type Break = B;

    fn fill(&mut self, (job, _): &mut Self::Batch, _may_wait: bool) -> bool {
        *job = self.jobs.next();
        job.is_some()
    }

    fn drain(&mut self, (_, results): &mut Self::Batch) -> ControlFlow<B> {
        self.wait();
        (self.sink)(results)
    }

    fn wait(&mut self) {
        _ = self.limits.check();
    }
}
