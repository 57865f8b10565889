//! An inspection as a row of a table, as one line, and as a page for people.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::Inspected;
use crate::{
    answer::{Answer, Solutions, boxes, count::conflict_string},
    grid::{Digit, DigitSet, Puzzle, Shape, words::join},
    logic::Rating,
    rules::Rule,
    text::{Datum, Iss, Pretty, Row, RowSink},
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
        let names = |rules: &[Rule]| self.names(rules).join("; ");
        let conflict = self.conflict.iter().flat_map(|conflict| {
            [("conflict", conflict.sentence(self.notation)), ("", conflict_string(conflict))]
        });
        let findings = self.findings(", ", " ", &names).chain(conflict);
        let label = |name: &str| name.replace("spare_rules_", "").replace("_rules", "");
        lines.extend(findings.map(|(name, value)| format!("{:<10}  {value}", label(name))));
        if let Some(candidates) = self.candidates.as_ref().filter(|it| !it[0].is_empty()) {
            let labels = candidates.iter().map(|&set| word(set, puzzle.shape(), ","));
            lines.push(Pretty::new(puzzle).showing(labels).labels(self.notation).to_string());
        }
        lines.extend(self.count_lines(puzzle.shape()));
        lines.join("\n")
    }

    /// A line for each cell that has several candidates, with the solutions behind each.
    fn count_lines(&self, shape: Shape) -> Vec<String> {
        let Some(counts) = &self.candidate_counts else { return Vec::new() };
        let entries = counts.iter().map(|counts| Vec::from_iter(count_words(counts, shape, ": ")));
        let open = Vec::from_iter(shape.cells().zip(entries).filter(|it| it.1.len() > 1));
        let Some(width) = open.iter().flat_map(|it| &it.1).map(String::len).max() else {
            return Vec::new();
        };
        let lines = open.iter().map(|(cell, entries)| {
            let entries = join(entries.iter().map(|entry| format!("{entry:<width$}")), "  ");
            format!("{:<6}  {}", self.notation.cell(*cell), entries.trim_end())
        });
        let limit = self.counts_limit().map(|limit| format!(" ({limit}+ is that many or more)"));
        let heading = format!("Solutions with each digit{}", limit.unwrap_or_default());
        std::iter::once(heading).chain(lines).collect()
    }

    /// The cutoff, if the count of some candidate has reached it.
    fn counts_limit(&self) -> Option<u64> {
        self.candidate_counts.iter().flatten().flatten().find_map(|count| match count {
            Solutions::AtLeast(limit) => Some(*limit),
            _ => None,
        })
    }

    /// The counts of each cell as one word, such as `1:12/3:1000+`.
    fn count_words(&self, gap: &str) -> Option<String> {
        let shape = self.puzzle?.shape();
        let word = |counts: &Vec<_>| match join(count_words(counts, shape, ":"), "/") {
            word if word.is_empty() => "-".into(),
            word => word,
        };
        Some(join(self.candidate_counts.as_ref()?.iter().map(word), gap))
    }

    /// The ISS string of each of the puzzle's `rules`.
    fn items(&self, rules: &[Rule]) -> Vec<String> {
        let item = |rule| Some(Iss::of_rule(rule, &self.puzzle?.rules()));
        rules.iter().filter_map(item).collect()
    }

    fn conflict_may_shrink(&self) -> bool {
        self.conflict.as_ref().is_some_and(|conflict| !conflict.is_minimal())
    }

    fn names(&self, rules: &[Rule]) -> Vec<String> {
        let name = |rule| Some(self.puzzle?.rules().name_of(rule, self.notation));
        rules.iter().filter_map(name).collect()
    }

    /// The name and the value of all that was found but the candidates and the conflict. `gap` parts
    /// the items of a list, `joint` a technique from its number of steps, and `list` words rules.
    fn findings(
        &self,
        gap: &str,
        joint: &str,
        list: &dyn Fn(&[Rule]) -> String,
    ) -> impl Iterator<Item = (&'static str, String)> {
        let or_none = |list: String| if list.is_empty() { "none".into() } else { list };
        let rules =
            self.spare_rules.as_ref().filter(|_| !self.puzzle.is_some_and(Puzzle::is_plain));
        let undecided = rules.map(|it| &it.undecided).filter(|it| !it.is_empty());
        // "None" would claim too much while some are undecided.
        let spare = rules.map(|it| &it.proved).filter(|it| !it.is_empty() || undecided.is_none());
        let findings = [
            ("clues", self.clues().map(|clues| clues.to_string())),
            ("solutions", self.solutions.as_ref().map(Solutions::to_string)),
            ("minimal", self.is_minimal().map(|it| if it { "yes" } else { "no" }.into())),
            ("redundant", self.redundant_names().map(|names| or_none(join(names, gap)))),
            ("spare_rules", spare.map(|rules| or_none(list(rules)))),
            ("spare_rules_undecided", undecided.map(|rules| list(rules))),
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
        let rules = self.spare_rules.as_ref();
        for (name, rules) in [
            ("spare_rules", rules.map(|it| self.items(&it.proved))),
            ("spare_rules_undecided", rules.map(|it| self.items(&it.undecided))),
        ] {
            row.put_either(name, &rules, || Some(join(rules.as_ref()?, " ")));
        }
        row.put("conflict", self.conflict.as_ref().map(conflict_string).as_deref());
        row.put("rating_is_floor", self.rating.map(Rating::is_floor));
        if self.conflict_may_shrink() {
            row.nest("conflict_may_shrink", &true);
        }
        if self.has_counts {
            let counts = self.candidate_counts.as_ref().map(|cells| {
                Vec::from_iter(
                    cells.iter().map(|it| Vec::<Datum>::from_iter(it.iter().map(Solutions::datum))),
                )
            });
            row.put_either("candidate_counts", &counts, || self.count_words(" "));
            if let Some(limit) = self.counts_limit() {
                row.nest("candidate_counts_limit", &limit);
            }
        }
        row.put_boxes(boxes(self.puzzle));
    }
}

