//! A count by remembering, as a checkpoint holds it: the order in the lead, and its place in that.

use std::borrow::Cow;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Descent, Number, Race, descent::Stack, fields::Fields, plan::Plan, scan::Scan};
use crate::{Matrix, OptionId, transpose::Transpose};

#[derive(Serialize, Deserialize)]
pub struct Saved<'m> {
    order: Cow<'m, [OptionId]>,
    work: u64,
    place: Place<'m>,
}

#[derive(Serialize, Deserialize)]
enum Place<'m> {
    Scan {
        step: usize,
        layer: Cow<'m, [u64]>,
        limbs: usize,
    },
    /// Its cache is not saved, and fills again.
    Descent(Option<Stack<BigUint>>),
}

impl Race {
    pub fn save(&self) -> Option<Saved<'_>> {
        let (Scan { plan, step, layer, limbs, .. }, _) = self.scans.first()?;
        let place = Place::Scan { step: *step, layer: layer.into(), limbs: *limbs };
        Some(Saved { order: (&plan.order).into(), work: self.work, place })
    }
}

impl Descent<Number> {
    pub fn save(&self) -> Saved<'_> {
        Saved {
            order: (&self.plan.order).into(),
            work: self.work,
            place: Place::Descent(self.stack.clone()),
        }
    }
}

impl Saved<'_> {
    /// The race or the descent that was saved, for the same `matrix`.
    pub fn resume(self, matrix: &Matrix, memory: u64) -> (Option<Race>, Option<Descent<Number>>) {
        let (transpose, work) = (Transpose::new(matrix), self.work);
        let fields = Fields::new(matrix, &transpose);
        let Some(plan) = Plan::new(matrix, &transpose, &fields, self.order.into()) else {
            return (None, None);
        };
        let race = |scan| Race {
            unplanned: None,
            pairs: 0,
            scans: vec![(scan, 0.0)],
            memory: memory.try_into().unwrap_or(usize::MAX),
            work,
        };
        match self.place {
            Place::Scan { step, layer, limbs } => {
                (Some(race(Scan { plan, step, layer: layer.into(), limbs, work })), None)
            }
            Place::Descent(stack) => {
                let mut descent = race(Scan::new(plan)).into_descent(Number);
                descent.stack = stack;
                (None, Some(descent))
            }
        }
    }
}
