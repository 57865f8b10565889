//! Commands, their replies and the view, as any front end has them.

use serde_json::json;
use sudoku_dlx::{
    Shape,
    cover::{Limits, Stop},
    game::{BestTimes, BoardView, Game, Ink, NewGame, Session, Settings, Status},
    logic::{Level, Position, Rating},
};

use super::{AMBIGUOUS, CLASSIC, HARD, cell, follow_hints, game};
use crate::common::oracle;

/// The reply to the last of some commands, which are apart by `;`.
pub fn reply(session: &mut Session, commands: &str) -> String {
    for command in commands.split(';') {
        session.obey(command.trim().parse().unwrap());
        session.search(&Limits::none());
        assert_eq!(session.pending(), None);
    }
    session.view().messages.into_iter().map(|it| it.text).collect::<Vec<_>>().join(" ")
}

/// Takes hints, and carries each out, until the game is won.
pub fn win_by_hints(session: &mut Session) {
    while session.view().status == Status::Playing {
        assert_ne!(reply(session, "hint"), "");
        if session.view().question.is_some() {
            assert!(!reply(session, "yes").contains("Not allowed"));
            assert_eq!(session.game().mistakes(), []);
        }
    }
}

/// The session after a save and a reload.
pub fn reopened(session: &Session) -> Session {
    let mut session = Session::reopen(Game::from_bytes(&session.game().to_bytes()).unwrap(), false);
    session.search(&Limits::none());
    session
}

fn stopped() -> Limits {
    let stop = Stop::default();
    stop.raise();
    Limits::none().stop_on(stop)
}

#[test]
fn the_view_serialises_with_a_hints_marks() {
    let mut session = Session::new(game("1..4.4..2..3.3.1"), false);
    reply(&mut session, "note B1 2 3; hint; hint; hint");
    let view = serde_json::to_value(session.view()).unwrap();
    assert_eq!(
        [&view["kind"], &view["status"], &view["to_go"], &view["hints"], &view["question"]],
        [&json!("custom 4x4"), &json!("playing"), &json!(9), &json!(1), &json!("Write it in?")],
    );
    let cells = view["board"]["cells"].as_array().unwrap();
    assert_eq!((&cells[0]["ink"], &cells[1]["notes"]), (&json!("given"), &json!([2, 3])));
    let placed = cells.iter().find(|cell| !cell["placed"].is_null()).unwrap();
    assert_eq!(placed["highlight"], "focus");
    let written = format!("Wrote {} in {}", placed["placed"], placed["name"].as_str().unwrap());
    assert!(reply(&mut session, "yes").starts_with(&written));
}

#[test]
fn a_hint_marks_the_candidates_that_it_removes() {
    let mut session = Session::new(game(HARD), false);
    while session.view().question != Some("Put that in the notes?") {
        let command = if session.view().question.is_some() { "yes" } else { "hint" };
        reply(&mut session, command);
    }
    let (board, solution) = (session.view().board, session.game().solution().unwrap());
    let marked: Vec<_> =
        board.shape().cells().filter(|&at| !board[at].removed.is_empty()).collect();
    assert!(!marked.is_empty());
    assert!(marked.iter().all(|&at| !board[at].removed.contains(solution.get(at).unwrap())));
}

#[test]
fn a_step_is_shown_on_its_position_with_its_links() {
    let new = NewGame::new(Level::Extreme, Shape::CLASSIC).start("Ada", &Limits::none()).unwrap();
    let mut position = Position::new(new.puzzle());
    let step = loop {
        match position.next_step_within(Rating::BEYOND, &Limits::none()).unwrap() {
            step if step.chains().is_empty() => position.apply(&step),
            chained => break chained,
        }
    };
    let mut board = BoardView::of_position(&position, new.puzzle());
    board.show_step(&step);
    let board = serde_json::to_value(board).unwrap();
    let links = board["links"].as_array().unwrap();
    assert!(!links.is_empty());
    for end in links.iter().flat_map(|link| [&link["from"], &link["to"]]) {
        let notes = &board["cells"][end["cell"].as_u64().unwrap() as usize]["notes"];
        assert!(notes.as_array().unwrap().contains(&end["digit"]), "{end}");
    }
}

#[test]
fn put_replaces_a_digit_unless_the_new_one_is_refused() {
    let mut session = Session::new(game(CLASSIC), false);
    assert_eq!(reply(&mut session, "put C1 2; put C1 4"), "Wrote 4 in C1.");
    assert!(reply(&mut session, "put C1 5").contains("5 is already in row 1"));
    assert_eq!(session.game().board().values()[2], 4);
}

#[test]
fn a_digit_that_replaces_another_is_undone_in_one_step() {
    let mut session = Session::new(game(CLASSIC), false);
    reply(&mut session, "put C1 2; put C1 4");
    let mut session = reopened(&session);
    assert_eq!(reply(&mut session, "undo"), "Undone: wrote 4 in C1.");
    assert_eq!(session.game().board().values()[2], 2);
    assert_eq!(
        reply(&mut session, "redo; put C1 1; put C1 2; rewind"),
        "Went back 2 moves. All good again."
    );
    assert_eq!(session.game().board().values()[2], 4);
}

