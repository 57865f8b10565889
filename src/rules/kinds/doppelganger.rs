//! Boards on which 0 stands in for a missing digit.

use super::prelude::*;
use crate::rules::{House, HouseKind};

/// On an N by N board with the digits 0 to N, each row, column and box has a 0 and lacks another
/// digit. No two of one kind lack the same, and the row, the column and the box of a 0 lack three
/// different digits.
///
/// The extra cells `DGC`, `DGR` and `DGB` hold what each row, each column and each box lacks, and
/// `DGZ` holds 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Doppelganger;

impl Kind for Doppelganger {
    const NAME: &str = "doppelganger rule";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    /// That of the rows, of the columns, of the 0, and of any boxes.
    fn layers(&self, shape: Shape) -> Vec<Layer> {
        let side = shape.rows();
        let boxes = shape.has_boxes().then_some(("DGB", side, shape.box_columns()));
        let all =
            [("DGC", side, side), ("DGR", side, side), ("DGZ", 1, side)].into_iter().chain(boxes);
        let layer =
            |((name, count, columns), id)| Layer { id, name: String::from(name), count, columns };
        all.zip(layers::DOPPELGANGER..).map(layer).collect()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_square(shape)?;
        let side = shape.rows();
        ensure(
            shape.numbers() == (0..=side as u32) && shape.region_size() == side,
            format_args!("needs the digits 0 to {side} on a {shape} board, and regions of {side}"),
        )
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (layers, lines) = (self.layers(to.shape), to.lines());
        let zero = layers[2].cell(0);
        let lacks = |line: &House| match line.kind() {
            HouseKind::Row => layers[0].cell(line.index()),
            HouseKind::Column => layers[1].cell(line.index()),
            _ => layers[3].cell(line.index()),
        };
        let has_boxes = lines.iter().any(|line| line.kind() == HouseKind::Box);
        let unused = layers.get(3).filter(|_| !has_boxes).into_iter().flat_map(Layer::cells);
        unused.chain([zero]).for_each(|cell| to.allow(cell, |digit| digit == 0));
        for lines in lines.chunk_by(|a, b| a.kind() == b.kind()) {
            lines.iter().for_each(|line| to.distinct(&[line.cells(), &[lacks(line)]].concat()));
            to.distinct(&Vec::from_iter(lines.iter().map(lacks).chain([zero])));
        }
        for cell in to.shape.cells() {
            let own =
                Vec::from_iter(lines.iter().filter(|it| it.cells().contains(&cell)).map(lacks));
            to.any_of(2, &|to, branch| match branch {
                0 => to.allow(cell, |digit| digit != 0),
                _ => to.distinct(&own),
            });
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::DoppelgangerListed)
    }
}
