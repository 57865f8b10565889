//! The plain front end, through pipes.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use sudoku_dlx::{
    cover::Limits,
    game::{Game, Session, Store},
};

use super::{Home, PUZZLE, SAVED_GAME, answers, without_times};
use crate::run;

impl Home {
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = run::command(&["play", "--plain"]);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path(""))
            .env("SUDOKU_HOME", "saves");
        command
    }

    /// What is printed for `script`, whose lines are apart by `;`.
    pub fn play(&self, arguments: &str, script: &str) -> String {
        let lines: Vec<_> = script.split(';').map(str::trim).collect();
        run::finish(&mut self.command(arguments), lines.join("\n") + "\n").ok()
    }
}

#[track_caller]
pub fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1;
    }
}

fn winning_moves() -> String {
    answers().map(|(cell, digit)| format!("{cell} {digit};")).collect()
}

#[test]
fn a_whole_game_is_won_and_recorded() {
    let home = Home::new();
    let first = home.play("puzzle.txt --name Ada", &(winning_moves() + "times"));
    assert_in_order(&first, &["That completes row 1!", "Solved in 0:", "Ada!", "your first"]);
    assert!(!first.contains(['\x1b', '\r']));
    let second = home.play("puzzle.txt", &(winning_moves() + "best times; continue"));
    assert_in_order(
        &second,
        &["Ada!", "best", "Ada\n", "custom 9x9       2", "no game to continue"],
    );
}

#[test]
fn a_new_game_is_set_up_and_won_by_hints() {
    let (home, hints) = (Home::new(), "hint; hint; hint; yes;".repeat(16));
    let output = home.play("--seed 1", &format!("play; ; Back; back; ; easy; back; 1; 4; {hints}"));
    assert_in_order(
        &output,
        &["cannot be blank", "[Back]", "Hint: ", "Look at", "Well done, Back!", "not ranked"],
    );
    assert!(home.play("", "play").contains("[Back]"));
}

#[test]
fn a_seed_gives_the_puzzle_that_create_does() {
    let made = run::sudoku("create --size 6 --difficulty medium --seed 5 --format line", "").ok();
    let home = Home::new();
    home.write("made.txt", &made);
    assert_eq!(home.play("--size 6 --difficulty medium --seed 5", ""), home.play("made.txt", ""));
}

#[test]
fn a_variant_from_the_menu_is_won_by_hints() {
    let hints = "hint; hint; hint; yes;".repeat(40);
    let script = format!("play; variant; killer; easy; 4; {hints}");
    let output = Home::new().play("--seed 1 --name Ada", &script);
    assert_in_order(&output, &["Which variant?", "Now killer", "Take the cage", "Well done, Ada!"]);
}

#[test]
fn a_variant_is_the_one_that_create_links_to() {
    let options = "--variant jigsaw,arrow --size 6 --difficulty easy --seed 5";
    let link = run::sudoku(&format!("create {options} --format link"), "").ok();
    let home = Home::new();
    assert_eq!(home.play(options, "rules"), home.play(&link, "rules"));
}

#[test]
fn odd_and_even_cells_are_drawn() {
    let output = Home::new().play(".Shape~4x4.~R1C1_1_3~R2C2_2_4", "quit");
    assert_in_order(&output, &["! . !", "% . %", "grey circle holds an odd digit"]);
}

#[test]
fn a_level_that_a_size_cannot_reach_leads_back_to_the_levels() {
    let output = Home::new().play("--name Ada", "play; extreme; 4");
    assert_in_order(&output, &["What size?", "easy", "How hard?"]);
}

#[test]
fn every_command_answers() {
    let script = "brief; c1 5; a1 1; remove a1; c1 10; j1 1; nonsense; write; 0; 4; 1; 3; c1 2; \
        remove 1; 3; undo; redo; redo; note c1 1 2 4; note 1 1 3; notes; c1; row 1; write 4; check; \
        warn on; d1 2; hint; hint; hint; no; warn off; C1 4; check; board; yes; hint; hint; hint; \
        note all; c2; restart; undo; pause; time; reveal; board; yes; quit";
    let output = without_times(&Home::new().play("puzzle.txt", script));
    insta::assert_snapshot!(output.replace("> \n", "> "));
}

