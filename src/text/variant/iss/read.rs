//! From an ISS string to a puzzle.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{
    item::{Item, Shift},
    key::Order,
    kinds::{self, Context},
    layout::{self, Layout},
    room::Room,
};
use crate::{
    grid::{Cell, DigitSet, PuzzleError},
    rules::*,
    text::variant::{ReadError, Result, narrow, with_marks},
};

/// The most items that may lie within each other.
const MAX_DEPTH: usize = 32;

/// Which cells a jigsaw may leave outside its regions, on a board that has no boxes.
///
/// ISS takes a label with too many cells for "no region". Where the regions stand in for the boxes,
/// that is far more often a slip, which would drop two regions unseen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leftovers {
    /// Those with any one label, as in ISS and in saved games.
    Any,
    /// Only those labelled [`NO_REGION`](super::NO_REGION).
    Marked,
}

pub(super) fn puzzle(text: &str, leftovers: Leftovers) -> Result<Puzzle> {
    let is_bare = text.bytes().fold(true, |is_bare, byte| is_bare & byte.is_ascii_graphic());
    let text: Cow<str> = if is_bare { text.into() } else { text.split_whitespace().collect() };
    let Some(items) = text.strip_prefix('.') else {
        return Err(fault!("an ISS string starts with a dot"));
    };
    let items = Vec::from_iter(items.split('.'));
    let layout = layout::read(&items)?;
    let shape = layout.shape;
    let has_boxes = shape.has_boxes() && !items.contains(&"NoBoxes");
    let leftovers = if has_boxes || !shape.is_regular() { Leftovers::Any } else { leftovers };
    let mut reader = Reader {
        layout: &layout,
        context: Context { leftovers, room: Room::new(&text), automata: HashMap::default() },
        marks: vec![shape.digits(); shape.cell_count()],
    };
    let (mut rules, mut rest) = (layout.rules.clone(), &items[..]);
    while !rest.is_empty() {
        reader.take(&mut rest, Place::default(), &mut rules)?;
    }
    with_marks(shape, &reader.marks, rules)
}

/// Where an item stands among those that hold it.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// Whether only rules of some cells may stand there.
    is_local: bool,
    /// Whether it is in an `Or`.
    is_optional: bool,
    shift: Option<Shift>,
}

struct Reader<'t> {
    layout: &'t Layout,
    context: Context<'t>,
    marks: Vec<DigitSet>,
}

