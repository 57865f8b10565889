//! The plain front end: one command a line and no cursor movement, for screen readers and pipes.

mod grid;
mod lines;
mod request;
mod spoken;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    thread,
    time::Instant,
};

use anstream::AutoStream;
use anstyle::Style;
use sudoku_dlx::{
    game::{BoardView, Ink, Message, Status, Tone, View, words},
    text::lattice::{Charset, Lattice},
};

use self::{lines::Lines, request::Request};
use super::{
    TAGLINE, TICK,
    frontend::{Action, Answer, Frontend, Leave, Menu, heed_signals, time_on_clock},
    legend,
    page::{Page, PageLine},
};
use crate::console::printable;

const PAGE_WIDTH: usize = 78;
const HEADING: Style = Style::new().bold();

pub struct Plain {
    input: Lines,
    output: AutoStream<io::Stdout>,
    /// The first failed write, which ends the visit at the next question.
    failure: Option<io::Error>,
    /// Whether a person is typing, as opposed to a script that is piped in.
    interactive: bool,
    /// The board as it was last printed. It is printed again only when it changes.
    last_grid: Option<String>,
    /// Whether the board is printed only on request.
    brief: bool,
}

impl Plain {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self {
            input: Lines::start()?,
            output: anstream::stdout(),
            failure: None,
            interactive: io::stdin().is_terminal(),
            last_grid: None,
            brief: false,
        })
    }

    fn print(&mut self, text: impl Display) {
        let written = write!(self.output, "{text}").and_then(|()| self.output.flush());
        self.failure = self.failure.take().or(written.err());
    }

    fn say(&mut self, line: impl Display) {
        self.print(format_args!("{line}\n"));
    }

    fn heading(&mut self, text: &str) {
        self.say(format_args!("{HEADING}{text}{HEADING:#}"));
    }

    fn say_page(&mut self, page: &Page) {
        for line in page.lines(PAGE_WIDTH) {
            match line {
                PageLine::Heading(text) => self.heading(&text),
                PageLine::Body(text) => self.say(text),
            }
        }
    }

    /// The next line, unless it is one of the words that leave any screen.
    fn prompt(&mut self, prompt: &str) -> Answer<String> {
        let line = self.prompt_verbatim(prompt)?;
        way_out(&line.to_lowercase()).map_or(Ok(line), Err)
    }

    fn prompt_verbatim(&mut self, prompt: &str) -> Answer<String> {
        self.print(format_args!("{prompt} "));
        self.failure.take().map_or(Ok(()), Err)?;
        let line = self.input.next();
        // A person's Enter has ended the prompt's line already.
        if !self.interactive || line.is_err() {
            self.say("");
        }
        line
    }

    /// A solution was asked for, so `brief` does not hold it back.
    fn print_if_changed(&mut self, board: &BoardView, is_solution: bool) {
        let grid = grid::draw(board);
        if (is_solution || !self.brief) && self.last_grid.as_ref() != Some(&grid) {
            self.say(&grid);
        }
        self.last_grid = Some(grid);
    }

    /// Reads a request, asking for each part that a move lacks. `None` if the move is dropped.
    fn request(&mut self, view: &View) -> Answer<Option<Request>> {
        let parse = |line: &str| request::parse(line, view.board.shape(), view.warns);
        let mut line = self.prompt(">")?;
        let mut meaning = parse(&line);
        while let Ok(Request::Ask(question)) = meaning {
            let answer = match self.prompt(question) {
                Err(Leave::Back) => return Ok(None),
                answer => answer?,
            };
            let longer = format!("{line} {answer}");
            match parse(&longer) {
                _ if answer.trim().is_empty() => return Ok(None),
                Ok(request) => (line, meaning) = (longer, Ok(request)),
                // The player has thought better of the move, and typed something else.
                Err(_) if parse(&answer).is_ok() => (meaning, line) = (parse(&answer), answer),
                Err(why) => self.tell(Tone::Bad.says(why)),
            }
        }
        Ok(meaning.map_err(|why| self.tell(Tone::Bad.says(why))).ok())
    }
}

fn way_out(line: &str) -> Option<Leave> {
    match line.trim() {
        "back" => Some(Leave::Back),
        "menu" => Some(Leave::Menu),
        "quit" | "exit" | "q" => Some(Leave::Quit),
        _ => None,
    }
}

/// The item that `answer` picks: by its number, or by the start of a word in its label.
fn pick(menu: &Menu, answer: &str) -> Option<usize> {
    let answer = answer.trim().to_lowercase();
    let answer = if answer == "help" { "instructions" } else { &answer };
    let labels = || menu.items.iter().map(|item| item.label.to_lowercase());
    match answer.parse::<usize>() {
        _ if answer.is_empty() => Some(menu.preselected),
        Ok(number) => menu.items.iter().position(|item| item.number == number),
        Err(_) => labels()
            .position(|label| label.starts_with(answer))
            .or_else(|| labels().position(|label| label.split(' ').any(|word| word == answer))),
    }
}

