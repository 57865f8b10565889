//! Chains in words.

use super::{Words, by_cell};
use crate::{
    grid::words::{all, any},
    logic::{
        Candidate, Chain, ChainName, Claim, Link, Reason,
        chain_name::{NamedChain, house_of},
        step::Proof,
    },
};

impl Words<'_> {
    pub fn proof(self, proof: Proof, chains: &[Chain]) -> String {
        let (first, last) = (chains[0][0].claim, chains[0][chains[0].len() - 1].claim);
        let (start, effect) = (self.claim(first), self.effect());
        let (cell, digit) = (self.cell(first.candidate.cell), self.number(first.candidate.digit));
        let follows = if last.holds {
            format!("{effect}.")
        } else {
            format!("{}: {effect}.", self.claim(last))
        };
        let starts = chains.iter().map(|chain| chain[0].claim.candidate);
        match proof {
            Proof::Cycle => format!(
                "The chain through {} closes into a loop, so either all its claims are true or all \
                 are false. Either way, {effect}.",
                all(self.cells(&self.step.cells))
            ),
            Proof::Reversal => {
                format!("Supposing that {start} leads along a chain to the opposite: {effect}.")
            }
            Proof::Contradiction => format!(
                "If {start}, then {} both is and is not {}. That cannot be: {effect}.",
                self.cell(last.candidate.cell),
                self.number(last.candidate.digit)
            ),
            Proof::EitherWay => {
                format!("Whether or not {cell} is {digit}, it follows that {follows}")
            }
            Proof::Cell => {
                let digits = any(starts.map(|start| self.number(start.digit)));
                format!("{cell} is {digits}, and in each case {follows}")
            }
            Proof::House => {
                let cells = any(starts.map(|start| self.cell(start.cell)));
                let house = self.nth_house(0);
                format!("In {house}, {digit} goes in {cells}, and in each case {follows}")
            }
        }
    }

    pub fn named_chain(self, &NamedChain { name, links, target, leaves }: &NamedChain) -> String {
        let cell = |index: usize| self.cell(links[index].claim.candidate.cell);
        let digit = |index: usize| self.number(links[index].claim.candidate.digit);
        let (start, end, shared) = (cell(0), cell(links.len() - 1), digit(0));
        let places = |index: usize| {
            let house = all(house_of(&links[index + 1]).map(|house| self.house(house)));
            format!("{} or {} in {house}", cell(index), cell(index + 1))
        };
        let pattern = match name {
            ChainName::WWing => format!(
                "This is a W-wing. {start} and {end} can hold only {shared} and {other}. They are \
                 not both {other}, which must go in {}",
                places(2),
                other = digit(1),
            ),
            ChainName::XyChain => format!(
                "This is an XY-chain. {} have two candidates each, and each forces the next",
                all((0..links.len()).step_by(2).map(cell))
            ),
            _ => format!(
                "This is a {}. {shared} must go in {}, and in {}, but not in both {} and {}",
                name.name().rsplit_once('-').map_or(name.to_string(), |(a, b)| format!("{a} {b}")),
                places(0),
                places(2),
                cell(1),
                cell(2),
            ),
        };
        let ruled_out = self.claim(Claim { holds: false, ..target.claim });
        let leaves =
            leaves.map(|it| format!(". That leaves one place for {shared} in {}", self.house(it)));
        format!(
            "{pattern}. So {start} or {end} is {shared}, and either way {ruled_out}{}: {}.",
            leaves.unwrap_or_default(),
            self.effect()
        )
    }

    /// The chains and the inner steps. The numbers of those start with `prefix`.
    pub fn details(self, prefix: &str) -> Vec<String> {
        let chains = self.step.chains();
        let mut lines: Vec<_> = chains.iter().map(|chain| self.narrate(chain, prefix)).collect();
        lines.extend(self.if_variant(|it| (it.implications)(self)));
        for (index, step) in self.step.inner_steps().iter().enumerate() {
            let (number, given) = (format!("{prefix}{}", index + 1), self.premises_of(index));
            lines.push(format!(
                "Inner step {number} ({}), after removing {}. {}",
                step.technique.title(),
                self.losses(&given),
                step.text(self.notation),
            ));
            let details = Words { step, ..self }.details(&format!("{number}."));
            lines.extend(details.iter().map(|line| format!("    {line}")));
        }
        lines
    }

    /// The candidates that must be false for the inner step at `index`.
    fn premises_of(self, index: usize) -> Vec<Candidate> {
        let premises = self.step.chains().iter().find_map(|chain| {
            let link = chain.iter().find(|link| link.reason == Reason::Inner(index as u16))?;
            Some(link.premises.iter().map(|&at| chain[at].claim.candidate).collect())
        });
        premises.unwrap_or_default()
    }

    /// Tells a chain in order, giving the reason for each link that is not plain from the one before.
    fn narrate(self, chain: &Chain, prefix: &str) -> String {
        let mut text = format!("If {}", self.claim(chain[0].claim));
        let is_by_rule = |link: &Link| matches!(link.reason, Reason::Rule(_) | Reason::Implied(_));
        // What one rule takes from a cell at once is told at once.
        let told_together = |a: &Link, b: &Link| {
            is_by_rule(a)
                && a.reason == b.reason
                && a.claim.candidate.cell == b.claim.candidate.cell
                && !a.claim.holds
                && !b.claim.holds
                && b.premises.iter().all(|&at| chain[at] != *a)
        };
        let mut previous = 0..1;
        for links in chain[1..].chunk_by(told_together) {
            let (Link { claim, reason, .. }, index) = (&links[0], previous.end);
            let mut premises = Vec::new();
            for &at in links.iter().flat_map(|link| &link.premises) {
                premises.extend((at < index && !premises.contains(&at)).then_some(at));
            }
            let follows_on = premises.iter().any(|at| previous.contains(at));
            let why = match *reason {
                Reason::Cell if claim.holds => " (its last candidate)".to_owned(),
                Reason::House(_) if claim.holds => {
                    format!(
                        " (the last place for {} in {})",
                        self.number(claim.candidate.digit),
                        self.reason(*reason)
                    )
                }
                Reason::Pattern(technique) => {
                    format!(" (by {})", technique.name().replace('-', " "))
                }
                Reason::Inner(inner) => format!(" (by inner step {prefix}{})", inner + 1),
                Reason::Rule(_) | Reason::Implied(_) => {
                    let earlier = premises.iter().filter(|at| !previous.contains(at));
                    let earlier = self.claims(earlier.map(|&at| chain[at].claim));
                    let since = if earlier.is_empty() { "" } else { ", as " };
                    format!(" (by {}{since}{earlier})", self.reason(*reason))
                }
                _ if follows_on => String::new(),
                _ => {
                    format!(" (as {})", all(premises.iter().map(|&at| self.claim(chain[at].claim))))
                }
            };
            let joint = match (index, follows_on) {
                (1, _) => ", then",
                (_, true) => ", so",
                (_, false) => ". Also",
            };
            text += &format!("{joint} {}{why}", self.claims(links.iter().map(|link| link.claim)));
            previous = index..index + links.len();
        }
        text + "."
    }

    /// Gives `A1 is 4 and B2 is not 1 or 2`.
    fn claims(self, claims: impl Iterator<Item = Claim>) -> String {
        let (truths, denials): (Vec<_>, Vec<_>) = claims.partition(|claim| claim.holds);
        let denials = by_cell(&Vec::from_iter(denials.iter().map(|claim| claim.candidate)));
        let denials = denials.map(|(digits, cell)| {
            format!("{} is not {}", self.cell(cell), any(self.numbers(digits)))
        });
        all(truths.into_iter().map(|claim| self.claim(claim)).chain(denials))
    }
}
