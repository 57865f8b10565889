//! Random puzzles around one kind of rule, on small boards of every sort of shape, as ISS strings.

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

use crate::common::variant::{BASE64, Judge, Layout};

/// The kinds that may stand anywhere.
pub const LOCAL: &str = "Given AllDifferent Cage RellikCage EqualityCage Lunchbox Sum SumLine \
    EqualSum SameValues CountingCircles CountDistinct ValueIndexing Thermo Renban Palindrome Whisper \
    Between Lockout Zipper Modular RegionSumLine Arrow DoubleArrow PillArrow WhiteDot BlackDot X V \
    GreaterThan Quad ContainAtLeast ContainExact LookAndSay Pair PairX Regex NFA";
pub const HOLDERS: &str = "Or And Replicate";
/// Those that need rows and columns, the digits 1 to 9, or the whole board.
pub const SPECIAL: &str = "Sandwich XSum Skyscraper HiddenSkyscraper NumberedRoom FullRank \
    LittleKiller Indexing Entropic ConnectedValues ChaosArrow ChaosCount Jigsaw FullRankTies";
/// Those that hold for the whole board, and leave nothing to choose.
pub const FIXED: &str = "Diagonal~1 Diagonal~-1 Windoku DisjointSets AntiKnight AntiKing \
    AntiConsecutive AntiTaxicab StrictKropki StrictXV GlobalEntropy GlobalMod DutchFlatmates \
    RegionSameValues";
/// Those that add cells.
pub const WITH_CELLS: &str = "ChaosConstruction Doppelganger";

pub fn every_kind() -> String {
    [LOCAL, HOLDERS, SPECIAL, FIXED, WITH_CELLS].join(" ")
}

const LINED: &str = "4x4 4x4~0-3 4x4~5 4x6 3x4~0-4 5x5 3x3~0-10 2x4 6x6 4x4~0-5.NoBoxes \
    4x4~8.RegionSize~8 3x3~9";
const RAW: &str = "3x3~1-4~Raw 2x3~0-5~Raw 3x4~0-2~Raw 2x2~0-11~Raw 3x2~1-9~Raw";
const CHAOTIC: &str = "3x3.ChaosConstruction 3x3~0-3.ChaosConstruction 2x4.ChaosConstruction \
    3x4~0-3.NoBoxes.RegionSize~3.ChaosConstruction 4x4.NoBoxes.ChaosConstruction";
const DOPPELGANGER: &str = "2x2~0-2.Doppelganger 4x4~0-4.Doppelganger 4x4~0-4.NoBoxes.Doppelganger";
const VARS: [&str; 5] = ["", "", ".Var~A", ".Var~B~a%20label~5.Var~A~~1", ".Var~AB~~2x2"];

/// The shapes that suit a kind.
fn shapes(kind: &str) -> Vec<&'static str> {
    let lists = match kind {
        "Entropic" | "GlobalEntropy" | "DutchFlatmates" => ["3x3~9 2x4~9 3x2~1-9~Raw"; 2],
        "GlobalMod" => ["3x3~9 2x4~0-8", "2x3~0-8~Raw"],
        "FullRank" | "FullRankTies" => ["4x4 4x4~0-3.NoBoxes", "5x5 3x3 6x6"],
        "Diagonal~1" | "Diagonal~-1" => ["4x4 4x4~0-4", "5x5 3x3~4"],
        "Windoku" | "DisjointSets" => ["4x4 4x4~0-3", "4x4~5.RegionSize~4 6x6~0-5 6x6"],
        "AntiTaxicab" => ["4x4 3x4~5 4x6", "3x3~1-4~Raw 2x5~1-5~Raw"],
        "Jigsaw" => ["4x4.NoBoxes 4x4 5x5", "3x4~0-4 4x6.NoBoxes"],
        "RegionSameValues" => ["4x4~5 3x3~0-3", "2x4~6 3x4~0-4"],
        "ChaosArrow" | "ChaosCount" | "ChaosConstruction" => [CHAOTIC; 2],
        "Doppelganger" => [DOPPELGANGER; 2],
        "AntiKnight" | "AntiKing" => [LINED; 2],
        _ if SPECIAL.split(' ').take(8).any(|it| it == kind) => [LINED; 2],
        _ => [LINED, RAW],
    };
    lists.iter().flat_map(|list| list.split(' ')).collect()
}

/// A puzzle, in two parts.
pub struct Deal {
    /// The shape, any other rules and the givens.
    pub rest: String,
    pub rule: String,
}

pub struct Dealer {
    random: Xoshiro256PlusPlus,
    layout: Layout,
    /// The cells that a rule may name.
    cells: Vec<usize>,
}

