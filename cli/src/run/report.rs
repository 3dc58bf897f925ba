//! What `run` says about its result on standard output.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use lifebits::Rect;
use lifebits::format::Comment;
use ratatui::crossterm::terminal;

use crate::picture;
use crate::units::{gcups, plural};
use crate::world::World;

/// The screen that is assumed when standard output is not one.
const PLAIN_SCREEN: (u16, u16) = (80, 24);

pub fn print_json(world: &World, generations: u64, time: Duration) -> io::Result<()> {
    let report = serde_json::json!({
        "generation": world.generation,
        "population": world.population(),
        "bounds": world.bounds().map(|Rect { x, y, width, height }| (x, y, width, height)),
        "rule": world.rule().to_string(),
        "edges": world.topology().to_string(),
        "size": world.size().map(|size| [size.width, size.height]),
        "backend": world.backend().name(),
        "threads": world.threads(generations),
        "seconds": time.as_secs_f64(),
    });
    writeln!(io::stdout(), "{report}")
}

pub fn print_summary(world: &World, generations: u64, time: Duration) -> io::Result<()> {
    let mut lines = Vec::new();
    if let Some(name) = world.comments.iter().find(|line| matches!(line, Comment::Name(_))) {
        lines.push(("name", name.text().to_owned()));
    }
    lines.push(("generation", world.generation.to_string()));
    lines.push(("population", world.population().to_string()));
    if let Some(Rect { x, y, width, height }) = world.bounds() {
        lines.push(("bounds", format!("{width}x{height} at ({x}, {y})")));
    }
    lines.push(("world", format!("{}, {}", world.rule(), world.describe())));
    if generations > 0 {
        let speed = world.size().map(|size| gcups(size, generations, time)).filter(|&s| s >= 0.1);
        let speed = speed.map_or(String::new(), |speed| format!("{speed:.1} Gcups, "));
        let threads = plural(world.threads(generations) as u64, "thread");
        lines.push(("stepping", format!("{time:.1?}, {speed}{}, {threads}", world.backend())));
    }

    let mut out = io::stdout().lock();
    let screen = out.is_terminal().then(terminal::size).and_then(Result::ok);
    let (columns, rows) = screen.filter(|&(columns, _)| columns > 0).unwrap_or(PLAIN_SCREEN);
    // The picture shares the screen with the summary, a blank line and the next prompt.
    let rows = usize::from(rows).saturating_sub(lines.len() + 2);
    if let Some(picture) = picture::text::draw(world, columns.into(), rows) {
        writeln!(out, "{picture}")?;
    }
    lines.iter().try_for_each(|(label, value)| writeln!(out, "{label:<12}{value}"))
}
