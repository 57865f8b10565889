//! A problem as a formula in DIMACS CNF, for any SAT solver.
//!
//! Variable `n` is option `n`, counted from 1. The colours of items come next, as
//! [`learn`](crate::learn) models them, and then the gates that count each item's options.

use std::{
    collections::VecDeque,
    fmt::{self, Display},
    io,
};

use super::{
    Item, Matrix, Multiplicity, OptionId, Problem,
    learn::{
        Literal,
        model::{Axioms, Model},
    },
};

/// Up to this many options exclude each other pair by pair. More take a ladder.
const MAX_PAIRWISE: usize = 9;
/// Up to this many options are counted in unary, which propagates best. More are added in binary,
/// in size that does not grow with the bound.
const MAX_UNARY: u32 = 24;

/// A literal as DIMACS writes it, or one of the constants [`TRUE`] and `-TRUE`.
type Signed = i64;
const TRUE: Signed = Signed::MAX;

impl<O> Problem<O> {
    /// Writes the problem in DIMACS CNF, in size linear in the items that its options list.
    ///
    /// Variable `n` stands for the `n`th option, and a comment gives its `name`. On those variables,
    /// the formula's models are just the problem's solutions.
    ///
    /// ```
    /// let problem = dlx_cover::read("a b\na\nb\na b".as_bytes(), |_| ())?;
    /// let mut text = Vec::new();
    /// problem.write_cnf(&mut text, |option| option.to_string())?;
    /// assert!(String::from_utf8(text)?.contains("c 3 a b\np cnf 3 4\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cnf<N: Display>(
        &self,
        mut out: impl io::Write,
        name: impl Fn(&O) -> N,
    ) -> io::Result<()> {
        let options = self.labels.len();
        writeln!(
            out,
            "c The first {options} variables are the options; any others are auxiliary."
        )?;
        for (number, label) in (1..).zip(&self.labels) {
            // A line end would close the comment.
            writeln!(out, "c {number} {}", name(label).to_string().replace(char::is_control, " "))?;
        }
        writeln!(out, "{}", Formula::new(&self.matrix))
    }
}

/// Displays the header and the clauses for a matrix, with no line end after them.
#[doc(hidden)]
pub struct Formula {
    model: Model,
    axioms: Axioms,
}

impl Formula {
    pub fn new(matrix: &Matrix) -> Self {
        let (model, axioms) = Model::new(matrix);
        Self { model, axioms }
    }

    /// Rules out the solutions that have all of `options`.
    pub fn forbid(&mut self, options: impl IntoIterator<Item = OptionId>) {
        self.axioms.clauses.push(options.into_iter().map(Literal::excluded));
    }

    /// Shows each clause to `sink`, and returns the number of variables.
    fn emit(&self, sink: &mut dyn FnMut(&[Signed]) -> fmt::Result) -> Result<Signed, fmt::Error> {
        let (model, axioms) = (&self.model, &self.axioms);
        let mut gates = Gates { variables: model.option_count() as Signed, sink, kept: Vec::new() };
        for item in 0..model.item_count() as Item {
            let options = model.options_of(item).iter().map(|&option| Signed::from(option) + 1);
            gates.bound(&Vec::from_iter(options), model.bounds(item))?;
        }
        // Each implication is listed both ways round.
        for option in (0..model.implications.len() as OptionId / 2).map(Literal::chosen) {
            for needed in model.implications_of(option) {
                gates.clause([-option.dimacs(), needed.dimacs()])?;
            }
        }
        for clause in axioms.facts.chunks(1).chain(axioms.clauses.iter()) {
            gates.clause(clause.iter().map(|literal| literal.dimacs()))?;
        }
        Ok(gates.variables)
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses = 0_u64;
        let variables = self.emit(&mut |_| {
            clauses += 1;
            Ok(())
        })?;
        write!(f, "p cnf {variables} {clauses}")?;
        let write = &mut |clause: &[Signed]| {
            f.write_str("\n")?;
            clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
            f.write_str("0")
        };
        self.emit(write).map(drop)
    }
}

/// Makes new variables, and the clauses that tie them to others.
struct Gates<'s> {
    variables: Signed,
    sink: &'s mut dyn FnMut(&[Signed]) -> fmt::Result,
    kept: Vec<Signed>,
}

