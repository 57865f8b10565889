//! Five grids that share corner boxes.

mod creating;
mod oracle;
mod reading;
mod solving;

use sudoku_dlx::{Board, Puzzle, Shape, cover::Random};

const SOLUTION: &str = "\
    152738469---135628479\
    463259718---249173586\
    798641325---678945312\
    231974856---386519247\
    846125937---521467938\
    975863241---497382165\
    587412693714852731694\
    614397582963714296853\
    329586174852963854721\
    ------731485296------\
    ------926371485------\
    ------845296371------\
    159428367148529386147\
    276395418529637415298\
    348176259637148297653\
    435217896---472138965\
    621983574---351629784\
    897564132---986574321\
    713642985---215943876\
    962851743---794861532\
    584739621---863752419";

/// The values of [`SOLUTION`], of which about so many in a hundred are kept.
fn dug(seed: u64, percent: usize) -> Vec<u8> {
    let (mut values, mut random) = (crate::common::oracle::values(SOLUTION), Random::new(seed, 0));
    values.iter_mut().filter(|_| random.below(100) >= percent).for_each(|value| *value = 0);
    values
}

fn puzzle(values: &[u8]) -> Puzzle {
    Board::from_values(Shape::SAMURAI, values).unwrap().into()
}
