//! What a value holds: a board's cells, its rows, a collection of boards, or a row of a table.

use std::cell::LazyCell;

use serde_json::value::RawValue;

use super::{rich_cells, tree::Node};
use crate::{
    grid::Shape,
    text::{
        error::{address, quoted},
        fields::{Fields, Value},
        read::{
            ReadOptions,
            beside::too_many_rules,
            buffer::Rewrite,
            cells::{self, FEWEST, MOST_IN_ROW, Setting, Sides},
            chars::*,
            column::{Column, Kind},
            item::{Claim, Item, MOST_CLAIMS},
            label::{Ordinal, Role},
            line, sniff,
        },
        variant::{self, Document},
    },
};

/// Reads the nodes of a tree.
#[derive(Clone, Copy)]
pub struct Values<'o> {
    pub options: &'o ReadOptions,
    /// Whether members such as `solution` are read too.
    pub takes_asides: bool,
}

impl Values<'_> {
    /// The boards in `node`, whose key gives it this `role`.
    pub fn read(self, node: &Node, role: Role) -> Vec<Item> {
        node.text.map_or_else(
            || self.list(node, role, false),
            |own| sniff::field(&node.decoded(), own, role, self.options),
        )
    }

    /// The boards in `list`, which may be the later part of one that `has_records`.
    pub fn list(self, list: &Node, role: Role, has_records: bool) -> Vec<Item> {
        let (count, mut copy) = (list.items.len(), Rewrite::default());
        let mut items = if let Some(item) =
            from_editor(list).or_else(|| rich_cells::read(list, self.options))
        {
            vec![item]
        } else if are_cells(list) {
            // A list of another length, under another name, is data of another kind.
            let off = cells::nearest_size(count).pow(2).abs_diff(count);
            let is_board = count >= FEWEST
                && (off == 0 || (count > Shape::MAX_SIZE && off <= 9) || role != Role::Unknown);
            let spans = Vec::from_iter(
                list.items.iter().map(|own| copy.push_line(own.text.unwrap_or_default())),
            );
            let cells = Vec::from_iter(spans.into_iter().map(|span| copy.bytes[span].trim_ascii()));
            copy.restored(Vec::from_iter(
                is_board.then(|| cells::read(&cells, Setting::Line(None), self.options)),
            ))
        } else if push_rows(list, &mut copy) {
            copy.restored(sniff::records(&copy.bytes, self.options))
        } else {
            return if list.is_object() {
                self.object(list)
            } else {
                self.collection(list, has_records)
            };
        };
        let (one_line, is_one) = (!list.raw.any(is_line_end), items.len() == 1);
        items.iter_mut().for_each(|item| item.one_line = one_line || (item.one_line && !is_one));
        items
    }

    /// The boards of all the items. Among puzzles, an item that is none keeps its place.
    fn collection(self, list: &Node, has_records: bool) -> Vec<Item> {
        let found =
            Vec::from_iter(list.items.iter().map(|node| (node, self.read(node, Role::Unknown))));
        let count = found.iter().filter(|own| !own.1.is_empty()).count();
        let has_objects = found.iter().any(|own| own.0.is_object() && !own.1.is_empty());
        let is_meant =
            |node: &Node| node.text.is_some_and(|own| own.is_null() || line::holds_puzzle(own));
        let is_code = |node: &Node| {
            node.text == Some(node.raw) && !is_meant(node) && !node.raw.all(is_figure)
        };
        // A row of a table may be a list too, with an id, a title and a solution beside its puzzle.
        let solutions =
            found.iter().filter(|own| matches!(&own.1[..], [only] if only.is_full())).count();
        let puzzles = if (count, solutions) == (2, 1) { 1 } else { count };
        let is_row = puzzles <= 1
            && found.iter().any(|own| own.1.is_empty() && !is_meant(own.0) && !is_code(own.0));
        let is_collection = has_records || 2 * puzzles > found.len();
        let is_gap = |node: &Node| {
            (is_collection && !is_code(node))
                || (count > 0 && !is_row && is_meant(node))
                || (has_objects && node.is_object())
        };
        let mut items = Vec::new();
        for (node, own) in found {
            items.extend((own.is_empty() && is_gap(node)).then(|| self.gap(node)));
            items.extend(own);
        }
        Item::pair_up(&mut items);
        items
    }

    /// The bad record of a `node` that stands where a puzzle should.
    pub fn gap(self, node: &Node) -> Item {
        let mut item =
            Item::bad(fault!("the value stands where a puzzle should, but holds none"), node.raw);
        item.beside.fields = self.fields(node, None, None);
        item
    }

    fn object(self, object: &Node) -> Vec<Item> {
        let (nodes, options) = (&object.items, self.options);
        let columns = Vec::from_iter(nodes.iter().map(|node| Column::of(node.key)));
        let members = |wanted: &dyn Fn(Role) -> bool| {
            let read = (0..nodes.len())
                .filter(|&at| wanted(columns[at].role))
                .map(|at| (at, self.read(&nodes[at], columns[at].role)));
            Vec::from_iter(read.filter(|own| !own.1.is_empty()))
        };
        // Beside a member that is named `puzzle`, any other board is only a field.
        let mut found = members(&|role| role == Role::Puzzle);
        if found.is_empty() {
            found = members(&|role| role < Role::Puzzle || (role.is_aside() && self.takes_asides));
            // Lines, cages and maps can pass for broken boards.
            let is_rule = |own: &(usize, Vec<Item>)| {
                let (column, node) = (columns[own.0], &nodes[own.0]);
                column.role == Role::Unknown && column.holds_cells(&node.decoded(), &own.1, options)
            };
            if found.len() > 1 && !found.iter().all(is_rule) {
                found.retain(|own| !is_rule(own));
            }
        }
        let named =
            (0..nodes.len()).filter(|&at| found.is_empty() && columns[at].role == Role::Puzzle);
        let missing =
            named.filter_map(|at| Some((at, nodes[at].text?))).find(|own| own.1.number().is_none());
        found.extend(missing.map(|(at, text)| {
            (at, vec![Item::bad(fault!("the puzzle field holds no puzzle"), text)])
        }));
        let member = found.iter().min_by_key(|own| own.1[0].is_full()).map(|own| own.0);
        let others = Vec::from_iter(
            (0..nodes.len()).filter(|at| found.binary_search_by_key(at, |own| own.0).is_err()),
        );
        let mut items = Vec::from_iter(found.into_iter().flat_map(|own| own.1));
        Item::pair_up(&mut items);
        // A step of `explain` names the cells and the rules that it rests on.
        let is_of_step = |node: &Node| {
            node.key.is_among("cells rules inner board")
                && object.member("technique").and(object.member("remove")).is_some()
        };
        // Beside a whole collection, and within a member such as `options`, only a rule's name counts.
        let own = others
            .iter()
            .map(|&at| (columns[at], &nodes[at]))
            .filter(|own| own.0.kind != Kind::Remark && !is_of_step(own.1));
        let inner = own.clone().flat_map(|own| inner_rules(own.1));
        let applied = own.filter(|own| items.len() == 1 || own.0.names_rule()).chain(inner);
        let mut applied = Vec::from_iter(applied.filter(|own| !own.1.key.is_empty()));
        // Each field is applied to each item, so a collection may have only so many that matter.
        if items.len() > 1 {
            applied.retain(|(own, node)| own.may_refuse(node.key, &node.decoded(), options));
            if let Some(extra) = applied.get(MOST_CLAIMS).map(|own| own.1.key) {
                for item in items.iter_mut().filter(|item| item.is_ok()) {
                    item.content = Err(too_many_rules().at(extra));
                }
                applied.clear();
            }
        }
        if let Some(rows) = object.member("data") {
            self.apply_columns(&rule_columns(object), rows, &mut items);
        }
        let boxes = boxes(object);
        for item in &mut items {
            applied.iter().for_each(|(own, node)| {
                own.apply(item, node.key, &node.decoded(), node.key, options)
            });
            item.beside.boxes = item.beside.boxes.or(boxes);
        }
        if let [item] = &mut items[..] {
            let solutions = others.iter().filter(|&&at| columns[at].role == Role::Solution);
            sniff::state_solution(item, solutions.map(|&at| nodes[at].decoded()), options);
            object.member("vars").into_iter().for_each(|vars| state_extras(item, vars));
            item.beside.fields = self.fields(object, member, item.beside.fields.take());
            item.beside.is_closed = !options.keeps_solutions || item.beside.solution.is_some();
        }
        items
    }

    /// Applies the `columns` of each of these `rows` to the `items` that were found in it.
    pub fn apply_columns(self, columns: &[(usize, Vec<u8>)], rows: &Node, items: &mut [Item]) {
        for item in items.iter_mut().filter(|_| !columns.is_empty()) {
            let at =
                rows.items.partition_point(|row| address(row.raw) + row.raw.len() <= item.start);
            let Some(row) = rows.items.get(at) else { continue };
            for (index, name) in columns {
                if let Some(cell) = row.items.get(*index) {
                    Column::of(name).apply(item, name, &cell.decoded(), cell.raw, self.options);
                }
            }
        }
    }

    /// The rules that `part`, of an object too long to hold, names for all of that object's puzzles.
    pub fn shared_rules(self, part: &Node) -> Vec<Claim> {
        let mut rules = Vec::new();
        for member in part.items.iter().filter(|own| !own.key.is_empty()) {
            let binds = |node: &&Node| {
                let column = Column::of(node.key);
                column.names_rule() && column.may_refuse(node.key, &node.decoded(), self.options)
            };
            let inner = inner_rules(member).into_iter().map(|own| own.1);
            let named = Vec::from_iter([member].into_iter().chain(inner).filter(binds));
            let column = Column::of(member.key);
            // A member with a puzzle speaks only of that. A list of cages can pass for a broken one.
            let is_puzzle = |item: &Item| item.is_ok() || !column.names_rule();
            if !named.is_empty()
                && column.kind != Kind::Remark
                && !self.read(member, column.role).iter().any(is_puzzle)
            {
                rules.extend(named.iter().map(|node| Claim::new(node.key, &node.decoded())));
            }
        }
        rules
    }

    /// The members of `object`, with any `inner` fields in place of the `puzzle`'s own.
    fn fields(self, object: &Node, puzzle: Option<usize>, inner: Option<Fields>) -> Option<Fields> {
        let mut fields = (self.options.keeps_fields && object.is_object()).then(Fields::default)?;
        for (index, node) in object.items.iter().enumerate().filter(|own| !own.1.key.is_empty()) {
            if Some(index) == puzzle {
                for (name, value) in inner.iter().flat_map(Fields::iter) {
                    fields.push(name, value);
                }
                continue;
            }
            let name = serde_json::from_slice::<String>(&[b"\"", node.key, b"\""].concat());
            let is_json =
                serde_json::from_str::<&RawValue>(&String::from_utf8_lossy(node.raw)).is_ok();
            // In JSON, a line end and the spaces around it lie outside every string.
            let json = Vec::from_iter(
                node.raw.split(|&own| is_line_end(own)).flat_map(<[u8]>::trim_ascii).copied(),
            );
            let value = if is_json {
                Value::Json(&json)
            } else {
                Value::Text(node.text.unwrap_or(node.raw))
            };
            fields.push(name.as_ref().map_or(node.key, String::as_bytes), value);
        }
        Some(fields)
    }
}

