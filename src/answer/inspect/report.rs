//! An inspection as a row of a table, as one line, and as a page for people.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::Inspected;
use crate::{
    answer::{Answer, Solutions, boxes},
    grid::{DigitSet, Puzzle, Shape},
    text::{Pretty, Row, RowSink},
};

/// Serialises pairs as an object that keeps their order.
struct Object<'a>(&'a [(&'static str, u64)]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl Inspected<'_> {
    /// The findings for people: a line for each, and the board with its true candidates.
    pub fn page(&self) -> String {
        let Some(puzzle) = self.puzzle else { return self.status().into() };
        let mut lines = vec![format!("Puzzle {puzzle}")];
        lines.extend(self.findings(", ", " ").map(|(name, value)| format!("{name:<10}  {value}")));
        if let Some(candidates) = self.candidates.as_ref().filter(|it| !it[0].is_empty()) {
            let labels = candidates.iter().map(|&set| word(set, puzzle.shape(), ","));
            lines.push(Pretty::new(puzzle).showing(labels).labels(self.notation).to_string());
        }
        lines.join("\n")
    }

    /// The name and the value of all that was found but the candidates. `gap` parts the items of a
    /// list, and `joint` a technique from its number of steps.
    fn findings(&self, gap: &str, joint: &str) -> impl Iterator<Item = (&'static str, String)> {
        let or_none = |list: String| if list.is_empty() { "none".into() } else { list };
        let findings = [
            ("clues", self.clues().map(|clues| clues.to_string())),
            ("solutions", self.solutions.as_ref().map(Solutions::to_string)),
            ("minimal", self.is_minimal().map(|it| if it { "yes" } else { "no" }.into())),
            ("redundant", self.redundant_names().map(|names| or_none(join(names, gap)))),
            ("symmetry", self.symmetry().map(|names| or_none(join(names, gap)))),
            ("backdoor", self.backdoor_word()),
            ("rating", self.rating.map(|rating| rating.to_string())),
            ("techniques", self.steps().map(|steps| or_none(tally(&steps, gap, joint)))),
            ("status", self.failure().map(|failure| failure.name().into())),
        ];
        findings.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    fn backdoor_word(&self) -> Option<String> {
        Some(format!("{}{}", self.backdoor?, if self.backdoor_is_floor { "+" } else { "" }))
    }

    fn clues(&self) -> Option<u64> {
        self.puzzle.map(|puzzle| puzzle.givens().clue_count() as u64)
    }

    fn redundant_names(&self) -> Option<Vec<String>> {
        Some(self.redundant.as_ref()?.iter().map(|&cell| self.notation.cell(cell)).collect())
    }

    fn steps(&self) -> Option<Vec<(&'static str, u64)>> {
        Some(self.techniques.as_ref()?.iter().map(|(it, &count)| (it.name(), count)).collect())
    }

    /// The candidates of each cell as one word.
    fn candidate_words(&self, gap: &str) -> Option<String> {
        let shape = self.puzzle?.shape();
        Some(join(self.candidates.as_ref()?.iter().map(|&set| word(set, shape, "/")), gap))
    }
}

impl Row for Inspected<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        row.put("puzzle", self.puzzle);
        row.put("clues", self.clues());
        row.put("solutions", self.solutions.as_ref().map(Solutions::datum));
        row.put("minimal", self.is_minimal());
        let (redundant, symmetry) = (self.redundant_names(), self.symmetry());
        row.put_either("redundant", &redundant, || Some(join(redundant.as_ref()?, " ")));
        row.put_either("symmetry", &symmetry, || Some(join(symmetry.as_ref()?, " ")));
        let shape = self.puzzle.map(Puzzle::shape).unwrap_or_default();
        let digits = |set: &DigitSet| Vec::from_iter(set.iter().map(|it| shape.number_of(it)));
        let candidates = self.candidates.as_ref().map(|it| Vec::from_iter(it.iter().map(digits)));
        row.put_either("candidates", &candidates, || self.candidate_words(" "));
        let exact = self.backdoor.filter(|_| !self.backdoor_is_floor);
        row.put_either("backdoor", &exact, || self.backdoor_word());
        if self.backdoor_is_floor {
            row.nest("backdoor_at_least", &self.backdoor);
        }
        row.put("rating", self.rating);
        let steps = self.steps();
        let object = steps.as_deref().map(Object);
        row.put_either("techniques", &object, || Some(tally(steps.as_ref()?, " ", ":")));
        row.put("status", self.status());
        row.put_boxes(boxes(self.puzzle));
    }
}

/// Shows the puzzle, and then each finding as one word, `name=value`.
impl Display for Inspected<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(puzzle) = self.puzzle else { return f.write_str(self.status()) };
        puzzle.fmt(f)?;
        let candidates = self.candidate_words(",").map(|words| ("candidates", words));
        let mut findings = self.findings(",", ":").chain(candidates);
        findings.try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

/// The digits of `set`, or `-` for none. Where a digit may take two figures, `gap` parts them.
fn word(set: DigitSet, shape: Shape, gap: &str) -> String {
    let gap = if *shape.numbers().end() > 9 { gap } else { "" };
    if set.is_empty() { "-".into() } else { join(set.iter().map(|it| shape.number_of(it)), gap) }
}

fn join(items: impl IntoIterator<Item: Display>, gap: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(gap)
}

fn tally(steps: &[(&str, u64)], gap: &str, joint: &str) -> String {
    join(steps.iter().map(|(name, count)| format!("{name}{joint}{count}")), gap)
}
