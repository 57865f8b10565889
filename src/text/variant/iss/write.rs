//! From a puzzle to an ISS string.

use std::{collections::BTreeMap, fmt::Display, slice::from_ref};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{NO_REGION, key, nfa};
use crate::{
    grid::{Cell, Digit, DigitSet, Shape},
    rules::{layers::Layers, *},
    text::variant::boxes,
};

pub(super) fn puzzle(puzzle: &Puzzle) -> String {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let (mut items, writer) = (String::new(), Writer { shape, layers: rules.layers() });
    // ISS knows only the usual boxes, so any others go as regions.
    let has_odd_boxes = shape.is_classic() && Shape::of_variant_size(shape.size()) != Ok(shape);
    if has_odd_boxes && rules.has_boxes() {
        let boxes = Jigsaw(boxes::of(shape));
        items = [NoBoxes.into(), boxes.into()].map(|boxes| writer.rule(&boxes, &[])).concat();
    }
    // Each automaton is written once, with all its lines.
    let mut machines = BTreeMap::<&Automaton, String>::new();
    for each in rules.list() {
        let spelt_out = match each {
            Rule::Machine(machine) => {
                *machines.entry(&machine.automaton).or_default() += &writer.lines_of(machine);
                continue;
            }
            Rule::Windoku(_) if has_odd_boxes => Windoku::windows(shape),
            Rule::DisjointSets(_) if has_odd_boxes => DisjointSets::sets(shape),
            _ => {
                items += &writer.rule(each, rules.list());
                continue;
            }
        };
        items.extend(spelt_out.iter().map(|cells| writer.item("AllDifferent", cells)));
    }
    for (automaton, lines) in machines {
        items += &format!(".NFA~{}{lines}", nfa::encode(automaton, shape.size()));
    }
    // With a single digit, no givens can leave a cell none.
    let is_void = |digits: DigitSet| digits == DigitSet::EMPTY && shape.size() == 1;
    for (cell, _) in shape.cells().zip(puzzle.allowed_sets()).filter(|own| is_void(own.1)) {
        items += &writer.item("Sum~-1", &[cell]);
    }
    let start = items.len();
    items.reserve(puzzle.clue_count() * "~R1C1_1".len() + 1);
    for (index, digits) in puzzle.allowed_sets().enumerate() {
        if digits != shape.digits() && !is_void(digits) {
            push_given(shape.cell_at(index), digits, shape, &mut items);
        }
    }
    if items.len() > start {
        items.insert(start, '.');
    }
    if shape == Shape::CLASSIC && !items.is_empty() { items } else { layout(shape) + &items }
}

/// An item on each line, indented within an `Or` or an `And`.
pub(super) fn lines(whole: &Puzzle) -> String {
    let (mut lines, mut depth) = (String::new(), 0);
    for item in puzzle(whole).split('.').skip(1) {
        depth -= usize::from(item == "End");
        let indent = "  ".repeat(depth);
        match item.strip_prefix('~') {
            Some(givens) => lines.extend(givens.split('~').map(|it| format!("{indent}.~{it}\n"))),
            None => lines += &format!("{indent}.{item}\n"),
        }
        depth += usize::from(matches!(item, "Or" | "And"));
    }
    lines
}

pub(super) fn rule(rule: &Rule, rules: &Rules) -> String {
    Writer { shape: rules.shape(), layers: rules.layers() }.rule(rule, &[])
}

fn layout(shape: Shape) -> String {
    let (longer, (first, last)) = (shape.rows().max(shape.columns()), shape.numbers().into_inner());
    let digits = match (first, shape.has_lines()) {
        (1, true) if last as usize == longer => String::new(),
        (_, true) => format!("~{first}-{last}"),
        (_, false) => format!("~{first}-{last}~Raw"),
    };
    // Without a size of region, the windows of a Windoku would be as large as there are digits.
    let is_usual = !shape.has_lines() || [shape.region_size(), shape.size()] == [longer; 2];
    let regions =
        if is_usual { String::new() } else { format!(".RegionSize~{}", shape.region_size()) };
    format!(".Shape~{shape}{digits}{regions}")
}

fn push_given(cell: Cell, digits: DigitSet, shape: Shape, out: &mut String) {
    let mut push = |digits: DigitSet| {
        out.extend(['~', 'R', symbol(cell.row() + 1), 'C', symbol(cell.column() + 1)]);
        for value in digits.iter().map(|digit| shape.number_of(digit) as usize) {
            out.push('_');
            out.extend((value > 9).then(|| symbol(value / 10)));
            out.push(symbol(value % 10));
        }
    };
    match digits {
        // Repeats intersect, which is the one way to say that no digit is left.
        DigitSet::EMPTY => (0..2).for_each(|index| push(DigitSet::only(Digit::from_index(index)))),
        digits => push(digits),
    }
}

