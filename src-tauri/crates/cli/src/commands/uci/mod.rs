//! `copychess uci`: an opponent for any chess program.

mod request;

use std::{
    collections::VecDeque,
    io::{self, BufRead, Write},
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use copychess_chess::Game;
use copychess_games::{TimeControl, prelude::*};
use copychess_opponents::{Description, Player, generic_rating};
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::{CastlingMode, Position};

use self::request::{Go, Request};
use crate::who::{Who, player};

/// Play as a UCI engine, choosing moves as the app does.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    who: Who,
    /// A built-in opponent, such as fischer, old-reliable or engine:5:human
    #[arg(long, value_name = "NAME", conflicts_with = "model", value_parser = Description::<PathBuf>::named)]
    opponent: Option<Description<PathBuf>>,
    /// A generic player of this Lichess blitz rating, from 600 to 2600
    #[arg(long, default_value_t = 1500, conflicts_with_all = ["model", "opponent"], value_parser = generic_rating)]
    rating: u16,
    /// The UCI engine behind an engine opponent
    #[arg(long, value_name = "PATH", requires = "opponent")]
    engine: Option<PathBuf>,
    /// Makes the choice of moves repeatable
    #[arg(long)]
    seed: Option<u64>,
}

struct Session {
    player: Player,
    /// What the player's engine last had to report.
    problem: Option<String>,
    rng: StdRng,
    /// None after a position that could not be set up.
    game: Option<Game>,
    /// The last game that was sound, with the clock readings seen in it.
    remembered: Game,
    requests: Receiver<Request>,
    /// Requests that came during a pause, in their order.
    waiting: VecDeque<Request>,
}

pub fn run(args: Args) -> Result<()> {
    let who = (args.who.model.map(|id| Description::Rival { id }))
        .or(args.opponent)
        .unwrap_or(Description::Generic {
            rating: args.rating,
        });
    let player = player(&who, args.who.maia.as_deref(), args.engine.as_deref())?;
    let (sender, requests) = mpsc::channel();
    // A thread of its own, so that `stop` and `isready` are heard during a pause.
    thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        lines
            .filter_map(|line| Request::parse(&String::from_utf8_lossy(&line)))
            .try_for_each(|request| sender.send(request))
    });
    let rng = StdRng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    let (game, remembered) = (Some(Game::default()), Game::default());
    Ok(Session {
        player,
        problem: None,
        rng,
        game,
        remembered,
        requests,
        waiting: VecDeque::new(),
    }
    .serve()?)
}

fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

impl Session {
    fn serve(mut self) -> io::Result<()> {
        while let Some(request) = self
            .waiting
            .pop_front()
            .or_else(|| self.requests.recv().ok())
        {
            match request {
                Request::Identify => say(concat!(
                    "id name CopyChess ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author The CopyChess authors\nuciok"
                ))?,
                Request::IsReady => say("readyok")?,
                Request::NewGame => {
                    (self.game, self.remembered) = (Some(Game::default()), Game::default())
                }
                Request::Position(game) => self.set_up(game)?,
                Request::Go(go) => self.go(&go)?,
                Request::Stop => {}
                Request::Quit => break,
            }
        }
        Ok(())
    }

    fn set_up(&mut self, game: Result<Box<Game>, String>) -> io::Result<()> {
        self.game = None;
        let mut game = match game {
            Ok(game) => *game,
            Err(problem) => return say(format_args!("info string {problem}")),
        };
        let known = &self.remembered;
        if game.start == known.start
            && known
                .plies
                .iter()
                .zip(&game.plies)
                .all(|(known, ply)| known.mv == ply.mv)
        {
            game.plies
                .iter_mut()
                .zip(&known.plies)
                .for_each(|(ply, known)| ply.clock = known.clock);
            game.tags = known.tags.clone();
        }
        self.game = Some(game);
        Ok(())
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        let asked = Instant::now();
        let choice = self.game.as_mut().and_then(|game| {
            note_clocks(game, go);
            self.remembered = game.clone();
            let own_time = go.time_left[game.final_position().turn()];
            // The first move has no clock reading before it.
            let haste = [
                go.move_time.map(|time| time * 3 / 4),
                own_time.map(|left| left / 40),
            ];
            let haste = haste.into_iter().flatten().min();
            Some((
                self.player.choose_within(game, haste, &mut self.rng)?,
                own_time,
            ))
        });
        if let Some(problem) = self.player.problem()
            && self.problem.replace(problem.clone()).is_none()
        {
            say(format_args!("info string {problem}"))?;
        }
        let Some((choice, own_time)) = choice else {
            return say("bestmove 0000");
        };
        let limits = [
            go.move_time.map(|time| time * 9 / 10),
            own_time.map(|left| left / 10),
            go.is_instant.then_some(Duration::ZERO),
        ];
        let pause = limits
            .into_iter()
            .flatten()
            .fold(choice.pause, Duration::min);
        self.wait((!go.until_stopped).then(|| asked + pause))?;
        say(format_args!(
            "bestmove {}",
            choice.mv.to_uci(CastlingMode::Standard)
        ))
    }

    /// Waits for the deadline, a `stop` or the end of the input.
    fn wait(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let ends_wait = |request: &Request| matches!(request, Request::Stop | Request::Quit);
        while !self.waiting.iter().any(ends_wait)
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            let left = deadline.map_or(Duration::MAX, |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            match self.requests.recv_timeout(left) {
                Ok(Request::IsReady) if self.waiting.is_empty() => say("readyok")?,
                Ok(request) => self.waiting.push_back(request),
                Err(_) => break,
            }
        }
        Ok(())
    }
}

/// UCI gives only the present clocks, which are those after each side's last move.
fn note_clocks(game: &mut Game, go: &Go) {
    let mover = game.final_position().turn();
    for (ply, side) in game.plies.iter_mut().rev().zip([!mover, mover]) {
        ply.clock = go.time_left[side];
    }
    if let (None, Some(initial)) = (game.time_control(), go.time_left[mover]) {
        let control = TimeControl {
            initial: Duration::from_secs(initial.as_secs().max(1)),
            increment: go.increment[mover],
        };
        // With its unit, as a bare `3+2` would be taken for minutes.
        game.tags
            .set("TimeControl", control.to_string().replace('+', "s+"));
    }
}
