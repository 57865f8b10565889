//! The colours that a player can give a cell.

use serde::Serialize;

/// A colour for a cell. It means whatever the player takes it to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
    Grey,
}

impl Colour {
    /// Every colour, in the order of a palette.
    pub const ALL: [Self; 9] = {
        use Colour::*;
        [Red, Orange, Yellow, Green, Teal, Blue, Purple, Pink, Grey]
    };

    /// Its name in commands and saves.
    pub fn name(self) -> &'static str {
        ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"]
            [self as usize]
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name() == name)
    }
}

/// The colours of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colours(u16);

impl Colours {
    /// Whether `colour` is one of them.
    pub fn contains(self, colour: Colour) -> bool {
        self.0 >> colour as u16 & 1 == 1
    }

    /// The colours, in the order of the palette.
    pub fn iter(self) -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().filter(move |&colour| self.contains(colour))
    }

    pub(super) fn toggle(&mut self, colour: Colour) {
        self.0 ^= 1 << colour as u16;
    }
}