impl Frontend for Plain {
    fn controls(&self) -> &'static str {
        include_str!("controls.txt")
    }

    fn tell(&mut self, message: Message) {
        let style = if message.tone == Tone::Neutral { Style::new() } else { HEADING };
        self.say(format_args!("{style}{}{style:#}", printable(&message.text)));
    }

    fn choose(&mut self, menu: &Menu) -> Answer<usize> {
        self.say("");
        self.heading(menu.title.unwrap_or("=== S U D O K U ==="));
        if menu.title.is_none() {
            self.say(TAGLINE);
        }
        for item in &menu.items {
            let colon = if item.detail.is_empty() { "" } else { ": " };
            let text = format!("{:>3}. {}{colon}{}", item.number, item.label, item.detail);
            self.say(printable(&text));
        }
        let or_back = if menu.title.is_some() { ", or type back" } else { "" };
        let prompt = format!("Choose{or_back} [{}]:", menu.items[menu.preselected].number);
        loop {
            match pick(menu, &self.prompt(&prompt)?) {
                Some(choice) => return Ok(choice),
                None => self.say("That is not on the list. Type a number or a word from it."),
            }
        }
    }

    fn ask(&mut self, question: &str, suggestion: &str) -> Answer<String> {
        let offer = if suggestion.is_empty() { String::new() } else { format!(" [{suggestion}]") };
        // Only lower case leaves here, so that somebody called Back can play.
        let line =
            self.prompt_verbatim(&printable(&format!("{question} (or type back){offer}")))?;
        way_out(&line).map_or(Ok(if line.is_empty() { suggestion.to_owned() } else { line }), Err)
    }

    fn show(&mut self, page: &Page) -> Answer<()> {
        self.say("");
        self.heading(&format!("== {} ==", page.title));
        self.say_page(page);
        Ok(())
    }

    fn new_board(&mut self) {
        self.last_grid = None;
    }

    fn command(&mut self, view: &View) -> Answer<Action> {
        let (board, shown_at) = (&view.board, Instant::now());
        let is_new = self.last_grid.is_none();
        self.print_if_changed(board, view.status == Status::GivenUp);
        if is_new {
            if legend::is_needed(board) {
                let text = legend::text(&Lattice::new(board.rules()), Charset::Ascii);
                self.say_page(&Page { title: "", text: text + "\nType rules to have them all in words, or rules c5 for those of one cell." });
            }
            self.say("Givens are in [brackets]. Type a move such as c5 7, or help, or menu.");
        }
        if let Some(question) = view.question {
            self.say(format_args!("{question} (yes or no)"));
        }
        loop {
            let reply = match self.request(view)? {
                Some(Request::Action(action)) => return Ok(action),
                None | Some(Request::Ask(_)) => continue,
                Some(Request::Board) => grid::draw(board),
                Some(Request::Notes) => spoken::notes(board),
                Some(Request::Cell(cell)) => spoken::cell(board, cell),
                Some(Request::Line(kind, index)) => spoken::line(board, kind, index),
                Some(Request::Region(number)) => spoken::region(board, number),
                Some(Request::Rules(Some(cell))) => spoken::rules(board, cell),
                Some(Request::Rules(None)) => {
                    self.show(&legend::page(
                        &Lattice::new(board.rules()),
                        Charset::Ascii,
                        board,
                        None,
                    ))?;
                    continue;
                }
                Some(Request::Time) => {
                    let time = words::clock(time_on_clock(view, shown_at));
                    format!("Time {time}, with {} to go.", view.to_go)
                }
                Some(Request::Brief) => {
                    self.brief = !self.brief;
                    let when = if self.brief { "when you type board" } else { "after each move" };
                    format!("The board will be shown {when}.")
                }
            };
            self.say(reply);
        }
    }

    fn finish(&mut self, view: &View, result: Message) -> Answer<()> {
        self.print_if_changed(&view.board, false);
        self.tell(result);
        Ok(())
    }

    fn entry(&mut self, board: &BoardView, row: Option<usize>) -> Answer<String> {
        if self.last_grid.is_none() {
            self.say("To correct row 3, type row 3. Also: size 16, board, solve, clear, back.");
            self.last_grid = Some(String::new());
        }
        if row.is_none() || !board.cells_in(Ink::Wrong).is_empty() {
            self.print_if_changed(board, row.is_none());
        }
        let prompt = match row {
            Some(row) => format!("Row {} of {}:", row + 1, board.shape().size()),
            None => "Givens are in [brackets]. Type row and a number, play, clear or back:".into(),
        };
        loop {
            match self.prompt(&prompt)? {
                line if line.trim().eq_ignore_ascii_case("board") => self.say(grid::draw(board)),
                line => return Ok(line),
            }
        }
    }

    fn wait(&mut self, task: &str, is_done: &dyn Fn() -> bool) -> Answer<()> {
        // A script's next lines are meant for afterwards, and its output must not depend on timing.
        if self.interactive {
            self.say(format_args!("{task}... Type back to stop."));
        }
        while !is_done() {
            if !self.interactive {
                thread::sleep(TICK);
                heed_signals()?;
            } else if let Some(line) = self.input.poll()? {
                way_out(&line.to_lowercase()).map_or(Ok(()), Err)?;
                self.input.backlog.push_back(line);
            }
        }
        Ok(())
    }
}