/// The members of `node`, at any depth, whose keys may name a rule.
fn inner_rules<'n, 't>(node: &'n Node<'t>) -> Vec<(Column, &'n Node<'t>)> {
    let mut rules = Vec::new();
    for member in node.items.iter().filter(|own| !own.key.is_empty()) {
        let column = Column::of(member.key);
        rules.extend(column.names_rule().then_some((column, member)));
        // Remarks and statistics may speak of other puzzles.
        if column.kind > Kind::Measure {
            rules.extend(inner_rules(member));
        }
    }
    rules
}

/// The places and names of the columns that may name a rule, in the `split` layout of pandas.
pub fn rule_columns(object: &Node) -> Vec<(usize, Vec<u8>)> {
    let names = object.member("columns").into_iter().flat_map(|own| &own.items);
    let names = names.map(|own| own.decoded().into_owned()).enumerate();
    Vec::from_iter(names.filter(|own| Column::of(&own.1).names_rule()))
}

/// Adds to the stated solution of `item` the digits that `vars` gives its extra cells, by name.
fn state_extras(item: &mut Item, vars: &Node) {
    let (Ok(Document { puzzle, .. }), Some(Ok(stated))) = (&item.content, &item.beside.solution)
    else {
        return;
    };
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let (names, mut board) = (rules.extra_names(), rules.blank());
    let Some(stated) = stated.on(shape).filter(|_| !names.is_empty()) else { return };
    let (cells, extras) = board.values_mut().split_at_mut(shape.cell_count());
    cells.copy_from_slice(stated.values());
    let filled = vars.items.iter().try_for_each(|node| {
        let place = names.iter().position(|name| name.as_bytes() == node.key);
        let digit =
            node.text.and_then(Bytes::number).and_then(|it| shape.digit_of(it.try_into().ok()?));
        let fault =
            || format!("'{}' of vars is no extra cell with a digit of the board", quoted(node.key));
        place.zip(digit).map(|(place, digit)| extras[place] = digit.get()).ok_or_else(fault)
    });
    item.beside.solution = Some(filled.map(|()| board));
}

