//! The techniques by name.

use std::{cmp::Ordering, ops::RangeInclusive};

use super::rating::{HIGHEST, Rating};
use crate::grid::named::named;

const BEYOND: u8 = Rating::BEYOND.tenths();

/// Declares the enum, and its table of titles and ratings in tenths, from a list.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident: $($name:literal)|+, $title:literal, $tenths:expr;)*) => {
        named! {
            /// A way to make progress that a person can follow. Easier ones compare as less. The
            /// [classic](Self::is_classic) ones are declared first, in the order in which they are tried.
            #[non_exhaustive]
            pub enum Technique: "technique" {
                $($(#[$doc])* $variant = $($name)|+,)*
            }
        }

        const TABLE: &[(&str, RangeInclusive<u8>)] = &[$(($title, $tenths),)*];
    };
}

techniques! {
    /// A house has one empty cell.
    LastCell: "last-cell", "Last cell", 10..=10;
    /// A digit has one place left in a box.
    HiddenSingleBox: "hidden-single-box", "Hidden single in a box", 12..=12;
    /// A digit has one place left in a row or column.
    HiddenSingleLine: "hidden-single-line", "Hidden single in a line", 15..=15;
    /// Pointing leaves a hidden single in another box.
    DirectPointing: "direct-pointing", "Direct pointing", 17..=17;
    /// Claiming leaves a hidden single in another line.
    DirectClaiming: "direct-claiming", "Direct claiming", 19..=19;
    /// A hidden pair leaves a hidden single in its house.
    DirectHiddenPair: "direct-hidden-pair", "Direct hidden pair", 20..=20;
    /// A cell has one candidate left.
    NakedSingle: "naked-single", "Naked single", 23..=23;
    /// A hidden triple leaves a hidden single in its house.
    DirectHiddenTriple: "direct-hidden-triple", "Direct hidden triple", 25..=25;
    /// A digit's places in a box lie in one line.
    Pointing: "pointing", "Pointing", 26..=26;
    /// A digit's places in a line lie in one box.
    Claiming: "claiming", "Claiming", 28..=28;
    /// Two cells of a house have two candidates between them.
    NakedPair: "naked-pair", "Naked pair", 30..=30;
    /// A digit's places in two lines lie in two crossing lines.
    XWing: "x-wing", "X-wing", 32..=32;
    /// Two digits have two places in a house between them.
    HiddenPair: "hidden-pair", "Hidden pair", 34..=34;
    /// Three cells of a house have three candidates between them.
    NakedTriple: "naked-triple", "Naked triple", 36..=36;
    /// A digit's places in three lines lie in three crossing lines.
    Swordfish: "swordfish", "Swordfish", 38..=38;
    /// Three digits have three places in a house between them.
    HiddenTriple: "hidden-triple", "Hidden triple", 40..=40;
    /// A cell XY sees cells XZ and YZ, so one of those is Z.
    XyWing: "xy-wing" | "y-wing", "XY-wing", 42..=42;
    /// A cell XYZ sees cells XZ and YZ, so one of the three is Z.
    XyzWing: "xyz-wing", "XYZ-wing", 44..=44;
    /// Four cells must not be left with two digits that could be swapped.
    UniqueRectangle: "unique-rectangle", "Unique rectangle", 45..=51;
    /// Six or more cells must not be left with two digits that could be swapped.
    UniqueLoop: "unique-loop", "Unique loop", 46..=56;
    /// Four cells of a house have four candidates between them.
    NakedQuad: "naked-quad", "Naked quad", 50..=50;
    /// A digit's places in four lines lie in four crossing lines.
    Jellyfish: "jellyfish", "Jellyfish", 52..=52;
    /// Four digits have four places in a house between them.
    HiddenQuad: "hidden-quad", "Hidden quad", 54..=54;
    /// The holes must not all be left with two candidates, each twice in every house.
    BivalueUniversalGrave: "bivalue-universal-grave", "Bivalue universal grave", 56..=62;
    /// Each way to fill two cells with some candidate empties a cell that sees both.
    AlignedPairExclusion: "aligned-pair-exclusion", "Aligned pair exclusion", 62..=62;
    /// A loop of inferences on one digit.
    XCycle: "x-cycle", "X-cycle", 65..=HIGHEST;
    /// A loop of inferences through cells with two candidates.
    YCycle: "y-cycle", "Y-cycle", 65..=HIGHEST;
    /// A chain on one digit leads from an assumption to its opposite.
    ForcingXChain: "forcing-x-chain", "Forcing X-chain", 66..=HIGHEST;
    /// A loop of inferences through both cells and houses.
    MixedCycle: "mixed-cycle", "Mixed cycle", 70..=HIGHEST;
    /// A chain through both cells and houses leads from an assumption to its opposite.
    ForcingChain: "forcing-chain", "Forcing chain", 70..=HIGHEST;
    /// Each way to fill three cells with some candidate empties a cell that sees all.
    AlignedTripleExclusion: "aligned-triple-exclusion", "Aligned triple exclusion", 75..=75;
    /// An assumption leaves no way to place the rest of its digit.
    Nishio: "nishio", "Nishio", 75..=HIGHEST;
    /// Every candidate of a cell leads to the same conclusion.
    CellForcingChains: "cell-forcing-chains", "Cell forcing chains", 80..=HIGHEST;
    /// Every place for a digit in a house leads to the same conclusion.
    RegionForcingChains: "region-forcing-chains", "Region forcing chains", 80..=HIGHEST;
    /// Chains whose links may rest on several earlier links.
    DynamicChains: "dynamic-chains", "Dynamic chains", 85..=HIGHEST;
    /// Dynamic chains with locked candidates, pairs and X-wings inside.
    DynamicChainsPlus: "dynamic-chains-plus", "Dynamic chains with patterns", 90..=HIGHEST;
    /// Chains within chains. They have a number only where they are searched for, on request.
    NestedChains: "nested-chains", "Nested chains", BEYOND..=BEYOND;

    /// A cage, line or dot has one digit left for one of its cells.
    RuleSingle: "rule-single", "Single in a rule", 11..=13;
    /// Only some sets of digits can fill a cage.
    CageCombination: "cage-combination", "Cage combination", 13..=18;
    /// One cell's candidates limit those of a cell that a dot, or a like rule, ties it to.
    DotPair: "dot-pair", "Dot or sign", 13..=18;
    /// Each cell of a line limits the next.
    LineBounds: "line-bounds", "Bounds along a line", 13..=13;
    /// A digit is too large or too small for a sum, whatever the other cells add. Those that see each
    /// other add different digits.
    SumBounds: "sum-bounds", "Bounds of a sum", 14..=14;
    /// A cage, line or dot cannot do without some digit.
    RulePointing: "rule-pointing", "Pointing from a rule", 14..=43;
    /// Cages nearly cover some houses, which gives the sum of the cells that stick in or out.
    InniesOuties: "innies-outies", "Innies and outies", 14..=51;
    /// Any other rule cannot be kept with some candidate.
    RuleElimination: "rule-elimination", "Elimination by a rule", 21..=21;
    /// No way to fill all the cells of a rule uses some candidate.
    RuleCases: "rule-cases", "Ways to fill a rule", 24..=55;
    /// A cell sees every place for a digit in a house, by whatever rules.
    CommonPeers: "common-peers", "Common peers", 29..=29;
    /// A digit's places in a house lie in one cage, so its combination has that digit.
    RuleClaiming: "cage-claiming", "Claiming for a cage", 31..=31;
    /// Regions nearly cover as many lines, so the cells that stick in and out hold the same digits.
    Leftovers: "leftovers", "Law of leftovers", 33..=46;
    /// A combination of a cage would leave nothing for a cell or a rule that sees it.
    BlockedCombination: "blocked-combination", "Blocked combination", 41..=58;
    /// An assumption breaks a rule within a few moves.
    ShortContradiction: "short-contradiction", "Short contradiction", 68..=68;
    /// The digits of a whisper line are low and high in turn.
    HighLow: "high-low", "High and low", 13..=22;
    /// Only some runs of digits can fill a renban line.
    RenbanDigits: "renban-digits", "Digits of a renban", 13..=14;
    /// The total of a sandwich limits where its ends go, and what lies between them.
    Sandwich: "sandwich", "Sandwich", 13..=21;
}

impl Technique {
    /// Whether it is on Sudoku Explainer's scale. Only variants have the others.
    pub const fn is_classic(self) -> bool {
        self as u8 <= Self::NestedChains as u8
    }

    /// The name for people, such as `X-wing`.
    pub const fn title(self) -> &'static str {
        TABLE[self as usize].0
    }

    /// The ratings that its steps can have.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        self.base_rating()..=Rating::from_tenths(*TABLE[self as usize].1.end())
    }

    /// The rating before anything is added for length.
    #[inline]
    pub(super) const fn base_rating(self) -> Rating {
        Rating::from_tenths(*TABLE[self as usize].1.start())
    }
}

impl Ord for Technique {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.base_rating(), *self as u8).cmp(&(other.base_rating(), *other as u8))
    }
}

impl PartialOrd for Technique {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for &technique in Technique::ALL {
            assert_eq!(technique.name().parse(), Ok(technique));
        }
        assert_eq!("XWing".parse(), Ok(Technique::XWing));
        assert_eq!("Y-wing".parse(), Ok(Technique::XyWing));
        assert!("wing".parse::<Technique>().unwrap_err().to_string().contains("xy-wing, xyz-wing"));
    }
}
