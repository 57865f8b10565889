//! Hints, given a little at a time: the technique, then where, then why.

use sudoku_dlx::{
    Board, Cell,
    cover::Limits,
    game::{Game, Move},
    logic::{Step, Technique},
};

use crate::play::{
    flow::job,
    frontend::{Answer, Frontend},
    picture::{Ink, Light, Picture},
    words::{counted, listed},
};

/// Remembers how much of a hint has been told.
#[derive(Default)]
pub struct Coach {
    /// The board that `lessons` are about. Notes may change without starting them over.
    board: Option<Board>,
    /// The current one comes last.
    lessons: Vec<Lesson>,
    told: Option<Stage>,
}

enum Lesson {
    /// No step can be trusted while these cells are wrong.
    Mistakes(Vec<Cell>),
    Step(Box<Step>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    What,
    Where,
    Why,
}

/// One part of a hint.
pub struct Advice {
    pub text: String,
    /// The moves that carry the hint out, once it is explained.
    pub moves: Vec<Move>,
}

impl Coach {
    /// Tells the next part of a hint and marks it on `picture`, unless there is none to give.
    pub fn advise(
        &mut self,
        ui: &mut dyn Frontend,
        game: &mut Game,
        picture: &mut Picture,
    ) -> Answer<Option<Advice>> {
        if self.board.as_ref() != Some(game.board()) {
            *self =
                Self { lessons: plan(ui, game)?, board: Some(game.board().clone()), told: None };
        }
        let mut stage = match self.told {
            None => Stage::What,
            Some(Stage::What) => Stage::Where,
            Some(Stage::Where | Stage::Why) => Stage::Why,
        };
        // Steps that only rule digits out give way to the next once explained, or once in the notes.
        let mut is_done = self.told == Some(Stage::Why);
        while let [_, .., Lesson::Step(step)] = &self.lessons[..]
            && (std::mem::take(&mut is_done) || game.moves_for(step).is_empty())
        {
            self.lessons.pop();
            stage = Stage::What;
        }
        let Some(lesson) = self.lessons.last() else { return Ok(None) };
        if stage == Stage::What {
            game.count_hint();
        }
        self.told = Some(stage);
        let (text, moves) = match lesson {
            Lesson::Mistakes(cells) => {
                (of_mistakes(cells, stage, picture), vec![Move::Remove(cells[0])])
            }
            Lesson::Step(step) => (of_step(step, stage, picture), game.moves_for(step)),
        };
        Ok(Some(match stage {
            Stage::What => {
                Advice { text: format!("Hint: {text} Ask again for where."), moves: vec![] }
            }
            Stage::Where => Advice { text: format!("{text} Ask again for more."), moves: vec![] },
            Stage::Why => Advice { text, moves },
        }))
    }
}

fn plan(ui: &mut dyn Frontend, game: &Game) -> Answer<Vec<Lesson>> {
    let (mistakes, game) = (game.mistakes(), game.clone());
    if !mistakes.is_empty() {
        return Ok(vec![Lesson::Mistakes(mistakes)]);
    }
    let search = move |stop| game.next_steps(&Limits::none().stop_on(stop));
    let steps = job::run(ui, "Looking for a hint", search)?;
    Ok(steps.into_iter().rev().map(|step| Lesson::Step(step.into())).collect())
}

fn of_mistakes(cells: &[Cell], stage: Stage, picture: &mut Picture) -> String {
    let (first, shape) = (cells[0], picture.shape);
    match stage {
        Stage::What => format!("first put right {}.", counted(cells.len(), "wrong number")),
        Stage::Where => {
            let [.., its_box] = shape.houses_of(first);
            picture.light(shape.cells_of(its_box), Light::Region);
            format!("A number in {its_box} is wrong.")
        }
        Stage::Why => {
            picture.ink([first], Ink::Wrong);
            format!("The number in {first} is wrong: the puzzle cannot be finished with it.")
        }
    }
}

fn of_step(step: &Step, stage: Stage, picture: &mut Picture) -> String {
    let shape = picture.shape;
    let houses = step.houses().iter().flat_map(|&house| shape.cells_of(house));
    match stage {
        Stage::What => match (step.technique(), gist(step.technique())) {
            (Technique::NestedChains, _) => "no technique that I know helps here.".to_owned(),
            (technique, "") => format!("{}.", technique.title()),
            (technique, gist) => format!("{}. {gist}.", technique.title()),
        },
        Stage::Where if step.houses().is_empty() => {
            picture.light(step.cells().iter().copied(), Light::Focus);
            format!("Look at {}.", listed(step.cells()))
        }
        Stage::Where => {
            picture.light(houses, Light::Region);
            format!("Look at {}.", listed(step.houses()))
        }
        Stage::Why => {
            let changed = step.removals().iter().copied().chain(step.placement()).map(|it| it.cell);
            picture.light(houses, Light::Region);
            picture.light(step.cells().iter().copied().chain(changed), Light::Focus);
            match step.technique() {
                Technique::NestedChains => {
                    let answer = step.placement().map(|it| format!("{} is {}", it.cell, it.digit));
                    format!("A search finds a solution in which {}.", answer.unwrap_or_default())
                }
                _ => [step.to_string()]
                    .into_iter()
                    .chain(step.details())
                    .collect::<Vec<_>>()
                    .join(" "),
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
        _ => "",
    }
}
