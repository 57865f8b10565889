//! The rules that hold for a whole board.

use super::{layout::boxes_on, on_cells::dot, *};

/// Whether the `places` of a group are one piece.
fn is_one_piece(layout: &Layout, group: &layout::Group, places: &[usize]) -> bool {
    let mut piece = Vec::from_iter(places.first().copied());
    let touch = |a: usize, b: usize| {
        layout.neighbours(group.cells.start + a).contains(&(group.cells.start + b))
    };
    while let Some(&next) =
        places.iter().find(|&&a| !piece.contains(&a) && piece.iter().any(|&b| touch(a, b)))
    {
        piece.push(next);
    }
    !piece.is_empty() && piece.len() == places.len()
}

impl Judge {
    /// Returns whether it is such a rule.
    pub(super) fn add_whole_board(&mut self, item: &Item<'_>, all: &[Item<'_>]) -> bool {
        let (name, layout) = (item.name, self.layout.clone());
        let (side, board) = (layout.rows, layout.groups[0].cells.clone());
        match name {
            "Jigsaw" => layout.jigsaws(all).iter().for_each(|region| self.distinct(region)),
            "Diagonal" => self.differ_by_label(|row, column| {
                (column == if item.arguments[0] == "-1" { row } else { side - 1 - row })
                    .then_some(0)
            }),
            "Windoku" => {
                let size = find(all, "RegionSize").map_or(layout.size, |_| layout.region_size);
                let window = |at: usize, len: usize| {
                    let number = at / (len + 1);
                    (!at.is_multiple_of(len + 1) && (number + 1) * (len + 1) < side)
                        .then_some(number)
                };
                self.differ_by_label(|row, column| {
                    let (high, wide) = boxes_on(side, side, size)?;
                    Some(window(row, high)? * side + window(column, wide)?)
                });
            }
            "DisjointSets" => self.differ_by_label(|row, column| {
                let (high, wide) = boxes_on(side, side, layout.region_size)?;
                Some(row % high * side + column % wide)
            }),
            "AntiKnight" => self.apart(&|down, across, _| down * across == 2, |a, b| a != b),
            "AntiKing" => self.apart(&|down, across, _| down.max(across) == 1, |a, b| a != b),
            "AntiConsecutive" => {
                self.apart(&|down, across, _| down + across == 1, |a, b| (a - b).abs() != 1)
            }
            "AntiTaxicab" => {
                for digit in 1..=layout.last() {
                    let holds = move |a, b| a != digit || b != digit;
                    self.apart(&|down, across, _| (down + across) as i64 == digit, holds);
                }
            }
            "StrictKropki" | "StrictXV" => {
                let kinds = if name == "StrictXV" { ["X", "V"] } else { ["WhiteDot", "BlackDot"] };
                let dots = self.dots.clone();
                let is_bare = |cells: [usize; 2]| {
                    !dots.iter().any(|it| kinds.contains(&&*it.0) && sorted(&it.1) == cells)
                };
                self.apart(
                    &|down, across, cells| down + across == 1 && is_bare(cells),
                    move |a, b| !kinds.iter().any(|kind| dot(kind, a, b)),
                );
            }
            "GlobalEntropy" | "GlobalMod" => {
                let class: fn(&i64) -> i64 =
                    if name == "GlobalMod" { |it| it % 3 } else { |it| (it - 1) / 3 };
                for cell in board.filter(|&cell| layout.moved(cell, (1, 1)).is_some()) {
                    let square = [0, 1, layout.columns, layout.columns + 1].map(|it| cell + it);
                    self.test(&square, move |v| {
                        set(&Vec::from_iter(v.iter().map(class))).len() == 3
                    });
                }
            }
            "DutchFlatmates" => {
                for cell in board {
                    let near = |down| Vec::from_iter(layout.moved(cell, (down, 0)));
                    self.test_lists(&[near(0), near(-1), near(1)], |v| {
                        v[0] != [5] || v[1] == [1] || v[2] == [9]
                    });
                }
            }
            "RegionSameValues" => {
                let mut groups = [layout.houses().concat(), layout.jigsaws(all)].concat();
                let largest = groups.iter().map(Vec::len).max();
                groups.retain(|group| Some(group.len()) == largest);
                groups.windows(2).for_each(|two| self.test_lists(two, |v| set(v[0]) == set(v[1])));
            }
            "ConnectedValues" => {
                let group = layout.group(item.arguments[0]).unwrap().clone();
                let digits = numbers(item.arguments[1]);
                let size = item.arguments.get(2).map(|text| number(text) as usize);
                self.test(&Vec::from_iter(group.cells.clone()), move |v| {
                    let places = Vec::from_iter((0..v.len()).filter(|&k| digits.contains(&v[k])));
                    size.is_none_or(|it| it == places.len())
                        && is_one_piece(&layout, &group, &places)
                });
            }
            "Doppelganger" => self.doppelganger(),
            "ChaosConstruction" => self.chaos_construction(),
            "ChaosArrow" | "ChaosCount" => self.chaos_clue(item),
            _ => return false,
        }
        true
    }

    fn differ_by_label(&mut self, label: impl Fn(usize, usize) -> Option<usize>) {
        self.layout.by_label(label).iter().for_each(|group| self.distinct(group));
    }

    /// `holds` for every two cells of the board that are `chosen` by their distances down and across.
    fn apart(
        &mut self,
        chosen: &dyn Fn(usize, usize, [usize; 2]) -> bool,
        holds: impl Fn(i64, i64) -> bool + Clone + 'static,
    ) {
        let (count, n) = (self.layout.groups[0].cells.end, self.layout.columns);
        for (a, b) in (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))) {
            if chosen(b / n - a / n, (a % n).abs_diff(b % n), [a, b]) {
                self.pairs(&[a, b], 1, holds.clone());
            }
        }
    }

    fn doppelganger(&mut self) {
        let (layout, houses) = (self.layout.clone(), self.layout.houses());
        let mut lacks_of = vec![Vec::new(); layout.groups[0].cells.end];
        self.test(&[layout.cell("DGZ").unwrap()], |v| v[0] == 0);
        for (name, houses) in ["DGC", "DGR", "DGB"].into_iter().zip(houses) {
            let lacks =
                Vec::from_iter(layout.group(name).into_iter().flat_map(|it| it.cells.clone()));
            for (at, &lack) in lacks.iter().enumerate() {
                let Some(house) = houses.get(at) else {
                    self.test(&[lack], |v| v[0] == 0);
                    continue;
                };
                self.test(&[lack], |v| v[0] != 0);
                self.distinct(&lacks[..=at]);
                for &cell in house {
                    self.distinct(&[cell, lack]);
                    for &other in &lacks_of[cell] {
                        self.test(&[cell, lack, other], |v| v[0] != 0 || v[1] != v[2]);
                    }
                    lacks_of[cell].push(lack);
                }
            }
        }
    }

    fn chaos_construction(&mut self) {
        let layout = self.layout.clone();
        let (group, first) = (layout.group("CC").unwrap().clone(), layout.first);
        let labels = Vec::from_iter(group.cells.clone());
        let count = (labels.len() / layout.region_size) as i64;
        for (cell, &label) in labels.iter().enumerate() {
            // Regions are numbered as they first appear.
            self.test(&labels[..=cell], move |v| {
                v[cell] == first || v[..cell].contains(&(v[cell] - 1))
            });
            for (other, &others_label) in labels[..cell].iter().enumerate() {
                self.test(&[cell, other, label, others_label], |v| v[0] != v[1] || v[2] != v[3]);
            }
            // These two follow from the last test, and only shorten the search.
            self.test(&[label], move |v| v[0] < first + count);
            self.test(&[vec![label], layout.neighbours(label)].concat(), |v| {
                v[1..].contains(&v[0])
            });
        }
        self.test(&labels, move |v| {
            set(v).iter().all(|&label| {
                let places = Vec::from_iter((0..v.len()).filter(|&k| v[k] == label));
                places.len() == layout.region_size && is_one_piece(&layout, &group, &places)
            })
        });
    }

    fn chaos_clue(&mut self, item: &Item<'_>) {
        let (control, layout) = (self.cells(&item.arguments[..1]), self.layout.clone());
        let (is_arrow, skipped) = (item.name == "ChaosArrow", item.arguments.get(1) == Some(&"1"));
        let label = layout.group("CC").unwrap().cells.start + control[0];
        let lists = match item.arguments.get(2..).unwrap_or_default() {
            [] if is_arrow => Vec::from([(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| {
                std::iter::successors(Some(label), |&cell| layout.moved(cell, step)).collect()
            })),
            [] => {
                let steps = [4, 0, 1, 2, 3, 5, 6, 7, 8].map(|at| (at / 3 - 1, at % 3 - 1));
                vec![steps.iter().filter_map(|&step| layout.moved(label, step)).collect()]
            }
            named => named.split(|&text| text == "-").map(|arm| self.cells(arm)).collect(),
        };
        self.test_lists(&[vec![control], lists].concat(), move |v| {
            let own = v[1][0];
            let count = |list: &&[i64]| match is_arrow {
                true => list[1..].iter().take_while(|&&label| label == own).count() as i64,
                false => times(own, &list[1..]),
            };
            v[0][0] == i64::from(!skipped) + v[1..].iter().map(count).sum::<i64>()
        });
    }
}
