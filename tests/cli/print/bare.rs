//! `--bare`: each grid as a file of its own.

use std::{collections::BTreeMap, fs, io::Cursor};

use super::{HARD, MEDIUM, sheet};
use crate::{
    common::oracle::{solves, values},
    run::{Ran, command, finish},
};

/// Prints `input` bare, and gives every file that was left.
fn bare(options: &str, input: &str) -> (Ran, BTreeMap<String, Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let ran =
        finish(command(&["print", "--bare"]).args(options.split(' ')).current_dir(&folder), input);
    let files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    (
        ran,
        files
            .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
            .collect(),
    )
}

#[test]
fn each_grid_is_a_file_cropped_to_its_edges() {
    for kind in ["svg", "pdf"] {
        let options = format!("--solutions --first-number 7 --width 3in -o g{{n}}.{kind}");
        let (ran, files) = bare(&options, &format!("{HARD}\n{}\n{MEDIUM}\n", &HARD[1..]));
        assert_eq!((ran.code, files.len()), (2, 4));
        let board = |name: String| {
            let file = &files[&format!("{name}.{kind}")];
            let pages = if kind == "pdf" {
                sheet::read_pdf(file)
            } else {
                sheet::read_svg(str::from_utf8(file).unwrap())
            };
            let [page] = pages.try_into().unwrap();
            let edges = page.extent().into_iter().zip([0.0, 0.0, 216.0, 216.0]);
            assert!(
                page.size == (216.0, 216.0) && edges.clone().all(|(a, b)| (a - b).abs() < 0.02),
                "{edges:?}"
            );
            page.boards().remove(0).values
        };
        for (number, puzzle) in [(7, HARD), (9, MEDIUM)] {
            assert_eq!(board(format!("g{number}")), values(puzzle));
            assert!(solves(&board(format!("g{number}-solution")), &values(puzzle), (3, 3)));
        }
    }
}

#[test]
fn a_png_has_its_resolution_and_ink_in_the_cells_that_are_given() {
    let (_, files) = bare("--width 3in --dpi 150 -o one.png", HARD);
    let mut reader = png::Decoder::new(Cursor::new(&files["one.png"])).read_info().unwrap();
    assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), ((450, 450), 5906));
    let mut greys = vec![0; 450 * 450];
    reader.next_frame(&mut greys).unwrap();
    assert_eq!((greys[0], greys[450 * 450 - 1]), (0, 0));
    for (cell, value) in values(HARD).into_iter().enumerate() {
        let middle = (0..30 * 30)
            .map(|at| (cell / 9 * 50 + 10 + at / 30) * 450 + cell % 9 * 50 + 10 + at % 30);
        assert_eq!(middle.clone().any(|pixel| greys[pixel] < 128), value != 0, "cell {cell}");
    }
}

#[test]
fn a_refusal_leaves_no_file() {
    for (options, cause) in [
        ("-o grid.svg", "put {n} in the name"),
        ("-o {n}.svg --caption 数", "the font lacks"),
        ("-o {n}.svg --symbols ABCD", "there are 4 symbols"),
        ("-o {n}.jpg", "nor .png"),
        ("-o {n}.svg --width 5mm", "9 mm or more"),
        ("-o {n}.png --width 50in", "15000 pixels"),
        ("-o {n}.png --dpi 0", "10..=2400"),
        ("-o {n}.svg --chapters level", "cannot be used with"),
        ("-o none/{n}.svg", "cannot write none/1.svg"),
    ] {
        let (ran, files) = bare(options, &format!("{HARD}\n{MEDIUM}\n"));
        assert!(ran.code == 2 && ran.stderr.contains(cause) && files.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_caption_and_a_name_take_the_number_and_the_level() {
    let options =
        "--caption {level}:{n} --word hard=Sehr/schwer --first-number 7 -o {level}-{n}.pdf";
    let (_, files) = bare(options, &format!("{HARD}\n{MEDIUM}\n"));
    for (name, caption, puzzle) in
        [("hard-7.pdf", "Sehr/schwer:7", HARD), ("medium-8.pdf", "Medium:8", MEDIUM)]
    {
        let page = sheet::read_pdf(&files[name]).remove(0);
        let line = page.texts.last().unwrap();
        assert_eq!((line.text.as_str(), page.boards().remove(0).values), (caption, values(puzzle)));
        assert!(line.middle - line.size / 2.0 > page.size.0 && page.extent()[3] <= page.size.1);
    }
    let (ran, files) = bare("-o {level}.svg", &format!("{HARD}\n{MEDIUM}\n{HARD}\n"));
    assert!(ran.code == 2 && files.is_empty(), "{ran:?}");
}

#[test]
fn help_shows_the_pattern() {
    assert!(crate::run::sudoku("print --help", "").ok().contains("'grid-{n}.png'"));
}
