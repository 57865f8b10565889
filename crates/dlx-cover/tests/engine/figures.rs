//! Placements of pieces, against every signed order of the axes and every shift.

use std::collections::BTreeSet;

use dlx_cover::{Builder, Figure, FigureError, Moves, Point, Random};

fn figure(picture: &str) -> Figure {
    picture.parse().unwrap()
}

/// The orders of three axes, the even ones first.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 0, 2], [0, 2, 1], [2, 1, 0]];

fn oracle(region: &[Point], piece: &[Point], moves: Moves) -> BTreeSet<BTreeSet<Point>> {
    let is_flat = |cells: &[Point]| cells.iter().all(|cell| cell[2] == cells[0][2]);
    let mut found = BTreeSet::new();
    for (number, flips) in (0..6).flat_map(|number| (0..8_u32).map(move |flips| (number, flips))) {
        let is_rotation = (number >= 3) == (flips.count_ones() % 2 == 1);
        let stays_face_up = ORDERS[number][2] == 2 && flips < 4;
        let is_allowed = match moves {
            Moves::Slide => (number, flips) == (0, 0),
            Moves::Rotate => is_rotation && (stays_face_up || !is_flat(region) || !is_flat(piece)),
            Moves::Reflect => true,
        };
        for shift in (0..11 * 11 * 11).filter(|_| is_allowed) {
            let shift = [shift / 121 - 3, shift / 11 % 11 - 3, shift % 11 - 3];
            let sign = |axis: usize| if flips >> axis & 1 == 1 { -1 } else { 1 };
            let moved = |it: &Point| [0, 1, 2].map(|a| it[ORDERS[number][a]] * sign(a) + shift[a]);
            if piece.iter().all(|cell| region.contains(&moved(cell))) {
                found.insert(piece.iter().map(moved).collect());
            }
        }
    }
    found
}

#[test]
fn each_placement_comes_once() {
    let mut placed = 0;
    for case in 0..60 {
        let mut random = Random::new(3, case);
        let mut some_of = |sides, count| {
            let mut cells = Figure::block(sides).unwrap().cells().to_vec();
            random.shuffle(&mut cells);
            Figure::new(cells.into_iter().take(count)).unwrap()
        };
        let region = if case % 2 == 0 { some_of([4, 4, 1], 14) } else { some_of([3, 4, 3], 30) };
        let piece = some_of([[2, 3, 1], [2, 2, 2], [2, 1, 3]][case as usize % 3], 4);
        for moves in [Moves::Slide, Moves::Rotate, Moves::Reflect] {
            let cells = |it: &Vec<usize>| it.iter().map(|&at| region.cells()[at]).collect();
            let mut ours: Vec<BTreeSet<Point>> =
                region.placements(&piece, moves).unwrap().iter().map(cells).collect();
            ours.sort();
            assert_eq!(ours, Vec::from_iter(oracle(region.cells(), piece.cells(), moves)));
            placed += ours.len();
        }
    }
    assert!(placed > 1000, "{placed}");
}

#[test]
fn the_soma_cube_has_240_solutions_and_their_48_images() {
    let pieces =
        ["## #.", "### #..", "### .#.", "##. .##", "## #./.# ..", "## #./.. #.", "## #./#. .."];
    let (cube, pieces) = (Figure::block([3, 3, 3]).unwrap(), pieces.map(figure));
    let mut builder = Builder::new();
    builder.primary(0..27 + 7).unwrap();
    for (piece, placements) in (27..).zip(cube.placements_of(&pieces, Moves::Rotate).unwrap()) {
        for cells in placements {
            builder.option((), cells.into_iter().chain([piece])).unwrap();
        }
    }
    assert_eq!(builder.build().solver().count(), 240 * 48);
}

#[test]
fn pictures_read_as_people_type_them() {
    let cells = Figure::new([[0, 0, 0], [0, 1, 0], [1, 0, 0], [0, 1, 1]]).unwrap();
    for picture in ["## #./.# ..", "\n  ##\r\n  #.\r\n \r\n\r\n  .#\r\n  ..\n", "##\n#.\n/\n.#"] {
        assert_eq!(figure(picture), cells, "{picture:?}");
    }
}

#[test]
fn bad_figures_are_refused() {
    for (picture, error) in [
        ("..", FigureError::Empty),
        ("#x", FigureError::Character('x')),
        (" #\n###", FigureError::Ragged),
        ("# #\n###", FigureError::Ragged),
        ("# #\n# #", FigureError::Ragged),
    ] {
        assert_eq!(picture.parse::<Figure>(), Err(error));
    }
    assert_eq!(Figure::new([[1, 2, 3]; 2]), Err(FigureError::Repeated([1, 2, 3])));
    assert_eq!(Figure::new([[i32::MIN, 0, 0]]), Err(FigureError::TooLarge));
    assert_eq!(Figure::block([i32::MAX; 3]), Err(FigureError::TooLarge));
    assert_eq!(Figure::block([i32::MAX, i32::MAX, 0]), Err(FigureError::Empty));
    let (region, piece) = (Figure::block([200, 200, 1]).unwrap(), Figure::block([40, 40, 1]));
    let refused = region.placements(&piece.unwrap(), Moves::Slide);
    assert_eq!(refused, Err(FigureError::TooManyPlacements));
}