impl Dealer {
    /// A rule of `kind` that some grid most likely keeps, and givens from that grid that leave some
    /// dozens of solutions without the rule. For a kind that adds cells, the rule is any on those.
    pub fn deal(kind: &str, seed: u64) -> Deal {
        let salt = kind.bytes().fold(seed, |all, byte| all.wrapping_mul(31) ^ u64::from(byte));
        let (random, layout) = (Xoshiro256PlusPlus::seed_from_u64(salt), Judge::new("").layout);
        let mut dealer = Self { random, layout, cells: Vec::new() };
        let mut rest = format!(".Shape~{}{}", dealer.pick(&shapes(kind)), dealer.pick(&VARS));
        dealer.layout = Judge::new(&rest).layout;
        dealer.cells = (0..dealer.layout.cell_count()).collect();
        let fixed = FIXED.split(' ').any(|it| it == kind).then(|| format!(".{kind}"));
        let grid = dealer.grid(&(rest.clone() + fixed.as_deref().unwrap_or_default()));
        let grid = grid.or_else(|| dealer.grid(&rest)).expect("each shape has grids");
        let kept = |dealer: &mut Self, kind: &str| {
            let is_kept = |rule: &String| Judge::new(&format!("{rest}{rule}")).accepts(&grid);
            (0..60).filter_map(|_| dealer.rule(kind, 2)).find(is_kept)
        };
        let rule = fixed.or_else(|| kept(&mut dealer, kind));
        let rule = rule.or_else(|| dealer.rule(kind, 2)).unwrap_or_default();
        if dealer.below(3) == 0 {
            let other = kept(&mut dealer, ["Thermo", "Cage", "NFA", "WhiteDot"][seed as usize % 4]);
            rest.extend(other);
        }
        Deal { rest: dealer.with_givens(&rest, &grid, &rule), rule }
    }

    fn grid(&mut self, text: &str) -> Option<Vec<u8>> {
        Judge::new(text).solutions_in_order(1, &mut |digits| self.shuffle(digits)).pop()
    }

    /// Takes givens from a full `grid`, first those of the cells of `rule`, until enough is open.
    fn with_givens(&mut self, text: &str, grid: &[u8], rule: &str) -> String {
        let mut cells = Vec::from_iter(0..grid.len());
        self.shuffle(&mut cells);
        cells.sort_by_key(|&cell| !rule.contains(&self.layout.name(cell)));
        let given = |&cell: &usize| {
            format!(".~{}_{}", self.layout.name(cell), self.layout.number(grid[cell]))
        };
        let with =
            |first: usize| text.to_owned() + &String::from_iter(cells[first..].iter().map(given));
        let mut texts = (2..grid.len()).step_by(2).map(with);
        texts.find(|text| Judge::new(text).count(24) == 24).unwrap_or_else(|| text.into())
    }

