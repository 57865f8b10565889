use std::{ops::ControlFlow, sync::Arc};

use super::*;
use crate::{
    cover::{
        Budget, Limits, OptionId, Random,
        tree::{self, Tree},
    },
    grid::{Cell, Shape},
    rules::{
        House, Outline, PairTable,
        constraint::{Diagram, Mask, digit_sets},
        layers::{Layer, Layers},
    },
    solve::backtrack::{Backtrack, Branching},
};

/// The empty board of any geometry.
fn store(outline: Outline, houses: Vec<Vec<Cell>>) -> Store {
    let houses = houses.into_iter().map(|cells| House::of_rule("house", 0, cells)).collect();
    let geometry = Arc::new(Geometry::new(outline, houses, []));
    let items = Items::empty(&geometry);
    Store::with_items(items, Rules::classic(Shape::CLASSIC), Strength::Strong)
}

fn block(top: usize, left: usize, rows: usize, columns: usize) -> Vec<Cell> {
    (0..rows * columns).map(|at| Cell::new(top + at / columns, left + at % columns)).collect()
}

/// Up to `cutoff` solutions, each as the digit of every cell, from 1.
fn solutions(store: &mut Store, cutoff: u64) -> Vec<Vec<OptionId>> {
    let (mut found, mut search) = (Vec::new(), Backtrack::new(store, Branching::Narrowest));
    tree::search(&mut search, &Limits::none().solutions(cutoff), &mut |options| {
        found.push(options.iter().map(|option| option % 64).collect());
        ControlFlow::Continue(())
    });
    search.reset();
    found
}

#[test]
fn a_samurai_needs_only_its_geometry() {
    let grids = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
    let mut houses = Vec::new();
    for ((top, left), at) in grids.into_iter().flat_map(|grid| (0..9).map(move |at| (grid, at))) {
        houses.extend([block(top + at, left, 1, 9), block(top, left + at, 9, 1)]);
        let square = block(top + at / 3 * 3, left + at % 3 * 3, 3, 3);
        houses.extend((!houses.contains(&square)).then_some(square));
    }
    let mut gaps = block(0, 0, 21, 21);
    gaps.retain(|cell| houses.iter().all(|house| !house.contains(cell)));
    let outline = Outline { layers: Layers::of_board(21, 21), digit_count: 9, gaps };
    let mut store = store(outline, houses.clone());
    assert_eq!((store.holes(), store.geometry().houses().len()), (369, 131));
    assert_eq!(store.geometry().peers(store.geometry().index(Cell::new(7, 7))).len(), 32);

    let grid = solutions(&mut store, 1).remove(0);
    assert_eq!(grid.iter().filter(|&&digit| digit != 0).count(), 369);
    for house in houses {
        let digits = house.iter().map(|cell| 1 << grid[21 * cell.row() + cell.column()]);
        assert_eq!(digits.sum::<u32>(), 0b11_1111_1110);
    }
}

#[test]
fn a_board_may_lack_the_row_rule_and_have_hundreds_of_cells_off_it() {
    let mut layers = Layers::of_board(3, 2);
    layers.add(Layer { id: 1, name: "V".into(), count: 300, columns: 2 }).unwrap();
    let outline = Outline { layers, digit_count: 3, gaps: Vec::new() };
    let mut store = store(outline, vec![block(0, 0, 3, 1), block(0, 1, 3, 1)]);
    // Each cell off the board copies the one before it, and the first copies the board's last.
    let same = PairTable::new(3, |a, b| a == b);
    (6..306).for_each(|cell| store.add(&Constraint::Pair([cell - 1, cell], same)));
    let all = solutions(&mut store, u64::MAX);
    assert_eq!(all.len(), 6 * 6);
    assert!(all.iter().all(|grid| grid.len() == 306 && grid[305] == grid[5]));
}

