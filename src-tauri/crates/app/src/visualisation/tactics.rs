//! Finding a tactic that the player has not been asked yet.

use copychess_chess::{Game, PositionKey};
use copychess_engine::{Engine, Limit, Motif, Query, budget, material::after, tactics};
use copychess_games::PlayerGame;
use copychess_opponents::Legend;
use rand::seq::SliceRandom;
use shakmaty::{Chess, Move, Position};

use super::exercise::{Exercise, Question, position_after};
use crate::{
    Result, Session,
    library::{Library, LibraryGame},
    store::analyses,
};

const RECORD: &str = "tactics-asked";
const POSITIONS_REMEMBERED: usize = 3000;
const REVIEWS_READ: u32 = 30;
/// Games without a review are searched at every move, while the player waits.
const GAMES_SEARCHED: u32 = 2;
/// In points of winning chances: what the tactic alone reaches, and its lead over any other move.
const WINNING: f32 = 70.0;
const UNIQUE: f32 = 25.0;
const LONGEST_LINE: usize = 5;

/// `plies` that end in a tactic: one that a stored review names, or else one from the owner's or a
/// rival's games, or else from a legend's.
pub fn next_tactic(session: &Session, library: &Library, plies: usize) -> Result<Option<Exercise>> {
    let mut finder = Finder {
        engine: Engine::built_in(),
        asked: session.load(RECORD)?.unwrap_or_default(),
        plies,
    };
    let marked = (session.store()).read(|db| analyses::tactical_plies(db, REVIEWS_READ))?;
    let reviewed =
        shuffled(marked).filter_map(|(id, ply)| Some((library.game(id).ok()?.game, vec![ply])));
    let unreviewed = (library
        .games_to_practise_on(plies as u32, GAMES_SEARCHED)?
        .into_iter())
    .map(|LibraryGame { game, .. }| {
        let ends = (0..game.plies.len()).collect();
        (game, ends)
    });
    let mut candidates = reviewed.chain(unreviewed).chain(legends_wins());
    let exercise = candidates.find_map(|(game, ends)| finder.exercise(game, ends));
    let forgotten = finder.asked.len().saturating_sub(POSITIONS_REMEMBERED);
    session.save(RECORD, &&finder.asked[forgotten..])?;
    Ok(exercise)
}

/// Each with the plies at which the legend's own moves look like a tactic, which spares the engine
/// most of a game.
fn legends_wins() -> impl Iterator<Item = (Game, Vec<usize>)> {
    shuffled(Legend::ALL.to_vec())
        .flat_map(|legend| shuffled(legend.model().games().to_vec()))
        .filter(|played| played.game.outcome().winner() == Some(played.side))
        .map(|PlayerGame { game, side }| {
            let moves = game.moves();
            let turns = game.positions().enumerate().skip(1);
            let tactical = turns.filter(|(ply, (position, _))| {
                position.turn() == side
                    && is_tactical(position, moves[ply - 1], first_moves(&moves[*ply..]))
            });
            let ends = tactical.map(|(ply, _)| ply).collect();
            (game, ends)
        })
}

/// The first few moves, ending with one of the side that begins.
fn first_moves(line: &[Move]) -> &[Move] {
    &line[..(line.len().min(LONGEST_LINE) - 1) / 2 * 2 + 1]
}

/// Taking what has just been given is no tactic, and nor is the one way out of a check.
fn is_tactical(position: &Chess, last: Move, line: &[Move]) -> bool {
    let is_recapture = last.is_capture() && last.to() == line[0].to();
    !is_recapture
        && !position.is_check()
        && (tactics(position, Some(last), line).first())
            .is_some_and(|tactic| tactic.motif != Motif::HangingPiece && tactic.ply <= 2)
}

fn shuffled<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.shuffle(&mut rand::rng());
    items.into_iter()
}

struct Finder {
    engine: Engine,
    /// The keys of the positions that were asked, or shown in an answer; oldest first.
    asked: Vec<u64>,
    plies: usize,
}

impl Finder {
    /// An exercise that ends after any of so many plies.
    fn exercise(&mut self, game: Game, mut ends: Vec<usize>) -> Option<Exercise> {
        ends.retain(|end| (self.plies..=game.plies.len()).contains(end));
        let (end, line) = shuffled(ends).find_map(|end| {
            self.tactic(&game, end, budget::PROBE)?;
            Some((end, self.tactic(&game, end, budget::PROOF)?))
        })?;
        self.asked
            .extend(keys_along(position_after(&game, end), &line));
        Some(Exercise {
            game,
            given: end - self.plies..end,
            question: Question::Tactic(line),
        })
    }

    /// The line, if one move alone wins, and by a tactic that is new.
    fn tactic(&mut self, game: &Game, end: usize, nodes: u64) -> Option<Vec<Move>> {
        let moves = &game.moves()[..end];
        let query = Query::new(&game.start, moves, Limit::nodes(nodes)).with_lines(2);
        let [best, second] = <[_; 2]>::try_from(self.engine.analyse(&query)).ok()?;
        let (chances, otherwise) = (best.score.win_percent(), second.score.win_percent());
        let is_only_win =
            chances >= WINNING && otherwise < WINNING && chances - otherwise >= UNIQUE;
        let (position, line) = (query.position(), first_moves(&best.moves));
        (is_only_win
            && is_tactical(&position, *moves.last()?, line)
            && keys_along(position, line).all(|key| !self.asked.contains(&key)))
        .then(|| line.to_vec())
    }
}

/// The positions in which the winner moves. A later step of a combination is no new tactic.
fn keys_along(position: Chess, line: &[Move]) -> impl Iterator<Item = u64> {
    let keys = line.iter().scan(position, |position, &mv| {
        let key = PositionKey::of(position).0;
        *position = after(position, mv);
        Some(key)
    });
    keys.step_by(2)
}
