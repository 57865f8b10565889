//! Hints, given a little at a time: the technique, then where, then why.

use crate::{
    cover::Limits,
    game::{
        BoardView, Game, Highlight, Ink, Move,
        hint::{Stage, Told},
        words::{counted, listed},
    },
    grid::{Board, Cell, Notation},
    logic::{Step, Technique},
};

/// The hints that lead from one board to its next digit. The game knows how much has been told.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    /// The board that they are about.
    board: Option<Board>,
    queue: Vec<Hint>,
}

#[derive(Clone, Debug)]
enum Hint {
    /// No step can be trusted while these cells are wrong.
    Mistakes(Vec<Cell>),
    Step(Box<Step>),
}

impl Hints {
    /// The hints for the board of `game`. If `limits` end the search, they are for no board.
    pub fn find(game: &Game, limits: &Limits) -> Self {
        let mistakes = game.mistakes();
        let queue: Vec<Hint> = if mistakes.is_empty() {
            game.next_steps(limits).into_iter().map(|step| Hint::Step(step.into())).collect()
        } else {
            vec![Hint::Mistakes(mistakes)]
        };
        Self { board: (!queue.is_empty()).then(|| game.board().clone()), queue }
    }

    pub fn are_for(&self, game: &Game) -> bool {
        self.board.as_ref() == Some(game.board())
    }

    /// Moves `game` on to the next stage of its hint, or to the first of a new one, which counts.
    pub fn advance(&self, game: &mut Game) {
        debug_assert!(self.are_for(game));
        let (mut step, before) = self.place(game).map_or((0, None), |it| (it.0, Some(it.1)));
        let mut stage = match before {
            None => Stage::What,
            Some(Stage::What) => Stage::Where,
            Some(Stage::Where | Stage::Why) => Stage::Why,
        };
        // Steps that only rule digits out give way to the next once explained, or once in the notes.
        let mut is_done = before == Some(Stage::Why);
        while let [Hint::Step(current), _, ..] = &self.queue[step..]
            && (std::mem::take(&mut is_done) || game.moves_for(current).is_empty())
        {
            (step, stage) = (step + 1, Stage::What);
        }
        if stage == Stage::What {
            game.count_hint();
        }
        game.told = Some(Told { board: game.board().clone(), step, stage });
    }

    /// Tells the stage that `game` has reached, and marks it on `board`. The last stage comes with the
    /// moves that carry the hint out. There is nothing to tell of one that has been carried out.
    pub fn tell(&self, game: &Game, board: &mut BoardView) -> Option<(String, Vec<Move>)> {
        let (step, stage) = self.place(game)?;
        let (text, moves) = match &self.queue[step] {
            Hint::Mistakes(cells) => {
                (of_mistakes(cells, stage, board), vec![Move::Remove(cells[0])])
            }
            Hint::Step(step) => {
                let moves = Some(game.moves_for(step)).filter(|moves| !moves.is_empty())?;
                (of_step(step, stage, board), moves)
            }
        };
        Some(match stage {
            Stage::What => (format!("Hint: {text} Ask again for where."), Vec::new()),
            Stage::Where => (format!("{text} Ask again for more."), Vec::new()),
            Stage::Why => (text, moves),
        })
    }

    /// The step and the stage that were last told. Another version may have found more steps.
    fn place(&self, game: &Game) -> Option<(usize, Stage)> {
        game.told().filter(|told| told.step < self.queue.len()).map(|told| (told.step, told.stage))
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
