//! All the rules of one puzzle.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use super::{
    Geometry, House, Mark, NoBoxes, Phrase, Rule, Wording,
    compiler::{Compiler, RuleList, index_set},
    constraint::{Constraint, Index},
    houses,
    layers::Layers,
    limits::{MAX_HOUSES, MAX_RULES, MAX_SIZE},
};
use crate::{
    grid::{Board, Digit, PuzzleError, Shape},
    sort,
};

/// A board's rows, columns and boxes, and any rules beside them. Clones share their data.
///
/// The rules are kept in one fixed order and form, so equal sets compare equal however they were given.
#[derive(Clone)]
pub struct Rules(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    shape: Shape,
    list: Vec<Rule>,
    layers: Layers,
    /// For each rule, its constraints. Last come the rows, columns and boxes that are too short to be
    /// houses.
    constraints: Vec<Vec<Constraint>>,
    /// Pairs of cells, each with a flag that tells whether they hold one digit.
    equalities: Vec<([Index; 2], Index)>,
    geometry: OnceLock<Arc<Geometry>>,
    /// For each cell, the box or jigsaw region that is walled around it.
    pub regions: OnceLock<Vec<Option<usize>>>,
}

impl Rules {
    /// Rows, columns and boxes alone. A shape that has no boxes gets [`NoBoxes`].
    pub fn classic(shape: Shape) -> Self {
        if shape.is_regular() {
            return Self::of_regular(shape).clone();
        }
        static SAMURAI: OnceLock<Rules> = OnceLock::new();
        let new = || Self::bare(shape);
        if shape == Shape::SAMURAI { SAMURAI.get_or_init(new).clone() } else { new() }
    }

