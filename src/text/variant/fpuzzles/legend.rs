//! The rules of a link in words, for a player who sees what SudokuPad draws.
//!
//! Each kind of drawing gets a sentence. A clue whose drawing can be misread gets one of its own too,
//! which names its cells.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::Value;

use super::keys;
use crate::{
    grid::{Cell, Puzzle, Shape, words},
    rules::*,
    sort,
    text::variant::editor::{
        clue::{Clue, is_set, items},
        spelling::{self, Relation},
    },
};

pub(super) struct Legend {
    pub sentences: Vec<String>,
    /// The tags of lines and the inequality signs, each with the two cells between which it stands.
    pub labels: BTreeSet<([Cell; 2], String)>,
}

impl Legend {
    /// `puzzle` is what the typed keys of `json` read as.
    pub fn of(json: &Value, puzzle: &Puzzle) -> Self {
        let (rules, keys) = (puzzle.rules(), Keys { json, shape: puzzle.shape() });
        let extremes = ["maximum", "minimum"].map(|key| keys.cells(key));
        let figures =
            rules.list().iter().filter_map(|rule| Figure::of(rule, keys.shape, &extremes));
        let figures = Vec::from_iter(figures);
        let canvas = Canvas::of(&figures);
        let (mut sentences, mut listed) = (vec![rules.wording_of_houses().to_string()], Vec::new());
        let mut labels = BTreeSet::new();
        for figure in &figures {
            let own = figure.marks.iter().filter_map(|mark| canvas.label(mark));
            let is_clear = figure.marks.iter().all(|mark| canvas.is_clear(figure.rule, mark));
            labels.extend(own);
            sentences.extend(figure.legend.clone());
            if figure.legend.is_none() || !is_clear {
                listed.push(listing(figure.rule, keys.shape));
            }
        }
        sentences.extend(keys.of_cells(&figures));
        if !rules.list().contains(&StrictKropki.into()) {
            sentences.extend(keys.of_neighbours(rules.list().contains(&NonConsecutive.into())));
        }
        sentences.append(&mut listed);
        let mut said = HashSet::new();
        sentences.retain(|sentence| said.insert(sentence.clone()));
        Self { sentences, labels }
    }
}

/// SudokuPad has no letters beside its rows, and its players name a cell by two numbers.
fn named<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> String {
    words::all(cells.into_iter().map(|cell| format!("r{}c{}", cell.row() + 1, cell.column() + 1)))
}

fn listing(rule: &Rule, shape: Shape) -> String {
    match rule {
        Rule::Dot(Dot { kind: DotKind::Greater, cells: [high, low] }) => {
            format!("The digit in {} is greater than that in {}.", named([high]), named([low]))
        }
        Rule::Jigsaw(Jigsaw(regions)) => {
            let regions = Vec::from_iter(regions.iter().map(named));
            format!("Each of these regions holds every digit once: {}.", regions.join("; "))
        }
        _ => {
            format!("The {} on {}: {}.", rule.name(), named(&rule.cells(shape)), rule.demand(shape))
        }
    }
}

/// A rule as SudokuPad shows it.
struct Figure<'r> {
    rule: &'r Rule,
    marks: Vec<Mark>,
    legend: Option<String>,
}

impl<'r> Figure<'r> {
    /// There is none for a rule that is one of many behind a key: [`Keys`] speaks for those.
    fn of(rule: &'r Rule, shape: Shape, [most, least]: &[BTreeSet<Cell>; 2]) -> Option<Self> {
        let (marks, legend) = match rule {
            Rule::NoBoxes(_) | Rule::Given(_) => return None,
            Rule::Dot(Dot { kind: DotKind::Greater, cells: [high, low] })
                if (most.contains(high) && !most.contains(low))
                    || (least.contains(low) && !least.contains(high)) =>
            {
                return None;
            }
            Rule::Cage(Cage { total: None, cells }) if is_connected(cells) => {
                (rule.marks(shape), Some("Digits in a dashed cage do not repeat.".into()))
            }
            Rule::Pair(_) => return Self::of_pair(rule, shape),
            Rule::Jigsaw(jigsaw) if !jigsaw.0.iter().all(|own| is_connected(own)) => (vec![], None),
            Rule::Indexing(Indexing { axis, .. }) => {
                let (colour, named, line) = match axis {
                    Axis::Row => ("green", "row", "column"),
                    Axis::Column => ("red", "column", "row"),
                };
                let legend = format!(
                    "The digit in a {colour} cell of {named} N is the number of the {named} where N stands in its {line}."
                );
                (rule.marks(shape), Some(legend))
            }
            _ => (rule.marks(shape), rule.legend(shape)),
        };
        Some(Self { rule, marks, legend })
    }

