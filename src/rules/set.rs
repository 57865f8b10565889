//! All the rules of one puzzle.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use super::{
    Geometry, Mark, NoBoxes, Rule,
    constraint::Constraint,
    houses,
    kind::{Compiler, Fault},
};
use crate::{
    grid::{PuzzleError, Shape, words::counted},
    sort,
};

/// The largest size at which there are variants.
#[doc(hidden)]
pub const MAX_SIZE: usize = 16;
/// The most rules that a puzzle may have.
#[doc(hidden)]
pub const MAX_RULES: usize = 10_000;
/// The most cells that one rule may list.
#[doc(hidden)]
pub const MAX_CELLS_IN_RULE: usize = 512;
/// The most houses that rules may add. Some engines compare each with every other.
const MAX_HOUSES: usize = 500;
/// The most [bulk](Constraint::bulk) that a puzzle's constraints may have: some tens of megabytes.
const MAX_BULK: usize = 2_000_000;

/// A board's rows, columns and boxes, and any rules beside them. Clones share their data.
///
/// The rules are kept in one fixed order and form, so equal sets compare equal however they were given.
#[derive(Clone)]
pub struct Rules(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    shape: Shape,
    list: Vec<Rule>,
    /// For each rule, its constraints.
    constraints: Vec<Vec<Constraint>>,
    geometry: OnceLock<Arc<Geometry>>,
    /// For each cell, the box or jigsaw region that is walled around it.
    pub regions: OnceLock<Vec<Option<usize>>>,
}

impl Rules {
    /// Rows, columns and boxes alone. A shape that has no boxes gets [`NoBoxes`].
    pub fn classic(shape: Shape) -> Self {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static BY_BOX: [[OnceLock<Rules>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        let new = || Self::new(shape, []).expect("every board takes the empty list");
        BY_BOX[shape.box_rows()][shape.box_columns()].get_or_init(new).clone()
    }

    /// The classic rules, and these.
    pub fn new(shape: Shape, rules: impl IntoIterator<Item = Rule>) -> Result<Self, PuzzleError> {
        let mut list: Vec<Rule> = rules.into_iter().take(MAX_RULES + 1).collect();
        if list.len() > MAX_RULES {
            return Err(PuzzleError::TooManyRules(MAX_RULES));
        } else if !list.is_empty() && shape.size() > MAX_SIZE {
            return Err(PuzzleError::VariantSize(shape));
        }
        list.iter_mut().try_for_each(|rule| {
            let checked = normalise(rule, shape);
            checked.map_err(|fault| PuzzleError::MalformedRule { rule: rule.name(), fault })
        })?;
        list.extend((!shape.has_boxes()).then_some(Rule::from(NoBoxes)));
        sort::ascending(&mut list);
        list.dedup();
        let (mut bulk, mut houses) = (0, 0);
        let is_house = |it: &&Constraint| it.is_distinct() && it.cells().len() == shape.size();
        let compile = |rule: &Rule| {
            let mut compiler = Compiler { shape, rules: &list, constraints: Vec::new() };
            rule.constrain(&mut compiler);
            bulk += compiler.constraints.iter().map(Constraint::bulk).sum::<usize>();
            houses += compiler.constraints.iter().filter(is_house).count();
            if bulk > MAX_BULK || houses > MAX_HOUSES {
                Err(PuzzleError::RulesTooLarge)
            } else {
                Ok(compiler.constraints)
            }
        };
        let constraints = list.iter().map(compile).collect::<Result<_, _>>()?;
        let (geometry, regions) = Default::default();
        Ok(Self(Arc::new(Compiled { shape, list, constraints, geometry, regions })))
    }

    /// These rules and one more. For many, [`Rules::with_all`] is faster.
    pub fn with(&self, rule: impl Into<Rule>) -> Result<Self, PuzzleError> {
        self.with_all([rule.into()])
    }

    /// These rules and those.
    pub fn with_all(&self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, PuzzleError> {
        Self::new(self.shape(), self.list().iter().cloned().chain(rules))
    }

    /// The board that the rules are for.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Whether rows, columns and boxes are all there is.
    pub fn is_classic(&self) -> bool {
        self.0.list.is_empty()
    }

    /// Whether the shape's boxes must hold each digit once.
    pub fn has_boxes(&self) -> bool {
        !self.list().contains(&NoBoxes.into())
    }

    /// The rules beside the classic ones.
    pub fn list(&self) -> &[Rule] {
        &self.0.list
    }

    /// What to draw, beside the walls.
    pub fn marks(&self) -> Vec<Mark> {
        self.list().iter().flat_map(|rule| rule.marks(self.shape())).collect()
    }

    /// The rules in words, for a player who sees the walls and the [marks](Rules::marks): first the
    /// houses, then a sentence for each kind of mark, and one for each rule that has no drawing.
    pub fn sentences(&self) -> Vec<String> {
        let houses = if self.has_boxes() { "row, column and box" } else { "row and column" };
        let size = self.shape().size();
        let mut sentences = vec![format!("Each {houses} holds the digits 1 to {size} once.")];
        let mut said = std::collections::HashSet::new();
        for rule in self.list().iter().filter(|rule| !matches!(rule, Rule::NoBoxes(_))) {
            let sentence = self.legend(rule).unwrap_or_else(|| rule.sentence(self.shape()));
            sentences.extend(said.insert(sentence.clone()).then_some(sentence));
        }
        sentences
    }

    fn legend(&self, rule: &Rule) -> Option<String> {
        match rule {
            // Where the walls show something else, its regions have to be spelt out.
            Rule::Jigsaw(jigsaw) if !self.walls_show(jigsaw) => Some(jigsaw.listing()),
            _ => rule.describe(self.shape()).legend,
        }
    }

    /// Each rule of the [list](Rules::list), with its constraints.
    pub(crate) fn compiled(&self) -> impl Iterator<Item = (&Rule, &[Constraint])> + Clone {
        self.list().iter().zip(self.0.constraints.iter().map(Vec::as_slice))
    }

    /// The constraints of all the rules beside the classic ones.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = &Constraint> + Clone {
        self.0.constraints.iter().flatten()
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        self.0.geometry.get_or_init(|| Arc::new(houses::geometry(self)))
    }
}

fn normalise(rule: &mut Rule, shape: Shape) -> Result<(), Fault> {
    let (fewest, cells) = (rule.normalise(shape)?, rule.cells(shape));
    if cells.len() < fewest {
        Err(format!("needs at least {}", counted(fewest, "cell")))
    } else if cells.len() > MAX_CELLS_IN_RULE {
        Err(format!("has too many cells: the limit is {MAX_CELLS_IN_RULE}"))
    } else if let Some(cell) = cells.into_iter().find(|&cell| !shape.contains(cell)) {
        let (row, column) = (cell.row() + 1, cell.column() + 1);
        Err(format!("names R{row}C{column}, which is off the {shape} board"))
    } else {
        Ok(())
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.shape(), self.list()) == (other.shape(), other.list())
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape(), self.list()).hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.shape()).field(&self.list()).finish()
    }
}
