//! Alternatives.

use super::prelude::*;

/// All the rules of one of these lists hold, or of several. None may be a rule of the whole board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Or(pub Vec<Vec<Rule>>);

impl Kind for Or {
    const NAME: &str = "choice of rules";
    const MOST_CELLS: usize = layers::MAX_SHOWN_CELLS;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        Vec::from_iter(sort::set(self.0.iter().flatten().flat_map(|rule| rule.cells(shape))))
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        for rules in &mut self.0 {
            for rule in rules.iter_mut() {
                ensure(rule.is_local(), format_args!("cannot hold the {}", rule.name()))?;
                let checked = rule.normalise(shape);
                checked.map_err(|fault| {
                    format!("holds one that is malformed: the {} {fault}", rule.name())
                })?;
            }
            sort::ascending(rules);
            rules.dedup();
        }
        sort::ascending(&mut self.0);
        self.0.dedup();
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        to.any_of(self.0.len(), &|to, at| {
            self.0[at].iter().for_each(|rule| to.add(|to| rule.constrain(to)))
        });
    }

    fn describe(&self, shape: Shape) -> Description {
        let clause = |rule: &Rule| {
            Wording::Listed(Box::new(Listed { is_clause: true, ..rule.listed(shape) }))
        };
        let lists = self.0.iter().map(|rules| Wording::all(rules.iter().map(clause)));
        Description::new(Phrase::OrListed.with(Wording::groups(lists)))
    }
}
