//! Patterns in words.

use super::Words;
use crate::{
    grid::{
        Cell, DigitSet,
        words::{all, any},
    },
    logic::{Candidate, Technique, step::Escape},
};

impl Words<'_> {
    pub fn pattern(self) -> String {
        use Technique::*;
        let (cells, digits, effect) =
            (all(self.cells(&self.step.cells)), all(self.numbers(self.step.digits)), self.effect());
        let house = |index: usize| self.nth_house(index);
        let locked = || {
            let (base, cover, places) = (house(0), house(1), any(self.cells(&self.step.cells)));
            format!("In {base}, {digits} must go in {places}, so it goes nowhere else in {cover}")
        };
        let hidden = || {
            format!(
                "In {}, the digits {digits} fit only in {cells}, so they fill those cells",
                house(0)
            )
        };
        let leaves = |house: String| {
            let digit = all(self.step.placement.map(|placed| self.number(placed.digit)));
            format!("That leaves one place for {digit} in {house}: {effect}.")
        };
        match self.step.technique {
            LastCell => {
                format!("{cells} is the last empty cell in {}, so it is {digits}.", house(0))
            }
            HiddenSingleBox | HiddenSingleLine => {
                format!("In {}, {digits} fits only in {cells}, so {effect}.", house(0))
            }
            NakedSingle => format!("Every other digit is ruled out of {cells}, so {effect}."),
            DirectPointing | DirectClaiming => format!("{}. {}", locked(), leaves(house(2))),
            DirectHiddenPair | DirectHiddenTriple => format!("{}. {}", hidden(), leaves(house(0))),
            Pointing | Claiming => format!("{}: {effect}.", locked()),
            CommonPeers => format!(
                "In {}, {digits} must go in {}, so it is in no cell that sees each of those: {effect}.",
                house(0),
                any(self.cells(&self.step.cells))
            ),
            HiddenPair | HiddenTriple | HiddenQuad => format!("{}: {effect}.", hidden()),
            NakedPair | NakedTriple | NakedQuad => format!(
                "{cells} can hold only {digits}, so those digits go nowhere else in {}: {effect}.",
                house(0)
            ),
            XWing | Swordfish | Jellyfish => {
                let (bases, covers) = self.step.houses.split_at(self.step.houses.len() / 2);
                let (bases, covers) = (self.lines(bases), self.lines(covers));
                format!(
                    "In {bases}, {digits} fits only in {covers}, \
                     so it goes nowhere else in {covers}: {effect}."
                )
            }
            XyWing | XyzWing => self.wing(),
            _ => format!(
                "Nothing short of chains within chains helps here. A search shows that {effect}."
            ),
        }
    }

    fn wing(self) -> String {
        let (pivot, shared) = (self.cell(self.step.cells[0]), self.step.removals[0].digit);
        let others = self.numbers(self.step.digits - DigitSet::only(shared));
        let shared = self.number(shared);
        let cases = others
            .iter()
            .zip(self.cells(&self.step.cells[1..]))
            .map(|(digit, pincer)| format!("If {pivot} is {digit}, then {pincer} is {shared}. "));
        let (otherwise, holders) = match self.step.technique {
            Technique::XyWing => (String::new(), &self.step.cells[1..]),
            _ => (format!("Otherwise {pivot} is {shared} itself. "), &self.step.cells[..]),
        };
        let (cases, holders) = (cases.collect::<String>(), all(self.cells(holders)));
        format!("{cases}{otherwise}So no cell that sees {holders} is {shared}: {}.", self.effect())
    }

    pub fn escape(self, extras: &[Candidate], by: &Escape) -> String {
        let by_cell = extras.chunk_by(|a, b| a.cell == b.cell);
        let way = |of_cell: &[Candidate]| {
            format!(
                "{} is {}",
                self.cell(of_cell[0].cell),
                any(of_cell.iter().map(|extra| extra.digit))
            )
        };
        let ways = by_cell.clone().map(way).collect::<Vec<_>>().join(", or ");
        let danger = if self.step.technique == Technique::BivalueUniversalGrave {
            format!(
                "Unless {ways}, every empty cell has two candidates and each of them appears twice \
                 in its row, column and box, which never gives exactly one solution."
            )
        } else {
            format!(
                "If {} held only {}, the two could be swapped for a second solution. So {ways}.",
                all(self.cells(&self.step.cells)),
                all(self.step.digits)
            )
        };
        let (roofs, house) = (
            all(by_cell.map(|it| self.cell(it[0].cell))),
            all(self.step.houses.first().map(|&it| self.house(it.into()))),
        );
        let reason = match by {
            Escape::OneCell => "Therefore".to_owned(),
            Escape::OneDigit => format!("No cell that sees {roofs} can be {}:", extras[0].digit),
            Escape::Naked(cells, digits) => {
                format!(
                    "With {}, that uses up {} in {house}:",
                    all(self.cells(cells)),
                    all(*digits)
                )
            }
            Escape::Hidden(cells, digits) => format!(
                "Then at most one of {roofs} is left for {} in {house}, which must also fill {}:",
                all(*digits),
                all(self.cells(cells))
            ),
            Escape::Locked(digit) => {
                format!("One of {roofs} must also be the {digit} of {house}, which fills both:")
            }
        };
        format!("{danger} {reason} {}.", self.effect())
    }

    pub fn exclusion(self, excluders: &[Cell]) -> String {
        let ways = self
            .step
            .removals
            .iter()
            .map(|it| format!("{} in {}", self.number(it.digit), self.cell(it.cell)));
        let clash = if self.step.tables().is_classic { "in a house" } else { "where it must not" };
        format!(
            "Every way to fill {} with {} repeats a digit {clash} or leaves nothing for {}: {}.",
            all(self.cells(&self.step.cells)),
            any(ways),
            any(self.cells(excluders)),
            self.effect()
        )
    }

    /// Gives `rows 1, 4 and 7` for lines of one kind.
    fn lines(self, houses: &[u16]) -> String {
        let names: Vec<String> = houses.iter().map(|&house| self.house(house.into())).collect();
        let (kinds, labels): (Vec<_>, Vec<_>) =
            names.iter().filter_map(|it| it.split_once(' ')).unzip();
        format!("{}s {}", kinds[0], all(labels))
    }
}
