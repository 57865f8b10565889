//! The items that say which cells and digits there are. They are read first, wherever they stand.

use super::{item::Item, kinds::unescaped};
use crate::{
    grid::{PuzzleError, Shape},
    rules::{
        AllDifferent, ChaosConstruction, Doppelganger, Rule, Var, Windoku, layers::Layers,
        layers_of,
    },
    sort,
    text::variant::Result,
};

pub(super) struct Layout {
    pub shape: Shape,
    /// The same board, with boxes as large as the windows of a `Windoku`.
    pub windows: Shape,
    /// The rules that add extra cells.
    pub rules: Vec<Rule>,
    pub layers: Layers,
}

impl Layout {
    /// The windows of a `Windoku`, where they are not as large as the boxes.
    pub fn unusual_windows(&self, item: &Item<'_>) -> Result<Vec<Rule>> {
        let (shape, size) = (self.windows, self.windows.region_size());
        let fits = shape.rows() == shape.columns() && shape.has_boxes();
        let windows = if fits { Windoku::windows(shape) } else { Vec::new() };
        if windows.is_empty() {
            return Err(item.error(format_args!("a {shape} board has no windows of {size} cells")));
        }
        Ok(windows.into_iter().map(|cells| AllDifferent(cells).into()).collect())
    }
}

/// Whether an item of this name belongs to the layout.
pub(super) fn has(name: &str) -> bool {
    matches!(name, "Shape" | "RegionSize" | "Var" | "ChaosConstruction" | "Doppelganger")
}

pub(super) fn read(items: &[&str]) -> Result<Layout> {
    let none = Layers::of_board(0, 0);
    let own = items.iter().filter(|text| text.starts_with(['S', 'R', 'V', 'C', 'D']));
    let own = own.map(|text| Item::new(text, Shape::CLASSIC, &none)).filter(|it| has(it.name));
    let (mut shape, mut region_size, mut vars, mut rules) = (None, None, Vec::new(), Vec::new());
    for mut item in own {
        match item.name {
            "Shape" => set_once(&mut shape, self::shape(&mut item)?, &item)?,
            "RegionSize" => set_once(&mut region_size, item.number()? as usize, &item)?,
            "Var" => vars.push(var(&mut item)?),
            "Doppelganger" => rules.push(Doppelganger.into()),
            _ => rules.push(ChaosConstruction.into()),
        }
        item.finish()?;
    }
    let plain = shape.unwrap_or(Shape::CLASSIC);
    let shape = region_size.map_or(Ok(plain), |size| plain.with_region_size(size))?;
    let windows = plain.with_region_size(region_size.unwrap_or(plain.size())).unwrap_or(shape);
    sort::by(&mut vars, |a, b| a.name.cmp(&b.name));
    vars.dedup();
    for (number, mut var) in (1_usize..).zip(vars) {
        var.layer = number.try_into().unwrap_or(0);
        var.columns = if var.columns == 0 { shape.columns() } else { var.columns };
        rules.push(var.into());
    }
    let layers = layers_of(&mut rules, shape)?;
    Ok(Layout { shape, windows, rules, layers })
}

/// Keeps the `value` of `item`, which may repeat an earlier one.
fn set_once<T: PartialEq + Copy>(kept: &mut Option<T>, value: T, item: &Item<'_>) -> Result<()> {
    match kept.replace(value) {
        Some(earlier) if earlier != value => Err(item.error("two different sizes are given")),
        _ => Ok(()),
    }
}

fn shape(item: &mut Item<'_>) -> Result<Shape> {
    let text = item.text()?;
    let (rows, columns) = sides(text).ok_or_else(|| item.refuse(text, "a size such as 9x9"))?;
    let text = item.next().unwrap_or_default();
    let (first, last) = match text.split_once('-') {
        Some((first, last)) => (item.parse(first)?, item.parse(last)?),
        None if text.is_empty() => (1, rows.max(columns).min(99) as u32),
        None => (1, item.parse(text)?),
    };
    let shape = match item.next().unwrap_or("Sudoku") {
        "Sudoku" => Shape::rectangle(rows, columns, first..=last),
        "Raw" => Shape::raw(rows, columns, first..=last),
        other => return Err(item.refuse(other, "Sudoku or Raw")),
    };
    shape.map_err(|cause: PuzzleError| item.error(cause))
}

fn sides(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once('x')?;
    rows.parse().ok().zip(columns.parse().ok())
}

/// Its layer is yet to be set, and so are its columns if they are 0.
fn var(item: &mut Item<'_>) -> Result<Var> {
    let (name, label) = (item.text()?, unescaped(item.next().unwrap_or_default()));
    let (count, columns) = match item.next().filter(|text| !text.is_empty()) {
        None => (1, 0),
        Some(text) => match sides(text) {
            Some((rows, columns)) => (rows.saturating_mul(columns), columns),
            None => (item.parse(text)?, 0),
        },
    };
    Ok(Var { layer: 0, name: name.into(), label, count, columns })
}
