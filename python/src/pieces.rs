//! `tiling`: where each piece can lie.

use pyo3::prelude::*;
use sudoku_dlx::cover::{Figure, Moves, Point};

use crate::value_error;

/// A figure as the caller gave it.
#[derive(FromPyObject)]
pub enum Given {
    Picture(String),
    Sides(Point),
    Cells(Vec<Point>),
}

/// A figure, and what errors call it.
type Named = (String, Given);

fn figure((name, given): Named) -> PyResult<Figure> {
    let figure = match given {
        Given::Picture(picture) => picture.parse(),
        Given::Sides(sides) => Figure::block(sides),
        Given::Cells(cells) => Figure::new(cells),
    };
    figure.map_err(|cause| value_error(format_args!("{name}: {cause}")))
}

/// For each piece, the sets of cells that it can cover.
type Placements = Vec<Vec<Vec<usize>>>;

/// The region's cells, and the placements as indices among them.
#[pyfunction]
pub fn placements(
    py: Python<'_>,
    pieces: Vec<Named>,
    region: Named,
    rotate: bool,
    reflect: Option<bool>,
) -> PyResult<(Vec<Point>, Placements)> {
    let pieces = pieces.into_iter().map(figure).collect::<PyResult<Vec<_>>>()?;
    let region = figure(region)?;
    let moves = match (rotate, reflect) {
        (false, Some(true)) => return Err(value_error("reflect=True needs rotate=True")),
        (false, _) => Moves::Slide,
        (true, reflect) if reflect.unwrap_or(region.is_flat()) => Moves::Reflect,
        (true, _) => Moves::Rotate,
    };
    let placements = py.detach(|| region.placements_of(&pieces, moves)).map_err(value_error)?;
    Ok((region.cells().to_vec(), placements))
}
