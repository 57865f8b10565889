//! From one item to its rules.

use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::{NO_REGION, item::Item, key, nfa, read::Leftovers, room::Room};
use crate::{
    grid::{Cell, Shape},
    rules::*,
    sort,
    text::variant::{Result, groups, unknown_rule},
};

/// What the items of one string share.
pub(super) struct Context<'t> {
    pub leftovers: Leftovers,
    pub room: Room,
    /// Those that have been read, by their keys. A `Replicate` names each many times.
    pub automata: HashMap<&'t str, Automaton>,
}

/// Reads an item that holds no others, and is no part of the [layout](super::layout).
pub(super) fn rules<'t>(item: &mut Item<'t>, context: &mut Context<'t>) -> Result<Vec<Rule>> {
    let room = &context.room;
    match item.name {
        "WhiteDot" => dots(item, room, DotKind::White),
        "BlackDot" => dots(item, room, DotKind::Black),
        "X" => dots(item, room, DotKind::X),
        "V" => dots(item, room, DotKind::V),
        "GreaterThan" => dots(item, room, DotKind::Greater),
        "Pair" | "PairX" | "Binary" | "BinaryX" => pairs(item, room),
        "NFA" => machines(item, context),
        "Regex" => patterns(item, room),
        "Jigsaw" => jigsaw(item, context.leftovers).map(Vec::from_iter),
        "Indexing" => indexing(item, room),
        "XSum" => both_ends(item, |edge, total| XSum { edge, total }.into()),
        "Skyscraper" => both_ends(item, |edge, count| Skyscraper { edge, count }.into()),
        "HiddenSkyscraper" => {
            both_ends(item, |edge, digit| HiddenSkyscraper { edge, digit }.into())
        }
        "NumberedRoom" => both_ends(item, |edge, digit| NumberedRoom { edge, digit }.into()),
        "FullRank" => both_ends(item, |edge, rank| FullRank { edge, rank }.into()),
        "FullRankTies" => match item.text()? {
            "none" => Ok(vec![FullRankTies::None.into()]),
            "any" => Ok(vec![FullRankTies::Any.into()]),
            "only-unclued" => Ok(Vec::new()),
            other => Err(item.refuse(other, "none, only-unclued or any")),
        },
        // It only steers the search of ISS.
        "SearchPriority" => item.text().and_then(|_| item.cells()).map(|_| Vec::new()),
        _ => Ok(vec![single(item)?]),
    }
}

/// Whether an item of this name is a clue outside the board.
pub(super) fn is_outside(name: &str) -> bool {
    let beside = ["Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"];
    name == "LittleKiller" || beside.contains(&name)
}

fn both_ends(item: &mut Item<'_>, rule: fn(Edge, u32) -> Rule) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for edge in item.edges()? {
        rules.extend(item.optional_number()?.map(|value| rule(edge, value)));
    }
    Ok(rules)
}