#[test]
fn a_file_without_exactly_one_solution_says_so_first() {
    let home = Home::new();
    for (puzzle, script, parts) in [
        ("1..1............", "hint", ["This puzzle has no solution", "no help"]),
        ("12.....3...4....", "reveal", ["This puzzle has no solution", "no help"]),
        ("1...............", "b1 4; c1 3; d1 2; check", ["This puzzle has several", "All good"]),
    ] {
        home.write("odd.txt", puzzle);
        let output = home.play("odd.txt", script);
        assert!(output.starts_with(parts[0]) && output.contains(parts[1]), "{output}");
    }
}

#[test]
fn a_49x49_whose_first_row_cannot_be_filled_is_called_unsolvable() {
    // Four boxes keep 22 digits out of all but 21 cells of that row.
    let mut rows = vec![vec!["0".to_owned(); 49]; 49];
    for (stack, digit) in (3..7).flat_map(|stack| (0..22).map(move |digit| (stack, digit))) {
        rows[1 + (digit + stack) % 6][7 * stack + digit / 6] = (digit + 1).to_string();
    }
    let home = Home::new();
    home.write("large.txt", &rows.iter().map(|row| row.join(" ") + "\n").collect::<String>());
    assert!(home.play("large.txt", "quit").starts_with("This puzzle has no solution"));
}

#[test]
fn commands_may_come_as_windows_writes_text() {
    let home = Home::new();
    let output = run::finish(&mut home.command("puzzle.txt"), "\u{feff}c1 4\r\nundo\r\n").ok();
    assert_in_order(&output, &["Wrote 4 in C1", "Undone"]);
}

