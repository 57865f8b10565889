//! The kinds of rule. To add one, write its file and name it here.

mod all_different;
mod arrow;
mod between;
mod cage;
mod chess;
mod contains;
mod diagonal;
mod disjoint;
mod dot;
mod double_arrow;
mod edge;
mod indexing;
mod jigsaw;
mod little_killer;
mod modular;
mod non_consecutive;
mod pair;
mod palindrome;
mod region_sum;
mod renban;
mod sandwich;
mod skyscraper;
mod strict;
mod sum;
mod thermo;
mod whisper;
mod windoku;
mod x_sum;
mod zipper;

pub use self::{
    all_different::*, arrow::*, between::*, cage::*, chess::*, contains::*, diagonal::*,
    disjoint::*, dot::*, double_arrow::*, edge::*, indexing::*, jigsaw::*, little_killer::*,
    modular::*, non_consecutive::*, pair::*, palindrome::*, region_sum::*, renban::*, sandwich::*,
    skyscraper::*, strict::*, sum::*, thermo::*, whisper::*, windoku::*, x_sum::*, zipper::*,
};

/// What the file of a kind has to hand.
mod prelude {
    pub(super) use crate::{
        grid::{Cell, Shape, words},
        rules::{
            Dot, DotKind, Edge, Ends, Frame, Mark, PairTable, Rule, Sign,
            constraint::{Mask, mask_of},
            kind::{
                Compiler, Description, Fault, Kind, adjacent_pairs, ensure, is_connected,
                normalise_set, pairs_apart,
            },
        },
        sort,
    };
}

use self::prelude::{Cell, Compiler, Description, Fault, Kind, Mark, Shape, words};
use crate::grid::Notation;

macro_rules! kinds {
    ($($kind:ident),* $(,)?) => {
        /// One rule beside the classic ones. Each kind converts into this with `into`.
        ///
        /// The methods that take a shape are for a rule in the [list](super::Rules::list) of rules for that
        /// shape. They may panic on a rule that those would refuse.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind($kind)),*
        }

        impl Rule {
            /// What a player calls this kind of rule, after "the": `cage`, `white dot`, `anti-knight rule`.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$kind(kind) => kind.name()),* }
            }

            /// The cells that the rule is drawn on, in its own order: none, if it holds for the whole board.
            pub fn cells(&self, shape: Shape) -> Vec<Cell> {
                match self { $(Self::$kind(kind) => kind.cells(shape)),* }
            }

            /// Does [`Kind::normalise`], and returns the fewest cells that the rule may have.
            pub(super) fn normalise(&mut self, shape: Shape) -> Result<usize, Fault> {
                match self { $(Self::$kind(kind) => kind.normalise(shape).map(|()| $kind::FEWEST_CELLS)),* }
            }

            pub(super) fn constrain(&self, to: &mut Compiler<'_>) {
                match self { $(Self::$kind(kind) => kind.constrain(to)),* }
            }

            pub(super) fn describe(&self, shape: Shape) -> Description {
                match self { $(Self::$kind(kind) => kind.describe(shape)),* }
            }
        }

        $(impl From<$kind> for Rule {
            fn from(kind: $kind) -> Self {
                Self::$kind(kind)
            }
        })*
    };
}

// Rules are listed, written and explained in this order.
kinds! {
    NoBoxes, Jigsaw, Diagonal, Windoku, DisjointSets, AntiKnight, AntiKing, NonConsecutive,
    AllDifferent, Cage, Thermo, Arrow, DoubleArrow, Renban, Palindrome, Whisper, Between, Lockout,
    Zipper, Modular, Entropic, RegionSumLine, Dot, StrictKropki, StrictXv, Quad, Sandwich, XSum,
    Skyscraper, LittleKiller, Indexing, Contains, Sum, Pair,
}

impl Rule {
    /// This very rule: `the cage at A1`, `the anti-knight rule`.
    pub fn title(&self, shape: Shape, notation: Notation) -> String {
        title(self.name(), self.cells(shape).first().copied(), notation)
    }

    /// What it asks, as a clause: `its digits must differ and add up to 10`.
    pub fn demand(&self, shape: Shape) -> String {
        self.describe(shape).demand
    }

    /// The whole rule as a sentence, for a player who cannot see it drawn.
    pub fn sentence(&self, shape: Shape) -> String {
        let (cells, Description { demand, legend, .. }) = (self.cells(shape), self.describe(shape));
        match self {
            Self::Jigsaw(jigsaw) => jigsaw.listing(),
            _ if !cells.is_empty() => {
                format!("The {} on {}: {demand}.", self.name(), words::all(cells))
            }
            _ => legend.unwrap_or_else(|| format!("The {}: {demand}.", self.name())),
        }
    }

    /// How it is drawn. A rule may have no drawing.
    pub fn marks(&self, shape: Shape) -> Vec<Mark> {
        self.describe(shape).marks
    }
}

/// Names a rule, or one of its groups, by its first cell.
pub(super) fn title(name: &str, first: Option<Cell>, notation: Notation) -> String {
    match first {
        Some(cell) => format!("the {name} at {}", notation.cell(cell)),
        None => format!("the {name}"),
    }
}
