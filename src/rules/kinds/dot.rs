//! Signs between two cells, and what their absence means.

use super::prelude::*;

/// A sign on the edge that two cells share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Dot {
    /// What it demands.
    pub kind: DotKind,
    /// The two cells.
    pub cells: [Cell; 2],
}

/// What a [`Dot`] demands of its two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DotKind {
    /// They differ by 1.
    White,
    /// One is twice the other.
    Black,
    /// They add up to 10.
    X,
    /// They add up to 5.
    V,
    /// The first is the larger.
    Greater,
}

impl DotKind {
    /// Whether these digits, in this order, meet the demand.
    pub fn allows(self, first: u32, second: u32) -> bool {
        let (a, b) = (u64::from(first), u64::from(second));
        match self {
            Self::White => a.abs_diff(b) == 1,
            Self::Black => a == 2 * b || b == 2 * a,
            Self::X => a + b == 10,
            Self::V => a + b == 5,
            Self::Greater => a > b,
        }
    }
}

impl Kind for Dot {
    const NAME: &str = "dot";

    fn name(&self) -> &'static str {
        match self.kind {
            DotKind::White => "white dot",
            DotKind::Black => "black dot",
            DotKind::X => "X",
            DotKind::V => "V",
            DotKind::Greater => "inequality",
        }
    }

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        if self.kind != DotKind::Greater {
            sort::ascending(&mut self.cells);
        }
        ensure(self.cells[0].touches(self.cells[1]), "needs two cells that share an edge")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.pairs([self.cells], |a, b| self.kind.allows(a, b));
    }

    fn describe(&self, _: Shape) -> Description {
        let (sign, demand, legend) = match self.kind {
            DotKind::White => (Sign::WhiteDot(None), Phrase::WhiteDotListed, Phrase::WhiteDot),
            DotKind::Black => (Sign::BlackDot(None), Phrase::BlackDotListed, Phrase::BlackDot),
            DotKind::X => (Sign::Letter('X'), Phrase::XListed, Phrase::X),
            DotKind::V => (Sign::Letter('V'), Phrase::VListed, Phrase::V),
            DotKind::Greater => (Sign::Greater, Phrase::InequalityListed, Phrase::Inequality),
        };
        Description::new(demand).drawn([Mark::Edge(self.cells, sign)]).legend(legend)
    }
}