    fn of_pair(rule: &'r Rule, shape: Shape) -> Option<Self> {
        let cells = rule.cells(shape);
        let is =
            |allows: &dyn Fn(u32, u32) -> bool| spelling::along(shape, &cells, allows) == *rule;
        let line =
            |tag: &str| Mark::Line { cells: cells.clone(), ends: Ends::Plain, tag: tag.into() };
        let (mark, legend) = match keys::sign(rule, shape) {
            Some((pair, Relation::Difference(gap))) => (
                Mark::Edge(pair, Sign::WhiteDot(Some(gap))),
                "A white dot with a number joins digits that differ by that number.".into(),
            ),
            Some((pair, Relation::Ratio(times))) => (
                Mark::Edge(pair, Sign::BlackDot(Some(times))),
                "A black dot with a number joins a digit and that multiple of it.".into(),
            ),
            _ if keys::nabner(shape, &cells) == *rule => {
                (line("N"), "Any two digits on a line marked N differ by at least 2.".into())
            }
            _ if is(&|a, b| a <= b) => (
                line("T"),
                "Digits on a line marked T rise or stay the same, from its circle.".into(),
            ),
            _ if is(&|a, b| a == b) => (
                Mark::Shade(cells.clone()),
                format!("The grey cells {} hold the same digit.", named(&cells)),
            ),
            _ => return None,
        };
        Some(Self { rule, marks: vec![mark], legend: Some(legend) })
    }
}

/// Room that a drawing takes. Two that take the same cannot both be read.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    /// An edge or a corner that has a sign, as twice its row and twice its column.
    Sign(usize, usize),
    /// The way between two cells.
    Step([Cell; 2]),
    /// A cell, among the drawings of one kind.
    Cell(&'static str, Cell),
}

/// The spots of one mark, each with whether it is a bulb or a circle, which lines may share.
fn spots(rule: &Rule, mark: &Mark) -> Vec<(Spot, bool)> {
    let in_cells = |kind, cells: &[Cell]| {
        Vec::from_iter(cells.iter().map(|&cell| (Spot::Cell(kind, cell), false)))
    };
    let path = path(mark);
    let (kind, last) = (rule.name(), path.len().saturating_sub(1));
    let is_round = |at: usize| match mark {
        Mark::Line { ends, .. } => *ends != Ends::Plain && (at == 0 || at == last),
        _ => at == 0,
    };
    match mark {
        Mark::Edge(..) | Mark::Quad { .. } => Vec::from_iter(
            points(mark).iter().map(|&(row, column)| (Spot::Sign(row, column), false)),
        ),
        Mark::Cage { cells, .. } => in_cells("cage", cells),
        Mark::Shade(cells) if matches!(rule, Rule::Indexing(_)) => in_cells("indexer", cells),
        _ => {
            let cells = (0..).zip(&path).map(|(at, &cell)| (Spot::Cell(kind, cell), is_round(at)));
            let step = |two: &[Cell]| (Spot::Step([two[0].min(two[1]), two[0].max(two[1])]), false);
            cells.chain(path.windows(2).map(step)).collect()
        }
    }
}

/// The cells through which a mark runs, if it is a line of any kind.
fn path(mark: &Mark) -> Vec<Cell> {
    match mark {
        Mark::Thermo(cells) | Mark::Line { cells, .. } => cells.clone(),
        Mark::Arrow { bulb, line } => keys::arrow_line(bulb, line),
        _ => Vec::new(),
    }
}

fn middle(a: Cell, b: Cell) -> (usize, usize) {
    (a.row() + b.row(), a.column() + b.column())
}

/// The edges and the corners that a mark covers.
fn points(mark: &Mark) -> Vec<(usize, usize)> {
    match *mark {
        Mark::Edge([a, b], _) => vec![middle(a, b)],
        Mark::Quad { corner, .. } => vec![(2 * corner.row() + 1, 2 * corner.column() + 1)],
        _ => path(mark).windows(2).map(|two| middle(two[0], two[1])).collect(),
    }
}

/// Where all the marks lie.
#[derive(Default)]
struct Canvas {
    /// How many marks take each spot, and how many of those have a bulb or a circle there.
    spots: BTreeMap<Spot, (usize, usize)>,
    /// How many cover each edge and corner.
    points: BTreeMap<(usize, usize), usize>,
}

