//! The types of constraint, and the fields that each may have.

use serde_json::Value;

use crate::text::variant::{
    Result,
    editor::clue::{Clue, is_set, items},
    excerpt,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    /// It has no bearing on the solutions. Givens are in the cells, and fog only hides clues.
    Harmless,
    Drawing,
    Script,
    Regions,
    RowsAndColumns,
    FallingDiagonal,
    RisingDiagonal,
    AntiKing,
    AntiKnight,
    DisjointGroups,
    NonConsecutive,
    Squares,
    Even,
    Odd,
    Maximum,
    Minimum,
    Difference,
    Ratio,
    Xv,
    Thermometer,
    Cage,
    Clone,
    Quadruple,
    LookAndSay,
    Different,
    CountingCircles,
    Renban,
    Whisper,
    Palindrome,
    Between,
    RegionSum,
    Sequence,
    Cycle,
    Lockout,
    Arrow,
    DoubleArrow,
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
    NumberedRoom,
    RowIndexer,
    ColumnIndexer,
}

/// A type's number and name; its fields, of which the first lists any clues; and those of a clue.
const TYPES: [(u16, Type, &str, &str, &str); 47] = [
    (0, Type::Harmless, "givens", "", ""),
    (1, Type::Regions, "regions", "regions", ""),
    (10, Type::FallingDiagonal, "negative diagonal", "", ""),
    (11, Type::RisingDiagonal, "positive diagonal", "", ""),
    (12, Type::AntiKing, "antiking", "", ""),
    (13, Type::AntiKnight, "antiknight", "", ""),
    (14, Type::DisjointGroups, "disjoint groups", "", ""),
    (15, Type::NonConsecutive, "nonconsecutive", "", ""),
    (16, Type::Squares, "global entropy", "groups", ""),
    (100, Type::Even, "even", "cells", ""),
    (101, Type::Odd, "odd", "cells", ""),
    (102, Type::Maximum, "maximum", "cells", ""),
    (103, Type::Minimum, "minimum", "cells", ""),
    (200, Type::Difference, "difference", "clues negative overrideNegativeRatios", "edge value"),
    (201, Type::Ratio, "ratio", "clues negative overrideNegativeDifferences", "edge value"),
    (202, Type::Xv, "XV", "clues negative", "edge value"),
    (300, Type::Thermometer, "thermometers", "thermometers slow", ""),
    (301, Type::Cage, "killer cages", "cages", "cells value"),
    (302, Type::Clone, "clones", "groups", ""),
    (303, Type::Quadruple, "quadruples", "clues", "corner digits"),
    (304, Type::LookAndSay, "look-and-say cages", "cages", "cells value"),
    (305, Type::Different, "extra region", "cells", ""),
    (306, Type::CountingCircles, "counting circles", "cells", ""),
    (400, Type::Renban, "renban lines", "lines", ""),
    (401, Type::Whisper, "whisper lines", "lines minDifference", ""),
    (402, Type::Palindrome, "palindromes", "lines", ""),
    (403, Type::Between, "between lines", "lines", ""),
    (404, Type::RegionSum, "region sum lines", "lines singleRegionTotals", ""),
    (405, Type::Sequence, "sequence lines", "lines", ""),
    (406, Type::Cycle, "entropy lines", "lines groups", ""),
    (407, Type::Lockout, "lockout lines", "lines", ""),
    (408, Type::Arrow, "arrows", "bulbsWithArrows", "bulbCells arrows"),
    (409, Type::DoubleArrow, "double arrows", "lines", ""),
    (500, Type::LittleKiller, "little killers", "clues", "outerCell value diagonal"),
    (501, Type::Sandwich, "sandwich sums", "clues", "outerCell value"),
    (502, Type::XSum, "X-sums", "clues", "outerCell value diagonal"),
    (503, Type::Skyscraper, "skyscrapers", "clues", "outerCell value"),
    (504, Type::NumberedRoom, "numbered rooms", "clues", "outerCell value"),
    (600, Type::RowIndexer, "row indexers", "cells", ""),
    (601, Type::ColumnIndexer, "column indexers", "cells", ""),
    (1000, Type::Script, "custom constraint", "", ""),
    (2000, Type::Drawing, "cosmetic lines", "lines", ""),
    (2001, Type::Drawing, "cosmetic cages", "cages", "cells value"),
    (2002, Type::Drawing, "cosmetic symbols", "symbols params", ""),
    (2003, Type::RowsAndColumns, "rows and columns", "areas", "x y width height"),
    (4000, Type::Harmless, "fog", "cells lightCells triggers useDefaults", ""),
    (
        4001,
        Type::Harmless,
        "fog",
        "triggers effects patterns overrides editor cells useDefaults",
        "",
    ),
];

#[derive(Clone, Copy)]
pub(super) struct Constraint<'j> {
    pub kind: Type,
    name: &'static str,
    /// Its fields. Their shape is not yet the board's.
    pub clue: Clue<'j>,
    /// The field that lists its clues, or nothing.
    pub list: &'static str,
    /// Whether the editor's solver takes it. A setter turns that off where a clue means something else.
    pub is_typed: bool,
}

impl Constraint<'_> {
    /// Its key, if it shows the player something that is no typed rule.
    pub fn drawing(&self) -> Option<&'static str> {
        let is_empty = self.clue.fields[self.list].as_array().is_some_and(Vec::is_empty);
        match self.kind {
            Type::Harmless => None,
            Type::Drawing => (!is_empty).then_some(self.name),
            _ => (!self.is_typed).then_some("solverIgnored"),
        }
    }
}

/// The constraints that are not disabled.
pub(super) fn enabled(header: Clue<'_>) -> Result<Vec<Constraint<'_>>> {
    let mut constraints = Vec::new();
    for fields in header.list("constraints")? {
        let clue = Clue { fields, ..header };
        if clue.flag("disabled")? {
            continue;
        }
        let row = TYPES.iter().find(|row| fields["type"] == row.0);
        let &(_, kind, name, own, of_clue) =
            row.ok_or_else(|| clue.refuse(&fields["type"], "a known type of constraint"))?;
        let (clue, is_typed) = (Clue { key: name, ..clue }, !clue.flag("solverIgnored")?);
        let list = own.split(' ').next().unwrap_or_default();
        if kind != Type::Script {
            clue.check_fields(&format!("type name disabled solverIgnored style {own}"))?;
        } else if is_typed {
            return Err(script(fields));
        }
        for fields in items(&fields[list]).iter().filter(|_| !of_clue.is_empty()) {
            Clue { fields, ..clue }.check_fields(of_clue)?;
        }
        constraints.push(Constraint { kind, name, clue, list, is_typed });
    }
    Ok(constraints)
}

fn script(fields: &Value) -> crate::text::ReadError {
    let names = [&fields["name"], &fields["definition"]["name"]];
    let name = names.into_iter().filter(|own| is_set(own)).find_map(Value::as_str);
    let name = excerpt(name.unwrap_or_default());
    fault!("the custom constraint {name:?} of SudokuMaker is JavaScript, which is not run")
}
