//! The screens without a board: menus, questions, pages and waiting.

use std::time::Instant;

use ratatui::{
    crossterm::event::KeyCode::{self, Char},
    layout::{Constraint, Rect},
    style::Style,
    text::{Line, Span},
};
use sudoku_dlx::game::words;

use super::{
    Screen,
    canvas::{Button, Canvas, Target, middle, row},
    input::{self, Input},
};
use crate::play::{
    TAGLINE, TICK,
    frontend::{Answer, Leave, Menu},
    page::{Page, PageLine, columns},
};

const BANNER: [&str; 4] = [
    "▄█▀▀▀▀  ██  ██  ██▀▀█▄  ▄█▀▀█▄  ██ ▄█▀  ██  ██",
    "▀█▄▄▄   ██  ██  ██  ██  ██  ██  ██▄█▀   ██  ██",
    "    ██  ██  ██  ██  ██  ██  ██  ██ ▀█▄  ██  ██",
    "▀▀▀▀▀    ▀▀▀▀   ▀▀▀▀▀    ▀▀▀▀   ▀▀  ▀▀   ▀▀▀▀ ",
];
const SPINNER: [&str; 4] = ["▘", "▝", "▗", "▖"];
const TEXT_WIDTH: usize = 76;
const MESSAGE_ROWS: u16 = 3;
/// The height of a dialog on a terminal that has more rows than it can use.
const DIALOG_ROWS: u16 = 24;
const BACK: Button = (KeyCode::Esc, "Back");

