//! Players' names for short or regular forcing chains.

use super::{
    Link, Reason, Step, Technique,
    step::{Argument, Proof},
    tables::{Kind, Tables},
};
use crate::grid::named::named;

named! {
    /// What players call a chain of a certain form. It changes neither the technique nor the rating.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum ChainName: "chain" {
        /// A digit has two places in each of two parallel lines, and one of each shares a crossing line.
        Skyscraper = "skyscraper",
        /// A digit has two places in a row and two in a column, and one of each shares a box.
        TwoStringKite = "two-string-kite",
        /// A digit has two places in each of any other two houses, and one of each shares a house.
        TurbotFish = "turbot-fish",
        /// Two cells have the same two candidates, and each sees one of the two places for one of them.
        WWing = "w-wing",
        /// Cells with two candidates each see the next, and those at the ends share a digit.
        XyChain = "xy-chain",
    }
}

impl ChainName {
    /// The technique that such a chain counts as.
    pub const fn technique(self) -> Technique {
        match self {
            Self::Skyscraper | Self::TwoStringKite | Self::TurbotFish => Technique::ForcingXChain,
            Self::WWing | Self::XyChain => Technique::ForcingChain,
        }
    }
}

/// A forcing chain as players see it: one end of `links` is true, so `target` is false.
pub(super) struct NamedChain<'a> {
    pub name: ChainName,
    /// False and true claims in turn.
    pub links: &'a [Link],
    pub target: &'a Link,
    /// If the step places a digit, the house where `target` is its only other place.
    pub leaves: Option<usize>,
}

impl Step {
    /// What players call this step, if it is a chain of a form that has a name.
    #[doc(hidden)]
    pub fn chain_name(&self) -> Option<ChainName> {
        self.named_chain(self.tables()).map(|chain| chain.name)
    }

    pub(super) fn named_chain(&self, tables: &Tables) -> Option<NamedChain<'_>> {
        let Argument::Chains { proof: Proof::Reversal, chains, .. } = &self.argument else {
            return None;
        };
        if self.rests_on_rules() {
            return None;
        }
        let (chain, last) = (&chains[0], chains[0].len() - 1);
        // A chain that places a digit rules out its partner at either end.
        let readings: &[_] = if chain[0].claim.holds {
            &[(1..last, last, 0)]
        } else {
            &[(0..last - 1, last - 1, last), (2..last + 1, 1, 1)]
        };
        let named = readings.iter().filter_map(|(links, target, placing)| {
            let (links, target) = (&chain[links.clone()], &chain[*target]);
            let name =
                name_of(links, target, tables).filter(|name| name.technique() == self.technique)?;
            Some(NamedChain { name, links, target, leaves: house_of(&chain[*placing]) })
        });
        named.min_by_key(|chain| chain.name)
    }
}

fn name_of(links: &[Link], target: &Link, tables: &Tables) -> Option<ChainName> {
    use Kind::{Column, Region, Row};
    let digit = |link: &Link| link.claim.candidate.digit;
    let cell = |index: usize| links[index].claim.candidate.cell;
    if digit(links.first()?) != digit(target) || digit(links.last()?) != digit(target) {
        return None;
    }
    let is_cell = |link: &Link| link.reason == Reason::Cell;
    if links.len() > 4 && links.iter().skip(1).step_by(2).all(is_cell) {
        return Some(ChainName::XyChain);
    }
    let kind = |link| house_of(link).map(|house| tables.kinds[house]);
    match links {
        [_, first, joint, second] => Some(match (kind(first)?, kind(joint)?, kind(second)?) {
            (Row, _, Row) if cell(1).column() == cell(2).column() => ChainName::Skyscraper,
            (Column, _, Column) if cell(1).row() == cell(2).row() => ChainName::Skyscraper,
            (Row, Region, Column) | (Column, Region, Row) => ChainName::TwoStringKite,
            _ => ChainName::TurbotFish,
        }),
        [_, first, between @ .., last] if between.len() == 3 => {
            let is_wing = is_cell(first) && is_cell(last) && !between.iter().any(is_cell);
            is_wing.then_some(ChainName::WWing)
        }
        _ => None,
    }
}

/// The house that `link` goes through, unless that is a cell.
pub(super) fn house_of(link: &Link) -> Option<usize> {
    match link.reason {
        Reason::House(house) => Some(house.into()),
        _ => None,
    }
}
