//! The characters for walls, cages and the lines between cells.

use std::sync::LazyLock;

use super::{
    Lattice, Point,
    Stroke::{self, Cage, Open, OpenWall, Thin, Wall},
};

/// The character for each way that lines can meet. Its index has a ternary figure for each arm, in
/// the order up, down, left, right: 0 for none, 1 for a light line and 2 for a heavy one.
static JUNCTIONS: LazyLock<Vec<char>> = LazyLock::new(|| {
    " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋"
        .chars()
        .collect()
});

/// A way to draw the strokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    /// Walls and cages alone, as in the `pretty` format. Walls are heavy only among cages.
    Pretty,
    /// Heavy walls alone, for a small screen.
    Walls,
    /// Heavy walls, and light lines for cages and between cells.
    Ruled,
    /// Walls and cages in ASCII.
    Ascii,
}

impl Lattice {
    /// The character for the lines on an edge or a corner.
    pub fn symbol(&self, point: Point, pen: Pen) -> char {
        let (arms, is_corner) = (self.arms(point), point.x % 2 == point.y % 2);
        let weight = |arm: Stroke| match (arm, pen) {
            (Wall, Pen::Pretty | Pen::Ascii) => 1 + usize::from(self.has_cages()),
            (Wall, _) => 2,
            (OpenWall, Pen::Pretty) if is_corner => 2,
            (Cage, Pen::Pretty | Pen::Ascii) | (Cage | Thin, Pen::Ruled) => 1,
            (Thin, Pen::Ascii) => usize::from(self.has_cages()),
            (Open | OpenWall | Cage | Thin, _) => 0,
        };
        let index = arms.into_iter().fold(0, |index, arm| 3 * index + weight(arm));
        let is_upright = if is_corner { arms[..2].contains(&OpenWall) } else { point.y % 2 == 1 };
        let [upright, level] = match (index, pen) {
            (0, _) if !arms.contains(&OpenWall) => [' '; 2],
            (0, Pen::Pretty) => ['╏', '╍'],
            (0, Pen::Walls | Pen::Ruled) => ['┊', '┈'],
            (0, Pen::Ascii) if is_corner => [' '; 2],
            (0, Pen::Ascii) => [':', '.'],
            (_, Pen::Ascii) if is_corner => ['+'; 2],
            (_, Pen::Ascii) if arms.into_iter().any(|arm| weight(arm) == 2) => ['#', '='],
            (_, Pen::Ascii) => ['|', '-'],
            _ => [JUNCTIONS[index]; 2],
        };
        if is_upright { upright } else { level }
    }
}