impl Screen {
    pub(super) fn pick(&mut self, menu: &Menu) -> Answer<usize> {
        let (mut selected, count) = (menu.preselected, menu.items.len());
        loop {
            match self.input(|canvas| draw_menu(canvas, menu, selected))? {
                Input::Key(KeyCode::Enter | Char(' ')) => return Ok(selected),
                Input::Click(Target::Item(index)) => return Ok(index),
                Input::Key(KeyCode::Up | Char('k')) => selected = (selected + count - 1) % count,
                Input::Key(KeyCode::Down | KeyCode::Tab | Char('j')) => {
                    selected = (selected + 1) % count
                }
                Input::Key(KeyCode::Esc | KeyCode::Backspace) => return Err(Leave::Back),
                Input::Key(Char('q')) => return Err(Leave::Quit),
                Input::Key(Char('t')) => self.next_theme(),
                Input::Key(Char(figure)) => {
                    let number = figure.to_digit(10).map(|number| number as usize);
                    if let Some(index) =
                        menu.items.iter().position(|item| Some(item.number) == number)
                    {
                        return Ok(index);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn prompt(&mut self, question: &str, suggestion: &str) -> Answer<String> {
        let mut line = suggestion.to_owned();
        let mut is_untouched = true;
        loop {
            let input = self.input(|canvas| {
                let body = dialog(canvas, Some(question), &[(KeyCode::Enter, "OK"), BACK]);
                canvas.input(middle(row(body, 0), 36), " ", &line);
            })?;
            match input {
                Input::Key(KeyCode::Enter) => return Ok(line),
                Input::Key(KeyCode::Esc) => return Err(Leave::Back),
                // Typing replaces the suggestion, as if it were selected.
                Input::Key(Char(_)) | Input::Paste(_) if is_untouched => line.clear(),
                _ => {}
            }
            input::edit(&mut line, &input);
            is_untouched = false;
        }
    }

    pub(super) fn read(&mut self, page: &Page) -> Answer<()> {
        let (mut top, mut height) = (0, 0);
        loop {
            match self.input(|canvas| height = draw_page(canvas, page, &mut top))? {
                Input::Key(KeyCode::Esc | KeyCode::Enter | KeyCode::Backspace | Char('q')) => {
                    return Ok(());
                }
                Input::Key(KeyCode::Up | Char('k')) => top = top.saturating_sub(1),
                Input::Key(KeyCode::Down | Char('j')) => top += 1,
                Input::Key(KeyCode::PageUp) => top = top.saturating_sub(height),
                Input::Key(KeyCode::PageDown | Char(' ')) => top += height,
                _ => {}
            }
        }
    }

    pub(super) fn spin(&mut self, task: &str, is_done: &dyn Fn() -> bool) -> Answer<()> {
        let start = Instant::now();
        while !is_done() {
            self.draw(&mut |canvas| {
                let body = dialog(canvas, Some(task), &[(KeyCode::Esc, "Stop")]);
                let turn = SPINNER
                    [(start.elapsed().as_millis() / TICK.as_millis()) as usize % SPINNER.len()];
                let text = format!("{turn} {}", words::clock(start.elapsed()));
                canvas.centred(row(body, 0), &text, canvas.theme.faint);
            })?;
            match self.events.poll(&self.targets)? {
                Some(Input::Key(KeyCode::Esc)) => {
                    self.events.backlog.clear();
                    return Err(Leave::Back);
                }
                Some(Input::Key(Char('q'))) => return Err(Leave::Quit),
                typed_ahead => self.events.backlog.extend(typed_ahead),
            }
        }
        Ok(())
    }
}

/// Draws the banner, a title, the messages and the buttons, and returns the room between them.
fn dialog(canvas: &mut Canvas, title: Option<&str>, buttons: &[Button]) -> Rect {
    let (area, theme) =
        (canvas.area().centered_vertically(Constraint::Length(DIALOG_ROWS)), canvas.theme);
    let mut y = 0;
    if area.height >= DIALOG_ROWS - 2 && usize::from(area.width) >= columns(BANNER[0]) {
        for (line, at) in BANNER.into_iter().zip(2..) {
            // Half in the colour of givens, and half in the player's.
            let (su_d, oku) = line.split_at(line.char_indices().nth(24).map_or(0, |(at, _)| at));
            let spans = [Span::styled(su_d, theme.given), Span::styled(oku, theme.good)];
            canvas.line(middle(row(area, at), columns(line)), Line::from_iter(spans));
        }
        y = BANNER.len() + 2;
    } else {
        canvas.centred(row(area, y), "S U D O K U", theme.given);
    }
    let style = if title.is_some() { theme.accent } else { theme.faint };
    canvas.centred(row(area, y + 1), title.unwrap_or(TAGLINE), style);
    canvas.buttons(row(area, usize::from(area.height) - 1), buttons);
    let messages = Rect { y: area.bottom() - 1 - MESSAGE_ROWS, height: MESSAGE_ROWS, ..area };
    let longest = canvas.notices.messages.iter().map(|message| columns(&message.text)).max();
    canvas.messages(middle(messages, longest.unwrap_or(0).clamp(1, TEXT_WIDTH)), None);
    let top = area.y + y as u16 + 3;
    let bottom = if longest.is_some() { messages.y } else { messages.bottom() - 1 };
    Rect { y: top, height: bottom - top, ..area }
}

fn draw_menu(canvas: &mut Canvas, menu: &Menu, selected: usize) {
    let leave = if menu.title.is_some() { BACK } else { (Char('q'), "Quit") };
    let buttons = [
        (KeyCode::Up, "Up"),
        (KeyCode::Down, "Down"),
        (KeyCode::Enter, "Choose"),
        (Char('t'), "Colours"),
        leave,
    ];
    let (body, theme) = (dialog(canvas, menu.title, &buttons), canvas.theme);
    let widest = |width_of: fn(&_) -> usize| menu.items.iter().map(width_of).max().unwrap_or(0);
    let label_width = widest(|item| columns(&item.label));
    let body = middle(body, label_width + widest(|item| columns(&item.detail)) + 10);
    let first = (selected + 2).min(menu.items.len()).saturating_sub(body.height.into());
    for (index, item) in menu.items.iter().enumerate().skip(first) {
        let place = row(body, index - first);
        let style = |style| if index == selected { theme.cursor } else { style };
        let gap = " ".repeat(label_width - columns(&item.label) + 3);
        let spans = [
            Span::styled(
                format!("{}{:>3}  ", if index == selected { '›' } else { ' ' }, item.number),
                style(theme.accent),
            ),
            Span::styled(&item.label, style(Style::new()).bold()),
            Span::styled(gap + &item.detail, style(theme.faint)),
        ];
        canvas.buffer.set_style(place, style(Style::new()));
        canvas.line(place, Line::from_iter(spans));
        canvas.targets.push((place, Target::Item(index)));
    }
}

/// Draws a page from line `top`, which is first kept within it, and returns how many lines show.
fn draw_page(canvas: &mut Canvas, page: &Page, top: &mut usize) -> usize {
    let (area, theme) = (middle(canvas.area(), TEXT_WIDTH), canvas.theme);
    let lines = page.lines(area.width.into());
    let message_rows = if canvas.notices.messages.is_empty() { 0 } else { MESSAGE_ROWS };
    let height = usize::from(area.height - 4 - message_rows);
    *top = lines.len().saturating_sub(height).min(*top);
    canvas.centred(row(area, 0), page.title, theme.accent);
    canvas.line(row(area, 1), Span::styled("─".repeat(TEXT_WIDTH), theme.hairline));
    for (line, y) in lines[*top..].iter().take(height).zip(2..) {
        canvas.line(
            row(area, y),
            match line {
                PageLine::Heading(text) => Span::styled(text, theme.good.bold()),
                PageLine::Body(text) => Span::raw(text),
            },
        );
    }
    canvas
        .messages(Rect { y: area.bottom() - 1 - message_rows, height: message_rows, ..area }, None);
    let up = (*top > 0).then_some((KeyCode::Up, "Earlier"));
    let down = (*top + height < lines.len()).then_some((Char(' '), "More"));
    let buttons: Vec<_> = [up, down, Some(BACK)].into_iter().flatten().collect();
    canvas.buttons(row(area, usize::from(area.height) - 1), &buttons);
    height
}
