//! Documents of SudokuMaker.

use std::{collections::BTreeSet, ops::ControlFlow};

use serde_json::{Value, json};
use sudoku_dlx::{
    Puzzle, Solver,
    text::{Iss, ReadOptions, Reader},
};

use super::{assert_refused, assert_same};

const BOXES: [u8; 16] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];

fn link(puzzle: &Value) -> String {
    let json = json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string();
    let packed = lz_str::compress_to_encoded_uri_component(json.as_str());
    format!("https://sudokumaker.app/?puzzle={}", packed.replace('+', "%2B"))
}

/// An empty 4x4 sudoku with its boxes, and one constraint or a list of them.
fn small(constraints: Value) -> Value {
    let mut all = vec![json!({ "type": 0 }), json!({ "type": 1, "regions": BOXES })];
    all.extend(constraints.as_array().cloned().unwrap_or_else(|| vec![constraints]));
    json!({ "name": "A", "type": "sudoku", "size": 4, "cells": vec![json!({}); 16], "constraints": all })
}

fn custom(rows: usize, columns: usize, digits: [u32; 2], constraints: Value) -> Value {
    json!({
        "type": "custom", "height": rows, "width": columns, "minDigit": digits[0], "maxDigit": digits[1],
        "cells": vec![json!({}); rows * columns], "constraints": constraints,
    })
}

#[test]
fn each_type_is_the_rule_of_its_kind() {
    let (line, cells) = (json!([[0, 1, 2]]), "~R1C1~R1C2~R1C3");
    let along = [
        (400, "Renban"),
        (402, "Palindrome"),
        (403, "Between"),
        (404, "RegionSumLine"),
        (407, "Lockout~2"),
        (409, "DoubleArrow"),
    ];
    for (number, name) in along {
        let constraint = json!({ "type": number, "lines": line, "style": { "color": "#fff" } });
        assert_same(&link(&small(constraint)), &format!(".Shape~4x4.{name}{cells}"));
    }
    let outside = |number: u32, at: u32| json!({ "type": number, "clues": [{ "value": 3, "outerCell": at }, { "outerCell": 2 }] });
    let sign = |number: u32, value: u32, edge: u32| json!({ "type": number, "clues": [{ "value": value, "edge": edge }], "negative": [] });
    for (constraint, iss) in [
        (json!({ "type": 10 }), ".Diagonal~-1"),
        (json!({ "type": 11 }), ".Diagonal~1"),
        (json!([{ "type": 12 }, { "type": 13 }]), ".AntiKing.AntiKnight"),
        (json!([{ "type": 14 }, { "type": 15 }]), ".DisjointSets.AntiConsecutive"),
        (
            json!([{ "type": 100, "cells": [1] }, { "type": 101, "cells": [4] }]),
            ".~R1C2_2_4~R2C1_1_3",
        ),
        (json!({ "type": 102, "cells": [0] }), ".GreaterThan~R1C1~R1C2.GreaterThan~R1C1~R2C1"),
        (json!({ "type": 103, "cells": [0] }), ".GreaterThan~R1C2~R1C1.GreaterThan~R2C1~R1C1"),
        (sign(200, 1, 9), ".WhiteDot~R2C1~R2C2"),
        (sign(201, 2, 15), ".BlackDot~R2C4~R3C4"),
        (sign(202, 5, 4), ".V~R1C1~R2C1"),
        (
            json!({ "type": 202, "clues": [{ "value": 5, "edge": 1 }], "negative": [10, 5] }),
            ".V~R1C1~R1C2.StrictXV",
        ),
        (
            json!([
                { "type": 200, "clues": [{ "value": 1, "edge": 1 }], "negative": [1], "overrideNegativeRatios": true },
                { "type": 201, "clues": [{ "value": 2, "edge": 2 }], "negative": [2], "overrideNegativeDifferences": true },
            ]),
            ".WhiteDot~R1C1~R1C2.BlackDot~R1C2~R1C3.StrictKropki",
        ),
        (json!({ "type": 300, "slow": false, "thermometers": [[5, 0]] }), ".Thermo~R2C2~R1C1"),
        (
            json!({ "type": 301, "cages": [{ "cells": [0, 1], "value": 3 }, { "cells": [5, 6], "value": 0 }] }),
            ".Cage~3~R1C1~R1C2.Cage~0~R2C2~R2C3",
        ),
        (json!({ "type": 303, "clues": [{ "corner": 7, "digits": [1, 1] }] }), ".Quad~R1C2~1~1"),
        (
            json!({ "type": 304, "cages": [{ "cells": [0, 6], "value": "2103" }] }),
            ".LookAndSay~2103~R1C1~R2C3",
        ),
        (json!({ "type": 305, "cells": [0, 15] }), ".AllDifferent~R1C1~R4C4"),
        (json!({ "type": 306, "cells": [0, 15] }), ".CountingCircles~R1C1~R4C4"),
        (json!({ "type": 401, "lines": [[0, 1]], "minDifference": 2 }), ".Whisper~2~R1C1~R1C2"),
        (json!({ "type": 406, "lines": [[0, 1]], "groups": [10, 20] }), ".Modular~2~R1C1~R1C2"),
        (
            json!({ "type": 408, "bulbsWithArrows": [{ "bulbCells": [1, 0], "arrows": [[1, 2, 3], [0]] }] }),
            ".PillArrow~2~R1C1~R1C2~R1C3~R1C4",
        ),
        (
            json!({ "type": 500, "clues": [{ "value": 5, "outerCell": 3, "diagonal": 1 }] }),
            ".LittleKiller~5~R1C2",
        ),
        (outside(501, 12), ".Sandwich~3~R2"),
        (outside(502, 17), ".XSum~R2~~3"),
        (outside(503, 1), ".Skyscraper~C1~3~"),
        (outside(504, 34), ".NumberedRoom~C4~~3"),
        (
            json!([{ "type": 600, "cells": [0] }, { "type": 601, "cells": [5] }]),
            ".Indexing~R~R1C1.Indexing~C~R2C2",
        ),
        (
            json!([{ "type": 12, "disabled": true }, { "type": 1000, "disabled": true }, { "type": 77, "disabled": true }]),
            "",
        ),
        (
            json!([{ "type": 4000, "lightCells": [1] }, { "type": 4001, "patterns": [0] }, { "type": 2000, "lines": [] }]),
            "",
        ),
    ] {
        assert_same(&link(&small(constraint)), &format!(".Shape~4x4{iss}"));
    }
}

