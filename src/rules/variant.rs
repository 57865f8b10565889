//! The variants that go by a name.

use super::{
    AntiKing, AntiKnight, Diagonal, DisjointSets, DotKind, NoBoxes, NonConsecutive, Rule, Rules,
    Windoku,
};
use crate::{grid::named::named, sort};

named! {
    /// A variant that can be asked for by name.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Variant: "variant" {
        /// Both diagonals are houses.
        Diagonal = "diagonal",
        /// See [`Windoku`].
        Windoku = "windoku",
        /// See [`DisjointSets`].
        Disjoint = "disjoint",
        /// Irregular regions stand in for the boxes.
        Jigsaw = "jigsaw",
        /// Cages with totals.
        Killer = "killer",
        /// See [`AntiKnight`].
        AntiKnight = "anti-knight",
        /// See [`AntiKing`].
        AntiKing = "anti-king",
        /// See [`NonConsecutive`].
        NonConsecutive = "non-consecutive",
        /// Thermometers.
        Thermo = "thermo",
        /// Arrows.
        Arrow = "arrow",
        /// White and black dots.
        Kropki = "kropki",
        /// Lines on which neighbours differ by half the digits or more. See [`Whisper`](super::Whisper).
        Whisper = "whisper",
        /// See [`Renban`](super::Renban).
        Renban = "renban",
        /// See [`RegionSumLine`](super::RegionSumLine).
        RegionSum = "region-sum",
        /// An X between digits that add up to 10, and a V between those that add up to 5.
        Xv = "xv",
        /// Cells that are marked as odd or as even.
        OddEven = "odd-even",
        /// Inequality signs between cells.
        GreaterThan = "greater-than",
        /// See [`Sandwich`](super::Sandwich).
        Sandwich = "sandwich",
        /// See [`LittleKiller`](super::LittleKiller).
        LittleKiller = "little-killer",
        /// [Arithmetic cages](super::ArithmeticCage), and no boxes.
        Calcudoku = "calcudoku",
        /// Inequality signs between cells, and no boxes.
        Futoshiki = "futoshiki",
        /// Five grids that share corner boxes: the board [`Shape::SAMURAI`](crate::Shape::SAMURAI).
        Samurai = "samurai",
    }
}

impl Variant {
    /// Whether its puzzles have no boxes.
    pub fn drops_boxes(self) -> bool {
        matches!(self, Self::Jigsaw | Self::Calcudoku | Self::Futoshiki)
    }

    /// The rules that the name stands for; `None` if each puzzle has its own, as a killer has cages.
    pub fn rules(self) -> Option<Vec<Rule>> {
        Some(match self {
            Self::Diagonal => vec![Diagonal::Falling.into(), Diagonal::Rising.into()],
            Self::Windoku => vec![Windoku.into()],
            Self::Disjoint => vec![DisjointSets.into()],
            Self::AntiKnight => vec![AntiKnight.into()],
            Self::AntiKing => vec![AntiKing.into()],
            Self::NonConsecutive => vec![NonConsecutive.into()],
            Self::Samurai => Vec::new(),
            _ => return None,
        })
    }

    /// The rules that the name adds to a puzzle that is read; `None` if they cannot be told from it.
    pub fn rules_for_reading(self) -> Option<Vec<Rule>> {
        match self {
            Self::Calcudoku | Self::Futoshiki => Some(vec![NoBoxes.into()]),
            _ => self.rules(),
        }
    }

    /// The variant that `rule` belongs to, if it is of a named one.
    pub fn of(rule: &Rule) -> Option<Self> {
        Some(match rule {
            Rule::Diagonal(_) => Self::Diagonal,
            Rule::Windoku(_) => Self::Windoku,
            Rule::DisjointSets(_) => Self::Disjoint,
            Rule::Jigsaw(_) => Self::Jigsaw,
            Rule::Cage(_) => Self::Killer,
            Rule::ArithmeticCage(_) => Self::Calcudoku,
            Rule::AntiKnight(_) => Self::AntiKnight,
            Rule::AntiKing(_) => Self::AntiKing,
            Rule::NonConsecutive(_) => Self::NonConsecutive,
            Rule::Thermo(_) => Self::Thermo,
            Rule::Arrow(_) => Self::Arrow,
            Rule::StrictKropki(_) => Self::Kropki,
            Rule::StrictXv(_) => Self::Xv,
            Rule::Dot(dot) => match dot.kind {
                DotKind::White | DotKind::Black => Self::Kropki,
                DotKind::X | DotKind::V => Self::Xv,
                DotKind::Greater => Self::GreaterThan,
            },
            Rule::Whisper(_) => Self::Whisper,
            Rule::Renban(_) => Self::Renban,
            Rule::RegionSumLine(_) => Self::RegionSum,
            Rule::Given(given) if given.is_odd().is_some() => Self::OddEven,
            Rule::Sandwich(_) => Self::Sandwich,
            Rule::LittleKiller(_) => Self::LittleKiller,
            _ => return None,
        })
    }
}

impl Rules {
    /// A name for each sort of rule in use, once: its [`Variant`]'s, or else its own. Classic rules
    /// have none.
    pub fn variant_names(&self) -> Vec<&'static str> {
        let is_latin = self.has_only_lines();
        let variant = |rule: &Rule| match rule {
            Rule::Dot(dot) if is_latin && dot.kind == DotKind::Greater => Some(Variant::Futoshiki),
            _ => Variant::of(rule),
        };
        let says_no_boxes = self.list().iter().filter_map(variant).any(Variant::drops_boxes);
        let named =
            self.list().iter().filter(|rule| !(says_no_boxes && matches!(rule, Rule::NoBoxes(_))));
        let mut names: Vec<_> = named
            .map(|rule| {
                variant(rule).map_or((true, None, rule.name()), |v| (false, Some(v), v.name()))
            })
            .collect();
        sort::ascending(&mut names);
        names.dedup();
        let board = self.shape().has_gaps().then_some(Variant::Samurai.name());
        board.into_iter().chain(names.into_iter().map(|(.., name)| name)).collect()
    }
}
