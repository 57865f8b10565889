//! Edits of several cells, corner notes and colours.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value, json};
use sudoku_dlx::game::{Game, Session};

use super::{
    CLASSIC, HARD, game,
    session::{reopened, reply},
};
use crate::common::property::seeded;

const COLOURS: [&str; 4] = ["red", "green", "blue", "grey"];

/// The digit, the centre notes, the corner notes and the colours of a cell, each as numbers from 1 to 4.
type Entries = [BTreeSet<usize>; 4];

const KINDS: [&str; 4] = ["digit", "note", "corner", "colour"];

fn name(at: usize) -> String {
    format!("{}{}", ["A", "B", "C", "D"][at % 4], at / 4 + 1)
}

fn sees(a: usize, b: usize) -> bool {
    a != b && (a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2))
}

/// What shows of a 4x4 board: a digit hides the notes under it.
fn visible(board: &[Entries]) -> Vec<Entries> {
    let hide = |[digit, notes, corners, colours]: Entries| match digit.is_empty() {
        true => [digit, notes, corners, colours],
        false => [digit, BTreeSet::new(), BTreeSet::new(), colours],
    };
    board.iter().cloned().map(hide).collect()
}

/// The board after a key, or 0 to erase, unless that is refused. Only cell 0 is given.
fn naive(
    board: &[Entries],
    kind: usize,
    key: usize,
    cells: &BTreeSet<usize>,
) -> Option<Vec<Entries>> {
    let (shown, mut after) = (visible(board), board.to_vec());
    let takes = |at: usize, kind| match kind {
        0 => at != 0,
        3 => true,
        _ => board[at][0].is_empty(),
    };
    let open = |kind| Vec::from_iter(cells.iter().copied().filter(|&at| takes(at, kind)));
    if key == 0 {
        let has = |&kind: &usize| open(kind).iter().any(|&at| !shown[at][kind].is_empty());
        let kind = [kind, 0, 1, 2, 3].into_iter().find(has)?;
        open(kind).into_iter().for_each(|at| after[at][kind].clear());
        return Some(after);
    }
    let open = Some(open(kind)).filter(|open| !open.is_empty())?;
    let is_in_all = open.iter().all(|&at| board[at][kind].contains(&key));
    for &at in &open {
        match kind {
            0 => after[at][0] = BTreeSet::from([key]),
            _ if is_in_all => _ = after[at][kind].remove(&key),
            _ => _ = after[at][kind].insert(key),
        }
    }
    for peer in (0..16).filter(|&peer| kind == 0 && open.iter().any(|&at| sees(at, peer))) {
        if after[peer][0].contains(&key) {
            return None;
        }
        after[peer][1].remove(&key);
        after[peer][2].remove(&key);
    }
    Some(after)
}

fn shown(session: &Session) -> Vec<Entries> {
    let number = |value: &Value| match value.as_str() {
        Some(colour) => COLOURS.iter().position(|&it| it == colour).map(|at| at + 1),
        None => value.as_u64().map(|number| number as usize),
    };
    let set = |value: &Value| match value.as_array() {
        Some(values) => values.iter().filter_map(number).collect(),
        None => number(value).into_iter().collect(),
    };
    let entries =
        |cell: &Value| ["digit", "notes", "corners", "colours"].map(|key| set(&cell[key]));
    json!(session.view().board)["cells"].as_array().unwrap().iter().map(entries).collect()
}