impl Canvas {
    fn of(figures: &[Figure<'_>]) -> Self {
        let mut canvas = Self::default();
        for Figure { rule, marks, .. } in figures {
            for (spot, is_round) in marks.iter().flat_map(|mark| spots(rule, mark)) {
                let (all, round) = canvas.spots.entry(spot).or_default();
                (*all, *round) = (*all + 1, *round + usize::from(is_round));
            }
            for point in marks.iter().flat_map(points) {
                *canvas.points.entry(point).or_default() += 1;
            }
        }
        canvas
    }

    /// What we write on a mark. A line's tag stands on its first step that nothing else covers.
    fn label(&self, mark: &Mark) -> Option<([Cell; 2], String)> {
        match mark {
            // The signs are not turned, so they mean the same to a program that ignores angles.
            &Mark::Edge([high, low], Sign::Greater) => {
                let signs = if high.row() == low.row() { ["<", ">"] } else { ["∧", "∨"] };
                Some(([high.min(low), high.max(low)], signs[usize::from(high < low)].into()))
            }
            Mark::Line { cells, tag, .. } if !tag.is_empty() => {
                let mut steps = cells.windows(2).map(|two| [two[0], two[1]]);
                let step = steps.find(|&[a, b]| a.is_near(b) && self.points[&middle(a, b)] == 1)?;
                Some((step, tag.clone()))
            }
            _ => None,
        }
    }

    /// Whether a player can tell the cells and the kind of `mark` by looking.
    fn is_clear(&self, rule: &Rule, mark: &Mark) -> bool {
        let has_room = |(spot, _): &(Spot, bool)| {
            let (all, round) = self.spots[spot];
            all == 1 || all == round
        };
        // A line that jumps is drawn over cells that are not on it.
        path(mark).windows(2).all(|two| two[0].is_near(two[1]))
            && spots(rule, mark).iter().all(has_room)
            && (!matches!(mark, Mark::Line { .. }) || self.label(mark).is_some())
    }
}

/// The keys that are no rule of the puzzle's list, or stand for many.
struct Keys<'j> {
    json: &'j Value,
    shape: Shape,
}

impl Keys<'_> {
    fn clues<'k>(&'k self, key: &'k str) -> impl Iterator<Item = Clue<'k>> {
        items(&self.json[key]).iter().map(move |fields| Clue::named(key, fields, self.shape))
    }

    fn cells(&self, key: &str) -> BTreeSet<Cell> {
        let cells = |clue: Clue<'_>| clue.cell().map(|cell| vec![cell]).or_else(|_| clue.cells());
        sort::set(self.clues(key).flat_map(|clue| cells(clue).unwrap_or_default()))
    }

    fn of_cells(&self, figures: &[Figure<'_>]) -> Vec<String> {
        let mut sentences = Vec::new();
        // A thermometer, a clone and an extreme are as grey as an odd or an even cell.
        let mut covered = &self.cells("maximum") | &self.cells("minimum");
        for mark in figures.iter().flat_map(|figure| &figure.marks) {
            match mark {
                Mark::Thermo(cells) | Mark::Shade(cells) | Mark::Arrow { bulb: cells, .. } => {
                    covered.extend(cells)
                }
                Mark::Line { cells, .. } => covered.extend([cells[0], cells[cells.len() - 1]]),
                _ => {}
            }
        }
        for (key, shape, other) in [("odd", "circle", "even"), ("even", "square", "odd")] {
            let (cells, others) = (self.cells(key), self.cells(other));
            let hidden = &cells & &(&covered | &others);
            let legend = || format!("A cell with a grey {shape} holds an {key} digit.");
            sentences.extend((!cells.is_empty()).then(legend));
            let listing = || format!("The digit is {key} in {}.", named(&hidden));
            sentences.extend((!hidden.is_empty()).then(listing));
        }
        let mut grid = items(&self.json["grid"]).iter().flat_map(items);
        if grid.any(|cell| is_set(&cell["givenPencilMarks"])) {
            sentences.push("A cell that starts with small digits holds one of them.".into());
        }
        for (key, way, than) in [("maximum", "outwards", "greater"), ("minimum", "inwards", "less")]
        {
            sentences.extend(is_set(&self.json[key]).then(|| format!(
                "The digit in a grey cell with signs that point {way} is {than} than that across each sign."
            )));
        }
        let indexers = self.cells("boxindexer");
        sentences.extend((!indexers.is_empty()).then(|| format!(
            "Number the cells of each region in reading order. The digit in a blue cell at place N \
             is the place where N stands in its region. This holds for {}.",
            named(&indexers)
        )));
        sentences
    }

    /// What is asked of neighbours that have no dot, unless a rule of the list `says_consecutive`.
    fn of_neighbours(&self, says_consecutive: bool) -> Vec<String> {
        let mut barred = Vec::new();
        if self.json["nonconsecutive"] == true && !says_consecutive {
            barred.push("consecutive".into());
        }
        if items(&self.json["negative"]).iter().any(|own| own == "ratio") {
            let times = self.clues("ratio").map(|clue| clue.value().ok().flatten().unwrap_or(2));
            let mut times = sort::set(times);
            times.extend(times.is_empty().then_some(2));
            barred.push(format!("in the ratio 1 to {}", words::any(times)));
        }
        let sentence = |what| format!("Cells that share an edge with no dot are not {what}.");
        barred.into_iter().map::<String, _>(sentence).collect()
    }
}
