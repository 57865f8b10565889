//! From a puzzle to an ISS string.

use std::fmt::Display;

use super::{NO_REGION, key};
use crate::{
    grid::{Cell, Digit, DigitSet, Shape},
    rules::*,
    text::variant::boxes,
};

pub(super) fn puzzle(puzzle: &Puzzle) -> String {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let mut items = String::new();
    // ISS knows only the usual boxes, so any others go as regions.
    let has_odd_boxes = Shape::of_variant_size(shape.size()) != Ok(shape);
    if has_odd_boxes && rules.has_boxes() {
        let boxes = Jigsaw(boxes::of(shape));
        items = [NoBoxes.into(), boxes.into()].map(|boxes| rule(&boxes, shape, &rules)).concat();
    }
    for each in rules.list() {
        let spelt_out = match each {
            Rule::Windoku(_) if has_odd_boxes => Windoku::windows(shape),
            Rule::DisjointSets(_) if has_odd_boxes => DisjointSets::sets(shape),
            _ => {
                items += &rule(each, shape, &rules);
                continue;
            }
        };
        items.extend(spelt_out.iter().map(|cells| item("AllDifferent", cells)));
    }
    let start = items.len();
    items.reserve(puzzle.clue_count() * "~R1C1_1".len() + 1);
    for (index, digits) in puzzle.allowed_sets().enumerate() {
        if digits != shape.digits() {
            push_given(shape.cell_at(index), digits, &mut items);
        }
    }
    if items.len() > start {
        items.insert(start, '.');
    }
    if shape == Shape::CLASSIC && !items.is_empty() {
        items
    } else {
        format!(".Shape~{shape}{items}")
    }
}

fn push_given(cell: Cell, digits: DigitSet, out: &mut String) {
    let mut push = |digits: DigitSet| {
        out.extend(['~', 'R', symbol(cell.row() + 1), 'C', symbol(cell.column() + 1)]);
        for value in digits.iter().map(|digit| usize::from(digit.get())) {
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

fn rule(rule: &Rule, shape: Shape, all: &Rules) -> String {
    let head = match rule {
        Rule::NoBoxes(_) if !shape.has_boxes() => return String::new(),
        Rule::NoBoxes(_) => "NoBoxes".into(),
        Rule::Jigsaw(jigsaw) => return format!(".Jigsaw~{}", layout(jigsaw, shape)),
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
        Rule::Thermo(_) => "Thermo".into(),
        Rule::Arrow(arrow) => return self::arrow(arrow, shape),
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
            return format!(".Quad~{}~{}", name(quad.corner), joined(&quad.digits, "~"));
        }
        // Two clues in one place ask for different values, which no grid can give.
        _ if is_replaced(rule, all) => return ".Sum~0~R1C1".into(),
        Rule::Sandwich(clue) => return format!(".Sandwich~{}~{}", clue.total, line(clue.edge)),
        Rule::XSum(clue) => return outside("XSum", clue.edge, clue.total),
        Rule::Skyscraper(clue) => return outside("Skyscraper", clue.edge, clue.count),
        Rule::LittleKiller(clue) => {
            return item(format!("LittleKiller~{}", clue.total), &[clue.start]);
        }
        Rule::Indexing(Indexing { axis: Axis::Row, .. }) => "Indexing~R".into(),
        Rule::Indexing(Indexing { axis: Axis::Column, .. }) => "Indexing~C".into(),
        Rule::Contains(group) => {
            let name = if group.is_exact { "ContainExact" } else { "ContainAtLeast" };
            format!("{name}~{}", joined(&group.digits, "_"))
        }
        Rule::Sum(sum) => return self::sum(sum.total, sum.terms.iter().copied()),
        Rule::Pair(pair) => return self::pair(pair, shape),
    };
    item(head, &rule.cells(shape))
}

/// Whether the next rule is a clue of the same kind in the same place, so that ISS would drop this one.
fn is_replaced(rule: &Rule, all: &Rules) -> bool {
    let next = all.list().binary_search(rule).ok().and_then(|at| all.list().get(at + 1));
    match (rule, next) {
        (Rule::Quad(this), Some(Rule::Quad(next))) => this.corner == next.corner,
        (Rule::Sandwich(this), Some(Rule::Sandwich(next))) => this.edge == next.edge,
        (Rule::XSum(this), Some(Rule::XSum(next))) => this.edge == next.edge,
        (Rule::Skyscraper(this), Some(Rule::Skyscraper(next))) => this.edge == next.edge,
        (Rule::LittleKiller(this), Some(Rule::LittleKiller(next))) => this.start == next.start,
        _ => false,
    }
}

fn layout(jigsaw: &Jigsaw, shape: Shape) -> String {
    let mut labels = vec![NO_REGION; shape.cell_count()];
    for (number, region) in jigsaw.0.iter().enumerate() {
        region.iter().for_each(|&cell| labels[shape.index_of(cell)] = symbol(number));
    }
    labels.into_iter().collect()
}

fn arrow(arrow: &Arrow, shape: Shape) -> String {
    let cells = [&arrow.bulb[..], &arrow.line].concat();
    match arrow.bulb.len() {
        1 => item("Arrow", &cells),
        len @ (2 | 3) if arrow.bulb.is_sorted() => item(format!("PillArrow~{len}"), &cells),
        _ => {
            let decimals = arrow.bulb[1..].iter().filter(|_| shape.size() > 9);
            let decimals = decimals.map(|&cell| format!(".~{}_{}", name(cell), joined(1..=9, "_")));
            sum(0, arrow.terms()) + &decimals.collect::<String>()
        }
    }
}

fn sum(total: i32, terms: impl Iterator<Item = (Cell, i32)>) -> String {
    let (cells, weights): (Vec<Cell>, Vec<i32>) = terms.unzip();
    if weights.iter().all(|&weight| weight == 1) {
        return item(format!("Sum~{total}"), &cells);
    }
    item(format!("Sum~{total}_=_{}", joined(weights, "_")), &cells)
}

fn pair(pair: &Pair, shape: Shape) -> String {
    let (key, cells) = (key::encode(&pair.table, shape.size()), &pair.cells);
    if !pair.is_all_pairs {
        item(format!("Pair~{key}~_"), cells)
    } else if pair.table == pair.table.reversed() {
        item(format!("PairX~{key}~_"), cells)
    } else {
        let after = |at: usize| cells[at + 1..].iter().map(move |&second| [cells[at], second]);
        (0..cells.len())
            .flat_map(after)
            .map(|cells| item(format!("Pair~{key}~_"), &cells))
            .collect()
    }
}

fn outside(kind: &str, edge: Edge, value: u32) -> String {
    let (near, far) = if edge.is_far() { ("~", "") } else { ("", "~") };
    format!(".{kind}~{}~{near}{value}{far}", line(edge))
}

fn item(head: impl Display, cells: &[Cell]) -> String {
    format!(".{head}") + &cells.iter().map(|&cell| format!("~{}", name(cell))).collect::<String>()
}

fn line(edge: Edge) -> String {
    format!("{}{}", if edge.is_row() { 'R' } else { 'C' }, symbol(edge.index() + 1))
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", symbol(cell.row() + 1), symbol(cell.column() + 1))
}

fn symbol(number: usize) -> char {
    char::from_digit(number as u32, 36).unwrap_or('?')
}

fn joined(numbers: impl IntoIterator<Item: Display>, joint: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(joint)
}