struct Writer<'r> {
    shape: Shape,
    layers: &'r Layers,
}

impl Writer<'_> {
    /// The items of `rule`, which stands in the sorted list `all`.
    fn rule(&self, rule: &Rule, all: &[Rule]) -> String {
        let head = match rule {
            Rule::NoBoxes(_) if !self.shape.has_boxes() => return String::new(),
            Rule::NoBoxes(_) => "NoBoxes".into(),
            Rule::Jigsaw(jigsaw) => return format!(".Jigsaw~{}", labels(jigsaw, self.shape)),
            Rule::Diagonal(Diagonal::Falling) => return ".Diagonal~-1".into(),
            Rule::Diagonal(Diagonal::Rising) => return ".Diagonal~1".into(),
            Rule::Windoku(_) => "Windoku".into(),
            Rule::DisjointSets(_) => "DisjointSets".into(),
            Rule::AntiKnight(_) => "AntiKnight".into(),
            Rule::AntiKing(_) => "AntiKing".into(),
            Rule::NonConsecutive(_) => "AntiConsecutive".into(),
            Rule::StrictKropki(_) => "StrictKropki".into(),
            Rule::StrictXv(_) => "StrictXV".into(),
            Rule::AllDifferent(_) => "AllDifferent".into(),
            Rule::Cage(cage) => format!("Cage~{}", cage.total.unwrap_or(0)),
            // ISS has no such item, so it goes as the machine that tests it.
            Rule::ArithmeticCage(cage) => {
                let key = nfa::encode(&cage.automaton(self.shape), self.shape.size());
                format!("NFA~{key}~_{}{}", cage.operation.result_name(), cage.target)
            }
            Rule::Thermo(_) => "Thermo".into(),
            Rule::Arrow(arrow) => return self.arrow(arrow),
            Rule::DoubleArrow(_) => "DoubleArrow".into(),
            Rule::Renban(_) => "Renban".into(),
            Rule::Palindrome(_) => "Palindrome".into(),
            Rule::Whisper(whisper) => format!("Whisper~{}", whisper.gap),
            Rule::Between(_) => "Between".into(),
            Rule::Lockout(lockout) => format!("Lockout~{}", lockout.gap),
            Rule::Zipper(_) => "Zipper".into(),
            Rule::Modular(modular) => format!("Modular~{}", modular.modulus),
            Rule::Entropic(_) => "Entropic".into(),
            Rule::RegionSumLine(_) => "RegionSumLine".into(),
            Rule::Dot(dot) => match dot.kind {
                DotKind::White => "WhiteDot".into(),
                DotKind::Black => "BlackDot".into(),
                DotKind::X => "X".into(),
                DotKind::V => "V".into(),
                DotKind::Greater => "GreaterThan".into(),
            },
            Rule::Quad(quad) if is_replaced(rule, all) => {
                format!("ContainAtLeast~{}", joined(&quad.digits, "_"))
            }
            Rule::Quad(quad) => {
                return format!(
                    ".Quad~{}~{}",
                    cell_name(quad.corner, self.layers),
                    joined(&quad.digits, "~")
                );
            }
            // Two clues in one place ask for different values, which no grid can give.
            _ if is_replaced(rule, all) => return ".Sum~-1~R1C1".into(),
            Rule::Sandwich(clue) => return format!(".Sandwich~{}~{}", clue.total, line(clue.edge)),
            Rule::XSum(clue) => return outside("XSum", clue.edge, clue.total),
            Rule::Skyscraper(clue) => return outside("Skyscraper", clue.edge, clue.count),
            Rule::LittleKiller(clue) => {
                return self.item(format!("LittleKiller~{}", clue.total), &[clue.start]);
            }
            Rule::Indexing(Indexing { axis: Axis::Row, .. }) => "Indexing~R".into(),
            Rule::Indexing(Indexing { axis: Axis::Column, .. }) => "Indexing~C".into(),
            Rule::Contains(group) => {
                let name = if group.is_exact { "ContainExact" } else { "ContainAtLeast" };
                format!("{name}~{}", joined(&group.digits, "_"))
            }
            Rule::Sum(sum) => return self.sum(sum.total, sum.terms.iter().copied()),
            Rule::Pair(pair) => return self.pair(pair),
            Rule::AntiTaxicab(_) => "AntiTaxicab".into(),
            Rule::GlobalEntropy(_) => "GlobalEntropy".into(),
            Rule::GlobalMod(_) => "GlobalMod".into(),
            Rule::DutchFlatmates(_) => "DutchFlatmates".into(),
            Rule::RegionSameValues(_) => "RegionSameValues".into(),
            Rule::Doppelganger(_) => "Doppelganger".into(),
            Rule::ChaosConstruction(_) => "ChaosConstruction".into(),
            Rule::Var(Var { name, label, count, columns, .. }) => {
                match columns == &self.shape.columns() {
                    true => format!("Var~{name}~{}~{count}", escaped(label)),
                    false => format!("Var~{name}~{}~{}x{columns}", escaped(label), count / columns),
                }
            }
            Rule::RellikCage(cage) => format!("RellikCage~{}", cage.total),
            Rule::EqualityCage(_) => "EqualityCage".into(),
            Rule::Lunchbox(lunchbox) => format!("Lunchbox~{}", lunchbox.total),
            Rule::LookAndSay(cage) => {
                format!("LookAndSay~{}", joined(cage.counts.iter().flat_map(|it| [it.0, it.1]), ""))
            }
            Rule::SumLine(line) => {
                let end = if line.is_loop { "~LOOP" } else { "" };
                return self.item(format!("SumLine~{}", line.total), &line.cells) + end;
            }
            Rule::EqualSum(groups) => return format!(".EqualSum{}", self.segments(&groups.0)),
            Rule::SameValues(groups) => format!("SameValues~{}", groups.0.len()),
            Rule::CountingCircles(_) => "CountingCircles".into(),
            Rule::CountDistinct(_) => "CountDistinct".into(),
            Rule::ValueIndexing(_) => "ValueIndexing".into(),
            Rule::HiddenSkyscraper(clue) => {
                return outside("HiddenSkyscraper", clue.edge, clue.digit);
            }
            Rule::NumberedRoom(clue) => return outside("NumberedRoom", clue.edge, clue.digit),
            Rule::FullRank(clue) => return outside("FullRank", clue.edge, clue.rank),
            Rule::FullRankTies(FullRankTies::None) => "FullRankTies~none".into(),
            Rule::FullRankTies(FullRankTies::Any) => "FullRankTies~any".into(),
            Rule::ConnectedValues(ConnectedValues { layer, digits, size }) => {
                let group = self.layers.get(*layer).map_or("", |layer| &layer.name);
                let size = size.map(|size| format!("~{size}")).unwrap_or_default();
                format!("ConnectedValues~{group}~{}{size}", joined(digits, "_"))
            }
            Rule::ChaosArrow(it) => {
                return self.chaos("ChaosArrow", it.control, it.counts_first, &it.arms);
            }
            Rule::ChaosCount(it) => {
                return self.chaos("ChaosCount", it.control, it.counts_first, from_ref(&it.cells));
            }
            Rule::Regex(regex) => format!("Regex~{}", key::encode_text(&regex.pattern)),
            Rule::Machine(machine) => {
                let key = nfa::encode(&machine.automaton, self.shape.size());
                return format!(".NFA~{key}{}", self.lines_of(machine));
            }
            Rule::Given(Given { cell, digits }) => return self.given(*cell, digits),
            Rule::Or(or) => {
                return format!(
                    ".Or{}.End",
                    String::from_iter(or.0.iter().map(|it| self.all_of(it)))
                );
            }
        };
        self.item(head, &rule.cells(self.shape))
    }

    /// One item that holds just if all of `rules` do.
    fn all_of(&self, rules: &[Rule]) -> String {
        let items = String::from_iter(rules.iter().map(|rule| self.rule(rule, rules)));
        let is_one =
            rules.len() == 1 && (matches!(rules[0], Rule::Or(_)) || items.rfind('.') == Some(0));
        if is_one { items } else { format!(".And{items}.End") }
    }

    fn given(&self, cell: Cell, digits: impl IntoIterator<Item: Display>) -> String {
        format!(".~{}_{}", cell_name(cell, self.layers), joined(digits, "_"))
    }

    fn lines_of(&self, machine: &Machine) -> String {
        format!("~_{}{}", escaped(&machine.name), self.segments(&machine.segments))
    }

    fn chaos(&self, kind: &str, control: Cell, counts_first: bool, lists: &[Vec<Cell>]) -> String {
        let labels =
            |cells: &Vec<Cell>| cells.iter().copied().map(ChaosConstruction::label).collect();
        let labels = self.segments(&Vec::from_iter(lists.iter().map(labels)));
        format!("{}~{}{labels}", self.item(kind, &[control]), u8::from(!counts_first))
    }

    fn arrow(&self, arrow: &Arrow) -> String {
        let cells = [&arrow.bulb[..], &arrow.line].concat();
        match arrow.bulb.len() {
            1 => self.item("Arrow", &cells),
            len @ (2 | 3) if arrow.bulb.is_sorted() => {
                self.item(format!("PillArrow~{len}"), &cells)
            }
            _ => {
                let (first, last) = self.shape.numbers().into_inner();
                let decimals = arrow.bulb[1..].iter().filter(|_| last > 9);
                let decimals = decimals.map(|&cell| self.given(cell, first..=9));
                self.sum(0, arrow.terms()) + &decimals.collect::<String>()
            }
        }
    }

    fn sum(&self, total: i32, terms: impl Iterator<Item = (Cell, i32)>) -> String {
        let (cells, weights): (Vec<Cell>, Vec<i32>) = terms.unzip();
        if weights.iter().all(|&weight| weight == 1) {
            return self.item(format!("Sum~{total}"), &cells);
        }
        self.item(format!("Sum~{total}_=_{}", joined(weights, "_")), &cells)
    }

    fn pair(&self, pair: &Pair) -> String {
        let (key, cells) = (key::encode(&pair.table, self.shape.size()), &pair.cells);
        if !pair.is_all_pairs {
            self.item(format!("Pair~{key}~_"), cells)
        } else if pair.table == pair.table.reversed() {
            self.item(format!("PairX~{key}~_"), cells)
        } else {
            let after = |at: usize| cells[at + 1..].iter().map(move |&second| [cells[at], second]);
            (0..cells.len())
                .flat_map(after)
                .map(|cells| self.item(format!("Pair~{key}~_"), &cells))
                .collect()
        }
    }

    fn item(&self, head: impl Display, cells: &[Cell]) -> String {
        format!(".{head}{}", self.cells(cells))
    }

    fn cells(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| format!("~{}", cell_name(cell, self.layers))).collect()
    }

    fn segments(&self, segments: &[Vec<Cell>]) -> String {
        joined(segments.iter().map(|cells| self.cells(cells)), "~-")
    }
}

