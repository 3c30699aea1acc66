use copychess_chess::Game;
use copychess_games::{Speed, prelude::*};
use copychess_opponents::Legend;

use crate::{Shares, built_in, game};

#[test]
fn every_legend_is_small_and_was_tuned_on_the_embedded_base() {
    for legend in Legend::ALL {
        let model = legend.model();
        assert_eq!(model.player(), legend.name());
        assert!(legend.file().len() <= 1_000_000, "{legend:?}");
        assert!(!model.needs_retraining(), "{legend:?}");
    }
}

#[test]
fn every_legend_learned_from_classical_games_alone() {
    for legend in Legend::ALL {
        let model = legend.model();
        let mut speeds = model.games().iter().map(|it| it.game.likely_speed());
        assert!(speeds.all(|it| it == Some(Speed::Classical)), "{legend:?}");
    }
}

#[test]
fn fischer_opens_with_the_kings_pawn_and_answers_it_with_the_sicilian() {
    let fischer = built_in("fischer");
    // He played it in 31 of the newest 40 games with White that the model learned from.
    let kings_pawn = Shares::of(&fischer, &Game::default(), 100).get("e2e4");
    assert!((0.7..0.9).contains(&kings_pawn), "{kings_pawn}");
    assert!(Shares::of(&fischer, &game("1. e4"), 40).get("c7c5") > 0.7);
}