impl Gates<'_> {
    fn clause(&mut self, literals: impl IntoIterator<Item = Signed>) -> fmt::Result {
        self.kept.clear();
        self.kept.extend(literals.into_iter().filter(|&literal| literal != -TRUE));
        if self.kept.contains(&TRUE) { Ok(()) } else { (self.sink)(&self.kept) }
    }

    fn variable(&mut self) -> Signed {
        self.variables += 1;
        self.variables
    }

    /// Whether two of the inputs hold. With a constant among them, this is "and" or "or".
    fn majority(&mut self, [a, b, c]: [Signed; 3]) -> Result<Signed, fmt::Error> {
        let turns = [[a, b, c], [b, c, a], [c, a, b]];
        if let Some(&[one, other, third]) = turns.iter().find(|it| it[0].abs() == it[1].abs()) {
            return Ok(if one == other { one } else { third });
        }
        let output = self.variable();
        for [one, other, _] in turns {
            self.clause([-one, -other, output])?;
            self.clause([one, other, -output])?;
        }
        Ok(output)
    }

    /// Whether an odd number of the inputs hold.
    fn parity(&mut self, inputs: [Signed; 3]) -> Result<Signed, fmt::Error> {
        let output = self.variable();
        for case in 0..8 {
            let [a, b, c] = [0, 1, 2].map(|at| if case >> at & 1 == 1 { -1 } else { 1 });
            self.clause([a * inputs[0], b * inputs[1], c * inputs[2], -a * b * c * output])?;
        }
        Ok(output)
    }

    /// The number of `options` that hold is within the bounds.
    fn bound(
        &mut self,
        options: &[Signed],
        Multiplicity { min, max }: Multiplicity,
    ) -> fmt::Result {
        if min == 1 {
            self.clause(options.iter().copied())?;
        }
        if max == 1 {
            return self.at_most_one(options);
        }
        // The counts to be reached, and not to be reached, that are left to see to.
        let floor = (min > 1).then_some((1, min));
        let ceiling = ((max as usize) < options.len()).then_some((-1, max + 1));
        let Some((_, highest)) = ceiling.or(floor) else { return Ok(()) };
        let is_unary = highest <= MAX_UNARY;
        let count = if is_unary { self.unary(options, highest)? } else { self.binary(options)? };
        for (sign, bound) in floor.into_iter().chain(ceiling) {
            let reaches =
                if is_unary { count[bound as usize] } else { self.reaches(&count, bound)? };
            self.clause([sign * reaches])?;
        }
        Ok(())
    }

    fn at_most_one(&mut self, options: &[Signed]) -> fmt::Result {
        // A rung of the ladder holds if some earlier option does.
        let (mut group, mut later) = (Vec::new(), options.iter().copied().peekable());
        let width = if options.len() <= MAX_PAIRWISE { MAX_PAIRWISE } else { 3 };
        while let Some(option) = later.next() {
            group.iter().try_for_each(|&other: &Signed| self.clause([-other, -option]))?;
            group.push(option);
            if group.len() == width && later.peek().is_some() {
                let rung = self.variable();
                group.drain(..).try_for_each(|member| self.clause([-member, rung]))?;
                group.push(rung);
            }
        }
        Ok(())
    }

    /// For each number up to `highest`, whether that many of `inputs` hold.
    fn unary(&mut self, inputs: &[Signed], highest: u32) -> Result<Vec<Signed>, fmt::Error> {
        let mut reached = vec![-TRUE; highest as usize + 1];
        reached[0] = TRUE;
        for &input in inputs {
            for number in (1..reached.len()).rev() {
                reached[number] = self.majority([reached[number], reached[number - 1], input])?;
            }
        }
        Ok(reached)
    }

    /// The bits of the number of `inputs` that hold, lowest first.
    fn binary(&mut self, inputs: &[Signed]) -> Result<Vec<Signed>, fmt::Error> {
        let (mut bits, mut column) = (Vec::new(), VecDeque::from(inputs.to_vec()));
        while !column.is_empty() {
            let mut carries = VecDeque::new();
            while column.len() > 1 {
                let added = [(); 3].map(|()| column.pop_front().unwrap_or(-TRUE));
                column.push_back(self.parity(added)?);
                carries.push_back(self.majority(added)?);
            }
            bits.push(column[0]);
            column = carries;
        }
        Ok(bits)
    }

    /// Whether the number that has these `bits` is at least `bound`.
    fn reaches(&mut self, bits: &[Signed], bound: u32) -> Result<Signed, fmt::Error> {
        (0..u32::BITS).try_fold(TRUE, |below, at| {
            let bit = bits.get(at as usize).copied().unwrap_or(-TRUE);
            self.majority([below, bit, if bound >> at & 1 == 1 { -TRUE } else { TRUE }])
        })
    }
}
