//! The terminal as a grid of characters, of which only those that change are sent.

use std::io::{self, Write};
use std::{iter, panic};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{ContentStyle, Print, ResetColor, SetStyle};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

/// Takes the whole screen and every key, until [`restore`] or a panic.
pub fn take_over() -> io::Result<()> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let _ = restore();
        report(info);
    }));
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Hide)
}

pub fn restore() -> io::Result<()> {
    terminal::disable_raw_mode().and(execute!(io::stdout(), Show, LeaveAlternateScreen))
}

/// Each character must be one column wide.
#[derive(Default)]
pub struct Grid {
    columns: usize,
    characters: Vec<(char, ContentStyle)>,
}

impl Grid {
    pub fn new(columns: u16, rows: u16) -> Self {
        let (columns, blank) = (usize::from(columns), (' ', ContentStyle::new()));
        Self { columns, characters: vec![blank; columns * usize::from(rows)] }
    }

    pub fn set(&mut self, column: usize, row: usize, symbol: char, style: ContentStyle) {
        self.characters[row * self.columns + column] = (symbol, style);
    }

    /// Fills a row with `text`, cut or padded to fit.
    pub fn set_line(&mut self, row: usize, text: &str, style: ContentStyle) {
        for (column, symbol) in (0..self.columns).zip(text.chars().chain(iter::repeat(' '))) {
            self.set(column, row, symbol, style);
        }
    }

    /// Turns a terminal that shows this grid into one that shows `next`, in one write.
    pub fn change_to(&mut self, next: Self, mut terminal: impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        if (self.columns, self.characters.len()) != (next.columns, next.characters.len()) {
            queue!(bytes, Clear(ClearType::All))?;
            self.characters = vec![(' ', ContentStyle::new()); next.characters.len()];
        }
        let (mut cursor, mut pen) = (None, ContentStyle::new());
        for (index, &(symbol, style)) in next.characters.iter().enumerate() {
            if self.characters[index] == (symbol, style) {
                continue;
            }
            let (column, row) = ((index % next.columns) as u16, (index / next.columns) as u16);
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                queue!(bytes, MoveTo(column, row))?;
            }
            if std::mem::replace(&mut pen, style) != style {
                queue!(bytes, ResetColor, SetStyle(style))?;
            }
            queue!(bytes, Print(symbol))?;
        }
        queue!(bytes, ResetColor)?;
        *self = next;
        terminal.write_all(&bytes)?;
        terminal.flush()
    }

    #[cfg(test)]
    pub fn lines(&self) -> Vec<String> {
        let rows = self.characters.chunks(self.columns.max(1));
        rows.map(|row| row.iter().map(|(symbol, _)| symbol).collect()).collect()
    }
}