    /// It is `None` if the cells that it drew have no room for it.
    fn rule(&mut self, kind: &str, depth: usize) -> Option<String> {
        let (len, total) = (2 + self.below(4), self.digit() + self.digit() + self.below(3) as i64);
        let (few, digit, other) = (1 + self.below(3), self.digit(), self.digit());
        let arguments = match kind {
            "RegionSumLine" if self.layout.group("CC").is_some() => return None,
            "ChaosConstruction" | "Doppelganger" => return self.any_rule(depth),
            "Given" => format!("{}_{digit}_{other}", self.line(1)?),
            "Or" | "And" => {
                let held: Option<String> = (0..=few).map(|_| self.any_rule(depth)).collect();
                held? + ".End"
            }
            "Replicate" => self.replicate(depth)?,
            "Cage" | "RellikCage" | "Lunchbox" => format!("~{total}{}", self.line(len)?),
            "SumLine" => format!("~{}{}{}", total + 1, self.line(len)?, self.pick(&["", "~LOOP"])),
            "Sum" => format!("~{digit}_=_{few}_-2_1{}", self.line(3)?),
            "Whisper" | "Lockout" | "Modular" => format!("~{few}{}", self.line(len)?),
            "EqualityCage" => self.line(len / 2 * 2)?,
            "DoubleArrow" | "ValueIndexing" | "Between" => self.line(len + 1)?,
            "PillArrow" => format!("~2{}", self.line(len + 1)?),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => self.walk(2 + few / 3)?,
            "EqualSum" => format!("{}~-{}~-{}", self.line(few)?, self.line(2)?, self.line(2)?),
            "SameValues" => format!("~{}{}", 2 + len % 2, self.line(few * (2 + len % 2))?),
            "ContainAtLeast" | "ContainExact" => format!("~{digit}_{other}{}", self.line(len)?),
            "LookAndSay" if digit == other || digit.max(other) > 9 => return None,
            "LookAndSay" => format!("~{}{digit}{}{other}{}", few - 1, len % 2, self.line(len)?),
            "Quad" => {
                let corner = self.pick(&self.cells.clone());
                self.layout.moved(corner, (1, 1)).filter(|last| self.cells.contains(last))?;
                format!("~{}~{digit}~{other}", self.layout.name(corner))
            }
            "Pair" | "PairX" => format!("~{}~_{}", self.table(kind == "PairX"), self.line(len)?),
            "Regex" => format!("~{}{}", key_of_text(&self.pattern(2)), self.line(len)?),
            "NFA" => {
                let segments: Option<Vec<_>> =
                    (0..few).map(|at| self.line(len / 2 + at % 2)).collect();
                format!("~{}~_name{}", self.machine(), segments?.join("~-"))
            }
            "Sandwich" => format!("~{total}~{}", self.side()),
            "XSum" => self.outside(total + other + 1),
            "Skyscraper" => self.outside(few as i64),
            "HiddenSkyscraper" | "NumberedRoom" => self.outside(digit),
            "FullRank" => {
                let rank = 1 + self.below(4 * self.layout.size);
                self.outside(rank as i64)
            }
            "FullRankTies" if few == 1 => "~none".into(),
            "FullRankTies" => {
                format!(
                    "~{}{}",
                    self.pick(&["none", "any", "only-unclued"]),
                    self.rule("FullRank", 0)?
                )
            }
            "LittleKiller" if few == 1 => format!("~{total}~R1C2"),
            "LittleKiller" => format!("~{total}~R{}C1", 1 + self.below(self.layout.rows - 1)),
            "Indexing" => format!("~{}~{}", self.pick(&["R", "C"]), self.board_cell()),
            "ConnectedValues" => {
                let size = if few == 1 { format!("~{len}") } else { String::new() };
                format!("~{}~{digit}_{other}{size}", self.pick(&self.layout.groups.clone()).name)
            }
            "ChaosArrow" | "ChaosCount" => self.chaos_clue(kind == "ChaosArrow"),
            "Jigsaw" => {
                let (count, size) = (self.layout.groups[0].cells.end, self.layout.region_size);
                let mut labels = Vec::from_iter((0..count).map(|cell| (cell / size).to_string()));
                labels.swap(self.below(count), self.below(count));
                format!("~{}{}", labels.concat(), self.rule("RegionSumLine", 0)?)
            }
            _ => self.line(len)?,
        };
        Some(format!(".{kind}{arguments}"))
    }

    fn any_rule(&mut self, depth: usize) -> Option<String> {
        let kinds = if depth > 0 && self.below(4) == 0 { HOLDERS } else { LOCAL };
        let kind = self.pick(&Vec::from_iter(kinds.split(' ')));
        self.rule(kind, depth.saturating_sub(1))
    }

    /// Copies of a rule within a 2x2 square, or less, at the top left of a group.
    fn replicate(&mut self, depth: usize) -> Option<String> {
        let all = self.cells.clone();
        let origin = self.pick(&all);
        let origin = self.layout.group_of(origin).cells.start;
        let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let square =
            |cell| Vec::from_iter(steps.iter().filter_map(|&it| self.layout.moved(cell, it)));
        let own = square(origin);
        let fits = |cell| square(cell).iter().filter(|it| all.contains(it)).count() == own.len();
        let fitting = Vec::from_iter(self.layout.group_of(origin).cells.clone().map(fits));
        let targets = Vec::from_iter(fitting.iter().map(|&fits| fits && self.below(3) == 0));
        self.cells = own;
        let held = self.any_rule(depth).filter(|_| targets.contains(&true));
        self.cells = all;
        Some(format!("~{}~{}{}.End", key_of_set(&targets), self.layout.name(origin), held?))
    }

    fn chaos_clue(&mut self, has_arms: bool) -> String {
        let head = format!("~{}~{}", self.board_cell(), self.below(2));
        let labels = Vec::from_iter(self.layout.group("CC").unwrap().cells.clone());
        let (first, count) = (self.pick(&labels), self.below(if has_arms { 3 } else { 2 }));
        let list = |_| {
            let others = Vec::from_iter((0..1 + self.below(3)).map(|_| self.pick(&labels)));
            self.names(&[&[first][..], &others].concat())
        };
        head + &Vec::from_iter((0..count).map(list)).join("~-")
    }

    fn table(&mut self, is_symmetric: bool) -> String {
        let size = self.layout.size;
        let bits = Vec::from_iter((0..size * size).map(|_| self.below(4) > 0));
        let allows =
            |a: usize, b: usize| bits[a * size + b] && (!is_symmetric || bits[b * size + a]);
        key_of_set(&Vec::from_iter((0..size * size).map(|bit| allows(bit / size, bit % size))))
    }