#[test]
fn boards_digits_and_regions() {
    let (lines, boxes) = (json!({ "type": 2003 }), json!({ "type": 1, "regions": BOXES }));
    let squares = Vec::from_iter((0..36).map(|at| at / 18 * 2 + at % 6 / 3));
    let jigsaw = Vec::from_iter(super::REGIONS.bytes().map(|it| it - b'0'));
    let mut from_zero = custom(4, 4, [0, 3], json!([lines, boxes]));
    from_zero["cells"][1] = json!({ "value": 0, "given": true });
    from_zero["cells"][2] = json!({ "value": 2 });
    from_zero["cells"][3] = json!({ "candidates": 6, "cornerPencilMarks": 2 });
    let entropy = json!([{ "type": 16, "groups": [896, 14, 112] }, { "type": 16, "groups": [584, 146, 292] },
        { "type": 406, "lines": [[0, 1]], "groups": [14, 112, 896] }]);
    for (puzzle, iss) in [
        (from_zero, ".Shape~4x4~0-3.~R1C2_0"),
        (custom(4, 4, [1, 4], json!([lines])), ".Shape~4x4.NoBoxes"),
        (custom(2, 3, [1, 5], json!([lines])), ".Shape~2x3~5"),
        (custom(2, 3, [0, 1], json!([])), ".Shape~2x3~0-1~Raw"),
        (
            custom(6, 6, [1, 9], json!([lines, { "type": 1, "regions": squares }])),
            ".Shape~6x6~9.RegionSize~9",
        ),
        (
            custom(4, 4, [1, 4], json!([lines, { "type": 1, "regions": jigsaw }])),
            ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333",
        ),
        (
            json!({ "cells": vec![Value::Null; 81], "constraints": entropy }),
            ".NoBoxes.GlobalEntropy.GlobalMod.Entropic~R1C1~R1C2",
        ),
    ] {
        assert_same(&link(&puzzle), iss);
    }
}