/// Reads an item that is exactly one rule.
fn single(item: &mut Item<'_>) -> Result<Rule> {
    Ok(match item.name {
        "NoBoxes" => NoBoxes.into(),
        "DisjointSets" => DisjointSets.into(),
        "AntiKnight" => AntiKnight.into(),
        "AntiKing" => AntiKing.into(),
        "AntiConsecutive" => NonConsecutive.into(),
        "StrictKropki" => StrictKropki.into(),
        "StrictXV" => StrictXv.into(),
        "Diagonal" => match item.text()? {
            "-1" => Diagonal::Falling.into(),
            "1" => Diagonal::Rising.into(),
            other => return Err(item.refuse(other, "1 or -1")),
        },
        "AllDifferent" => AllDifferent(item.cells()?).into(),
        "Cage" => Cage { total: item.optional_number()?, cells: item.cells()? }.into(),
        "Sum" => sum(item)?.into(),
        "Thermo" => Thermo(item.cells()?).into(),
        "Renban" => Renban(item.cells()?).into(),
        "Palindrome" => Palindrome(item.cells()?).into(),
        "Whisper" => {
            let has_gap = item.peek().is_some_and(|text| !text.starts_with(char::is_alphabetic));
            let gap = if has_gap { item.optional_number()? } else { None };
            Whisper { gap: gap.unwrap_or(5), cells: item.cells()? }.into()
        }
        "Between" => Between(item.cells()?).into(),
        "Lockout" => Lockout { gap: item.number()?, cells: item.cells()? }.into(),
        "Zipper" => Zipper(item.cells()?).into(),
        "Modular" => Modular { modulus: item.number()?, cells: item.cells()? }.into(),
        "Entropic" => Entropic(item.cells()?).into(),
        "RegionSumLine" => RegionSumLine(item.cells()?).into(),
        "Arrow" => Arrow { bulb: vec![item.cell()?], line: item.cells()? }.into(),
        "DoubleArrow" => DoubleArrow(item.cells()?).into(),
        "PillArrow" => {
            let len = item.number()?;
            if !(2..=3).contains(&len) {
                return Err(item.error(format_args!("a pill has 2 or 3 cells, not {len}")));
            }
            let mut bulb = (0..len).map(|_| item.cell()).collect::<Result<Vec<_>>>()?;
            sort::ascending(&mut bulb);
            Arrow { bulb, line: item.cells()? }.into()
        }
        "Quad" => {
            let (corner, mut digits) = (item.cell()?, Vec::new());
            while item.peek().is_some() {
                digits.push(item.number()?);
            }
            Quad { corner, digits }.into()
        }
        "LittleKiller" => LittleKiller { total: item.number()?, start: item.cell()? }.into(),
        "Sandwich" => Sandwich { total: item.number()?, edge: item.edges()?[0] }.into(),
        name @ ("ContainAtLeast" | "ContainExact") => {
            let digits = item.text().and_then(|text| item.numbers(text))?;
            Contains { digits, is_exact: name == "ContainExact", cells: item.cells()? }.into()
        }
        "AntiTaxicab" => AntiTaxicab.into(),
        "GlobalEntropy" => GlobalEntropy.into(),
        "GlobalMod" => GlobalMod.into(),
        "DutchFlatmates" => DutchFlatmates.into(),
        "RegionSameValues" => RegionSameValues.into(),
        "RellikCage" => RellikCage { total: item.number()?, cells: item.cells()? }.into(),
        "EqualityCage" => EqualityCage(item.cells()?).into(),
        "Lunchbox" => Lunchbox { total: item.number()?, cells: item.cells()? }.into(),
        "LookAndSay" => look_and_say(item)?.into(),
        "SumLine" => {
            let total = item.number()?;
            let cells = item.cells_until(MAX_CELLS_IN_RULE, |text| text == "LOOP")?;
            SumLine { total, is_loop: item.next().is_some(), cells }.into()
        }
        "EqualSum" => EqualSum(item.segments(MAX_CELLS_IN_RULE, |_| false)?).into(),
        "SameValues" => same_values(item)?.into(),
        "CountingCircles" => CountingCircles(item.cells()?).into(),
        "CountDistinct" => CountDistinct { control: item.cell()?, cells: item.cells()? }.into(),
        "ValueIndexing" => ValueIndexing(item.cells()?).into(),
        "ConnectedValues" => connected_values(item)?.into(),
        "ChaosArrow" => {
            let (control, counts_first, arms) = chaos_clue(item, cross)?;
            ChaosArrow { control, counts_first, arms }.into()
        }
        "ChaosCount" => {
            let (control, counts_first, lists) = chaos_clue(item, block)?;
            ChaosCount { control, counts_first, cells: lists.concat() }.into()
        }
        unknown => return Err(unknown_rule(unknown)),
    })
}

fn sum(item: &mut Item<'_>) -> Result<Sum> {
    let (text, cells) = (item.text()?, item.cells()?);
    let (total, weights) = match text.split_once("_=_") {
        Some((total, weights)) => (total, item.numbers(weights)?),
        None => (text, vec![1; cells.len()]),
    };
    if weights.len() != cells.len() {
        return Err(item.error(format_args!(
            "{} weights for {} cells",
            weights.len(),
            cells.len()
        )));
    }
    Ok(Sum { total: item.parse(total)?, terms: cells.into_iter().zip(weights).collect() })
}

/// A dot for every two of the cells that share an edge.
fn dots(item: &mut Item<'_>, room: &Room, kind: DotKind) -> Result<Vec<Rule>> {
    let mut cells = Vec::new();
    for cell in item.cells()? {
        // A cell that is listed again keeps its first place.
        cells.extend((!cells.contains(&cell)).then_some(cell));
    }
    if let Some(&lone) = cells.iter().find(|cell| !cells.iter().any(|&other| cell.touches(other))) {
        let name = super::write::cell_name(lone, item.layers);
        return Err(item.error(format_args!("{name} shares an edge with none of its other cells")));
    }
    let mut dots = Vec::new();
    for (at, &first) in cells.iter().enumerate() {
        for &second in cells[at + 1..].iter().filter(|&&second| first.touches(second)) {
            room.take(0)?;
            dots.push(Dot { kind, cells: [first, second] }.into());
        }
    }
    if dots.is_empty() { Err(item.error("it has no cells")) } else { Ok(dots) }
}