    fn pattern(&mut self, depth: usize) -> String {
        let mut pattern = String::new();
        for _ in 0..1 + self.below(3) {
            let [a, b] = [(); 2].map(|()| char::from_digit(self.digit() as u32, 36).unwrap());
            pattern += &match self.below(7) {
                0 => a.to_string(),
                1 => format!("[^{a}{b}]"),
                2 => format!("[{}-{}]", a.min(b), a.max(b)),
                3 | 4 if depth > 0 => format!("({})", self.pattern(depth - 1)),
                _ => ".".into(),
            };
            pattern += self.pick(&["", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}", "+?"]);
            pattern += self.pick(&["", "", "", "", "|"]);
        }
        pattern
    }

    /// The key of an automaton with four states, in either format.
    fn machine(&mut self) -> String {
        let (format, symbols, starts) = (self.below(2), self.layout.size + 1, 1 + self.below(2));
        let symbol_bits = symbols.next_power_of_two().ilog2() as usize;
        let mut bits =
            format!("{format:02b}0001{:04b}{starts:02b}{:02b}", symbols - 1, self.below(3));
        bits += &format!("{:0starts$b}{}", self.below(1 << starts), ["0101", ""][format]);
        for _ in 0..4 {
            // The last symbol is the break, which each state reads.
            let mask = self.below(1 << symbols) | self.below(1 << symbols) | 1 << (symbols - 1);
            if format == 1 {
                bits += &format!("{mask:0symbols$b}");
                (0..mask.count_ones()).for_each(|_| bits += &format!("{:02b}", self.below(4)));
                continue;
            }
            let count = self.below(2 * symbols);
            bits +=
                &format!("{:05b}{:0symbol_bits$b}{:02b}", count + 1, symbols - 1, self.below(4));
            for _ in 0..count {
                bits += &format!("{:0symbol_bits$b}{:02b}", self.below(symbols), self.below(4));
            }
        }
        key_of_bytes(&bits)
    }

    fn outside(&mut self, value: i64) -> String {
        format!("~{}~{}{value}", self.side(), self.pick(&["", "~"]))
    }

    fn side(&mut self) -> String {
        let (name, count) = self.pick(&[("R", self.layout.rows), ("C", self.layout.columns)]);
        format!("{name}{}", 1 + self.below(count))
    }

    /// Different cells: a walk, or any.
    fn line(&mut self, len: usize) -> Option<String> {
        if self.below(2) == 0 {
            return self.walk(len);
        }
        let mut cells = self.cells.clone();
        self.shuffle(&mut cells);
        Some(self.names(cells.get(..len)?))
    }

    fn walk(&mut self, len: usize) -> Option<String> {
        let mut cells = vec![self.pick(&self.cells.clone())];
        while cells.len() < len {
            let mut open = self.layout.neighbours(cells[cells.len() - 1]);
            open.retain(|next| self.cells.contains(next) && !cells.contains(next));
            self.shuffle(&mut open);
            cells.push(open.pop()?);
        }
        Some(self.names(&cells))
    }

    fn names(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| format!("~{}", self.layout.name(cell))).collect()
    }

    fn board_cell(&mut self) -> String {
        let cell = self.below(self.layout.groups[0].cells.end);
        self.layout.name(cell)
    }

    fn digit(&mut self) -> i64 {
        self.layout.first + self.below(self.layout.size) as i64
    }

    fn pick<T: Clone>(&mut self, list: &[T]) -> T {
        list[self.below(list.len())].clone()
    }

    fn shuffle<T>(&mut self, list: &mut [T]) {
        (1..list.len()).for_each(|at| list.swap(at, self.below(at + 1)));
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }
}

pub fn key_of_text(text: &str) -> String {
    key_of_bytes(&String::from_iter(text.bytes().map(|byte| format!("{byte:08b}"))))
}

/// A text of 0s and 1s in Base64, with the last byte filled up.
pub fn key_of_bytes(bits: &str) -> String {
    let bits = bits.to_owned() + &"0".repeat(bits.len().next_multiple_of(8) - bits.len());
    let six = |at: usize| format!("{:0<6}", &bits[at..bits.len().min(at + 6)]);
    let value = |at| usize::from_str_radix(&six(at), 2).unwrap();
    (0..bits.len()).step_by(6).map(|at| char::from(BASE64.as_bytes()[value(at)])).collect()
}

/// The key that has the lowest bit of each character first.
fn key_of_set(bits: &[bool]) -> String {
    let value = |six: &[bool]| six.iter().rev().fold(0, |all, &bit| 2 * all + usize::from(bit));
    bits.chunks(6).map(|six| char::from(BASE64.as_bytes()[value(six)])).collect()
}
