//! The page for setters, run from top to bottom.
#![cfg(unix)]

use crate::{common::variant::Judge, run::shell};

#[test]
fn the_page_takes_a_puzzle_from_empty_to_shared() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| shell(script, folder.path()).ok();
    for block in include_str!("../../docs/setting.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => drop(run(script)),
            ("console", session) => {
                let (command, shown) = session["$ ".len()..].split_once('\n').unwrap();
                assert_eq!(run(command).trim_end(), shown.trim_end(), "{command}");
            }
            (language, _) => panic!("a block of {language} is not run"),
        }
    }
    let draft = run("cat draft.iss");
    for file in ["puzzle.iss", "link.txt", "given.txt", "dots.txt", "easy.txt"] {
        let puzzle = run(&format!("sudoku convert {file}"));
        assert!(draft.lines().all(|item| puzzle.contains(item)), "{file}: {puzzle}");
        assert_eq!(Judge::new(puzzle.trim()).count(2), 1, "{file}: {puzzle}");
    }
    assert_eq!(run("head -c 4 puzzle.pdf"), "%PDF");
}
