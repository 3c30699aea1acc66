//! `copychess uci`: an opponent or an analyst for any chess program.

mod inbox;
mod options;
mod output;
mod request;
mod thinking;

use std::{io, path::PathBuf, time::Duration};

use anyhow::Result;
use copychess_chess::Game;
use copychess_engine::Engine;
use copychess_games::{TimeControl, prelude::*};
use copychess_opponents::{Player, generic_rating};
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::Position;

use self::{
    inbox::Inbox,
    options::{Options, Role},
    output::{say, tell},
    request::{Go, Request},
    thinking::Turn,
};
use crate::who::{Who, player};

/// Play or analyse as a UCI engine. With piped input, `copychess` alone does the same.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    who: Who,
    /// A built-in opponent, such as fischer, old-reliable or engine:5:human; or analyst, the bare
    /// engine at full strength
    #[arg(long, value_name = "NAME", conflicts_with = "model", value_parser = Role::named)]
    opponent: Option<Role>,
    /// A generic player of this Lichess blitz rating, from 600 to 2600. With no opponent chosen,
    /// one of 1500 plays, and the bare engine analyses
    #[arg(long, conflicts_with_all = ["model", "opponent"], value_parser = generic_rating)]
    rating: Option<u16>,
    /// The UCI engine behind an engine opponent
    #[arg(long, value_name = "PATH", requires = "opponent")]
    engine: Option<PathBuf>,
    /// Makes the choice of moves repeatable
    #[arg(long)]
    seed: Option<u64>,
}

/// A role, made ready. The analyst needs no player.
struct Cast {
    role: Role,
    player: Option<Player>,
}

struct Session {
    args: Args,
    options: Options,
    cast: Cast,
    /// Searches for the analyst, and gives any other opponent's moves their scores.
    analyst: Engine,
    /// What the player's engine last had to report.
    problem: Option<String>,
    rng: StdRng,
    /// None after a position that could not be set up.
    game: Option<Game>,
    /// The last game that was sound, with the clock readings seen in it.
    remembered: Game,
    inbox: Inbox,
}

pub fn run(args: Args) -> Result<()> {
    let options = Options::new(&args);
    let session = Session {
        cast: Cast::new(options.role(), &args)?,
        analyst: Engine::with_resources(options.resources),
        rng: StdRng::seed_from_u64(args.seed.unwrap_or_else(rand::random)),
        args,
        options,
        problem: None,
        game: Some(Game::default()),
        remembered: Game::default(),
        inbox: Inbox::open(),
    };
    Ok(session.serve()?)
}

impl Cast {
    fn new(role: Role, args: &Args) -> Result<Self> {
        let player = match &role {
            Role::Analyst => None,
            Role::Opponent(who) => Some(player(
                who,
                args.who.maia.as_deref(),
                args.engine.as_deref(),
            )?),
        };
        Ok(Self { role, player })
    }
}

impl Session {
    fn serve(mut self) -> io::Result<()> {
        while let Some(request) = self.inbox.next() {
            match request {
                Request::Identify => {
                    say(concat!("id name CopyChess ", env!("CARGO_PKG_VERSION")))?;
                    say("id author The CopyChess authors")?;
                    Options::declare(&self.args)?;
                    say("uciok")?;
                }
                Request::SetOption { name, value } => {
                    if let Err(problem) = self.options.set(&name, &value) {
                        tell(format_args!("{name} was not set: {problem:#}"))?;
                    }
                }
                Request::IsReady => {
                    self.apply_options()?;
                    say("readyok")?;
                }
                Request::NewGame => {
                    (self.game, self.remembered) = (Some(Game::default()), Game::default());
                    self.analyst.clear_hash();
                }
                Request::Position(game) => self.set_up(game)?,
                Request::Go(go) => self.go(go)?,
                Request::Stop | Request::PonderHit => {}
                Request::Quit => break,
            }
        }
        Ok(())
    }

    /// Programs set many options in a row, so the slow part waits until they have finished.
    fn apply_options(&mut self) -> io::Result<()> {
        if self.analyst.resources() != self.options.resources {
            self.analyst = Engine::with_resources(self.options.resources);
        }
        let role = self.options.role();
        if role != self.cast.role {
            match Cast::new(role.clone(), &self.args) {
                Ok(cast) => (self.cast, self.problem) = (cast, None),
                Err(problem) => {
                    self.cast.role = role;
                    tell(format_args!("{problem:#}; the opponent stays as it was"))?;
                }
            }
        }
        // A large table takes a while to clear, and that should not be on the clock.
        if self.cast.player.is_none() {
            self.analyst.expect_nodes(u64::MAX);
        }
        Ok(())
    }

    fn set_up(&mut self, game: Result<Box<Game>, String>) -> io::Result<()> {
        self.game = None;
        let mut game = match game {
            Ok(game) => *game,
            Err(problem) => return tell(problem),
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

    fn go(&mut self, mut go: Go) -> io::Result<()> {
        self.apply_options()?;
        let Some(game) = &mut self.game else {
            return output::best_move(&[]);
        };
        note_clocks(game, &go);
        self.remembered = game.clone();
        let mut turn = Turn {
            game,
            options: &self.options,
            analyst: &mut self.analyst,
            inbox: &mut self.inbox,
        };
        let is_analysis = self.options.is_analysis(&go);
        let Some(player) = self.cast.player.as_ref().filter(|_| !is_analysis) else {
            return output::best_move(&turn.analyse(&mut go)?);
        };
        let chosen = turn.play(player, &go, &mut self.rng)?;
        if let Some(problem) = player.problem()
            && self.problem.replace(problem.clone()).is_none()
        {
            tell(problem)?;
        }
        output::best_move(chosen.as_slice())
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