/// Shows the puzzle, and then each finding as one word, `name=value`.
impl Display for Inspected<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(puzzle) = self.puzzle else { return f.write_str(self.status()) };
        puzzle.fmt(f)?;
        let last = [
            ("candidates", self.candidate_words(",")),
            ("candidate_counts", self.count_words(",")),
            ("conflict", self.conflict.as_ref().map(|it| one_word(&it.names(self.notation)))),
            ("conflict_may_shrink", self.conflict_may_shrink().then(|| "yes".into())),
        ];
        let last = last.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let names = |rules: &[Rule]| one_word(&self.names(rules));
        let mut findings = self.findings(",", ":", &names).chain(last);
        findings.try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

/// The digits of `set`, or `-` for none. Where a digit may take two figures, `gap` parts them.
fn word(set: DigitSet, shape: Shape, gap: &str) -> String {
    let gap = if *shape.numbers().end() > 9 { gap } else { "" };
    if set.is_empty() { "-".into() } else { join(set.iter().map(|it| shape.number_of(it)), gap) }
}

/// Gives `5-in-A1,cage-at-B2`. A line with a second ISS string on it would not read back as its puzzle.
fn one_word(names: &[String]) -> String {
    let word = |name: &String| name.trim_start_matches("the ").replace(',', "").replace(' ', "-");
    join(names.iter().map(word), ",")
}

/// Each digit of one cell that has solutions, then `joint`, then their number.
fn count_words(counts: &[Solutions], shape: Shape, joint: &str) -> impl Iterator<Item = String> {
    let word =
        move |(digit, count): (Digit, _)| format!("{}{joint}{count}", shape.number_of(digit));
    shape.digits().iter().zip(counts).filter(|it| *it.1 != Solutions::Exact(0)).map(word)
}

fn tally(steps: &[(&str, u64)], gap: &str, joint: &str) -> String {
    join(steps.iter().map(|(name, count)| format!("{name}{joint}{count}")), gap)
}