fn pairs(item: &mut Item<'_>, room: &Room) -> Result<Vec<Rule>> {
    let text = item.text()?;
    let is_old = item.name.starts_with("Binary");
    let swap = |symbol| match symbol {
        '-' if is_old => '_',
        '_' if is_old => '-',
        other => other,
    };
    let table = key::decode(&text.chars().map(swap).collect::<String>(), item.shape.size());
    let table = table.ok_or_else(|| item.refuse(text, "a key in letters, digits, - and _"))?;
    let is_all_pairs = item.name.ends_with('X');
    if is_all_pairs && table != table.reversed() {
        return Err(item.error("the key must be symmetric"));
    }
    let pair = |cells| Pair { table, is_all_pairs, cells }.into();
    Ok(lists(item, room, MAX_CELLS_IN_RULE)?.into_iter().map(pair).collect())
}

fn jigsaw(item: &mut Item<'_>, leftovers: Leftovers) -> Result<Option<Rule>> {
    // Old strings give the size first.
    let (first, shape) = (item.text()?, item.shape);
    let layout = item.next().unwrap_or(first);
    let (found, needed) = (layout.chars().count(), shape.cell_count());
    if found != needed {
        return Err(item
            .error(format_args!("the layout has {found} cells, a {shape} board needs {needed}")));
    }
    let (regions, others): (Vec<_>, Vec<_>) = groups(shape, layout.chars())
        .into_iter()
        .partition(|cells| cells.len() == shape.region_size());
    let is_marked = |cell| layout.chars().nth(shape.index_of(cell)) == Some(NO_REGION);
    let may_be_left = match &others[..] {
        [] => true,
        [cells] => leftovers == Leftovers::Any || regions.is_empty() || is_marked(cells[0]),
        _ => false,
    };
    if !may_be_left {
        return Err(item.error(format_args!(
            "a region must have {} cells, not {}",
            shape.region_size(),
            others[0].len()
        )));
    }
    Ok((!regions.is_empty()).then(|| Jigsaw(regions).into()))
}

fn indexing(item: &mut Item<'_>, room: &Room) -> Result<Vec<Rule>> {
    let axis = match item.text()? {
        "R" => Axis::Row,
        "C" => Axis::Column,
        other => return Err(item.refuse(other, "R or C")),
    };
    let rule = |cell| room.take(0).map(|()| Indexing { axis, cell }.into());
    item.cells()?.into_iter().map(rule).collect()
}

/// Lists of cells, each with the latest name. An empty argument or a name starts the next list.
fn named_lists(
    item: &mut Item<'_>,
    room: &Room,
    most: usize,
) -> Result<Vec<(String, Vec<Vec<Cell>>)>> {
    let (mut lists, mut name) = (Vec::new(), String::new());
    loop {
        let segments = item.segments(most, |text| text.is_empty() || text.starts_with('_'))?;
        if segments != [[]] {
            room.take(name.len())?;
            lists.push((name.clone(), segments));
        }
        match item.next() {
            None => return Ok(lists),
            Some("") => {}
            Some(text) => name = unescaped(&text[1..]),
        }
    }
}

/// The same, for a kind that has no segments.
fn lists(item: &mut Item<'_>, room: &Room, most: usize) -> Result<Vec<Vec<Cell>>> {
    let whole = |(_, segments)| <[_; 1]>::try_from(segments).map(|[cells]| cells).ok();
    let lists: Option<_> = named_lists(item, room, most)?.into_iter().map(whole).collect();
    lists.ok_or_else(|| item.refuse("-", "a cell"))
}

/// A name or a label, as text that is safe to show.
pub(super) fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().replace(char::is_control, " ")
}

