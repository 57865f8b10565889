//! Hints, given a little at a time: the technique, then where, then why.

use crate::{
    cover::Limits,
    game::{
        BoardView, Game, Highlight, Ink, Move,
        words::{counted, listed},
    },
    grid::{Board, Cell, Notation},
    logic::{Step, Technique},
};

/// The hints that lead from one board to its next digit, and how much of them has been told.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    /// The board that they are about. Notes may change without starting them over.
    board: Option<Board>,
    /// The current one comes last.
    queue: Vec<Hint>,
    told: Option<Stage>,
}

#[derive(Clone, Debug)]
enum Hint {
    /// No step can be trusted while these cells are wrong.
    Mistakes(Vec<Cell>),
    Step(Box<Step>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    What,
    Where,
    Why,
}

impl Hints {
    /// The hints for the board of `game`. If `limits` end the search, they are for no board.
    pub fn find(game: &Game, limits: &Limits) -> Self {
        let mistakes = game.mistakes();
        let queue: Vec<Hint> = if mistakes.is_empty() {
            game.next_steps(limits).into_iter().rev().map(|step| Hint::Step(step.into())).collect()
        } else {
            vec![Hint::Mistakes(mistakes)]
        };
        Self { board: (!queue.is_empty()).then(|| game.board().clone()), queue, told: None }
    }

    pub fn are_for(&self, game: &Game) -> bool {
        self.board.as_ref() == Some(game.board())
    }

    /// Tells the next stage of a hint, and marks it on `board`. The last stage comes with the moves
    /// that carry the hint out.
    pub fn tell(&mut self, game: &mut Game, board: &mut BoardView) -> Option<(String, Vec<Move>)> {
        debug_assert!(self.are_for(game));
        let stage = self.advance(game);
        let (text, moves) = match self.queue.last()? {
            Hint::Mistakes(cells) => {
                (of_mistakes(cells, stage, board), vec![Move::Remove(cells[0])])
            }
            Hint::Step(step) => (of_step(step, stage, board), game.moves_for(step)),
        };
        Some(match stage {
            Stage::What => {
                game.count_hint();
                (format!("Hint: {text} Ask again for where."), Vec::new())
            }
            Stage::Where => (format!("{text} Ask again for more."), Vec::new()),
            Stage::Why => (text, moves),
        })
    }

    fn advance(&mut self, game: &Game) -> Stage {
        let mut stage = match self.told {
            None => Stage::What,
            Some(Stage::What) => Stage::Where,
            Some(Stage::Where | Stage::Why) => Stage::Why,
        };
        // Steps that only rule digits out give way to the next once explained, or once in the notes.
        let mut is_done = self.told == Some(Stage::Why);
        while let [_, .., Hint::Step(step)] = &self.queue[..]
            && (std::mem::take(&mut is_done) || game.moves_for(step).is_empty())
        {
            self.queue.pop();
            stage = Stage::What;
        }
        *self.told.insert(stage)
    }
}

fn of_mistakes(cells: &[Cell], stage: Stage, board: &mut BoardView) -> String {
    let first = cells[0];
    match stage {
        Stage::What => format!("first put right {}.", counted(cells.len(), "wrong number")),
        Stage::Where => {
            // Its box or region, or else its column.
            let house =
                board.rules().houses_of(first).take(3).last().expect("each cell has a row").clone();
            board.highlight(house.cells().iter().copied(), Highlight::Area);
            format!("A number in {house} is wrong.")
        }
        Stage::Why => {
            board.ink([first], Ink::Wrong);
            format!("The number in {first} is wrong: the puzzle cannot be finished with it.")
        }
    }
}

fn of_step(step: &Step, stage: Stage, board: &mut BoardView) -> String {
    let houses = step.house_names(Notation::default());
    match stage {
        Stage::What => match (step.technique(), gist(step.technique())) {
            (Technique::NestedChains, _) => "no technique that I know helps here.".to_owned(),
            (technique, "") => format!("{}.", technique.title()),
            (technique, gist) => format!("{}. {gist}.", technique.title()),
        },
        Stage::Where if houses.is_empty() => {
            board.highlight(step.cells().iter().copied(), Highlight::Focus);
            format!("Look at {}.", listed(step.cells()))
        }
        Stage::Where => {
            board.highlight(step.area(), Highlight::Area);
            format!("Look at {}.", listed(houses))
        }
        Stage::Why => {
            board.show_step(step);
            match (step.technique(), step.placement()) {
                (Technique::NestedChains, Some(it)) => {
                    format!("A search finds a solution in which {} is {}.", it.cell, it.digit)
                }
                _ => [vec![step.to_string()], step.details()].concat().join(" "),
            }
        }
    }
}

/// What the name of a technique means, for those that a beginner meets.
fn gist(technique: Technique) -> &'static str {
    use Technique::*;
    match technique {
        LastCell => "A row, column or box has just one empty cell",
        HiddenSingleBox => "A number fits in only one cell of a box",
        HiddenSingleLine => "A number fits in only one cell of a row or column",
        NakedSingle => "Only one number fits in some cell",
        Pointing | DirectPointing => "A number's places in a box all lie in one line",
        Claiming | DirectClaiming => "A number's places in a line all lie in one box",
        NakedPair => "Two cells that see each other can hold only the same two numbers",
        HiddenPair | DirectHiddenPair => "Two numbers fit in only the same two cells",
        RuleSingle => "A cage, line or dot leaves one number for one of its cells",
        CageCombination => "Only some sets of numbers can fill a cage",
        DotPair => "What one cell can hold limits the cell beside it",
        LineBounds => "Each cell of a line limits the next",
        SumBounds => "Some numbers are too large or too small for a sum",
        RulePointing => "A cage, line or dot cannot do without some number",
        HighLow => "The numbers on a whisper line keep away from the middle",
        RenbanDigits => "Only some runs of numbers can fill a renban line",
        Sandwich => "A sandwich's total limits where its ends go, and what lies between",
        InniesOuties => {
            "Compare the total of whole rows, columns or boxes with that of their cages"
        }
        Leftovers => "Compare some rows or columns with the regions that nearly cover them",
        _ => "",
    }
}
