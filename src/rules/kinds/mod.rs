//! The kinds of rule. To add one, write its file and name it here.

mod all_different;
mod arithmetic;
mod arrow;
mod between;
mod cage;
mod chaos;
mod chess;
mod connected_values;
mod contains;
mod counting;
mod diagonal;
mod disjoint;
mod doppelganger;
mod dot;
mod double_arrow;
mod edge;
mod equal_sum;
mod flatmates;
mod full_rank;
mod given;
mod indexing;
mod jigsaw;
mod little_killer;
mod lunchbox;
mod machine;
mod modular;
mod non_consecutive;
mod or;
mod pair;
mod palindrome;
mod region_sum;
mod renban;
mod same_values;
mod sandwich;
mod set_cages;
mod skyscraper;
mod squares;
mod strict;
mod sum;
mod sum_line;
mod taxicab;
mod thermo;
mod var;
mod whisper;
mod windoku;
mod x_sum;
mod zipper;

pub use self::{
    all_different::*, arithmetic::*, arrow::*, between::*, cage::*, chaos::*, chess::*,
    connected_values::*, contains::*, counting::*, diagonal::*, disjoint::*, doppelganger::*,
    dot::*, double_arrow::*, edge::*, equal_sum::*, flatmates::*, full_rank::*, given::*,
    indexing::*, jigsaw::*, little_killer::*, lunchbox::*, machine::*, modular::*,
    non_consecutive::*, or::*, pair::*, palindrome::*, region_sum::*, renban::*, same_values::*,
    sandwich::*, set_cages::*, skyscraper::*, squares::*, strict::*, sum::*, sum_line::*,
    taxicab::*, thermo::*, var::*, whisper::*, windoku::*, x_sum::*, zipper::*,
};

/// The names that the files of kinds share.
mod prelude {
    pub(super) use crate::{
        grid::{Cell, Shape, words},
        rules::{
            DotKind, Edge, Ends, Frame, Listed, Mark, PairTable, Phrase, Rule, Sign, Wording,
            compiler::Compiler,
            constraint::{Constraint, Mask, mask_of},
            fault::{Fault, ensure, ensure_digits, ensure_one_to_nine, ensure_square},
            kind::{Description, Kind, adjacent_pairs, is_connected, normalise_set, pairs_apart},
            layers::{self, Layer},
            state::State,
        },
        sort,
    };
}

use self::prelude::{
    Cell, Compiler, Constraint, Description, Fault, Kind, Layer, Listed, Mark, Shape, Wording,
    ensure, words,
};
use crate::grid::PuzzleError;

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

            fn traits(&self) -> Traits {
                match self { $(Self::$kind(_) => const { Traits::of::<$kind>() }),* }
            }

            pub(crate) fn layers(&self, shape: Shape) -> Vec<Layer> {
                match self { $(Self::$kind(kind) => kind.layers(shape)),* }
            }

            fn normalise_kind(&mut self, shape: Shape) -> Result<(), Fault> {
                match self { $(Self::$kind(kind) => kind.normalise(shape)),* }
            }

            fn constrain(&self, to: &mut Compiler<'_>) {
                match self { $(Self::$kind(kind) => kind.constrain(to)),* }
            }

            fn describe_kind(&self, shape: Shape) -> Description {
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
    AllDifferent, Cage, ArithmeticCage, Thermo, Arrow, DoubleArrow, Renban, Palindrome, Whisper, Between, Lockout,
    Zipper, Modular, Entropic, RegionSumLine, Dot, StrictKropki, StrictXv, Quad, Sandwich, XSum,
    Skyscraper, LittleKiller, Indexing, Contains, Sum, Pair, AntiTaxicab, GlobalEntropy, GlobalMod,
    DutchFlatmates, RegionSameValues, Doppelganger, ChaosConstruction, Var, RellikCage, EqualityCage,
    Lunchbox, LookAndSay, SumLine, EqualSum, SameValues, CountingCircles, CountDistinct,
    ValueIndexing, HiddenSkyscraper, NumberedRoom, FullRankTies, FullRank, ConnectedValues, ChaosArrow,
    ChaosCount, Regex, Machine, Given, Or,
}

/// The constants of a [`Kind`].
struct Traits {
    fewest_cells: usize,
    most_cells: usize,
    needs_lines: bool,
    is_local: bool,
}

impl Traits {
    const fn of<K: Kind>() -> Self {
        let (fewest_cells, most_cells) = (K::FEWEST_CELLS, K::MOST_CELLS);
        Self { fewest_cells, most_cells, needs_lines: K::NEEDS_LINES, is_local: K::IS_LOCAL }
    }
}

impl Rule {
    /// Does [`Kind::normalise`], and holds the rule to the constants of its kind.
    pub(super) fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let Traits { fewest_cells, most_cells, needs_lines, .. } = self.traits();
        ensure(
            shape.has_lines() || !needs_lines,
            "needs rows and columns, and a raw board has none",
        )?;
        self.normalise_kind(shape)?;
        let count = self.cells(shape).len();
        if count < fewest_cells {
            return Err(format!("needs at least {}", words::counted(fewest_cells, "cell")));
        }
        ensure(count <= most_cells, format_args!("has too many cells: the limit is {most_cells}"))
    }

    /// Its constraints. It must have been normalised.
    pub(super) fn compile(&self, to: &mut Compiler<'_>) -> Result<Vec<Constraint>, PuzzleError> {
        to.compile(self.name(), &self.cells(to.shape), |to| self.constrain(to))
    }

    /// Whether it may be one of the alternatives of an [`Or`].
    pub(crate) fn is_local(&self) -> bool {
        self.traits().is_local
    }

    pub(super) fn describe(&self, shape: Shape) -> Description {
        let description = self.describe_kind(shape);
        // Extra cells have no place in a drawing.
        let is_drawn = self.cells(shape).iter().all(|cell| cell.is_on_board());
        if is_drawn { description } else { Description::new(description.demand) }
    }

    /// What it asks, as a clause: `its digits must differ and add up to 10`.
    pub fn demand(&self, shape: Shape) -> String {
        self.describe(shape).demand.to_string()
    }

    /// The sentence that explains its marks, if it has one.
    pub(crate) fn legend(&self, shape: Shape) -> Option<String> {
        self.describe(shape).legend.map(|it| it.to_string())
    }

    /// The whole rule as a sentence, for a player who cannot see it drawn.
    pub fn sentence(&self, shape: Shape) -> String {
        self.wording(shape).to_string()
    }

    /// The same, in any language.
    pub(crate) fn wording(&self, shape: Shape) -> Wording {
        match (self, self.describe(shape).legend) {
            (Self::Jigsaw(jigsaw), _) => jigsaw.listing(shape),
            (_, Some(legend)) if self.cells(shape).is_empty() => legend,
            _ => Wording::Listed(Box::new(self.listed(shape))),
        }
    }

    fn listed(&self, shape: Shape) -> Listed {
        let (cells, demand) = (self.cells(shape), self.describe(shape).demand);
        Listed { name: self.name(), cells, demand, is_clause: false }
    }

    /// How it is drawn. A rule may have no drawing.
    pub fn marks(&self, shape: Shape) -> Vec<Mark> {
        self.describe(shape).marks
    }
}
