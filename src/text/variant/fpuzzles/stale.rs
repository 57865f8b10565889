//! Sentences of ours that outlived their rules: an editor changes a link's clues, and keeps its text.

use std::{collections::HashSet, sync::LazyLock};

use serde_json::{Value, json};

use super::{export::names, legend::Legend, read};
use crate::{grid::Shape, rules::Windoku};

const LINES: &str = "thermometer palindrome renban nabner betweenline zipperline \
    regionsumline doublearrow whispers lockout modularline entropicline";
const SWITCHES: &str = "diagonal+ diagonal- antiknight antiking disjointgroups nonconsecutive";

/// The wording of all that a [`Legend`] says about the samples.
static WORDINGS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let legend =
        |json| Legend::of(&json, &read::typed_rules(&json).expect("a sample has known rules"));
    samples().into_iter().flat_map(|json| legend(json).sentences).map(|own| wording(&own)).collect()
});

/// Whether `line` is how our sentences begin.
pub(super) fn is_opening(line: &str) -> bool {
    line.starts_with("Each row") && is_of_any_rule(line)
}

/// Whether `line` is a sentence of ours, whatever the puzzle.
pub(super) fn is_of_any_rule(line: &str) -> bool {
    WORDINGS.contains(&wording(line))
}

/// The words of `sentence`, without its numbers and its lists of cells.
fn wording(sentence: &str) -> String {
    let is_fixed = |word: &&str| {
        !word.contains(|own: char| own.is_ascii_digit()) && !matches!(*word, "and" | "or")
    };
    Vec::from_iter(sentence.split_whitespace().filter(is_fixed)).join(" ")
}

/// Documents that have every kind of clue between them. The clues lie on top of each other, so each
/// also gets the sentence that names its cells.
fn samples() -> [Value; 4] {
    let (one, two, three) = (["R1C1"], ["R1C1", "R1C2"], ["R1C1", "R1C2", "R1C3"]);
    let square = ["R1C1", "R1C2", "R2C1", "R2C2"];
    let (cell, outside) = (json!([{ "cell": "R1C1" }]), json!([{ "cell": "R0C1", "value": 3 }]));
    let signs = json!([{ "cells": two }, { "cells": two, "value": 3 }]);
    // Without boxes, the regions are the columns.
    let blank = |has_boxes: bool| {
        let fields =
            |column: usize| if has_boxes { json!({}) } else { json!({ "region": column }) };
        json!({ "size": 9, "grid": vec![Vec::from_iter((0..9).map(fields)); 9] })
    };
    let mut all = json!({
        "size": 9, "grid": blank(true)["grid"], "negative": ["xv", "ratio"],
        "difference": signs, "ratio": signs,
        "xv": [{ "cells": two, "value": "X" }, { "cells": two, "value": "V" }],
        "killercage": [{ "cells": two }, { "cells": two, "value": 3 }],
        "extraregion": [{ "cells": two }], "clone": [{ "cells": one, "cloneCells": ["R5C5"] }],
        "arrow": [{ "cells": one, "lines": [three] }, { "cells": two, "lines": [&three[1..]] }],
        "quadruple": [{ "cells": square, "values": [1] }, { "cells": square, "values": [2] }],
        "odd": cell, "even": cell, "minimum": [{ "cell": "R5C5" }], "maximum": [{ "cell": "R8C8" }],
        "rowindexer": [{ "cells": one }], "columnindexer": [{ "cells": one }],
        "boxindexer": [{ "cells": one }],
        "sandwichsum": outside, "xsum": outside, "skyscraper": outside,
        "littlekillersum": [
            { "cell": "R0C1", "direction": "DR", "value": 30 },
            { "cell": "R0C2", "direction": "DL", "value": 3 },
        ],
    });
    all["grid"][8][8]["givenPencilMarks"] = json!([1, 2]);
    LINES
        .split_whitespace()
        .for_each(|key| all[key] = json!([{ "lines": [&three[..], &square[..]] }]));
    // On two cells, this is an inequality.
    all["slowthermometer"] = json!([{ "lines": [&two[..], &three[..], &square[..]] }]);
    SWITCHES.split_whitespace().for_each(|key| all[key] = true.into());
    let [mut windoku, mut jigsaw, mut scattered] = [true, false, false].map(blank);
    let windows = Windoku::windows(Shape::CLASSIC).into_iter();
    windoku["extraregion"] = windows.map(|own| json!({ "cells": names(&own) })).collect();
    (windoku["nonconsecutive"], windoku["negative"]) = (true.into(), json!(["ratio"]));
    jigsaw["nonconsecutive"] = true.into();
    (scattered["grid"][4][0]["region"], scattered["grid"][4][1]["region"]) = (1.into(), 0.into());
    [all, windoku, jigsaw, scattered]
}