#[test]
fn an_unreadable_file_is_an_error() {
    let home = Home::new();
    home.write("short.txt", &PUZZLE[1..]);
    for name in ["short.txt", "absent.txt"] {
        let ran = run::finish(&mut home.command(name), "");
        assert!(ran.code == 2 && ran.stderr.contains(name) && ran.stdout.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_puzzle_is_typed_corrected_and_solved() {
    let rows = "53..7....; 6..195..; 6..195..6; row 2; 6,,,1,9,5,,,; 098 000 060; ---+---+---; \
        8...6...3; 4..8.3..1; 7...2...6; .6....28.; ...419..5; 1...8..79; row 9 ....8..79";
    assert_in_order(
        &Home::new().play("", &format!("solve; {rows}; clear; {PUZZLE}; size 4; 1...; solve")),
        &[
            "Row 2 is not entered: that has 8 cells",
            "6 twice in row 2: A2 and I2",
            "no solution",
            "the only solution",
            "1 |[5][3] 4 | 6 [7] 8 | 9  1  2 |",
            "the only solution",
            "several solutions",
        ],
    );
}

#[test]
fn a_row_that_clashes_is_asked_for_again() {
    let mut rows: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    rows.insert(8, "....8..77");
    rows.insert(1, "6..195..6");
    let output = Home::new().play("", &format!("solve; {}", rows.join(";")));
    assert_in_order(
        &output,
        &["Type row 2 again", "Row 2 of 9", "Type row 9 again", "Row 9 of 9", "the only solution"],
    );
}

#[test]
fn brief_does_not_hide_a_solution() {
    let output = Home::new().play("puzzle.txt", &format!("brief; reveal; no; solve; {PUZZLE}"));
    let first_row = "1 |[5][3] 4 | 6 [7] 8 | 9  1  2 |";
    assert_in_order(&output, &["Here is the solution", first_row, "only solution", first_row]);
}

#[test]
fn the_daily_puzzle_starts_at_once() {
    assert_in_order(&Home::new().play("--daily", "time"), &["9 |", "to go"]);
}

#[test]
fn the_daily_puzzle_takes_no_other_shape() {
    for shape in ["--size 6", "--box 3x2"] {
        let ran = run::finish(&mut Home::new().command(&format!("--daily {shape}")), "");
        assert!(ran.code == 2 && ran.stderr.contains("cannot be used with"), "{ran:?}");
    }
}

#[test]
fn a_pasted_puzzle_brings_its_own_size_and_layout() {
    let table = "size 4; | | | | |; |-|-|-|-|; |1| | |4|; | |4| | |; |2| | |3|; | |3| |1|";
    for lines in ["1 0 0 4; 0 4 0 0; 2 0 0 3; 0 3 0 1", table] {
        let output = Home::new().play("", &format!("solve; {lines}"));
        assert_in_order(&output, &["the only solution", "1 |[1] 2 | 3 [4]|"]);
    }
}

#[test]
fn of_several_puzzles_in_a_file_the_first_is_played() {
    let home = Home::new();
    home.write("two.txt", &format!("{PUZZLE}\n{}\n", PUZZLE.replace('5', ".")));
    assert_in_order(&home.play("two.txt", ""), &["This is the first", "1 |[5][3] . |"]);
}

#[test]
fn a_killed_game_resumes_with_nothing_lost() {
    let home = Home::new();
    let mut command = home.command("puzzle.txt");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(child.stdin.as_ref().unwrap(), "c1 4\nnote d1 2 6\na3 1\nundo\ntime\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with("Time")).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    assert_in_order(
        &home.play("", "continue; notes; redo; undo; undo; undo; undo"),
        &[
            "50 to go",
            "D1: 2 and 6",
            "Redone: wrote 1 in A3",
            "Undone: wrote 4 in C1",
            "nothing to undo",
        ],
    );
}

#[test]
fn the_clock_goes_on_from_where_it_was_saved() {
    let home = Home::new();
    home.write("saves/games/old.json", SAVED_GAME);
    for _ in 0..2 {
        assert!(home.play("", "continue").contains("Welcome back, Zoë: 1:2"));
    }
}

#[test]
fn corner_notes_and_colours_from_the_site_outlast_moves_and_undo() {
    let (home, puzzle) = (Home::new(), PUZZLE.parse().unwrap());
    let mut session = Session::new(Game::open(puzzle, "Ada", &Limits::none()).0, false);
    for command in ["colour A1,C1 red", "corner C1,C2 2", "note C1 4", "colour D1,F1 blue"] {
        session.obey(command.parse().unwrap());
    }
    home.write("saves/games/site.json", str::from_utf8(&session.game().to_bytes()).unwrap());
    let script = "continue; undo; redo; remove c1; note clear; c1 4; remove c1; restart; undo";
    assert_in_order(
        &home.play("", script),
        &["colours are kept, but not shown", "Undone: changed the colours of D1 and F1"],
    );
    let (before, after) = (session.game(), &Store::new(home.path("saves")).games().0[0].game);
    assert_eq!(after.moves().len(), before.moves().len() + 4);
    for cell in before.shape().cells() {
        assert_eq!(after.corners(cell), before.corners(cell), "{cell}");
        assert_eq!(after.colours(cell), before.colours(cell), "{cell}");
    }
}

#[test]
fn damaged_and_newer_files_are_reported_and_kept() {
    let (home, newer) = (Home::new(), SAVED_GAME.replace("\"format\": 1", "\"format\": 4"));
    let files =
        [("settings.json", "{"), ("games/a.json", &SAVED_GAME[..99]), ("games/b.json", &newer)];
    for (name, text) in files {
        home.write(&format!("saves/{name}"), text);
    }
    let output = home.play("puzzle.txt --name Ada", "warn on; c1 4; menu; continue");
    assert_in_order(
        &output,
        &["settings.json", "a.json", "damaged", "b.json", "newer", "back, Ada"],
    );
    assert_eq!(output.matches("Warning:").count(), files.len());
    for (name, text) in files {
        assert_eq!(fs::read_to_string(home.path("saves").join(name)).unwrap(), text);
    }
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_play_goes_on() {
    let home = Home::new();
    home.write("saves", "a file where the folder should be");
    let output = home.play("puzzle.txt", &winning_moves());
    assert_in_order(&output, &["Warning: cannot save", "Solved in"]);
    assert_eq!(output.matches("Warning:").count(), 1);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let script = winning_moves() + "times; play";
    let output = Home::new().play("puzzle.txt --color always --name A\x1b[2J\x07", &script);
    assert!(output.contains("Well done, A\\u{1b}[2J") && !output.contains("\x1b[2J"));
    assert!(output.contains("\x1b[1m\x1b[31m[5]") && output.contains("\x1b[32m 4 "));
}
