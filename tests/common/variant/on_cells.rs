//! The rules on a list of cells: cages, lines and dots.

use super::{outside::filling, *};

pub(super) fn dot(name: &str, a: i64, b: i64) -> bool {
    match name {
        "WhiteDot" => (a - b).abs() == 1,
        "BlackDot" => a == 2 * b || b == 2 * a,
        "X" => a + b == 10,
        "V" => a + b == 5,
        _ => a > b,
    }
}

/// Whether `v` can be cut into pieces that each make `total`. Zeros alone need no piece.
fn falls_into_pieces(v: &[i64], total: i64) -> bool {
    sum(v) == 0 || (1..=v.len()).any(|k| sum(&v[..k]) == total && falls_into_pieces(&v[k..], total))
}

impl Judge {
    /// Returns whether it is such a rule.
    pub(super) fn add_on_cells(&mut self, item: &Item<'_>, all: &[Item<'_>]) -> bool {
        let (name, arguments, layout) = (item.name, &item.arguments, self.layout.clone());
        let cells = self.cells(&arguments[usize::from(name.starts_with("Pair"))..]);
        let (len, first) = (cells.len(), arguments.first().copied().unwrap_or_default());
        let value = first.parse::<i64>().unwrap_or(0);
        if ["AllDifferent", "Renban", "Lunchbox"].contains(&name) || name.ends_with("Cage") {
            self.distinct(&cells);
        }
        match name {
            "" | "Given" => {
                for (cell, digits) in arguments.iter().map(|given| given.split_once('_').unwrap()) {
                    let digits = numbers(digits);
                    self.test(&self.cells(&[cell]), move |v| digits.contains(&v[0]));
                }
            }
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => {
                for (i, &a) in cells.iter().enumerate().filter(|it| !cells[..it.0].contains(it.1)) {
                    for b in layout.neighbours(a) {
                        if !cells[i..].contains(&b) || cells[..i].contains(&b) {
                            continue;
                        }
                        let name = name.to_owned();
                        self.dots.push((name.clone(), [a, b]));
                        self.test(&[a, b], move |v| dot(&name, v[0], v[1]));
                    }
                }
            }
            "AllDifferent" => {}
            "Cage" => self.test(&cells, move |v| value == 0 || sum(v) == value),
            "RellikCage" => self.test(&cells, move |v| {
                let total = |part: usize| {
                    (0..len).filter(|k| part >> k & 1 == 1).map(|k| v[k]).sum::<i64>()
                };
                (0..1 << len).all(|part| value != total(part))
            }),
            "EqualityCage" => self.test(&cells, move |v| {
                let half = layout.size as i64 / 2;
                let count = |test: &dyn Fn(i64) -> bool| v.iter().filter(|&&it| test(it)).count();
                let (low, high) =
                    (count(&|it| it < layout.first + half), count(&|it| it > layout.last() - half));
                [count(&|it| it % 2 == 0), low, high] == [len / 2; 3]
            }),
            "Lunchbox" => self.test(&cells, move |v| filling(v) == value),
            "Sum" => {
                let (total, weights) = first
                    .split_once("_=_")
                    .map_or((value, vec![1; len]), |(a, b)| (number(a), numbers(b)));
                self.test(&cells, move |v| {
                    v.iter().zip(&weights).map(|(a, b)| a * b).sum::<i64>() == total
                });
            }
            "SumLine" => {
                let is_loop = arguments.contains(&"LOOP");
                let turned = |v: &[i64], k: usize| [&v[k..], &v[..k]].concat();
                self.test(&cells, move |v| match is_loop {
                    true => sum(v) > 0 && (0..len).any(|k| falls_into_pieces(&turned(v, k), value)),
                    false => falls_into_pieces(v, value),
                });
            }
            "EqualSum" => {
                let lists = arguments.split(|&text| text == "-").map(|list| self.cells(list));
                self.test_lists(&Vec::from_iter(lists), |v| {
                    v.iter().all(|it| sum(it) == sum(v[0]))
                });
            }
            "SameValues" => {
                let lists = Vec::from_iter(cells.chunks(len / value as usize).map(Vec::from));
                self.test_lists(&lists, |v| v.iter().all(|it| sorted(it) == sorted(v[0])));
            }
            "CountingCircles" => self.test(&cells, |v| v.iter().all(|&it| times(it, v) == it)),
            "CountDistinct" => self.test(&cells, |v| v[0] == set(&v[1..]).len() as i64),
            "ValueIndexing" => {
                self.test(&cells, |v| v[1] > 0 && v.get(1 + v[1] as usize) == Some(&v[0]))
            }
            "Thermo" => self.pairs(&cells, len, |a, b| a < b),
            "Renban" => {
                let span = set(&cells).len() as i64;
                self.pairs(&cells, len, move |a, b| (a - b).abs() < span);
            }
            "Palindrome" => self.test(&cells, |v| v.iter().eq(v.iter().rev())),
            "Whisper" => self.pairs(&cells, 1, move |a, b| (a - b).abs() >= value),
            "Between" | "Lockout" => {
                let is_between = name == "Between";
                self.test(&cells, move |v| {
                    let (low, high) = (v[0].min(v[len - 1]), v[0].max(v[len - 1]));
                    let fits = |&digit: &i64| match is_between {
                        true => low < digit && digit < high,
                        false => digit < low || digit > high,
                    };
                    high - low >= value.max((!is_between).into()) && v[1..len - 1].iter().all(fits)
                });
            }
            "Zipper" => self.test(&cells, move |v| {
                let total = if len % 2 == 1 { v[len / 2] } else { v[0] + v[len - 1] };
                (0..len / 2).all(|k| v[k] + v[len - 1 - k] == total)
            }),
            "Modular" => self.pairs(&cells, value as usize - 1, move |a, b| (a - b) % value != 0),
            "Entropic" => self.pairs(&cells, 2, |a, b| (a - 1) / 3 != (b - 1) / 3),
            "RegionSumLine" => {
                let [_, _, boxes] = layout.houses();
                let regions = if boxes.is_empty() { layout.jigsaws(all) } else { boxes };
                let region = |cell| regions.iter().position(|region| region.contains(&cell));
                let pieces = cells.chunk_by(|&a, &b| region(a) == region(b)).map(Vec::from);
                self.test_lists(&Vec::from_iter(pieces), |v| {
                    v.iter().all(|it| sum(it) == sum(v[0]))
                });
            }
            "Arrow" => self.test(&cells, |v| v[0] == sum(&v[1..])),
            "DoubleArrow" => self.test(&cells, move |v| v[0] + v[len - 1] == sum(&v[1..len - 1])),
            "PillArrow" => {
                let (mut cells, pill) = (cells, value as usize);
                cells[..pill].sort();
                self.test(&cells, move |v| {
                    v[1..pill].iter().all(|&digit| digit < 10)
                        && v[..pill].iter().fold(0, |all, digit| 10 * all + digit)
                            == sum(&v[pill..])
                });
            }
            "ContainAtLeast" => self.contain(&cells, numbers(first), i64::ge),
            "ContainExact" => self.contain(&cells, numbers(first), i64::eq),
            "Quad" => {
                let square =
                    [0, 1, 2, 3].map(|at| layout.moved(cells[0], (at / 2, at % 2)).unwrap());
                self.contain(&square, numbers(&arguments[1..].join("_")), i64::ge);
            }
            "LookAndSay" => {
                let pairs = Vec::from_iter(first.bytes().map(|sign| i64::from(sign - b'0')));
                self.test(&cells, move |v| pairs.chunks(2).all(|it| times(it[1], v) == it[0]));
            }
            "Indexing" => {
                for cell in cells {
                    let (row, column) = (cell / layout.columns, cell % layout.columns);
                    let (line, own) = match first {
                        "C" => (layout.by_label(|row, _| Some(row)).remove(row), column),
                        _ => (layout.by_label(|_, column| Some(column)).remove(column), row),
                    };
                    self.test(&line, move |v| {
                        v[own] > 0 && v.get(v[own] as usize - 1) == Some(&(own as i64 + 1))
                    });
                }
            }
            "Pair" | "PairX" => {
                let (key, size, least) = (first.to_owned(), layout.size as i64, layout.first);
                let holds =
                    move |a, b| machines::has_bit(&key, ((a - least) * size + b - least) as usize);
                for list in arguments[1..].split(|text| text.is_empty() || text.starts_with('_')) {
                    self.pairs(
                        &self.cells(list),
                        if name == "Pair" { 1 } else { len },
                        holds.clone(),
                    );
                }
            }
            _ => return false,
        }
        true
    }

    /// For each of `digits`, how often the cells hold it `compares` so with how often it is listed.
    fn contain(&mut self, cells: &[usize], digits: Vec<i64>, compares: fn(&i64, &i64) -> bool) {
        self.test(cells, move |v| {
            digits.iter().all(|&it| compares(&times(it, v), &times(it, &digits)))
        });
    }
}