proptest! {
    #![proptest_config(seeded(30, 64))]

    #[test]
    fn each_edit_is_as_a_naive_model_has_it_and_is_saved_and_undone_as_one(
        edits in prop::collection::vec((0..4_usize, 0..5_usize, prop::collection::btree_set(0..16_usize, 1..4)), 1..30),
    ) {
        let mut session = Session::new(game("1..............."), false);
        let mut past = vec![vec![Entries::default(); 16]];
        past[0][0][0].insert(1);
        for (kind, key, cells) in edits {
            let names = Vec::from_iter(cells.iter().copied().map(name)).join(",");
            let said = reply(&mut session, &match (kind, key) {
                (_, 0) => format!("erase {names} {}", KINDS[kind]),
                (0, _) => format!("put {names} {key}"),
                (3, _) => format!("colour {names} {}", COLOURS[key - 1]),
                _ => format!("{} {names} {key}", KINDS[kind]),
            });
            let after = naive(past.last().unwrap(), kind, key, &cells);
            prop_assert_eq!(said.starts_with("Not allowed"), after.is_none(), "{}", said);
            past.extend(after);
            prop_assert_eq!(shown(&session), visible(past.last().unwrap()));
        }
        let backwards = past.iter().rev().skip(1).map(|board| ("undo", board));
        for (command, board) in backwards.chain(past[1..].iter().map(|board| ("redo", board))) {
            session = reopened(&session);
            reply(&mut session, command);
            prop_assert_eq!(shown(&session), visible(board));
        }
    }
}

#[test]
fn replies_name_the_cells_and_a_refusal_tells_of_no_digit_that_is_not_there() {
    let mut session = Session::new(game(CLASSIC), false);
    for (command, said) in [
        ("corner C1,A1,C2 4", "Changed the corner notes in C1 and C2."),
        ("corner C1 1", "Corner notes in C1: 1 and 4."),
        ("colour A1,B1,C1,D1,E1 teal", "Coloured 5 cells teal."),
        ("undo", "Undone: changed the colours of 5 cells."),
        (
            "put C1,C2 4",
            "Not allowed: these cells cannot all hold that number. A note can go in each.",
        ),
        ("put C1,B2 5", "Not allowed: 5 is already in row 1 and box 1, at A1."),
        ("note A1,B1 5", "Not allowed: A1 is a given: its 5 cannot be changed or removed."),
        ("note C1,J1 5", "Not allowed: J1 is out of range: the board runs from A1 to I9."),
        ("fill-notes; clear-corners + clear-notes", "Cleared the notes."),
        ("erase C1,C2 note", "Not allowed: C1 is empty: there is nothing to remove."),
        ("undo; erase C1,C2 corner", "Changed the corner notes in C1 and C2."),
    ] {
        assert_eq!(reply(&mut session, command), said);
    }
    for unknown in
        ["colour A1 mauve", "colour A1 red blue", "note A1,,B1 5", "erase A1", "restart +"]
    {
        assert!(unknown.parse::<sudoku_dlx::game::Command>().is_err(), "{unknown}");
    }
}

#[test]
fn a_hint_rubs_out_corner_notes_too_and_is_undone_as_one() {
    let mut session = Session::new(game(HARD), false);
    while session.view().question != Some("Put that in the notes?") {
        let command = if session.view().question.is_some() { "yes" } else { "hint" };
        reply(&mut session, command);
    }
    let board = session.view().board;
    let at = board.shape().cells().find(|&at| !board[at].removed.is_empty()).unwrap();
    reply(&mut session, &format!("corner {at} {}", board[at].removed.iter().next().unwrap()));
    let mut session = reopened(&session);
    let before = session.game().moves().to_vec();
    reply(&mut session, "yes");
    assert!(session.game().corners(at).is_empty() && !session.game().notes(at).is_empty());
    reply(&mut session, "undo");
    assert_eq!(session.game().moves(), before);
}

#[test]
fn a_save_is_in_the_oldest_format_that_holds_it() {
    let saved = |commands| {
        let mut session = Session::new(game(CLASSIC), false);
        reply(&mut session, commands);
        serde_json::from_slice::<Value>(&session.game().to_bytes()).unwrap()
    };
    let mut plain = saved("put C1 2; put C1 4; note C2,B2 7; hint; pause");
    assert_eq!((&plain["format"], &plain["joined"]), (&json!(1), &json!([3, 5])));
    for commands in ["colour A1 red; undo", "corner C1 1"] {
        let save = saved(commands);
        assert_eq!(save["format"], 3);
        assert!(Game::classic_from_bytes(save.to_string().as_bytes()).is_some());
    }
    plain["joined"] = json!([6]);
    let refusal = Game::from_bytes(plain.to_string().as_bytes()).unwrap_err();
    assert_eq!(refusal.to_string(), "damaged: move 6 cannot be joined to one before it");
}