fn machines<'t>(item: &mut Item<'t>, context: &mut Context<'t>) -> Result<Vec<Rule>> {
    let key = item.text()?;
    let decoded = context.automata.get(key).cloned().map_or_else(|| nfa::decode(key), Ok);
    let automaton = decoded.map_err(|fault| item.error(format_args!("its automaton {fault}")))?;
    context.automata.insert(key, automaton.clone());
    let shape = item.shape;
    let machine = |(name, segments)| {
        let machine = Machine { segments, name, automaton: automaton.clone() };
        machine.as_cage(shape).unwrap_or_else(|| machine.into())
    };
    Ok(named_lists(item, &context.room, MAX_CELLS_READ)?.into_iter().map(machine).collect())
}

fn patterns(item: &mut Item<'_>, room: &Room) -> Result<Vec<Rule>> {
    let text = item.text()?;
    // Old strings escape the pattern as a link does.
    let pattern = if text.contains('%') { Some(unescaped(text)) } else { key::decode_text(text) };
    let pattern = pattern.ok_or_else(|| item.refuse(text, "a pattern in Base64"))?;
    let regex = |cells| {
        room.take(pattern.len())?;
        Ok(Regex { pattern: pattern.clone(), cells }.into())
    };
    lists(item, room, MAX_CELLS_READ)?.into_iter().map(regex).collect()
}

fn look_and_say(item: &mut Item<'_>) -> Result<LookAndSay> {
    let text = item.text()?;
    let digits: Option<Vec<u32>> = text.chars().map(|sign| sign.to_digit(10)).collect();
    let digits = digits.filter(|digits| digits.len().is_multiple_of(2));
    let digits = digits.ok_or_else(|| item.refuse(text, "pairs of a count and a digit"))?;
    Ok(LookAndSay {
        counts: digits.chunks(2).map(|it| (it[0], it[1])).collect(),
        cells: item.cells()?,
    })
}

fn same_values(item: &mut Item<'_>) -> Result<SameValues> {
    let (count, cells) = (item.number()? as usize, item.cells()?);
    // With no fewer sets than cells, each cell is one.
    let count = count.min(cells.len());
    if count == 0 || !cells.len().is_multiple_of(count) {
        return Err(
            item.error(format_args!("{} cells do not make {count} equal sets", cells.len()))
        );
    }
    Ok(SameValues(cells.chunks(cells.len() / count).map(Vec::from).collect()))
}

fn connected_values(item: &mut Item<'_>) -> Result<ConnectedValues> {
    let name = item.text()?;
    let layer =
        item.layers.named(name).ok_or_else(|| item.refuse(name, "a group that a Var adds"))?.id;
    let digits = item.text().and_then(|text| item.numbers(text))?;
    Ok(ConnectedValues { layer, digits, size: item.optional_number()?.map(|size| size as usize) })
}

/// The control cell of a chaos clue, whether the first cell counts, and the cells of the board whose
/// regions it names. If it names none, `usual` gives them.
fn chaos_clue(
    item: &mut Item<'_>,
    usual: fn(Cell, Shape) -> Vec<Vec<Cell>>,
) -> Result<(Cell, bool, Vec<Vec<Cell>>)> {
    let control = item.cell()?;
    let counts_first = match item.next().unwrap_or_default() {
        "" | "0" => true,
        "1" => false,
        other => return Err(item.refuse(other, "0 or 1")),
    };
    let mut lists = item.segments(MAX_CELLS_IN_RULE, |_| false)?;
    if lists == [[]] {
        return Ok((control, counts_first, usual(control, item.shape)));
    }
    for cell in lists.iter_mut().flatten() {
        if cell.layer() != layers::CHAOS {
            return Err(item.error("the cells that it counts must be region cells, such as CC1"));
        }
        *cell = cell.on_layer(0);
    }
    Ok((control, counts_first, lists))
}

/// The cells from `centre` to each edge.
fn cross(centre: Cell, shape: Shape) -> Vec<Vec<Cell>> {
    let arm = |(down, right)| {
        let next = |cell: &Cell| cell.moved(down, right).filter(|&it| shape.contains(it));
        std::iter::successors(Some(centre), next).collect()
    };
    [(0, -1), (0, 1), (-1, 0), (1, 0)].map(arm).into()
}

/// `centre`, and the cells that touch it at an edge or a corner.
fn block(centre: Cell, shape: Shape) -> Vec<Vec<Cell>> {
    let around = (0..9).filter_map(|at| centre.moved(at / 3 - 1, at % 3 - 1));
    let others = around.filter(|&cell| cell != centre && shape.contains(cell));
    vec![[centre].into_iter().chain(others).collect()]
}