/// Whether the next rule is a clue of the same kind in the same place, so that ISS would drop this one.
fn is_replaced(rule: &Rule, all: &[Rule]) -> bool {
    let next = all.binary_search(rule).ok().and_then(|at| all.get(at + 1));
    match (rule, next) {
        (Rule::Quad(this), Some(Rule::Quad(next))) => this.corner == next.corner,
        (Rule::Sandwich(this), Some(Rule::Sandwich(next))) => this.edge == next.edge,
        (Rule::XSum(this), Some(Rule::XSum(next))) => this.edge == next.edge,
        (Rule::Skyscraper(this), Some(Rule::Skyscraper(next))) => this.edge == next.edge,
        (Rule::LittleKiller(this), Some(Rule::LittleKiller(next))) => this.start == next.start,
        (Rule::HiddenSkyscraper(this), Some(Rule::HiddenSkyscraper(next))) => {
            this.edge == next.edge
        }
        (Rule::NumberedRoom(this), Some(Rule::NumberedRoom(next))) => this.edge == next.edge,
        (Rule::FullRank(this), Some(Rule::FullRank(next))) => this.edge == next.edge,
        _ => false,
    }
}

fn labels(jigsaw: &Jigsaw, shape: Shape) -> String {
    let mut labels = vec![NO_REGION; shape.cell_count()];
    for (number, region) in jigsaw.0.iter().enumerate() {
        region.iter().for_each(|&cell| labels[shape.index_of(cell)] = symbol(number));
    }
    labels.into_iter().collect()
}

fn outside(kind: &str, edge: Edge, value: u32) -> String {
    let (near, far) = if edge.is_far() { ("~", "") } else { ("", "~") };
    format!(".{kind}~{}~{near}{value}{far}", line(edge))
}

fn line(edge: Edge) -> String {
    format!("{}{}", if edge.is_row() { 'R' } else { 'C' }, symbol(edge.index() + 1))
}

/// A name or a label, with no sign that has a meaning in an item.
fn escaped(text: &str) -> impl Display {
    utf8_percent_encode(text, NON_ALPHANUMERIC)
}

pub(super) fn cell_name(cell: Cell, layers: &Layers) -> String {
    if !cell.is_on_board() {
        return layers.name(cell);
    }
    format!("R{}C{}", symbol(cell.row() + 1), symbol(cell.column() + 1))
}

fn symbol(number: usize) -> char {
    char::from_digit(number as u32, 36).unwrap_or('?')
}

fn joined(numbers: impl IntoIterator<Item: Display>, joint: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(joint)
}
