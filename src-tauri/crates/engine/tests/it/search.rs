use copychess_chess::{Game, Ply};
use copychess_engine::{Engine, Limit, PvLine, Query, Score, budget, material::exchange};
use copychess_games::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{Chess, Position, Role};

use crate::{moves, position};

fn analyse(start: &Chess, played: &str, limit: Limit, lines: usize) -> Vec<PvLine> {
    Engine::built_in().analyse(&Query::new(start, &moves(start, played), limit).with_lines(lines))
}

#[test]
fn finds_mates_and_says_how_long_they_take() {
    for (fen, first, score) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", Score::Mates(1)),
        (
            "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1",
            "e2e8",
            Score::Mates(2),
        ),
        (
            "r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1",
            "b3g8",
            Score::Mates(2),
        ),
        ("k7/8/1K6/8/8/8/8/7R b - - 0 1", "a8b8", Score::Mated(1)),
        // Mate on the hundredth ply outranks the fifty-move rule.
        (
            "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80",
            "a1a8",
            Score::Mates(1),
        ),
    ] {
        let start = position(fen);
        let best = analyse(&start, "", Limit::nodes(budget::SKIM), 1).remove(0);
        assert_eq!(
            (best.moves[0], best.score),
            (moves(&start, first)[0], score),
            "{fen}"
        );
    }
}

#[test]
fn lines_are_distinct_legal_and_in_order_in_random_positions() {
    let mut rng = StdRng::seed_from_u64(7);
    let mut engine = Engine::built_in();
    for _ in 0..3 {
        let mut start = Chess::new();
        while let Some(&mv) = start
            .legal_moves()
            .choose(&mut rng)
            .filter(|_| start.fullmoves().get() < 70)
        {
            let lines = engine.analyse(&Query::new(&start, &[], Limit::nodes(1_500)).with_lines(4));
            assert_eq!(lines.len(), start.legal_moves().len().min(4));
            for (index, line) in lines.iter().enumerate() {
                line.moves
                    .iter()
                    .fold(start.clone(), |position, &mv| position.play(mv).unwrap());
                for better in &lines[..index] {
                    assert_ne!(better.moves[0], line.moves[0]);
                    assert!(better.score.clamped() >= line.score.clamped());
                }
            }
            start.play_unchecked(mv);
        }
    }
}

#[test]
fn a_node_limit_gives_the_same_answer_again() {
    let run = || analyse(&Chess::new(), "e2e4 e7e5", Limit::nodes(20_000), 3);
    assert_eq!(run(), run());
}

#[test]
fn each_candidate_has_a_value_at_each_depth() {
    let start = Chess::new();
    let (played, candidates) = (
        moves(&start, "e2e4 e7e5 d1h5 b8c6 f1c4"),
        ["g8f6", "g7g6", "d8e7"],
    );
    let query = Query::new(&start, &played, Limit::depth(6));
    let candidates = candidates.map(|uci| moves(&query.position(), uci)[0]);
    let mut depths = Vec::new();
    Engine::built_in().deepen(&query.for_each_of(&candidates), |iteration| {
        let firsts: Vec<_> = iteration.lines.iter().map(|line| line.moves[0]).collect();
        assert!(firsts.len() == 3 && candidates.iter().all(|mv| firsts.contains(mv)));
        assert_eq!(
            (firsts[2], iteration.lines[2].score),
            (candidates[0], Score::Mated(1))
        );
        depths.push(iteration.depth);
    });
    assert_eq!(depths, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn one_node_neither_misses_a_mate_nor_hangs_the_queen() {
    let start = Chess::new();
    let mate = analyse(&start, "f2f3 e7e5 g2g4", Limit::nodes(1), 1).remove(0);
    assert_eq!(mate.score, Score::Mates(1));
    let attacked = "e2e4 d7d5 e4d5 d8d5 b1c3";
    let flight = analyse(&start, attacked, Limit::nodes(1), 1).remove(0);
    assert_eq!(flight.moves[0].role(), Role::Queen);
    assert!(flight.score.clamped().abs() < 200, "{flight:?}");
}

#[test]
fn a_score_that_rounds_to_nothing_has_no_sign() {
    let printed = [-4, 0, 4, -16, 16].map(|centipawns| Score::Centipawns(centipawns).to_string());
    assert_eq!(printed, ["0.0", "0.0", "0.0", "-0.2", "+0.2"]);
}

#[test]
fn a_finished_game_has_no_lines() {
    assert!(analyse(&Chess::new(), "f2f3 e7e5 g2g4 d8h4", Limit::nodes(100), 1).is_empty());
}

#[test]
fn a_lost_side_takes_the_third_repetition() {
    let start = position("6k1/8/8/8/8/8/1Q6/R3K3 w - - 0 1");
    let best = analyse(
        &start,
        "e1d1 g8f8 d1e1 f8g8 e1d1 g8f8 d1e1",
        Limit::nodes(20_000),
        1,
    )
    .remove(0);
    assert_eq!(best.score, Score::Centipawns(0));
}

#[test]
fn mates_a_bare_king_with_queen_or_rook() {
    for fen in [
        "8/8/8/3k4/8/8/8/Q3K3 w - - 0 1",
        "8/8/8/3k4/8/8/8/R3K3 w - - 0 1",
    ] {
        let mut game = Game {
            start: position(fen),
            ..Game::default()
        };
        let mut engine = Engine::built_in();
        while let Some(mv) = engine
            .best_move(&game, Limit::nodes(10_000))
            .filter(|_| game.plies.len() < 100)
        {
            game.plies.push(Ply::new(mv));
        }
        assert!(game.final_position().is_checkmate(), "{}", game.to_pgn());
    }
}

#[test]
fn exchanges_count_every_capture_that_pays() {
    for (fen, capture, pawns) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 1),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -4),
        // The second rook backs up the first.
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 1),
        // The king may not take a defended piece.
        ("4k3/3p4/8/8/8/8/3R4/3RK3 w - - 0 1", "d2d7", 1),
    ] {
        let start = position(fen);
        assert_eq!(exchange(&start, moves(&start, capture)[0]), pawns, "{fen}");
    }
}
