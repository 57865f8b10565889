//! The commands that the manual shows, and what else ships with the binary.

use crate::run::sudoku;

/// The files that the pages take for granted.
#[cfg(unix)]
const SAMPLES: &str = "
    sudoku create --count 1 --seed 1 | tee puzzle.txt puzzles.txt > forum-post.txt
    sudoku create --count 3 --seed 1 --format csv | tee dataset.csv > train.csv
    sudoku create --variant diagonal --seed 1 | sudoku solve > x.txt
    echo 1234............ | tee loose.txt | sudoku convert --format dlx > problem.dlx
    echo 1234............ > draft.txt";

/// Marks of the blocks that the tests of `banks`, `cover` and `print::chapters` run.
#[cfg(unix)]
const RUN_ELSEWHERE: [&str; 5] = ["SLURM", "part-", "parallel ", "bank.csv", "Samurai.txt"];

/// Requests that take long in a debug build, and what is asked in their place.
#[cfg(unix)]
const SMALLER: [(&str, &str); 2] = [
    ("--time 2", "--time 0.05 --size 6"),
    ("kropki,killer --difficulty medium --count 3", "kropki,killer --difficulty medium"),
];

/// Runs each `sh` block of a page in one folder, and holds each `console` block to what it shows.
/// Returns how many it has run.
#[cfg(unix)]
fn run_page(name: &str) -> usize {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let (page, folder) = (std::fs::read_to_string(path).unwrap(), tempfile::tempdir().unwrap());
    let run = |script: &str| {
        crate::run::shell(&format!("export SUDOKU_HOME=$HOME\n{script}"), folder.path())
    };
    run(SAMPLES).ok();
    let mut count = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if !block.contains("sudoku ") || RUN_ELSEWHERE.iter().any(|mark| block.contains(mark)) {
            continue;
        }
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                let smaller = |text: String, (old, new): (&str, &str)| text.replace(old, new);
                let ran = run(&SMALLER.into_iter().fold(script.into(), smaller));
                assert_eq!(ran.code, 0, "{name}: {script}{}", ran.stderr);
            }
            ("console", session) => {
                for exchange in format!("\n{session}").split("\n$ ").skip(1) {
                    let (command, shown) = exchange.split_once('\n').unwrap();
                    let ran = run(command);
                    let printed = ran.stdout + &ran.stderr;
                    assert_eq!(printed.trim_end(), shown.trim_end(), "{name}: {command}");
                }
            }
            _ => continue,
        }
        count += 1;
    }
    count
}

#[test]
#[cfg(unix)]
fn the_commands_of_the_readme_run() {
    assert!(run_page("README.md") >= 5);
}

#[test]
#[cfg(unix)]
fn the_commands_of_each_page_run_and_print_what_it_shows() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let names = pages.map(|page| page.unwrap().file_name().into_string().unwrap());
    // The package's tests run its page, and `setting` checks the puzzles of its own.
    let own =
        names.filter(|it| it.ends_with(".md") && !["javascript.md", "setting.md"].contains(&&**it));
    assert!(own.map(|name| run_page(&format!("docs/{name}"))).sum::<usize>() > 20);
}

#[test]
fn help_completions_and_the_manual_cover_every_command() {
    let (completions, manual) = (sudoku("completions bash", "").ok(), sudoku("man", "").ok());
    let overview = sudoku("--help", "").ok();
    for command in
        "create solve count check convert rate explain inspect canon shuffle print play cover bench completions"
            .split(' ')
    {
        let help = sudoku(&format!("{command} --help"), "").ok();
        assert!(help.contains("Examples:"), "{command}");
        let summary = help.lines().next().unwrap();
        assert!(overview.contains(&format!("  {command:13}{summary}")), "{command}: {summary}");
        assert!(completions.contains(&format!("sudoku,{command})")), "{command}");
        assert!(manual.contains(&format!(".SS sudoku {command}\n")), "{command}");
    }
}