/// The puzzle that `object` is, if it is a document of f-puzzles or SudokuMaker.
fn from_editor(object: &Node) -> Option<Item> {
    let has_constraints =
        |node: &Node| node.member("cells").and(node.member("constraints")).is_some();
    let is_sudokumaker = object.items.iter().any(|node| node.key == b"formatVersion")
        && object.items.iter().any(has_constraints);
    (is_sudokumaker || is_f_puzzles(object) == Some(true)).then_some(())?;
    let document = variant::parse_json(&String::from_utf8_lossy(object.raw));
    Some(Item::new(document.map_err(|own| own.at(object.raw)), object.raw))
}

/// Whether `object` is a document of f-puzzles. Others have a `size` and a `grid`
/// of objects too, but they give each cell a value, mark no givens and have no rules.
fn is_f_puzzles(object: &Node) -> Option<bool> {
    let (_, grid) = (object.member("size")?, object.member("grid")?);
    let cells = || grid.items.iter().flat_map(|row| &row.items);
    let is_own =
        |cell: &Node| cell.member("given region").is_some() || rich_cells::value(cell).is_none();
    let is_clue = |node: &Node| node.member("cell cells lines").is_some();
    let is_rule = |node: &Node| {
        node.items.iter().any(is_clue) || (node.raw == b"true" && Column::of(node.key).names_rule())
    };
    let are_objects = cells().next().is_some() && cells().all(|cell| cell.raw.starts_with(b"{"));
    Some(are_objects && (cells().any(is_own) || object.items.iter().any(is_rule)))
}

