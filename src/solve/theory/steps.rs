//! A step of a diagram or of a sum: from a state, by a value, to the next state.

use std::mem;

use super::{Encoder, TRUE};
use crate::cover::{learn::Literal, lists::Lists};

/// The numbers of a state, a value and a next state that go together.
pub(super) type Row = [u32; 3];

const FORWARDS: [usize; 3] = [0, 1, 2];

/// Three unknowns, each with a literal for each of its values, and their rows in order.
pub(super) struct Step<'s> {
    pub unknowns: [&'s [Literal]; 3],
    pub rows: &'s [Row],
    pub guard: Literal,
}

impl Step<'_> {
    fn literal(&self, row: &Row, unknown: usize) -> Literal {
        self.unknowns[unknown][row[unknown] as usize]
    }
}

impl Encoder<'_> {
    /// Each value of an unknown needs a partner in both the others. Each unknown must have exactly one
    /// value if the guard holds.
    pub fn step(&mut self, step: &Step<'_>) -> Option<()> {
        self.has_room(12 * step.rows.len())?;
        let counts = step.unknowns.map(<[Literal]>::len);
        let (mut is_listed, mut partners) = (vec![false; counts.into_iter().max()?], Vec::new());
        for own in 0..3 {
            let rows = step.rows.iter().map(|&row| (row[own] as usize, row));
            for (rows, &literal) in
                Lists::of_pairs(counts[own], rows).iter().zip(step.unknowns[own])
            {
                for other in (0..3).filter(|&other| other != own) {
                    let is_new =
                        |row: &&Row| !mem::replace(&mut is_listed[row[other] as usize], true);
                    partners.clear();
                    partners.extend(rows.iter().filter(is_new).map(|row| step.literal(row, other)));
                    rows.iter().for_each(|row| is_listed[row[other] as usize] = false);
                    if partners.is_empty() || partners.len() < counts[other] {
                        self.implies(literal, step.guard, partners.iter().copied());
                    }
                }
            }
        }
        // Where an unknown has one value, or a state has one next state, the clauses above are enough.
        for rows in step.rows.chunk_by(|a, b| a[0] == b[0]).filter(|_| !counts.contains(&1)) {
            if rows.iter().any(|row| row[2] != rows[0][2]) {
                self.two_give_third(step, rows, FORWARDS, step.guard);
            }
        }
        // A count goes by steps of two values. It is worth their few clauses to reason backwards too.
        for order in
            [[1, 2, 0], [0, 2, 1]].into_iter().filter(|_| counts[1] == 2 && !counts.contains(&1))
        {
            let mut rows = step.rows.to_vec();
            crate::sort::by_key(&mut rows, |row| order.map(|unknown| row[unknown]));
            self.two_give_third(step, &rows, order, step.guard);
        }
        Some(())
    }

    /// Says only that a state and a value give the next state. Any number of states may be chosen, so
    /// to choose one costs nothing for the others. The first state of all is the guard.
    pub fn step_forwards(&mut self, step: &Step<'_>) -> Option<()> {
        self.has_room(3 * step.unknowns[0].len() * step.unknowns[1].len())?;
        for rows in step.rows.chunk_by(|a, b| a[0] == b[0]) {
            let state = step.literal(&rows[0], 0);
            for (&value, number) in step.unknowns[1].iter().zip(0..) {
                if rows.iter().all(|row| row[1] != number) {
                    self.theory.clause([!state, !value]);
                }
            }
            if rows.iter().all(|row| row[2] == rows[0][2]) {
                self.theory.clause([!state, step.literal(&rows[0], 2)]);
            } else {
                self.two_give_third(step, rows, FORWARDS, TRUE);
            }
        }
        Some(())
    }

    /// Values of the first two unknowns of an `order`, by which `rows` are sorted, need one of those of
    /// the third that they have a row with.
    fn two_give_third(&mut self, step: &Step<'_>, rows: &[Row], order: [usize; 3], guard: Literal) {
        let [first, second, third] = order;
        for rows in rows.chunk_by(|a, b| a[first] == b[first] && a[second] == b[second]) {
            let causes = [!step.literal(&rows[0], first), !step.literal(&rows[0], second), !guard];
            self.theory
                .clause(causes.into_iter().chain(rows.iter().map(|row| step.literal(row, third))));
        }
    }
}