fn random_constraint(random: &mut Random, cells: Vec<Index>) -> Constraint {
    let (len, bits) = (cells.len(), random.bits());
    let total = (len + random.below(5 * len + 1)) as i32;
    match random.below(4) {
        0 => {
            let table = PairTable::new(6, |a, b| bits >> (6 * a + b) & 1 == 1);
            Constraint::Pair([cells[0], 6], table)
        }
        1 => Constraint::Sets { sets: digit_sets(6, len, total.into()), cells },
        2 => {
            let weights = (0..len).map(|_| [1, 1, 1, 2, -1][random.below(5)]).collect();
            Constraint::Sum { cells, weights, total }
        }
        _ => {
            let step = |&sum: &u32, _, digit| Some((sum + digit * digit) % 7);
            Constraint::Diagram(
                Diagram::new(cells, &|_| 6, 0, step, |&sum| sum == 3, 9999).unwrap(),
            )
        }
    }
}

/// For each cell, its digits in the ways to fill `cells` from `masks` that keep `constraint`.
fn supported(constraint: &Constraint, cells: &[Index], masks: &mut [Mask], seen: &mut [Mask]) {
    let Some((&cell, rest)) = cells.split_first() else {
        if constraint.narrow(&mut masks.to_vec()) {
            seen.iter_mut().zip(masks).for_each(|(seen, mask)| *seen |= *mask);
        }
        return;
    };
    let digits = masks[usize::from(cell)];
    for digit in members(digits) {
        masks[usize::from(cell)] = 1 << digit;
        supported(constraint, rest, masks, seen);
    }
    masks[usize::from(cell)] = digits;
}

#[test]
fn each_filter_removes_what_the_plain_one_does_and_no_digit_of_a_solution() {
    let (mut random, mut outcomes) = (Random::new(1, 0), [0; 2]);
    for _ in 0..3000 {
        let cells = Vec::from_iter(0..=random.below(6) as Index);
        let constraint = random_constraint(&mut random, cells);
        let mut draw = || (random.bits() & random.bits() & 63 | 1 << random.below(6)) as Mask;
        let mut masks = [(); 7].map(|()| draw());
        let (mut plain, mut seen) = (masks, [0; 7]);
        supported(&constraint, constraint.cells(), &mut masks, &mut seen);

        let outline = Outline { layers: Layers::of_board(1, 7), digit_count: 6, gaps: Vec::new() };
        let mut store = store(outline, Vec::new());
        (0..).zip(masks).for_each(|(cell, mask)| store.add(&Constraint::Allowed(cell, mask)));
        store.add(&constraint);
        let (holds, plainly_holds) = (store.propagate(), constraint.narrow(&mut plain));
        assert!(if holds { plainly_holds } else { seen == [0; 7] }, "{constraint:?} {masks:?}");
        for cell in (0..7).filter(|_| holds) {
            let left = store.options(cell) as Mask;
            assert_eq!(
                (left & !plain[cell], seen[cell] & !left),
                (0, 0),
                "{constraint:?} {masks:?}"
            );
        }
        outcomes[usize::from(holds)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn a_restore_drops_the_constraints_added_since() {
    let mut store = Store::new(&Rules::classic(Shape::of_size(4).unwrap()));
    store.propagate();
    store.save();
    store.add(&Constraint::Sets { cells: vec![0, 1], sets: vec![0b11] });
    assert_eq!(solutions(&mut store, u64::MAX).len(), 288 / 6);
    store.restore();
    assert_eq!(solutions(&mut store, u64::MAX).len(), 288);
}

#[test]
fn a_search_that_runs_out_of_work_goes_on_where_it_ended() {
    let puzzle: Puzzle = ".Shape~6x6.AntiKing.~R1C1_1.~R1C2_2.~R1C3_3.~R1C4_4".parse().unwrap();
    let runs = |cap| {
        let mut store = Store::of(&puzzle, Strength::Strong).unwrap();
        let mut search = Backtrack::new(&mut store, Branching::Narrowest);
        let (limits, mut found, mut runs) = (Limits::none(), Vec::new(), 1);
        let keep = &mut |solution: &Board| {
            found.push(solution.clone());
            ControlFlow::Continue(())
        };
        while search.run(u64::MAX, &mut Budget::capped(&limits, cap), keep).end
            == crate::cover::End::OutOfWork
        {
            runs += 1;
        }
        (found, runs)
    };
    let ((whole, once), (in_parts, often)) = (runs(u64::MAX), runs(1));
    assert!(once == 1 && often > 3 && whole.len() > 10, "{often} {}", whole.len());
    assert_eq!(whole, in_parts);
}