impl<'t> Reader<'t> {
    /// Takes the first of `items`, with any that it holds, and adds their rules to `rules`.
    fn take(&mut self, items: &mut &[&'t str], place: Place, rules: &mut Vec<Rule>) -> Result<()> {
        let (text, first) = (items.split_off_first().expect("there is an item"), rules.len());
        let mut item = Item::new(text, self.layout.shape, &self.layout.layers);
        item.shift = place.shift;
        self.context.room.take(text.len())?;
        let inner = Place { depth: place.depth + 1, is_local: true, ..place };
        match item.name {
            "End" => return Err(item.error("there is no Or, And or Replicate for it to end")),
            name if layout::has(name) && place.is_local => return Err(not_local(&item)),
            name if layout::has(name) => return Ok(()),
            "" | "Given" => self.givens(&mut item, place, rules)?,
            "Container" => {
                self.take_all(&item, items, Place { is_local: place.is_local, ..inner }, rules)?
            }
            "And" => self.take_all(&item, items, inner, rules)?,
            "Or" => {
                let mut branches = Vec::new();
                while !take_end(&item, items, inner)? {
                    let mut branch = Vec::new();
                    self.take(items, Place { is_optional: true, ..inner }, &mut branch)?;
                    branches.push(branch);
                }
                rules.push(Or(branches).into());
            }
            "Replicate" => self.replicate(&mut item, items, inner, rules)?,
            "Windoku" if self.layout.windows == self.layout.shape => rules.push(Windoku.into()),
            "Windoku" if place.is_local => return Err(not_local(&item)),
            "Windoku" => rules.extend(self.layout.unusual_windows(&item)?),
            _ if place.shift.is_some() && kinds::is_outside(item.name) => {
                return Err(item.error("a clue outside the board cannot be replicated"));
            }
            _ => rules.extend(kinds::rules(&mut item, &mut self.context)?),
        }
        if place.is_local && !rules[first..].iter().all(Rule::is_local) {
            return Err(not_local(&item));
        } else if rules.len() > MAX_RULES {
            return Err(PuzzleError::TooManyRules(MAX_RULES).into());
        }
        item.finish()
    }

    /// Takes all the items that `holder` holds, and its end.
    fn take_all(
        &mut self,
        holder: &Item<'_>,
        items: &mut &[&'t str],
        place: Place,
        rules: &mut Vec<Rule>,
    ) -> Result<()> {
        while !take_end(holder, items, place)? {
            self.take(items, place, rules)?;
        }
        Ok(())
    }

    /// Takes the items that it holds once for each target, moved as far as that is from the origin.
    fn replicate(
        &mut self,
        item: &mut Item<'_>,
        items: &mut &[&'t str],
        place: Place,
        rules: &mut Vec<Rule>,
    ) -> Result<()> {
        let key = item.next().unwrap_or_default();
        let targets = Order::LowFirst.bits(key);
        let targets = targets.ok_or_else(|| item.refuse(key, "a set of cells"))?;
        // An outer `Replicate` moves the items of this one, and not its targets.
        let outer = item.shift.take();
        let origin = item.next().filter(|text| !text.is_empty());
        let origin = origin.map_or(Ok(Cell::new(0, 0)), |text| item.parse_cell(text))?;
        let layer = self.layout.layers.get(origin.layer()).expect("the origin is a cell");
        let first = layer.number(origin).expect("the origin is a cell");
        for (number, _) in (first..).zip(targets).filter(|&(_, is_target)| is_target) {
            let mut shift = Shift { from: origin, to: layer.cell(number.min(layer.count - 1)) };
            if number >= layer.count || outer.is_some_and(|it| it.from.layer() != layer.id) {
                return Err(item.error("a target is not among the cells that it is on"));
            } else if let Some(outer) = outer {
                let add = |a: Cell, b: Cell| a.moved(b.row() as isize, b.column() as isize);
                let both = add(shift.from, outer.from).zip(add(shift.to, outer.to));
                (shift.from, shift.to) = both.ok_or_else(|| item.error("it is nested too far"))?;
            }
            self.context.room.take(0)?;
            self.take_all(item, &mut { *items }, Place { shift: Some(shift), ..place }, rules)?;
        }
        self.skip_all(item, items)
    }

    /// Passes over all the items that `holder` holds, and its end.
    fn skip_all(&mut self, holder: &Item<'_>, items: &mut &[&str]) -> Result<()> {
        let mut open = 1;
        while open > 0 {
            let text = items.split_off_first().ok_or_else(|| no_end(holder))?;
            self.context.room.take(0)?;
            match text.split('~').next() {
                Some("Or" | "And" | "Replicate" | "Container") => open += 1,
                Some("End") => open -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn givens(&mut self, item: &mut Item<'_>, place: Place, rules: &mut Vec<Rule>) -> Result<()> {
        let shape = item.shape;
        while let Some(text) = item.next() {
            let (cell, numbers) =
                text.split_once('_').ok_or_else(|| item.refuse(text, "a given such as R1C1_5"))?;
            let mut allowed = DigitSet::EMPTY;
            for number in numbers.split('_') {
                let (first, last) = shape.numbers().into_inner();
                let refusal = || item.refuse(text, &format!("a given from {first} to {last}"));
                allowed.insert(shape.digit_of(item.parse(number)?).ok_or_else(refusal)?);
            }
            let cell = item.parse_cell(cell)?;
            if cell.is_on_board() && !place.is_optional {
                narrow(shape, cell, &mut self.marks[shape.index_of(cell)], allowed, rules);
            } else {
                let digits = allowed.iter().map(|digit| shape.number_of(digit)).collect();
                self.context.room.take(0)?;
                rules.push(Given { cell, digits }.into());
            }
        }
        Ok(())
    }
}

/// Takes the end of `holder`, if that is the first of `items`. Returns whether it is.
fn take_end(holder: &Item<'_>, items: &mut &[&str], place: Place) -> Result<bool> {
    if place.depth > MAX_DEPTH {
        return Err(holder.error(format_args!("items may lie {MAX_DEPTH} deep at most")));
    }
    let is_end = items.first().ok_or_else(|| no_end(holder))?.trim_end_matches('~') == "End";
    *items = &items[usize::from(is_end)..];
    Ok(is_end)
}

fn no_end(holder: &Item<'_>) -> ReadError {
    holder.error("it has no .End")
}

fn not_local(item: &Item<'_>) -> ReadError {
    item.error("it cannot stand in an Or, an And or a Replicate")
}
