//! The cells and the digits of a puzzle.

use std::ops::Range;

use super::{Item, find, number, set};

/// The height and the width of the usual boxes; a height of 1 if there are none.
pub fn boxes(size: usize) -> (usize, usize) {
    boxes_on(size, size, size).unwrap_or((1, size))
}

/// The squarest boxes of `size` cells that tile a board, wide ones before tall ones.
pub(super) fn boxes_on(rows: usize, columns: usize, size: usize) -> Option<(usize, usize)> {
    (2..size)
        .map(|high| (high, size / high))
        .filter(|&(high, wide)| high * wide == size)
        .filter(|&(high, wide)| rows.is_multiple_of(high) && columns.is_multiple_of(wide))
        .min_by_key(|&(high, wide)| (high.abs_diff(wide), high))
}

/// The board, or a group of extra cells.
#[derive(Clone)]
pub struct Group {
    pub name: String,
    pub cells: Range<usize>,
    pub columns: usize,
}

#[derive(Clone)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// How many digits there are, and the first of them.
    pub size: usize,
    pub first: i64,
    pub region_size: usize,
    pub groups: Vec<Group>,
    is_raw: bool,
    has_boxes: bool,
}

fn sides(text: &str) -> Option<(usize, usize)> {
    text.split_once('x').map(|(rows, columns)| (number(rows) as usize, number(columns) as usize))
}

impl Layout {
    pub(super) fn new(items: &[Item<'_>]) -> Self {
        let shape = find(items, "Shape").map_or(&["9x9"][..], |item| &item.arguments);
        let (rows, columns) = sides(shape[0]).unwrap();
        let (first, last) = match shape.get(1).filter(|text| !text.is_empty()) {
            Some(text) => text
                .split_once('-')
                .map_or_else(|| (1, number(text)), |it| (number(it.0), number(it.1))),
            None => (1, rows.max(columns) as i64),
        };
        let region_size = find(items, "RegionSize")
            .map_or(rows.max(columns), |item| number(item.arguments[0]) as usize);
        let mut extras = vec![(String::new(), rows * columns, columns)];
        for item in items {
            let mut add = |name: &str, count, columns| extras.push((name.into(), count, columns));
            match (item.name, item.arguments.get(2).unwrap_or(&"1")) {
                ("Var", size) => match (format!("V{}", item.arguments[0]), sides(size)) {
                    (name, Some((rows, columns))) => add(&name, rows * columns, columns),
                    (name, None) => add(&name, number(size) as usize, columns),
                },
                ("ChaosConstruction", _) => add("CC", rows * columns, columns),
                ("Doppelganger", _) => {
                    boxes_on(rows, rows, rows).into_iter().for_each(|it| add("DGB", rows, it.1));
                    for (name, count) in [("DGC", rows), ("DGR", rows), ("DGZ", 1)] {
                        add(name, count, columns);
                    }
                }
                _ => {}
            }
        }
        let mut end = 0;
        let group = |(name, count, columns)| {
            end += count;
            Group { name, cells: end - count..end, columns }
        };
        Self {
            rows,
            columns,
            size: (last - first + 1) as usize,
            first,
            region_size,
            groups: set(&extras).into_iter().map(group).collect(),
            is_raw: shape.contains(&"Raw"),
            has_boxes: find(items, "NoBoxes").is_none(),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.groups.last().unwrap().cells.end
    }

    /// What a player writes for a value.
    pub fn number(&self, value: u8) -> i64 {
        i64::from(value) - 1 + self.first
    }

    pub fn last(&self) -> i64 {
        self.number(self.size as u8)
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == name)
    }

    pub fn group_of(&self, cell: usize) -> &Group {
        self.groups.iter().find(|group| group.cells.contains(&cell)).unwrap()
    }

    pub fn name(&self, cell: usize) -> String {
        let (group, (row, column)) = (self.group_of(cell), self.place(cell));
        let symbol = |at: isize| char::from_digit(at as u32 + 1, 36).unwrap();
        match group.cells.len() {
            _ if group.name.is_empty() => format!("R{}C{}", symbol(row), symbol(column)),
            1 => group.name.clone(),
            _ => format!("{}{}", group.name, cell - group.cells.start + 1),
        }
    }

    pub fn cell(&self, name: &str) -> Option<usize> {
        let place = |symbol: u8| Some(char::from(symbol).to_digit(36)? as usize - 1);
        match *name.as_bytes() {
            [b'R', row, b'C', column] => Some(place(row)? * self.columns + place(column)?),
            _ => (self.groups[0].cells.end..self.cell_count()).find(|&it| self.name(it) == name),
        }
    }

    /// The row and the column of a cell within its group.
    pub fn place(&self, cell: usize) -> (isize, isize) {
        let Group { cells, columns, .. } = self.group_of(cell);
        (((cell - cells.start) / columns) as isize, ((cell - cells.start) % columns) as isize)
    }

    pub fn moved(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (Group { cells, columns, .. }, (row, column)) = (self.group_of(cell), self.place(cell));
        let (row, column) =
            (usize::try_from(row + down).ok()?, usize::try_from(column + right).ok()?);
        Some(cells.start + row * columns + column).filter(|it| column < *columns && *it < cells.end)
    }

    pub fn neighbours(&self, cell: usize) -> Vec<usize> {
        [(0, -1), (0, 1), (-1, 0), (1, 0)].iter().filter_map(|&it| self.moved(cell, it)).collect()
    }

    /// The cells of the board that share each label.
    pub(super) fn by_label(
        &self,
        label: impl Fn(usize, usize) -> Option<usize>,
    ) -> Vec<Vec<usize>> {
        let cells = self.groups[0].cells.clone();
        let label = |cell: usize| label(cell / self.columns, cell % self.columns);
        let labels = set(&Vec::from_iter(cells.clone().filter_map(label)));
        labels
            .iter()
            .map(|&it| cells.clone().filter(|&cell| label(cell) == Some(it)).collect())
            .collect()
    }

    /// The rows, the columns and the boxes, each as far as the board has them.
    pub(super) fn houses(&self) -> [Vec<Vec<usize>>; 3] {
        if self.is_raw {
            return Default::default();
        }
        let sides = boxes_on(self.rows, self.columns, self.region_size).filter(|_| self.has_boxes);
        [
            self.by_label(|row, _| Some(row)),
            self.by_label(|_, column| Some(column)),
            self.by_label(|row, column| sides.map(|(high, wide)| row / high * 99 + column / wide)),
        ]
    }

    /// The regions of all jigsaws.
    pub(super) fn jigsaws(&self, items: &[Item<'_>]) -> Vec<Vec<usize>> {
        let regions = |item: &Item<'_>| {
            let labels = item.arguments[0].as_bytes();
            self.by_label(|row, column| Some(labels[row * self.columns + column].into()))
        };
        let all = items.iter().filter(|item| item.name == "Jigsaw").flat_map(regions);
        all.filter(|region| region.len() == self.region_size).collect()
    }

    /// The row or the column of a name such as `R3`.
    pub(super) fn line(&self, name: &str) -> Vec<usize> {
        let at = usize::from_str_radix(&name[1..], 36).unwrap() - 1;
        let is_on = |row, column| at == if name.starts_with('R') { row } else { column };
        self.by_label(|row, column| is_on(row, column).then_some(0)).concat()
    }
}