fn differ(values: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// The pairs of neighbours on a board of two rows of three.
const EDGES: [[usize; 2]; 7] = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]];

/// Whether `holds` does for all neighbours but the `spared`.
fn between_neighbours(v: &[i32], spared: &[[usize; 2]], holds: fn(i32, i32) -> bool) -> bool {
    EDGES.iter().all(|edge| spared.contains(edge) || holds(v[edge[0]], v[edge[1]]))
}

fn is_double(a: i32, b: i32) -> bool {
    a == 2 * b || b == 2 * a
}

/// The digit at a `place`, from 1, of `line`.
fn at(line: &[i32], place: i32) -> Option<i32> {
    line.get(usize::try_from(place - 1).ok()?).copied()
}

fn x_sum(line: &[i32]) -> Option<i32> {
    Some(line.get(..line[0] as usize)?.iter().sum())
}

/// Each rule is put in words of this test's own, and tried on every filling of two rows of three.
#[test]
fn rules_of_no_kind_of_ours_leave_the_fillings_that_keep_them() {
    type Holds = fn(&[i32], [i32; 2]) -> bool;
    let regions = json!({ "type": 1, "regions": [0, 0, 1, 0, -1, 1] });
    fn in_regions(v: &[i32]) -> bool {
        differ([v[0], v[1], v[3]]) && v[2] != v[5]
    }
    let outside = |number: u32, value: u32, at: u32| json!([{ "type": number, "clues": [{ "value": value, "outerCell": at }] }]);
    let white = json!({ "type": 200, "clues": [{ "value": 1, "edge": 1 }] });
    let cases: Vec<(Value, Holds)> = vec![
        (json!([regions]), |v, _| in_regions(v)),
        (json!([regions, { "type": 1, "regions": [0, -1, -1, -1, 0, -1] }]), |v, _| {
            in_regions(v) && v[0] != v[4]
        }),
        (json!([{ "type": 1, "regions": [0, 0, 1, 2, 2, 1] }, { "type": 14 }]), |v, _| {
            v[0] != v[1]
                && v[2] != v[5]
                && v[3] != v[4]
                && differ([v[0], v[2], v[3]])
                && differ([v[1], v[5], v[4]])
        }),
        (
            json!([{ "type": 2003, "areas": [{ "x": 1, "y": 0, "width": 2, "height": 2 }] }]),
            |v, _| v[1] != v[2] && v[4] != v[5] && v[1] != v[4] && v[2] != v[5],
        ),
        (json!([{ "type": 13 }]), |v, _| v[0] != v[5] && v[2] != v[3]),
        (json!([{ "type": 12 }]), |v, _| {
            differ([v[0], v[1], v[3], v[4]]) && differ([v[1], v[2], v[4], v[5]])
        }),
        (json!([{ "type": 16, "groups": [6, 8] }]), |v, _| {
            [[0, 1, 3, 4], [1, 2, 4, 5]]
                .iter()
                .map(|square| square.map(|it| v[it]))
                .all(|own| own.contains(&3) && (own.contains(&1) || own.contains(&2)))
        }),
        (json!([{ "type": 100, "cells": [0] }, { "type": 101, "cells": [5] }]), |v, _| {
            v[0] % 2 == 0 && v[5] % 2 == 1
        }),
        (json!([{ "type": 102, "cells": [0, 1] }]), |v, _| {
            v[0] > v[3] && v[1] > v[4] && v[1] > v[2]
        }),
        (json!([{ "type": 15 }, white]), |v, _| {
            (v[0] - v[1]).abs() == 1 && between_neighbours(v, &[[0, 1]], |a, b| (a - b).abs() != 1)
        }),
        (json!([{ "type": 201, "clues": [], "negative": [2] }, white]), |v, _| {
            (v[0] - v[1]).abs() == 1 && between_neighbours(v, &[], |a, b| !is_double(a, b))
        }),
        (
            json!([{ "type": 201, "clues": [], "negative": [2] },
                { "type": 200, "clues": [{ "value": 2, "edge": 4 }], "overrideNegativeRatios": true }]),
            |v, _| {
                (v[1] - v[4]).abs() == 2
                    && between_neighbours(v, &[[1, 4]], |a, b| !is_double(a, b))
            },
        ),
        (
            json!([{ "type": 200, "clues": [], "negative": [2] },
                { "type": 201, "clues": [{ "value": 2, "edge": 8 }], "overrideNegativeDifferences": true }]),
            |v, _| {
                is_double(v[4], v[5]) && between_neighbours(v, &[[4, 5]], |a, b| (a - b).abs() != 2)
            },
        ),
        (
            json!([{ "type": 202, "clues": [{ "value": 5, "edge": 3 }], "negative": [5] }]),
            |v, _| v[0] + v[3] == 5 && between_neighbours(v, &[[0, 3]], |a, b| a + b != 5),
        ),
        (json!([{ "type": 300, "slow": true, "thermometers": [[0, 4, 2], [4, 5]] }]), |v, _| {
            v[0] <= v[4] && v[4] <= v[2] && v[4] <= v[5]
        }),
        (json!([{ "type": 302, "groups": [[0, 4], [1], [2, 3]] }]), |v, _| {
            v[0] == v[4] && v[2] == v[3]
        }),
        (json!([{ "type": 303, "clues": [{ "corner": 1, "digits": [3] }] }]), |v, _| {
            v[0] == 3 || v[1] == 3
        }),
        (json!([{ "type": 400, "lines": [[0, 1], [4, 1]] }]), |v, _| {
            let own = [v[0], v[1], v[4]];
            differ(own) && own.iter().max().unwrap() - own.iter().min().unwrap() == 2
        }),
        (json!([regions, { "type": 404, "lines": [[0, 4, 1]] }]), |v, _| {
            in_regions(v) && v[0] == v[4] && v[4] == v[1]
        }),
        (json!([regions, { "type": 404, "lines": [[0, 4], [4, 1, 0]] }]), |v, _| {
            in_regions(v) && v[0] + v[1] == v[4]
        }),
        (
            json!([regions, { "type": 404, "lines": [[1, 5, 4, 0]], "singleRegionTotals": true }]),
            |v, _| in_regions(v) && v[0] + v[1] == v[4] && v[4] == v[5],
        ),
        (json!([regions, { "type": 404, "lines": [[3, 0, 4]] }]), |v, _| {
            in_regions(v) && v[3] + v[0] == v[4]
        }),
        (json!([{ "type": 405, "lines": [[0, 4, 2, 5], [0, 1]] }]), |v, _| {
            v[4] - v[0] == v[2] - v[4] && v[2] - v[4] == v[5] - v[2]
        }),
        (json!([{ "type": 406, "lines": [[0, 1, 2, 5]], "groups": [6, 8, 16] }]), |v, _| {
            [[v[0], v[1], v[2]], [v[1], v[2], v[5]]].iter().all(|own| {
                own.contains(&3) && own.contains(&4) && (own.contains(&1) || own.contains(&2))
            })
        }),
        (json!([{ "type": 407, "lines": [[0, 4, 2]] }]), |v, [first, last]| {
            (v[0] - v[2]).abs() >= (last - first + 1) / 2
                && (v[4] < v[0].min(v[2]) || v[4] > v[0].max(v[2]))
        }),
        (
            json!([{ "type": 500, "clues": [{ "value": 6, "outerCell": 19, "diagonal": -1 }] }]),
            |v, _| v[5] + v[1] == 6,
        ),
        (
            json!([{ "type": 500, "clues": [{ "value": 6, "outerCell": 16, "diagonal": 1 }] }]),
            |v, _| v[4] + v[2] == 6,
        ),
        (
            json!([{ "type": 502, "clues": [{ "value": 5, "outerCell": 0, "diagonal": -1 }] }]),
            |v, _| x_sum(&[v[0], v[4]]) == Some(5),
        ),
        (outside(502, 5, 9), |v, _| x_sum(&[v[2], v[1], v[0]]) == Some(5)),
        (outside(502, 0, 5), |v, _| v[0] == 0),
        (outside(503, 2, 10), |v, _| {
            (3..6).filter(|&it| v[it] > v[3..it].iter().copied().max().unwrap_or(0)).count() == 2
        }),
        (outside(504, 3, 5), |v, _| at(&v[..3], v[0]) == Some(3)),
        (json!([{ "type": 600, "cells": [4] }]), |v, _| at(&[v[1], v[4]], v[4]) == Some(2)),
        (json!([{ "type": 601, "cells": [2] }]), |v, _| at(&v[..3], v[2]) == Some(3)),
    ];
    let sandwich: (Value, Holds) = (outside(501, 3, 5), |v, [first, last]| {
        v[1] == 3 && ([v[0], v[2]] == [first, last] || [v[2], v[0]] == [first, last])
    });
    let mut kept = 0;
    for (digits, has_lines) in
        [[1, 4], [0, 4], [2, 5]].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        for (constraints, holds) in cases.iter().chain(has_lines.then_some(&sandwich)) {
            let mut constraints = constraints.clone();
            constraints.as_array_mut().unwrap().extend(has_lines.then(|| json!({ "type": 2003 })));
            let document = custom(2, 3, digits.map(|it| it as u32), constraints);
            let count: i32 = digits[1] - digits[0] + 1;
            let filling = |number: i32| {
                Vec::from_iter((0..6).map(|at| digits[0] + number / count.pow(at) % count))
            };
            let is_latin = |v: &[i32]| {
                v.chunks(3).all(|row| differ(row.to_vec())) && (0..3).all(|at| v[at] != v[at + 3])
            };
            let expected = (0..count.pow(6))
                .map(filling)
                .filter(|v| holds(v, digits) && (!has_lines || is_latin(v)));
            let expected = BTreeSet::from_iter(expected);
            let puzzle: Puzzle =
                link(&document).parse().unwrap_or_else(|error| panic!("{document}: {error}"));
            assert!(solutions(&puzzle) == expected, "{document}");
            assert_eq!(Iss::parse(&Iss(&puzzle).to_string()).as_ref(), Ok(&puzzle), "{document}");
            kept += usize::from(!expected.is_empty());
        }
    }
    assert!(kept > 5 * cases.len(), "{kept}");
}

fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<i32>> {
    let (shape, mut all) = (puzzle.shape(), BTreeSet::new());
    Solver::new().each_solution(puzzle, None, |board| {
        let numbers = shape.cells().map(|cell| shape.number_of(board.get(cell).unwrap()) as i32);
        assert!(all.insert(numbers.collect()));
        ControlFlow::Continue(())
    });
    all
}

#[test]
fn a_given_keeps_the_parity_of_its_cell() {
    let mut puzzle = small(json!({ "type": 101, "cells": [0] }));
    puzzle["cells"][0] = json!({ "value": 3, "given": true });
    assert_same(&link(&puzzle), ".Shape~4x4.~R1C1_1_3.~R1C1_3");
}

#[test]
fn what_is_not_known_is_refused() {
    let script =
        json!({ "type": 1000, "definition": { "name": "Mine", "backend": { "code": "1" } } });
    for (constraint, cause) in [
        (script, "\"Mine\" of SudokuMaker is JavaScript"),
        (json!({ "type": 307 }), "\"307\" is not a known type"),
        (json!({ "type": 13, "toroidal": true }), "antiknight: unknown field \"toroidal\""),
        (
            json!({ "type": 301, "cages": [{ "cells": [0], "repeats": false }] }),
            "unknown field \"repeats\"",
        ),
        (json!({ "type": 301, "cages": [{ "cells": [16], "value": 1 }] }), "R5C1 is off"),
        (json!({ "type": 301 }), "cages is missing"),
        (json!({ "type": 200, "clues": [{ "value": 1, "edge": 8 }] }), "an edge between two cells"),
        (json!({ "type": 202, "clues": [{ "value": 7, "edge": 1 }] }), "10 or 5"),
        (json!({ "type": 300, "slow": "no", "thermometers": [[0, 1]] }), "true or false"),
        (json!({ "type": 304, "cages": [{ "cells": [0], "value": "123" }] }), "pairs of a count"),
        (json!({ "type": 406, "lines": [[0, 1]], "groups": [6, 12] }), "overlap"),
        (
            json!({ "type": 503, "clues": [{ "value": 1, "outerCell": 0 }] }),
            "beside a row or a column",
        ),
        (json!({ "type": 1, "regions": [0] }), "there are 1 for a 4x4"),
    ] {
        assert_refused(&link(&small(constraint)), cause);
    }
    for (field, value, cause) in [
        ("wraps", json!(true), "unknown field \"wraps\""),
        ("type", json!("hex"), "type of puzzle"),
        ("size", json!(6), "there are 16 for a 6x6"),
        ("size", json!(4_000_000_000_u32), "1 to 16 cells"),
        ("maxDigit", json!(9), "as many rows and digits"),
        ("cells", json!(vec![json!({ "value": 5, "given": true }); 16]), "a digit from 1 to 4"),
        ("cells", json!(vec![json!({ "hidden": true }); 16]), "unknown field \"hidden\""),
    ] {
        let mut puzzle = small(json!([]));
        puzzle[field] = value;
        assert_refused(&link(&puzzle), cause);
    }
    assert_refused(&link(&small(json!([])))[..70], "broken");
    assert_refused("https://sudokumaker.app/?other=1", "no puzzle");
    assert_refused(&link(&small(json!(vec![json!({ "type": 15 }); 10_001]))), "10000");
}