/// The boxes of `"box": [3, 2]`, `"box": "3x2"`, or `"boxHeight": 3` with `"boxWidth": 2`.
pub fn boxes(object: &Node) -> Option<Sides> {
    let own = object
        .items
        .iter()
        .filter(|node| node.key.names().next().is_some_and(|own| own.is_among("box boxes block")));
    let side = |names| {
        own.clone().find(|node| node.key.names().any(|own| own.is_among(names)))?.raw.number()
    };
    let sides = || Some(Sides(side("rows height h")?, side("columns cols width w")?));
    // Under a key such as `block_time`, two numbers that make no box mean something else.
    let is_meant =
        |node: &Node, own: &Sides| node.key.is_among("box boxes") || own.shape().is_some();
    own.clone()
        .filter(|node| !node.is_object())
        .find_map(|node| Sides::parse(node.raw).filter(|own| is_meant(node, own)))
        .or_else(sides)
}

/// Whether `list` is flat, and its items are cells.
fn are_cells(list: &Node) -> bool {
    let is_cell = |own: &[u8]| {
        own.is_cell() || own.is_marks() || own.character().is_some_and(|it| it.1 == own.len())
    };
    let is_plain = |node: &Node| {
        node.key.is_empty()
            && node.text.is_some_and(|own| own.len() < 5 || !line::holds_puzzle(own))
    };
    list.items.len() >= Shape::MIN_SIZE
        && most(&list.items, |own| own.text.is_some_and(is_cell))
        && list.items.iter().all(is_plain)
}

/// Adds the lines that `list` stands for. Returns whether its items are rows: strings, or lists of
/// cells, which may be wrapped as in `array([1, 2, 3, 4])`.
fn push_rows(list: &Node, copy: &mut Rewrite) -> bool {
    let (total, mut count) = (list.items.len(), 0);
    // Numbered members beside a named board are its fields.
    let is_named = |node: &Node| matches!(Role::of_field(node.key), Role::Board | Role::Puzzle);
    if list.items.iter().any(|node| node.raw.len() >= FEWEST && is_named(node)) {
        return false;
    }
    let last_row = LazyCell::new(|| list.items.iter().rposition(are_cells).unwrap_or(0));
    let is_row = |node: &Node| node.key.is_empty() || Ordinal::of(node.key).is_some();
    for (index, node) in list.items.iter().enumerate().filter(|own| is_row(own.1)) {
        let row =
            node.items.first().filter(|own| own.is_list() && node.items.len() <= 2).unwrap_or(node);
        match node.text {
            Some(word)
                if (word.len() > MOST_IN_ROW || line::variant_in(word).is_some())
                    && line::holds_puzzle(word) =>
            {
                return false;
            }
            Some(word) if word.is_null() => count -= 1,
            Some(word)
                if word.len() + 1 >= total.min(9) && (!word.is_cell() || word.len() == total) => {}
            // An id may stand before the rows or after them, but a cell among them has strayed.
            Some(word) if word.is_cell() && count > 0 && index < *last_row => {}
            None if row.items.len() <= MOST_IN_ROW && are_cells(row) => {}
            _ => continue,
        }
        for cell in if node.is_list() { &row.items } else { std::slice::from_ref(node) } {
            copy.push(&cell.decoded(), cell.text.unwrap_or_default());
            copy.bytes.push(b',');
        }
        copy.bytes.pop();
        copy.bytes.push(b'\n');
        count += 1;
    }
    count >= Shape::MIN_SIZE as isize && (list.is_object() || 4 * count >= total as isize)
}
