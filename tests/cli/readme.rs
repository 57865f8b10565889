//! The README's commands, and what else ships with the binary.

use crate::run::sudoku;

#[test]
#[cfg(unix)]
fn every_command_in_the_readme_runs() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = include_str!("../../README.md").split("```sh\n").skip(1);
    let lines =
        Vec::from_iter(blocks.flat_map(|block| block.lines().take_while(|&line| line != "```")));
    assert!(lines.len() > 10);
    for line in lines {
        let ran = crate::run::shell(&format!("export SUDOKU_HOME=$HOME\n{line}"), folder.path());
        assert_eq!(ran.code, 0, "{line}: {}", ran.stderr);
    }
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
