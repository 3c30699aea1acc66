//! What the tools need to fit the re-ranker, the temperature and the weighing of the books.

use std::ops::Range;

use copychess_book::{CrowdBook, DEPTH};
use copychess_chess::Game;
use copychess_games::PlayerGame;
use shakmaty::Move;

use crate::{
    Base,
    calculation::SearchBudget,
    opening::{Books, Situation},
    personal::draft::opening_habits,
    position_context::{PositionContext, Setting},
    scored_moves::{PolicyStack, ScoredMoves, query_at},
};
pub use crate::{
    calculation::{HIDDEN, INPUTS, Inputs, Reranker, Temperature, TemperatureWeights},
    softmax::{is_first, log_softmax},
};

/// As `train-base` is given it, for masters from before there were ratings.
const UNRATED: u16 = 2600;

/// A real decision: log-probabilities, each with what more is known of its move.
pub struct TrainingExample<T> {
    pub log_probs: Vec<f32>,
    pub known: Vec<T>,
    pub played: usize,
}

fn scored_plies(game: &Game, wanted: impl Fn(usize, &PositionContext) -> bool) -> Vec<ScoredMoves> {
    let contexts = PositionContext::all(game, Setting::of(game, UNRATED)).take(game.plies.len());
    let stack = PolicyStack::of(&Base::embedded().network);
    let contexts = contexts
        .enumerate()
        .filter(|(ply, context)| wanted(*ply, context));
    stack.base_policy(game, contexts.collect())
}

fn played(game: &Game, scored: &ScoredMoves) -> Option<usize> {
    scored.encoded.shortlist.place_of(game.plies[scored.ply].mv)
}

/// The base's policy and the re-ranker's inputs, at those `plies` at which the mover calculates.
pub fn calculations(game: &Game, plies: impl Fn(usize) -> bool) -> Vec<TrainingExample<Inputs>> {
    let moves = game.moves();
    let wanted =
        |ply, context: &PositionContext| plies(ply) && SearchBudget::of(context).stages() > 0;
    let example = |scored: ScoredMoves| {
        let search = scored.search(&query_at(game, &moves, scored.ply), SearchBudget::ANY)?;
        let log_probs = scored.log_probs();
        Some(TrainingExample {
            known: search.inputs(&scored.context, scored.moves(), &log_probs),
            log_probs,
            played: played(game, &scored)?,
        })
    };
    scored_plies(game, wanted)
        .into_iter()
        .filter_map(example)
        .collect()
}

/// Those of `plies` at which no book speaks, as play meets them: each with the odds of its moves,
/// and the temperature that is applied to those.
pub fn decisions_in_play(
    game: &Game,
    plies: Range<usize>,
) -> Vec<(usize, TrainingExample<Move>, Temperature)> {
    let (books, moves) = (Books::of(&[]), game.moves());
    let decision = |mut scored: ScoredMoves| {
        let situation = Situation::of(&scored.context);
        if situation.is_some_and(|it| books.evidence(&it, scored.moves()).is_some()) {
            return None;
        }
        let query = query_at(game, &moves, scored.ply);
        scored.calculate(&query, SearchBudget::ANY);
        let example = TrainingExample {
            log_probs: scored.log_probs(),
            known: scored.moves().into(),
            played: played(game, &scored)?,
        };
        Some((scored.ply, example, scored.temperature_in_play(&query)))
    };
    let scored = scored_plies(game, |ply, _| plies.contains(&ply));
    scored.into_iter().filter_map(decision).collect()
}

/// The opening decisions of a player's `later` games, each with its ply, as a copy made of their
/// `earlier` ones meets them. `crowd` must hold none of those. Calculating takes nearly all the
/// time, so it is done only where `calculated` accepts a number that moves on with game and move.
pub fn openings(
    crowd: CrowdBook<'_>,
    earlier: &[PlayerGame],
    later: &[PlayerGame],
    calculated: impl Fn(usize) -> bool,
) -> Vec<(usize, TrainingExample<Inputs>)> {
    let (books, habits) = (
        Books::with_crowd(crowd, earlier),
        opening_habits(earlier, UNRATED),
    );
    let mut examples = Vec::new();
    for (index, PlayerGame { game, side }) in later.iter().enumerate() {
        let moves = game.moves();
        let wanted = |ply, context: &PositionContext| ply < DEPTH && context.mover() == *side;
        let example = |mut scored: ScoredMoves| {
            let evidence = books.evidence(&Situation::of(&scored.context)?, scored.moves())?;
            if calculated(index + scored.ply / 2) {
                let most = books.budget(&scored.context, SearchBudget::ORDINARY);
                scored.calculate(&query_at(game, &moves, scored.ply), most);
            }
            let mut scores = scored.log_probs();
            habits.add_to(&mut scores, &scored.patterns);
            let log_probs = log_softmax(scores);
            let example = TrainingExample {
                known: evidence.inputs(&log_probs, scored.calculation.stages),
                log_probs: evidence.first_estimate(&log_probs),
                played: played(game, &scored)?,
            };
            Some((scored.ply, example))
        };
        examples.extend(scored_plies(game, wanted).into_iter().filter_map(example));
    }
    examples
}
