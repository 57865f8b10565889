//! Every engine against the naive oracle.

use sudoku_dlx::{Board, Engine, Shape, Solver};

use crate::common::oracle;

#[test]
fn the_empty_4x4_has_288_solutions() {
    let empty = Board::empty(Shape::of_size(4).unwrap());
    assert_eq!(oracle::count(&oracle::values("................"), (2, 2), u64::MAX), 288);
    for &engine in Engine::ALL {
        let found = Solver::new().engine(engine).count(&empty.clone().into(), None);
        assert_eq!(found.outcome.solutions, 288, "{engine}");
        assert!(oracle::solves(found.solution.unwrap().values(), empty.values(), (2, 2)));
    }
}
