//! The English of the rules, by the names under which a book can replace it.

/// Declares each phrase with its name and its English.
macro_rules! phrases {
    ($($phrase:ident $name:literal $english:literal,)*) => {
        /// A sentence about a rule, or a part of one. Values take the places of the names in braces.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Phrase {
            $($phrase,)*
        }

        impl Phrase {
            pub const ALL: &[Self] = &[$(Self::$phrase),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$phrase => $name,)* }
            }

            pub const fn english(self) -> &'static str {
                match self { $(Self::$phrase => $english,)* }
            }
        }
    };
}

phrases! {
    // The houses, and the legends of marks and of rules for the whole board.
    Houses "houses" "Each row, column and box holds {digits} once.",
    HousesNoBoxes "houses-no-boxes" "Each row and column holds {digits} once.",
    Samurai "samurai"
        "In each of the five overlapping 9x9 grids, each row, column and box holds {digits} once.",
    AnyDigit "any-digit" "Each cell holds a digit from {first} to {last}.",
    ShortHouses "short-houses"
        "Each cell holds a digit from {first} to {last}. The digits in each row, column and \
         box differ.",
    ShortHousesNoBoxes "short-houses-no-boxes"
        "Each cell holds a digit from {first} to {last}. The digits in each row and column \
         differ.",
    Arrow "arrow" "Digits along an arrow add up to the digit in its circle.",
    PillArrow "pill-arrow"
        "Digits along an arrow from a pill add up to the number in the pill, read from the \
         left or the top.",
    Between "between" "Digits on a line marked B lie strictly between the two in its circles.",
    Lockout "lockout"
        "The diamonds of a line marked L{gap} differ by at least {gap}, and its other digits \
         lie below both or above both.",
    Killer "killer" "Digits in a dashed cage do not repeat, and add up to the total in its corner.",
    Calcudoku "calcudoku"
        "The digits in a cage make the number in its corner, by the sign beside it: + adds them, \
         × multiplies them, − takes the smaller from the larger, and ÷ divides the larger by the \
         smaller. A digit may repeat in a cage.",
    AntiKnight "anti-knight" "Cells a knight's move apart hold different digits.",
    AntiKing "anti-king" "Cells a king's move apart hold different digits.",
    Quad "quad" "The digits in a circle on a corner stand in the four cells around it.",
    LookAndSay "look-and-say"
        "A cage marked S says what it holds: S2304 is exactly two 3s and no 4. Its digits may \
         repeat.",
    CountingCircles "counting-circles"
        "A digit in a dashed circle tells how many dashed circles hold that digit.",
    Diagonal "diagonal" "Each marked diagonal holds every digit once.",
    ShortDiagonal "short-diagonal" "No digit repeats in a marked diagonal.",
    Disjoint "disjoint" "Cells at the same place in their boxes hold different digits.",
    WhiteDot "white-dot" "A white dot joins consecutive digits.",
    BlackDot "black-dot" "A black dot joins a digit and its double.",
    X "x" "An X joins digits that add up to 10.",
    V "v" "A V joins digits that add up to 5.",
    Inequality "inequality" "An inequality sign points at the smaller digit.",
    DoubleArrow "double-arrow"
        "Digits on a line marked D add up to the same as the two in its circles.",
    DutchFlatmates "dutch-flatmates" "Each 5 has a 1 just above it, or a 9 just below it.",
    FullRank "full-rank"
        "Each row and column, read from either end, spells a number. A clue marked # is the \
         rank of the one read from there, #1 being the smallest. Unless a rule says \
         otherwise, it ties with no other.",
    Odd "odd" "A cell with a grey circle holds an odd digit.",
    Even "even" "A cell with a grey square holds an even digit.",
    NumberedRoom "numbered-room"
        "A digit outside that is marked N stands in the Xth cell seen from there, X being the \
         digit in the first.",
    Jigsaw "jigsaw" "Each outlined region holds every digit once.",
    ShortJigsaw "short-jigsaw" "No digit repeats in an outlined region.",
    LittleKiller "little-killer"
        "A number with an arrow outside is the sum of the diagonal that it points along. \
         Digits there may repeat.",
    Lunchbox "lunchbox"
        "Digits in a cage marked L do not repeat, and those that stand between its least and \
         its largest add up to its number.",
    Modular "modular"
        "Any {n} digits in a row on a line marked M{n} leave different remainders when \
         divided by {n}.",
    Entropic "entropic"
        "Any three digits in a row on a line marked E are one of 1 to 3, one of 4 to 6 and \
         one of 7 to 9.",
    NonConsecutive "non-consecutive" "Cells that share an edge never hold consecutive digits.",
    DifferenceDot "difference-dot"
        "A white dot with a number joins digits that differ by that number.",
    RatioDot "ratio-dot" "A black dot with a number joins a digit and that multiple of it.",
    Palindrome "palindrome" "A line marked P reads the same both ways.",
    RegionSum "region-sum"
        "The thick walls cut a line marked S into pieces that all have the same sum.",
    Renban "renban" "A line marked R holds a run of consecutive digits, in any order.",
    Sandwich "sandwich"
        "A plain number beside a row or column is the sum of the digits between its {first} \
         and its {last}.",
    ShortSandwich "short-sandwich"
        "A plain number beside a row or column is the sum of the digits between its least and \
         its largest.",
    RellikCage "rellik-cage"
        "Digits in a cage marked R do not repeat, and no one or more of them add up to its \
         number.",
    EqualityCage "equality-cage"
        "Digits in a cage marked E do not repeat. Half are odd, half are below the middle of \
         the board's digits, and half above it.",
    Skyscraper "skyscraper"
        "A boxed number outside counts the digits, seen from there, that are larger than all \
         before them.",
    HiddenSkyscraper "hidden-skyscraper"
        "A digit outside that is marked H is the first, seen from there, that is smaller than \
         one before it.",
    GlobalEntropy "global-entropy"
        "Each 2x2 square holds one of 1 to 3, one of 4 to 6 and one of 7 to 9.",
    GlobalMod "global-mod" "Each 2x2 square holds digits that leave 0, 1 and 2 when divided by 3.",
    StrictKropki "strict-kropki"
        "All possible dots are given: neighbours with no dot are not consecutive, or a digit \
         and its double.",
    StrictXv "strict-xv"
        "Every possible X and V is given: other neighbours do not add up to 5 or 10.",
    SumLine "sum-line" "A line marked T{total} falls into pieces that each add up to {total}.",
    AntiTaxicab "anti-taxicab"
        "Two equal digits are never as many steps apart, along rows and columns, as they say.",
    Thermo "thermo" "Digits rise along a thermometer, from its bulb.",
    Whisper "whisper" "Neighbours along a line marked W{gap} differ by at least {gap}.",
    Windoku "windoku" "Each shaded window holds every digit once.",
    ShortWindoku "short-windoku" "No digit repeats in a shaded window.",
    XSum "x-sum"
        "A circled number outside is the sum of the first X digits seen from there, X being \
         the first of them.",
    Zipper "zipper"
        "On a line marked Z, digits equally far from the middle add up to one total; any \
         middle digit is that total.",

    // What a rule demands, where it is listed with its cells.
    HouseListed "house-listed" "it must hold each digit once",
    DifferentListed "different-listed" "its digits must differ",
    ArrowListed "arrow-listed" "its digits must add up to the number in its circle",
    PillArrowListed "pill-arrow-listed" "its digits must add up to the number in its pill",
    BetweenListed "between-listed" "its digits must lie between those in its circles",
    LockoutListed "lockout-listed"
        "its diamonds must differ by at least {gap}, and its other digits lie below both or \
         above both",
    CageListed "cage-listed" "its digits must differ and add up to {total}",
    ValueListed "value-listed" "its digit must be {target}",
    DifferenceListed "difference-listed" "its two digits must differ by {target}",
    ProductListed "product-listed" "its digits must multiply to {target}",
    QuotientListed "quotient-listed" "one of its two digits must be {target} times the other",
    ConnectedListed "connected-listed"
        "the cells that hold {values} must be one piece, joined by their edges",
    ConnectedSizeListed "connected-size-listed"
        "the cells that hold {values} must be one piece of {size}, joined by their edges",
    ContainsExactlyListed "contains-exactly-listed" "it must hold {values}, and no more of those",
    ContainsListed "contains-listed" "it must hold {values}",
    QuadListed "quad-listed" "its four cells must hold {values}",
    CountingCirclesListed "counting-circles-listed"
        "each of its digits must stand in it as many times as it says",
    CountDistinctListed "count-distinct-listed"
        "its first digit must count the different digits in its other cells",
    DoppelgangerListed "doppelganger-listed"
        "each row, column and box must have a 0 in place of one digit, which no other of its \
         kind lacks, and those that meet at a 0 must lack different digits",
    WhiteDotListed "white-dot-listed" "its two digits must be consecutive",
    BlackDotListed "black-dot-listed" "one of its digits must be twice the other",
    XListed "x-listed" "its two digits must add up to 10",
    VListed "v-listed" "its two digits must add up to 5",
    InequalityListed "inequality-listed" "its first cell must hold the larger digit",
    DoubleArrowListed "double-arrow-listed" "its digits must add up to the same as its two circles",
    EqualSumListed "equal-sum-listed" "these must all have one sum: {groups}",
    FullRankListed "full-rank-listed"
        "read from {side} as a number, it must be number {rank} from the smallest of all the \
         rows and columns, read both ways",
    NoTiesListed "no-ties-listed" "no two rows or columns, read either way, may be the same",
    AnyTiesListed "any-ties-listed"
        "rows and columns that read the same share the least of their ranks",
    GivenListed "given-listed" "it must be {values}",
    OddListed "odd-listed" "its digit must be odd",
    EvenListed "even-listed" "its digit must be even",
    RowIndexingListed "row-indexing-listed"
        "its digit must be the number of the row where {value} stands in its column",
    ColumnIndexingListed "column-indexing-listed"
        "its digit must be the number of the column where {value} stands in its row",
    NumberedRoomListed "numbered-room-listed"
        "seen from {side}, its first digit must tell which cell holds {value}",
    ValueIndexingListed "value-indexing-listed"
        "its first digit must come again, as many cells past its second as that says",
    LittleKillerListed "little-killer-listed" "its diagonal must add up to {total}",
    LunchboxListed "lunchbox-listed"
        "its digits must differ, and those between the least and the largest add up to \
         {total}",
    MachineListed "machine-listed" "its digits must keep the rule {name}",
    RegexListed "regex-listed" "its digits, in order, must match {pattern}",
    ModularListed "modular-listed"
        "any {n} digits in a row on it must leave different remainders when divided by {n}",
    EntropicListed "entropic-listed"
        "any three digits in a row on it must be a low, a middle and a high one",
    OrListed "or-listed" "at least one of these must hold: {choices}",
    AllPairsListed "all-pairs-listed" "any two of its digits must {relation}",
    PairListed "pair-listed" "its two digits must {relation}",
    PairsListed "pairs-listed" "each digit on it and the next must {relation}",
    PalindromeListed "palindrome-listed" "it must read the same both ways",
    RegionSumListed "region-sum-listed" "its pieces between the walls must all have one sum",
    RenbanListed "renban-listed" "it must hold a run of consecutive digits, in any order",
    SameValuesListed "same-values-listed" "these must all hold the same digits: {groups}",
    RegionSameValuesListed "region-same-values-listed"
        "the largest rows, columns and regions must all hold the same digits",
    SandwichListed "sandwich-listed"
        "the digits between its {first} and its {last} must add up to {total}",
    ShortSandwichListed "short-sandwich-listed"
        "the digits between its least and its largest must add up to {total}",
    RellikCageListed "rellik-cage-listed"
        "its digits must differ, and no one or more add up to {total}",
    EqualityCageListed "equality-cage-listed"
        "its digits must differ, and half of them be odd, half low and half high",
    SkyscraperListed "skyscraper-listed"
        "{count} of its digits must be larger than all before them",
    HiddenSkyscraperListed "hidden-skyscraper-listed"
        "seen from {side}, its first digit that is smaller than one before it must be {value}",
    SumListed "sum-listed" "its digits must add up to {total}",
    WeightedSumListed "weighted-sum-listed"
        "its digits, times {weights} in turn, must add up to {total}",
    SumLineListed "sum-line-listed" "it must fall into pieces that each add up to {total}",
    ThermoListed "thermo-listed" "digits must rise from its bulb",
    WhisperListed "whisper-listed" "neighbours along it must differ by at least {gap}",
    XSumListed "x-sum-listed" "as many digits as its first one says must add up to {total}",
    ZipperListed "zipper-listed"
        "digits equally far from its middle must add up to one total, which is any middle \
         digit",
    RegionsListed "regions-listed" "Each of these regions holds every digit once: {regions}.",
    ShortRegionsListed "short-regions-listed"
        "Each of these regions holds different digits: {regions}.",

    // Parts of those.
    And "and" "{most} and {last}",
    Or "or" "{most} or {last}",
    Digits "digits" "the digits {first} to {last}",
    SayNone "say-none" "no {value}",
    SayCount "say-count" "{value} in exactly {count}",
    SideLeft "side-left" "the left",
    SideRight "side-right" "the right",
    SideAbove "side-above" "above",
    SideBelow "side-below" "below",
    PairEqual "pair-equal" "be equal",
    PairDiffer "pair-differ" "differ",
    PairRise "pair-rise" "rise",
    PairFall "pair-fall" "fall",
    PairNoFall "pair-no-fall" "rise or stay the same",
    PairNoRise "pair-no-rise" "fall or stay the same",
    PairNotConsecutive "pair-not-consecutive" "not be consecutive",
    PairDifference "pair-difference" "differ by {n}",
    PairGap "pair-gap" "differ by at least {n}",
    PairRatio "pair-ratio" "be in the ratio 1 to {n}",
    PairNotRatio "pair-not-ratio" "not be in the ratio 1 to {n}",
    PairSum "pair-sum" "add up to {n}",
    PairNotSum "pair-not-sum" "not add up to {n}",
    PairOneOf "pair-one-of" "be one of {pairs}",
    PairNoneOf "pair-none-of" "be none of {pairs}",
    OneCell "one-cell" "1 cell",
    SomeCells "some-cells" "{count} cells",
}