#[test]
fn a_saved_file_reads_as_its_link() {
    let file = json!({ "formatVersion": "1.6.0", "puzzle": small(json!({ "type": 13 })) });
    assert_same(&file.to_string(), ".Shape~4x4.AntiKnight");
}

#[test]
fn words_and_drawings_need_one_solution() {
    let with = |mut puzzle: Value, values: &str, are_given: bool| {
        for (at, digit) in
            values.chars().enumerate().filter_map(|(at, it)| Some((at, it.to_digit(10)?)))
        {
            if puzzle["cells"][at]["given"] != true {
                puzzle["cells"][at]["value"] = digit.into();
                puzzle["cells"][at]["given"] = are_given.into();
            }
        }
        puzzle
    };
    let [mut commented, mut coloured, mut marked] = [(); 3].map(|_| small(json!([])));
    commented["comment"] = "No two odd digits touch.".into();
    coloured["cells"][5]["colors"] = 2.into();
    marked["cells"][5]["candidates"] = 6.into();
    marked["export"] = json!({ "sudokuPad": { "showDigits": true } });
    for (key, open) in [
        ("comment", commented),
        ("colors", coloured),
        ("candidates", marked),
        ("cosmetic lines", small(json!({ "type": 2000, "lines": [[{ "x": 0, "y": 0 }]] }))),
        (
            "cosmetic cages",
            small(json!({ "type": 2001, "cages": [{ "cells": [0], "value": "x" }] })),
        ),
        ("cosmetic symbols", small(json!({ "type": 2002, "symbols": [[1, 1]], "params": [{}] }))),
        ("solverIgnored", small(json!({ "type": 13, "solverIgnored": true }))),
    ] {
        let unique = with(open.clone(), "24.......23....1", true);
        let mut by_text = unique.clone();
        by_text["export"]["sudokuPad"]["solution"] =
            json!({ "type": "string", "value": "2431............" });
        for (puzzle, cause) in [
            (open.clone(), "several solutions"),
            (with(open, "11", true), "no solution"),
            (with(unique.clone(), "2431314212344321", false), "other than the stated one"),
            (by_text, "other than the stated one"),
        ] {
            let link = link(&puzzle);
            let error = link.parse::<Puzzle>().unwrap_err();
            let message = error.to_string();
            assert!(error.is_unsupported() && message.contains(&format!("{key:?}")), "{message}");
            assert!(message.contains(cause), "{message}");
            let options = ReadOptions::default().typed_rules_only(true);
            assert!(Reader::new(link.as_bytes(), options).next().unwrap().is_ok());
        }
        // Digits that do not fill the board are a setter's notes.
        for values in ["", "2413314212344321", "2431"] {
            let iss = ".Shape~4x4.~R1C1_2~R1C2_4~R3C2_2~R3C3_3~R4C4_1";
            assert_same(&link(&with(unique.clone(), values, false)), iss);
        }
    }
}