#[test]
fn a_pause_is_saved_until_the_player_goes_on() {
    let mut session = Session::new(game(CLASSIC), false);
    reply(&mut session, "pause");
    let mut session = reopened(&session);
    session.set_visible(true);
    assert!(session.view().paused && !session.game().clock().is_running());
    assert!(!Session::new(session.game().clone(), false).view().paused);
    reply(&mut session, "resume");
    session.set_visible(false);
    assert!(!session.view().paused && !session.game().clock().is_running());
    assert!(reopened(&session).game().clock().is_running());
}

#[test]
fn a_hint_outlasts_a_reload_and_a_pause_and_counts_once() {
    let [mut steady, mut reloaded] = [0, 1].map(|_| Session::new(game(HARD), false));
    let shown = |session: &Session| {
        let view = session.view();
        (view.board, view.messages, view.question, view.hints)
    };
    let mut eliminations = 0;
    while eliminations < 2 && steady.view().status == Status::Playing {
        let question = steady.view().question;
        let command = if question == Some("Write it in?") { "yes" } else { "hint" };
        eliminations += usize::from(question == Some("Put that in the notes?"));
        reply(&mut steady, command);
        reply(&mut reloaded, command);
        if command == "hint" {
            reloaded = reopened(&reloaded);
            assert_eq!(shown(&reloaded), shown(&steady));
            reply(&mut reloaded, "pause; resume");
            assert_eq!(shown(&reloaded), shown(&steady));
        }
    }
    assert!(eliminations > 0);
}

#[test]
fn whatever_closes_the_solution_says_so() {
    for command in ["note C1 4", "write C1 4", "fill-notes", "restart", "undo", "hint", "yes"] {
        let mut session = Session::new(game(CLASSIC), false);
        reply(&mut session, "reveal");
        for harmless in ["pause", "warn on", "write A1 1", "redo"] {
            assert!(!reply(&mut session, harmless).contains("Back"));
            assert_eq!(session.view().board.cells_in(Ink::Written).len(), 51, "{harmless}");
        }
        assert!(reply(&mut session, command).starts_with("Back on your own board."), "{command}");
        assert!(session.view().board.digit(cell("d1")).is_none());
    }
}

#[test]
fn a_game_with_hints_sets_no_best_time() {
    let mut session = Session::new(game(CLASSIC), false);
    win_by_hints(&mut session);
    let (helped, mut unaided) = (session.into_game(), game(CLASSIC));
    follow_hints(&mut unaided);
    let games = [&helped, &unaided];
    assert!(helped.result(games).text.ends_with("A time with hints is not ranked."));
    assert!(unaided.result(games).text.ends_with("That is your first custom 9x9."));
    let times = BestTimes::of(games);
    assert_eq!((times.standings.len(), times.standings[0].won, times.past.len()), (1, 1, 2));
}

#[test]
fn a_move_stands_when_the_search_that_judges_it_is_stopped() {
    let mut session = Session::new(game(AMBIGUOUS), true);
    let other = if session.game().solution().unwrap().values()[8] == 2 { 3 } else { 2 };
    session.obey(format!("write A3 {other}").parse().unwrap());
    assert_eq!((session.pending(), session.view().to_go), (Some("Checking your numbers"), 13));
    session.obey("hint".parse().unwrap());
    session.search(&stopped());
    assert_eq!((session.pending(), session.view().board.cells_in(Ink::Wrong)), (None, vec![]));
    assert!(reply(&mut session, "check").starts_with("All good so far: 1 right"));
}

#[test]
fn a_puzzle_that_is_not_settled_in_time_is_played_without_help() {
    let empty = sudoku_dlx::Board::empty(Shape::of_size(49).unwrap());
    let (game, warning) = Game::open(empty.into(), "Ada", &stopped());
    assert!(warning.unwrap().text.contains("none was found in time"));
    let mut session = Session::new(game, false);
    assert_eq!(reply(&mut session, "write A1 49"), "Wrote 49 in A1.");
    assert!(reply(&mut session, "hint").contains("no help"));
}

#[test]
fn each_day_has_one_puzzle_of_its_own() {
    const MONDAY_5_JANUARY_2026: u32 = 20_458;
    let of_day = |day, player| NewGame::daily(day).start(player, &Limits::none()).unwrap();
    let [monday, tuesday] = [0, 1].map(|later| of_day(MONDAY_5_JANUARY_2026 + later, "Ada"));
    assert_eq!(monday.puzzle(), of_day(MONDAY_5_JANUARY_2026, "Zoë").puzzle());
    assert_ne!(monday.puzzle(), tuesday.puzzle());
    assert_eq!(oracle::count(monday.board().values(), (3, 3), 2), 1);
    assert_eq!(monday.level(), Some(Level::Easy));
    assert_eq!(NewGame::daily(MONDAY_5_JANUARY_2026 + 5).kind(), "expert 9x9");
}

#[test]
fn settings_read_back() {
    let mut settings = Settings::default();
    (settings.player, settings.warn) = (Some("Zoë".to_owned()), true);
    assert_eq!(Settings::from_bytes(&settings.to_bytes()), Ok(settings));
}
