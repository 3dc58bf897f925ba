//! `lifebits view`: plays a world in the terminal.

mod camera;
mod player;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use lifebits::world::Scale;

use crate::console::usage;
use crate::memory::Limit;
use crate::{load, signals};
use player::Player;
use terminal::Grid;

const FRAME: Duration = Duration::from_millis(33);

const KEYS_AND_EXAMPLES: &str = "\
Keys:
  space        pause or play          arrows, h j k l   pan
  n, enter     step one generation    +  -              zoom in, out
  ]  [         faster, slower         f                 fit, and keep fitting
  r            rewind to the start    c                 fit the core, without strays
  q, esc       quit

Examples:
  lifebits view gosper-gun.rle
  lifebits view --soup 200x100 --edges torus --rule B36/S23";

#[derive(clap::Args)]
#[command(after_help = KEYS_AND_EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// Start paused
    #[arg(long)]
    paused: bool,

    #[command(flatten)]
    input: load::Args,
}

pub fn main(args: &Args) -> Result<ExitCode> {
    if !io::stdout().is_terminal() {
        return Err(usage("view needs a terminal; `lifebits run -o FILE.gif` records a run"));
    }
    signals::install();
    signals::stop_on_quit();
    let world = args.input.load(Limit::new(args.input.engine.max_memory))?;
    let player = Player::new(world, args.paused);

    signals::defer(true);
    let played = terminal::take_over().and_then(|()| play(player));
    let restored = terminal::restore();
    if let Some(status) = signals::exit_status() {
        return Ok(status.into());
    }
    played.and_then(|status| restored.map(|()| status)).context("cannot use the terminal")
}

fn play(mut player: Player) -> io::Result<ExitCode> {
    let events = listen()?;
    let (mut shown, mut needs_drawing) = (Grid::default(), true);
    while signals::exit_status().is_none() {
        let frame_end = Instant::now() + FRAME;
        if std::mem::take(&mut needs_drawing) {
            let (columns, rows) = crossterm::terminal::size()?;
            shown.change_to(screen::draw(&mut player, columns, rows), io::stdout())?;
        }
        needs_drawing |= player.advance(FRAME);
        // Every key that has queued up is taken before the next frame, however slow frames are.
        let first = events.recv_timeout(frame_end.saturating_duration_since(Instant::now()));
        for event in first.into_iter().chain(events.try_iter()) {
            needs_drawing = true;
            if let Event::Key(key) = event?
                && !key.is_release()
                && let Some(status) = press(&mut player, key)
            {
                return Ok(status);
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads events on a thread of their own, since that never returns once the terminal has hung up.
fn listen() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(256);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}

/// Acts on a key. Returns the exit status if it is one that quits.
fn press(player: &mut Player, key: KeyEvent) -> Option<ExitCode> {
    match key.code {
        // In raw mode, Ctrl-C is a key like any other.
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Some(130.into()),
        KeyCode::Char('q') | KeyCode::Esc => return Some(ExitCode::SUCCESS),
        KeyCode::Char(' ') => player.toggle_pause(),
        KeyCode::Char('n') | KeyCode::Enter => player.single_step(),
        KeyCode::Char('r') => player.rewind(),
        KeyCode::Char(']') => player.change_speed(1),
        KeyCode::Char('[') => player.change_speed(-1),
        KeyCode::Char('h') | KeyCode::Left => player.camera.pan(-1, 0),
        KeyCode::Char('l') | KeyCode::Right => player.camera.pan(1, 0),
        KeyCode::Char('k') | KeyCode::Up => player.camera.pan(0, -1),
        KeyCode::Char('j') | KeyCode::Down => player.camera.pan(0, 1),
        KeyCode::Char('+' | '=') => player.camera.zoom(Scale::zoomed_in),
        KeyCode::Char('-' | '_') => player.camera.zoom(Scale::zoomed_out),
        KeyCode::Char('f') => player.camera.fit(),
        KeyCode::Char('c') => player.camera.fit_core(),
        _ => {}
    }
    None
}