    /// The classic rules of a regular shape, which all threads share. To clone them for each of many
    /// puzzles makes the threads contend for their reference count.
    pub(super) fn of_regular(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static BY_BOX: [[OnceLock<Rules>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        BY_BOX[shape.box_rows()][shape.box_columns()].get_or_init(|| Self::bare(shape))
    }

    /// Does [`Rules::new`] for the empty list. A program with only this links no kind of rule.
    fn bare(shape: Shape) -> Self {
        let list = Vec::from_iter((!shape.has_boxes()).then_some(Rule::from(NoBoxes)));
        let layers = Layers::of_board(shape.rows(), shape.columns());
        let mut constraints = Vec::from_iter(list.iter().map(|_| Vec::new()));
        constraints.push(short_lines(shape, list.is_empty(), &layers));
        Self::assemble(shape, list, layers, constraints, Vec::new())
    }

    /// The classic rules, and these.
    pub fn new(shape: Shape, rules: impl IntoIterator<Item = Rule>) -> Result<Self, PuzzleError> {
        let list: Vec<Rule> = rules.into_iter().take(MAX_RULES + 1).collect();
        if list.len() > MAX_RULES {
            return Err(PuzzleError::TooManyRules(MAX_RULES));
        }
        Self::of_list(shape, list)
    }

    /// Does [`Rules::new`], with no limit on the number of rules.
    pub(super) fn of_list(shape: Shape, mut list: Vec<Rule>) -> Result<Self, PuzzleError> {
        if !list.is_empty() && shape.size() > MAX_SIZE {
            return Err(PuzzleError::VariantSize(shape));
        } else if let Some(rule) = list.first().filter(|_| shape == Shape::SAMURAI) {
            return Err(PuzzleError::SamuraiRule(rule.name()));
        }
        list.extend((!shape.has_boxes()).then_some(Rule::from(NoBoxes)));
        let layers = layers_of(&mut list, shape)?;
        let (mut compiler, mut houses) = (Compiler::new(shape, &list, layers), 0);
        let is_house = |it: &&Constraint| it.is_distinct() && it.cells().len() == shape.size();
        let mut constraints = Vec::with_capacity(list.len() + 1);
        for rule in &list {
            let own = rule.compile(&mut compiler)?;
            houses += own.iter().filter(is_house).count();
            if houses > MAX_HOUSES {
                return Err(PuzzleError::RulesTooLarge);
            }
            constraints.push(own);
        }
        constraints.push(short_lines(shape, list.has_boxes(), &compiler.layers));
        let Compiler { layers, equalities, .. } = compiler;
        Ok(Self::assemble(shape, list, layers, constraints, equalities))
    }

    fn assemble(
        shape: Shape,
        list: Vec<Rule>,
        layers: Layers,
        constraints: Vec<Vec<Constraint>>,
        equalities: Vec<([Index; 2], Index)>,
    ) -> Self {
        let (geometry, regions) = Default::default();
        Self(Arc::new(Compiled { shape, list, layers, constraints, equalities, geometry, regions }))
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

    /// Whether the board is regular, and rows, columns and boxes are all there is.
    pub fn is_classic(&self) -> bool {
        self.0.list.is_empty() && self.shape().is_regular()
    }

    /// Whether the shape's boxes must hold each digit once.
    pub fn has_boxes(&self) -> bool {
        self.0.list.has_boxes()
    }

    /// The rules beside the classic ones.
    pub fn list(&self) -> &[Rule] {
        &self.0.list
    }

    /// The names of the extra cells that the rules add, such as `VA1`, in the order in which a
    /// solution has [their values](Board::extras).
    pub fn extra_names(&self) -> Vec<String> {
        self.layers().extras().map(|cell| self.layers().name(cell)).collect()
    }

    /// The name of each extra cell, and the [number](Shape::number_of) that `solution` has there.
    pub fn vars(&self, solution: &Board) -> Vec<(String, Option<u32>)> {
        let number = |&value| Digit::new(value).map(|digit| self.shape().number_of(digit));
        self.extra_names().into_iter().zip(solution.extras().iter().map(number)).collect()
    }

    /// The first rule that adds extra cells, if any does.
    pub fn rule_with_extras(&self) -> Option<&Rule> {
        self.list().iter().find(|rule| !rule.layers(self.shape()).is_empty())
    }

    /// What to draw, beside the walls.
    pub fn marks(&self) -> Vec<Mark> {
        self.list().iter().flat_map(|rule| rule.marks(self.shape())).collect()
    }

    /// The rules in words, for a player who sees the walls and the [marks](Rules::marks): first the
    /// houses, then a sentence for each kind of mark, and one for each rule that has no drawing.
    pub fn sentences(&self) -> Vec<String> {
        self.wordings().iter().map(|(wording, _)| wording.to_string()).collect()
    }

    /// The same in any language, each with the first rule that it speaks of.
    pub(crate) fn wordings(&self) -> Vec<(Wording, Option<&Rule>)> {
        let mut wordings = vec![(self.wording_of_houses(), None)];
        let mut said = std::collections::HashSet::new();
        for rule in self.list().iter().filter(|rule| !matches!(rule, Rule::NoBoxes(_))) {
            let wording = self.legend(rule).unwrap_or_else(|| rule.wording(self.shape()));
            wordings.extend(said.insert(wording.clone()).then_some((wording, Some(rule))));
        }
        wordings
    }

    pub(crate) fn wording_of_houses(&self) -> Wording {
        let (first, last) = self.shape().numbers().into_inner();
        let (whole, short) = match self.has_boxes() {
            true => (Phrase::Houses, Phrase::ShortHouses),
            false => (Phrase::HousesNoBoxes, Phrase::ShortHousesNoBoxes),
        };
        if !self.shape().has_lines() {
            Phrase::AnyDigit.with(first).with(last)
        } else if self.shape() == Shape::SAMURAI {
            Phrase::Samurai.with(Phrase::Digits.with(first).with(last))
        } else if self.0.constraints.last().is_some_and(|short_lines| !short_lines.is_empty()) {
            short.with(first).with(last)
        } else {
            whole.with(Phrase::Digits.with(first).with(last))
        }
    }

    fn legend(&self, rule: &Rule) -> Option<Wording> {
        match rule {
            // Where the walls show something else, its regions have to be spelt out.
            Rule::Jigsaw(jigsaw) if !self.walls_show(jigsaw) => Some(jigsaw.listing(self.shape())),
            _ => rule.describe(self.shape()).legend,
        }
    }

    /// Each rule of the [list](Rules::list), with its constraints.
    pub(crate) fn compiled(&self) -> impl Iterator<Item = (&Rule, &[Constraint])> + Clone {
        self.list().iter().zip(self.0.constraints.iter().map(Vec::as_slice))
    }

    /// All the constraints beside the rows, columns and boxes that are houses.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = &Constraint> + Clone {
        self.0.constraints.iter().flatten()
    }

    /// The constraints that `rule` would add to these. It must be normalised, and need no hidden cell.
    pub(crate) fn constraints_of(&self, rule: &Rule) -> Result<Vec<Constraint>, PuzzleError> {
        rule.compile(&mut Compiler::new(self.shape(), &self.0.list, self.layers().clone()))
    }

    pub(crate) fn layers(&self) -> &Layers {
        &self.0.layers
    }

    /// Pairs of cells, each with a hidden flag that tells whether they hold one digit.
    pub(crate) fn equalities(&self) -> &[([Index; 2], Index)] {
        &self.0.equalities
    }

    /// The board of holes that a solution fills, extra cells included.
    #[inline]
    pub(crate) fn blank(&self) -> Board {
        Board::with_extras(self.shape(), self.layers().shown_count() - self.shape().cell_count())
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        self.0.geometry.get_or_init(|| Arc::new(houses::geometry(self)))
    }
}

/// The rows, columns and boxes that are too short to hold every digit.
fn short_lines(shape: Shape, has_boxes: bool, layers: &Layers) -> Vec<Constraint> {
    let mut lines = if shape.is_regular() { Vec::new() } else { House::classic(shape, has_boxes) };
    lines.retain(|line| line.cells().len() < shape.size());
    lines.iter().map(|line| Constraint::Distinct(index_set(layers, line.cells()))).collect()
}

/// Normalises `rules`, and lays out the board and their extra cells.
pub(crate) fn layers_of(rules: &mut Vec<Rule>, shape: Shape) -> Result<Layers, PuzzleError> {
    let malformed = |rule: &Rule, fault| PuzzleError::MalformedRule { rule: rule.name(), fault };
    for rule in rules.iter_mut() {
        rule.normalise(shape).map_err(|fault| malformed(rule, fault))?;
    }
    sort::ascending(rules);
    rules.dedup();
    let own = |rule| Rule::layers(rule, shape).into_iter().map(move |layer| (rule, layer));
    let mut extras = Vec::from_iter(rules.iter().flat_map(own));
    sort::by(&mut extras, |a, b| a.1.name.cmp(&b.1.name));
    let mut layers = Layers::of_board(shape.rows(), shape.columns());
    for (rule, layer) in extras {
        layers.add(layer).map_err(|fault| malformed(rule, fault))?;
    }
    Ok(layers)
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
